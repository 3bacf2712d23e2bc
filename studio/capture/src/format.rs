//! The formats, and the codecs that each can hold.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::{Cause, Error};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    Mp4,
    Mov,
    WebM,
    Gif,
    Png,
    Jpeg,
    Exr,
    Wav,
}

/// How a video's frames are compressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Codec {
    H264,
    H265,
    ProRes,
    Vp9,
    /// What a GIF's frames wait in until their colours are chosen.
    Lossless,
}

/// The kind of picture that a format stores. Both have four values a pixel (RGBA), top row first; alpha is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pixels {
    /// Finished 8-bit sRGB, for [`Recorder::write_frame`](crate::Recorder::write_frame).
    Srgb,
    /// Scene-linear `f32`, for [`Recorder::write_linear_frame`](crate::Recorder::write_linear_frame).
    Linear,
}

impl Format {
    const ALL: [Self; 8] = [Self::Mp4, Self::Mov, Self::WebM, Self::Gif, Self::Png, Self::Jpeg, Self::Exr, Self::Wav];

    /// The format that the path's extension names, in any letter case.
    pub fn of(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let extension = path.extension().unwrap_or_default();
        let known = Self::ALL.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()));
        known.ok_or_else(|| Cause::UnknownFormat.at(path))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Mp4 => "mp4",
            Self::Mov => "mov",
            Self::WebM => "webm",
            Self::Gif => "gif",
            Self::Png => "png",
            Self::Jpeg => "jpg",
            Self::Exr => "exr",
            Self::Wav => "wav",
        }
    }

    /// What to draw for this format; `None` when it holds only sound.
    pub fn pixels(self) -> Option<Pixels> {
        match self {
            Self::Exr => Some(Pixels::Linear),
            Self::Wav => None,
            _ => Some(Pixels::Srgb),
        }
    }

    pub(crate) fn has_sound(self) -> bool {
        self.has_tracks() || self == Self::Wav
    }

    /// Whether a file can hold sound and subtitles beside the picture.
    pub fn has_tracks(self) -> bool {
        matches!(self, Self::Mp4 | Self::Mov | Self::WebM)
    }

    /// Whether a file holds a single frame.
    pub fn is_still(self) -> bool {
        matches!(self, Self::Png | Self::Jpeg | Self::Exr)
    }

    /// Whether a file holds all the frames.
    pub fn is_video(self) -> bool {
        !self.codecs().is_empty()
    }

    /// The first is the default.
    pub(crate) fn codecs(self) -> &'static [Codec] {
        match self {
            Self::Mp4 => &[Codec::H264, Codec::H265],
            Self::Mov => &[Codec::ProRes, Codec::H264, Codec::H265],
            Self::WebM => &[Codec::Vp9],
            Self::Gif => &[Codec::Lossless],
            Self::Png | Self::Jpeg | Self::Exr | Self::Wav => &[],
        }
    }

    pub(crate) fn extensions() -> String {
        Self::ALL.map(|format| format!(".{}", format.extension())).join(", ")
    }
}

impl Codec {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::H264 => "H.264",
            Self::H265 => "H.265",
            Self::ProRes => "ProRes",
            Self::Vp9 => "VP9",
            Self::Lossless => "a GIF's frames",
        }
    }
}
