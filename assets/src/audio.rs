//! Sound files to samples. kira's own loader keeps an MP3's encoder delay, which would make every line 25 ms late.

use std::io::{Cursor, ErrorKind};
use std::panic;

use glam::Vec2;
use symphonia::core::audio::{Channels, SampleBuffer};
use symphonia::core::errors::Error as Fault;
use symphonia::core::formats::FormatOptions;
use symphonia::core::io::MediaSourceStream;

use crate::error::{damaged, require, unsupported};
use crate::{Error, limits};

const FORMATS: &str = "it is not WAV, Ogg Vorbis, MP3 or FLAC";

/// A whole sound, in stereo.
#[derive(Clone)]
#[non_exhaustive]
pub struct Audio {
    pub sample_rate: u32,
    /// Left and right.
    pub frames: Vec<[f32; 2]>,
}

impl Audio {
    /// Reads the bytes of a WAV, Ogg Vorbis, MP3 or FLAC file.
    pub fn decode(bytes: Vec<u8>) -> Result<Self, Error> {
        require!(!has_no_wav_rate(&bytes), "its sample rate is 0");
        let most_frames = limits::SOUND_SAMPLES_FLOOR + bytes.len() * limits::SOUND_SAMPLES_RATIO;
        // symphonia asserts on a few malformed headers.
        panic::catch_unwind(|| decode(bytes, most_frames)).unwrap_or_else(|_| Err(damaged!("it is damaged")))
    }

    pub fn seconds(&self) -> f64 {
        self.frames.len() as f64 / f64::from(self.sample_rate)
    }
}

impl std::fmt::Debug for Audio {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Audio").field("seconds", &self.seconds()).finish_non_exhaustive()
    }
}

/// The one such header that a crashed recorder is likely to leave, caught before symphonia prints its assertion.
fn has_no_wav_rate(bytes: &[u8]) -> bool {
    let format = || bytes.windows(4).position(|tag| tag == b"fmt ");
    bytes.starts_with(b"RIFF") && format().is_some_and(|at| bytes.get(at + 12..at + 16) == Some(&[0; 4]))
}

fn decode(bytes: Vec<u8>, most_frames: usize) -> Result<Audio, Error> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let options = FormatOptions { enable_gapless: true, ..Default::default() };
    let probed = symphonia::default::get_probe().format(&Default::default(), stream, &options, &Default::default());
    let mut reader = probed.map_err(explain)?.format;
    let track = reader.default_track().ok_or_else(|| damaged!("{FORMATS}"))?;
    let (track_id, parameters) = (track.id, &track.codec_params);
    let sample_rate =
        parameters.sample_rate.filter(|&rate| rate > 0).ok_or_else(|| damaged!("it states no sample rate"))?;
    let mut decoder = symphonia::default::get_codecs().make(parameters, &Default::default()).map_err(explain)?;

    let mut frames = Vec::new();
    loop {
        let packet = match reader.next_packet() {
            Ok(packet) if packet.track_id() == track_id => packet,
            Ok(_) => continue,
            Err(Fault::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => break,
            Err(fault) => return Err(explain(fault)),
        };
        let decoded = decoder.decode(&packet).map_err(explain)?;
        if decoded.frames() == 0 {
            continue;
        }
        limits::at_most(frames.len() + decoded.frames(), most_frames, "samples")?;
        let gains = stereo_gains(decoded.spec().channels);
        let mut samples = SampleBuffer::<f32>::new(decoded.frames() as u64, *decoded.spec());
        samples.copy_interleaved_ref(decoded);
        frames.extend(samples.samples().chunks_exact(gains.len()).map(|channels| {
            let finite = channels.iter().zip(&gains).filter(|(sample, _)| sample.is_finite());
            finite.fold(Vec2::ZERO, |sum, (&sample, &gain)| sum + gain * sample).to_array()
        }));
    }
    frames.shrink_to_fit();
    Ok(Audio { sample_rate, frames })
}

fn explain(fault: Fault) -> Error {
    match fault {
        Fault::Unsupported(_) => damaged!("{FORMATS}"),
        Fault::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => damaged!("it is cut short, or {FORMATS}"),
        Fault::ResetRequired => unsupported!("it holds several streams in a row; save it as one"),
        other => damaged!("it is damaged ({other})"),
    }
}

/// Each channel's share of the left and right. Mono plays at full level on both; surround folds down at -3 dB.
fn stereo_gains(channels: Channels) -> Vec<Vec2> {
    const FOLD: f32 = std::f32::consts::FRAC_1_SQRT_2;
    match channels.count() {
        0 | 1 => vec![Vec2::splat(1.0)],
        2 => vec![Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0)],
        _ => Vec::from_iter(channels.iter().map(|channel| match channel {
            Channels::FRONT_LEFT => Vec2::new(1.0, 0.0),
            Channels::FRONT_RIGHT => Vec2::new(0.0, 1.0),
            Channels::REAR_LEFT | Channels::SIDE_LEFT => Vec2::new(FOLD, 0.0),
            Channels::REAR_RIGHT | Channels::SIDE_RIGHT => Vec2::new(0.0, FOLD),
            Channels::LFE1 => Vec2::ZERO,
            _ => Vec2::splat(FOLD),
        })),
    }
}

#[cfg(test)]
mod tests {
    use super::decode;
    use crate::ErrorKind;

    #[test]
    fn a_chain_of_ogg_streams_is_not_called_damaged() {
        let chain = include_bytes!("../demo/chime.ogg").repeat(2);
        assert_eq!(decode(chain, usize::MAX).unwrap_err().kind(), ErrorKind::Unsupported);
    }

    #[test]
    fn decoding_stops_at_the_limit() {
        // 100 samples of 16-bit mono at 8 kHz.
        let header = b"RIFF\xec\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data\xc8\0\0\0";
        let wav = [&header[..], &[0; 200]].concat();
        assert_eq!(decode(wav.clone(), 100).unwrap().frames.len(), 100);
        assert_eq!(decode(wav, 99).unwrap_err().kind(), ErrorKind::TooLarge);
    }
}
