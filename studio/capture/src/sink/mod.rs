//! One writer for each family of formats.

mod stills;
mod video;
mod wav;

use crate::naming::Name;
use crate::staging::Folders;
use crate::{Cause, Format, Pixels, Settings};

/// A further channel of an EXR, with one value a pixel, top row first.
pub struct Layer {
    pub name: &'static str,
    pub values: Vec<f32>,
}

/// RGBA, top row first.
pub(crate) enum Picture {
    Srgb(Vec<u8>),
    Linear(Vec<f32>, Vec<Layer>),
}

impl Picture {
    /// Its kind, and its number of values.
    pub(crate) fn shape(&self) -> (Pixels, usize) {
        match self {
            Self::Srgb(values) => (Pixels::Srgb, values.len()),
            Self::Linear(values, _) => (Pixels::Linear, values.len()),
        }
    }
}

/// Receives pictures in order, already checked for size and kind.
pub(crate) trait Sink {
    /// How many frames an earlier run left, which need not come again.
    fn frames_kept(&self) -> i64 {
        0
    }

    fn write(&mut self, frame: i64, picture: &Picture) -> Result<(), Cause>;

    /// Leaves complete files that hold the frames written so far.
    fn finish(self: Box<Self>) -> Result<(), Cause>;
}

pub(crate) fn open(format: Format, folders: Folders, name: Name, settings: Settings) -> Result<Box<dyn Sink>, Cause> {
    let file = folders.ready.join(name.of_frame(settings.frames.start));
    Ok(match (format, settings.codec) {
        (Format::Wav, _) => Box::new(wav::Wav::new(file, &settings)?),
        (_, Some(codec)) => Box::new(video::Video::open(format, codec, &folders.work, file, settings)?),
        (_, None) => Box::new(stills::Stills { format, folders, name, settings }),
    })
}
