//! Keeps a level camera from whipping round as it looks straight up or down.
//!
//! A level camera's heading is that of its aim, which turns half a circle in an instant as the aim crosses the
//! vertical. Around such a moment the heading comes from a table instead, in which the turn is spread out as an
//! operator would spread it. The difference is a twist about the line of sight, so the aim itself stays exact.

use std::f32::consts::{PI, TAU};
use std::ops::Range;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::trail::{Run, Trail, step_for, stretches};
use crate::{Ease, Error};

/// Seconds between samples.
const STEP: f64 = 1.0 / 30.0;
/// The sine of the pitch above which a fast turn is the vertical's doing.
const STEEP: f32 = 0.8;
/// Radians a second: 10 degrees a frame at 24 fps.
const FASTEST: f32 = 4.2;
/// Seconds on either side over which a turn is spread. Half a circle then peaks at 135 degrees a second.
const SPREAD: f64 = 1.0;
/// Seconds from a fast turn at which the table starts to give way to the level heading, and has done so.
const HANDBACK: Range<f64> = 0.55..1.5;
/// The sine of the pitch below which the horizon is in view, and the twist fades out.
const SHALLOW: f32 = 0.3;

/// Headings in radians, only for the times that need them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Horizon(Trail<f32>);

pub(crate) fn heading(direction: Vec3) -> f32 {
    (-direction.x).atan2(-direction.z)
}

pub(crate) fn pitch(direction: Vec3) -> f32 {
    direction.y.atan2(direction.x.hypot(direction.z))
}

/// The same angle, within half a turn of `near`.
pub(crate) fn unwound(angle: f32, near: f32) -> f32 {
    angle + ((near - angle) / TAU).round() * TAU
}

impl Horizon {
    /// `direction` gives unit vectors. With `loops`, going through straight up and straight down in turn is flown as
    /// a loop, upside down in between.
    pub fn new(duration: f64, loops: bool, direction: impl Fn(f64) -> Vec3) -> Self {
        let step = step_for(STEP, duration);
        // Most cameras never come near the vertical, which a glance every few samples is enough to tell.
        let glances = Run::record(0.0, duration, 8.0 * step, &direction).samples;
        let is_calm = |pair: &[Vec3]| {
            let room = (1.5 * pair[0].distance(pair[1])).max(0.25);
            pair.iter().all(|glance| glance.x.hypot(glance.z) > room)
        };
        if glances.windows(2).all(is_calm) {
            return Self::default();
        }
        let whole = Run::record(0.0, duration, step, &direction);
        if whole.samples.iter().all(|direction| direction.y.abs() < STEEP) {
            return Self::default();
        }
        let mut runs = Vec::new();
        for (start, end) in stretches(&whole, 0.05, &direction) {
            // An empty run ends the one before at the jump.
            runs.push(Run { start, step, samples: Vec::new() });
            let is_whole = start == 0.0 && end.is_infinite();
            let part = (!is_whole).then(|| Run::record(start, end.min(duration), step, |at| direction(at.min(end))));
            steady(part.as_ref().unwrap_or(&whole), loops, &mut runs);
            runs.truncate(runs.partition_point(|run| run.start <= end));
        }
        Self(Trail(runs))
    }

    /// Radians about the camera's Z axis.
    pub fn twist(&self, seconds: f64, direction: Vec3) -> f32 {
        let steadied = self.0.sample(seconds);
        steadied.map_or(0.0, |steadied| (heading(direction) - steadied) * direction.y.signum())
    }

    pub fn validate(&self) -> Result<(), Error> {
        self.0.validate()
    }
}

fn is_vertical(direction: Vec3) -> bool {
    direction.x.hypot(direction.z) < 1e-4
}

