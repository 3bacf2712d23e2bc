//! Plays a cutscene's sounds in step with the playhead, and mixes them down.
//!
//! Like the picture, the mix is a pure function of time: any stretch of it can be made alone, and the speakers play
//! the same samples that a recording gets.
//!
//! A game gets [`Speakers`] through `backlot-player`. What is hidden here may change in any release.

mod device;
mod line_out;
mod perspective;
mod playback;
mod recording;
mod soundtrack;
mod speakers;
mod track;
mod waveform;

pub use device::NoDevice;
pub use line_out::LineOut;
#[doc(hidden)]
pub use soundtrack::Soundtrack;
pub use speakers::Speakers;
#[doc(hidden)]
pub use waveform::Waveform;
