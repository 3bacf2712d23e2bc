//! Two textures that are drawn to at once.

use fyrox::core::color::Color;
use fyrox::core::math::Rect;
use fyrox::graphics::framebuffer::{Attachment, GpuFrameBuffer, ResourceBinding};
use fyrox::graphics::gpu_texture::{GpuTexture, PixelKind};
use fyrox::graphics::sampler::GpuSampler;
use fyrox::graphics::server::GraphicsServer;
use glam::UVec2;

use crate::gpu::Result;

pub(super) struct Pair {
    pub buffer: GpuFrameBuffer,
    textures: [GpuTexture; 2],
    size: UVec2,
}

impl Pair {
    /// The one in `slot`, all zeros, and made anew if it is missing or of another size.
    pub fn cleared<'a>(
        slot: &'a mut Option<Self>,
        server: &dyn GraphicsServer,
        kind: PixelKind,
        size: UVec2,
    ) -> Result<&'a Self> {
        let kept = slot.take().filter(|pair| pair.size == size);
        let pair = slot.insert(kept.map_or_else(|| Self::new(server, kind, size), Ok)?);
        pair.buffer.clear(pair.viewport(), Some(Color::from_rgba(0, 0, 0, 0)), None, None);
        Ok(pair)
    }

    fn new(server: &dyn GraphicsServer, kind: PixelKind, size: UVec2) -> Result<Self> {
        let texture = || server.create_2d_render_target("Backlot air", kind, size.x as usize, size.y as usize);
        let textures = [texture()?, texture()?];
        let buffer = server.create_frame_buffer(None, textures.clone().map(Attachment::color).into())?;
        Ok(Self { buffer, textures, size })
    }

    pub fn viewport(&self) -> Rect<i32> {
        Rect::new(0, 0, self.size.x as i32, self.size.y as i32)
    }

    pub fn bound(&self, sampler: &GpuSampler, units: [usize; 2]) -> [ResourceBinding; 2] {
        [0, 1].map(|index| ResourceBinding::texture(&self.textures[index], sampler, units[index]))
    }
}
