//! The outline of a sound, for drawing at any zoom.

use std::ops::Range;
use std::path::Path;

use backlot_assets::Error;
use backlot_timeline::Time;

use crate::recording::Recording;

/// Samples under one of the finest peaks: 0.7 ms at 48 kHz.
const BIN: usize = 32;

/// A sound file's peaks. Reading the peak of a stretch takes the same few steps however long the stretch is.
#[derive(Clone, Debug)]
pub struct Waveform {
    length: Time,
    bins_a_second: f64,
    /// Each level has the larger of every two peaks of the level before.
    levels: Vec<Vec<f32>>,
}

impl Waveform {
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let recording = Recording::read(path.as_ref())?;
        let loudest = |peak: f32, frame: &kira::Frame| peak.max(frame.left.abs()).max(frame.right.abs());
        let mut levels = vec![Vec::from_iter(recording.frames.chunks(BIN).map(|bin| bin.iter().fold(0.0, loudest)))];
        while let Some(finer) = levels.last().filter(|level| level.len() > 1) {
            levels.push(finer.chunks(2).map(|pair| pair[0].max(pair[pair.len() - 1])).collect());
        }
        let rate = f64::from(recording.sample_rate);
        let length = Time::from_seconds(recording.frames.len() as f64 / rate);
        Ok(Self { length, bins_a_second: rate / BIN as f64, levels })
    }

    pub fn length(&self) -> Time {
        self.length
    }

    /// The largest magnitude in either channel, over a stretch of the sound's own time widened by up to a quarter.
    pub fn peak(&self, range: Range<Time>) -> f32 {
        let [start, end] = [range.start, range.end].map(|time| (time.seconds() * self.bins_a_second) as usize);
        let level = ((end.saturating_sub(start) / 8).max(1).ilog2() as usize).min(self.levels.len() - 1);
        let peaks = self.levels[level].iter().take((end >> level).saturating_add(1)).skip(start >> level);
        peaks.copied().fold(0.0, f32::max)
    }
}
