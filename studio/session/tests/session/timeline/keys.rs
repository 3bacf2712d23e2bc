use backlot_session::canvas::{Button, Motion};
use glam::vec2;

use super::desk::{CONTROL, Desk, SCENE, SHIFT, assert_near};

const INTENSITY: &str = "lights.lamp.intensity";

#[test]
fn moving_a_key_changes_one_line_and_keeps_its_notation() {
    for (row, from, line) in [
        ("Position", 5.0, r#"{ at = "5.5s", value = [0, 0, 0] },  # she stops here"#),
        ("Focal length", 1.0, r#"{ at = "30f", value = 30 },"#),
        ("Focal length", 4.0, r#"{ at = "00:00:04:10", value = 50 },"#),
        ("Focal length", 7.0, "{ at = 7.5, value = 40 },"),
    ] {
        let mut desk = Desk::new();
        desk.drag_in(row, from, from + 0.5);
        assert_eq!(desk.new_lines(), [line]);
        assert_eq!(desk.text().lines().count(), SCENE.lines().count());
    }
}

#[test]
fn a_drag_is_one_undo_step_and_escape_gives_it_up() {
    let mut desk = Desk::new();
    let (from, to) = (desk.at("Intensity", 2.0), desk.at("Intensity", 6.5));
    desk.pull(from, to);
    assert_eq!(desk.times(INTENSITY, "at"), [4.0, 6.5, 8.0]);
    desk.key("Escape");
    desk.send(Motion::Move, to + 40.0);
    desk.send(Motion::Release(Button::Left), to);
    assert_eq!((desk.text().as_str(), desk.session.undo_label()), (SCENE, None));
    assert_eq!(desk.selected(), ["lights.lamp.intensity[0]"]);

    desk.drag(from, to);
    assert_eq!(desk.selected(), ["lights.lamp.intensity[1]"]);
    desk.key("Ctrl+Z");
    assert_eq!((desk.text().as_str(), desk.session.undo_label()), (SCENE, None));
}

#[test]
fn a_key_replaces_the_one_that_it_lands_on_but_not_those_that_it_passes() {
    let mut desk = Desk::new();
    desk.drag_in("Intensity", 2.0, 8.0);
    assert_eq!(desk.times(INTENSITY, "at"), [4.0, 8.0]);
    assert_eq!(desk.number("lights.lamp.intensity[1].value"), 0.0);
}

#[test]
fn keys_stop_at_the_start_and_keep_their_spacing() {
    let mut desk = Desk::new();
    desk.click_in("Intensity", 2.0);
    desk.modifiers = SHIFT;
    desk.click_in("Intensity", 8.0);
    desk.modifiers = Default::default();
    desk.drag_in("Intensity", 8.0, 1.0);
    assert_eq!(desk.times(INTENSITY, "at"), [0.0, 4.0, 6.0]);
}

#[test]
fn a_key_snaps_to_a_cut_unless_control_is_held_and_always_to_a_frame() {
    for (modifiers, landed) in [(Default::default(), 3.0), (CONTROL, 2.95)] {
        let mut desk = Desk::new();
        desk.modifiers = modifiers;
        desk.drag_in("Intensity", 2.0, 2.955);
        assert_eq!(desk.times(INTENSITY, "at")[0], landed);
    }
}

#[test]
fn a_box_selects_across_tracks_and_its_frame_scales_them() {
    let mut desk = Desk::new();
    let (from, to) = (desk.at("Focal length", 0.5), desk.at("Intensity", 4.5));
    desk.drag(from - vec2(0.0, 5.0), to + vec2(0.0, 5.0));
    assert_eq!(desk.selected().len(), 4);
    let handle = vec2(desk.x(4.0) + 14.0, from.y);
    let shrunk = vec2(desk.x(2.5) + 14.0, from.y);
    desk.drag(handle, shrunk);
    assert_eq!(desk.times("cameras.close.focal_length", "at"), [1.0, 2.5, 7.0]);
    assert_eq!(desk.times(INTENSITY, "at"), [1.5, 2.5, 8.0]);
}

#[test]
fn a_heading_moves_all_its_keys_at_one_moment() {
    let keyed = "kind = \"point\"\nrange = [{ at = \"4s\", value = 1 }, { at = \"9s\", value = 2 }]";
    let mut desk = Desk::with(&SCENE.replace("kind = \"point\"", keyed));
    desk.drag_in("lamp", 4.0, 4.5);
    assert_eq!(desk.times(INTENSITY, "at"), [2.0, 4.5, 8.0]);
    assert_eq!(desk.times("lights.lamp.range", "at"), [4.5, 9.0]);
}

#[test]
fn a_double_click_adds_a_key_on_the_curve() {
    let mut desk = Desk::new();
    let at = desk.at("Position", 2.5);
    desk.double_click(at);
    assert_eq!(desk.new_lines(), [r#"{ at = "2.5s", value = [0, 0, -2] },"#]);
}

#[test]
fn a_heading_offers_a_track_for_any_property_that_can_be_keyed() {
    let mut desk = Desk::new();
    desk.scrub_to(2.0);
    desk.press_button("close", "Add a track");
    desk.choose(&["Roll"]);
    assert_eq!(desk.times("cameras.close.roll", "at"), [2.0]);
    desk.find("Roll");

    let before = desk.text();
    desk.press_button("crane", "Add a track");
    desk.choose(&["Position"]);
    assert_eq!(desk.text(), before);
    assert!(desk.notice().contains("rail"), "{}", desk.notice());
}

#[test]
fn the_menu_eases_every_selected_key() {
    let mut desk = Desk::new();
    desk.drag_in("Intensity", 1.0, 5.0);
    let at = desk.at("Intensity", 2.0);
    desk.right_click(at);
    desk.choose(&["Ease to the next key", "Ease in"]);
    // Quadratic: a quarter of the way at half time.
    assert_near(desk.frame(3.0).lights[0].intensity, 1.0, 1e-5);
    assert_near(desk.frame(6.0).lights[0].intensity, 6.0, 1e-5);
}

#[test]
fn arrows_with_alt_nudge_by_a_frame() {
    let mut desk = Desk::new();
    desk.click_in("Intensity", 4.0);
    ["Alt+Right", "Alt+Right", "Alt+Left"].into_iter().for_each(|chord| desk.key(chord));
    assert_eq!(desk.times(INTENSITY, "at"), [2.0, 4.05, 8.0]);
}

#[test]
fn in_slow_motion_keys_are_drawn_and_dropped_where_they_are_seen() {
    let mut desk = Desk::with(&SCENE.replace("fps = 20", "fps = 20\naction_speed = 0.5"));
    desk.drag_in("Intensity", 4.0, 5.5);
    assert_eq!(desk.times(INTENSITY, "at"), [2.75, 4.0, 8.0]);
    desk.drag_in("Focal length", 4.0, 5.5);
    assert_eq!(desk.times("cameras.close.focal_length", "at"), [1.0, 5.5, 7.0]);
    desk.click_in("Intensity", 8.0);
    desk.scrub_to(7.0);
    desk.key("S");
    assert_eq!(desk.times(INTENSITY, "at"), [2.75, 3.5, 4.0, 8.0]);
}

#[test]
fn drags_on_two_tracks_merge_in_git() {
    let folder = tempfile::tempdir().unwrap();
    let (mut ours, mut theirs) = (Desk::new(), Desk::new());
    ours.drag_in("Position", 5.0, 5.5);
    theirs.drag_in("Clips", 8.0, 7.5);
    for (name, text) in [("ours", ours.text()), ("base", SCENE.into()), ("theirs", theirs.text())] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let mut git = std::process::Command::new("git");
    let merged = git.args(["merge-file", "-p", "ours", "base", "theirs"]).current_dir(&folder).output().unwrap();
    ours.drag_in("Clips", 8.0, 7.5);
    assert_eq!(String::from_utf8(merged.stdout).unwrap(), ours.text());
}

#[test]
fn keys_that_have_no_curve_say_their_values() {
    let aim = r#"aim = [{ at = 1, value = "fox" }, { at = 6, value = "fox/head" }]"#;
    let mut desk = Desk::with(&SCENE.replace("aim = [0, 1, -20]", aim));
    let (label, key) = (desk.find("fox/head"), desk.at("Aim", 6.0));
    assert_near(vec2(label.min.x, label.center().y).distance(key), 10.0, 2.0);
}

#[test]
fn boxed_keys_are_cut_and_pasted_at_the_playhead_with_their_spacing() {
    let mut desk = Desk::new();
    let (from, to) = (desk.at("Focal length", 0.5), desk.at("Intensity", 2.5));
    desk.drag(from - vec2(0.0, 5.0), to + vec2(0.0, 5.0));
    desk.key("Ctrl+X");
    desk.scrub_to(5.0);
    desk.key("Ctrl+V");
    assert_eq!(desk.times("cameras.close.focal_length", "at"), [4.0, 5.0, 7.0]);
    assert_eq!(desk.times(INTENSITY, "at"), [4.0, 6.0, 8.0]);
    assert_eq!((desk.frame(5.0).camera.lens.focal_length, desk.frame(6.0).lights[0].intensity), (30.0, 0.0));
}

#[test]
fn deleting_every_key_leaves_a_constant() {
    let mut desk = Desk::new();
    desk.drag_in("Intensity", 1.0, 9.0);
    let at = desk.at("Intensity", 4.0);
    desk.right_click(at);
    desk.choose(&["Delete"]);
    assert_eq!(desk.new_lines(), ["intensity = 0"]);
    assert!(!desk.shows("Intensity"));
}
