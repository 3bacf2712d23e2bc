use backlot_session::{Cargo, Panel};

use super::desk::{ALT, Desk, SCENE, assert_near, demo_folder, pose_gap};

const CLIPS: &str = "actors.fox.clips";

#[test]
fn a_clip_dragged_over_another_crossfades_with_it() {
    let (mut desk, apart) = (Desk::new(), Desk::new());
    desk.drag_in("Clips", 8.0, 6.0);
    assert_eq!(desk.new_lines(), [r#"{ at = "4s", clip = "Idle", length = "4s" },"#]);
    let (walking, idling) = (apart.frame(4.5), apart.frame(6.5));
    let joints = desk.frame(4.5).roles.remove(0).pose.into_iter().enumerate();
    for (joint, mixed) in joints {
        let halfway = walking.roles[0].pose[joint].rotation.slerp(idling.roles[0].pose[joint].rotation, 0.5);
        assert_near(mixed.rotation.dot(halfway).abs(), 1.0, 1e-5);
    }
    assert!(pose_gap(&walking, &idling) > 0.1);
}

#[test]
fn trimming_either_end_leaves_the_rest_playing_as_it_did() {
    let (mut desk, before) = (Desk::new(), Desk::new());
    desk.drag_in("Clips", 0.02, 1.37);
    desk.drag_in("Clips", 4.98, 4.48);
    assert_eq!((desk.times(CLIPS, "at")[0], desk.times(CLIPS, "length")[0]), (1.35, 3.15));
    for seconds in [1.35, 2.1, 4.4] {
        assert_near(pose_gap(&desk.frame(seconds), &before.frame(seconds)), 0.0, 1e-4);
    }
    assert!(pose_gap(&desk.frame(4.8), &before.frame(4.8)) > 0.01);
}

#[test]
fn a_clip_cannot_be_trimmed_away() {
    let mut desk = Desk::new();
    desk.drag_in("Clips", 9.98, 2.0);
    assert_eq!(desk.times(CLIPS, "length"), [5.0, 0.05]);
}

#[test]
fn slipping_moves_the_footage_and_not_the_clip() {
    let (mut desk, before) = (Desk::new(), Desk::new());
    desk.modifiers = ALT;
    desk.drag_in("Clips", 2.0, 2.3);
    assert_eq!((desk.times(CLIPS, "at")[0], desk.times(CLIPS, "length")[0]), (0.0, 5.0));
    assert_near(pose_gap(&desk.frame(2.4), &before.frame(2.1)), 0.0, 1e-4);
    assert!(pose_gap(&desk.frame(2.4), &before.frame(2.4)) > 0.01);
}

#[test]
fn splitting_changes_no_pose_at_any_speed_or_in_reverse() {
    for extra in ["", ", speed = 1.5", ", reverse = true", ", from = \"0.2s\", to = \"0.9s\"", ", loop = false"] {
        let scene = SCENE.replace("length = \"5s\"", &format!("length = \"5s\"{extra}"));
        let (mut desk, before) = (Desk::with(&scene), Desk::with(&scene));
        desk.click_in("Clips", 2.0);
        desk.scrub_to(2.35);
        desk.key("Ctrl+K");
        assert_eq!(desk.times(CLIPS, "at"), [0.0, 2.35, 6.0]);
        assert_eq!((desk.selected(), desk.times("shots", "at").len()), (vec!["actors.fox.clips[1]".into()], 3));
        for seconds in [1.1, 2.3, 2.35, 2.6, 4.85] {
            assert_near(pose_gap(&desk.frame(seconds), &before.frame(seconds)), 0.0, 5e-3);
        }
    }
}

#[test]
fn scaling_clips_slows_them_to_match() {
    let (mut desk, before) = (Desk::new(), Desk::new());
    desk.drag_in("Clips", 5.5, 3.0);
    desk.modifiers = super::desk::SHIFT;
    desk.click_in("Clips", 8.0);
    let [from, to] = [10.0, 5.0].map(|seconds| desk.at("Clips", seconds) + glam::vec2(13.0, 0.0));
    desk.drag(from, to);
    assert_eq!((desk.times(CLIPS, "at"), desk.times(CLIPS, "length")), (vec![0.0, 3.0], vec![2.5, 2.0]));
    assert_near(pose_gap(&desk.frame(1.1), &before.frame(2.2)), 0.0, 1e-4);
}

#[test]
fn a_clip_is_added_at_the_playhead_from_a_menu_of_the_models_own() {
    let mut desk = Desk::new();
    desk.scrub_to(4.5);
    desk.key("A");
    desk.choose(&["Wave"]);
    assert_eq!(desk.new_lines(), [r#"{ at = "4.5s", clip = "Wave" },"#]);
    assert_eq!(desk.selected(), ["actors.fox.clips[1]"]);
}

#[test]
fn clips_and_sounds_land_where_they_are_dropped() {
    let mut desk = Desk::new();
    let wave = Cargo::Clip { model: demo_folder().join("fox.glb"), name: "Wave".into() };
    let (on_fox, on_lamp) = (desk.at("Position", 3.0), desk.at("lamp", 1.5));
    assert_eq!(desk.session.offer(&wave, Panel::Timeline, on_fox), Ok(true));
    assert!(desk.session.offer(&wave, Panel::Timeline, on_lamp).is_err());
    assert_eq!(desk.session.offer(&Cargo::Sound(demo_folder().join("steps.ogg")), Panel::Timeline, on_lamp), Ok(true));
    assert_eq!(desk.new_lines(), [r#"{ at = "3s", clip = "Wave" },"#, r#"at = "1.5s""#, r#"file = "steps.ogg""#]);
    desk.find("steps.ogg");
}

#[test]
fn a_sound_takes_its_gain_along_and_may_start_early() {
    let mut desk = Desk::new();
    desk.drag_in("chime.ogg", 5.5, 0.1);
    assert_eq!((desk.times("sounds", "at"), desk.times("sounds[0].gain", "at")), (vec![-0.4], vec![-0.4, 0.6]));
}

#[test]
fn a_clips_menu_has_its_switches_and_its_models_other_clips() {
    let mut desk = Desk::new();
    let at = desk.at("Clips", 8.0);
    desk.right_click(at);
    desk.choose(&["Reverse"]);
    desk.right_click(at);
    desk.choose(&["Replace with", "Wave"]);
    assert_eq!(desk.new_lines(), [r#"{ at = "6s", clip = "Wave", length = "4s", reverse = true },"#]);
}

#[test]
fn a_nested_cutscene_is_as_long_as_its_file_and_trims_like_a_clip() {
    let folder = tempfile::tempdir().unwrap();
    let inner = folder.path().join("inner.cut.toml");
    let rising = "intensity = [{ at = 0, value = 0, ease = \"linear\" }, { at = 4, value = 4 }]";
    std::fs::write(&inner, format!("format = 1\nfps = 20\nduration = 4\n[lights.dawn]\nkind = \"point\"\n{rising}\n"))
        .unwrap();
    let mut desk = Desk::with(&format!("{SCENE}\n[cutscenes.dawn]\nfile = '{}'\nat = \"1s\"\n", inner.display()));
    desk.drag_in("dawn", 1.02, 2.52);
    assert_eq!(desk.new_lines()[2..], [r#"at = "2.5s""#, r#"length = "2.5s""#, r#"offset = "1.5s""#]);
    assert_near(desk.frame(3.0).lights[1].intensity, 2.0, 1e-5);
}
