//! Live playback, heard through the offline backend. The sound is a ramp whose level tells its own time.

use std::process::Command;

use backlot_audio::{LineOut, Soundtrack, Speakers};
use tempfile::tempdir;

use crate::signals::{seconds, soundtrack, wav};

const RATE: u32 = 6000;
const LENGTH: f64 = 40.0;
const FRAME: f64 = 1.0 / 60.0;

struct Theatre {
    soundtrack: Soundtrack,
    speakers: Speakers,
    line_out: LineOut,
    playhead: f64,
    heard: Vec<[f32; 2]>,
}

/// The left channel rises with time; the right is a steady `level` that calibrates it.
fn ramp(level: f32) -> Soundtrack {
    let folder = tempdir().unwrap();
    let file = wav(folder.path().join("ramp.wav"), RATE, LENGTH, |time| [(time / LENGTH) as f32 * level, level]);
    soundtrack(&[(0.0, &file)], LENGTH)
}

impl Theatre {
    fn new(playhead: f64) -> Self {
        let (speakers, line_out) = Speakers::offline(RATE);
        Self { soundtrack: ramp(0.5), speakers, line_out, playhead, heard: Vec::new() }
    }

    /// One drawn frame that takes `length` seconds.
    fn frame(&mut self, length: f64, speed: f64) {
        self.speakers.follow(&self.soundtrack, seconds(self.playhead), speed);
        let mut samples = vec![[0.0; 2]; (length * f64::from(RATE)).round() as usize];
        self.line_out.fill(&mut samples);
        self.heard.extend(samples);
        self.playhead += length * speed;
    }

    fn frames(&mut self, count: usize, speed: f64) {
        (0..count).for_each(|_| self.frame(FRAME, speed));
    }

    /// Seconds by which the last sample heard is from the playhead.
    fn error(&self) -> f64 {
        let [left, right] = *self.heard.last().unwrap();
        (f64::from(left / right) * LENGTH - self.playhead).abs()
    }

    fn largest_step(&self) -> f32 {
        let step = |pair: &[[f32; 2]]| (pair[1][0] - pair[0][0]).abs().max((pair[1][1] - pair[0][1]).abs());
        self.heard.windows(2).map(step).fold(0.0, f32::max)
    }

    /// After the fade-in, the ramp never moved by more than a sample and a half at a time.
    fn never_jumped(&self) -> bool {
        let limit = 1.5 * 0.5 / (LENGTH * f64::from(RATE));
        let time = |sample: [f32; 2]| f64::from(sample[0] / sample[1]) * 0.5;
        self.heard[100..].windows(2).all(|pair| (time(pair[1]) - time(pair[0])).abs() < limit)
    }
}

#[test]
fn playback_is_the_mixdown_however_many_frames_are_dropped() {
    let mut theatre = Theatre::new(1.0);
    for length in [FRAME, FRAME, 0.5, FRAME, 0.0, 0.1, 2.0, FRAME] {
        theatre.frame(length, 1.0);
    }
    let mix = theatre.soundtrack.mixdown(seconds(1.0)..seconds(theatre.playhead), RATE);
    let fade_in = 31;
    assert!(theatre.heard[fade_in..] == mix[fade_in..]);
}

#[test]
fn a_pause_is_silent_and_resumes_in_place_without_a_click() {
    let mut theatre = Theatre::new(10.0);
    theatre.frames(10, 1.0);
    theatre.frames(30, 0.0);
    assert!(theatre.heard[1031..].iter().all(|&sample| sample == [0.0; 2]));
    theatre.frames(1, 1.0);
    assert!(theatre.error() < 0.001);
    assert!(theatre.largest_step() < 0.02);
}

#[test]
fn a_seek_is_heard_within_a_frame_without_a_click() {
    let mut theatre = Theatre::new(1.0);
    for target in [35.0, 2.0, 2.2, 2.19] {
        theatre.frames(3, 1.0);
        theatre.playhead = target;
        theatre.frames(1, 1.0);
        assert!(theatre.error() < 0.001, "after seeking to {target}");
    }
    assert!(theatre.largest_step() < 0.02);
}

