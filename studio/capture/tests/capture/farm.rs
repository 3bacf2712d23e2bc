//! Recordings made in pieces: by shards, and by resuming.

use std::fs;
use std::path::{Path, PathBuf};

use backlot_capture::{Codec, Recorder, Settings, join, parts_of};
use tempfile::tempdir;

use crate::oracle::{VIDEOS, WithAudio, flat, frame_times, listing, pixels, record, run, samples, shown_in};

/// 41 frames at 29.97 fps, under a steady tone.
fn settings(codec: Option<Codec>) -> Settings {
    let tone = (0..70_000).map(|at| [(at as f32 * 0.05).sin() * 0.5; 2]).collect();
    let mut settings = Settings::new(96, 32, (30000, 1001), 10..51).with_audio(48_000, tone);
    settings.codec = codec;
    settings
}

fn draw(frame: i64) -> Vec<u8> {
    flat(&settings(None), [frame as u8 * 5; 3])
}

fn record_shards(file: &Path, settings: &Settings, shards: &[&str]) -> Vec<PathBuf> {
    for shard in shards {
        let mut settings = settings.clone();
        settings.shard = Some(shard.parse().unwrap());
        record(file, &settings, draw);
    }
    parts_of(file)
}

#[track_caller]
fn assert_has_every_frame(file: &Path) {
    let decoded = pixels(file, "rgb24");
    let shown: Vec<_> = decoded.chunks(96 * 32 * 3).map(|frame| (i64::from(frame[0]) + 2) / 5).collect();
    assert_eq!(shown, Vec::from_iter(10..51), "{}", file.display());
    let tolerance = if file.ends_with("take.gif") { 0.006 } else { 0.0006 };
    for (frame, time) in frame_times(file).into_iter().enumerate() {
        assert!((time - frame as f64 * 1001.0 / 30000.0).abs() < tolerance, "frame {frame} is at {time}");
    }
}

#[test]
fn joined_parts_have_every_frame_untouched_and_the_sound_of_a_single_run() {
    for (extension, codec, ..) in VIDEOS.into_iter().chain([("gif", Codec::Lossless, "", "")]) {
        let folder = tempdir().unwrap();
        let [file, single] = ["take", "single"].map(|name| folder.path().join(name).with_extension(extension));
        let mut parts = record_shards(&file, &settings(Some(codec)), &["1/3", "2/3", "3/3"]);
        let as_encoded: Vec<_> = parts.iter().flat_map(|part| pixels(part, "rgb24")).collect();
        parts.reverse();
        assert_eq!(join(&parts, &file).unwrap(), 41);
        assert_has_every_frame(&file);
        if codec != Codec::Lossless {
            assert!(pixels(&file, "rgb24") == as_encoded, "{codec:?}");
            record(&single, &settings(Some(codec)), draw);
            assert!(samples(&file) == samples(&single), "{codec:?}");
        }
    }
}

#[test]
fn shards_of_one_frame_each_join() {
    let folder = tempdir().unwrap();
    let (file, settings) = (folder.path().join("take.mp4"), Settings::new(96, 32, (24, 1), 0..3));
    join(&record_shards(&file, &settings, &["1/3", "2/3", "3/3"]), &file).unwrap();
    assert_eq!(frame_times(&file), [0.0, 0.041667, 0.083333]);
}

