//! Remembers holds, so that a sound which plays through them is ahead only by those that came after its start.

use crate::{Clocks, Time};

/// Room for this many is taken at once, since the audio thread keeps one of these.
const USUAL_HOLDS: usize = 256;

#[derive(Clone, Debug)]
pub struct Waits {
    clocks: Clocks,
    is_holding: bool,
    /// For each hold so far, where the playhead stood and the total wait when it was last seen.
    holds: Vec<Clocks>,
}

impl Default for Waits {
    fn default() -> Self {
        Self { clocks: Clocks::default(), is_holding: false, holds: Vec::with_capacity(USUAL_HOLDS) }
    }
}

impl Waits {
    pub fn follow(&mut self, clocks: Clocks) {
        let before = std::mem::replace(&mut self.clocks, clocks);
        if clocks.playhead < before.playhead || clocks.held < before.held {
            // After going back, every sound is where the playhead alone would put it.
            self.holds.clear();
            self.holds.push(Clocks { playhead: -Time::LIMIT - Time::LIMIT, ..clocks });
            self.is_holding = false;
        } else if clocks.held > before.held {
            self.holds.pop_if(|hold| hold.playhead == clocks.playhead);
            self.holds.push(clocks);
            self.is_holding = true;
        } else if clocks.playhead > before.playhead {
            self.is_holding = false;
        }
    }

    pub fn clocks(&self) -> Clocks {
        self.clocks
    }

    pub fn is_holding(&self) -> bool {
        self.is_holding
    }

    /// How long the playhead had waited in all when it reached `time`.
    pub fn before(&self, time: Time) -> Time {
        self.holds.iter().rev().find(|hold| hold.playhead < time).map_or(Time::ZERO, |hold| hold.held)
    }
}
