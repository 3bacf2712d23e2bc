//! Writes frames and samples as video, image and sound files.
//!
//! ```no_run
//! use backlot_capture::{Recorder, Settings};
//!
//! let settings = Settings::new(640, 360, (24, 1), 0..48);
//! let mut recorder = Recorder::create("take.mp4", &settings)?;
//! for frame in 0..48 {
//!     recorder.write_frame(frame, &vec![frame as u8 * 5; 640 * 360 * 4])?;
//! }
//! recorder.finish()?;
//! # Ok::<(), backlot_capture::Error>(())
//! ```
//!
//! Nothing appears at the output's path until [`Recorder::finish`] succeeds.

mod error;
mod format;
mod naming;
mod recorder;
mod settings;
mod sink;
mod staging;
mod worker;

pub use error::{Cause, Error};
pub use format::{Format, Pixels};
pub use recorder::Recorder;
pub use settings::{Audio, Settings};
