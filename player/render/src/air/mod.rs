//! The atmosphere, stars, clouds, fog, particles and decals. None costs anything in a picture that lacks it.

mod atmosphere;
mod block;
mod clouds;
mod decals;
mod fog;
mod hooks;
mod images;
mod noise;
mod particles;
mod programs;
mod quads;
mod sitting;
mod stars;

use std::rc::Rc;

use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::server::GraphicsServer;

pub(crate) use hooks::Hooks;
pub use images::AirImage;

use self::atmosphere::Backdrop;
use self::block::AirBlock;
use self::clouds::Clouds;
use self::decals::Decals;
use self::fog::Fog;
use self::images::Images;
use self::noise::Noise;
use self::particles::Particles;
use self::programs::Programs;
use self::sitting::Sitting;
use self::stars::StarField;
use crate::Lamp;
use crate::gpu::{self, Gpu, Result, Uniforms};
use crate::view::Viewing;

/// GLSL for how much of each light reaches a point in the air.
const REACH: &str = concat!(include_str!("../shadow/visibility.glsl"), include_str!("reach.glsl"));

/// What more than one pass draws with, each made when it is first needed.
#[derive(Default)]
struct Supplies {
    programs: Programs,
    noise: Noise,
    images: Images,
}

/// The passes, in the order that a view calls them. Each adds to `inputs` what later passes read.
pub(crate) struct AirPasses {
    supplies: Rc<Supplies>,
    block: Uniforms,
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
            supplies: Rc::default(),
            block: Uniforms::new(server)?,
            backdrop: Backdrop::new(server)?,
            stars: StarField::new(server)?,
            clouds: Clouds::default(),
            fog: Fog::default(),
            decals: Decals::default(),
            particles: Particles::new(server)?,
        })
    }

    /// `shadowed` is how many of the lamps, from the first, have shadows.
    pub fn sitting<'a>(&self, viewing: Viewing<'a>, lamps: &[Lamp], shadowed: usize) -> Sitting<'a> {
        Sitting::new(viewing, self.supplies.clone(), lamps, shadowed)
    }

    /// After depth and before any lit surface: the clouds' shadows and the decals.
    pub fn prepare(&mut self, gpu: &Gpu, sitting: &Sitting, inputs: &mut Vec<ResourceBinding>) -> Result<()> {
        if sitting.is_empty() {
            return Ok(());
        }
        self.block.write(&[AirBlock::new(sitting)])?;
        inputs.push(self.block.bound(gpu::block::AIR));
        inputs.extend(self.backdrop.inputs(sitting)?);
        self.clouds.cast_shadows(sitting, inputs)?;
        gpu.lap("cloud shadows");
        self.decals.paint(sitting, inputs)?;
        gpu.lap("decals");
        Ok(())
    }

    /// After the opaque surfaces and any other kind of sky.
    pub fn draw_sky(&mut self, sitting: &Sitting, inputs: &[ResourceBinding]) -> Result<()> {
        self.backdrop.draw(sitting, inputs)?;
        self.stars.draw(sitting, inputs)
    }

    /// After all that writes depth, and before the blended surfaces.
    pub fn draw_veils(&mut self, gpu: &Gpu, sitting: &Sitting, inputs: &mut Vec<ResourceBinding>) -> Result<()> {
        self.fog.draw(sitting, inputs)?;
        gpu.lap("fog");
        self.clouds.draw(sitting, inputs)?;
        gpu.lap("clouds");
        Ok(())
    }

    pub fn draw_particles(&mut self, gpu: &Gpu, sitting: &Sitting, inputs: &[ResourceBinding]) -> Result<()> {
        self.particles.draw(sitting, inputs)?;
        gpu.lap("particles");
        Ok(())
    }
}
