//! Screen passes that are lit as surfaces are.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use fyrox::graphics::gpu_program::GpuProgram;
use fyrox::graphics::server::GraphicsServer;

use crate::gpu::Result;
use crate::screen::Screen;
use crate::surface::Shade;

/// One shader, compiled for each way of lighting that it meets. Its GLSL follows [`Shade::source`], and so must define
/// `response`.
pub(crate) struct LitPrograms {
    name: &'static str,
    body: String,
    programs: HashMap<Shade, GpuProgram>,
}

impl LitPrograms {
    pub fn new(name: &'static str, body: impl Into<String>) -> Self {
        Self { name, body: body.into(), programs: HashMap::new() }
    }

    pub fn get(&mut self, server: &dyn GraphicsServer, shade: Shade) -> Result<&GpuProgram> {
        Ok(match self.programs.entry(Shade { probe: false, ..shade }) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let source = new.key().source() + &self.body;
                new.insert(Screen::program(server, self.name, source)?)
            }
        })
    }
}
