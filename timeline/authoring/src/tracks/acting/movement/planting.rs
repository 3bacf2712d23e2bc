//! Works out the corrections that hold each foot still while it is down, and set it on the ground.

use std::ops::Range;

use backlot_camera_tracks::Ease;
use backlot_timeline::acting::{Foot, Footing, Limb, Part, STRAIGHTEST};
use backlot_timeline::{RoleFrame, Transform};
use glam::{Quat, Vec3};

use super::route::unwrapped;
use super::steps::{Steps, smoothed};
use super::terrain::Terrain;
use crate::tracks::acting::humanoid::limb;
use crate::tracks::acting::puppet::Puppet;

/// Shares of a leg's length: how near the ground a foot is down, how far it may be held from where the clips have it,
/// and how much higher or lower than the body's its ground may be.
const CONTACT: f32 = 0.025;
const MOST_SHIFT: f32 = 0.5;
const MOST_STEP: f32 = 0.6;
/// Radians that a foot may be held against the body's turn.
const MOST_TWIST: f32 = 0.9;
/// Corrections are rounded to this many metres; turns to ten times as many radians.
const GRAIN: f32 = 4e-4;

/// One leg at one step, as the clips have it, in the world.
struct Sample {
    hip: Vec3,
    ankle: Vec3,
    toes: Vec3,
    heading: f32,
    /// How far the ankle and the toes are above their rest, in the model's units.
    heights: [f32; 2],
    /// The turn that has brought `toes` up out of the ground, where a clip digs them in.
    lift: Quat,
}

impl Sample {
    fn new(frame: &RoleFrame, puppet: &Puppet, hip: usize, sole: [usize; 2]) -> Self {
        let [hip, foot, toes] = [hip, sole[0], sole[1]].map(|joint| puppet.rig.model_matrix(&frame.pose, joint));
        let across = frame.transform.rotation * (foot * puppet.rest[sole[0]].inverse()).transform_vector3(Vec3::X);
        let [hip, ankle, toes] = [hip, foot, toes].map(|joint| Vec3::from(joint.translation));
        let rest = sole.map(|joint| puppet.rest_position(joint).y);
        let (bone, lowest) = (toes - ankle, rest[1] - ankle.y.max(rest[0]));
        let forward = bone.with_y(0.0).normalize_or_zero() * (bone.length_squared() - lowest * lowest).max(0.0).sqrt();
        let lifted = if bone.y < lowest { ankle + forward.with_y(lowest) } else { toes };
        let heights = [ankle.y - rest[0], lifted.y - rest[1]];
        let [hip, ankle, toes, lifted] = [hip, ankle, toes, lifted].map(|point| frame.transform.transform_point(point));
        let bones = (toes - ankle).try_normalize().zip((lifted - ankle).try_normalize());
        let lift = bones.map_or(Quat::IDENTITY, |(from, to)| Quat::from_rotation_arc(from, to));
        Self { hip, ankle, toes: lifted, heading: (-across.z).atan2(across.x), heights, lift }
    }
}

/// In the world.
#[derive(Clone, Copy, Default)]
struct Correction {
    shift: Vec3,
    twist: f32,
    /// An axis scaled by radians.
    tilt: Vec3,
}

