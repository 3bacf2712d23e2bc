//! What happens at a moment: events and markers. Both are on the playhead's clock.

use serde::{Deserialize, Serialize};

use crate::Time;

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
