//! Props that are picked up, handed over and let go.

use backlot_camera_tracks::Ease;
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::blend::Fader;
use super::{Cast, RoleFrame, Subject};
use crate::Time;

/// The most roles that may hang from one another.
pub const DEEPEST_GRIP: usize = 8;

/// From `at` until the next grip, the role goes with `holder`. It keeps its own scale.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grip {
    pub at: Time,
    /// How long it takes to come from the grip before.
    pub blend: Time,
    /// `None` is the world.
    pub holder: Option<Subject>,
    /// Metres along the holder's axes.
    pub position: Vec3,
    pub rotation: Quat,
}

/// Puts a role where its holder has it, after doing the same for the holder.
pub(super) fn seat(role: usize, time: Time, cast: &Cast, frames: &mut [RoleFrame]) {
    let performance = &cast.roles()[role].part().performance;
    let begun = &performance.grips[..performance.grips.partition_point(|grip| grip.at <= time)];
    let Some((grip, earlier)) = begun.split_last() else { return };
    let own = performance.place(time);
    let mut hold = |grip: &Grip| {
        let mut held = own;
        (held.translation, held.rotation) = (grip.position, grip.rotation);
        if let Some(holder) = grip.holder {
            seat(holder.role, time, cast, frames);
            let anchor = cast.anchor(holder, frames);
            held.translation = anchor.translation + anchor.rotation * grip.position;
            held.rotation = anchor.rotation * grip.rotation;
        }
        held
    };
    let mut transform = hold(grip);
    if time - grip.at < grip.blend {
        let share = Ease::Smooth.apply((time - grip.at).seconds() / grip.blend.seconds());
        Fader::new(1.0 - share as f32).joint(&mut transform, &earlier.last().map_or(own, hold));
    }
    frames[role].transform = transform;
    frames[role].visible = performance.visible.at(time) && grip.holder.is_none_or(|holder| frames[holder.role].visible);
}

/// A role whose chain of holders comes back to it or is longer than [`DEEPEST_GRIP`], given each role's holders.
pub fn tangled(holders: &[Vec<usize>]) -> Option<usize> {
    let mut hanging: Vec<bool> = vec![true; holders.len()];
    for _ in 0..=DEEPEST_GRIP {
        hanging = holders.iter().map(|holders| holders.iter().any(|&holder| hanging[holder])).collect();
    }
    hanging.iter().position(|&hanging| hanging)
}
