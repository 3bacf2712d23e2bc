//! Runs a user's shader over the whole picture.

use fyrox::graphics::framebuffer::ResourceBinding;

use crate::gpu::{Gpu, Result, Target, unit};
use crate::screen::ScreenPass;
use crate::treatment::Running;
use crate::view::Viewing;

/// `before` is a copy of the plate.
pub(super) fn draw(gpu: &mut Gpu, viewing: Viewing, shader: &Running, before: &Target) -> Result<()> {
    let Viewing { screen, plate, setup, view, .. } = viewing;
    // Parameters are places in the cutscene, wherever a game has put that.
    let to_cutscene = setup.styling.origin.inverse();
    let mut settings = vec![to_cutscene.transform_point3(view.position).extend(0.0)];
    settings.extend(view.rays().map(|axis| to_cutscene.transform_vector3(axis).extend(0.0)));
    settings.push(view.lens());
    settings.extend(shader.values);

    let mut inputs = screen.reading(&[&before.texture, &plate.depth.texture]);
    let image = shader.image(&setup.styling.kit).and_then(|image| image.uploaded(gpu));
    inputs.extend(image.map(|(texture, sampler)| ResourceBinding::texture(&texture, &sampler, unit::OWN_IMAGE)));
    screen.run(ScreenPass::new(shader.program(), &plate.canvas).settings(&settings).inputs(&inputs))
}
