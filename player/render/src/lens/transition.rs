//! Dissolves and wipes, in linear light.

use backlot_timeline::treatment::{Mask, Transition};
use glam::{Vec2, Vec4};

use crate::gpu::{Gpu, Result, Target, blend};
use crate::screen::{Screen, ScreenPass};
use crate::treatment::Kit;

/// Lays what is left of `outgoing` over `arriving`.
pub(super) fn draw(
    gpu: &mut Gpu,
    screen: &Screen,
    Transition { share, wipe, .. }: &Transition,
    kit: &Kit,
    outgoing: &Target,
    arriving: &Target,
) -> Result<()> {
    let image = match wipe.as_ref().map(|wipe| &wipe.mask) {
        Some(Mask::Image(file)) => kit.get(file).and_then(|image| image.uploaded(gpu)).map(|(texture, _)| texture),
        _ => None,
    };
    let (name, mask) = match wipe.as_ref().map(|wipe| &wipe.mask) {
        Some(Mask::Line) => ("Backlot line wipe", "#define MASK line\n"),
        Some(Mask::Iris) => ("Backlot iris wipe", "#define MASK iris\n"),
        Some(Mask::Clock) => ("Backlot clock wipe", "#define MASK clock\n"),
        Some(Mask::Doors) => ("Backlot doors wipe", "#define MASK doors\n"),
        Some(Mask::Image(_)) if image.is_some() => ("Backlot image wipe", "#define MASK painted\n"),
        _ => ("Backlot dissolve", ""),
    };
    let program = screen.on_demand(gpu.server, name, &[mask, include_str!("transition.glsl")])?;
    let (softness, angle, reverse) = wipe.as_ref().map_or((0.0, 0.0, false), |it| (it.softness, it.angle, it.reverse));
    let (size, turn) = (arriving.size.as_vec2(), Vec2::from_angle(angle));
    // Even a hard edge takes a pixel, so that it has no steps.
    let progress = Vec4::new(*share, softness.max(1.0 / size.max_element()), f32::from(reverse), 0.0);
    let (settings, mask) =
        ([progress, turn.extend(size.x).extend(size.y)], image.as_ref().unwrap_or(&outgoing.texture));
    let inputs = screen.reading(&[&outgoing.texture, mask]);
    screen.run(ScreenPass::new(&program, arriving).settings(&settings).inputs(&inputs).blend(blend::veiling()))
}
