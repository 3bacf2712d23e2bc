//! Where in time one cutscene lies inside another.

use serde::{Deserialize, Serialize};

use crate::{Clocks, Time};

/// "Outer" times are on the outer cutscene's action clock.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    /// The outer time at which it starts.
    pub at: Time,
    /// The inner time that it starts from.
    pub offset: Time,
    /// The inner time that it stops at.
    pub end: Time,
    pub speed: f64,
    /// Its roles and lights are there before it starts and after it ends, standing still.
    pub stays: bool,
    /// It plays to the outer cutscene's end or beyond, so it is still there in the very last frame.
    pub outlasts: bool,
}

impl Placement {
    pub const SLOWEST: f64 = 0.001;
    pub const FASTEST: f64 = 1000.0;

    pub fn clocks(&self, outer: Clocks) -> Clocks {
        let playhead = self.offset + scaled(outer.playhead - self.at, self.speed);
        Clocks { playhead: playhead.min(self.end).max(self.offset), held: scaled(outer.held, self.speed) }
    }

    pub fn is_active(&self, outer: Clocks) -> bool {
        self.stays || self.is_playing(outer)
    }

    pub(crate) fn is_playing(&self, outer: Clocks) -> bool {
        outer.playhead >= self.at && (self.outlasts || outer.playhead < self.outer_end())
    }

    /// `None` if that moment is trimmed away.
    pub fn outer_time(&self, inner: Time) -> Option<Time> {
        (self.offset..=self.end).contains(&inner).then(|| self.at + scaled(inner - self.offset, self.speed.recip()))
    }

    pub fn outer_end(&self) -> Time {
        self.at + scaled(self.end - self.offset, self.speed.recip())
    }

    pub fn validate(&self) -> Result<(), String> {
        let timely = [self.at, self.offset, self.end].into_iter().all(Time::is_within_limit) && self.offset <= self.end;
        let sound = timely && (Self::SLOWEST..=Self::FASTEST).contains(&self.speed);
        if sound { Ok(()) } else { Err("a nested cutscene's timing is out of range".into()) }
    }
}

fn scaled(time: Time, factor: f64) -> Time {
    Time::from_ticks((time.ticks() as f64 * factor).round() as i64)
}
