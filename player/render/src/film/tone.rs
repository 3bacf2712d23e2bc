//! The curves from exposed radiance to what a screen can show.

use backlot_timeline::Tone;

use crate::{Channel, Setup};

/// GLSL that defines `vec3 toneMapped(vec3)`, which is linear on both sides.
pub(super) fn source(setup: &Setup) -> &'static str {
    match setup.tone {
        _ if setup.channel == Channel::FalseColor => include_str!("false_color.glsl"),
        Tone::Neutral if setup.channel.is_light() => include_str!("neutral.glsl"),
        Tone::Agx if setup.channel.is_light() => include_str!("agx.glsl"),
        _ => "vec3 toneMapped(vec3 color) { return color; }\n",
    }
}
