//! Particles, as quads that face the eye, from the farthest to the nearest.

use backlot_timeline::{Particle, ParticleKind};
use fyrox::graphics::ElementRange;
use fyrox::graphics::framebuffer::{ResourceBindGroup, ResourceBinding};
use fyrox::graphics::server::GraphicsServer;
use glam::Vec4;

use super::Sitting;
use super::noise::Pattern;
use super::programs::Recipe;
use super::quads::{self, Quads};
use crate::gpu::Result;

/// Seconds of its flight that a spark is drawn out over.
const STREAK: f32 = 1.0 / 40.0;

pub(super) struct Particles(Quads<4>);

impl Particles {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self> {
        Quads::new(server).map(Self)
    }

    pub fn draw(&self, sitting: &Sitting, inputs: &[ResourceBinding]) -> Result<()> {
        let (eye, forward) = (sitting.view.position, sitting.view.forward());
        let with_depth = sitting.air.particles.iter().map(|particle| (forward.dot(particle.position - eye), particle));
        let mut ahead: Vec<_> = with_depth.filter(|(depth, _)| *depth > 0.0).collect();
        if ahead.is_empty() {
            return Ok(());
        }
        ahead.sort_by(|a, b| b.0.total_cmp(&a.0));
        self.0.set(ahead.iter().map(|(_, particle)| attributes(particle)));

        let has_puffs = ahead.iter().any(|(_, particle)| particle.kind == ParticleKind::Smoke);
        let billows = has_puffs.then(|| sitting.noise(Pattern::Billows)).transpose()?;
        let shared: Vec<_> = billows.into_iter().chain([sitting.depth()]).collect();
        let (canvas, state) = (&sitting.plate.canvas, quads::state(sitting.view, None));
        let mut offset = 0;
        for run in ahead.chunk_by(|a, b| a.1.image == b.1.image) {
            let image = sitting.image(run[0].1.image.as_deref())?;
            let recipe = Recipe::new("Backlot particles", sitting.hooks)
                .define("SPARKS 0.0\n#define SMOKE 1.0", true)
                .define("IMAGE", image.is_some())
                .define("PUFFS", has_puffs);
            let vertex = [super::REACH, include_str!("vertex.glsl")];
            let program = sitting.quad_program(recipe, &vertex, include_str!("fragment.glsl"))?;
            let groups = [inputs, &shared, image.as_slice()].map(|bindings| ResourceBindGroup { bindings });
            let range = ElementRange::Specific { offset, count: 2 * run.len() };
            let _ = canvas.buffer.draw(&self.0.0, canvas.viewport(), &program, &state, &groups, range)?;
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
