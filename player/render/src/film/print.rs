//! The colour table and grain, on the developed picture. They follow the smoothing of edges, which would smear grain.

use fyrox::core::math::Rect;
use fyrox::graphics::framebuffer::GpuFrameBuffer;
use glam::Vec4;

use crate::Setup;
use crate::gpu::{Gpu, Result, Target};
use crate::screen::{Screen, ScreenPass};

/// The height at which sizes in pixels are given.
pub(crate) const NOMINAL_HEIGHT: f32 = 1080.0;

pub(super) fn is_needed(setup: &Setup) -> bool {
    let treatment = &setup.styling.frame;
    !setup.is_plain() && (treatment.lut.is_some() || treatment.film.grain > 0.0)
}

/// `developed` has no fade yet, since a table must not lift a fade's black.
pub(super) fn draw(
    gpu: &mut Gpu,
    screen: &Screen,
    setup: &Setup,
    developed: &Target,
    (target, picture): (&GpuFrameBuffer, Rect<i32>),
) -> Result<()> {
    let (treatment, kit) = (&setup.styling.frame, &setup.styling.kit);
    let table =
        treatment.lut.as_ref().and_then(|file| kit.get(file)).and_then(|it| Some((it.uploaded(gpu)?.0, it.domains?)));
    let (name, defines) = match (table.is_some(), treatment.film.grain > 0.0) {
        (true, true) => ("Backlot table and grain", "#define TABLE\n#define GRAIN\n"),
        (true, false) => ("Backlot table", "#define TABLE\n"),
        (false, _) => ("Backlot grain", "#define GRAIN\n"),
    };
    let program = screen.on_demand(gpu.server, name, &[defines, include_str!("print.glsl")])?;
    // Grains that are smaller than a pixel average out.
    let size = treatment.film.grain_size * developed.size.y as f32 / NOMINAL_HEIGHT;
    let grain = Vec4::new(
        treatment.film.grain * size.min(1.0),
        1.0 / size.max(1.0),
        (treatment.grain_seed % 65_536) as f32,
        0.0,
    );
    let placing = Vec4::new(picture.x() as f32, picture.y() as f32, treatment.film.lut_strength, 0.0);
    let (texture, domains) = table.unwrap_or((developed.texture.clone(), [Vec4::ZERO; 4]));
    let settings = [&[setup.fade, placing, grain][..], &domains].concat();
    let inputs = screen.reading(&[&developed.texture, &texture]);
    screen.run(ScreenPass::within(&program, target, picture).settings(&settings).inputs(&inputs))
}
