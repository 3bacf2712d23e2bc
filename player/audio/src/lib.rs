//! Plays a cutscene's sounds in step with the playhead, and mixes them down.
//!
//! Like the picture, the mix is a pure function of time: any stretch of it can be made alone, and the speakers play
//! the same samples that a recording gets.
//!
//! ```no_run
//! # fn play(cutscene: &backlot_timeline::Cutscene, time: backlot_timeline::Time) -> Result<(), backlot_audio::Error> {
//! use backlot_audio::{Soundtrack, Speakers};
//!
//! let soundtrack = Soundtrack::load(cutscene, "cutscenes")?;
//! let mut speakers = Speakers::open()?;
//! // Once a frame:
//! speakers.follow(&soundtrack, time, 1.0);
//! # Ok(())
//! # }
//! ```

mod decode;
mod device;
mod error;
mod line_out;
mod perspective;
mod playback;
mod recording;
mod soundtrack;
mod speakers;
mod track;
mod waveform;

#[doc(hidden)]
pub use decode::probe;
#[doc(hidden)]
pub use device::quiet_driver;
pub use error::Error;
pub use line_out::LineOut;
pub use soundtrack::Soundtrack;
pub use speakers::Speakers;
#[doc(hidden)]
pub use waveform::Waveform;
