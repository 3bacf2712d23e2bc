//! Layers of takes, each over the pose that those below it left.

use backlot_camera_tracks::Curve;
use serde::{Deserialize, Serialize};

use super::blend::{self, Fader, Pose};
use super::{Clip, Part, RoleFrame, Take, Takes};
use crate::Clocks;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Blend {
    Override,
    /// Adds how far each clip is from the first pose of its take.
    AddToFirstPose,
    /// Adds how far each clip is from the rest pose.
    AddToRest,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    pub takes: Takes,
    pub blend: Blend,
    pub weight: Curve<f32>,
    /// One a joint: whether the layer moves it and its mesh's morphs.
    pub mask: Vec<bool>,
}

/// Plays a role's own takes over a frame that is at rest.
pub(super) fn play(takes: &Takes, part: &Part, clocks: Clocks, frame: &mut RoleFrame, poses: &mut [Pose]) {
    let mix = takes.held_mix(clocks.playhead);
    let sample = |index: usize, joints: &mut [_], weights: &mut [_]| {
        let take = &takes.all()[index];
        part.clips[take.clip].sample(take.position(clocks).1, joints, weights);
    };
    // With one or two takes, which is nearly always, the first goes straight into the frame.
    let direct = mix.shares().len() <= 2;
    for ((index, _), pose) in mix.iter().skip(direct.into()).zip(&mut *poses) {
        pose.set(&frame.pose, &frame.morph_weights);
        sample(index, &mut pose.joints, &mut pose.weights);
    }
    if !direct {
        blend::mix(poses, mix.shares());
        frame.pose.copy_from_slice(&poses[0].joints);
        frame.morph_weights.copy_from_slice(&poses[0].weights);
    } else if let Some((first, _)) = mix.iter().next() {
        sample(first, &mut frame.pose, &mut frame.morph_weights);
        if let [_, share] = mix.shares() {
            Fader::new(*share).pose(&mut frame.pose, &mut frame.morph_weights, &poses[0]);
        }
    }
}

impl Layer {
    /// `poses` has room for one more than the takes that overlap.
    pub(super) fn apply(&self, part: &Part, clocks: Clocks, frame: &mut RoleFrame, poses: &mut [Pose]) {
        let mix = self.takes.mix(clocks.playhead);
        let weight = self.weight.sample(clocks.playhead.seconds()).clamp(0.0, 1.0);
        let weight = weight * self.takes.coverage(&mix, clocks.playhead);
        let (Some((spare, poses)), true) = (poses.split_first_mut(), weight > 0.0) else { return };
        for ((index, _), pose) in mix.iter().zip(&mut *poses) {
            let take = &self.takes.all()[index];
            match self.blend {
                Blend::Override => over(frame, part, &part.clips[take.clip], take.position(clocks).1, pose),
                _ => self.difference(part, take, clocks, pose, spare),
            }
        }
        blend::mix(poses, mix.shares());

        let (fader, adds) = (Fader::new(weight), self.blend != Blend::Override);
        let joints = frame.pose.iter_mut().zip(&poses[0].joints).zip(&self.mask);
        for ((below, above), _) in joints.filter(|(_, moves)| **moves) {
            if adds { fader.add(below, above) } else { fader.joint(below, above) }
        }
        let morphs = frame.morph_weights.iter_mut().zip(&poses[0].weights).zip(&part.morphs);
        for ((below, above), _) in morphs.filter(|(_, (joint, _))| self.mask[*joint]) {
            *below += weight * if adds { *above } else { above - *below };
        }
    }

    fn difference(&self, part: &Part, take: &Take, clocks: Clocks, pose: &mut Pose, reference: &mut Pose) {
        let clip = &part.clips[take.clip];
        pose.set(part.rig.rest(), &part.rest_weights);
        clip.sample(take.position(clocks).1, &mut pose.joints, &mut pose.weights);
        reference.set(part.rig.rest(), &part.rest_weights);
        if self.blend == Blend::AddToFirstPose {
            clip.sample(take.position(take.start.into()).1, &mut reference.joints, &mut reference.weights);
        }
        pose.joints.iter_mut().zip(&reference.joints).for_each(|(joint, from)| *joint = blend::difference(joint, from));
        pose.weights.iter_mut().zip(&reference.weights).for_each(|(weight, from)| *weight -= from);
    }
}

/// The frame's pose, with the joints that `clip` animates replaced.
fn over(frame: &RoleFrame, part: &Part, clip: &Clip, seconds: f32, pose: &mut Pose) {
    pose.set(&frame.pose, &frame.morph_weights);
    for &joint in &clip.joints {
        pose.joints[joint as usize] = part.rig.rest()[joint as usize];
    }
    clip.sample(seconds, &mut pose.joints, &mut pose.weights);
}
