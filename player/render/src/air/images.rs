//! The images of particles and decals.

use backlot_assets::Pixels;
use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::gpu_texture::PixelKind;
use glam::UVec2;

use super::Sitting;
use crate::gpu::cache::Uploads;
use crate::gpu::{self, Result, unit};

/// Its colours are multiplied by its alpha.
#[derive(Debug, PartialEq, Eq)]
pub struct AirImage(Pixels);

impl AirImage {
    pub fn new(mut pixels: Pixels) -> Self {
        gpu::premultiply(&mut pixels.rgba);
        Self(pixels)
    }
}

/// Not in Fyrox's own cache, whose mipmaps would undo the multiplication.
pub(super) type Images = Uploads<AirImage>;

impl Sitting<'_> {
    /// Binds one of the setup's images as `airImage`.
    pub(super) fn image(&self, path: Option<&str>) -> Result<Option<ResourceBinding>> {
        let Some((_, image)) = self.setup.air_images.iter().find(|(known, _)| Some(known.as_str()) == path) else {
            return Ok(None);
        };
        let texture = self.supplies.images.get(image, || {
            let Pixels { width, height, rgba } = &image.0;
            let texture = gpu::texture(self.server, PixelKind::RGBA8, UVec2::new(*width, *height), &rgba[..])?;
            self.server.generate_mipmap(&texture);
            Ok(texture)
        })?;
        Ok(Some(ResourceBinding::texture(&texture, &self.screen.mipmapped, unit::AIR_IMAGE)))
    }
}
