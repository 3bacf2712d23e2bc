//! The air's shaders, each compiled when it is first needed.

use std::collections::HashMap;

use fyrox::graphics::gpu_program::GpuProgram;
use fyrox::graphics::server::GraphicsServer;

use super::{Hooks, atmosphere};
use crate::gpu::{self, Result};
use crate::lighting;
use crate::screen::Screen;

/// One version of a shader.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Recipe {
    name: &'static str,
    hooks: Hooks,
    has_atmosphere: bool,
    defines: String,
}

impl Recipe {
    pub fn new(name: &'static str, hooks: Hooks) -> Self {
        Self { name, hooks, ..Self::default() }
    }

    pub fn atmosphere(self, has_atmosphere: bool) -> Self {
        Self { has_atmosphere, ..self }
    }

    pub fn define(mut self, name: &str, is_wanted: bool) -> Self {
        self.defines += &super::hooks::defines([(is_wanted, name)]);
        self
    }

    fn source(&self, parts: &[&str]) -> String {
        let sky = if self.has_atmosphere { atmosphere::source() } else { String::new() };
        self.defines.clone() + &lighting::source() + &self.hooks.source() + &sky + &parts.concat()
    }
}

#[derive(Default)]
pub(super) struct Programs(HashMap<Recipe, GpuProgram>);

impl Programs {
    /// For a pass over the screen.
    pub fn screen(&mut self, server: &dyn GraphicsServer, recipe: Recipe, parts: &[&str]) -> Result<GpuProgram> {
        self.get(recipe, |recipe| Screen::program(server, recipe.name, recipe.source(parts)))
    }

    pub fn quads(
        &mut self,
        server: &dyn GraphicsServer,
        recipe: Recipe,
        vertex: &[&str],
        fragment: &str,
    ) -> Result<GpuProgram> {
        self.get(recipe, |recipe| {
            let vertex = recipe.source(&[&[include_str!("quads.glsl")], vertex].concat());
            gpu::program(server, recipe.name, vertex, recipe.source(&[fragment]))
        })
    }

    fn get(&mut self, recipe: Recipe, make: impl FnOnce(&Recipe) -> Result<GpuProgram>) -> Result<GpuProgram> {
        if let Some(known) = self.0.get(&recipe) {
            return Ok(known.clone());
        }
        let program = make(&recipe)?;
        self.0.insert(recipe, program.clone());
        Ok(program)
    }
}
