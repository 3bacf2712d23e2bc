//! Moments and lengths, counted in whole ticks.

mod frame_rate;
mod notation;

use std::fmt;
use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

pub use frame_rate::FrameRate;
pub use notation::TimeError;

/// A moment or a length. Arithmetic saturates instead of overflowing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Time(i64);

impl Time {
    /// A frame at film, video and NTSC rates, and a sample at the usual audio rates, is a whole number of ticks.
    pub const TICKS_PER_SECOND: i64 = 705_600_000;
    pub const ZERO: Self = Self(0);
    /// 24 hours: no time in a cutscene is further from zero.
    pub const LIMIT: Self = Self(24 * 3600 * Self::TICKS_PER_SECOND);

    pub const fn from_ticks(ticks: i64) -> Self {
        Self(ticks)
    }

    pub const fn ticks(self) -> i64 {
        self.0
    }

    /// Rounds to the nearest tick. NaN gives zero.
    pub fn from_seconds(seconds: f64) -> Self {
        Self((seconds * Self::TICKS_PER_SECOND as f64).round() as i64)
    }

    pub fn seconds(self) -> f64 {
        self.0 as f64 / Self::TICKS_PER_SECOND as f64
    }

    /// Whether it is no further from zero than [`Time::LIMIT`].
    #[doc(hidden)]
    pub fn is_within_limit(self) -> bool {
        (-Self::LIMIT..=Self::LIMIT).contains(&self)
    }

    /// How much of `length` this is. Whatever has no length is over at once.
    #[doc(hidden)]
    pub fn share_of(self, length: Self) -> f64 {
        if length > Self::ZERO { self.0 as f64 / length.0 as f64 } else { 1.0 }
    }

    pub(crate) fn saturating(ticks: i128) -> Self {
        Self(ticks.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
    }
}

/// Seconds to the millisecond, as in `2.5s`.
impl fmt::Display for Time {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&format!("{}s", (self.seconds() * 1000.0).round() / 1000.0))
    }
}

impl From<std::time::Duration> for Time {
    fn from(length: std::time::Duration) -> Self {
        Self::from_seconds(length.as_secs_f64())
    }
}

impl Add for Time {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Time {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Neg for Time {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl Mul<i64> for Time {
    type Output = Self;

    fn mul(self, count: i64) -> Self {
        Self(self.0.saturating_mul(count))
    }
}

impl AddAssign for Time {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Time {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// The two inputs of [`evaluate`](crate::evaluate).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clocks {
    pub playhead: Time,
    /// How long the playhead has stood on holds so far.
    pub held: Time,
}

impl Clocks {
    pub const fn new(playhead: Time, held: Time) -> Self {
        Self { playhead, held }
    }

    /// The clock of what goes on through a hold, such as idles and handheld shake.
    pub fn ambient(self) -> Time {
        self.playhead + self.held
    }
}

impl From<Time> for Clocks {
    fn from(playhead: Time) -> Self {
        Self { playhead, held: Time::ZERO }
    }
}
