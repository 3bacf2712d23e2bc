//! What passes between a cutscene and the game around it: the playhead, events, values, holds and triggers.

mod datum;
mod event;
mod hold;
mod playback;
mod translation;
mod transport;
mod trigger;
mod tripwire;

pub use datum::{Datum, ValueTrack};
pub use event::{Event, Marker};
pub use hold::{Hold, Until};
pub use playback::Playback;
pub use transport::Transport;
pub use trigger::{Trigger, TriggerShape};
pub use tripwire::Tripwire;
