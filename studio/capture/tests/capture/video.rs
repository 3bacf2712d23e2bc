use std::fs;
use std::path::Path;
use std::time::Duration;

use backlot_capture::{Caption, Codec, Recorder, Settings};
use tempfile::tempdir;

use crate::oracle::{VIDEOS, WithAudio, flat, frame_times, pixels, record, run, samples, shown_in, streams};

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
fn no_h264_frame_refers_past_a_key_frame() {
    let folder = tempdir().unwrap();
    let (file, settings) = (folder.path().join("take.mp4"), Settings::new(34, 18, (24, 1), 0..2));
    record(&file, &settings, |_| flat(&settings, [9; 3]));
    // x264 writes its settings into the stream.
    assert!(String::from_utf8_lossy(&fs::read(file).unwrap()).contains("open_gop=0"));
}

#[test]
fn colours_are_bt709_tagged_and_match_the_png() {
    const PATCHES: [[u8; 3]; 8] =
        [[0; 3], [255; 3], [128; 3], [255, 0, 0], [0, 255, 0], [0, 0, 255], [224, 172, 105], [20, 90, 140]];
    let folder = tempdir().unwrap();
    let (still, mut settings) = (folder.path().join("bars.png"), Settings::new(96, 256, (24, 1), 0..1));
    let bars = |_| PATCHES.iter().flat_map(|&[r, g, b]| [r, g, b, 255].repeat(96 * 32)).collect();
    record(&still, &settings, bars);
    for (extension, codec, name, _) in VIDEOS {
        let video = still.with_extension(extension);
        settings.codec = Some(codec);
        record(&video, &settings, bars);

        let [stream] = &streams(&video)[..] else { panic!("a silent video has one stream") };
        let tags =
            ["color_space", "color_primaries", "color_transfer", "color_range", "codec_name"].map(|key| &stream[key]);
        assert_eq!(tags, ["bt709", "bt709", "bt709", "tv", name]);
        let (luma, decoded, png) = (pixels(&video, "yuv420p"), pixels(&video, "rgb24"), pixels(&still, "rgb24"));
        for (index, patch) in PATCHES.iter().enumerate() {
            let middle = (index * 32 + 16) * 96 + 48;
            let [red, green, blue] = patch.map(|value| f64::from(value) / 255.0);
            let expected = 16.0 + 219.0 * (0.2126 * red + 0.7152 * green + 0.0722 * blue);
            assert!((f64::from(luma[middle]) - expected).abs() <= 1.5, "luma of {patch:?} in {name}");
            for channel in middle * 3..middle * 3 + 3 {
                assert!(decoded[channel].abs_diff(png[channel]) <= 3, "{patch:?} in {name}");
            }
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
fn flash_and_click(file: &Path, codec: Codec, rate: f64, frames: i64, marks: &[i64]) -> f64 {
    let sample_of = |frame: i64| (frame as f64 * 1001.0 / 30000.0 * rate).round() as usize;
    let mut sound = vec![[0.0; 2]; sample_of(frames)];
    for &mark in marks {
        sound[sample_of(mark)..][..20].fill([0.8; 2]);
    }
    let (width, height) = if codec == Codec::H265 { (96, 32) } else { (16, 16) };
    let mut settings = Settings::new(width, height, (30000, 1001), 0..frames).with_audio(rate as u32, sound);
    settings.codec = Some(codec);
    record(file, &settings, |frame| flat(&settings, [if marks.contains(&frame) { 255 } else { 0 }; 3]));

    let (times, picture) = (frame_times(file), pixels(file, "gray"));
    assert_eq!(times.len() as i64, frames);
    let flashes = times
        .iter()
        .zip(picture.chunks((width * height) as usize))
        .filter(|(_, frame)| frame[0] > 128)
        .map(|(time, _)| time);
    let mut clicks: Vec<f64> = Vec::new();
    for (index, _) in samples(file).iter().step_by(2).enumerate().filter(|(_, level)| **level > 0.4) {
        let time = index as f64 / rate;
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
    let gap =
        flash_and_click(&folder.path().join("long.mp4"), Codec::H264, 44_100.0, 17_983, &[0, 7, 4000, 9001, 17_982]);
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
    (0..10).for_each(|frame| recorder.write_frame(frame, flat(&settings, [99; 3])).unwrap());
    let partial = recorder.finish_partial().unwrap().unwrap();
    assert_eq!(shown_in(folder.path()), ["take.v2.mp4", "take.v2.partial.mp4"]);
    assert_eq!(fs::read_to_string(file).unwrap(), "the last good take");
    let streams = streams(&partial);
    assert_eq!([&streams[0]["nb_read_frames"], &streams[1]["duration"]], ["10", "0.400000"]);
}

#[test]
fn every_codec_keeps_the_exact_rate_and_the_sound_in_step() {
    let folder = tempdir().unwrap();
    for (extension, codec, picture, sound) in VIDEOS {
        let file = folder.path().join("take").with_extension(extension);
        let gap = flash_and_click(&file, codec, 48_000.0, 70, &[0, 7, 68]);
        assert!(gap < 0.001, "sound and picture are {gap} s apart in {picture}");
        let streams = streams(&file);
        let facts = [&streams[0]["codec_name"], &streams[0]["avg_frame_rate"], &streams[1]["codec_name"]];
        assert_eq!(facts, [picture, "30000/1001", sound]);
        assert!(codec != Codec::H265 || streams[0]["codec_tag_string"] == "hvc1");
    }
}

#[test]
fn a_gif_keeps_its_length_and_follows_a_cut_to_other_colours() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("loop.gif");
    let draw = |frame: i64| {
        let shade = |at: i64| [(at % 65 * 3) as u8, (at / 65 * 7) as u8, 40 + frame as u8];
        let pixels = (0..65 * 33).map(shade).map(|[a, b, c]| if frame < 15 { [a, b, c, 255] } else { [c, a, b, 255] });
        pixels.flatten().collect::<Vec<_>>()
    };
    record(&file, &Settings::new(65, 33, (30, 1), 0..30), draw);
    assert_eq!([&streams(&file)[0]["nb_read_frames"], &streams(&file)[0]["duration"]], ["30", "1.000000"]);
    for (frame, decoded) in (0..).zip(pixels(&file, "rgba").chunks(65 * 33 * 4)) {
        let error: u32 = decoded.iter().zip(draw(frame)).map(|(ours, true_)| u32::from(ours.abs_diff(true_))).sum();
        assert!(error < 4 * 65 * 33 * 3, "frame {frame} is off by {error}");
    }

    // Browsers slow down frames that are shorter than a fiftieth of a second.
    record(&file, &Settings::new(65, 33, (100, 1), 0..101), draw);
    assert!(frame_times(&file).windows(2).all(|times| (times[1] - times[0] - 0.02).abs() < 1e-6));
}

#[test]
fn captions_become_a_track_in_their_language() {
    let folder = tempdir().unwrap();
    let mut settings = Settings::new(16, 16, (10, 1), 50..80);
    let caption = |from, to, text: &str| Caption {
        shown: Duration::from_millis(from)..Duration::from_millis(to),
        text: text.into(),
    };
    settings.captions = vec![caption(500, 1500, "Привет"), caption(1000, 2000, "two"), caption(2500, 9000, "a & b")];
    settings.language = Some("ru-RU".into());
    for name in ["take.mp4", "take.mov", "take.webm"] {
        let file = folder.path().join(name);
        record(&file, &settings, |_| flat(&settings, [0; 3]));
        assert_eq!(streams(&file)[1]["tags"]["language"], "rus");
        let text =
            String::from_utf8(run("ffmpeg", &file, "-f webvtt -")).unwrap().replace('\r', "").replace("&amp;", "&");
        let expected = "WEBVTT\n\n00:00.500 --> 00:01.000\nПривет\n\n00:01.000 --> 00:01.500\nПривет\ntwo\n\n\
                        00:01.500 --> 00:02.000\ntwo\n\n00:02.500 --> 00:03.000\na & b\n";
        assert_eq!(text, expected, "{name}");
    }
}
