//! An eight-bit picture that is not the window.

use fyrox::core::math::Rect;
use fyrox::graphics::framebuffer::{Attachment, GpuFrameBuffer, ReadTarget};
use fyrox::graphics::gpu_texture::PixelKind;
use fyrox::graphics::server::GraphicsServer;
use glam::UVec2;

use crate::failure::Failure;

pub struct Offscreen {
    pub buffer: GpuFrameBuffer,
    pub size: UVec2,
}

impl Offscreen {
    pub fn new(server: &dyn GraphicsServer, size: UVec2) -> Result<Self, Failure> {
        let texture = server.create_2d_render_target("Picture", PixelKind::RGBA8, size.x as usize, size.y as usize);
        let buffer = texture.and_then(|texture| server.create_frame_buffer(None, vec![Attachment::color(texture)]));
        let refused =
            |error| Failure::input(format!("the graphics driver cannot draw {}x{} pixels: {error}", size.x, size.y));
        Ok(Self { buffer: buffer.map_err(refused)?, size })
    }

    pub fn viewport(&self) -> Rect<i32> {
        Rect::new(0, 0, self.size.x as i32, self.size.y as i32)
    }

    /// RGBA, top row first.
    pub fn pixels(&self) -> Result<Vec<u8>, Failure> {
        let pixels =
            self.buffer.read_pixels(ReadTarget::Color(0)).ok_or(Failure::input("the picture cannot be read back"))?;
        Ok(pixels.chunks(4 * self.size.x as usize).rev().collect::<Vec<_>>().concat())
    }
}
