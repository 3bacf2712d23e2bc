//! Reads recordings back with FFmpeg's own programs.

use std::fs;
use std::path::Path;
use std::process::Command;

use backlot_capture::{Audio, Codec, Recorder, Settings};
use serde_json::Value;

/// An extension, a codec, and FFmpeg's names for the codecs of the picture and the sound.
pub const VIDEOS: [(&str, Codec, &str, &str); 5] = [
    ("mp4", Codec::H264, "h264", "aac"),
    ("mp4", Codec::H265, "hevc", "aac"),
    ("mov", Codec::ProRes, "prores", "pcm_s24le"),
    ("mov", Codec::H264, "h264", "pcm_s24le"),
    ("webm", Codec::Vp9, "vp9", "opus"),
];

pub trait WithAudio {
    fn with_audio(self, sample_rate: u32, samples: Vec<[f32; 2]>) -> Self;
}

impl WithAudio for Settings {
    fn with_audio(mut self, sample_rate: u32, samples: Vec<[f32; 2]>) -> Self {
        let part = move |range: std::ops::Range<u64>| {
            samples.iter().skip(range.start as usize).take(range.count()).copied().collect()
        };
        self.audio = Some(Audio::new(sample_rate, part));
        self
    }
}

pub fn run(program: &str, file: &Path, options: &str) -> Vec<u8> {
    let output = Command::new(program).args(["-v", "error", "-i"]).arg(file).args(options.split(' ')).output();
    let output = output.expect("ffmpeg and ffprobe are installed");
    assert!(output.status.success() && output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

pub fn streams(file: &Path) -> Vec<Value> {
    let report: Value = serde_json::from_slice(&run("ffprobe", file, "-count_frames -show_streams -of json")).unwrap();
    report["streams"].as_array().unwrap().clone()
}

/// When each frame is shown, in seconds.
pub fn frame_times(file: &Path) -> Vec<f64> {
    let text = String::from_utf8(run("ffprobe", file, "-select_streams v -show_entries frame=pts_time -of csv=p=0"));
    text.unwrap().lines().filter_map(|line| line.trim_end_matches(',').parse().ok()).collect()
}

/// Every frame's samples, in one of FFmpeg's pixel formats.
pub fn pixels(file: &Path, format: &str) -> Vec<u8> {
    let exact = "-sws_flags accurate_rnd+full_chroma_int -vsync passthrough";
    run("ffmpeg", file, &format!("{exact} -f rawvideo -pix_fmt {format} -"))
}

pub fn floats(bytes: &[u8]) -> Vec<f32> {
    bytes.chunks_exact(4).map(|bytes| f32::from_le_bytes(bytes.try_into().unwrap())).collect()
}

/// Left and right, interleaved.
pub fn samples(file: &Path) -> Vec<f32> {
    floats(&run("ffmpeg", file, "-f f32le -"))
}

pub fn listing(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = names.collect();
    names.sort();
    names
}

/// Without the hidden folder that an interrupted recording keeps.
pub fn shown_in(folder: &Path) -> Vec<String> {
    listing(folder).into_iter().filter(|name| !name.starts_with('.')).collect()
}

pub fn flat(settings: &Settings, [red, green, blue]: [u8; 3]) -> Vec<u8> {
    [red, green, blue, 255].repeat((settings.width * settings.height) as usize)
}

pub fn record(file: &Path, settings: &Settings, draw: impl Fn(i64) -> Vec<u8>) {
    let mut recorder = Recorder::create(file, settings).unwrap();
    for frame in recorder.frames_left() {
        recorder.write_frame(frame, draw(frame)).unwrap();
    }
    recorder.finish().unwrap();
}
