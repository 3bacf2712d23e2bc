//! The studio with no widgets: one [`Session`] takes actions and pointer events, and draws each panel as plain shapes.
//!
//! It serves the `backlot` binary, and may change in any release.
//!
//! ```no_run
//! use backlot_authoring::{Compiler, Document};
//! use backlot_session::Session;
//!
//! let mut session = Session::new(Document::open("intro.cut.toml")?, Compiler::default());
//! session.select(["lights.sun.intensity".parse()?]);
//! session.run("edit.key");
//! session.run("edit.undo");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod adding;
mod browser;
pub mod canvas;
mod curves;
mod desk;
mod dialogs;
mod dialogue;
mod editing;
mod event_log;
mod inspector;
mod jobs;
mod keymap;
mod outliner;
mod panel;
mod paths;
mod places;
mod playback;
mod problems;
mod request;
mod selection;
mod session;
mod storage;
mod tracks;
mod variants;
pub mod viewport;

pub use action::{Action, Menu, actions};
pub use browser::Thumbnail;
pub use editing::keying::Keying;
pub use keymap::{Chord, Keymap};
pub use panel::{Cargo, Panel};
pub use request::{Answer, Command, FileChoice, Item, Outcome, Refusal, Request};
pub use selection::owner_of;
pub use session::{Notice, Session};
pub use storage::Surroundings;
pub use tracks::Sounding;
