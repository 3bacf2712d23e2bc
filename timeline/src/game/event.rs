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
    /// In the order of the source.
    pub payload: Vec<(String, crate::Datum)>,
}

impl Event {
    #[doc(hidden)]
    pub fn new(at: Time, name: String, essential: bool) -> Self {
        Self { at, name, essential, payload: Vec::new() }
    }

    /// An entry of the payload.
    pub fn get(&self, name: &str) -> Option<&crate::Datum> {
        self.payload.iter().find(|(own, _)| own == name).map(|(_, datum)| datum)
    }
}

/// Its name, then its payload: `give item="key" count=3`.
impl std::fmt::Display for Event {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.name)?;
        self.payload.iter().try_for_each(|(name, datum)| write!(out, " {name}={datum}"))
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
