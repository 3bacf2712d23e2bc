//! A plain sampler of clips, for the viewer and as a reference for faster ones.

use glam::{Affine3A, DQuat, Quat, Vec3};

use crate::{Channel, Interpolation, Model, Property, Transform};

/// The state of every node, in the order of the model's.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// Relative to each node's parent.
    pub transforms: Vec<Transform>,
    pub morph_weights: Vec<Vec<f32>>,
}

impl Model {
    /// Each node as the file has it, with no clip.
    pub fn rest_pose(&self) -> Pose {
        Pose {
            transforms: self.nodes.iter().map(|node| node.rest).collect(),
            morph_weights: self.nodes.iter().map(|node| node.morph_weights.clone()).collect(),
        }
    }

    /// The clip with this index, `seconds` after its file's time 0. Its first and last keys hold.
    ///
    /// # Panics
    ///
    /// If the model has no such clip.
    pub fn pose(&self, clip: usize, seconds: f32) -> Pose {
        let mut pose = self.rest_pose();
        for channel in &self.clips[clip].channels {
            let value = channel.sample(seconds);
            let transform = &mut pose.transforms[channel.node];
            match channel.property {
                Property::Translation => transform.translation = Vec3::from_slice(&value),
                Property::Rotation => transform.rotation = unit_rotation(Quat::from_slice(&value)),
                Property::Scale => transform.scale = Vec3::from_slice(&value),
                Property::MorphWeights => pose.morph_weights[channel.node] = value,
                Property::FieldOfView => {}
            }
        }
        pose
    }

    /// Each node's transform in the model's space.
    pub fn world(&self, pose: &Pose) -> Vec<Affine3A> {
        let mut world: Vec<Affine3A> = Vec::with_capacity(self.nodes.len());
        for (node, local) in self.nodes.iter().zip(&pose.transforms) {
            world.push(node.parent.map_or(local.to_affine(), |parent| world[parent] * local.to_affine()));
        }
        world
    }

    /// [`world`](Self::world) of the rest pose.
    pub fn rest_world(&self) -> Vec<Affine3A> {
        self.world(&self.rest_pose())
    }
}

/// A quaternion of zero length, which some exporters write for an unset rotation, is no turn.
pub(crate) fn unit_rotation(rotation: Quat) -> Quat {
    let wide = rotation.as_dquat();
    if wide.length_squared() > 0.0 { wide.normalize().as_quat() } else { Quat::IDENTITY }
}

impl Channel {
    /// One row of values at this time. The first and last keys hold, and a cubic rotation is not normalised.
    pub fn sample(&self, seconds: f32) -> Vec<f32> {
        let (width, rows) = (self.width(), self.rows_per_key());
        let row = |key: usize, row: usize| &self.values[(key * rows + row) * width..][..width];
        let next = self.times.partition_point(|&time| time <= seconds);
        let key = next.saturating_sub(1);
        if next == 0 || next == self.times.len() || self.interpolation == Interpolation::Step {
            return row(key, rows / 2).to_vec();
        }
        let span = self.times[next] - self.times[key];
        let t = (seconds - self.times[key]) / span;
        if self.interpolation == Interpolation::Cubic {
            let (u, blend) = (1.0 - t, t * t * (3.0 - 2.0 * t));
            let slope = |i: usize| span * t * u * (u * row(key, 2)[i] - t * row(next, 0)[i]);
            (0..width).map(|i| row(key, 1)[i] * (1.0 - blend) + row(next, 1)[i] * blend + slope(i)).collect()
        } else if self.property == Property::Rotation {
            slerp(Quat::from_slice(row(key, 0)).as_dquat(), Quat::from_slice(row(next, 0)).as_dquat(), t.into())
        } else {
            row(key, 0).iter().zip(row(next, 0)).map(|(from, to)| from + (to - from) * t).collect()
        }
    }
}

/// In double precision: glam's single-precision slerp approximates its trigonometry.
fn slerp(from: DQuat, to: DQuat, t: f64) -> Vec<f32> {
    from.normalize().slerp(to.normalize(), t).as_quat().to_array().to_vec()
}
