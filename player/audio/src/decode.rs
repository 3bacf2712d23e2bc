//! Sound files to samples. kira's own loader keeps an MP3's encoder delay, which would make every line 25 ms late.

use std::fs::File;
use std::io::{Cursor, ErrorKind, Read};
use std::panic;
use std::path::Path;

use backlot_timeline::Time;
use kira::Frame;
use symphonia::core::audio::{Channels, SampleBuffer};
use symphonia::core::errors::Error as Fault;
use symphonia::core::formats::FormatOptions;
use symphonia::core::io::MediaSourceStream;

use crate::Error;
use crate::recording::Recording;

const FORMATS: &str = "it is not WAV, Ogg Vorbis, MP3 or FLAC";

/// Decodes the whole file, so that a damaged one is found, and returns its length.
pub fn probe(path: impl AsRef<Path>) -> Result<Time, Error> {
    let recording = read(path.as_ref())?;
    Ok(Time::from_seconds(recording.frames.len() as f64 / f64::from(recording.sample_rate)))
}

pub(crate) fn read(path: &Path) -> Result<Recording, Error> {
    let fail = |reason| Error::File { path: path.to_owned(), reason };
    let bytes = bytes_of(path).map_err(|error| fail(error.to_string()))?;
    if has_no_wav_rate(&bytes) {
        return Err(fail("its sample rate is 0".into()));
    }
    // symphonia asserts on a few malformed headers.
    panic::catch_unwind(|| decode(bytes)).unwrap_or_else(|_| Err("it is damaged".into())).map_err(fail)
}

fn bytes_of(path: &Path) -> std::io::Result<Vec<u8>> {
    // A pipe or a device would never end.
    if !path.metadata()?.is_file() {
        return Err(std::io::Error::other("it is not a file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The one such header that a crashed recorder is likely to leave, caught before symphonia prints its assertion.
fn has_no_wav_rate(bytes: &[u8]) -> bool {
    let format = || bytes.windows(4).position(|tag| tag == b"fmt ");
    bytes.starts_with(b"RIFF") && format().is_some_and(|at| bytes.get(at + 12..at + 16) == Some(&[0; 4]))
}

fn decode(bytes: Vec<u8>) -> Result<Recording, String> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let options = FormatOptions { enable_gapless: true, ..Default::default() };
    let probed = symphonia::default::get_probe().format(&Default::default(), stream, &options, &Default::default());
    let mut reader = probed.map_err(explain)?.format;
    let track = reader.default_track().ok_or(FORMATS)?;
    let (track_id, parameters) = (track.id, &track.codec_params);
    let sample_rate = parameters.sample_rate.filter(|&rate| rate > 0).ok_or("it states no sample rate")?;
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
        let gains = stereo_gains(decoded.spec().channels);
        let mut samples = SampleBuffer::<f32>::new(decoded.frames() as u64, *decoded.spec());
        samples.copy_interleaved_ref(decoded);
        frames.extend(samples.samples().chunks_exact(gains.len()).map(|channels| {
            let finite = channels.iter().zip(&gains).filter(|(sample, _)| sample.is_finite());
            finite.fold(Frame::ZERO, |sum, (&sample, &gain)| sum + gain * sample)
        }));
    }
    frames.shrink_to_fit();
    Ok(Recording { sample_rate, frames })
}

fn explain(fault: Fault) -> String {
    match fault {
        Fault::Unsupported(_) => FORMATS.into(),
        Fault::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => format!("it is cut short, or {FORMATS}"),
        other => format!("it is damaged ({other})"),
    }
}

/// Each channel's share of the left and right. Mono plays at full level on both; surround folds down at -3 dB.
fn stereo_gains(channels: Channels) -> Vec<Frame> {
    const FOLD: f32 = std::f32::consts::FRAC_1_SQRT_2;
    match channels.count() {
        0 | 1 => vec![Frame::from_mono(1.0)],
        2 => vec![Frame::new(1.0, 0.0), Frame::new(0.0, 1.0)],
        _ => Vec::from_iter(channels.iter().map(|channel| match channel {
            Channels::FRONT_LEFT => Frame::new(1.0, 0.0),
            Channels::FRONT_RIGHT => Frame::new(0.0, 1.0),
            Channels::REAR_LEFT | Channels::SIDE_LEFT => Frame::new(FOLD, 0.0),
            Channels::REAR_RIGHT | Channels::SIDE_RIGHT => Frame::new(0.0, FOLD),
            Channels::LFE1 => Frame::ZERO,
            _ => Frame::from_mono(FOLD),
        })),
    }
}
