//! Fog that thins with height, and the shafts of light in it.

use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::gpu_texture::{GpuTexture, PixelKind};
use glam::Vec4;

use super::Sitting;
use super::programs::Recipe;
use crate::gpu::{Result, Target, blend, unit};
use crate::screen::ScreenPass;

/// Of rays, in a picture of any height.
const ROWS: u32 = 180;
/// Blocks beyond a second view's window that a cloud may read.
const MARGIN: u32 = 24;

#[derive(Default)]
pub(super) struct Fog {
    gathered: Option<Target>,
    blurred: Option<Target>,
}

/// Its part of the air's block.
pub(super) fn uniforms(sitting: &Sitting) -> [Vec4; 3] {
    let Some(fog) = sitting.air.fog else { return [Vec4::ZERO; 3] };
    let at_eye = fog.density.ln() - (sitting.view.position.y - fog.height) / fog.falloff;
    [
        Vec4::new(at_eye, 1.0 / fog.falloff, fog.forward, fog.scattering),
        fog.color.extend(sitting.block(ROWS) as f32),
        (fog.glow * sitting.setup.gain()).extend(0.0),
    ]
}

impl Fog {
    pub fn draw(&mut self, sitting: &Sitting, inputs: &mut Vec<ResourceBinding>) -> Result<()> {
        let (screen, hooks) = (sitting.screen, sitting.hooks);
        if !hooks.fog {
            return Ok(());
        }
        let mut own = vec![sitting.depth()];
        if hooks.shafts {
            let shafts = self.gather_shafts(sitting, inputs)?;
            own.push(screen.source(&shafts));
            inputs.push(ResourceBinding::texture(&shafts, &screen.linear, unit::FOG_LIGHT));
        }
        let parts = [include_str!("neighbours.glsl"), include_str!("lay.glsl")];
        let program = sitting.program(Recipe::new("Backlot fog", hooks), &parts)?;
        screen.run(
            ScreenPass::new(&program, &sitting.plate.canvas)
                .inputs(inputs)
                .also(&own)
                .blend(blend::veiling())
                .scissor(sitting.view.scissor()),
        )
    }

    fn gather_shafts(&mut self, sitting: &Sitting, inputs: &[ResourceBinding]) -> Result<GpuTexture> {
        let (server, screen, hooks, block) = (sitting.server, sitting.screen, sitting.hooks, sitting.block(ROWS));
        let gathered = Target::sized(&mut self.gathered, server, PixelKind::RGBA32F, sitting.blocks(block))?;
        let blurred = Target::sized(&mut self.blurred, server, PixelKind::RGBA32F, sitting.blocks(block))?;
        let parts = [super::REACH, include_str!("shafts.glsl")];
        let program = sitting.program(Recipe::new("Backlot shafts", hooks), &parts)?;
        screen.run(
            ScreenPass::new(&program, gathered)
                .settings(&[Vec4::splat(sitting.sample.moment() as f32)])
                .inputs(inputs)
                .also(&[sitting.depth()])
                .scissor(sitting.view.area().scissor_in_blocks(block, MARGIN + 1)),
        )?;
        let parts = [include_str!("neighbours.glsl"), include_str!("blur.glsl")];
        let program = sitting.program(Recipe::new("Backlot shafts' blur", Default::default()), &parts)?;
        screen.run(
            ScreenPass::new(&program, blurred)
                .inputs(&[screen.source(&gathered.texture)])
                .scissor(sitting.view.area().scissor_in_blocks(block, MARGIN)),
        )?;
        Ok(blurred.texture.clone())
    }
}
