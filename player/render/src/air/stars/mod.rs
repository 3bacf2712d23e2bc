//! The field of stars.

use std::f32::consts::PI;

use backlot_assets::Sky;
use backlot_timeline::compiled::air::Luck;
use fyrox::graphics::framebuffer::{ResourceBindGroup, ResourceBinding};
use fyrox::graphics::server::GraphicsServer;
use fyrox::graphics::{CompareFunc, ElementRange};
use glam::{Vec3, Vec4};

use super::programs::Recipe;
use super::quads::{self, Quads};
use super::{Hooks, Sitting};
use crate::gpu::{Result, Uniforms, block};

/// Of the cube, the ball that is drawn.
const SHARE_SEEN: f32 = PI / 6.0;

pub(super) struct StarField {
    quads: Quads<2>,
    settings: Uniforms,
    /// The count and the seed that the quads hold.
    sown: Option<(u32, u64)>,
}

impl StarField {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self> {
        Ok(Self { quads: Quads::new(server)?, settings: Uniforms::new(server)?, sown: None })
    }

    pub fn draw(&mut self, sitting: &Sitting, inputs: &[ResourceBinding]) -> Result<()> {
        let Some(stars) = sitting.air.stars else { return Ok(()) };
        if self.sown != Some((stars.count, stars.seed)) {
            self.sown = Some((stars.count, stars.seed));
            let star = |index| {
                let mut luck = Luck::new(stars.seed, index);
                [luck.shares().extend(luck.share()), luck.shares().extend(0.0)]
            };
            self.quads.set((0..(stars.count as f32 / SHARE_SEEN).ceil() as u64).map(star));
        }
        let eye = (stars.rotation.inverse() * sitting.view.position / (2.0 * stars.depth)).fract_gl();
        let is_space = matches!(sitting.setup.sky, Sky::Gradient { horizon, ground, .. } if horizon == ground);
        let [x, y, z] = Vec3::AXES.map(|axis| (stars.rotation * axis).extend(0.0));
        let shine = Vec4::new(stars.brightness, stars.twinkle, stars.seconds as f32, 0.0);
        self.settings.write(&[eye.extend((!is_space).into()), x, y, z, shine])?;

        let recipe = Recipe::new("Backlot stars", Hooks::default()).atmosphere(sitting.atmosphere().is_some());
        let program = sitting.quad_program(recipe, &[include_str!("vertex.glsl")], include_str!("fragment.glsl"))?;
        let state = quads::state(sitting.view, Some(CompareFunc::LessOrEqual));
        let settings = [self.settings.bound(block::SETTINGS)];
        let groups = [ResourceBindGroup { bindings: inputs }, ResourceBindGroup { bindings: &settings }];
        let target = &sitting.plate.radiance;
        target.buffer.draw(&self.quads.0, target.viewport(), &program, &state, &groups, ElementRange::Full).map(drop)
    }
}