/// Adds the tables that one unbroken stretch of aim needs.
fn steady(aim: &Run<Vec3>, loops: bool, runs: &mut Vec<Run<f32>>) {
    let directions = &aim.samples;
    let mut level = directions.iter().find(|&&direction| !is_vertical(direction)).map_or(0.0, |&first| heading(first));
    let mut headings = Vec::with_capacity(directions.len());
    for &direction in directions {
        level = if is_vertical(direction) { level } else { unwound(heading(direction), level) };
        headings.push(level);
    }
    let too_fast = |index: usize| {
        let turn = headings[index] - headings[index.saturating_sub(1)];
        is_vertical(directions[index]) || (directions[index].y.abs() > STEEP && turn.abs() > FASTEST * aim.step as f32)
    };
    let turns = spans(directions.len(), too_fast);
    let inverted = if loops { fly_loops(&turns, directions, &mut headings) } else { vec![false; directions.len()] };

    let seconds_to_turn = |index: usize| {
        let next = turns.partition_point(|turn| turn.end <= index);
        let ahead = turns.get(next).map(|turn| turn.start.saturating_sub(index));
        let behind = turns[..next].last().map(|turn| index + 1 - turn.end);
        ahead.into_iter().chain(behind).min().map_or(f64::INFINITY, |samples| samples as f64 * aim.step)
    };
    let steadied = |index: usize| {
        let near = Ease::Smooth.apply((HANDBACK.end - seconds_to_turn(index)) / (HANDBACK.end - HANDBACK.start));
        let steep = Ease::Smooth.apply((directions[index].y.abs() / SHALLOW).into());
        headings[index] + (near * steep) as f32 * spread_out(&headings, index, aim.step)
    };
    for span in spans(directions.len(), |index| inverted[index] || seconds_to_turn(index) <= HANDBACK.end) {
        let mut samples: Vec<_> = span.clone().map(steadied).collect();
        if samples.iter().all(|&sample| sample == samples[0]) {
            samples.truncate(1);
        }
        runs.push(Run { start: aim.time_of(span.start), step: aim.step, samples });
        if span.end < directions.len() {
            runs.push(Run { start: aim.time_of(span.end - 1), step: aim.step, samples: Vec::new() });
        }
    }
}

/// How far the mean of the headings around `index` is from its own.
fn spread_out(headings: &[f32], index: usize, step: f64) -> f32 {
    let (reach, share) = ((SPREAD / step) as isize, (step / SPREAD) as f32);
    let (sum, weights) = (-reach..=reach).fold((0.0, 0.0), |(sum, weights), offset| {
        let weight = 1.0 - (offset as f32 * share).powi(2);
        let other = headings[index.saturating_add_signed(offset).min(headings.len() - 1)];
        (sum + weight * (other - headings[index]), weights + weight)
    });
    sum / weights
}

/// Takes the half turns out of each pair that makes a loop, and says which samples are then upside down.
fn fly_loops(turns: &[Range<usize>], directions: &[Vec3], headings: &mut [f32]) -> Vec<bool> {
    let half_turn = |turn: &Range<usize>| {
        let (before, after) = (headings[turn.start.saturating_sub(1)], headings[turn.end.min(headings.len() - 1)]);
        let middle = (turn.start..headings.len())
            .find(|&index| (headings[index] - before).abs() >= (after - before).abs() / 2.0)?;
        ((after - before).abs() > PI / 2.0).then(|| (middle, PI.copysign(after - before)))
    };
    let half_turns: Vec<_> = turns.iter().filter_map(half_turn).collect();
    let mut inverted = vec![false; headings.len()];
    for pair in half_turns.windows(2) {
        let (over, under) = (pair[0].0, pair[1].0);
        if directions[over].y * directions[under].y < 0.0 && !inverted[over.saturating_sub(1)] {
            inverted[over.min(under)..under].fill(true);
            for &(from, turn) in pair {
                headings[from..].iter_mut().for_each(|heading| *heading -= turn);
            }
        }
    }
    inverted
}

/// The unbroken ranges of indices for which something holds.
fn spans(count: usize, holds: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
    let mut spans: Vec<Range<usize>> = Vec::new();
    for index in (0..count).filter(|&index| holds(index)) {
        match spans.last_mut() {
            Some(span) if span.end == index => span.end += 1,
            _ => spans.push(index..index + 1),
        }
    }
    spans
}
