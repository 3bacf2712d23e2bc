//! From a cutscene and a time to a frame.

use crate::{Clocks, Cutscene, Frame, LightFrame, RoleFrame, Time, Transform};

/// Fills `frame` with the cutscene at one moment. The result depends on nothing else, so times may come in any order,
/// and nothing is allocated once `frame` has held this cutscene.
pub fn evaluate(cutscene: &Cutscene, clocks: impl Into<Clocks>, frame: &mut Frame) {
    evaluate_in(cutscene, clocks.into(), None, frame);
}

/// As [`evaluate`], in one of the cutscene's worlds, or else in the one that it has reached.
pub fn evaluate_in(cutscene: &Cutscene, clocks: Clocks, world: Option<usize>, frame: &mut Frame) {
    let parts = cutscene.parts();
    let world = world.filter(|&world| world < parts.worlds.names.len()).unwrap_or(parts.worlds.at(clocks.playhead));
    (frame.time, frame.origin) = (clocks.playhead, Transform::IDENTITY);
    frame.roles.resize_with(cutscene.roles().len(), RoleFrame::default);
    frame.lights.resize_with(cutscene.lights().len(), LightFrame::default);

    let action = stage(cutscene, clocks, world, &mut frame.roles, &mut frame.lights).seconds();
    parts.coverage.evaluate(clocks, &parts.cast, &frame.roles, &parts.nested, &mut frame.camera);
    crate::vista::evaluate(parts, clocks, world, frame);
    frame.sky = parts.worlds.sky(frame.world).unwrap_or(&parts.sky).evaluate(action);
    crate::air::evaluate(cutscene, clocks, world, frame);
    frame.look = parts.look.evaluate(action);
    frame.treatment.evaluate(cutscene, clocks);
}

/// Places the roles, then the lights that may aim at them. Returns the time of the action, after slow motion.
fn stage(
    cutscene: &Cutscene,
    clocks: Clocks,
    world: usize,
    roles: &mut [RoleFrame],
    lights: &mut [LightFrame],
) -> Time {
    let parts = cutscene.parts();
    let action = parts.coverage.action(clocks);
    parts.cast.evaluate(action, &mut roles[..parts.cast.roles().len()]);
    if !cutscene.is_waiting(clocks) {
        parts.dialogue.move_mouths(clocks.playhead, roles);
    }
    parts.worlds.hide_absent(world, roles);
    for (light, frame) in parts.lights.iter().zip(&mut *lights) {
        *frame = light.evaluate(action.playhead, &parts.cast, roles);
        frame.intensity *= light.presence(&parts.coverage, clocks.playhead);
    }
    parts.worlds.darken_absent(world, lights);
    for nested in &parts.nested {
        let roles = &mut roles[nested.first_role..][..nested.cutscene.roles().len()];
        let lights = &mut lights[nested.first_light..][..nested.cutscene.lights().len()];
        let inner = nested.placement.clocks(action);
        stage(&nested.cutscene, inner, nested.cutscene.parts().worlds.at(inner.playhead), roles, lights);
        if !nested.placement.is_active(action) {
            roles.iter_mut().for_each(|role| role.visible = false);
            lights.iter_mut().for_each(|light| light.intensity = 0.0);
        }
    }
    action.playhead
}
