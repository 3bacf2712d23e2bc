//! The sub-frames of a picture.

use glam::Vec2;

/// One of the exposures that are averaged into a picture. Each sees the scene through another part of its pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    pub(crate) index: u32,
    pub(crate) count: u32,
}

impl Sample {
    pub const ONLY: Self = Self { index: 0, count: 1 };

    /// The samples of one picture, in the order to expose them.
    pub fn all(count: u32) -> impl Iterator<Item = Self> {
        let count = count.max(1);
        (0..count).map(move |index| Self { index, count })
    }

    /// Its place in the time that the shutter is open, from -0.5 to 0.5.
    pub fn moment(self) -> f64 {
        (f64::from(self.index) + 0.5) / f64::from(self.count) - 0.5
    }

    /// Whether there are enough for each to take only its share of a filter's taps.
    pub(crate) fn is_one_of_many(self) -> bool {
        self.count >= 8
    }

    /// Pixels from the centre: the R2 sequence, moved so that the samples' mean is the centre.
    pub(super) fn jitter(self) -> Vec2 {
        let point = |index: u32| (Vec2::new(0.754_877_7, 0.569_840_3) * index as f32).fract();
        point(self.index) - (0..self.count).map(point).sum::<Vec2>() / self.count as f32
    }
}
