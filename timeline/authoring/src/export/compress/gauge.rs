//! Error as a viewer would see it: how far points near each joint are from where they should be.

use backlot_timeline::{Rig, Transform};
use glam::{DAffine3, DVec3};

/// Metres from a joint, along each of its axes, to the points that are measured.
pub(super) const SHELL: f64 = 0.03;

/// Each joint's matrix in the world. It is in `f64` so that the measure does not depend on how far out a role stands.
#[derive(Default)]
pub(super) struct Skeleton(pub Vec<DAffine3>);

pub(super) fn matrix(transform: &Transform) -> DAffine3 {
    let Transform { translation, rotation, scale } = transform;
    DAffine3::from_scale_rotation_translation(scale.as_dvec3(), rotation.as_dquat(), translation.as_dvec3())
}

impl Skeleton {
    pub fn place(&mut self, root: DAffine3, rig: &Rig, pose: &[Transform]) -> &Self {
        self.0.clear();
        for (joint, parent) in pose.iter().zip(rig.parents()) {
            self.0.push(parent.map_or(root, |parent| self.0[parent]) * matrix(joint));
        }
        self
    }

    /// In metres, for each joint.
    pub fn errors<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = f64> + 'a {
        self.0.iter().zip(&other.0).map(|(a, b)| error(a, b))
    }

    /// The joint that is furthest off, and by how much.
    pub fn worst(&self, other: &Self) -> (usize, f64) {
        self.errors(other).enumerate().fold((0, 0.0), |worst, next| if next.1 > worst.1 { next } else { worst })
    }
}

pub(super) fn error(a: &DAffine3, b: &DAffine3) -> f64 {
    let shift = b.translation - a.translation;
    let along = |axis| {
        let [a, b] = [a, b].map(|joint| joint.matrix3.col(axis).try_normalize());
        let swing = a.zip(b).map_or(DVec3::ZERO, |(a, b)| (b - a) * SHELL);
        swing.length_squared() + 2.0 * swing.dot(shift).abs()
    };
    (shift.length_squared() + along(0).max(along(1)).max(along(2))).sqrt()
}
