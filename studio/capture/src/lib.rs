//! Writes frames and samples as video, image and sound files.
//!
//! ```no_run
//! use backlot_capture::{Recorder, Settings};
//!
//! let settings = Settings::new(640, 360, (24, 1), 0..48);
//! let mut recorder = Recorder::create("take.mp4", &settings)?;
//! for frame in 0..48 {
//!     recorder.write_frame(frame, vec![frame as u8 * 5; 640 * 360 * 4])?;
//! }
//! recorder.finish()?;
//! # Ok::<(), backlot_capture::Error>(())
//! ```
//!
//! Nothing appears at the output's path until [`Recorder::finish`] succeeds. A recording that was killed goes on with
//! [`Recorder::resume`], and one that was made in [`Shard`]s becomes whole with [`join`].
//!
//! This crate serves the `backlot` binary, and its API may change in any release.

mod audio;
mod error;
mod format;
mod join;
mod movie;
mod naming;
mod recorder;
mod settings;
mod shard;
mod sink;
mod staging;
mod worker;

pub use audio::Audio;
pub use error::{Cause, Error};
pub use format::{Codec, Format, Pixels};
pub use join::{join, parts_of};
pub use recorder::Recorder;
pub use settings::{Caption, Settings};
pub use shard::Shard;
pub use sink::Layer;
