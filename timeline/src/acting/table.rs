//! What the compiler integrated or simulated, sampled at even steps.

use glam::{IVec4, Vec4};
use serde::{Deserialize, Serialize};

use crate::Time;

/// Four numbers over time, joined by straight lines and held at both ends. They are rounded to whole units when the
/// table is made, so that a source and its export are the same.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Table {
    start: Time,
    step: Time,
    unit: Vec4,
    /// Never empty.
    samples: Vec<IVec4>,
}

impl Table {
    /// `samples` are `step` apart, from time zero.
    pub fn new(step: Time, unit: Vec4, samples: impl IntoIterator<Item = Vec4>) -> Self {
        let mut samples: Vec<Vec4> = samples.into_iter().collect();
        if samples.is_empty() {
            samples.push(Vec4::ZERO);
        }
        let largest = samples.iter().fold(Vec4::ZERO, |largest, sample| largest.max(sample.abs()));
        let unit = unit.max(largest / (1 << 30) as f32).clamp(Vec4::splat(f32::MIN_POSITIVE), Vec4::splat(1e20));
        let mut samples: Vec<_> = samples.into_iter().map(|sample| (sample / unit).round().as_ivec4()).collect();
        samples.truncate(samples.windows(2).rposition(|pair| pair[0] != pair[1]).map_or(1, |last| last + 2));
        let still = samples.windows(2).position(|pair| pair[0] != pair[1]).unwrap_or(0);
        samples.drain(..still);
        Self { start: step * still as i64, step, unit, samples }
    }

    pub fn sample(&self, time: Time) -> Vec4 {
        let (ticks, step, last) = ((time - self.start).ticks().max(0), self.step.ticks(), self.samples.len() - 1);
        let index = (ticks / step).min(last as i64) as usize;
        let (from, to) = (self.samples[index].as_vec4(), self.samples[(index + 1).min(last)].as_vec4());
        (from + (to - from) * ((ticks % step) as f32 / step as f32)) * self.unit
    }
}

/// Second differences, which are small for smooth motion. A column of zeros is left empty.
#[derive(Serialize, Deserialize)]
struct Stored {
    start: Time,
    step: Time,
    unit: Vec4,
    columns: [Vec<i32>; 4],
}

impl From<Table> for Stored {
    fn from(Table { start, step, unit, samples }: Table) -> Self {
        let columns = std::array::from_fn(|column| {
            let (mut value, mut slope) = (0i32, 0i32);
            let bend = |sample: &IVec4| {
                let bend = sample[column].wrapping_sub(value).wrapping_sub(slope);
                (value, slope) = (sample[column], slope.wrapping_add(bend));
                bend
            };
            if samples.iter().all(|sample| sample[column] == 0) {
                Vec::new()
            } else {
                samples.iter().map(bend).collect()
            }
        });
        Self { start, step, unit, columns }
    }
}

impl TryFrom<Stored> for Table {
    type Error = &'static str;

    fn try_from(Stored { start, step, unit, columns }: Stored) -> Result<Self, Self::Error> {
        if step <= Time::ZERO || !unit.is_finite() {
            return Err("a table's step is out of range");
        }
        let mut samples = vec![IVec4::ZERO; columns.iter().map(Vec::len).fold(1, usize::max)];
        for (column, bends) in columns.iter().enumerate() {
            let (mut value, mut slope) = (0i32, 0i32);
            for (sample, &bend) in samples.iter_mut().zip(bends) {
                slope = slope.wrapping_add(bend);
                value = value.wrapping_add(slope);
                sample[column] = value;
            }
        }
        Ok(Self { start, step, unit, samples })
    }
}
