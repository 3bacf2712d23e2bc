//! A hand or foot put on a goal.

use backlot_camera_tracks::{Curve, euler_degrees};
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::limb::{self, Limb};
use super::slerp::Slerp;
use super::{Cast, Goal, Rig, RoleFrame};
use crate::Time;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reach {
    pub limb: Limb,
    pub goal: Goal,
    /// What the elbow or knee points at.
    pub pole: Option<Goal>,
    pub weight: Curve<f32>,
    pub wrist: Wrist,
}

/// How the joint at the end of a limb is turned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wrist {
    /// With the bone above it, as a hand does.
    Carried,
    /// As the clips left it, as a foot does.
    Level,
    /// Degrees in the actor's space, from its orientation at rest.
    Keyed(Curve<Vec3>),
}

impl Reach {
    pub(super) fn apply(&self, role: usize, time: Time, cast: &Cast, frames: &mut [RoleFrame]) {
        let weight = self.weight.sample(time.seconds()).clamp(0.0, 1.0);
        let to_model = frames[role].transform.to_affine().inverse();
        let locate = |goal: &Goal| to_model.transform_point3(goal.locate(time, cast, frames));
        let (goal, pole) = (locate(&self.goal), self.pole.as_ref().map(locate));
        if weight == 0.0 || !goal.is_finite() {
            return;
        }
        let (rig, pose, end) = (cast.roles()[role].rig(), &mut frames[role].pose, self.limb.end);
        let before = limb::orientation(rig, pose, end);
        let goal = limb::position(rig, pose, end).lerp(goal, weight);
        self.limb.reach(rig, pose, goal);
        if let Some(pole) = pole {
            self.limb.point(rig, pose, pole, weight);
        }
        let after = limb::orientation(rig, pose, end);
        let wanted: Quat = match &self.wrist {
            Wrist::Carried => return,
            Wrist::Level => before,
            Wrist::Keyed(turn) => {
                let keyed = euler_degrees(turn.sample(time.seconds())) * limb::orientation(rig, rig.rest(), end);
                Slerp::new(weight).between(after, keyed)
            }
        };
        limb::turn(rig, pose, end, wanted * after.conjugate());
    }

    pub(super) fn goals(&self) -> impl Iterator<Item = &Goal> {
        std::iter::once(&self.goal).chain(&self.pole)
    }

    pub(super) fn is_valid(&self, rig: &Rig) -> bool {
        self.limb.is_valid(rig)
            && self.goals().all(Goal::is_valid)
            && self.weight.validate().is_ok()
            && !matches!(&self.wrist, Wrist::Keyed(turn) if turn.validate().is_err())
    }
}
