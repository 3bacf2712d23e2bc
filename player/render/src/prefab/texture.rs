//! A model's images as Fyrox textures.

use std::collections::HashMap;

use backlot_assets::{Map, Model, Pixels, Wrap};
use fyrox::resource::texture::{
    CompressionOptions, Texture, TextureImportOptions, TextureKind, TextureMagnificationFilter, TexturePixelKind,
    TextureResource, TextureWrapMode,
};
use glam::Vec3;
use rayon::prelude::*;

use crate::surface::material::maps_of;

/// Fyrox keeps the sampler in the texture, so an image is made once for each way that it is sampled.
type Key = (usize, [Wrap; 2], bool);

pub(super) struct Textures(HashMap<Key, TextureResource>);

fn key_of(map: &Map) -> Key {
    (map.image, map.wrap, map.nearest)
}

impl Textures {
    /// Decodes on all cores. An image that cannot be read becomes a warning, and its materials do without it.
    pub fn decode(model: &Model, warnings: &mut Vec<String>) -> Self {
        let maps: HashMap<Key, Map> =
            model.materials.iter().flat_map(maps_of).flatten().map(|map| (key_of(&map), map)).collect();
        let decode = |map: &Map| {
            texture(model.images[map.image].decode().map_err(|error| error.to_string())?, map.wrap, map.nearest)
        };
        let mut decoded: Vec<_> = maps.par_iter().map(|(key, map)| (*key, decode(map))).collect();
        decoded.sort_by_key(|((image, ..), _)| *image);
        let mut textures = HashMap::new();
        for (key, texture) in decoded {
            match texture {
                Ok(texture) => drop(textures.insert(key, TextureResource::new_embedded(texture))),
                Err(cause) => warnings.push(format!("the texture {} is left out: {cause}", model.images[key.0].name)),
            }
        }
        warnings.dedup();
        Self(textures)
    }

    pub fn of(&self, map: &Map) -> Option<TextureResource> {
        self.0.get(&key_of(map)).cloned()
    }
}

/// One texel.
pub(super) fn swatch(color: Vec3) -> Option<TextureResource> {
    let bytes = color.extend(1.0).to_array().map(|share| (share * 255.0).round() as u8);
    Texture::from_bytes(TextureKind::Rectangle { width: 1, height: 1 }, TexturePixelKind::RGBA8, bytes.into())
        .map(TextureResource::new_embedded)
}

pub(crate) fn texture(pixels: Pixels, wrap: [Wrap; 2], nearest: bool) -> Result<Texture, String> {
    let [across, down] = wrap.map(|wrap| match wrap {
        Wrap::Mirror => TextureWrapMode::MirroredRepeat,
        Wrap::Clamp => TextureWrapMode::ClampToEdge,
        _ => TextureWrapMode::Repeat,
    });
    let magnified = if nearest { TextureMagnificationFilter::Nearest } else { TextureMagnificationFilter::Linear };
    let options = TextureImportOptions::default()
        .with_compression(CompressionOptions::NoCompression)
        .with_s_wrap_mode(across)
        .with_t_wrap_mode(down)
        .with_magnification_filter(magnified)
        // Software rasterisers take many times as long over anisotropic filtering.
        .with_anisotropy(1.0);
    Texture::load_from_memory(&as_targa(pixels)?, options).map_err(|error| error.to_string())
}

/// Fyrox makes mipmaps only for what it reads from a file, and no file is cheaper to write than a raw Targa.
fn as_targa(Pixels { width, height, mut rgba }: Pixels) -> Result<Vec<u8>, String> {
    const TRUE_COLOR: u8 = 2;
    const ALPHA_AND_TOP_FIRST: u8 = 0x28;
    let side =
        |pixels: u32| u16::try_from(pixels).map(u16::to_le_bytes).map_err(|_| format!("it is {width} by {height}"));
    rgba.chunks_exact_mut(4).for_each(|pixel| pixel.swap(0, 2));
    Ok([&[0, 0, TRUE_COLOR][..], &[0; 9], &side(width)?, &side(height)?, &[32, ALPHA_AND_TOP_FIRST], &rgba].concat())
}
