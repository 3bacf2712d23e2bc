//! The textures that `Shape::Picture` shows.

use std::collections::{HashMap, HashSet};

use fyrox::graphics::gpu_texture::GpuTexture;
use fyrox::resource::texture::{TextureResource, TextureResourceExtension};

use crate::graphics::Offscreen;

#[derive(Default)]
pub struct Pictures {
    /// Widgets can name only a resource, so each texture has one that stands for it.
    textures: HashMap<u64, (TextureResource, GpuTexture)>,
    pub(super) changed: HashSet<u64>,
}

impl Pictures {
    /// Shows a buffer under a number. Call it again each time the buffer is drawn to.
    pub fn set(&mut self, number: u64, picture: &Offscreen) {
        if let Some(color) = picture.buffer.color_attachments().first() {
            let name = self.textures.remove(&number).map(|(name, _)| name);
            let name = name.unwrap_or_else(|| TextureResource::new_render_target(1, 1));
            self.textures.insert(number, (name, color.texture.clone()));
            self.changed.insert(number);
        }
    }

    pub(super) fn name_of(&self, number: u64) -> Option<TextureResource> {
        self.textures.get(&number).map(|(name, _)| name.clone())
    }

    pub(super) fn texture_of(&self, wanted: &TextureResource) -> Option<&GpuTexture> {
        self.textures.values().find(|(name, _)| name == wanted).map(|(_, texture)| texture)
    }
}
