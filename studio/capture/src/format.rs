//! The formats. A new one is a variant here and an arm in `sink::open`.

use std::path::Path;

use crate::{Cause, Error};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// H.264 and AAC.
    Mp4,
    Png,
    Exr,
    Wav,
}

/// The kind of picture that a format stores. Both have four values a pixel (RGBA), top row first; alpha is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pixels {
    /// Finished 8-bit sRGB, for [`Recorder::write_frame`](crate::Recorder::write_frame).
    Srgb,
    /// Scene-linear `f32`, for [`Recorder::write_linear_frame`](crate::Recorder::write_linear_frame).
    Linear,
}

const EXTENSIONS: [(&str, Format); 4] =
    [("mp4", Format::Mp4), ("png", Format::Png), ("exr", Format::Exr), ("wav", Format::Wav)];

impl Format {
    /// The format that the path's extension names, in any letter case.
    pub fn of(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let extension = path.extension().unwrap_or_default();
        let known = EXTENSIONS.iter().find(|(name, _)| extension.eq_ignore_ascii_case(name));
        known.map(|&(_, format)| format).ok_or_else(|| Cause::UnknownFormat.at(path))
    }

    /// What to draw for this format; `None` when it holds only sound.
    pub fn pixels(self) -> Option<Pixels> {
        match self {
            Self::Mp4 | Self::Png => Some(Pixels::Srgb),
            Self::Exr => Some(Pixels::Linear),
            Self::Wav => None,
        }
    }

    pub fn has_sound(self) -> bool {
        matches!(self, Self::Mp4 | Self::Wav)
    }

    /// Whether a file holds a single frame.
    pub fn is_still(self) -> bool {
        matches!(self, Self::Png | Self::Exr)
    }

    /// Whether the width and height must be even, as 4:2:0 video needs.
    pub fn needs_even_size(self) -> bool {
        matches!(self, Self::Mp4)
    }

    pub(crate) fn extensions() -> String {
        EXTENSIONS.map(|(name, _)| format!(".{name}")).join(", ")
    }
}
