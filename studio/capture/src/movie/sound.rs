//! The audio track, fed as far as the picture has come.

use ffmpeg_next::codec::Id;
use ffmpeg_next::format::Sample;
use ffmpeg_next::format::context::Output;
use ffmpeg_next::format::sample::Type::{Packed, Planar};
use ffmpeg_next::{ChannelLayout, Rational, encoder, frame};

use super::track::{Track, find_encoder};
use crate::Cause;

/// For the encoders that take any number of samples at a time.
const USUAL_BLOCK: u32 = 1024;

pub(super) struct SoundCodec {
    encoder: &'static str,
    sample: Sample,
    bit_rate: usize,
}

pub(super) const AAC: SoundCodec = SoundCodec { encoder: "aac", sample: Sample::F32(Planar), bit_rate: 256_000 };
pub(super) const OPUS: SoundCodec = SoundCodec { encoder: "libopus", sample: Sample::F32(Packed), bit_rate: 192_000 };
pub(super) const PCM_24: SoundCodec = SoundCodec { encoder: "pcm_s24le", sample: Sample::I32(Packed), bit_rate: 0 };
pub(super) const EXACT: SoundCodec = SoundCodec { encoder: "pcm_f32le", sample: Sample::F32(Packed), bit_rate: 0 };

impl SoundCodec {
    pub(super) fn open(&self, sample_rate: u32) -> Result<encoder::audio::Encoder, Cause> {
        let (rate, (codec, encoder)) = (sample_rate as i32, find_encoder(self.encoder)?);
        if codec.audio()?.rates().is_some_and(|mut rates| rates.all(|supported| supported != rate)) {
            return Err(Cause::SampleRate(sample_rate));
        }
        let mut encoder = encoder.audio()?;
        encoder.set_rate(rate);
        encoder.set_format(self.sample);
        encoder.set_channel_layout(ChannelLayout::STEREO);
        encoder.set_bit_rate(self.bit_rate);
        encoder.set_time_base(Rational(1, rate));
        Ok(encoder.open_as(codec)?)
    }
}

pub(super) struct SoundTrack {
    encoder: encoder::audio::Encoder,
    track: Track,
    written: u64,
}

type Samples<'a> = &'a mut dyn Iterator<Item = [f32; 2]>;

impl SoundTrack {
    pub(super) fn add(output: &mut Output, codec: &SoundCodec, sample_rate: u32) -> Result<Self, Cause> {
        let (encoder, time_base) = (codec.open(sample_rate)?, Rational(1, sample_rate as i32));
        let mut stream = output.add_stream_with(&encoder)?;
        stream.set_time_base(time_base);
        Ok(Self { track: Track { index: stream.index(), time_base }, encoder, written: 0 })
    }

    pub(super) fn sample_rate(&self) -> u32 {
        self.encoder.rate()
    }

    /// Samples to add to each time stamp. WebM's include the 6.5 ms by which Opus lags. FFmpeg allows for that only
    /// since version 6, and before it delays the picture.
    fn lead(&self) -> i64 {
        let is_needed = self.encoder.id() == Id::OPUS && ffmpeg_next::format::version() >> 16 < 60;
        if is_needed { i64::from(self.sample_rate()) * 13 / 2000 } else { 0 }
    }

    /// Encodes the whole blocks that end by sample `end`: only the last block of a track may be short.
    pub(super) fn write_until(&mut self, output: &mut Output, samples: Samples, end: u64) -> Result<(), Cause> {
        let block = u64::from(Some(self.encoder.frame_size()).filter(|&size| size > 0).unwrap_or(USUAL_BLOCK));
        while self.written + block <= end {
            self.write_block(output, samples, block as usize)?;
        }
        Ok(())
    }

    pub(super) fn finish(&mut self, output: &mut Output, samples: Samples, end: u64) -> Result<(), Cause> {
        if self.written < end {
            self.write_block(output, samples, (end - self.written) as usize)?;
        }
        self.encoder.send_eof()?;
        self.track.drain(&mut self.encoder, output)
    }

    fn write_block(&mut self, output: &mut Output, samples: Samples, length: usize) -> Result<(), Cause> {
        let samples: Vec<_> = samples.take(length).collect();
        if samples.len() < length {
            return Err(Cause::Parts("the sound could not be read to its end".into()));
        }
        let mut block = frame::Audio::new(self.encoder.format(), length, ChannelLayout::STEREO);
        block.set_rate(self.sample_rate());
        block.set_pts(Some(self.written as i64 + self.lead()));
        if block.is_planar() {
            for channel in 0..2 {
                block.plane_mut::<f32>(channel).iter_mut().zip(&samples).for_each(|(to, pair)| *to = pair[channel]);
            }
        } else {
            let is_whole = matches!(block.format(), Sample::I32(_));
            for (to, &value) in block.data_mut(0).as_chunks_mut().0.iter_mut().zip(samples.as_flattened()) {
                *to = if is_whole { ((value * 2_f32.powi(31)) as i32).to_ne_bytes() } else { value.to_ne_bytes() };
            }
        }
        self.written += length as u64;
        self.encoder.send_frame(&block)?;
        self.track.drain(&mut self.encoder, output)
    }
}
