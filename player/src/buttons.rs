//! The two buttons that work during a cutscene.

use backlot_timeline::{Playback, Time};
use fyrox::engine::input::InputState;
use fyrox::keyboard::KeyCode;

/// A meter that is let go empties this many times as fast as it fills.
const DRAIN: i64 = 3;

/// Which are down. Fill it from any device, and join devices with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Buttons {
    /// Held to skip the cutscene.
    pub skip: bool,
    /// Pressed to go on from a hold that waits for a button.
    pub go_on: bool,
}

impl Buttons {
    pub fn new(skip: bool, go_on: bool) -> Self {
        Self { skip, go_on }
    }

    /// Escape skips, and Space or Enter goes on.
    pub fn of_keyboard(input: &InputState) -> Self {
        // A tap may be over before the frame that sees it.
        let is_down = |key| input.is_key_down(key) || input.is_key_pressed(key);
        Self::new(input.is_key_down(KeyCode::Escape), is_down(KeyCode::Space) || is_down(KeyCode::Enter))
    }
}

impl std::ops::BitOr for Buttons {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self::new(self.skip || other.skip, self.go_on || other.go_on)
    }
}

/// The buttons over time. One that is still down from gameplay counts only after it has been let go.
#[derive(Debug, Default)]
pub(crate) struct Presses {
    last: Option<Buttons>,
    is_skipping: bool,
    filled: Time,
}

impl Presses {
    /// Says whether `go_on` has just been pressed.
    pub fn take(&mut self, now: Buttons) -> bool {
        let last = self.last.replace(now).unwrap_or(now);
        self.is_skipping = now.skip && (self.is_skipping || !last.skip);
        now.go_on && !last.go_on
    }

    /// Says whether the skip button has been held for long enough.
    pub fn advance(&mut self, elapsed: Time, playback: &Playback) -> bool {
        let is_filling = self.is_skipping && playback.skippable;
        self.filled = (self.filled + elapsed * if is_filling { 1 } else { -DRAIN }).max(Time::ZERO);
        is_filling && self.filled >= playback.skip_time
    }

    pub fn progress(&self, playback: &Playback) -> f32 {
        (self.filled.ticks() as f64 / playback.skip_time.ticks().max(1) as f64).min(1.0) as f32
    }
}
