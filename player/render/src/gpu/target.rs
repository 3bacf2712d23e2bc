//! What passes draw to.

use fyrox::core::color::Color;
use fyrox::core::math::Rect;
use fyrox::graphics::framebuffer::{Attachment, GpuFrameBuffer, ResourceBinding};
use fyrox::graphics::gpu_texture::{GpuTexture, PixelKind};
use fyrox::graphics::sampler::GpuSampler;
use fyrox::graphics::server::GraphicsServer;
use glam::UVec2;

use super::{Result, cache};

/// A texture, and the frame buffer that draws to it.
#[derive(Clone)]
pub(crate) struct Target {
    pub buffer: GpuFrameBuffer,
    pub texture: GpuTexture,
    pub size: UVec2,
}

impl Target {
    /// All zeros. A graphics card's new texture may hold anything, and a filter spreads a NaN even at a weight of 0.
    pub fn color(server: &dyn GraphicsServer, kind: PixelKind, size: UVec2) -> Result<Self> {
        let texture = blank(server, kind, size)?;
        let buffer = server.create_frame_buffer(None, vec![Attachment::color(texture.clone())])?;
        let target = Self { buffer, texture, size };
        target.zero();
        Ok(target)
    }

    pub fn depth(server: &dyn GraphicsServer, size: UVec2) -> Result<Self> {
        let texture = blank(server, PixelKind::D32F, size)?;
        let buffer = server.create_frame_buffer(Some(Attachment::depth(texture.clone())), Vec::new())?;
        Ok(Self { buffer, texture, size })
    }

    /// The colour target in `slot`, made anew if it is missing or of another size.
    pub fn sized<'a>(
        slot: &'a mut Option<Self>,
        server: &dyn GraphicsServer,
        kind: PixelKind,
        size: UVec2,
    ) -> Result<&'a Self> {
        cache::kept(slot, |target| target.size == size, || Self::color(server, kind, size))
    }

    pub fn viewport(&self) -> Rect<i32> {
        Rect::new(0, 0, self.size.x as i32, self.size.y as i32)
    }

    /// Of all its colour textures.
    pub fn zero(&self) {
        self.buffer.clear(self.viewport(), Some(Color::from_rgba(0, 0, 0, 0)), None, None);
    }
}

/// The targets that one sample of one view is drawn to.
#[derive(Clone)]
pub(crate) struct Plate {
    pub depth: Target,
    /// With that depth.
    pub radiance: Target,
    /// The same texture without it, for a pass that reads the depth.
    pub canvas: Target,
}

impl Plate {
    pub fn new(server: &dyn GraphicsServer, size: UVec2) -> Result<Self> {
        let (depth, canvas) = (Target::depth(server, size)?, Target::color(server, PixelKind::RGBA16F, size)?);
        let colors = vec![Attachment::color(canvas.texture.clone())];
        let buffer = server.create_frame_buffer(Some(Attachment::depth(depth.texture.clone())), colors)?;
        Ok(Self { depth, radiance: Target { buffer, ..canvas.clone() }, canvas })
    }
}

/// Two textures that are drawn to at once.
pub(crate) struct Pair {
    /// Its own texture is the first.
    pub target: Target,
    second: GpuTexture,
}

impl Pair {
    fn new(server: &dyn GraphicsServer, kind: PixelKind, size: UVec2) -> Result<Self> {
        let (texture, second) = (blank(server, kind, size)?, blank(server, kind, size)?);
        let buffer =
            server.create_frame_buffer(None, [texture.clone(), second.clone()].map(Attachment::color).into())?;
        Ok(Self { target: Target { buffer, texture, size }, second })
    }

    /// The one in `slot`, all zeros.
    pub fn cleared<'a>(
        slot: &'a mut Option<Self>,
        server: &dyn GraphicsServer,
        kind: PixelKind,
        size: UVec2,
    ) -> Result<&'a Self> {
        let pair = cache::kept(slot, |pair| pair.target.size == size, || Self::new(server, kind, size))?;
        pair.target.zero();
        Ok(pair)
    }

    pub fn bound(&self, sampler: &GpuSampler, [first, second]: [usize; 2]) -> [ResourceBinding; 2] {
        [(&self.target.texture, first), (&self.second, second)]
            .map(|(texture, unit)| ResourceBinding::texture(texture, sampler, unit))
    }
}

fn blank(server: &dyn GraphicsServer, kind: PixelKind, size: UVec2) -> Result<GpuTexture> {
    server.create_2d_render_target("Backlot target", kind, size.x as usize, size.y as usize)
}
