//! Sounds whose every sample is known.

use std::f64::consts::TAU;
use std::path::{Path, PathBuf};

use backlot_audio::Soundtrack;
use backlot_camera_tracks::Curve;
use backlot_timeline::compiled::Parts;
use backlot_timeline::{Cutscene, Sound, Time};

pub fn seconds(seconds: f64) -> Time {
    Time::from_seconds(seconds)
}

pub fn sine(hertz: f64, time: f64) -> f32 {
    (0.4 * (TAU * hertz * time).sin()) as f32
}

/// A float WAV of `signal(seconds)`.
pub fn wav<const N: usize>(path: PathBuf, rate: u32, length: f64, signal: impl Fn(f64) -> [f32; N]) -> PathBuf {
    let sample_format = hound::SampleFormat::Float;
    let spec = hound::WavSpec { channels: N as u16, sample_rate: rate, bits_per_sample: 32, sample_format };
    let mut writer = hound::WavWriter::create(&path, spec).unwrap();
    for index in 0..(length * f64::from(rate)).round() as u32 {
        for value in signal(f64::from(index) / f64::from(rate)) {
            writer.write_sample(value).unwrap();
        }
    }
    writer.finalize().unwrap();
    path
}

pub fn cutscene(sounds: impl IntoIterator<Item = Sound>, duration: f64) -> Cutscene {
    Cutscene::from_parts(Parts {
        duration: seconds(duration),
        sounds: sounds.into_iter().collect(),
        ..Parts::default()
    })
}

pub fn soundtrack(sounds: &[(f64, &Path)], duration: f64) -> Soundtrack {
    let sound = |&(at, path): &(f64, &Path)| Sound::new(seconds(at), path.display().to_string(), Curve::constant(1.0));
    Soundtrack::load(&cutscene(sounds.iter().map(sound), duration), "").unwrap()
}

/// The largest difference from `expected(seconds)`, over the samples in `window`.
pub fn worst_error(mix: &[[f32; 2]], rate: u32, window: (f64, f64), expected: impl Fn(f64) -> [f32; 2]) -> f32 {
    let rate = f64::from(rate);
    let error = |index: usize| {
        let [left, right] = expected(index as f64 / rate);
        (mix[index][0] - left).abs().max((mix[index][1] - right).abs())
    };
    ((window.0 * rate) as usize..(window.1 * rate) as usize).map(error).reduce(f32::max).unwrap()
}
