//! What happens at a moment: sounds, events and markers. All are on the playhead's clock.

use std::ops::Range;

use backlot_camera_tracks::Curve;
use serde::{Deserialize, Serialize};

use crate::Time;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sound {
    /// When the file's first sample plays. It may be before zero.
    pub at: Time,
    /// Written with `/`; absolute, or relative to the folder of the file that the cutscene came from.
    pub file: String,
    gain: Curve<f32>,
    /// Where `at` is on the gain's curve, so that a fade stays with a sound that is moved by nesting or slow motion.
    gain_origin: Time,
    /// Counted from `at`. Nesting trims it.
    heard: Range<Time>,
}

impl Sound {
    #[doc(hidden)]
    pub fn new(at: Time, file: String, gain: Curve<f32>) -> Self {
        Self { at, file, gain, gain_origin: at, heard: -Time::LIMIT..Time::LIMIT }
    }

    /// Silences whatever lies outside a range of the playhead.
    #[doc(hidden)]
    pub fn trim(&mut self, to: Range<Time>) {
        self.heard = self.heard.start.max(to.start - self.at)..self.heard.end.min(to.end - self.at);
    }

    /// What the samples are multiplied by when the playhead is at `time`. It is 0 where the sound is trimmed away.
    pub fn gain(&self, time: Time) -> f32 {
        let since = time - self.at;
        if self.heard.contains(&since) { self.gain.sample((since + self.gain_origin).seconds()).max(0.0) } else { 0.0 }
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
        self.gain.validate().map_err(|error| format!("the gain of `{}`: {error}", self.file))
    }
}

/// A signal to the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    pub at: Time,
    pub name: String,
    /// It also fires when the scene is skipped.
    pub essential: bool,
}

impl Event {
    #[doc(hidden)]
    pub fn new(at: Time, name: String, essential: bool) -> Self {
        Self { at, name, essential }
    }
}

/// A named moment, to seek to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Marker {
    pub at: Time,
    pub name: String,
}

impl Marker {
    #[doc(hidden)]
    pub fn new(at: Time, name: String) -> Self {
        Self { at, name }
    }
}
