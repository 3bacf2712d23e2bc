//! Hashes of content, under which bakes and their parts are kept.

use std::collections::HashMap;
use std::fmt::Debug;
use std::sync::Arc;

use backlot_assets::Model;
use bytemuck::NoUninit;
use xxhash_rust::xxh3::Xxh3;

use super::{Lighting, Piece, Plan, Stage};

/// Goes up with any change to the baker that changes its results.
const METHOD: u32 = 5;

#[derive(Default)]
struct Key(Xxh3);

impl Key {
    fn list<T: NoUninit>(&mut self, values: &[T]) {
        self.0.update(&(values.len() as u64).to_le_bytes());
        self.0.update(bytemuck::cast_slice(values));
    }

    /// For small things. Numbers are printed in full.
    fn text(&mut self, value: impl Debug) {
        self.list(format!("{value:?}").as_bytes());
    }
}

impl Plan {
    /// Plans with the same key have the same bake.
    pub fn key(&self) -> u128 {
        let mut key = Key::default();
        key.text((METHOD, env!("CARGO_PKG_VERSION")));
        for stage in &self.stages {
            key.text((&stage.sets, stage.layout_key()));
            for (driver, lightings) in &stage.sources {
                key.text((driver, lightings.iter().map(Lighting::key).collect::<Vec<_>>()));
            }
        }
        key.0.digest128()
    }

    /// Of the largest set and its place. While that stays, an older bake is near enough to show.
    pub fn ground_key(&self) -> u128 {
        let pieces = self.stages.iter().take(1).flat_map(|stage| &stage.pieces);
        let size = |piece: &&Piece| {
            piece
                .model
                .rest_bounds()
                .map_or(0, |bounds| piece.transform.transform_vector3(bounds.size()).length().to_bits())
        };
        let mut key = Key::default();
        key.text(pieces.max_by_key(size).map(|piece| (piece.model.files.first(), piece.transform)));
        key.0.digest128()
    }
}

impl Stage {
    /// Of all but the light.
    pub fn layout_key(&self) -> u128 {
        let (mut key, mut models) = (Key::default(), HashMap::new());
        key.text((self.most_cells(), self.detail, &self.focus));
        for piece in &self.pieces {
            let model = *models.entry(Arc::as_ptr(&piece.model)).or_insert_with(|| model_key(&piece.model));
            key.text((model, piece.transform, &piece.pose, &piece.shown, &piece.looks));
        }
        key.0.digest128()
    }
}

impl Lighting {
    pub fn key(&self) -> u128 {
        let mut key = Key::default();
        key.text((std::mem::discriminant(self), self.lamps()));
        match self {
            Self::Sky(sky) => key.list(&sky.pattern),
            Self::Glow(dimmer) => key.text(dimmer),
            Self::Steady(_) | Self::Lamp(_) => {}
        }
        key.0.digest128()
    }
}

fn model_key(model: &Model) -> u128 {
    let mut key = Key::default();
    key.text((model.nodes.iter().map(|node| (node.parent, node.mesh, node.skin)).collect::<Vec<_>>(), &model.skins));
    model.images.iter().for_each(|image| key.list(&image.encoded));
    for (index, mesh) in model.meshes.iter().enumerate() {
        for primitive in &mesh.primitives {
            key.text((index, primitive.topology, primitive.material));
            key.list(&primitive.indices);
            key.list(&primitive.positions);
            primitive.uvs.iter().for_each(|uvs| key.list(uvs));
            key.list(&primitive.colors);
            key.list(&primitive.joints);
            key.list(&primitive.weights);
            primitive.morphs.iter().for_each(|morph| key.list(&morph.positions));
        }
    }
    key.0.digest128()
}
