//! Moments at which the playhead waits.

use serde::{Deserialize, Serialize};

use crate::{Cutscene, Time};

/// The playhead stands here until it is released, while idles, clouds and handheld shake go on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hold {
    pub at: Time,
    /// Empty when the source gives none.
    pub name: String,
    pub until: Until,
}

/// What a hold waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Until {
    /// Whoever is playing presses a button. The game may release it too.
    Button,
    Game,
}

impl Hold {
    #[doc(hidden)]
    pub fn new(at: Time, name: String, until: Until) -> Self {
        Self { at, name, until }
    }

    pub(crate) fn validate(holds: &[Self], duration: Time) -> Result<(), String> {
        let is_valid = holds.is_sorted_by(|a, b| a.at < b.at)
            && holds.iter().all(|hold| (Time::ZERO..=duration).contains(&hold.at));
        is_valid.then_some(()).ok_or_else(|| "the holds are out of order or outside the cutscene".into())
    }
}

impl Cutscene {
    /// In order of time, no two at the same moment. Those of nested cutscenes are included.
    pub fn holds(&self) -> &[Hold] {
        &self.parts().holds
    }

    /// Whether the playhead waits at the very end, where idle sounds must then play on.
    #[doc(hidden)]
    pub fn ends_on_hold(&self) -> bool {
        self.holds().last().is_some_and(|hold| hold.at == self.duration())
    }

    /// The first hold at `time` or after it.
    pub(crate) fn hold_from(&self, time: Time) -> Option<&Hold> {
        self.holds().get(self.holds().partition_point(|hold| hold.at < time))
    }
}
