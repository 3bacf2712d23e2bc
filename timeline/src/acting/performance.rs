//! Everything that one role does over time.

use backlot_camera_tracks::{Curve, euler_degrees};
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::blend::{Fader, Scratch};
use super::{Footing, Gait, Gaze, Goal, Grip, Layer, Part, Reach, RoleFrame, Subject, Table, Takes, Transform, layer};
use crate::{Clocks, Time};

/// Keyed angles are interpolated as angles, so 0 to 720 turns twice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    pub position: Curve<Vec3>,
    /// Degrees.
    pub rotation: Curve<Vec3>,
    pub scale: Curve<Vec3>,
    /// Added to the above: metres in the world, and radians about its Y.
    pub route: Option<Table>,
}

impl Default for Placement {
    fn default() -> Self {
        Self { position: Vec3::ZERO.into(), rotation: Vec3::ZERO.into(), scale: Vec3::ONE.into(), route: None }
    }
}

impl Placement {
    pub fn at(&self, time: Time) -> Transform {
        let sample = |curve: &Curve<Vec3>| curve.as_constant().unwrap_or_else(|| curve.sample(time.seconds()));
        let angles = sample(&self.rotation);
        let rotation = if angles == Vec3::ZERO { Quat::IDENTITY } else { euler_degrees(angles) };
        let mut transform = Transform { translation: sample(&self.position), rotation, scale: sample(&self.scale) };
        if let Some(route) = &self.route {
            let route = route.sample(time);
            transform.translation += route.truncate();
            transform.rotation = Quat::from_rotation_y(route.w) * transform.rotation;
        }
        transform
    }

    fn is_valid(&self) -> bool {
        [&self.position, &self.rotation, &self.scale].iter().all(|curve| curve.validate().is_ok())
    }
}

/// Something that is on or off. It is on by default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Switch {
    pub starts_off: bool,
    /// In order.
    pub flips: Vec<Time>,
}

impl Switch {
    pub fn at(&self, time: Time) -> bool {
        self.starts_off == (self.flips.partition_point(|&flip| flip <= time) % 2 == 1)
    }
}

/// Keys on one joint, above the clips.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JointKeys {
    pub joint: usize,
    /// A move in the parent's space, a turn about the joint's own axes, and a factor.
    pub offset: Placement,
    /// The offset is from the rest pose, not from the clips.
    pub overrides: bool,
    pub weight: Curve<f32>,
}

/// Applied in the order of its fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Performance {
    pub placement: Placement,
    /// What `placement` is relative to: a piece's set.
    pub within: Option<Placement>,
    pub visible: Switch,
    /// Joints, each with when it shows.
    pub shown: Vec<(usize, Switch)>,
    /// With a gait `takes` is empty: the actor's clips are the first layer.
    pub gait: Option<Gait>,
    pub takes: Takes,
    pub layers: Vec<Layer>,
    pub joints: Vec<JointKeys>,
    /// Indices into the role's morphs, with weights that replace those of the clips.
    pub morphs: Vec<(usize, Curve<f32>)>,
    pub footing: Option<Footing>,
    pub reaches: Vec<Reach>,
    pub gaze: Option<Gaze>,
    /// In order of time.
    pub grips: Vec<Grip>,
}

impl Performance {
    /// Where the role is when nothing holds it.
    pub fn place(&self, time: Time) -> Transform {
        let own = self.placement.at(time);
        let Some(set) = self.within.as_ref().map(|within| within.at(time)) else { return own };
        if set.scale == Vec3::splat(set.scale.x) {
            return set.holding(&own);
        }
        Transform::from_affine(&(set.to_affine() * own.to_affine()))
    }

    /// Everything that does not depend on another role.
    pub(super) fn pose(&self, part: &Part, clocks: Clocks, frame: &mut RoleFrame, scratch: &mut Scratch) {
        let (time, rig) = (clocks.playhead, &*part.rig);
        frame.transform = self.place(time);
        frame.visible = self.visible.at(time);
        frame.hidden.clear();
        frame.hidden.resize(rig.len(), false);
        for (joint, shown) in &self.shown {
            frame.hidden[*joint] = !shown.at(time);
        }
        rig.rest().clone_into(&mut frame.pose);
        part.rest_weights.clone_into(&mut frame.morph_weights);

        let layered = self.layers.iter().map(|layer| layer.takes.depth() + 1);
        scratch.reserve(layered.fold(self.takes.depth().max(1), usize::max), rig.len(), part.morphs.len());
        if let Some(gait) = &self.gait {
            gait.play(part, clocks, frame, &mut scratch.0[0]);
        } else if self.takes.depth() > 0 {
            layer::play(&self.takes, part, clocks, frame, &mut scratch.0);
        }
        for layer in &self.layers {
            layer.apply(part, clocks, frame, &mut scratch.0);
        }
        for keys in &self.joints {
            let posed = &mut frame.pose[keys.joint];
            let (from, offset) = (if keys.overrides { rig.rest()[keys.joint] } else { *posed }, keys.offset.at(time));
            let keyed = Transform {
                translation: from.translation + offset.translation,
                rotation: from.rotation * offset.rotation,
                scale: from.scale * offset.scale,
            };
            Fader::new(keys.weight.sample(time.seconds()).clamp(0.0, 1.0)).joint(posed, &keyed);
        }
        for (morph, weight) in &self.morphs {
            frame.morph_weights[*morph] = weight.sample(time.seconds());
        }
        if let Some(footing) = &self.footing {
            footing.apply(rig, time, &mut frame.pose);
        }
    }

    /// Every role and joint that this one follows, looks at or reaches for.
    pub(super) fn subjects(&self) -> impl Iterator<Item = Subject> + '_ {
        let goals = self.reaches.iter().flat_map(Reach::goals).chain(self.gaze.as_ref().map(|gaze| &gaze.goal));
        goals.flat_map(Goal::subjects).chain(self.grips.iter().filter_map(|grip| grip.holder))
    }

    pub(super) fn is_valid(&self, part: &Part) -> bool {
        let (rig, clips) = (&*part.rig, part.clips.len());
        let layer = |layer: &Layer| {
            layer.takes.is_valid(clips) && layer.mask.len() == rig.len() && layer.weight.validate().is_ok()
        };
        let keys =
            |keys: &JointKeys| keys.joint < rig.len() && keys.offset.is_valid() && keys.weight.validate().is_ok();
        self.placement.is_valid()
            && self.within.iter().all(Placement::is_valid)
            && self.shown.iter().all(|(joint, _)| *joint < rig.len())
            && self.gait.iter().all(|gait| gait.is_valid(clips))
            && self.takes.is_valid(clips)
            && self.layers.iter().all(layer)
            && self.joints.iter().all(keys)
            && self.morphs.iter().all(|(morph, weight)| *morph < part.morphs.len() && weight.validate().is_ok())
            && self.footing.iter().all(|footing| footing.is_valid(rig))
            && self.reaches.iter().all(|reach| reach.is_valid(rig))
            && self.gaze.iter().all(|gaze| gaze.is_valid(rig))
            && self.grips.is_sorted_by_key(|grip| grip.at)
            && self.grips.iter().all(|grip| grip.position.is_finite() && grip.rotation.is_finite())
    }
}
