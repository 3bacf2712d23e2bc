//! Frames a second, as an exact ratio.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Time, TimeError};

/// From 1 to 1,000 frames a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "(u32, u32)", into = "(u32, u32)")]
pub struct FrameRate {
    numerator: u32,
    denominator: u32,
}

/// The whole rates that television slows by 1000/1001.
const NTSC: [u32; 6] = [24, 30, 48, 60, 120, 240];

impl FrameRate {
    /// `numerator` frames in `denominator` seconds, kept in lowest terms.
    pub fn new(numerator: u32, denominator: u32) -> Result<Self, TimeError> {
        if denominator == 0 || numerator < denominator || u64::from(numerator) > u64::from(denominator) * 1000 {
            return Err(out_of_range(format_args!("{numerator}/{denominator}")));
        }
        let (mut divisor, mut rest) = (numerator, denominator);
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        Ok(Self { numerator: numerator / divisor, denominator: denominator / divisor })
    }

    /// 23.976, 29.97, 59.94 and their like mean the exact NTSC rates. Others are kept to a thousandth.
    pub fn from_fps(fps: f64) -> Result<Self, TimeError> {
        if !(1.0..=1000.0).contains(&fps) {
            return Err(out_of_range(format_args!("{fps:?}")));
        }
        match NTSC.into_iter().find(|&whole| (fps - f64::from(whole) / 1.001).abs() < 0.005) {
            Some(whole) => Self::new(whole * 1000, 1001),
            None => Self::new((fps * 1000.0).round() as u32, 1000),
        }
    }

    pub fn numerator(self) -> u32 {
        self.numerator
    }

    pub fn denominator(self) -> u32 {
        self.denominator
    }

    pub fn fps(self) -> f64 {
        f64::from(self.numerator) / f64::from(self.denominator)
    }

    /// The first tick of a frame.
    pub fn time_of(self, frame: i64) -> Time {
        let scaled = i128::from(frame).saturating_mul(self.scaled_period());
        Time::saturating(-(scaled.saturating_neg().div_euclid(self.numerator.into())))
    }

    /// The frame that is on screen at `time`.
    pub fn frame_at(self, time: Time) -> i64 {
        (i128::from(time.ticks()) * i128::from(self.numerator)).div_euclid(self.scaled_period()) as i64
    }

    /// The frames that start within `range`.
    pub fn frames_in(self, range: Range<Time>) -> Range<i64> {
        let first_from = |time: Time| self.frame_at(time - Time::from_ticks(1)) + 1;
        first_from(range.start)..first_from(range.end)
    }

    /// Divides time from `range.start` into steps, of one frame unless `step` is given, and yields those that start
    /// within `range`. A step that is not above zero yields nothing.
    #[doc(hidden)]
    pub fn steps(self, range: Range<Time>, step: Option<Time>) -> impl Iterator<Item = Range<Time>> {
        // Counting from the frame under the start keeps to the frames' own ticks where a frame is not a whole number.
        let first = self.frame_at(range.start);
        let edge = move |index: i64| match step {
            Some(step) => range.start + step * index,
            None => range.start + (self.time_of(first + index) - self.time_of(first)),
        };
        (0..).map(move |index| edge(index)..edge(index + 1)).take_while(move |step| {
            let advances = step.start < step.end;
            advances && step.start < range.end
        })
    }

    /// Ticks a frame, times the numerator.
    fn scaled_period(self) -> i128 {
        i128::from(self.denominator) * i128::from(Time::TICKS_PER_SECOND)
    }
}

fn out_of_range(written: fmt::Arguments<'_>) -> TimeError {
    TimeError::new(format!("the frame rate must be from 1 to 1000, not {written}"))
}

impl Default for FrameRate {
    fn default() -> Self {
        Self { numerator: 30, denominator: 1 }
    }
}

/// Reads `24`, `29.97` or `30000/1001`.
impl FromStr for FrameRate {
    type Err = TimeError;

    fn from_str(text: &str) -> Result<Self, TimeError> {
        let unreadable = || TimeError::new(format!("`{text}` is not a frame rate such as 24, 29.97 or \"30000/1001\""));
        match text.split_once('/') {
            Some((above, below)) => {
                let whole = |part: &str| part.trim().parse().map_err(|_| unreadable());
                Self::new(whole(above)?, whole(below)?)
            }
            None => Self::from_fps(text.trim().parse().map_err(|_| unreadable())?),
        }
    }
}

/// `24`, or `30000/1001`.
impl fmt::Display for FrameRate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.denominator {
            1 => write!(out, "{}", self.numerator),
            denominator => write!(out, "{}/{denominator}", self.numerator),
        }
    }
}

impl TryFrom<(u32, u32)> for FrameRate {
    type Error = TimeError;

    fn try_from((numerator, denominator): (u32, u32)) -> Result<Self, TimeError> {
        Self::new(numerator, denominator)
    }
}

impl From<FrameRate> for (u32, u32) {
    fn from(rate: FrameRate) -> Self {
        (rate.numerator, rate.denominator)
    }
}
