use glam::vec2;

use super::desk::{Desk, SCENE, SHIFT, address, assert_near, pose_gap};

#[test]
fn rolling_a_cut_moves_only_it_and_stops_short_of_the_next() {
    let mut desk = Desk::new();
    desk.drag_in("Shots", 3.0, 4.5);
    assert_eq!(desk.new_lines(), [r#"at = "90f""#]);
    desk.drag_in("Shots", 4.5, 9.0);
    assert_eq!(desk.times("shots", "at"), [0.0, 6.95, 7.0]);
}

#[test]
fn a_shot_slides_between_its_neighbours() {
    let mut desk = Desk::new();
    desk.drag_in("Shots", 5.0, 5.5);
    assert_eq!(desk.times("shots", "at"), [0.0, 3.5, 7.5]);
}

#[test]
fn the_handle_at_a_cut_drags_out_a_blend() {
    let mut desk = Desk::new();
    let handle = desk.at("Shots", 3.0) + vec2(9.0, -9.0);
    let to = desk.at("Shots", 4.5) + vec2(9.0, -9.0);
    desk.drag(handle, to);
    assert_eq!(desk.new_lines(), [r#"blend = "30f""#]);
    desk.drag(to - vec2(9.0, 0.0), handle - vec2(60.0, 0.0));
    assert_eq!(desk.text(), SCENE);
}

#[test]
fn cutting_to_a_camera_adds_a_shot_or_changes_the_one_that_starts_there() {
    let mut desk = Desk::new();
    desk.scrub_to(1.5);
    desk.key("T");
    desk.choose(&["close"]);
    desk.scrub_to(3.0);
    desk.key("T");
    desk.choose(&["crane"]);
    assert_eq!(desk.times("shots", "at"), [0.0, 1.5, 3.0, 7.0]);
    assert_eq!([1.45, 1.5, 3.0].map(|seconds| desk.camera(seconds)), ["crane", "close", "crane"]);
}

#[test]
fn the_first_cut_keeps_the_first_camera_on_before_it() {
    let mut desk = Desk::with(&SCENE[..SCENE.find("[[shots]]").unwrap()]);
    desk.scrub_to(4.0);
    desk.key("T");
    desk.choose(&["close"]);
    assert_eq!([3.95, 4.0].map(|seconds| desk.camera(seconds)), ["crane", "close"]);
}

#[test]
fn inserting_two_seconds_moves_everything_after_it_in_one_undo_step() {
    let mut desk = Desk::new();
    desk.scrub_to(2.5);
    desk.key("Insert");
    desk.answer("2s");
    assert_eq!(desk.session.duration().seconds(), 12.0);
    for (list, times) in [
        ("actors.fox.position", &[0.0, 7.0][..]),
        ("actors.fox.clips", &[0.0, 8.0]),
        ("cameras.close.focal_length", &[1.0, 6.0, 9.0]),
        ("lights.lamp.intensity", &[2.0, 6.0, 10.0]),
        ("shots", &[0.0, 5.0, 9.0]),
        ("sounds", &[7.0]),
        ("sounds[0].gain", &[7.0, 8.0]),
        ("events", &[11.0]),
    ] {
        assert_eq!(desk.times(list, "at"), times, "{list}");
    }
    assert_eq!(desk.times("actors.fox.clips", "length"), [7.0, 4.0], "the walk still lasts until she stops");
    desk.key("Ctrl+Z");
    assert_eq!((desk.text().as_str(), desk.session.undo_label()), (SCENE, None));
}

#[test]
fn removing_the_time_that_was_inserted_gives_back_the_file() {
    let mut desk = Desk::new();
    desk.scrub_to(2.5);
    for length in ["30f", "-1.5"] {
        desk.key("Insert");
        desk.answer(length);
    }
    assert_eq!((desk.text().as_str(), desk.session.undo_label()), (SCENE, Some("Remove time")));
}

#[test]
fn deleting_a_shot_and_closing_the_gap_joins_what_was_around_it() {
    let (mut desk, before) = (Desk::new(), Desk::new());
    desk.click_in("Shots", 5.0);
    desk.key("Shift+Delete");
    assert_eq!((desk.session.duration().seconds(), desk.times("shots", "at")), (6.0, vec![0.0, 3.0]));
    assert_eq!(desk.times("lights.lamp.intensity", "at"), [2.0, 4.0]);
    assert_eq!((desk.times("sounds", "at"), desk.times("events", "at")), (vec![], vec![5.0]));
    for (now, then) in [(2.9, 2.9), (3.0, 7.0), (5.3, 9.3)] {
        assert_near(pose_gap(&desk.frame(now), &before.frame(then)), 0.0, 1e-4);
    }
}

#[test]
fn a_cut_dragged_with_shift_ripples_all_but_locked_tracks() {
    let mut desk = Desk::new();
    desk.press_button("lamp", "Lock");
    desk.modifiers = SHIFT;
    desk.drag_in("Shots", 3.0, 3.5);
    assert_eq!((desk.times("shots", "at"), desk.times("events", "at")), (vec![0.0, 3.5, 7.5], vec![9.5]));
    assert_eq!(desk.times("lights.lamp.intensity", "at"), [2.0, 4.0, 8.0]);
    assert_eq!(desk.session.duration().seconds(), 10.5);
}

#[test]
fn in_ripple_mode_a_clips_end_keeps_its_crossfade() {
    let mut desk = Desk::with(&SCENE.replace(r#"at = "6s", clip"#, r#"at = "4.5s", clip"#));
    desk.session.run("timeline.ripple");
    desk.drag_in("Clips", 4.98, 6.48);
    assert_eq!(desk.times("actors.fox.clips", "at"), [0.0, 6.0]);
    assert_eq!(desk.times("actors.fox.clips", "length"), [6.5, 4.0]);
}

#[test]
fn more_time_than_there_is_cannot_be_removed() {
    let mut desk = Desk::new();
    for typed in ["-10s", "-11s", "soon", "100000s"] {
        desk.key("Insert");
        desk.answer(typed);
        assert!(desk.session.notice().is_some_and(|notice| notice.is_refusal));
        desk.session.say("");
        assert_eq!(desk.text(), SCENE);
    }
}

#[test]
fn markers_and_events_are_added_named_and_moved() {
    let mut desk = Desk::new();
    for seconds in [2.5, 6.5] {
        desk.scrub_to(seconds);
        desk.key("M");
    }
    desk.key("M");
    desk.answer("marker_1");
    assert!(desk.notice().contains("already a marker"), "{}", desk.notice());
    desk.key("M");
    desk.answer("bow");
    desk.drag_in("Markers", 6.5, 7.5);
    let at = desk.at("Events", 1.5);
    desk.double_click(at);
    desk.answer("door");
    let cutscene = desk.session.cutscene().unwrap();
    let markers: Vec<_> = cutscene.markers().iter().map(|marker| (&*marker.name, marker.at.seconds())).collect();
    assert_eq!(markers, [("marker_1", 2.5), ("bow", 7.5)]);
    assert_eq!((&*cutscene.events()[0].name, cutscene.events()[0].at.seconds()), ("door", 1.5));
}

#[test]
fn a_split_leaves_a_wipe_at_the_start_and_a_mark_at_the_end() {
    let wiped = "camera = \"close\"\nblend = \"1s\"\ntransition = \"wipe\"\nmask = \"iris\"";
    let marked = "length = \"5s\", mark = [0, 0, 1], facing = 20";
    let mut desk = Desk::with(&SCENE.replace("camera = \"close\"", wiped).replace("length = \"5s\"", marked));
    desk.scrub_to(4.5);
    desk.key("Ctrl+K");
    let has = |place: &str| desk.session.document().get(&address(place)).is_some();
    assert_eq!(["shots[1].mask", "shots[2].transition", "shots[2].mask"].map(has), [true, false, false]);
    let ends = ["[0].mark", "[0].facing", "[1].mark", "[1].facing"];
    assert_eq!(ends.map(|end| has(&format!("actors.fox.clips{end}"))), [false, false, true, true]);
}
