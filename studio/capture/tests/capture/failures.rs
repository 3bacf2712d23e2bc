use std::fs;
use std::path::Path;

use backlot_capture::{Codec, Error, Recorder, Settings};
use tempfile::tempdir;

use crate::oracle::{WithAudio, flat, listing};

#[test]
fn what_cannot_work_is_refused_before_the_first_frame_and_leaves_no_trace() {
    let sized = |width, height| Settings::new(width, height, (24, 1), 0..48);
    let changed = |change: fn(&mut Settings)| {
        let mut settings = sized(16, 16);
        change(&mut settings);
        settings
    };
    for (name, settings, cause) in [
        ("a.avi", sized(16, 16), "one of .mp4, .mov, .webm, .gif, .png, .jpg, .exr, .wav"),
        ("a", sized(16, 16), "one of .mp4"),
        ("a.mp4", sized(1921, 1081), "use 1922x1082"),
        ("a.mp4", sized(0, 16), "cannot be 0x16"),
        ("%04d.png", sized(16, 99_999), "1 to 16384"),
        ("a.png", sized(16, 16), "48 frames do not fit in one image; put %04d"),
        ("%04d.mp4", sized(16, 16), "only images can be numbered"),
        ("a.mp4", Settings::new(16, 16, (24, 0), 0..1), "24/0"),
        ("a.mp4", Settings::new(16, 16, (24, 1), 5..5), "no frames"),
        ("a.mp4", sized(16, 16).with_audio(12_345, Vec::new()), "12345 Hz"),
        ("a.webm", sized(16, 16).with_audio(44_100, Vec::new()), "44100 Hz"),
        ("a.webm", changed(|settings| settings.codec = Some(Codec::ProRes)), ".webm file cannot hold ProRes"),
        ("a.mov", changed(|settings| settings.rate_factor = Some(20)), "rate factor"),
        ("a.mp4", changed(|settings| (settings.codec, settings.width) = (Some(Codec::H265), 64)), "at least 66x32"),
        ("a.mp4", changed(|settings| settings.shard = "1/49".parse().ok()), "48 frames cannot be shared"),
        ("a.wav", Settings::new(16, 16, (1, 1), 0..86_400), "4 GiB"),
    ] {
        let folder = tempdir().unwrap();
        let message = Recorder::create(folder.path().join("new/er").join(name), &settings).err().unwrap().to_string();
        assert!(message.contains(name) && message.contains(cause), "{message}");
        assert_eq!(listing(folder.path()), [""; 0]);
    }
}

#[test]
fn a_path_through_a_file_or_onto_a_folder_is_refused() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("folder.mp4")).unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    for name in ["folder.mp4", "file/take.mp4"] {
        assert!(Recorder::create(folder.path().join(name), &Settings::new(16, 16, (24, 1), 0..1)).is_err());
    }
    assert_eq!(listing(folder.path()), ["file", "folder.mp4"]);
}

#[test]
fn an_abandoned_or_short_recording_leaves_the_old_output_alone() {
    for (name, existing) in [("take.mp4", "take.mp4"), ("%04d.png", "0000.png")] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join(existing), "old").unwrap();
        let settings = Settings::new(16, 16, (24, 1), 0..9);
        let started = || {
            let mut recorder = Recorder::create(folder.path().join(name), &settings).unwrap();
            (0..8).for_each(|frame| recorder.write_frame(frame, flat(&settings, [1; 3])).unwrap());
            recorder
        };
        drop(started());
        assert!(started().finish().unwrap_err().to_string().contains("frame 8 was never written"));
        assert_eq!(listing(folder.path()), [existing]);
        assert_eq!(fs::read_to_string(folder.path().join(existing)).unwrap(), "old");
    }
}

#[test]
fn a_frame_of_the_wrong_number_size_or_kind_is_refused() {
    let folder = tempdir().unwrap();
    let mut recorder = Recorder::create(folder.path().join("%d.png"), &Settings::new(1, 1, (24, 1), 0..2)).unwrap();
    let message = |result: Result<(), Error>| result.unwrap_err().to_string();
    assert!(message(recorder.write_frame(1, vec![0; 4])).contains("in place of frame 0"));
    assert!(message(recorder.write_frame(2, vec![0; 4])).contains("outside 0..2"));
    assert!(message(recorder.write_frame(0, vec![0; 3])).contains("3 values"));
    assert!(message(recorder.write_linear_frame(0, vec![0.0; 4], Vec::new())).contains("does not store Linear"));
}

fn record_noise(file: &Path, frames: i64) -> Result<(), Error> {
    let mut recorder = Recorder::create(file, &Settings::new(128, 128, (24, 1), 0..frames))?;
    let mut state = 1_u32;
    let mut noise = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 24) as u8
    };
    for frame in (0..frames).filter(|_| file.extension().unwrap() != "wav") {
        recorder.write_frame(frame, Vec::from_iter((0..128 * 128 * 4).map(|_| noise())))?;
    }
    recorder.finish()
}

/// Runs itself in a child process whose files cannot grow past 4 KiB, which fails writes as a full disk does.
#[test]
#[cfg(unix)]
fn running_out_of_room_is_an_error_and_ffmpeg_prints_nothing() {
    const OUTPUTS: [(&str, i64); 6] =
        [("long.mp4", 80), ("a.gif", 1), ("a.mov", 2), ("short.mp4", 1), ("still.png", 1), ("mix.wav", 24)];
    if let Some(folder) = std::env::var_os("BACKLOT_TEST_FULL_FOLDER") {
        for (name, frames) in OUTPUTS {
            let message = record_noise(&Path::new(&folder).join(name), frames).unwrap_err().to_string();
            assert!(message.contains(name) && message.contains("too large"), "{message}");
        }
        return;
    }
    let folder = tempdir().unwrap();
    OUTPUTS.iter().for_each(|(name, _)| fs::write(folder.path().join(name), "old").unwrap());
    let child = std::process::Command::new("sh")
        .args(["-c", "trap '' XFSZ; ulimit -f 8; exec \"$0\" \"$@\""])
        .arg(std::env::current_exe().unwrap())
        .args(["--exact", "failures::running_out_of_room_is_an_error_and_ffmpeg_prints_nothing", "--nocapture"])
        .env("BACKLOT_TEST_FULL_FOLDER", folder.path())
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&child.stderr), "");
    assert!(String::from_utf8_lossy(&child.stdout).contains("1 passed"));
    assert_eq!(listing(folder.path()).len(), OUTPUTS.len());
    assert!(OUTPUTS.iter().all(|(name, _)| fs::read(folder.path().join(name)).unwrap() == b"old"));
}
