//! Flags and values that several commands take.

mod picture;
mod span;

use std::path::PathBuf;

pub use picture::{Quality, Size};
pub use span::{Span, SpanFlags, time_flag};

#[derive(Clone, Default, clap::Args)]
pub struct LanguageFlag {
    /// The language of the lines, and of whatever is timed by them [default: the file's first]
    #[arg(long = "language", value_name = "TAG")]
    pub tag: Option<String>,
}

/// The value of `--actor`.
pub fn actor(text: &str) -> Result<(String, PathBuf), String> {
    match text.split_once('=') {
        Some((name, model)) if !name.is_empty() && !model.is_empty() => Ok((name.into(), model.into())),
        _ => Err("expected NAME=MODEL, such as hero=knight.glb".into()),
    }
}
