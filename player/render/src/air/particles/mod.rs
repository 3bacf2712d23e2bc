//! Particles, as quads that face the eye, from the farthest to the nearest.

use backlot_timeline::{Particle, ParticleKind};
use fyrox::graphics::framebuffer::{ResourceBindGroup, ResourceBinding};
use fyrox::graphics::server::GraphicsServer;
use fyrox::graphics::{DrawParameters, ElementRange};
use glam::Vec4;

use super::Sitting;
use super::clouds::{Noise, Pattern};
use super::images::Images;
use super::programs::{Programs, Recipe};
use super::quads::Quads;
use super::sitting::veiling;
use crate::gpu::Result;

/// Seconds of its flight that a spark is drawn out over.
const STREAK: f32 = 1.0 / 40.0;

pub(super) struct Particles(Quads<4>);

impl Particles {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self> {
        Quads::new(server).map(Self)
    }

    pub fn draw(
        &mut self,
        server: &dyn GraphicsServer,
        programs: &mut Programs,
        (noise, images): (&mut Noise, &mut Images),
        sitting: &Sitting,
        inputs: &[ResourceBinding],
    ) -> Result<()> {
        let (eye, forward) = (sitting.view.position, sitting.view.forward());
        let with_depth = sitting.air.particles.iter().map(|particle| (forward.dot(particle.position - eye), particle));
        let mut ahead: Vec<_> = with_depth.filter(|(depth, _)| *depth > 0.0).collect();
        if ahead.is_empty() {
            return Ok(());
        }
        ahead.sort_by(|a, b| b.0.total_cmp(&a.0));
        self.0.set(ahead.iter().map(|(_, particle)| attributes(particle)));

        let has_puffs = ahead.iter().any(|(_, particle)| particle.kind == ParticleKind::Smoke);
        let billows = has_puffs.then(|| noise.bound(server, sitting.screen, Pattern::Billows)).transpose()?;
        let shared: Vec<_> = billows.into_iter().chain([sitting.depth()]).collect();
        let (canvas, viewport) = (sitting.canvas(server)?, sitting.plate.radiance.viewport());
        let state = DrawParameters {
            cull_face: None,
            depth_write: false,
            depth_test: None,
            blend: veiling(),
            scissor_box: sitting.area().scissor(1, 0),
            ..Default::default()
        };
        let mut offset = 0;
        for run in ahead.chunk_by(|a, b| a.1.image == b.1.image) {
            let image = images.bound(server, sitting.setup, run[0].1.image.as_deref())?;
            let recipe = Recipe::new("Backlot particles", sitting.hooks)
                .define("SPARKS 0.0\n#define SMOKE 1.0", true)
                .define("IMAGE", image.is_some())
                .define("PUFFS", has_puffs);
            let vertex = [super::REACH, include_str!("vertex.glsl")];
            let program = programs.quads(server, recipe, &vertex, include_str!("fragment.glsl"))?;
            let groups = [inputs, &shared, image.as_slice()].map(|bindings| ResourceBindGroup { bindings });
            let range = ElementRange::Specific { offset, count: 2 * run.len() };
            let _ = canvas.draw(&self.0.0, viewport, &program, &state, &groups, range)?;
            offset += 2 * run.len();
        }
        Ok(())
    }
}

fn attributes(particle: &Particle) -> [Vec4; 4] {
    let (kind, streak) = match particle.kind {
        ParticleKind::Sparks => (0.0, STREAK.min(particle.seconds)),
        ParticleKind::Smoke => (1.0, 0.0),
        _ => (2.0, 0.0),
    };
    [
        particle.position.extend(particle.size),
        (particle.velocity * streak).extend(particle.turn),
        particle.color,
        Vec4::new(kind, particle.glow, particle.age, particle.variety),
    ]
}
