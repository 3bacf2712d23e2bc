//! Clouds: marched with one ray to a block of pixels, and laid over the picture by each pixel's own depth.

mod volume;

use fyrox::core::math::Rect;
use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::gpu_texture::PixelKind;
use glam::UVec2;

pub(super) use self::volume::Volume;
use super::noise::Pattern;
use super::programs::Recipe;
use super::{Hooks, Sitting};
use crate::area::Area;
use crate::gpu::{Pair, Result, Target, blend, unit};
use crate::screen::ScreenPass;

/// Only this many of the nearest clouds cast shadows, each in a square of `TILE` texels.
pub(super) const MAX_TILES: usize = 4;
const TILE: u32 = 160;
/// With this many samples, each through another part of the blocks, no stair steps are left to smooth.
const SMOOTHING_SAMPLES: u32 = 4;

#[derive(Default)]
pub(super) struct Clouds {
    shadows: Option<Target>,
    /// By the side of a block.
    blocks: Vec<Blocks>,
}

#[derive(Default)]
struct Blocks {
    depths: Option<Target>,
    /// The light and opacity of the last cloud that was marched, and its spans.
    marched: Option<Pair>,
    smoothed: Option<Pair>,
}

impl Clouds {
    pub fn cast_shadows(&mut self, sitting: &Sitting, inputs: &mut Vec<ResourceBinding>) -> Result<()> {
        let tiles = sitting.hooks.cloud_tiles as u32;
        if tiles == 0 {
            return Ok(());
        }
        let shadows =
            Target::sized(&mut self.shadows, sitting.server, PixelKind::RGBA32F, UVec2::new(TILE * tiles, TILE))?;
        for (index, volume) in (0..).zip(sitting.casters()) {
            let recipe = shaped(Recipe::new("Backlot cloud shadow", Hooks::default()), volume);
            let program = sitting.program(recipe, &[include_str!("field.glsl"), include_str!("shadow.glsl")])?;
            let tile = Rect::new(index * TILE as i32, 0, TILE as i32, TILE as i32);
            sitting.screen.run(
                ScreenPass::within(&program, &shadows.buffer, tile)
                    .settings(bytemuck::cast_slice(&[volume.uniforms(sitting)]))
                    .inputs(&noises(sitting, volume)?),
            )?;
        }
        inputs.push(ResourceBinding::texture(&shadows.texture, &sitting.screen.linear, unit::CLOUD_SHADOWS));
        Ok(())
    }

    /// Leaves the nearest cloud's veil in `inputs`, for what is drawn later.
    pub fn draw(&mut self, sitting: &Sitting, inputs: &mut Vec<ResourceBinding>) -> Result<()> {
        let (server, mut nearest) = (sitting.server, None);
        for volume in &sitting.volumes {
            let block = volume.block(sitting);
            self.blocks.resize_with(self.blocks.len().max(block as usize + 1), Blocks::default);
            let (Blocks { depths, marched, smoothed }, size) =
                (&mut self.blocks[block as usize], sitting.blocks(block));
            let depths = Target::sized(depths, server, PixelKind::RGBA32F, size)?;
            let marched = Pair::cleared(marched, server, PixelKind::RGBA32F, size)?;
            let is_stepped = block > 1 && sitting.sample.count < SMOOTHING_SAMPLES;
            let smoothed = is_stepped.then(|| Pair::cleared(smoothed, server, PixelKind::RGBA32F, size)).transpose()?;
            let bound = |veil: &Pair| veil.bound(&sitting.screen.linear, [unit::CLOUD_VEIL, unit::CLOUD_SPANS]);
            let veil = smoothed.unwrap_or(marched);
            if let Some(area) = volume.bounds().map_or(Some(sitting.view.area()), |bounds| sitting.area_of(bounds)) {
                let pass = CloudPass { sitting, volume, area, inputs };
                pass.measure(depths)?;
                pass.march(depths, marched)?;
                if let Some(smoothed) = smoothed {
                    pass.smooth(bound(marched), smoothed)?;
                }
                pass.lay(bound(veil))?;
            }
            nearest = Some(bound(veil));
        }
        inputs.extend(nearest.into_iter().flatten());
        Ok(())
    }
}

