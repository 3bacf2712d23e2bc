//! The files that commands are told to write.

use std::path::Path;

use backlot_assets::real_path;
use backlot_authoring::write_atomically;
use backlot_capture::{Cause, Error};

use crate::failure::Failure;
use crate::project::has_extension;

/// Whole or not at all, making any folders that are missing.
pub fn write(file: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    write_atomically(file, bytes.as_ref()).map_err(|error| Failure::in_file(file, error))
}

pub fn require_apart<'a>(output: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<(), Failure> {
    let real = real_path(output);
    match inputs.into_iter().any(|input| real_path(input) == real) {
        true => Err(Failure::misnamed(output, "this would replace a file that it is made from")),
        false => Ok(()),
    }
}

/// Other commands and the studio know a source by its name.
pub fn require_source_name(file: &Path) -> Result<(), Failure> {
    if has_extension(file, "toml") {
        return Ok(());
    }
    let stem = file.file_stem().unwrap_or("intro".as_ref()).display();
    Err(Failure::misnamed(file, format!("the name of a source ends in .cut.toml, such as {stem}.cut.toml")))
}

/// A recording that its flags or its name rule out is wrong usage.
pub fn refusal(error: Error) -> Failure {
    match error.cause {
        Cause::UnknownFormat
        | Cause::SeveralFrames { .. }
        | Cause::NotASequence
        | Cause::Size { .. }
        | Cause::OddSize { .. }
        | Cause::TooSmallForH265 { .. }
        | Cause::SampleRate(_)
        | Cause::WrongCodec(..)
        | Cause::NoRateFactor
        | Cause::SoundInShards
        | Cause::TooManyShards { .. } => Failure::Usage(error.to_string()),
        Cause::Changed(_) => Failure::input(format!("{error}. Without --resume it starts again")),
        _ => error.into(),
    }
}
