//! Screen passes that are lit as surfaces are.

use fyrox::graphics::gpu_program::GpuProgram;
use fyrox::graphics::server::GraphicsServer;

use crate::gpu::Result;
use crate::gpu::cache::Memo;
use crate::screen::Screen;
use crate::surface::Shade;

/// One shader, compiled for each way of lighting that it meets. Its GLSL follows [`Shade::source`], and so must define
/// `response`.
pub(crate) struct LitPrograms {
    name: &'static str,
    body: &'static str,
    programs: Memo<Shade, GpuProgram>,
}

impl LitPrograms {
    pub fn new(name: &'static str, body: &'static str) -> Self {
        Self { name, body, programs: Memo::default() }
    }

    /// It has no probe and no soft shadows, which such a pass would not repay.
    pub fn get(&self, server: &dyn GraphicsServer, shade: Shade) -> Result<GpuProgram> {
        let shade = Shade { probe: false, ..shade.hard() };
        self.programs.get(shade, |shade| Screen::program(server, self.name, shade.source() + self.body))
    }
}
