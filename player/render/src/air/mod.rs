//! The atmosphere, stars, clouds, fog, particles and decals. None costs anything in a picture that lacks it.

mod atmosphere;
mod block;
mod clouds;
mod decals;
mod fog;
mod hooks;
mod images;
mod pair;
mod particles;
mod programs;
mod quads;
mod sitting;
mod stars;

use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::server::GraphicsServer;

pub(crate) use hooks::Hooks;
pub use images::AirImage;
pub(crate) use sitting::Sitting;

use self::atmosphere::Backdrop;
use self::block::AirBlock;
use self::clouds::{Clouds, Noise};
use self::decals::Decals;
use self::fog::Fog;
use self::images::Images;
use self::particles::Particles;
use self::programs::Programs;
use self::stars::StarField;
use crate::gpu::{self, Gpu, Result, Uniforms};

/// GLSL for how much of each light reaches a point in the air.
const REACH: &str = concat!(include_str!("../shadow/visibility.glsl"), include_str!("reach.glsl"));

/// The passes, in the order that a view calls them. Each adds to `inputs` what later passes read.
pub(crate) struct AirPasses {
    programs: Programs,
    block: Uniforms,
    noise: Noise,
    images: Images,
    backdrop: Backdrop,
    stars: StarField,
    clouds: Clouds,
    fog: Fog,
    decals: Decals,
    particles: Particles,
}

impl AirPasses {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self> {
        Ok(Self {
            programs: Programs::default(),
            block: Uniforms::new(server)?,
            noise: Noise::new(server)?,
            images: Images::new(server)?,
            backdrop: Backdrop::new(server)?,
            stars: StarField::new(server)?,
            clouds: Clouds::default(),
            fog: Fog::default(),
            decals: Decals::default(),
            particles: Particles::new(server)?,
        })
    }

    /// After depth and before any lit surface: the clouds' shadows and the decals.
    pub fn prepare(&mut self, gpu: &Gpu, sitting: &Sitting, inputs: &mut Vec<ResourceBinding>) -> Result<()> {
        if sitting.is_empty() {
            return Ok(());
        }
        self.block.write(&[AirBlock::new(sitting)])?;
        inputs.push(self.block.bound(gpu::block::AIR));
        inputs.extend(self.backdrop.inputs(gpu.server, sitting)?);
        self.clouds.cast_shadows(gpu.server, &mut self.programs, &mut self.noise, sitting, inputs)?;
        gpu.lap("cloud shadows");
        self.decals.paint(gpu.server, &mut self.programs, &mut self.images, sitting, inputs)?;
        gpu.lap("decals");
        Ok(())
    }

    /// After the opaque surfaces and any other kind of sky.
    pub fn draw_sky(&mut self, gpu: &Gpu, sitting: &Sitting, inputs: &[ResourceBinding]) -> Result<()> {
        self.backdrop.draw(gpu.server, &mut self.programs, sitting, inputs)?;
        self.stars.draw(gpu.server, &mut self.programs, sitting, inputs)
    }

    /// After all that writes depth, and before the blended surfaces.
    pub fn draw_veils(&mut self, gpu: &Gpu, sitting: &Sitting, inputs: &mut Vec<ResourceBinding>) -> Result<()> {
        self.fog.draw(gpu.server, &mut self.programs, sitting, inputs)?;
        gpu.lap("fog");
        self.clouds.draw(gpu.server, &mut self.programs, &mut self.noise, sitting, inputs)?;
        gpu.lap("clouds");
        Ok(())
    }

    pub fn draw_particles(&mut self, gpu: &Gpu, sitting: &Sitting, inputs: &[ResourceBinding]) -> Result<()> {
        self.particles.draw(gpu.server, &mut self.programs, (&mut self.noise, &mut self.images), sitting, inputs)?;
        gpu.lap("particles");
        Ok(())
    }
}
