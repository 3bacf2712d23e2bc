//! A decoded sound that can be read at any position, between samples too.

use std::f64::consts::PI;
use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

use backlot_assets::{Audio, Error, read_file};
use kira::Frame;

/// Zero crossings on each side of the interpolation kernel.
const LOBES: usize = 12;
const STEPS_PER_LOBE: usize = 256;
/// Caps the cost of fast shuttling, where some aliasing does no harm.
const WIDEST_KERNEL: f64 = 4.0;

/// Half of a sinc under a Blackman window.
static KERNEL: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let weight = |step: usize| {
        let x = PI * step as f64 / STEPS_PER_LOBE as f64;
        let window = 0.42 + 0.5 * (x / LOBES as f64).cos() + 0.08 * (2.0 * x / LOBES as f64).cos();
        if step == 0 { 1.0 } else { (window * x.sin() / x) as f32 }
    };
    (0..LOBES * STEPS_PER_LOBE + 2).map(weight).collect()
});

pub(crate) struct Recording {
    pub(crate) sample_rate: u32,
    pub(crate) frames: Vec<Frame>,
}

impl Recording {
    pub(crate) fn read(path: &Path) -> Result<Self, Error> {
        let Audio { sample_rate, frames, .. } = Audio::decode(read_file(path)?).map_err(|error| error.in_file(path))?;
        Ok(Self { sample_rate, frames: frames.into_iter().map(|[left, right]| Frame::new(left, right)).collect() })
    }

    /// Keeps the table's allocation off the audio thread.
    pub(crate) fn prepare_kernel() {
        LazyLock::force(&KERNEL);
    }

    /// The sound at `position` in `part`, in its own samples, for a reader that moves `stride` samples at a time. A
    /// stride above 1 filters out what would alias. A loop's end is filtered together with its start.
    pub(crate) fn at(&self, part: Range<usize>, position: f64, stride: f64, loops: bool) -> Frame {
        let frames = &self.frames[part];
        let count = frames.len() as i64;
        if !loops && !(0.0..count as f64).contains(&position) {
            return Frame::ZERO;
        }
        let frame = |index: i64| match frames.get(index as usize) {
            Some(&frame) => frame,
            None if loops => frames[index.rem_euclid(count) as usize],
            None => Frame::ZERO,
        };
        let position = if loops { position.rem_euclid(count as f64) } else { position };
        let width = stride.clamp(1.0, WIDEST_KERNEL);
        if width == 1.0 && position.fract() == 0.0 {
            return frame(position as i64);
        }
        let reach = LOBES as f64 * width;
        let (kernel, steps_per_sample) = (KERNEL.as_slice(), STEPS_PER_LOBE as f64 / width);
        let mut sum = Frame::ZERO;
        for index in (position - reach).ceil() as i64..=(position + reach) as i64 {
            let step = (index as f64 - position).abs() * steps_per_sample;
            let below = step as usize;
            sum += frame(index) * (kernel[below] + (kernel[below + 1] - kernel[below]) * (step - below as f64) as f32);
        }
        sum / width as f32
    }
}
