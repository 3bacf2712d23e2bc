//! Opens, edits, checks and exports cutscene sources, as a build script would.
//!
//! A [`Document`] is a `.cut.toml` file, edited by [`Address`] and saved with its comments. A [`Compiler`] turns it into
//! the [`Cutscene`](backlot_timeline::Cutscene) that plays, and [`export`] turns that into the game's file.
//!
//! ```no_run
//! use backlot_authoring::{Compiler, DEFAULT_TOLERANCE, Document, export};
//!
//! let mut document = Document::open("intro.cut.toml")?;
//! document.set(&"lights.sun.intensity".parse()?, 6.0)?;
//! document.save()?;
//!
//! let compilation = Compiler::default().check(&document);
//! for file in &compilation.files {
//!     println!("cargo::rerun-if-changed={}", file.display());
//! }
//! for problem in &compilation.problems {
//!     eprintln!("{}: {problem}", problem.severity);
//! }
//! let cutscene = compilation.cutscene.ok_or("the source has errors")?;
//! let export = export(&cutscene, document.folder(), "data".as_ref(), DEFAULT_TOLERANCE)?;
//! std::fs::write("data/intro.cut", export.bytes)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Bounce light is baked, and a user's shader is compiled, only by the `backlot` program. Whatever this documentation does
//! not show serves that program, and may change in any release.

#![warn(missing_docs)]

mod anchors;
mod compiler;
mod disk;
mod document;
mod export;
mod first_cut;
mod nearest;
mod paths;
mod problem;
mod read;
mod report;
#[doc(hidden)]
pub mod schema;
mod starter;
#[doc(hidden)]
pub mod subtitles;
mod supervisor;
mod tracks;

pub use compiler::{Compilation, Compiler};
pub use document::{Address, Document, EditError, History, Table, Value};
pub use export::{DEFAULT_TOLERANCE, Export, ExportError, ExportReport, export, export_camera, export_performance};
pub use problem::{Problem, Severity};
pub use supervisor::{Concern, Finding};
pub use tracks::camera::{CameraImport, ImportError};
#[doc(hidden)]
pub use {
    disk::write_atomically,
    document::Step,
    first_cut::{FirstCut, FirstCutReport, Marks, Screenplay},
    report::{EvalLine, Summary},
    starter::starter,
    supervisor::{Screening, Supervisor},
};
