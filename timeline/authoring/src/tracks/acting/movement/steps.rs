//! The even steps at which movement is worked out.

use std::ops::{Add, Mul};

use backlot_camera_tracks::Odometer;
use backlot_timeline::Time;
use backlot_timeline::acting::Table;
use glam::Vec4;

use crate::read::Reader;

/// A longer cutscene is stepped more coarsely: this is an hour at 120 a second.
const MOST_STEPS: i64 = 432_000;
/// Tables are rounded to this many metres, and as many radians.
pub const GRAIN: f32 = 1e-4;

#[derive(Clone, Copy)]
pub struct Steps {
    pub step: Time,
    /// From time zero to past the end, so at least two.
    pub count: usize,
}

/// Where the action's clock stands at the cutscene's end. Slow motion leaves it short of the duration.
pub fn action_end(top: &Reader) -> Time {
    let odometer = top.get("action_speed").curve::<f32>().and_then(|speed| Odometer::new(speed).ok());
    let end = odometer.map_or(top.duration(), |odometer| Time::from_seconds(odometer.total(top.duration().seconds())));
    end.clamp(Time::from_ticks(1), Time::LIMIT)
}

impl Steps {
    pub fn new(end: Time, per_second: i64) -> Self {
        let step = (Time::TICKS_PER_SECOND / per_second).max(end.ticks() / MOST_STEPS);
        Self { step: Time::from_ticks(step), count: (end.ticks() / step) as usize + 2 }
    }

    pub fn time(self, index: usize) -> Time {
        self.step * index as i64
    }

    pub fn times(self) -> impl Iterator<Item = Time> + Clone {
        (0..self.count).map(move |index| self.time(index))
    }

    pub fn seconds(self) -> f32 {
        self.step.seconds() as f32
    }

    /// How many steps make up some seconds.
    pub fn within(self, seconds: f32) -> usize {
        (seconds / self.seconds()).round() as usize
    }

    pub fn table(self, unit: f32, samples: impl IntoIterator<Item = Vec4>) -> Table {
        Table::new(self.step, Vec4::splat(unit), samples)
    }
}

/// A mean over `reach` values to either side, weighted as a triangle. The first and last values hold beyond the ends.
pub fn smoothed<T: Copy + Add<Output = T> + Mul<f32, Output = T>>(values: &[T], reach: usize) -> Vec<T> {
    let total = ((reach + 1) * (reach + 1)) as f32;
    let mean = |index: usize| {
        let pair = |away: usize| values[index.saturating_sub(away)] + values[(index + away).min(values.len() - 1)];
        let centre = values[index] * ((reach + 1) as f32 / total);
        (1..=reach).fold(centre, |sum, away| sum + pair(away) * ((reach + 1 - away) as f32 / total))
    };
    (0..values.len()).map(mean).collect()
}
