//! Plays Backlot cutscenes in a Fyrox scene.
//!
//! Load a [`Reel`], which reads everything that the cutscene needs, and start a [`Player`] with it:
//!
//! ```no_run
//! # use fyrox::{core::pool::Handle, scene::{graph::Graph, node::Node}};
//! # fn play(graph: &mut Graph, hero: Handle<Node>, dt: f32) -> Result<(), backlot_player::Error> {
//! use backlot_player::{Library, Player, Signal, Staging};
//!
//! let reel = Library::default().open("cutscenes/intro.cut")?;
//! let mut player = Player::start(&reel, &Staging::default().bind("hero", hero), graph)?;
//!
//! // Once a frame:
//! player.update(dt, graph);
//! for signal in player.signals() {
//!     match signal {
//!         Signal::Event(event) => println!("{}", event.name),
//!         Signal::Finished(ending) => println!("the game has its hero back: {ending:?}"),
//!         _ => {}
//!     }
//! }
//! # Ok(())
//! # }
//! ```
//!
//! [`Player::set_shading`] makes the game's picture the studio's, and [`Player::sound`] plays the soundtrack.

mod bound;
mod buttons;
mod error;
mod level;
mod library;
mod meter;
mod picture;
mod player;
mod playing;
mod rehearsal;
mod shaded_camera;
mod signal;
mod sound;
mod staging;

/// For [`load_model`].
pub use backlot_assets as assets;
pub use backlot_assets::{Error as FileError, ErrorKind as FileErrorKind};
pub use backlot_audio::{LineOut, NoDevice, Speakers};
pub use backlot_render::{Align, Fonts, Lettering, Shading, TextStyle};
/// All that a [`Cutscene`] and a [`Frame`] are made of. The types that most games need are also at this crate's top.
pub use backlot_timeline as timeline;
pub use backlot_timeline::{
    Clocks, Cue, CueKind, Cues, Cutscene, Datum, DecodeError, Event, Frame, Hold, Line, Marker, Playback, Sound, Time,
    Transport, Trigger, Tripwire, Until,
};
pub use buttons::Buttons;
pub use error::Error;
pub use glam;
pub use level::load_model;
#[doc(hidden)]
pub use library::Unpacked;
pub use library::{Library, Reel, ReelResource};
pub use meter::SkipMeter;
pub use player::Player;
pub use rehearsal::Rehearsal;
pub use shaded_camera::ShadedCamera;
pub use signal::{Ending, Signal};
pub use staging::Staging;
