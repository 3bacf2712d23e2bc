use std::time::{Duration, Instant};

use backlot_session::canvas::{Button, Motion, Shape};
use backlot_timeline::Time;
use glam::{Vec2, vec2};

use super::desk::{CONTROL, Desk, SCENE, SHIFT, assert_near};

fn playhead(desk: &Desk) -> f64 {
    desk.session.playhead().seconds()
}

#[test]
fn scrubbing_goes_on_when_the_pointer_leaves_the_ruler_and_the_panel() {
    let mut desk = Desk::new();
    let (from, x) = (desk.on_ruler(1.0), desk.x(6.52));
    desk.pull(from, vec2(x, -400.0));
    assert_eq!(playhead(&desk), 6.5);
    desk.send(Motion::Move, vec2(5000.0, 3000.0));
    assert_eq!(playhead(&desk), 10.0);
    desk.key("Escape");
    assert_eq!((playhead(&desk), desk.text().as_str()), (0.0, SCENE));
}

#[test]
fn comma_and_full_stop_step_through_the_selected_owners_keys_and_arrows_through_shots() {
    let mut desk = Desk::new();
    let name = desk.find("lamp").center();
    desk.click(name);
    let stops = [".", ".", ".", ".", ",", "Up", "Up", "Down", "Down", "Down"].map(|chord| {
        desk.key(chord);
        playhead(&desk)
    });
    assert_eq!(stops, [2.0, 4.0, 8.0, 8.0, 4.0, 3.0, 0.0, 3.0, 7.0, 10.0]);
}

#[test]
fn playback_goes_round_the_loop_that_is_set_by_keys_or_by_dragging() {
    let mut desk = Desk::new();
    for (seconds, chord) in [(2.0, "I"), (3.5, "O")] {
        desk.scrub_to(seconds);
        desk.key(chord);
    }
    desk.scrub_to(2.0);
    desk.key("Space");
    desk.session.advance(Duration::from_secs(2));
    assert_eq!(playhead(&desk), 2.5);

    let range = |start, end| Some(Time::from_seconds(start)..Time::from_seconds(end));
    let [from, to] = [3.5, 5.0].map(|seconds| desk.on_ruler(seconds).with_y(33.0));
    desk.drag(from, to);
    desk.key("Ctrl+L");
    assert_eq!(desk.session.transport().looping(), None);
    desk.key("Ctrl+L");
    assert_eq!(desk.session.transport().looping(), range(2.0, 5.0));
    desk.modifiers = SHIFT;
    let [from, to] = [8.0, 6.0].map(|seconds| desk.on_ruler(seconds));
    desk.drag(from, to);
    assert_eq!(desk.session.transport().looping(), range(6.0, 8.0));
}

#[test]
fn zooming_keeps_the_moment_under_the_pointer_and_the_view_follows_the_playhead() {
    let mut desk = Desk::new();
    let (at, second) = (desk.at("lamp", 7.0), desk.x(1.0) - desk.x(0.0));
    desk.modifiers = CONTROL;
    desk.send(Motion::Wheel(vec2(0.0, 6.0)), at);
    assert_near(desk.x(7.0), at.x.into(), 3.0);
    assert_near((desk.x(7.5) - desk.x(6.5)) / second, 1.25f64.powi(6), 0.02);
    desk.key("Right");
    assert!((250.0..1300.0).contains(&desk.x(0.05)));
    desk.key("F");
    assert_near(desk.x(1.0) - desk.x(0.0), second.into(), 0.1);
}

#[test]
fn rows_scroll_and_fold_and_a_selection_made_elsewhere_is_brought_into_view() {
    let mut desk = Desk::new();
    desk.size.y = 180.0;
    assert!(desk.shows("Clips") && !desk.shows("Intensity"));
    desk.session.select([super::desk::address("lights.lamp")]);
    assert!(!desk.shows("Clips") && desk.shows("Intensity"));
    desk.send(Motion::Wheel(vec2(0.0, 20.0)), vec2(600.0, 150.0));
    desk.press_button("fox", "Hide its tracks");
    assert!(desk.shows("fox") && !desk.shows("Clips"));
}

#[test]
fn times_are_shown_and_typed_in_seconds_frames_or_timecode() {
    let mut desk = Desk::new();
    desk.scrub_to(2.5);
    for (id, readout, figure) in
        [("seconds", "2.50s", "4s"), ("timecode", "00:00:02:10", "00:00:04:00"), ("frames", "50f", "80")]
    {
        desk.session.run(&format!("timeline.{id}"));
        desk.find(readout);
        desk.find(figure);
    }
    let readout = desk.find("50f").center();
    desk.click(readout);
    desk.answer("70");
    assert_eq!(playhead(&desk), 3.5);
}

