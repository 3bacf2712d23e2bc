//! The studio as a process: what it shows, what it costs at rest, and what survives it.

use std::process::Command;
use std::time::Duration;

use backlot_session::Panel;
use backlot_tests::eventually;
use glam::Vec3;

use crate::{User, WINDOW, open_window};

const RED_SKY: &str = "format = 1\nfps = 10\nduration = 1\nsky = { kind = 'uniform', color = [1, 0, 0] }\n[cameras.a]\n[lights.lamp]\nkind = 'point'\n";

#[track_caller]
fn wait_for_sky(user: &mut User, color: Vec3) {
    user.view();
    let place = user.understudy.place_of(Panel::Viewport).unwrap();
    let at = (place.min + place.size() * 0.3) / WINDOW;
    eventually("the viewport shows the sky", || {
        user.screen.grab().at(at.x, at.y).abs_diff_eq(color, 0.3).then_some(())
    });
}

/// How often the studio's main thread has gone to sleep.
fn naps(user: &User) -> String {
    let status = std::fs::read_to_string(format!("/proc/{}/status", user.studio.0.id())).unwrap();
    status.lines().filter(|line| line.contains("ctxt_switches")).collect()
}

#[test]
fn it_follows_the_file_and_then_sleeps_without_waking() {
    let mut user = User::new(RED_SKY);
    wait_for_sky(&mut user, Vec3::X);
    std::fs::write(user.path("scene.cut.toml"), RED_SKY.replace("[1, 0, 0]", "[0, 1, 0]")).unwrap();
    wait_for_sky(&mut user, Vec3::Y);
    eventually("it sleeps for two seconds together", || {
        let before = naps(&user);
        std::thread::sleep(Duration::from_secs(2));
        (naps(&user) == before).then_some(())
    });
    user.keys("Ctrl+Q");
    assert_eq!(user.studio.end(), Some(0));
}

#[test]
fn letters_that_are_typed_do_nothing_else_and_the_work_survives_a_kill() {
    let mut user = User::new(RED_SKY);
    user.click(Some(Panel::Outliner), "lamp");
    user.keys("F2");
    user.enter("m s c p");
    let autosaves = user.folder.path().join("cache/backlot/studio/autosave");
    // A draft has the text too, but is not yet the copy.
    let is_copy = |entry: std::fs::DirEntry| {
        !entry.file_name().to_string_lossy().starts_with(".backlot-")
            && std::fs::read_to_string(entry.path()).is_ok_and(|text| text.contains("m s c p"))
    };
    eventually("it has autosaved", || autosaves.read_dir().ok()?.flatten().any(is_copy).then_some(()));
    user.studio.0.kill().unwrap();
    user.studio.end();

    user.studio = open_window(&user.screen, user.folder.path());
    user.keys("Enter");
    user.wait_for_title("scene.cut.toml *");
    user.keys("Ctrl+S");
    user.wait_for_title("scene.cut.toml");
    assert_eq!(user.wait_for_file("scene.cut.toml"), RED_SKY.replace("lamp", "\"m s c p\"").as_bytes());
}

#[test]
fn a_recording_is_made_in_the_background_and_can_be_cancelled() {
    let mut user = User::new(RED_SKY);
    user.keys("Ctrl+R");
    user.click(None, "1920 × 1080");
    user.click(None, "640 × 360");
    user.screen.xdotool("key Return");
    user.wait_for_file("scene.mp4");
    let probe = |name| {
        let words = "-v error -count_frames -show_entries stream=width,nb_read_frames -of csv=p=0".split(' ');
        String::from_utf8(Command::new("ffprobe").args(words).arg(name).output().unwrap().stdout).unwrap()
    };
    assert_eq!(probe(user.path("scene.mp4")).trim(), "640,10");

    let mut user = User::new(&RED_SKY.replace("duration = 1", "duration = 36000"));
    user.keys("Ctrl+R");
    user.screen.xdotool("key Return");
    let is_staging = |entry: std::fs::DirEntry| entry.file_name().to_string_lossy().starts_with(".backlot-");
    eventually("the recording has begun", || user.path("").read_dir().unwrap().flatten().any(is_staging).then_some(()));
    user.keys("Escape Ctrl+P");
    user.enter("cancel recording");
    let jobs = user.folder.path().join("cache/backlot/studio");
    let is_job = |entry: std::fs::DirEntry| entry.file_name().to_string_lossy().starts_with("job");
    eventually("the recording has stopped", || (!jobs.read_dir().unwrap().flatten().any(is_job)).then_some(()));
    assert!(!user.path("scene.mp4").exists());
}
