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
pub mod schema;
mod starter;
pub mod subtitles;
mod supervisor;
mod tracks;

pub use compiler::{Compilation, Compiler};
#[doc(hidden)]
pub use disk::write_atomically;
pub use document::{Address, Document, EditError, History, Step, Table, Value};
pub use export::{DEFAULT_TOLERANCE, Export, ExportError, ExportReport, export, export_camera, export_performance};
pub use first_cut::{FirstCut, FirstCutReport, Marks, Screenplay};
pub use problem::{Problem, Severity};
#[doc(hidden)]
pub use report::{EvalLine, Summary};
#[doc(hidden)]
pub use starter::starter;
pub use supervisor::{Concern, Finding, Screening, Supervisor};
pub use tracks::camera::{CameraImport, ImportError};
