//! Two-bone inverse kinematics, in the model's space.

use glam::{Affine3A, Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::{Rig, Transform};

/// A limb is not stretched further than this share of its length, where its middle joint would snap straight.
pub const STRAIGHTEST: f32 = 0.998;
/// How bent a limb must be, as a sine, for its own plane to count as much as its hinge.
const HINGE_PULL: f32 = 0.05;

/// An arm or a leg. Joints between the three are carried along.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limb {
    pub upper: usize,
    pub middle: usize,
    pub end: usize,
    /// The axis about which it bends from straight, in the upper joint's space.
    pub hinge: Vec3,
}

impl Limb {
    /// Brings the end as near to `goal` as it reaches. The limb keeps its plane as far as it can.
    pub fn reach(&self, rig: &Rig, pose: &mut [Transform], goal: Vec3) {
        let upper = rig.model_matrix(pose, self.upper);
        let root = Vec3::from(upper.translation);
        let [middle, end] = [self.middle, self.end].map(|joint| position(rig, pose, joint));
        let (first, second) = (middle - root, end - middle);
        let (a, b) = (first.length(), second.length());
        let hinge = upper.transform_vector3(self.hinge).normalize_or_zero();
        let Some(normal) = (first.cross(second) / (a * b) + hinge * HINGE_PULL).try_normalize() else { return };

        // Turning the second bone about the normal gives |first + second|² = steady + swing·cos(angle + bend).
        let along = first.dot(normal) * second.dot(normal);
        let (cosine, sine) = (first.dot(second) - along, first.cross(second).dot(normal));
        let distance = root.distance(goal).min(((a + b) * STRAIGHTEST).max(root.distance(end)));
        let wanted = ((distance * distance - a * a - b * b) / 2.0 - along) / cosine.hypot(sine);
        let bend = Quat::from_axis_angle(normal, wanted.clamp(-1.0, 1.0).acos() - sine.atan2(cosine));
        let (Some(from), Some(to)) = ((first + bend * second).try_normalize(), (goal - root).try_normalize()) else {
            return;
        };
        turn(rig, pose, self.middle, bend);
        turn(rig, pose, self.upper, arc(from, to));
    }

    /// Swings the limb about the line between its ends, a share of the way to where its middle points at `pole`.
    pub(super) fn point(&self, rig: &Rig, pose: &mut [Transform], pole: Vec3, share: f32) {
        let [root, middle, end] = [self.upper, self.middle, self.end].map(|joint| position(rig, pose, joint));
        let Some(axis) = (end - root).try_normalize() else { return };
        let [from, to] = [middle, pole].map(|point| (point - root).reject_from_normalized(axis));
        turn(rig, pose, self.upper, Quat::from_axis_angle(axis, share * from.cross(to).dot(axis).atan2(from.dot(to))));
    }

    pub(super) fn is_valid(&self, rig: &Rig) -> bool {
        self.upper.max(self.middle).max(self.end) < rig.len() && self.hinge.is_finite()
    }
}

pub(super) fn position(rig: &Rig, pose: &[Transform], joint: usize) -> Vec3 {
    rig.model_matrix(pose, joint).translation.into()
}

pub(super) fn orientation(rig: &Rig, pose: &[Transform], joint: usize) -> Quat {
    Transform::from_affine(&rig.model_matrix(pose, joint)).rotation
}

pub(super) fn parent_matrix(rig: &Rig, pose: &[Transform], joint: usize) -> Affine3A {
    rig.parents()[joint].map_or(Affine3A::IDENTITY, |parent| rig.model_matrix(pose, parent))
}

/// Turns a joint about its own place, by a rotation given in the model's space.
pub(super) fn turn(rig: &Rig, pose: &mut [Transform], joint: usize, rotation: Quat) {
    let parent = parent_matrix(rig, pose, joint).matrix3;
    // A mirror reverses the sense of a turn.
    let axis = (parent.inverse() * rotation.xyz()).normalize_or_zero() * parent.determinant().signum();
    let turned = Quat::from_vec4((axis * rotation.xyz().length()).extend(rotation.w)) * pose[joint].rotation;
    if turned.length_squared().is_normal() {
        pose[joint].rotation = turned.normalize();
    }
}

/// Unlike glam's, exact for the smallest angles too.
fn arc(from: Vec3, to: Vec3) -> Quat {
    let halfway = from.cross(to).extend(1.0 + from.dot(to));
    Quat::from_vec4(halfway.normalize_or(from.any_orthonormal_vector().extend(0.0)))
}
