use std::ops::Range;
use std::sync::Arc;

use crate::{Cause, Format};

/// The largest side that H.264 encoders and common GPUs both accept.
const LARGEST_SIDE: u32 = 16384;

/// What is about to be recorded.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    pub width: u32,
    pub height: u32,
    /// Frames a second as numerator and denominator, such as `(30000, 1001)`.
    pub frame_rate: (u32, u32),
    /// The numbers of the frames to come. A video starts with the first; a sequence is named by them.
    pub frames: Range<i64>,
    /// Without it a video has no sound track, and a WAV is silent.
    pub audio: Option<Audio>,
}

/// Stereo sound that starts with the first frame. It is cut, or padded with silence, to the picture's length.
#[derive(Clone, Debug)]
pub struct Audio {
    pub(crate) sample_rate: u32,
    samples: Arc<Vec<[f32; 2]>>,
}

impl Settings {
    pub fn new(width: u32, height: u32, frame_rate: (u32, u32), frames: Range<i64>) -> Self {
        Self { width, height, frame_rate, frames, audio: None }
    }

    #[must_use]
    pub fn with_audio(self, sample_rate: u32, samples: Vec<[f32; 2]>) -> Self {
        Self { audio: Some(Audio::new(sample_rate, samples)), ..self }
    }

    pub(crate) fn frame_count(&self) -> i64 {
        self.frames.end.saturating_sub(self.frames.start)
    }

    /// Computed from the start each time, so that fractional rates cannot drift.
    pub(crate) fn samples_in(&self, frames: i64, sample_rate: u32) -> u64 {
        let (numerator, denominator) = (u128::from(self.frame_rate.0), u128::from(self.frame_rate.1));
        let samples = (frames as u128 * denominator * u128::from(sample_rate) + numerator / 2) / numerator;
        u64::try_from(samples).unwrap_or(u64::MAX)
    }

    pub(crate) fn validate(&self, format: Format) -> Result<(), Cause> {
        let Self { width, height, frame_rate: (numerator, denominator), .. } = *self;
        if self.frames.is_empty() {
            return Err(Cause::NoFrames);
        }
        if [numerator, denominator].iter().any(|term| !(1..=i32::MAX as u32).contains(term)) {
            return Err(Cause::FrameRate(numerator, denominator));
        }
        if format.pixels().is_some() && [width, height].iter().any(|side| !(1..=LARGEST_SIDE).contains(side)) {
            return Err(Cause::Size { width, height, limit: LARGEST_SIDE });
        }
        if format.needs_even_size() && (width % 2 == 1 || height % 2 == 1) {
            return Err(Cause::OddSize { width, height });
        }
        match &self.audio {
            Some(audio) if !(1..=768_000).contains(&audio.sample_rate) => Err(Cause::SampleRate(audio.sample_rate)),
            _ => Ok(()),
        }
    }
}

impl Audio {
    /// Samples are `[left, right]`, from -1 to 1.
    pub fn new(sample_rate: u32, samples: Vec<[f32; 2]>) -> Self {
        Self { sample_rate, samples: Arc::new(samples) }
    }

    /// Always finite and in range: one NaN would stop the AAC encoder.
    pub(crate) fn sample(&self, index: u64) -> [f32; 2] {
        let sample = usize::try_from(index).ok().and_then(|index| self.samples.get(index));
        sample.map_or([0.0; 2], |pair| pair.map(|value| if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) }))
    }
}
