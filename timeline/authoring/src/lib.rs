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
mod camera;
mod compiler;
mod cues;
mod document;
mod header;
mod library;
mod lights;
mod look;
mod nearest;
mod paths;
mod problem;
mod read;
pub mod schema;

pub use compiler::{Compilation, Compiler};
pub use document::{Address, Document, EditError, Step, Table, Value};
pub use problem::{Problem, Severity};
