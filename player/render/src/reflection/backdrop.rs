//! A copy of the opaque picture, which polished surfaces reflect and water refracts.

use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::gpu_texture::PixelKind;

use crate::gpu::{Result, Target, unit};
use crate::screen::ScreenPass;
use crate::view::Viewing;

#[derive(Default)]
pub(crate) struct Backdrop(Option<Target>);

impl Backdrop {
    /// Without `blurred`, only its first level may be read.
    pub fn copy(&mut self, viewing: Viewing, blurred: bool) -> Result<ResourceBinding> {
        let Viewing { server, screen, plate, view, .. } = viewing;
        let program = screen.on_demand(server, "Backlot backdrop", &[include_str!("backdrop.glsl")])?;
        let copy = Target::sized(&mut self.0, server, PixelKind::RGBA16F, view.size)?;
        let inputs = [screen.source(&plate.radiance.texture), viewing.depth()];
        screen.run(ScreenPass::new(&program, copy).settings(&[view.lens()]).inputs(&inputs))?;
        if blurred {
            server.generate_mipmap(&copy.texture);
        }
        let sampler = if blurred { &screen.mipmapped } else { &screen.linear };
        Ok(ResourceBinding::texture(&copy.texture, sampler, unit::BACKDROP))
    }
}