/// `None` unless the puppet is a humanoid whose legs carry its feet.
pub fn plant(part: &Part, puppet: &Puppet, terrain: Option<&Terrain>, steps: Steps) -> Option<Footing> {
    let body = puppet.humanoid.as_ref().ok().filter(|body| body.sides.iter().all(|side| side.loose_foot.is_none()))?;
    let legs: [Limb; 2] = [limb(puppet, body.sides[0].leg, true)?, limb(puppet, body.sides[1].leg, true)?];
    let soles = body.sides.each_ref().map(|side| [side.leg[2], side.toes.unwrap_or(side.leg[2])]);
    let (mut frame, mut places, mut samples) = (RoleFrame::default(), Vec::new(), [Vec::new(), Vec::new()]);
    for time in steps.times() {
        part.rehearse(time.into(), &mut frame);
        for ((leg, sole), samples) in legs.iter().zip(soles).zip(&mut samples) {
            samples.push(Sample::new(&frame, puppet, leg.upper, sole));
        }
        places.push(frame.transform);
    }

    let length = body.leg_length(puppet);
    let metres = |index: usize| length * places[index].scale.y.abs();
    let corrections = [0, 1].map(|side| {
        let down = contacts(&samples[side], CONTACT * length);
        let (stances, mut corrections) = (stances(&down, &places, &metres), vec![Correction::default(); steps.count]);
        for stance in stances.iter().cloned() {
            hold(&samples[side][stance.clone()], metres(stance.start), &mut corrections[stance]);
        }
        let stand = |index: usize, correction: &mut Correction| {
            stand_on(
                terrain?,
                &samples[side][index],
                places[index].translation.y,
                MOST_STEP * metres(index),
                correction,
            )
        };
        stances.iter().cloned().flatten().for_each(|index| _ = stand(index, &mut corrections[index]));
        swing(&stances, &mut corrections);
        // A swinging foot clears what it passes over.
        let rise = |index: usize| {
            let mut over = corrections[index];
            stand(index, &mut over).map_or(0.0, |()| (over.shift.y - corrections[index].shift.y).max(0.0))
        };
        let rises = eased_up(&(0..steps.count).map(rise).collect::<Vec<_>>(), steps.within(0.05));
        for index in (0..steps.count).filter(|&index| !down[index]) {
            corrections[index].shift.y += rises[index];
        }
        corrections
    });

    let crouch = |index: usize| {
        let needed = |side: usize| {
            let Sample { hip, ankle, .. } = samples[side][index];
            let (reach, away) =
                (hip.distance(ankle).max(STRAIGHTEST * metres(index)), ankle + corrections[side][index].shift - hip);
            -away.y - (reach * reach - away.with_y(0.0).length_squared()).max(0.0).sqrt()
        };
        needed(0).max(needed(1)).min(MOST_STEP * metres(index)).max(0.0)
    };
    let crouch = eased_up(&(0..steps.count).map(crouch).collect::<Vec<_>>(), steps.within(0.12));
    let scale = places.iter().map(|place| place.scale.abs().max_element()).fold(1e-6, f32::max);
    let in_model = |(place, shift): (&Transform, Vec3)| {
        Some((place.rotation.conjugate() * shift / place.scale).extend(0.0))
            .filter(|shift| shift.is_finite())
            .unwrap_or_default()
    };
    let feet = [0, 1].map(|side| {
        let turn = |((place, correction), sample): ((&Transform, &Correction), &Sample)| {
            let turn = Quat::from_scaled_axis(correction.tilt) * Quat::from_rotation_y(correction.twist) * sample.lift;
            // An axis is mirrored the other way from a direction.
            let mirror = place.scale.signum() * place.scale.signum().element_product();
            (place.rotation.conjugate() * turn.to_scaled_axis() * mirror).extend(0.0)
        };
        let shifts = corrections[side].iter().map(|correction| correction.shift);
        Foot {
            leg: legs[side],
            shift: steps.table(GRAIN / scale, places.iter().zip(shifts).map(in_model)),
            turn: steps.table(10.0 * GRAIN, places.iter().zip(&corrections[side]).zip(&samples[side]).map(turn)),
        }
    });
    let crouch = places.iter().zip(crouch.into_iter().map(|drop| Vec3::NEG_Y * drop)).map(in_model);
    Some(Footing { hips: body.hips, crouch: steps.table(GRAIN / scale, crouch), feet })
}

/// Whether the ankle or the toes are down at each step, or at one beside it.
fn contacts(samples: &[Sample], near: f32) -> Vec<bool> {
    let lowest = |part: usize| samples.iter().map(|sample| sample.heights[part]).fold(f32::MAX, f32::min);
    // Some clips float above the rest pose throughout.
    let float = lowest(0).min(lowest(1)).max(0.0);
    let is_down = |index: usize, part: usize| samples[index].heights[part] < float + near;
    let around = |index: usize| index.saturating_sub(1)..(index + 2).min(samples.len());
    (0..samples.len()).map(|index| around(index).any(|index| is_down(index, 0) || is_down(index, 1))).collect()
}

