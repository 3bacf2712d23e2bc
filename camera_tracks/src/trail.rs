//! Damping and look-ahead, worked out ahead of time so that a view needs no history.

use serde::{Deserialize, Serialize};

use crate::error::in_range;
use crate::key::is_finite;
use crate::segment::bezier;
use crate::{Curve, Error, Value};

/// Seconds between samples.
const STEP: f64 = 1.0 / 60.0;
/// An hour's worth. A longer scene is sampled more coarsely.
const MOST_SAMPLES: f64 = 216_000.0;
/// Metres that something must cover in no time to count as having jumped.
const JUMP: f32 = 0.1;

/// How loosely a camera keeps up with what it tracks. A subject that jumps is jumped after, not chased.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lag {
    /// Seconds by which a critically damped spring trails a subject that moves steadily.
    pub damping: Curve<f32>,
    /// Seconds into the subject's future that the camera tracks.
    pub look_ahead: Curve<f32>,
}

/// Evenly spaced samples of something that moves smoothly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Run<T> {
    pub start: f64,
    pub step: f64,
    pub samples: Vec<T>,
}

/// Runs in order of time, with a jump between each and the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Trail<T>(pub Vec<Run<T>>);

impl Lag {
    pub(crate) fn validate(&self) -> Result<(), Error> {
        self.damping.validate().and(self.look_ahead.validate())
    }

    /// Empty when there is no lag, and the live value serves.
    pub(crate) fn trail<T: Value>(&self, duration: f64, live: impl Fn(f64) -> T) -> Trail<T> {
        if self.damping.values().chain(self.look_ahead.values()).all(|seconds| seconds == 0.0) {
            return Trail(Vec::new());
        }
        let step = step_for(STEP, duration);
        let whole = Run::record(0.0, duration, step, &live);
        let runs = stretches(&whole, JUMP, &live).map(|(start, end)| {
            let ahead = |seconds: f64| live((seconds + f64::from(self.look_ahead.sample(seconds))).min(end).max(start));
            let unchanged = start == 0.0 && end.is_infinite() && self.look_ahead.as_constant() == Some(0.0);
            self.damped(if unchanged { whole.clone() } else { Run::record(start, end.min(duration), step, ahead) })
        });
        Trail(runs.collect())
    }

    /// Solves the spring exactly for a subject that moves in a straight line between samples.
    fn damped<T: Value>(&self, mut run: Run<T>) -> Run<T> {
        let mut earlier = run.samples[0];
        let mut springs: Vec<_> = (0..T::COMPONENTS).map(|axis| (f64::from(earlier.component(axis)), 0.0)).collect();
        for (index, sample) in run.samples.iter_mut().enumerate().skip(1) {
            let lag = f64::from(self.damping.sample(run.start + (index as f64 - 0.5) * run.step)).max(1e-9);
            let (stiffness, later) = (2.0 / lag, *sample);
            let decay = (-stiffness * run.step).exp();
            *sample = T::from_components(|axis| {
                let (from, to) = (f64::from(earlier.component(axis)), f64::from(later.component(axis)));
                let (pace, (position, velocity)) = ((to - from) / run.step, springs[axis]);
                let error = position - from + pace * lag;
                let drift = velocity - pace + stiffness * error;
                let position = to - pace * lag + (error + drift * run.step) * decay;
                springs[axis] = (position, pace + (velocity - pace - stiffness * drift * run.step) * decay);
                position as f32
            });
            earlier = later;
        }
        run
    }
}

pub(crate) fn step_for(step: f64, duration: f64) -> f64 {
    step.max(duration / MOST_SAMPLES)
}

/// The first and last moment of each stretch between jumps. The last has no end.
pub(crate) fn stretches<T: Value>(
    whole: &Run<T>,
    least_jump: f32,
    live: impl Fn(f64) -> T,
) -> impl Iterator<Item = (f64, f64)> {
    let gap =
        |a: T, b: T| (0..T::COMPONENTS).map(|axis| (a.component(axis) - b.component(axis)).abs()).fold(0.0, f32::max);
    let (mut stretches, mut start) = (Vec::new(), whole.start);
    for (index, pair) in whole.samples.windows(2).enumerate() {
        let (mut before, mut after) = ((whole.time_of(index), pair[0]), (whole.time_of(index + 1), pair[1]));
        // Halving the time halves a fast move, but not a jump.
        for _ in 0..64 {
            if gap(before.1, after.1) < least_jump {
                break;
            }
            let time = (before.0 + after.0) / 2.0;
            let middle = (time, live(time));
            *(if gap(before.1, middle.1) > gap(middle.1, after.1) { &mut after } else { &mut before }) = middle;
        }
        if gap(before.1, after.1) >= least_jump {
            stretches.push((start, before.0));
            start = after.0;
        }
    }
    stretches.into_iter().chain([(start, f64::INFINITY)])
}

impl<T: Value> Run<T> {
    /// Goes a sample past `end`, so that the last moments have a neighbour to curve towards.
    pub fn record(start: f64, end: f64, step: f64, live: impl Fn(f64) -> T) -> Self {
        let count = ((end - start) / step).ceil() as usize + 2;
        Self { start, step, samples: (0..count).map(|index| live(start + index as f64 * step)).collect() }
    }

    pub fn time_of(&self, index: usize) -> f64 {
        self.start + index as f64 * self.step
    }

    /// Catmull-Rom between the samples, holding beyond the ends.
    pub fn sample(&self, seconds: f64) -> Option<T> {
        let last = self.samples.len().checked_sub(1)?;
        let place = ((seconds - self.start) / self.step).clamp(0.0, last as f64);
        let index = place as usize;
        let around = [index.saturating_sub(1), index, (index + 1).min(last), (index + 2).min(last)];
        Some(T::from_components(|axis| {
            let [a, b, c, d] = around.map(|index| f64::from(self.samples[index].component(axis)));
            let leave = if index == 0 { (c - b) / 3.0 } else { (c - a) / 6.0 };
            bezier([b, b + leave, c - (d - b) / 6.0, c], place - index as f64) as f32
        }))
    }
}

impl<T: Value> Trail<T> {
    pub fn run_at(&self, seconds: f64) -> Option<&Run<T>> {
        self.0.get(self.0.partition_point(|run| run.start <= seconds).saturating_sub(1))
    }

    pub fn sample(&self, seconds: f64) -> Option<T> {
        self.run_at(seconds)?.sample(seconds)
    }

    pub fn validate(&self) -> Result<(), Error> {
        let sound =
            |run: &Run<T>| run.start.is_finite() && run.step > 0.0 && run.samples.iter().copied().all(is_finite);
        in_range(self.0.iter().all(sound), "a camera's path")
    }
}
