//! A head and eyes turned towards a goal.

use std::f32::consts::{FRAC_PI_4, PI};

use backlot_camera_tracks::{Curve, Ease};
use glam::{Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::limb;
use super::{Cast, Goal, Rig, RoleFrame, Transform};
use crate::Time;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gaze {
    pub goal: Goal,
    pub weight: Curve<f32>,
    /// The head, then each eye.
    pub swivels: Vec<Swivel>,
}

/// Joints that turn together to point the last of them. At rest it looks along the model's +Z.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Swivel {
    /// Each turns by an equal part. Never empty.
    pub joints: Vec<usize>,
    /// Radians to either side, and up or down, from where the first joint's parent faces.
    pub limit: Vec2,
}

impl Gaze {
    pub(super) fn apply(&self, role: usize, time: Time, cast: &Cast, frames: &mut [RoleFrame]) {
        let weight = self.weight.sample(time.seconds()).clamp(0.0, 1.0);
        let to_model = frames[role].transform.to_affine().inverse();
        let (points, share) = self.goal.span(time, cast, frames);
        let points = points.map(|point| to_model.transform_point3(point));
        if weight > 0.0 && points.iter().all(|point| point.is_finite()) {
            for swivel in &self.swivels {
                swivel.aim(cast.roles()[role].rig(), &mut frames[role].pose, points, share, weight);
            }
        }
    }

    pub(super) fn is_valid(&self, rig: &Rig) -> bool {
        let valid = |Swivel { joints, limit }: &Swivel| {
            !joints.is_empty() && joints.iter().all(|&joint| joint < rig.len()) && limit.cmpge(Vec2::ZERO).all()
        };
        self.goal.is_valid() && self.weight.validate().is_ok() && self.swivels.iter().all(valid)
    }
}

impl Swivel {
    fn aim(&self, rig: &Rig, pose: &mut [Transform], points: [Vec3; 2], share: f32, weight: f32) {
        let turned = |pose: &[Transform], joint: usize| {
            limb::orientation(rig, pose, joint) * limb::orientation(rig, rig.rest(), joint).conjugate()
        };
        let last = self.joints[self.joints.len() - 1];
        let body = rig.parents()[self.joints[0]].map_or(Quat::IDENTITY, |parent| turned(pose, parent));
        let facing = |pose: &[Transform]| bearing(body.conjugate() * turned(pose, last) * Vec3::Z);
        let posed = facing(pose);
        for (done, &joint) in self.joints.iter().enumerate() {
            let from = limb::position(rig, pose, last);
            let [a, b] = points.map(|point| self.within_limits(bearing(body.conjugate() * (point - from)), posed));
            let (now, wanted) = (facing(pose), posed.lerp(a.lerp(b, share), weight));
            let next = now.lerp(wanted, 1.0 / (self.joints.len() - done) as f32);
            limb::turn(rig, pose, joint, body * rotation(next) * (body * rotation(now)).conjugate());
        }
    }

    /// A goal that passes behind is let go, rather than snapping the head from one shoulder to the other.
    fn within_limits(&self, wanted: Vec2, posed: Vec2) -> Vec2 {
        let blind = (PI - self.limit.x).min(FRAC_PI_4);
        let seen = if blind > 0.0 { Ease::Smooth.apply(((PI - wanted.x.abs()) / blind).into()) as f32 } else { 1.0 };
        posed.lerp(wanted.min(self.limit).max(-self.limit), seen)
    }
}

/// Radians from +Z towards +X, and above the horizon.
fn bearing(direction: Vec3) -> Vec2 {
    Vec2::new(direction.x.atan2(direction.z), direction.y.atan2(direction.x.hypot(direction.z)))
}

fn rotation(bearing: Vec2) -> Quat {
    Quat::from_rotation_y(bearing.x) * Quat::from_rotation_x(-bearing.y)
}
