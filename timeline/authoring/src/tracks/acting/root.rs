//! A clip's travel and turning, taken out of its pose so that the actor can carry them on.

use std::f32::consts::{PI, TAU};
use std::ops::Mul;

use backlot_timeline::Transform;
use backlot_timeline::acting::{Clip, Property};
use glam::{Affine3A, Quat, Vec3};

use super::binding::{Track, assemble, tracks};
use super::puppet::Puppet;
use super::retarget::{bake_times, baked_tracks, rotation};

/// Up to this share of the model's height, straying from a straight line is sway, and stays in the pose.
const SWAY: f32 = 0.06;
/// The same for turning, in radians.
const SWAY_TURN: f32 = 0.35;
/// A root that starts further than this share of the model's height from its rest is brought back to it.
const OFF_STAGE: f32 = 0.15;

/// A move on the ground: a turn about Y, then a shift.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    pub shift: Vec3,
    /// Radians, and not wrapped.
    pub turn: f32,
}

impl Step {
    pub fn inverse(self) -> Self {
        Self { shift: Quat::from_rotation_y(-self.turn) * -self.shift, turn: -self.turn }
    }

    fn lerp(self, other: Self, share: f32) -> Self {
        Self { shift: self.shift.lerp(other.shift, share), turn: self.turn + (other.turn - self.turn) * share }
    }
}

impl Mul for Step {
    type Output = Self;

    fn mul(self, next: Self) -> Self {
        Self { shift: self.shift + Quat::from_rotation_y(self.turn) * next.shift, turn: self.turn + next.turn }
    }
}

/// Where a clip has taken its model, over the clip's own time.
pub(super) struct Trail {
    times: Vec<f32>,
    steps: Vec<Step>,
}

impl Trail {
    pub fn at(&self, seconds: f32) -> Step {
        let next = self.times.partition_point(|&time| time <= seconds);
        match (next.checked_sub(1), self.times.get(next)) {
            (Some(key), Some(end)) => {
                self.steps[key].lerp(self.steps[next], (seconds - self.times[key]) / (end - self.times[key]))
            }
            (key, _) => self.steps[key.unwrap_or(0)],
        }
    }

    pub fn between(&self, from: f32, to: f32) -> Step {
        self.at(from).inverse() * self.at(to)
    }
}

/// The clip played on the spot, and the trail that was taken out of it.
pub(super) fn extract(puppet: &Puppet, clip: &Clip) -> (Clip, Trail) {
    let Some((root, times)) = root_of(puppet, clip) else {
        return (clip.clone(), Trail { times: vec![0.0], steps: vec![Step::default()] });
    };
    let world: Vec<_> = times.iter().map(|&time| puppet.rig.model_matrix(&puppet.pose(clip, time), root)).collect();
    let place = |matrix: &Affine3A| Vec3::from(matrix.translation).with_y(0.0);
    let (first, rest) = (place(&world[0]), place(&puppet.rest[root]));
    let pivot = if first.distance(rest) > OFF_STAGE * puppet.height() { rest } else { first };

    let mut heading = 0.0;
    let steps = world.iter().map(|matrix| {
        let turn = rotation(matrix) * rotation(&world[0]).conjugate();
        // Head over heels there is no heading, and the last one stands.
        if turn.y.hypot(turn.w) > 0.5 {
            heading += (2.0 * turn.y.atan2(turn.w) - heading + PI).rem_euclid(TAU) - PI;
        }
        Step { shift: place(matrix), turn: heading }
    });
    let mut steps: Vec<Step> = steps.collect();
    let (start, end, last) = (steps[0], steps[steps.len() - 1], times[times.len() - 1]);
    let straight = times.iter().map(|time| start.lerp(end, (time - times[0]) / (last - times[0]).max(1e-9)));
    let pairs = || steps.iter().zip(straight.clone());
    let sways = pairs().all(|(step, line)| step.shift.distance(line.shift) < SWAY * puppet.height());
    let wobbles = pairs().all(|(step, line)| (step.turn - line.turn).abs() < SWAY_TURN);
    for (step, line) in steps.iter_mut().zip(straight) {
        let (shift, turn) = (if sways { line.shift } else { step.shift }, if wobbles { line.turn } else { step.turn });
        *step = Step { shift, turn } * Step { shift: -pivot, turn: 0.0 };
    }
    let trail = Trail { times, steps };
    (moved(puppet, clip, root, &trail.times, |seconds| trail.at(seconds).inverse()), trail)
}

/// The whole clip turned about the model's Y.
pub(super) fn turned(puppet: &Puppet, clip: &Clip, radians: f32) -> Clip {
    let Some((root, times)) = root_of(puppet, clip) else { return clip.clone() };
    moved(puppet, clip, root, &times, |_| Step { shift: Vec3::ZERO, turn: radians })
}

/// The joint that carries the body, and the times at which it has keys: the highest that travels, or else that moves.
fn root_of(puppet: &Puppet, clip: &Clip) -> Option<(usize, Vec<f32>)> {
    let (rig, mut tracks) = (&puppet.rig, tracks(clip));
    tracks.retain(|track| matches!(track.property, Property::Translation | Property::Rotation));
    let carried =
        |joint: usize| (0..rig.len()).filter(|&other| rig.ancestry(other).any(|above| above == joint)).count();
    let hips = match &puppet.humanoid {
        Ok(body) => body.hips,
        Err(_) => {
            let moving = tracks.iter().map(|track| (track.target, carried(track.target)));
            let most = moving.clone().map(|(_, carried)| carried).max()?;
            moving.filter(|(_, carried)| 4 * carried >= 3 * most).map(|(joint, _)| joint).max()?
        }
    };
    tracks.retain(|track| rig.ancestry(hips).any(|joint| joint == track.target));
    let travels = |track: &&Track| {
        let place = |time: f32| Vec3::from(rig.model_matrix(&puppet.pose(clip, time), track.target).translation);
        let (first, times) = (place(0.0), track.times.iter().step_by(track.times.len().div_ceil(16)));
        times.map(|&time| (place(time) - first).with_y(0.0)).any(|away| away.length() > SWAY * puppet.height())
    };
    let moving = tracks.iter().filter(|track| track.times.len() > 1);
    let highest = |tracks: &mut dyn Iterator<Item = &Track>| tracks.map(|track| track.target).min();
    let root = highest(&mut moving.clone().filter(travels)).or_else(|| highest(&mut moving.clone())).unwrap_or(hips);
    Some((root, bake_times(&tracks)))
}

fn moved(puppet: &Puppet, clip: &Clip, root: usize, times: &[f32], step: impl Fn(f32) -> Step) -> Clip {
    let rig = &puppet.rig;
    let mut baked = baked_tracks(puppet, times, &[root], |seconds| {
        let (mut pose, Step { shift, turn }) = (puppet.pose(clip, seconds), step(seconds));
        let above = rig.parents()[root].map_or(Affine3A::IDENTITY, |parent| rig.model_matrix(&pose, parent));
        let moved = above.inverse() * Affine3A::from_rotation_translation(Quat::from_rotation_y(turn), shift) * above;
        let Transform { translation, rotation: turned, .. } = &mut pose[root];
        (*translation, *turned) = (moved.transform_point3(*translation), rotation(&moved) * *turned);
        pose
    });
    baked.retain(|track| track.property != Property::Scale);
    let mut moved = assemble(&clip.name, rig.rest(), [tracks(clip), baked].concat());
    moved.joints.extend(&clip.joints);
    moved.joints.sort_unstable();
    moved.joints.dedup();
    moved
}
