//! Corrections that keep feet planted and on the ground.

use glam::Quat;
use serde::{Deserialize, Serialize};

use super::limb::{self, Limb};
use super::{Rig, Table, Transform};
use crate::Time;

/// All tables are in the model's space.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Footing {
    pub hips: usize,
    /// Lowers the hips until both feet reach.
    pub crouch: Table,
    pub feet: [Foot; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Foot {
    pub leg: Limb,
    /// From where the clips put the ankle.
    pub shift: Table,
    /// An axis scaled by radians.
    pub turn: Table,
}

impl Footing {
    pub(super) fn apply(&self, rig: &Rig, time: Time, pose: &mut [Transform]) {
        let goals = self.feet.each_ref().map(|foot| {
            let ankle = Transform::from_affine(&rig.model_matrix(pose, foot.leg.end));
            let turn = Quat::from_scaled_axis(foot.turn.sample(time).truncate());
            (ankle.translation + foot.shift.sample(time).truncate(), turn * ankle.rotation)
        });
        let crouch = limb::parent_matrix(rig, pose, self.hips).matrix3.inverse() * self.crouch.sample(time).truncate();
        if crouch.is_finite() {
            pose[self.hips].translation += crouch;
        }
        for (Foot { leg, .. }, (place, orientation)) in self.feet.iter().zip(goals) {
            leg.reach(rig, pose, place);
            limb::turn(rig, pose, leg.end, orientation * limb::orientation(rig, pose, leg.end).conjugate());
        }
    }

    pub(super) fn is_valid(&self, rig: &Rig) -> bool {
        self.hips < rig.len() && self.feet.iter().all(|foot| foot.leg.is_valid(rig))
    }
}
