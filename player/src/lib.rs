//! Plays Backlot cutscenes in a Fyrox scene.
//!
//! Load a [`Reel`], which reads everything that the cutscene needs, and give it to a [`Player`]:
//!
//! ```no_run
//! # fn play(graph: &mut fyrox::scene::graph::Graph, dt: f32) -> Result<(), backlot_player::Error> {
//! use backlot_player::{Library, Player};
//!
//! let reel = Library::default().open("cutscenes/intro.cut")?;
//! let mut player = Player::new(reel, graph);
//! player.play();
//!
//! // Once a frame:
//! for event in player.update(dt, graph) {
//!     println!("{}", event.name);
//! }
//! if player.transport().is_finished() {
//!     player.remove(graph);
//! }
//! # Ok(())
//! # }
//! ```
//!
//! [`Player::set_shading`] makes the game's picture the studio's, and [`Player::sound`] plays the soundtrack.

mod bound;
mod error;
mod level;
mod library;
mod player;
mod subtitles;

pub use backlot_audio::Speakers;
pub use backlot_render::{Fonts, Lettering, TextStyle};
pub use backlot_render::{Setup, Shading};
pub use backlot_timeline::{Cue, CueKind, Cues, Line, Sound};
pub use backlot_timeline::{Cutscene, Event, Frame, Time, Transport, Trigger};
pub use error::Error;
pub use level::load_model;
pub use library::{Library, Reel};
pub use player::Player;
