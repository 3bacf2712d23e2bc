//! How a cutscene meets the game around it.

use serde::{Deserialize, Serialize};

use crate::{Cutscene, Time};

/// A source's `[playback]`. Its times are real time, whatever the speed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Playback {
    /// From the game's camera and poses, as the cutscene starts.
    pub blend_in: Time,
    /// Back to them, after its last frame.
    pub blend_out: Time,
    /// Whether holding the skip button does anything.
    pub skippable: bool,
    /// How long that button must be held.
    pub skip_time: Time,
    /// Its triggers start it only the first time.
    pub once: bool,
    /// The roles that stay as the cutscene leaves them.
    #[doc(hidden)]
    pub kept: Vec<String>,
}

impl Default for Playback {
    fn default() -> Self {
        let (none, skip_time) = (Time::ZERO, Time::from_ticks(Time::TICKS_PER_SECOND));
        Self { blend_in: none, blend_out: none, skippable: true, skip_time, once: true, kept: Vec::new() }
    }
}

impl Playback {
    /// Whether a role stays as the cutscene leaves it, instead of being put back.
    pub fn keeps(&self, role: &str) -> bool {
        self.kept.iter().any(|kept| kept == role)
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
        let lengths = [self.blend_in, self.blend_out, self.skip_time];
        let is_valid = lengths.iter().all(|length| (Time::ZERO..=Time::LIMIT).contains(length));
        is_valid.then_some(()).ok_or_else(|| "a blend's length or the time to skip is impossible".into())
    }
}

impl Cutscene {
    /// How it starts, ends and is skipped in a game.
    pub fn playback(&self) -> &Playback {
        &self.parts().playback
    }
}
