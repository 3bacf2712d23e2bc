//! Sound that is mixed as it is needed, so that a long recording holds none of it in memory.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// How many samples are mixed at a time.
const BLOCK: u64 = 1 << 15;

type Mix = Arc<dyn Fn(Range<u64>) -> Vec<[f32; 2]> + Send + Sync>;

/// Stereo sound that starts with the first frame. It is cut, or padded with silence, to the picture's length.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "u32", into = "u32")]
pub struct Audio {
    pub(crate) sample_rate: u32,
    mix: Mix,
}

impl Audio {
    /// `mix` gives a range of samples, each `[left, right]` from -1 to 1.
    pub fn new(sample_rate: u32, mix: impl Fn(Range<u64>) -> Vec<[f32; 2]> + Send + Sync + 'static) -> Self {
        Self { sample_rate, mix: Arc::new(mix) }
    }

    pub(crate) fn silent(sample_rate: u32) -> Self {
        Self::new(sample_rate, |_| Vec::new())
    }

    /// Always finite and in range: one NaN would stop the AAC encoder.
    pub(crate) fn samples(&self, range: Range<u64>) -> impl Iterator<Item = [f32; 2]> {
        let end = range.end;
        range.step_by(BLOCK as usize).flat_map(move |start| {
            let length = BLOCK.min(end - start);
            let mut block = (self.mix)(start..start + length);
            block.resize(length as usize, [0.0; 2]);
            block.into_iter().map(|pair| pair.map(|value| if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) }))
        })
    }
}

impl From<u32> for Audio {
    fn from(sample_rate: u32) -> Self {
        Self::silent(sample_rate)
    }
}

impl From<Audio> for u32 {
    fn from(audio: Audio) -> Self {
        audio.sample_rate
    }
}

impl fmt::Debug for Audio {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Audio").field("sample_rate", &self.sample_rate).finish_non_exhaustive()
    }
}
