//! Reads sound files.

use std::io;
use std::path::Path;

use backlot_assets::Audio;
use backlot_timeline::Time;
use kira::Frame;

use crate::Error;
use crate::recording::Recording;

/// Decodes the whole file, so that a damaged one is found, and returns its length.
pub fn probe(path: impl AsRef<Path>) -> Result<Time, Error> {
    let recording = read(path.as_ref())?;
    Ok(Time::from_seconds(recording.frames.len() as f64 / f64::from(recording.sample_rate)))
}

pub(crate) fn read(path: &Path) -> Result<Recording, Error> {
    let fail = |reason| Error::File { path: path.to_owned(), reason };
    let audio = Audio::decode(bytes_of(path).map_err(|error| fail(error.to_string()))?);
    let Audio { sample_rate, frames, .. } = audio.map_err(|error| fail(error.message().into()))?;
    Ok(Recording { sample_rate, frames: frames.into_iter().map(|[left, right]| Frame::new(left, right)).collect() })
}

fn bytes_of(path: &Path) -> io::Result<Vec<u8>> {
    // A pipe or a device would never end.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    std::fs::read(path)
}
