//! From a cutscene and a time to a frame.

use crate::{Clocks, Cutscene, Frame, LightFrame, RoleFrame, Time};

/// Fills `frame` with the cutscene at one moment. The result depends on nothing else, so times may come in any order,
/// and nothing is allocated once `frame` has held this cutscene.
pub fn evaluate(cutscene: &Cutscene, clocks: impl Into<Clocks>, frame: &mut Frame) {
    let (clocks, parts) = (clocks.into(), cutscene.parts());
    frame.time = clocks.playhead;
    frame.roles.resize_with(cutscene.roles().len(), RoleFrame::default);
    frame.lights.resize_with(cutscene.lights().len(), LightFrame::default);

    let action = stage(cutscene, clocks, &mut frame.roles, &mut frame.lights).seconds();
    parts.coverage.evaluate(clocks, &parts.cast, &frame.roles, &parts.nested, &mut frame.camera);
    frame.sky = parts.sky.evaluate(action);
    frame.look = parts.look.evaluate(action);
}

/// Places the roles, then the lights that may aim at them. Returns the time of the action, after slow motion.
fn stage(cutscene: &Cutscene, clocks: Clocks, roles: &mut [RoleFrame], lights: &mut [LightFrame]) -> Time {
    let parts = cutscene.parts();
    let action = parts.coverage.action(clocks);
    parts.cast.evaluate(action, &mut roles[..parts.cast.roles().len()]);
    parts.dialogue.move_mouths(clocks.playhead, roles);
    for (light, frame) in parts.lights.iter().zip(&mut *lights) {
        *frame = light.evaluate(action.playhead.seconds(), &parts.cast, roles);
    }
    for nested in &parts.nested {
        let roles = &mut roles[nested.first_role..][..nested.cutscene.roles().len()];
        let lights = &mut lights[nested.first_light..][..nested.cutscene.lights().len()];
        stage(&nested.cutscene, nested.placement.clocks(action), roles, lights);
        if !nested.placement.is_active(action) {
            roles.iter_mut().for_each(|role| role.visible = false);
            lights.iter_mut().for_each(|light| light.intensity = 0.0);
        }
    }
    action.playhead
}
