//! A copy of the opaque picture, which polished surfaces reflect and water refracts.

use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::gpu_program::GpuProgram;
use fyrox::graphics::gpu_texture::PixelKind;
use fyrox::graphics::sampler::{GpuSampler, GpuSamplerDescriptor, MagnificationFilter, MinificationFilter};
use fyrox::graphics::server::GraphicsServer;

use crate::film::Plate;
use crate::gpu::{Result, Target, unit};
use crate::screen::{Screen, ScreenPass};
use crate::view::View;

pub(crate) struct Backdrop {
    program: GpuProgram,
    sampler: GpuSampler,
    copy: Option<Target>,
}

impl Backdrop {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self> {
        let sampler = server.create_sampler(GpuSamplerDescriptor {
            min_filter: MinificationFilter::LinearMipMapLinear,
            mag_filter: MagnificationFilter::Linear,
            ..GpuSamplerDescriptor::new_rt_sampler()
        })?;
        Ok(Self {
            program: Screen::program(server, "Backlot backdrop", include_str!("backdrop.glsl"))?,
            sampler,
            copy: None,
        })
    }

    /// Without `blurred`, only its first level may be read.
    pub fn copy(
        &mut self,
        server: &dyn GraphicsServer,
        screen: &Screen,
        view: &View,
        plate: &Plate,
        blurred: bool,
    ) -> Result<ResourceBinding> {
        let copy = Target::sized(&mut self.copy, server, PixelKind::RGBA16F, view.size)?;
        let depth = ResourceBinding::texture(&plate.depth.texture, &screen.nearest, unit::VIEW_DEPTH);
        let inputs = [screen.source(&plate.radiance.texture), depth];
        screen.run(ScreenPass::new(&self.program, copy).settings(&[view.lens()]).inputs(&inputs))?;
        if blurred {
            server.generate_mipmap(&copy.texture);
        }
        Ok(ResourceBinding::texture(
            &copy.texture,
            if blurred { &self.sampler } else { &screen.linear },
            unit::BACKDROP,
        ))
    }
}
