//! `render`: repeatable pixels, videos, and the private X server.

use std::path::Path;
use std::process::{Command, Stdio};

use backlot_tests::{Running, eventually, shared};

use crate::{CAMERA, Desk, Outcome, files_in};

pub fn tool(desk: &Desk, words: &str) -> Vec<u8> {
    let mut words = words.split(' ');
    let output = Command::new(words.next().unwrap())
        .args(["-v", "error"])
        .args(words)
        .current_dir(desk.path(""))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

pub fn frames_in(desk: &Desk, video: &str) -> usize {
    let count = tool(
        desk,
        &format!("ffprobe -count_frames -select_streams v -show_entries stream=nb_read_frames -of csv=p=0 {video}"),
    );
    String::from_utf8(count).unwrap().trim().parse().unwrap()
}

#[test]
fn a_frame_alone_has_the_same_pixels_as_in_a_run() {
    let desk = Desk::new();
    desk.succeed("new demo.cut.toml --demo");
    for quality in ["draft", "preview", "final --samples 2"] {
        // The fox walks and the camera moves, so shadows are redrawn in part.
        let flags = format!("render lesson.cut.toml --size 200x112 --quality {quality}");
        desk.succeed(&format!("{flags} --range 56f..62f -o run/%04d.exr"));
        desk.succeed(&format!("{flags} --at 61f -o alone.exr"));
        assert!(desk.picture("alone.exr") == desk.picture("run/0061.exr"), "{quality}");
        assert!(desk.picture("alone.exr") != desk.picture("run/0060.exr"), "{quality}");
    }
    assert_eq!(files_in(&desk.path("run")).len(), 6);
}

#[test]
fn the_default_size_is_1920_wide_at_the_cutscenes_aspect() {
    for (aspect, height) in [("", 1080.0), ("aspect = 2.4", 800.0)] {
        let picture = Desk::new().render(&format!("{CAMERA}{aspect}"), "--at 0 --quality draft", "out.png");
        assert_eq!(picture.size().to_array(), [1920.0, height]);
    }
}

#[test]
fn a_display_that_is_gone_is_passed_over_and_a_missing_xvfb_is_named() {
    let desk = Desk::new();
    desk.render(CAMERA, "--at 0 --size 8x8", "first.png");
    let render = || desk.command("render scene.cut.toml --at 0 --size 8x8 -o out.png");
    assert_eq!(Outcome::of(render().env("DISPLAY", ":9731")).status, Some(0));
    let outcome = Outcome::of(render().env("PATH", desk.path("")));
    assert!(outcome.status == Some(1) && outcome.messages.contains("Xvfb"), "{}", outcome.messages);
}

/// Starts an hour-long recording, and returns it with its X server's folder in /proc once frames are being written.
fn long_recording(desk: &Desk, output: &str) -> (Running, String) {
    desk.write("long.cut.toml", format!("format = 1\nfps = 30\nduration = 3600\n{CAMERA}"));
    let recording =
        Running::start(desk.command(&format!("render long.cut.toml --size 64x36 -o {output}")).stderr(Stdio::null()));
    let children = format!("/proc/{0}/task/{0}/children", recording.0.id());
    let server = eventually("Xvfb starts", || std::fs::read_to_string(&children).ok().filter(|ids| !ids.is_empty()));
    let is_growing =
        |file: &String| file != "long.cut.toml" && desk.path(file).metadata().is_ok_and(|file| file.len() > 2000);
    eventually("frames are written", || files_in(&desk.path("")).iter().any(is_growing).then_some(()));
    (recording, format!("/proc/{}", server.trim()))
}

/// One that has ended stays listed until something reaps it.
fn has_ended(process: &str) -> bool {
    std::fs::read_to_string(Path::new(process).join("stat")).map_or(true, |stat| stat.contains(") Z "))
}

#[test]
fn ctrl_c_leaves_a_playable_partial_video_and_no_x_server() {
    let desk = Desk::new();
    let (mut recording, server) = long_recording(&desk, "out.mp4");
    assert!(!has_ended(&server));
    Command::new("sh").args(["-c", &format!("kill -INT {}", recording.0.id())]).status().unwrap();
    assert_eq!(recording.end(), Some(130));
    assert!(has_ended(&server));
    let shown: Vec<_> = files_in(&desk.path("")).into_iter().filter(|file| !file.starts_with('.')).collect();
    assert_eq!(shown, ["long.cut.toml", "out.partial.mp4"]);
    assert!(frames_in(&desk, "out.partial.mp4") > 0);
}

#[test]
fn the_x_server_ends_even_when_the_recording_is_killed() {
    let (mut recording, server) = long_recording(&Desk::new(), "out.mp4");
    recording.0.kill().unwrap();
    eventually("Xvfb ends", || has_ended(&server).then_some(()));
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn the_meeting_cuts_to_the_mage_on_frame_150_as_the_voice_starts() {
    let desk = Desk::new();
    let mut render = desk.command("render --size 128x72 --quality draft -o meeting.mp4");
    assert_eq!(Outcome::of(render.arg(shared("examples/meeting.cut.toml"))).status, Some(0));
    assert_eq!(frames_in(&desk, "meeting.mp4"), 240);

    let video = tool(&desk, "ffmpeg -i meeting.mp4 -f rawvideo -pix_fmt gray -");
    let frames: Vec<_> = video.chunks(128 * 72).collect();
    let change = |frame: &usize| {
        frames[frame - 1].iter().zip(frames[*frame]).map(|(a, b)| u32::from(a.abs_diff(*b))).sum::<u32>()
    };
    assert_eq!((1..240).max_by_key(change), Some(150));

    // The recording, from 5 s on, is the voice file as FFmpeg decodes it.
    let samples = |input: &str| -> Vec<f32> {
        let bytes = tool(&desk, &format!("ffmpeg -i {input} -af pan=mono|c0=c0 -ar 16000 -f f32le -"));
        bytes.chunks(4).map(|sample| f32::from_le_bytes(sample.try_into().unwrap())).collect()
    };
    std::fs::copy(shared("corpus/audio/speech_0880.wav"), desk.path("voice.wav")).unwrap();
    let (recorded, voice) = (samples("meeting.mp4"), samples("voice.wav"));
    let agreement = |start: usize| recorded[start..].iter().zip(&voice[..24_000]).map(|(a, b)| a * b).sum::<f32>();
    let start = (79_800..80_200).max_by(|a, b| agreement(*a).total_cmp(&agreement(*b))).unwrap();
    assert!(start.abs_diff(80_000) <= 2 && agreement(start) > 1.0, "the voice starts at sample {start}");
    assert!(recorded[..79_000].iter().all(|sample| sample.abs() < 1e-4));
}
