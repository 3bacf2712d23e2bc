//! Picture and sound in one container, through FFmpeg.

mod picture;
mod sound;
mod track;

use std::io;
use std::path::Path;

use ffmpeg_next::format::context::Output;
use ffmpeg_next::format::{self, Pixel};
use ffmpeg_next::{Dictionary, log};

use super::{Picture, Sink};
use crate::{Cause, Settings};
use picture::PictureTrack;
use sound::SoundTrack;

type Options = &'static [(&'static str, &'static str)];

/// A container and its encoders, by FFmpeg's names.
pub(super) struct Recipe {
    container: &'static str,
    container_options: Options,
    video_encoder: &'static str,
    video_options: Options,
    pixel: Pixel,
    /// Must take planar `f32` samples.
    audio_encoder: &'static str,
    audio_bit_rate: usize,
}

pub(super) const H264_MP4: Recipe = Recipe {
    container: "mp4",
    // The edit list hides AAC's priming samples and H.264's reordering delay, so both tracks start at zero.
    container_options: &[("movflags", "+faststart"), ("use_editlist", "1")],
    video_encoder: "libx264",
    // Adaptive quantisation mode 3 keeps dark gradients from banding.
    video_options: &[("preset", "veryfast"), ("crf", "16"), ("aq-mode", "3")],
    pixel: Pixel::YUV420P,
    audio_encoder: "aac",
    audio_bit_rate: 256_000,
};

pub(super) struct Movie {
    output: Output,
    picture: PictureTrack,
    sound: Option<SoundTrack>,
    settings: Settings,
    frames: i64,
}

impl Movie {
    pub(super) fn create(file: &Path, recipe: &Recipe, settings: Settings) -> Result<Self, Cause> {
        ffmpeg_next::init()?;
        log::set_level(log::Level::Quiet);
        // Without the prefix, FFmpeg may take what precedes a colon for a protocol.
        let url = format!("file:{}", file.to_str().ok_or(Cause::NotUnicode)?);
        let mut output = format::output_as(&url, recipe.container)?;
        let picture = PictureTrack::add(&mut output, recipe, &settings)?;
        let sound = settings.audio.clone().map(|audio| SoundTrack::add(&mut output, recipe, audio)).transpose()?;
        output.write_header_with(dictionary(recipe.container_options))?;
        Ok(Self { output, picture, sound, settings, frames: 0 })
    }
}

impl Sink for Movie {
    fn write(&mut self, _: i64, picture: &Picture) -> Result<(), Cause> {
        let Picture::Srgb(rgba) = picture else { return Err(Cause::Misuse("video takes sRGB pixels".into())) };
        self.picture.write(&mut self.output, self.frames, rgba)?;
        self.frames += 1;
        if let Some(sound) = &mut self.sound {
            sound.write_until(&mut self.output, self.settings.samples_in(self.frames, sound.sample_rate()))?;
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<(), Cause> {
        self.picture.finish(&mut self.output)?;
        if let Some(sound) = &mut self.sound {
            sound.finish(&mut self.output, self.settings.samples_in(self.frames, sound.sample_rate()))?;
        }
        Ok(self.output.write_trailer()?)
    }
}

fn dictionary(options: Options) -> Dictionary<'static> {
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