struct CloudPass<'a> {
    sitting: &'a Sitting<'a>,
    volume: &'a Volume<'a>,
    area: Area,
    inputs: &'a [ResourceBinding],
}

impl CloudPass<'_> {
    fn measure(&self, depths: &Target) -> Result<()> {
        let (sitting, block) = (self.sitting, self.volume.block(self.sitting));
        let recipe = Recipe::new("Backlot block depths", Hooks::default()).define(&format!("BLOCK {block}"), true);
        sitting.screen.run(
            ScreenPass::new(&sitting.program(recipe, &[include_str!("depths.glsl")])?, depths)
                .inputs(self.inputs)
                .also(&[sitting.depth()])
                .scissor(self.area.scissor_in_blocks(block, 6)),
        )
    }

    fn march(&self, depths: &Target, veil: &Pair) -> Result<()> {
        let Self { sitting, volume, .. } = *self;
        let hooks = Hooks { fog: sitting.hooks.fog, shafts: sitting.hooks.shafts, ..Hooks::default() };
        let recipe = shaped(Recipe::new("Backlot cloud", hooks), volume)
            .define("EVEN", volume.cloud.noise < 1.0)
            .atmosphere(sitting.atmosphere().is_some());
        let parts = [include_str!("field.glsl"), include_str!("lighting.glsl"), include_str!("march.glsl")];
        let [billows, weather] = noises(sitting, volume)?;
        sitting.screen.run(
            ScreenPass::new(&sitting.program(recipe, &parts)?, &veil.target)
                .settings(bytemuck::cast_slice(&[volume.uniforms(sitting)]))
                .inputs(self.inputs)
                .also(&[billows, weather, sitting.screen.source(&depths.texture)])
                .scissor(self.area.scissor_in_blocks(volume.block(sitting), 5)),
        )
    }

    fn smooth(&self, marched: [ResourceBinding; 2], smoothed: &Pair) -> Result<()> {
        let (sitting, recipe) = (self.sitting, Recipe::new("Backlot cloud smoothing", Hooks::default()));
        sitting.screen.run(
            ScreenPass::new(&sitting.program(recipe, &[include_str!("smooth.glsl")])?, &smoothed.target)
                .inputs(&marched)
                .scissor(self.area.scissor_in_blocks(self.volume.block(sitting), 2)),
        )
    }

    fn lay(&self, [veil, spans]: [ResourceBinding; 2]) -> Result<()> {
        let sitting = self.sitting;
        let recipe = Recipe::new("Backlot cloud's veil", Hooks { veil: true, ..Hooks::default() });
        sitting.screen.run(
            ScreenPass::new(&sitting.program(recipe, &[include_str!("lay.glsl")])?, &sitting.plate.canvas)
                .settings(&[self.volume.to_veil(sitting).extend(0.0).extend(0.0)])
                .inputs(self.inputs)
                .also(&[veil, spans, sitting.depth()])
                .blend(blend::veiling())
                .scissor(self.area.scissor()),
        )
    }
}

fn shaped(recipe: Recipe, volume: &Volume) -> Recipe {
    let (is_layer, is_shell) = (volume.is_layer(), volume.is_shell());
    recipe.define("LAYER", is_layer).define("SHELL", is_shell).define("BOX", !is_layer && !is_shell)
}

fn noises(sitting: &Sitting, volume: &Volume) -> Result<[ResourceBinding; 2]> {
    let weather = if volume.is_shell() { Pattern::Shell } else { Pattern::Weather };
    Ok([sitting.noise(Pattern::Billows)?, sitting.noise(weather)?])
}
