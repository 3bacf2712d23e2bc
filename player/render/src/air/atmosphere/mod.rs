//! The atmosphere as a backdrop.

use std::f32::consts::PI;

use backlot_assets::{Atmosphere, Daylight};
use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::gpu_texture::{GpuTexture, PixelKind};
use fyrox::graphics::server::GraphicsServer;
use glam::{UVec2, Vec4};

use super::programs::Recipe;
use super::{Hooks, Sitting};
use crate::gpu::{self, Result, Uniforms, block, cache, unit};
use crate::screen::ScreenPass;

/// The disc's radiance after exposure is held to this. The real one would flood the bloom and shine through cloud.
const BRIGHTEST_DISC: f32 = 40.0;

/// GLSL for `atmosphereRadiance`.
pub(super) fn source() -> String {
    let ([across, up], bias, veil) = (Atmosphere::SIZE, Atmosphere::HAZE_BIAS, Atmosphere::GROUND_VEIL);
    format!("#define ATMOSPHERE_SIZE vec2({across}, {up})\n#define HAZE_BIAS {bias:?}\n#define GROUND_VEIL {veil:?}\n")
        + include_str!("radiance.glsl")
}

pub(super) struct Backdrop {
    block: Uniforms,
    table: Option<(Daylight, GpuTexture)>,
}

impl Backdrop {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self> {
        Ok(Self { block: Uniforms::new(server)?, table: None })
    }

    /// What [`source`] reads.
    pub fn inputs(&mut self, sitting: &Sitting) -> Result<Vec<ResourceBinding>> {
        let Some(atmosphere) = sitting.atmosphere() else { return Ok(Vec::new()) };
        let daylight = *atmosphere.daylight();
        let make = || Ok((daylight, upload(sitting.server, atmosphere)?));
        let (_, table) = cache::kept(&mut self.table, |(known, _)| *known == daylight, make)?;

        let disc = daylight.disc_light() * sitting.setup.gain() / (PI * daylight.disc.max(1e-5).powi(2));
        let disc = disc / (disc.max_element() / BRIGHTEST_DISC).max(1.0);
        self.block.write(&[
            daylight.to_sun.extend(daylight.disc),
            disc.extend(0.0),
            atmosphere.ground().extend(0.0),
        ])?;
        let table = ResourceBinding::texture(table, &sitting.screen.linear, unit::ATMOSPHERE);
        Ok(vec![self.block.bound(block::ATMOSPHERE), table])
    }

    pub fn draw(&self, sitting: &Sitting, inputs: &[ResourceBinding]) -> Result<()> {
        if sitting.atmosphere().is_none() {
            return Ok(());
        }
        let recipe = Recipe::new("Backlot atmosphere", Hooks::default()).atmosphere(true);
        let program = sitting.program(recipe, &[include_str!("backdrop.glsl")])?;
        let pass = ScreenPass::new(&program, &sitting.plate.radiance).inputs(inputs);
        sitting.screen.run(pass.behind_all().scissor(sitting.view.scissor()))
    }
}

fn upload(server: &dyn GraphicsServer, atmosphere: &Atmosphere) -> Result<GpuTexture> {
    let [across, up] = Atmosphere::SIZE;
    let halves = atmosphere.table().chunks(across).flat_map(|row| [(row, 0), (row, 1)]);
    let texels: Vec<Vec4> = halves.flat_map(|(row, half)| row.iter().map(move |pair| pair[half].extend(0.0))).collect();
    gpu::texture(server, PixelKind::RGBA32F, UVec2::new(2 * across as u32, up as u32), &texels)
}