#[test]
fn a_step_of_one_film_frame_is_caught_up_with() {
    let mut theatre = Theatre::new(1.0);
    theatre.frames(3, 1.0);
    theatre.playhead += 1.0 / 24.0;
    theatre.frames(12, 1.0);
    assert!(theatre.error() < 0.001);
}

#[test]
fn even_a_very_short_loop_stays_in_step() {
    let mut theatre = Theatre::new(5.0);
    for _ in 0..20 {
        theatre.playhead = 5.0;
        theatre.frames(2, 1.0);
        assert!(theatre.error() < 0.001);
    }
}

#[test]
fn it_keeps_step_at_any_speed_and_backwards() {
    let mut theatre = Theatre::new(20.0);
    for speed in [1.0, 0.25, 2.0, 8.0, -1.0, -4.0, 1.0] {
        theatre.frames(15, speed);
        assert!(theatre.error() < 0.002, "at speed {speed} it is off by {}", theatre.error());
    }
}

#[test]
fn a_device_clock_that_drifts_is_trimmed_without_a_jump() {
    for drift in [0.001, -0.001] {
        let mut theatre = Theatre::new(0.5);
        for _ in 0..1200 {
            theatre.frames(1, 1.0);
            theatre.playhead += FRAME * drift;
        }
        // Left alone it would be 20 ms off.
        assert!(theatre.error() < 0.004);
        assert!(theatre.never_jumped());
    }
}

#[test]
fn jitter_in_the_reports_causes_no_jump() {
    let mut theatre = Theatre::new(1.0);
    for jitter in [0.0, 0.006, 0.012, 0.018, 0.004, -0.010, -0.018, -0.012].repeat(20) {
        theatre.playhead += jitter;
        theatre.frames(1, 1.0);
        theatre.playhead -= jitter;
    }
    assert!(theatre.error() < 0.002 && theatre.never_jumped());
}

#[test]
fn an_edit_during_playback_is_heard_at_once_and_in_place() {
    let mut theatre = Theatre::new(3.0);
    theatre.frames(5, 1.0);
    theatre.soundtrack = ramp(0.25);
    theatre.frames(1, 1.0);
    assert_eq!(theatre.heard.last().unwrap()[1], 0.25);
    assert!(theatre.error() < 0.001);
}

#[test]
fn stopped_speakers_are_silent_until_they_follow_again() {
    let mut theatre = Theatre::new(3.0);
    theatre.frames(5, 1.0);
    theatre.speakers.stop();
    let mut samples = [[1.0; 2]; 100];
    theatre.line_out.fill(&mut samples);
    assert_eq!(samples[31..], [[0.0; 2]; 69]);
    theatre.frames(1, 1.0);
    assert!(theatre.error() < 0.001);
}

#[test]
fn dropping_the_speakers_stops_the_sound() {
    let mut theatre = Theatre::new(3.0);
    theatre.frames(5, 1.0);
    drop(theatre.speakers);
    let mut samples = [[1.0; 2]; 100];
    theatre.line_out.fill(&mut samples);
    assert_eq!(samples[31..], [[0.0; 2]; 69]);
}

/// Runs itself in a child process that ALSA gives the configuration in question.
#[test]
#[cfg(target_os = "linux")]
fn a_missing_device_is_an_error_and_alsa_prints_nothing() {
    if let Ok(expected) = std::env::var("BACKLOT_TEST_DEVICE") {
        assert_eq!(Speakers::open().is_ok(), expected == "present");
        return;
    }
    let folder = tempdir().unwrap();
    for (expected, configuration) in [("missing", ""), ("present", "pcm.default { type null }")] {
        std::fs::write(folder.path().join("alsa.conf"), configuration).unwrap();
        let child = Command::new(std::env::current_exe().unwrap())
            .args(["--exact", "live::a_missing_device_is_an_error_and_alsa_prints_nothing", "--nocapture"])
            .env("BACKLOT_TEST_DEVICE", expected)
            .env("ALSA_CONFIG_PATH", folder.path().join("alsa.conf"))
            .output()
            .unwrap();
        assert_eq!(String::from_utf8_lossy(&child.stderr), "");
        assert!(String::from_utf8_lossy(&child.stdout).contains("1 passed"));
    }
}
