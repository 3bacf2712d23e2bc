//! The images of particles and decals.

use std::sync::{Arc, Weak};

use backlot_assets::Pixels;
use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::gpu_texture::{GpuTexture, PixelKind};
use fyrox::graphics::sampler::{GpuSampler, GpuSamplerDescriptor, MagnificationFilter, MinificationFilter};
use fyrox::graphics::server::GraphicsServer;
use glam::UVec2;

use crate::Setup;
use crate::gpu::{self, Result, unit};

/// Its colours are multiplied by its alpha, so that what is clear adds no fringe when it is filtered.
#[derive(Debug, PartialEq, Eq)]
pub struct AirImage(Pixels);

impl AirImage {
    pub fn new(mut pixels: Pixels) -> Self {
        for pixel in pixels.rgba.chunks_exact_mut(4) {
            let alpha = u16::from(pixel[3]);
            pixel[..3].iter_mut().for_each(|byte| *byte = ((u16::from(*byte) * alpha + 127) / 255) as u8);
        }
        Self(pixels)
    }
}

/// Their textures. Fyrox's own mipmaps would undo the multiplication.
pub(super) struct Images {
    sampler: GpuSampler,
    uploaded: Vec<(Weak<AirImage>, GpuTexture)>,
}

impl Images {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self> {
        let sampler = server.create_sampler(GpuSamplerDescriptor {
            min_filter: MinificationFilter::LinearMipMapLinear,
            mag_filter: MagnificationFilter::Linear,
            ..GpuSamplerDescriptor::new_rt_sampler()
        })?;
        Ok(Self { sampler, uploaded: Vec::new() })
    }

    pub fn bound(
        &mut self,
        server: &dyn GraphicsServer,
        setup: &Setup,
        path: Option<&str>,
    ) -> Result<Option<ResourceBinding>> {
        let Some((_, image)) = setup.air_images.iter().find(|(known, _)| Some(known.as_str()) == path) else {
            return Ok(None);
        };
        self.uploaded.retain(|(known, _)| known.strong_count() > 0);
        let texture = match self.uploaded.iter().position(|(known, _)| known.as_ptr() == Arc::as_ptr(image)) {
            Some(index) => self.uploaded[index].1.clone(),
            None => {
                let size = UVec2::new(image.0.width, image.0.height);
                let texture = gpu::texture(server, PixelKind::RGBA8, size, &image.0.rgba[..])?;
                server.generate_mipmap(&texture);
                self.uploaded.push((Arc::downgrade(image), texture.clone()));
                texture
            }
        };
        Ok(Some(ResourceBinding::texture(&texture, &self.sampler, unit::AIR_IMAGE)))
    }
}
