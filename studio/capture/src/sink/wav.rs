//! The mix alone, as 16-bit stereo PCM.

use std::path::PathBuf;

use hound::{SampleFormat, WavSpec, WavWriter};

use super::{Picture, Sink};
use crate::{Audio, Cause, Settings};

const MOST_SAMPLES: u64 = (u32::MAX as u64 - 44) / 4;

pub(super) struct Wav {
    file: PathBuf,
    audio: Audio,
    samples: u64,
}

impl Wav {
    pub(super) fn new(file: PathBuf, settings: &Settings) -> Result<Self, Cause> {
        let audio = settings.audio.clone().unwrap_or_else(|| Audio::silent(48_000));
        let samples = settings.samples_in(settings.frame_count(), audio.sample_rate);
        if samples > MOST_SAMPLES { Err(Cause::TooLong) } else { Ok(Self { file, audio, samples }) }
    }

    fn save(&self) -> hound::Result<()> {
        let sample_rate = self.audio.sample_rate;
        let spec = WavSpec { channels: 2, sample_rate, bits_per_sample: 16, sample_format: SampleFormat::Int };
        let mut writer = WavWriter::create(&self.file, spec)?;
        for value in self.audio.samples(0..self.samples).flatten() {
            // The inverse of how 16-bit files are read, so that an untouched sound comes out as it went in.
            writer.write_sample((value * 32768.0).round() as i16)?;
        }
        writer.finalize()
    }
}

impl Sink for Wav {
    fn write(&mut self, _: i64, _: &Picture) -> Result<(), Cause> {
        Err(Cause::Misuse("a WAV file has no picture".into()))
    }

    fn finish(self: Box<Self>) -> Result<(), Cause> {
        self.save().map_err(|error| match error {
            hound::Error::IoError(error) => Cause::Io(error),
            other => Cause::Encoder(other.to_string()),
        })
    }
}
