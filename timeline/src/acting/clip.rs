//! A clip laid out for sampling: channels that share their key times lie side by side, one row a key.

use glam::{Quat, Vec4};
use serde::{Deserialize, Serialize};

use super::Transform;
use super::slerp::Slerp;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Interpolation {
    Step,
    /// Slerp for rotations.
    Linear,
    /// glTF's Hermite spline.
    Cubic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Property {
    Rotation,
    Translation,
    Scale,
    MorphWeight,
}

impl Property {
    /// In the order of a block's columns.
    pub const ALL: [Self; 4] = [Self::Rotation, Self::Translation, Self::Scale, Self::MorphWeight];

    pub fn components(self) -> usize {
        match self {
            Self::Rotation => 4,
            Self::Translation | Self::Scale => 3,
            Self::MorphWeight => 1,
        }
    }
}

/// Motion for one rig. What it has no channel for stays at rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Clip {
    pub name: String,
    /// The joints that its file animates, even if only to hold them at rest. A layer leaves the others alone.
    pub joints: Vec<u32>,
    pub blocks: Vec<Block>,
    /// The compressed form that `joints` and `blocks` were unpacked from, which is what a file then stores.
    #[serde(skip)]
    pub packed: Option<Vec<u8>>,
}

/// Channels with the same key times and interpolation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Block {
    pub interpolation: Interpolation,
    /// Seconds, strictly increasing.
    pub times: Vec<f32>,
    /// For each of [`Property::ALL`], the joint (or the morph weight) that each of its columns moves.
    pub targets: [Vec<u32>; 4],
    /// One row a key, or three when cubic: in-tangent, value, out-tangent. Unless cubic, rotations are of unit
    /// length and each is on the same side of the sphere as the one above it.
    pub values: Vec<Vec4>,
}

impl Clip {
    /// Overwrites what the clip has channels for. Outside its keys, the nearest holds.
    pub fn sample(&self, seconds: f32, pose: &mut [Transform], morph_weights: &mut [f32]) {
        for block in &self.blocks {
            block.sample(seconds, pose, morph_weights);
        }
    }

    pub(super) fn validate(&self, joints: usize, morphs: usize) -> Result<(), String> {
        let fits = self.joints.iter().all(|&joint| (joint as usize) < joints)
            && self.blocks.iter().all(|block| block.is_valid(joints, morphs));
        if fits { Ok(()) } else { Err(format!("the clip `{}` does not fit its rig", self.name.escape_debug())) }
    }
}

impl Block {
    pub fn width(&self) -> usize {
        self.targets.iter().map(Vec::len).sum()
    }

    pub fn rows_per_key(&self) -> usize {
        if self.interpolation == Interpolation::Cubic { 3 } else { 1 }
    }

    /// What each column moves.
    pub fn columns(&self) -> impl Iterator<Item = (Property, usize)> + '_ {
        let lists = Property::ALL.into_iter().zip(&self.targets);
        lists.flat_map(|(property, targets)| targets.iter().map(move |&target| (property, target as usize)))
    }

    /// The last key at or before `seconds`, or else the first.
    #[inline]
    pub fn key_at(&self, seconds: f32) -> usize {
        let times = self.times.as_slice();
        let last = times.len() - 1;
        if last == 0 || seconds >= times[last] {
            return last;
        }
        // Keys are nearly always evenly spaced, which makes a seek as cheap as playing on.
        let guess = (((seconds - times[0]) / (times[last] - times[0]) * last as f32) as usize).min(last - 1);
        if times[guess] <= seconds && seconds < times[guess + 1] {
            return guess;
        }
        times.partition_point(|&time| time <= seconds).saturating_sub(1)
    }

    pub fn sample(&self, seconds: f32, pose: &mut [Transform], weights: &mut [f32]) {
        let (key, width) = (self.key_at(seconds), self.width());
        let row = |index: usize| self.values[index * width..][..width].iter().copied();
        let cubic = self.interpolation == Interpolation::Cubic;
        let unit = |value: Vec4| Quat::from_vec4(value.normalize_or(Vec4::W));
        let start = self.times[key];
        let end = self.times.get(key + 1).filter(|_| seconds > start && self.interpolation != Interpolation::Step);
        let Some(span) = end.map(|end| end - start) else {
            return match cubic {
                true => self.write(row(3 * key + 1), unit, |value| value, pose, weights),
                false => self.write(row(key), Quat::from_vec4, |value| value, pose, weights),
            };
        };
        let t = (seconds - start) / span;
        if cubic {
            let (rise, fall) = (t * t * (3.0 - 2.0 * t), 1.0 - t);
            let (leaving, arriving) = (span * t * fall * fall, -span * t * t * fall);
            let ends = row(3 * key + 1).zip(row(3 * key + 4)).map(|(from, to)| from + (to - from) * rise);
            let slopes = row(3 * key + 2).zip(row(3 * key + 3)).map(|(from, to)| from * leaving + to * arriving);
            self.write(ends.zip(slopes).map(|(ends, slopes)| ends + slopes), unit, |value| value, pose, weights);
        } else {
            let slerp = Slerp::new(t);
            let (turn, lerp) =
                (|(from, to)| slerp.aligned(from, to), |(from, to): (Vec4, Vec4)| from + (to - from) * t);
            self.write(row(key).zip(row(key + 1)), turn, lerp, pose, weights);
        }
    }

    #[inline]
    fn write<T>(
        &self,
        mut columns: impl Iterator<Item = T>,
        turn: impl Fn(T) -> Quat,
        plain: impl Fn(T) -> Vec4,
        pose: &mut [Transform],
        weights: &mut [f32],
    ) {
        let [rotations, translations, scales, morphs] = &self.targets;
        for (&joint, column) in rotations.iter().zip(&mut columns) {
            pose[joint as usize].rotation = turn(column);
        }
        for (&joint, column) in translations.iter().zip(&mut columns) {
            pose[joint as usize].translation = plain(column).truncate();
        }
        for (&joint, column) in scales.iter().zip(&mut columns) {
            pose[joint as usize].scale = plain(column).truncate();
        }
        for (&morph, column) in morphs.iter().zip(&mut columns) {
            weights[morph as usize] = plain(column).x;
        }
    }

    fn is_valid(&self, joints: usize, morphs: usize) -> bool {
        let count = |property| if property == Property::MorphWeight { morphs } else { joints };
        !self.times.is_empty()
            && self.times.iter().all(|time| time.is_finite())
            && self.times.is_sorted_by(|a, b| a < b)
            && self.columns().all(|(property, target)| target < count(property))
            && Some(self.values.len()) == self.width().checked_mul(self.times.len() * self.rows_per_key())
            && self.values.iter().all(|value| value.is_finite())
    }
}
