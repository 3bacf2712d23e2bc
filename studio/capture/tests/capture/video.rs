use std::fs;
use std::path::Path;

use backlot_capture::{Recorder, Settings};
use tempfile::tempdir;

use crate::oracle::{flat, frame_times, listing, pixels, record, samples, streams};

#[test]
fn every_frame_is_there_in_order_at_the_exact_rate() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("take.mp4");
    for (rate, count) in [((24, 1), 1), ((25, 1), 2), ((24000, 1001), 30), ((30000, 1001), 31), ((60000, 1001), 40)] {
        let settings = Settings::new(34, 18, rate, 100..100 + count).with_audio(48_000, Vec::new());
        record(&file, &settings, |frame| flat(&settings, [(frame - 100) as u8 * 6; 3]));

        let [video, audio] = &streams(&file)[..] else { panic!("expected two streams") };
        assert_eq!((&video["codec_name"], &audio["codec_name"]), (&"h264".into(), &"aac".into()));
        assert_eq!(video["avg_frame_rate"], format!("{}/{}", rate.0, rate.1));
        assert_eq!(video["r_frame_rate"], video["avg_frame_rate"]);
        assert_eq!(video["nb_read_frames"], count.to_string());
        for stream in [video, audio] {
            let seconds = |key: &str| stream[key].as_str().unwrap().parse::<f64>().unwrap();
            assert_eq!(seconds("start_time"), 0.0);
            assert!((seconds("duration") - count as f64 * f64::from(rate.1) / f64::from(rate.0)).abs() < 0.001);
        }
        for (index, frame) in pixels(&file, "rgb24").chunks(34 * 18 * 3).enumerate() {
            assert!(frame[0].abs_diff(index as u8 * 6) <= 2, "frame {index} at {rate:?}");
        }
    }
}

#[test]
fn colours_are_bt709_tagged_and_match_the_png() {
    const PATCHES: [[u8; 3]; 8] =
        [[0; 3], [255; 3], [128; 3], [255, 0, 0], [0, 255, 0], [0, 0, 255], [224, 172, 105], [20, 90, 140]];
    let folder = tempdir().unwrap();
    let (video, still) = (folder.path().join("bars.mp4"), folder.path().join("bars.png"));
    let settings = Settings::new(32, 256, (24, 1), 0..1);
    let bars = |_| PATCHES.iter().flat_map(|&[r, g, b]| [r, g, b, 255].repeat(32 * 32)).collect();
    record(&video, &settings, bars);
    record(&still, &settings, bars);

    let [stream] = &streams(&video)[..] else { panic!("a silent video has one stream") };
    let tags = ["color_space", "color_primaries", "color_transfer", "color_range", "pix_fmt"].map(|key| &stream[key]);
    assert_eq!(tags, ["bt709", "bt709", "bt709", "tv", "yuv420p"]);
    let (luma, decoded, png) = (pixels(&video, "yuv420p"), pixels(&video, "rgb24"), pixels(&still, "rgb24"));
    for (index, patch) in PATCHES.iter().enumerate() {
        let middle = (index * 32 + 16) * 32 + 16;
        let [red, green, blue] = patch.map(|value| f64::from(value) / 255.0);
        let expected = 16.0 + 219.0 * (0.2126 * red + 0.7152 * green + 0.0722 * blue);
        assert!((f64::from(luma[middle]) - expected).abs() <= 1.0, "luma of {patch:?}");
        for channel in middle * 3..middle * 3 + 3 {
            assert!(decoded[channel].abs_diff(png[channel]) <= 2, "{patch:?}");
        }
    }
}

#[test]
fn the_index_comes_before_the_data_so_that_it_streams() {
    let folder = tempdir().unwrap();
    let (file, settings) = (folder.path().join("take.mp4"), Settings::new(16, 16, (24, 1), 0..3));
    record(&file, &settings, |_| flat(&settings, [9; 3]));
    let bytes = fs::read(file).unwrap();
    let find = |name: &[u8]| bytes.windows(4).position(|window| window == name).unwrap();
    assert!(find(b"moov") < find(b"mdat"));
}

/// Records a flash with a click on each of `marks`, and returns the largest gap between the two, in seconds.
fn flash_and_click(file: &Path, frames: i64, marks: &[i64]) -> f64 {
    const RATE: f64 = 44_100.0;
    let sample_of = |frame: i64| (frame as f64 * 1001.0 / 30000.0 * RATE).round() as usize;
    let mut sound = vec![[0.0; 2]; sample_of(frames)];
    for &mark in marks {
        sound[sample_of(mark)..][..20].fill([0.8; 2]);
    }
    let settings = Settings::new(16, 16, (30000, 1001), 0..frames).with_audio(RATE as u32, sound);
    record(file, &settings, |frame| flat(&settings, [if marks.contains(&frame) { 255 } else { 0 }; 3]));

    let (times, picture) = (frame_times(file), pixels(file, "gray"));
    assert_eq!(times.len() as i64, frames);
    let flashes = times.iter().zip(picture.chunks(256)).filter(|(_, frame)| frame[0] > 128).map(|(time, _)| time);
    let mut clicks: Vec<f64> = Vec::new();
    for (index, _) in samples(file).iter().step_by(2).enumerate().filter(|(_, level)| **level > 0.4) {
        let time = index as f64 / RATE;
        if clicks.last().is_none_or(|last| time - last > 0.01) {
            clicks.push(time);
        }
    }
    assert_eq!((flashes.clone().count(), clicks.len()), (marks.len(), marks.len()));
    flashes.zip(clicks).map(|(flash, click)| (flash - click).abs()).fold(0.0, f64::max)
}

#[test]
fn ten_minutes_of_flash_and_click_stay_in_step() {
    let folder = tempdir().unwrap();
    let gap = flash_and_click(&folder.path().join("long.mp4"), 17_983, &[0, 7, 4000, 9001, 17_982]);
    assert!(gap < 0.0005, "sound and picture are {gap} s apart");
}

#[test]
fn an_interrupted_recording_is_playable_and_named_as_partial() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("take.v2.mp4");
    fs::write(&file, "the last good take").unwrap();
    let settings = Settings::new(16, 16, (25, 1), 0..100).with_audio(48_000, vec![[0.1; 2]; 192_000]);
    assert_eq!(Recorder::create(&file, &settings).unwrap().finish_partial().unwrap(), None);

    let mut recorder = Recorder::create(&file, &settings).unwrap();
    (0..10).for_each(|frame| recorder.write_frame(frame, &flat(&settings, [99; 3])).unwrap());
    let partial = recorder.finish_partial().unwrap().unwrap();
    assert_eq!(listing(folder.path()), ["take.v2.mp4", "take.v2.partial.mp4"]);
    assert_eq!(fs::read_to_string(file).unwrap(), "the last good take");
    let streams = streams(&partial);
    assert_eq!([&streams[0]["nb_read_frames"], &streams[1]["duration"]], ["10", "0.400000"]);
}
