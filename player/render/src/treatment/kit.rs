//! The images and colour tables that a treatment names.

use std::collections::HashMap;
use std::sync::Arc;

use backlot_assets::{Lut, LutTable, Pixels, Wrap};
use fyrox::graphics::gpu_texture::GpuTexture;
use fyrox::graphics::sampler::GpuSampler;
use fyrox::resource::texture::{Texture, TextureKind, TexturePixelKind, TextureResource};
use glam::Vec4;

use crate::Gpu;

/// As print.glsl reads a table.
const ROW: usize = 4096;

/// By their names in the cutscene. It is cheap to clone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Kit(Arc<HashMap<Arc<str>, KitItem>>);

/// One file, ready to draw with. Making it needs no graphics context.
#[derive(Clone, Debug, PartialEq)]
pub struct KitItem {
    pub(crate) texture: TextureResource,
    /// Whether any of an image is seen through.
    pub(crate) has_alpha: bool,
    /// A table's, as print.glsl takes them.
    pub(crate) domains: Option<[Vec4; 4]>,
}

impl KitItem {
    pub fn image(pixels: Pixels) -> Result<Self, String> {
        let has_alpha = pixels.rgba.chunks_exact(4).any(|pixel| pixel[3] < u8::MAX);
        let texture = TextureResource::new_embedded(crate::prefab::texture::texture(pixels, [Wrap::Repeat; 2], false)?);
        Ok(Self { texture, has_alpha, domains: None })
    }

    pub(crate) fn uploaded(&self, gpu: &mut Gpu) -> Option<(GpuTexture, GpuSampler)> {
        let uploaded = gpu.textures.get(gpu.server, gpu.resources, &self.texture)?;
        Some((uploaded.gpu_texture.clone(), uploaded.gpu_sampler.clone()))
    }

    pub fn table(lut: &Lut) -> Result<Self, String> {
        let entries = lut.curves.iter().chain(&lut.cube).flat_map(|table| &table.entries);
        let mut texels: Vec<Vec4> = entries.map(|entry| entry.extend(1.0)).collect();
        texels.resize(texels.len().next_multiple_of(ROW), Vec4::ZERO);
        let kind = TextureKind::Rectangle { width: ROW as u32, height: (texels.len() / ROW) as u32 };
        let texture = Texture::from_bytes(kind, TexturePixelKind::RGBA32F, bytemuck::cast_slice(&texels).to_vec());
        let domain = |table: &Option<LutTable>| match table {
            Some(table) => table.domain.map(|input| input.extend(table.size as f32)),
            None => [Vec4::ZERO, Vec4::ONE],
        };
        let ([a, b], [c, d]) = (domain(&lut.curves), domain(&lut.cube));
        let texture = TextureResource::new_embedded(texture.ok_or("the table does not fit a texture")?);
        Ok(Self { texture, has_alpha: false, domains: Some([a, b, c, d]) })
    }
}

impl Kit {
    pub(crate) fn get(&self, file: &str) -> Option<&KitItem> {
        self.0.get(file)
    }
}

impl FromIterator<(Arc<str>, KitItem)> for Kit {
    fn from_iter<I: IntoIterator<Item = (Arc<str>, KitItem)>>(items: I) -> Self {
        Self(Arc::new(items.into_iter().collect()))
    }
}
