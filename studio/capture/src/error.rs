//! Why a recording could not be made.

use std::io;
use std::path::{Path, PathBuf};

use crate::{Codec, Format};

/// Why a recording could not be made, and which output it was meant for.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
#[non_exhaustive]
pub struct Error {
    pub path: PathBuf,
    pub cause: Cause,
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    #[error("the extension picks the format, and must be one of {}", Format::extensions())]
    UnknownFormat,
    #[error("{frames} frames do not fit in one image; put %04d in the name for a sequence, or ask for one frame")]
    SeveralFrames { frames: i64 },
    #[error("only images can be numbered; take the %d pattern out of the name")]
    NotASequence,
    #[error("there are no frames to record")]
    NoFrames,
    #[error("the picture cannot be {width}x{height}: each side must be 1 to {limit} pixels")]
    Size { width: u32, height: u32, limit: u32 },
    #[error("video needs an even width and height: use {}x{} in place of {width}x{height}", width + width % 2, height + height % 2)]
    OddSize { width: u32, height: u32 },
    #[error("{0}/{1} is not a usable frame rate")]
    FrameRate(u32, u32),
    #[error("this format cannot hold sound at {0} Hz; use 48000")]
    SampleRate(u32),
    #[error("the sound is longer than the 4 GiB that a WAV file holds")]
    TooLong,
    #[error("this system's FFmpeg has no {0} encoder; install a build that has one, or record a .png sequence")]
    MissingEncoder(&'static str),
    #[error("a .{} file cannot hold {}", .0.extension(), .1.name())]
    WrongCodec(Format, Codec),
    #[error("a .{} file cannot hold a subtitle track; burn the subtitles in", .0.extension())]
    NoCaptions(Format),
    #[error("only H.264, H.265 and VP9 have a rate factor")]
    NoRateFactor,
    #[error("a sound file is not recorded in shards")]
    SoundInShards,
    #[error("{frames} frames cannot be shared between {shards} shards")]
    TooManyShards { frames: i64, shards: u32 },
    #[error("another recording is writing it")]
    Busy,
    #[error("the unfinished recording cannot be resumed, as {0}")]
    Changed(String),
    /// The parts of a video do not make a whole.
    #[error("{0}")]
    Parts(String),
    #[error("something that is not a file already has that name")]
    NotAFile,
    #[error("the path is not valid Unicode")]
    NotUnicode,
    /// The calls did not match the [`Settings`](crate::Settings): a frame out of turn, missing or of the wrong kind.
    #[error("{0}")]
    Misuse(String),
    #[error("H.265 needs at least 66x32 pixels, and this is {width}x{height}")]
    TooSmallForH265 { width: u32, height: u32 },
    #[error("the encoder failed: {0}")]
    Encoder(String),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Cause {
    pub(crate) fn at(self, path: &Path) -> Error {
        Error { path: path.to_owned(), cause: self }
    }
}
