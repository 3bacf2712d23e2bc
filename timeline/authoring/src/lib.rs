//! Reads, checks, edits and compiles cutscene sources.
//!
//! ```no_run
//! use backlot_authoring::{Compiler, Document};
//!
//! let mut document = Document::open("intro.cut.toml")?;
//! document.set(&"lights.sun.intensity".parse()?, 6.0)?;
//! let compilation = Compiler::default().compile(&document);
//! for problem in &compilation.problems {
//!     eprintln!("{}: {problem}", problem.severity);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod acting;
mod air;
mod anchors;
mod camera;
mod compiler;
mod cues;
mod dialogue;
mod disk;
mod document;
mod eval_line;
mod export;
mod first_cut;
mod gameplay;
mod header;
mod history;
mod library;
mod lights;
mod look;
mod nearest;
mod paths;
mod problem;
mod read;
mod recordings;
pub mod schema;
mod sound;
mod starter;
pub mod subtitles;
mod summary;
mod supervisor;
mod treatment;
mod triggers;
mod vistas;
mod worlds;

pub use acting::{ClipError, export_performance};
pub use camera::{CameraImport, ImportError, export_camera};
pub use compiler::{Compilation, Compiler};
#[doc(hidden)]
pub use disk::write_atomically;
pub use document::{Address, Document, EditError, Step, Table, Value};
#[doc(hidden)]
pub use eval_line::EvalLine;
pub use export::{DEFAULT_TOLERANCE, Export, ExportError, ExportReport, SectionSize, Size, export};
pub use first_cut::{FirstCut, FirstCutReport, Marks, Screenplay};
pub use history::History;
pub use problem::{Problem, Severity};
#[doc(hidden)]
pub use starter::starter;
#[doc(hidden)]
pub use summary::Summary;
pub use supervisor::{Concern, Finding, Screening, Supervisor};
