//! The air's shaders, each compiled when it is first needed.

use fyrox::graphics::gpu_program::GpuProgram;

use super::{Hooks, Sitting, atmosphere};
use crate::gpu::cache::Memo;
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

pub(super) type Programs = Memo<Recipe, GpuProgram>;

impl Sitting<'_> {
    /// For a pass over the screen.
    pub(super) fn program(&self, recipe: Recipe, parts: &[&str]) -> Result<GpuProgram> {
        self.supplies.programs.get(recipe, |recipe| Screen::program(self.server, recipe.name, recipe.source(parts)))
    }

    pub(super) fn quad_program(&self, recipe: Recipe, vertex: &[&str], fragment: &str) -> Result<GpuProgram> {
        self.supplies.programs.get(recipe, |recipe| {
            let vertex = recipe.source(&[&[include_str!("quads.glsl")], vertex].concat());
            gpu::program(self.server, recipe.name, vertex, recipe.source(&[fragment]))
        })
    }
}
