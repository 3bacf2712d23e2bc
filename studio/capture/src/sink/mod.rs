//! One writer for each family of formats.

mod movie;
mod stills;
mod wav;

use std::path::PathBuf;

use crate::naming::Name;
use crate::{Cause, Format, Pixels, Settings};

/// RGBA, top row first.
pub(crate) enum Picture {
    Srgb(Vec<u8>),
    Linear(Vec<f32>),
}

impl Picture {
    /// Its kind, and its number of values.
    pub(crate) fn shape(&self) -> (Pixels, usize) {
        match self {
            Self::Srgb(values) => (Pixels::Srgb, values.len()),
            Self::Linear(values) => (Pixels::Linear, values.len()),
        }
    }
}

/// Receives pictures in order, already checked for size and kind.
pub(crate) trait Sink {
    fn write(&mut self, frame: i64, picture: &Picture) -> Result<(), Cause>;

    /// Leaves complete files that hold the frames written so far.
    fn finish(self: Box<Self>) -> Result<(), Cause>;
}

pub(crate) fn open(format: Format, folder: PathBuf, name: Name, settings: Settings) -> Result<Box<dyn Sink>, Cause> {
    let file = folder.join(name.of_frame(settings.frames.start));
    Ok(match format {
        Format::Mp4 => Box::new(movie::Movie::create(&file, &movie::H264_MP4, settings)?),
        Format::Png | Format::Exr => Box::new(stills::Stills { folder, name, settings }),
        Format::Wav => Box::new(wav::Wav::new(file, &settings)?),
    })
}
