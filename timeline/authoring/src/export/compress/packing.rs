//! Compresses one clip.

use backlot_timeline::acting::packed::{self, MOST_VALUES, PackedBlock};
use backlot_timeline::acting::{Block, Clip, Interpolation, Property};
use glam::Vec4;

use super::jointed::Job;
use super::plain::{self, Reach};
use super::prediction;
use super::usage::Usage;
use crate::tracks::acting::binding::{Track, blocks};

/// Shares of the budget: within which a channel is still, and the steps of a constant and of a plain channel.
const STILL: f64 = 1.0 / 40.0;
const CONSTANT_STEP: f64 = 1.0 / 10.0;
const PLAIN_STEP: f64 = 1.0 / 3.0;

/// How precise a clip has to be.
#[derive(Clone)]
pub(super) struct Budget {
    /// Metres.
    pub overall: f64,
    /// Moments of the clip, around each of which the budget is less by a factor.
    pub tight_spots: Vec<(f32, f64)>,
}

impl Budget {
    fn for_keys(&self, block: &Block) -> Vec<f64> {
        let mut factors = vec![1.0f64; block.times.len()];
        for &(seconds, factor) in &self.tight_spots {
            let key = block.key_at(seconds);
            let near = &mut factors[key.saturating_sub(1)..(key + 3).min(block.times.len())];
            near.iter_mut().for_each(|known| *known = known.min(factor));
        }
        factors.into_iter().map(|factor| factor * self.overall).collect()
    }
}

/// What is played of a clip, with no loss.
pub(super) fn trimmed(usage: &Usage) -> Clip {
    Clip {
        name: usage.clip.name.clone(),
        joints: usage.clip.joints.clone(),
        blocks: blocks(&usage.tracks()),
        packed: None,
    }
}

/// Whether all of a clip's motion is rounded by measuring it, key by key.
pub(super) fn is_all_jointed(clip: &Clip) -> bool {
    clip.blocks.iter().all(|block| {
        block.times.len() == 1 || block.columns().all(|(property, _)| is_jointed(property, block.interpolation))
    })
}

fn is_jointed(property: Property, interpolation: Interpolation) -> bool {
    matches!(property, Property::Rotation | Property::Translation) && interpolation != Interpolation::Cubic
}

/// The clip as a game will unpack it.
pub(super) fn pack(usage: &Usage, budget: &Budget) -> Option<Clip> {
    let (part, reach, exact) = (usage.part, Reach::new(usage.part, usage.scale), trimmed(usage));
    let mut tracks = usage.tracks();
    tracks.retain_mut(|track| settle(track, usage, STILL * budget.overall / reach.of(track.property, track.target)));
    let moves_joints = |track: &Track| track.times.len() > 1 && is_jointed(track.property, track.interpolation);
    let (jointed, plain): (Vec<_>, Vec<_>) = tracks.into_iter().partition(moves_joints);

    let unpack = |blocks: &[PackedBlock]| {
        packed::unpack(exact.name.clone(), packed::pack(&exact.joints, blocks), &part.rig, &MOST_VALUES.into())
    };
    let step = |block: &Block| budget.overall * if block.times.len() == 1 { CONSTANT_STEP } else { PLAIN_STEP };
    let round = |block: &Block| plain::round(block, part, &reach, step(block));
    let mut rounded = blocks(&plain).iter().map(round).collect::<Option<Vec<_>>>()?;
    let (mut others, lanes) = (unpack(&rounded)?, jointed.len() as f64);
    let jointed = blocks(&jointed);
    others.blocks.extend(jointed.iter().cloned());
    for block in &jointed {
        // Blocks are rounded apart, and their errors add as noise does.
        let share = (block.width() as f64 / lanes).sqrt().max(0.25);
        let budgets = budget.for_keys(block).into_iter().map(|budget| budget * share).collect();
        let (scale, budget) = (usage.scale, budget.overall * share);
        rounded.push(Job { part, scale, exact: &exact, others: &others, block, budgets, budget }.round()?);
    }
    rounded.iter_mut().for_each(prediction::fit);
    unpack(&rounded)
}

/// Makes a track constant if it stays within `margin` of one value. Returns false if that value is its rest.
fn settle(track: &mut Track, usage: &Usage, margin: f64) -> bool {
    if track.interpolation == Interpolation::Cubic {
        return true;
    }
    let is_turn = track.property == Property::Rotation;
    let near =
        |a: Vec4, b: Vec4| f64::from(if is_turn { a.distance(b).min(a.distance(-b)) } else { a.distance(b) }) <= margin;
    let stays_near = |value: Vec4| track.values.iter().all(|&other| near(other, value));
    if track.rest(usage.part.rig.rest()).is_some_and(stays_near) {
        return false;
    }
    if stays_near(track.values[0]) {
        track.hold(track.values[0]);
    }
    true
}
