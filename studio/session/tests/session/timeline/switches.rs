use std::time::Duration;

use super::desk::{Desk, SCENE, address, assert_near, demo_folder, pose_gap};

#[test]
fn muting_changes_the_preview_and_never_the_file() {
    let mut desk = Desk::new();
    for row in ["Intensity", "chime.ogg", "Clips"] {
        desk.press_button(row, "Mute");
    }
    desk.scrub_to(3.0);
    desk.key("Space");
    desk.session.advance(Duration::from_secs(1));
    assert_eq!(desk.session.frame().lights[0].intensity, 0.0);
    assert!(desk.session.cutscene().unwrap().sounds().is_empty());
    assert_eq!(pose_gap(&desk.frame(1.0), &desk.frame(1.3)), 0.0);
    assert_near(desk.frame(2.5).roles[0].transform.translation.z, -2.0, 1e-5);
    assert_eq!((desk.session.document().to_bytes(), desk.session.undo_label()), (SCENE.into(), None));

    desk.press_button("Intensity", "Mute");
    assert_eq!(desk.session.frame().lights[0].intensity, 4.0);
    let reminder = desk.find("Unmute all").center();
    desk.click(reminder);
    assert!(desk.session.cutscene().unwrap().sounds().len() == 1 && !desk.shows("Unmute all"));
}

#[test]
fn a_solo_stills_everything_else_but_the_cameras() {
    let mut desk = Desk::new();
    desk.press_button("lamp", "Solo");
    let frame = desk.frame(4.0);
    assert_eq!((frame.lights[0].intensity, frame.roles[0].transform.translation.z), (4.0, -4.0));
    assert_eq!(frame.camera.lens.focal_length, 50.0);
    assert!(desk.session.cutscene().unwrap().events().is_empty());

    desk.session.edit("Remove", |document| Ok(document.remove(&address("lights.lamp"))?)).unwrap();
    assert_eq!(desk.frame(5.0).roles[0].transform.translation.z, 0.0, "the solo went with its track");
}

#[test]
fn a_problem_keeps_to_its_own_sound_while_an_earlier_one_is_muted() {
    let mut desk = Desk::with(&format!("{SCENE}[[sounds]]\nat = 1\nfile = 'steps.ogg'\nbus = 'musci'\n"));
    desk.press_button("chime.ogg", "Mute");
    assert!(desk.shows("Unmute all"));
    assert_eq!(desk.session.problems()[0].address, address("sounds[1].bus"));
}

#[test]
fn a_lock_on_one_track_holds_against_the_viewport() {
    for (row, action) in [("Position", "view.drop"), ("Shots", "camera.add_point")] {
        let mut desk = Desk::new();
        desk.press_button(row, "Lock");
        desk.scrub_to(1.0);
        desk.session.select([address("actors.fox")]);
        desk.session.run(action);
        assert_eq!((desk.text().as_str(), desk.notice()), (SCENE, "This track is locked"));
    }
}

#[test]
fn nothing_changes_a_locked_track() {
    let mut desk = Desk::new();
    desk.press_button("fox", "Lock");
    desk.press_button("chime.ogg", "Lock");
    assert!(desk.session.is_locked(&address("sounds[0]")) && !desk.session.is_locked(&address("events[0]")));
    for (row, from) in [("Clips", 2.0), ("Clips", 4.98), ("Position", 5.0), ("fox", 5.0), ("chime.ogg", 5.5)] {
        desk.drag_in(row, from, from + 0.5);
        desk.key("Alt+Right");
        desk.key("Delete");
    }
    let at = desk.at("Position", 2.0);
    desk.double_click(at);
    assert_eq!((desk.text().as_str(), desk.notice()), (SCENE, "This track is locked"));
}

#[test]
fn a_lock_holds_against_keys_and_menus_outside_the_timeline() {
    let mut desk = Desk::new();
    for row in ["fox", "Sounds", "Events"] {
        desk.press_button(row, "Lock");
    }
    desk.scrub_to(1.0);
    desk.session.select([address("actors.fox")]);
    desk.key("S");
    assert_eq!(desk.notice(), "This track is locked");
    desk.session.run("add.event");
    desk.answer("howl");
    desk.session.drop_file(&demo_folder().join("chime.ogg"));
    assert!(desk.session.rename(&address("events[0]"), "out").is_err());
    assert_eq!(desk.text(), SCENE);

    desk.session.select(["actors.fox", "lights.lamp"].map(address));
    desk.key("S");
    assert_eq!(desk.times("lights.lamp.intensity", "at"), [1.0, 2.0, 4.0, 8.0]);
    assert_eq!(desk.times("actors.fox.position", "at"), [0.0, 5.0]);
}