#[test]
fn missing_doubled_damaged_and_mismatched_parts_are_refused() {
    let folder = tempdir().unwrap();
    let (file, path) = (folder.path().join("take.mp4"), |name: &str| folder.path().join(name));
    let [one, two, three] = &record_shards(&file, &settings(None), &["1/3", "2/3", "3/3"])[..] else { panic!() };
    let other = |name: &str, shard: &str, change: fn(&mut Settings)| {
        let mut settings = settings(None);
        change(&mut settings);
        record_shards(&path(name), &settings, &[shard]).remove(0)
    };
    let bytes = fs::read(two).unwrap();
    fs::write(path("short.mkv"), &bytes[..bytes.len() / 2]).unwrap();
    fs::write(path("text.mkv"), "not a video").unwrap();
    run("ffmpeg", two, &format!("-c copy -map_metadata -1 {}", path("bare.mkv").display()));
    fs::write(&file, "old").unwrap();
    for (middle, cause) in [
        (None, "parts are missing: 2/3"),
        (Some(one.clone()), "are both part 1/3"),
        (Some(path("short.mkv")), "of its 14 frames"),
        (Some(path("text.mkv")), "text.mkv: this is not a part"),
        (Some(path("bare.mkv")), "bare.mkv: this is not a part"),
        (Some(path("gone.mkv")), "gone.mkv: No such file"),
        (Some(other("a.mp4", "2/4", |_| {})), "one of 4 parts, not of 3"),
        (Some(other("b.mp4", "2/3", |settings| settings.frames.end += 1)), "`frames`"),
        (Some(other("c.mp4", "2/3", |settings| settings.codec = Some(Codec::H265))), "H265 for `codec`, not H264"),
        (
            Some(other("d.mp4", "2/3", |settings| _ = settings.facts.insert("quality".into(), "draft".into()))),
            "`quality`",
        ),
    ] {
        let parts: Vec<_> = [one.clone(), three.clone()].into_iter().chain(middle).collect();
        let message = join(&parts, &file).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(fs::read_to_string(&file).unwrap(), "old");
    assert_eq!(listing(folder.path()), shown_in(folder.path()));
}

fn interrupted_at(file: &Path, settings: &Settings, end: i64) {
    let mut recorder = Recorder::resume(file, settings).unwrap();
    (recorder.frames_left().start..end).for_each(|frame| recorder.write_frame(frame, draw(frame)).unwrap());
    recorder.finish_partial().unwrap();
}

/// Returns the frame that it went on from.
fn resume(file: &Path, settings: &Settings) -> i64 {
    let mut recorder = Recorder::resume(file, settings).unwrap();
    let left = recorder.frames_left();
    left.clone().for_each(|frame| recorder.write_frame(frame, draw(frame)).unwrap());
    recorder.finish().unwrap();
    left.start
}

#[test]
fn a_recording_goes_on_after_each_interruption_and_leaves_only_its_output() {
    for name in ["take.mp4", "take.webm", "take.gif", "%02d.png"] {
        let folder = tempdir().unwrap();
        let file = folder.path().join(name);
        interrupted_at(&file, &settings(None), 11);
        interrupted_at(&file, &settings(None), 30);
        assert_eq!(resume(&file, &settings(None)), 30);
        if name.ends_with("png") {
            assert_eq!(listing(folder.path()), Vec::from_iter((10..51).map(|frame| format!("{frame}.png"))));
            assert_eq!(pixels(&folder.path().join("10.png"), "rgba"), draw(10));
        } else {
            assert_eq!(listing(folder.path()), [name]);
            assert_has_every_frame(&file);
        }
    }
}

#[test]
fn a_video_that_was_cut_off_at_any_byte_resumes_to_every_frame() {
    let mut resumed_from = Vec::new();
    for share in [0.0, 0.5, 0.8, 0.86, 0.93] {
        let folder = tempdir().unwrap();
        let file = folder.path().join("take.mp4");
        interrupted_at(&file, &settings(None), 50);
        let segment = folder.path().join(&listing(folder.path())[0]).join("work/10.mkv");
        let bytes = fs::read(&segment).unwrap();
        fs::write(segment, &bytes[..(bytes.len() as f64 * share) as usize]).unwrap();
        resumed_from.push(resume(&file, &settings(None)));
        assert_has_every_frame(&file);
    }
    assert!(resumed_from.is_sorted() && resumed_from[0] == 10 && resumed_from[4] > 30, "{resumed_from:?}");
}

#[test]
fn another_recording_is_neither_resumed_nor_disturbed() {
    let folder = tempdir().unwrap();
    let (file, mut other) = (folder.path().join("take.mp4"), settings(None));
    interrupted_at(&file, &settings(None), 20);
    other.height = 64;
    let message = Recorder::resume(&file, &other).err().unwrap().to_string();
    assert!(message.contains("it has 32 for `height`, not 64"), "{message}");

    let running = Recorder::resume(&file, &settings(None)).unwrap();
    assert_eq!(running.frames_left(), 20..51);
    assert!(Recorder::create(&file, &other).err().unwrap().to_string().contains("another recording"));
}