#[test]
fn the_end_is_dragged_to_change_the_length() {
    let mut desk = Desk::new();
    let [from, to] = [10.0, 9.5].map(|seconds| desk.on_ruler(seconds).with_y(33.0));
    desk.drag(from, to);
    assert_eq!(desk.new_lines(), [r#"duration = "9.5s""#]);
}

#[test]
fn scrubbing_plays_a_grain_and_pausing_does_not() {
    let (mut desk, now) = (Desk::new(), Instant::now());
    assert_eq!(desk.session.sounding(now).speed, 0.0);
    desk.scrub_to(5.0);
    let grain = desk.session.sounding(now);
    assert_eq!((grain.time.seconds(), grain.speed), (5.0, 1.0));
    assert_eq!(desk.session.sounding(now + Duration::from_millis(50)).time.seconds(), 5.05);
    let later = grain.until.unwrap();
    assert_eq!(desk.session.sounding(later).speed, 0.0);

    desk.key("Space");
    desk.session.advance(Duration::from_millis(520));
    assert_eq!(desk.session.sounding(later).speed, 1.0);
    desk.key("Space");
    assert_eq!(desk.session.sounding(later).speed, 0.0);
    desk.session.run("timeline.audible");
    desk.key("Right");
    assert_eq!(desk.session.sounding(later).speed, 0.0);
}

#[test]
fn a_waveform_is_tall_where_its_sound_is_loud() {
    let folder = tempfile::tempdir().unwrap();
    // One second each at a quarter, nothing and a half of full scale, at 8 kHz.
    let samples = [8192i16, 0, 16384].into_iter().flat_map(|level| (0..8000).map(move |at| level * (at % 2 * 2 - 1)));
    let format = [16u32, 0x0001_0001, 8000, 16000, 0x0010_0002].map(u32::to_le_bytes).concat();
    let header =
        [b"RIFF", &48_036u32.to_le_bytes()[..], b"WAVEfmt ", &format, b"data", &48_000u32.to_le_bytes()].concat();
    let path = folder.path().join("steps.wav");
    std::fs::write(&path, header.into_iter().chain(samples.flat_map(i16::to_le_bytes)).collect::<Vec<_>>()).unwrap();

    let mut desk = Desk::with(&SCENE.replace("\"chime.ogg\"", &format!("'{}'", path.display())));
    let heights = [5.5, 6.5, 7.5, 8.5].map(|seconds| {
        let at = desk.at("steps.wav", seconds);
        let column = |shape: &Shape| match shape {
            Shape::Rect { rect, .. } if rect.width() == 2.0 && rect.inset(0.0, -2.0).contains(at) => {
                Some(rect.height())
            }
            _ => None,
        };
        desk.draw().shapes.iter().find_map(column)
    });
    assert_eq!(heights, [Some(11.0), Some(1.0), Some(21.0), None]);
}

#[test]
fn what_is_out_of_view_adds_nothing_to_the_picture() {
    let picture = |lights: usize, keys: usize| {
        let keys: Vec<_> = (0..keys).map(|key| format!("{{ at = {key}, value = {} }}", key % 3)).collect();
        let light = |light| format!("[lights.l{light}]\nkind = \"point\"\nintensity = [{}]\n", keys.join(", "));
        let mut desk =
            Desk::with(&format!("format = 1\nfps = 20\nduration = 10\n{}", (0..lights).map(light).collect::<String>()));
        desk.draw().shapes.len()
    };
    assert_eq!(picture(20, 12), picture(60, 100));
}

#[test]
fn an_empty_or_broken_file_and_a_tiny_panel_still_draw() {
    let mut desk = Desk::with("format = 1\nfps = 24\nduration = 5\n[actors.fox]\nmodel = \"fox.glb\"\n");
    assert!(desk.shows("Drop a clip here") && desk.shows("Drop a sound here"));
    assert!(desk.plotting("actors.fox").shows("No curves to show"));

    let broken = SCENE.replace("\"2s\"", "\"soon\"").replace("fox.glb", "gone.glb").replace("fps = 20", "fps = 0");
    for scene in [&broken, "", "shots = 3\nsounds = [1]\nactors = { a = 1, b = { clips = [[]] } }\nfade = []"] {
        for size in [Vec2::ZERO, vec2(40.0, 20.0), vec2(900.0, 300.0)] {
            for mut desk in [Desk::with(scene), Desk::with(scene).plotting("cameras.crane")] {
                desk.size = size;
                desk.drag(size * 0.7, size * 0.4);
                desk.send(Motion::Press { button: Button::Right, clicks: 1 }, size * 0.6);
                assert!(!desk.draw().shapes.is_empty());
            }
        }
    }
}