/// The runs of steps in which a foot is down. A cut to another place ends one.
fn stances(down: &[bool], places: &[Transform], leg: &dyn Fn(usize) -> f32) -> Vec<Range<usize>> {
    let mut stances: Vec<Range<usize>> = Vec::new();
    for index in (0..down.len()).filter(|&index| down[index]) {
        let jumped = || places[index - 1].translation.distance(places[index].translation) > leg(index);
        match stances.last_mut().filter(|stance| stance.end == index && !jumped()) {
            Some(stance) => stance.end += 1,
            None => stances.push(index..index + 1),
        }
    }
    stances
}

/// Cancels the slide of whichever part is lower, about the place where the foot is on average. So a foot that will
/// stand lands where it will stand.
fn hold(samples: &[Sample], leg: f32, corrections: &mut [Correction]) {
    let mut heading = samples[0].heading;
    for (sample, correction) in samples.iter().zip(&mut *corrections) {
        heading = unwrapped(sample.heading, heading);
        correction.twist = -heading;
    }
    let mean = corrections.iter().map(|correction| correction.twist).sum::<f32>() / samples.len() as f32;
    corrections
        .iter_mut()
        .for_each(|correction| correction.twist = (correction.twist - mean).clamp(-MOST_TWIST, MOST_TWIST));
    for index in 1..samples.len() {
        let [ankle, toes] = [0, 1].map(|part| samples[index - 1].heights[part] + samples[index].heights[part]);
        let on_toes = f32::from(toes < ankle);
        let pivot = |index: usize| {
            let Sample { ankle, toes, .. } = samples[index];
            ankle + Quat::from_rotation_y(corrections[index].twist) * (toes - ankle) * on_toes
        };
        corrections[index].shift = corrections[index - 1].shift + (pivot(index - 1) - pivot(index)).with_y(0.0);
    }
    let mean = corrections.iter().map(|correction| correction.shift).sum::<Vec3>() / samples.len() as f32;
    corrections
        .iter_mut()
        .for_each(|correction| correction.shift = (correction.shift - mean).clamp_length_max(MOST_SHIFT * leg));
}

/// Raises and tilts a foot from the body's level onto the ground under it.
fn stand_on(terrain: &Terrain, sample: &Sample, level: f32, step: f32, correction: &mut Correction) -> Option<()> {
    let ankle = (sample.ankle + correction.shift).with_y(level);
    let toes = ankle + (Quat::from_rotation_y(correction.twist) * (sample.toes - sample.ankle)).with_y(0.0);
    // On stairs the higher tread takes the foot. On a slope both give the same plane.
    let under_ankle = |point: Vec3| {
        let hit = terrain.ground(point, step, step)?;
        Some((hit.point.y - (ankle - hit.point).with_y(0.0).dot(hit.normal) / hit.normal.y, hit.normal))
    };
    let (height, normal) = [ankle, toes].into_iter().filter_map(under_ankle).max_by(|a, b| a.0.total_cmp(&b.0))?;
    correction.shift.y = height - level;
    correction.tilt = Quat::from_rotation_arc(Vec3::Y, normal).to_scaled_axis();
    Some(())
}

/// Eases from the end of each stance to the start of the next.
fn swing(stances: &[Range<usize>], corrections: &mut [Correction]) {
    let ends = stances.iter().map(|stance| Some(stance.end - 1));
    let starts = stances.iter().map(|stance| Some(stance.start));
    for (lift, land) in [None].into_iter().chain(ends).zip(starts.chain([None])) {
        let [from, to] = [lift.or(land), land.or(lift)]
            .map(|index| index.map_or_else(Correction::default, |index| corrections[index]));
        let air = lift.map_or(0, |lift| lift + 1)..land.unwrap_or(corrections.len());
        for (done, correction) in corrections[air.clone()].iter_mut().enumerate() {
            let share = Ease::Smooth.apply((done + 1) as f64 / (air.len() + 1) as f64) as f32;
            let moved = from.shift.extend(from.twist).lerp(to.shift.extend(to.twist), share);
            *correction = Correction { shift: moved.truncate(), twist: moved.w, tilt: from.tilt.lerp(to.tilt, share) };
        }
    }
}

/// A smooth curve that is nowhere below `values`.
fn eased_up(values: &[f32], reach: usize) -> Vec<f32> {
    let near = |index: usize| &values[index.saturating_sub(reach)..(index + reach + 1).min(values.len())];
    smoothed(&(0..values.len()).map(|index| near(index).iter().copied().fold(0.0, f32::max)).collect::<Vec<_>>(), reach)
}
