//! Videos, through FFmpeg: encoding frames into segments, and putting segments, sound and captions into a container.

mod captions;
mod container;
mod gif;
mod parameters;
mod picture;
mod segment;
mod sound;
mod track;

use std::io;
use std::path::Path;

use ffmpeg_next::{Dictionary, log};

pub(crate) use container::settings_of_part;
pub(crate) use picture::SegmentWriter;
pub(crate) use segment::Segment;

use crate::{Cause, Format, Settings};

type Options = &'static [(&'static str, &'static str)];

/// Writes the video, or with a shard its part. `sound` starts with the first segment.
pub(crate) fn assemble(
    file: &Path,
    format: Format,
    settings: &Settings,
    segments: &[Segment],
    sound: &mut dyn Iterator<Item = [f32; 2]>,
) -> Result<(), Cause> {
    match (settings.shard, container::of(format)) {
        (Some(_), _) => container::PART.write(file, settings, segments, sound),
        (None, Some(container)) => container.write(file, settings, segments, sound),
        (None, None) => gif::write(file, settings, segments),
    }
}

/// The sound is encoded last, which would be late to learn that it cannot be.
pub(crate) fn check_sound(format: Format, settings: &Settings) -> Result<(), Cause> {
    start()?;
    let wanted = container::of(format).zip(settings.audio.as_ref());
    wanted.map_or(Ok(()), |(container, audio)| container.sound.open(audio.sample_rate).map(drop))
}

fn start() -> Result<(), Cause> {
    ffmpeg_next::init()?;
    log::set_level(log::Level::Quiet);
    Ok(())
}

/// Without the prefix, FFmpeg may take what precedes a colon for a protocol.
fn url(file: &Path) -> Result<String, Cause> {
    start()?;
    Ok(format!("file:{}", file.to_str().ok_or(Cause::NotUnicode)?))
}

fn dictionary(options: &[(&str, &str)]) -> Dictionary<'static> {
    let mut dictionary = Dictionary::new();
    for (key, value) in options {
        dictionary.set(key, value);
    }
    dictionary
}

impl From<ffmpeg_next::Error> for Cause {
    fn from(error: ffmpeg_next::Error) -> Self {
        match error {
            ffmpeg_next::Error::Other { errno } if cfg!(unix) => Self::Io(io::Error::from_raw_os_error(errno)),
            other => Self::Encoder(other.to_string()),
        }
    }
}
