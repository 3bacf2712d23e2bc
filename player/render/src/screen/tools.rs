//! What the passes that a picture may never need have in common.

use std::collections::hash_map::Entry;

use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::gpu_program::GpuProgram;
use fyrox::graphics::gpu_texture::{GpuTexture, PixelKind};
use fyrox::graphics::server::GraphicsServer;
use fyrox::graphics::{BlendFactor, BlendFunc, BlendParameters};
use glam::{UVec2, Vec4};

use super::{Screen, ScreenPass};
use crate::gpu::{Result, Target, unit};

impl Screen {
    /// The program called `name`, which is compiled from `parts` when it is first needed.
    pub fn on_demand(&self, server: &dyn GraphicsServer, name: &'static str, parts: &[&str]) -> Result<GpuProgram> {
        Ok(match self.programs.borrow_mut().entry(name) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => new.insert(Self::program(server, name, parts.concat())?).clone(),
        })
    }

    /// Binds textures, filtered, as `source`, `second`, `third` and `fourth`.
    pub fn reading(&self, textures: &[&GpuTexture]) -> Vec<ResourceBinding> {
        let units = [unit::SOURCE, unit::SECOND, unit::THIRD, unit::FOURTH];
        textures
            .iter()
            .zip(units)
            .map(|(texture, unit)| ResourceBinding::texture(texture, &self.linear, unit))
            .collect()
    }

    pub fn resampling(&self, server: &dyn GraphicsServer) -> Result<GpuProgram> {
        self.on_demand(server, "Backlot resample", &[include_str!("resample.glsl")])
    }

    /// Copies a picture into `slot`.
    pub fn copy<'a>(
        &self,
        server: &dyn GraphicsServer,
        from: &Target,
        slot: &'a mut Option<Target>,
    ) -> Result<&'a Target> {
        let copy = Target::sized(slot, server, PixelKind::RGBA16F, from.size)?;
        let (program, inputs) = (self.resampling(server)?, [self.source(&from.texture)]);
        self.run(ScreenPass::new(&program, copy).settings(&[Vec4::ONE]).inputs(&inputs))?;
        Ok(copy)
    }
}

impl ScreenPass<'_> {
    /// Adds the shader's colour to the target's times the shader's alpha, and keeps the target's alpha.
    pub fn keeping_by_alpha(self) -> Self {
        let func =
            BlendFunc::new_separate(BlendFactor::One, BlendFactor::SrcAlpha, BlendFactor::Zero, BlendFactor::One);
        self.state(|state| state.blend = Some(BlendParameters { func, ..Default::default() }))
    }
}

/// Targets, each half the size of the one before.
#[derive(Default)]
pub(crate) struct Pyramid(Vec<Target>);

impl Pyramid {
    /// The first is half of `size`.
    pub fn levels(
        &mut self,
        server: &dyn GraphicsServer,
        kind: PixelKind,
        size: UVec2,
        count: usize,
    ) -> Result<&[Target]> {
        let half = |size: UVec2| (size + 1) / 2;
        if self.0.first().is_some_and(|first| first.size != half(size)) {
            self.0.clear();
        }
        while self.0.len() < count {
            let size = half(self.0.last().map_or(size, |last| last.size));
            self.0.push(Target::color(server, kind, size, None)?);
        }
        Ok(&self.0[..count])
    }
}
