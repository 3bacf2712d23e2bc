//! Mixing whole poses.

use glam::{Quat, Vec3, Vec4};

use super::Transform;
use super::slerp::Slerp;

#[derive(Debug, Default)]
pub(super) struct Pose {
    pub joints: Vec<Transform>,
    pub weights: Vec<f32>,
}

impl Pose {
    pub fn set(&mut self, joints: &[Transform], weights: &[f32]) {
        joints.clone_into(&mut self.joints);
        weights.clone_into(&mut self.weights);
    }
}

/// Room for the poses being mixed. It is no part of a frame's value.
#[derive(Debug, Default)]
pub(super) struct Scratch(pub Vec<Pose>);

impl Scratch {
    /// Called whether or not anything is mixed at the moment, so that no later frame allocates.
    pub fn reserve(&mut self, poses: usize, joints: usize, weights: usize) {
        if self.0.len() < poses {
            self.0.resize_with(poses, Pose::default);
        }
        for pose in &mut self.0[..poses] {
            pose.joints.reserve(joints.saturating_sub(pose.joints.len()));
            pose.weights.reserve(weights.saturating_sub(pose.weights.len()));
        }
    }
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}

impl PartialEq for Scratch {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Moves transforms a share of the way to others.
pub(super) struct Fader {
    share: f32,
    slerp: Slerp,
}

impl Fader {
    pub fn new(share: f32) -> Self {
        Self { share, slerp: Slerp::new(share) }
    }

    #[inline]
    pub fn joint(&self, from: &mut Transform, to: &Transform) {
        from.translation += (to.translation - from.translation) * self.share;
        from.rotation = self.slerp.between(from.rotation, to.rotation);
        from.scale += (to.scale - from.scale) * self.share;
    }

    /// Adds a share of a [`difference`].
    #[inline]
    pub fn add(&self, joint: &mut Transform, difference: &Transform) {
        joint.translation += difference.translation * self.share;
        joint.rotation = (joint.rotation * self.slerp.between(Quat::IDENTITY, difference.rotation)).normalize();
        joint.scale *= Vec3::ONE.lerp(difference.scale, self.share);
    }

    pub fn pose(&self, joints: &mut [Transform], weights: &mut [f32], to: &Pose) {
        joints.iter_mut().zip(&to.joints).for_each(|(from, to)| self.joint(from, to));
        weights.iter_mut().zip(&to.weights).for_each(|(from, to)| *from += (to - *from) * self.share);
    }
}

/// What must be added to `reference` to give `joint`.
pub(super) fn difference(joint: &Transform, reference: &Transform) -> Transform {
    Transform {
        translation: joint.translation - reference.translation,
        rotation: reference.rotation.conjugate() * joint.rotation,
        scale: Vec3::select(reference.scale.cmpeq(Vec3::ZERO), Vec3::ONE, joint.scale / reference.scale),
    }
}

/// Leaves in the first pose the weighted mean of one pose for each share. The order of the poses does not matter.
pub(super) fn mix(poses: &mut [Pose], shares: &[f32]) {
    match &mut poses[..shares.len()] {
        [] | [_] => {}
        [first, second] => Fader::new(shares[1]).pose(&mut first.joints, &mut first.weights, second),
        poses => {
            let heaviest = (0..shares.len()).max_by(|&a, &b| shares[a].total_cmp(&shares[b])).unwrap_or(0);
            for joint in 0..poses[0].joints.len() {
                let parts = poses.iter().zip(shares).map(|(pose, &share)| (pose.joints[joint], share));
                poses[0].joints[joint] = mean(parts, poses[heaviest].joints[joint].rotation);
            }
            for morph in 0..poses[0].weights.len() {
                poses[0].weights[morph] =
                    poses.iter().zip(shares).map(|(pose, share)| pose.weights[morph] * share).sum();
            }
        }
    }
}

/// One step from the normalised sum towards the mean on the sphere. For two turns that step lands on their slerp,
/// so nothing jumps when a third take joins a crossfade.
fn mean(parts: impl Iterator<Item = (Transform, f32)> + Clone, side: Quat) -> Transform {
    let facing = |turn: Quat, side: Quat| if turn.dot(side) < 0.0 { -turn } else { turn };
    let sum: Vec4 = parts.clone().map(|(part, share)| Vec4::from(facing(part.rotation, side)) * share).sum();
    let guess = Quat::from_vec4(sum.normalize_or(side.into()));
    let pull =
        |(part, share): (Transform, f32)| (guess.conjugate() * facing(part.rotation, guess)).to_scaled_axis() * share;
    Transform {
        translation: parts.clone().map(|(part, share)| part.translation * share).sum(),
        rotation: guess * Quat::from_scaled_axis(parts.clone().map(pull).sum()),
        scale: parts.map(|(part, share)| part.scale * share).sum(),
    }
}
