//! The images of particles and decals.

use backlot_assets::{Pixels, Wrap};
use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::resource::texture::TextureResource;

use crate::Setup;
use crate::gpu::{Gpu, unit};
use crate::prefab::texture::texture;

/// Its colours are multiplied by its alpha, so that what is clear adds no fringe when it is filtered.
#[derive(Debug, PartialEq)]
pub struct AirImage(Option<TextureResource>);

impl AirImage {
    pub fn new(mut pixels: Pixels) -> Self {
        for pixel in pixels.rgba.chunks_exact_mut(4) {
            let alpha = u16::from(pixel[3]);
            pixel[..3].iter_mut().for_each(|byte| *byte = ((u16::from(*byte) * alpha + 127) / 255) as u8);
        }
        Self(texture(pixels, [Wrap::Clamp; 2], false).ok().map(TextureResource::new_embedded))
    }

    pub(super) fn bound(gpu: &mut Gpu, setup: &Setup, path: Option<&str>) -> Option<ResourceBinding> {
        let (_, image) = setup.air_images.iter().find(|(known, _)| Some(known.as_str()) == path)?;
        let uploaded = gpu.textures.get(gpu.server, gpu.resources, image.0.as_ref()?)?;
        Some(ResourceBinding::texture(&uploaded.gpu_texture, &uploaded.gpu_sampler, unit::AIR_IMAGE))
    }
}
