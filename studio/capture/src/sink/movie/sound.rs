//! The audio track, fed as far as the picture has come.

use ffmpeg_next::format::context::Output;
use ffmpeg_next::format::{Sample, sample};
use ffmpeg_next::{ChannelLayout, Rational, encoder, frame};

use super::Recipe;
use super::track::{Track, find_encoder};
use crate::{Audio, Cause};

const SAMPLE: Sample = Sample::F32(sample::Type::Planar);

pub(super) struct SoundTrack {
    encoder: encoder::audio::Encoder,
    track: Track,
    audio: Audio,
    written: u64,
}

impl SoundTrack {
    pub(super) fn add(output: &mut Output, recipe: &Recipe, audio: Audio) -> Result<Self, Cause> {
        let rate = audio.sample_rate as i32;
        let time_base = Rational(1, rate);
        let (codec, encoder) = find_encoder(recipe.audio_encoder, output)?;
        if codec.audio()?.rates().is_some_and(|mut rates| rates.all(|supported| supported != rate)) {
            return Err(Cause::SampleRate(audio.sample_rate));
        }
        let mut encoder = encoder.audio()?;
        encoder.set_rate(rate);
        encoder.set_format(SAMPLE);
        encoder.set_channel_layout(ChannelLayout::STEREO);
        encoder.set_bit_rate(recipe.audio_bit_rate);
        encoder.set_time_base(time_base);
        let encoder = encoder.open_as(codec)?;

        let mut stream = output.add_stream_with(&encoder)?;
        stream.set_time_base(time_base);
        Ok(Self { track: Track { index: stream.index(), time_base }, encoder, audio, written: 0 })
    }

    pub(super) fn sample_rate(&self) -> u32 {
        self.audio.sample_rate
    }

    /// Encodes the whole blocks that end by sample `end`: only the last block of a track may be short.
    pub(super) fn write_until(&mut self, output: &mut Output, end: u64) -> Result<(), Cause> {
        let block = u64::from(self.encoder.frame_size()).max(1);
        while self.written + block <= end {
            self.write_block(output, block)?;
        }
        Ok(())
    }

    pub(super) fn finish(&mut self, output: &mut Output, end: u64) -> Result<(), Cause> {
        if self.written < end {
            self.write_block(output, end - self.written)?;
        }
        self.encoder.send_eof()?;
        self.track.drain(&mut self.encoder, output)
    }

    fn write_block(&mut self, output: &mut Output, length: u64) -> Result<(), Cause> {
        let mut block = frame::Audio::new(SAMPLE, length as usize, ChannelLayout::STEREO);
        block.set_rate(self.audio.sample_rate);
        block.set_pts(Some(self.written as i64));
        for channel in 0..2 {
            for (value, index) in block.plane_mut::<f32>(channel).iter_mut().zip(self.written..) {
                *value = self.audio.sample(index)[channel];
            }
        }
        self.written += length;
        self.encoder.send_frame(&block)?;
        self.track.drain(&mut self.encoder, output)
    }
}
