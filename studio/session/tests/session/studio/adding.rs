use std::time::Duration;

use backlot_authoring::{Compiler, Document, Value};
use backlot_session::Panel;
use backlot_timeline::Time;

use super::{SCENE, Studio};

#[test]
fn everything_in_the_add_menu_compiles_and_undoes() {
    let mut studio = Studio::new();
    std::fs::write(studio.path("inner.cut.toml"), "format = 1\nfps = 10\nduration = 1\n[cameras.a]\n").unwrap();
    studio.seek(2.0);
    let rows = [
        ("Set…", "flame.glb", "sets.flame"),
        ("Actor…", "fox.glb", "actors.fox_2"),
        ("Crowd…", "fox.glb", "extras.crowd"),
        ("Camera", "", "cameras.camera_1"),
        ("Shot", "", "shots[1]"),
        ("Nested cutscene…", "inner", "cutscenes.inner"),
        ("Sun", "", "lights.sun"),
        ("Point light", "", "lights.point"),
        ("Spot light", "", "lights.spot"),
        ("Sound…", "chime.ogg", "sounds[0]"),
        ("Event…", "howl", "events[1]"),
        ("Hold", "", "holds[0]"),
        ("Value for the game…", "tension", "values.tension[0]"),
        ("Trigger box", "", "triggers.trigger"),
        ("Trigger sphere", "", "triggers.trigger_2"),
    ];
    for (item, answer, place) in rows {
        studio.click("Add");
        studio.click(item);
        if !answer.is_empty() {
            studio.enter(answer);
        }
        assert_eq!(studio.session.selection(), [super::address(place)], "{item}: {}", studio.notice());
        studio.assert_sound();
    }
    let cutscene = studio.session.cutscene().unwrap();
    assert_eq!(
        [cutscene.sounds()[0].at, cutscene.events()[1].at, cutscene.shots()[1].at],
        [Time::from_seconds(2.0); 3]
    );
    assert_eq!(studio.get("actors.fox_2.model"), Some("fox.glb".into()));
    rows.iter().for_each(|_| studio.keys("Ctrl+Z"));
    assert_eq!(studio.text(), SCENE);
}

#[test]
fn everything_for_the_sky_and_the_air_compiles_and_undoes() {
    let mut studio = Studio::new();
    let rows = [
        ("an atmosphere", "sky"),
        ("stars", "stars"),
        ("a layer of clouds", "clouds.layer"),
        ("a cloud", "clouds.cloud"),
        ("a shell of clouds", "clouds.shell"),
        ("fog", "fog"),
        ("sparks", "particles.sparks"),
        ("smoke", "particles.smoke"),
        ("dust", "particles.dust"),
        ("a decal", "decals.decal"),
    ];
    for (item, place) in rows {
        ["Add", "Sky and air…", &format!("Add {item}")].iter().for_each(|label| studio.click(label));
        assert_eq!(studio.session.selection(), [super::address(place)], "{item}: {}", studio.notice());
        assert!(!studio.session.problems().iter().any(|problem| problem.is_error()), "{item}");
    }
    let air = &studio.session.frame().air;
    assert!(air.stars.is_some() && air.fog.is_some() && air.clouds.len() == 3 && air.decals.len() == 1);
    rows.iter().for_each(|_| studio.keys("Ctrl+Z"));
    assert_eq!(studio.text(), SCENE);
}

#[test]
fn a_dropped_file_is_added_as_what_it_is_or_refused_by_name() {
    let mut studio = Studio::new();
    std::fs::write(studio.path("broken.glb"), "glTF").unwrap();
    for (file, said) in [("notes.txt", "notes.txt is not"), ("broken.glb", "broken.glb")] {
        studio.session.drop_file(&studio.path(file));
        assert!(studio.notice().contains(said) && studio.text() == SCENE, "{}", studio.notice());
    }
    ["flame.glb", "fox.glb", "chime.ogg"].into_iter().for_each(|file| studio.session.drop_file(&studio.path(file)));
    assert!(["sets.flame", "actors.fox_2", "sounds[0]"].iter().all(|place| studio.get(place).is_some()));
}

#[test]
fn the_browsers_tiles_are_dragged_onto_the_timeline_and_get_thumbnails() {
    let mut studio = Studio::new();
    studio.pick("fox");
    studio.click("Browser");
    studio.find_in(Panel::Browser, "chime.ogg");
    let clips = studio.find_in(Panel::Browser, "Clips");
    studio.click_at(clips);
    let (wave, track) = (studio.find_in(Panel::Browser, "Wave"), studio.find_in(Panel::Timeline, "Walk"));
    studio.drag(wave, track.with_x(1000.0));
    assert_eq!(studio.get("actors.fox.clips[1].clip"), Some("Wave".into()));

    let mut asked = Vec::new();
    while let Some(wanted) = studio.session.wanted_thumbnail() {
        asked.push(wanted.clip.clone().unwrap());
        studio.session.thumbnail_done(wanted, true);
        studio.view();
    }
    asked.sort();
    assert_eq!(asked, ["Cheer", "Conjure", "Idle", "Listen", "Shrug", "Talk", "Walk", "Wave"]);
}

#[test]
fn whatever_is_added_with_one_click_plays_the_same_after_saving() {
    let mut added = 0;
    for action in backlot_session::actions().filter(|action| action.id.starts_with("add.")) {
        let mut studio = Studio::new();
        studio.session.run(action.id);
        let (shown, text) = (studio.session.document(), studio.text());
        let saved = Document::parse(&text, studio.path("scene.cut.toml")).unwrap();
        let [shown, saved] = [shown, &saved].map(|it| Compiler::default().compile(it).cutscene.unwrap().to_bytes());
        assert!(shown == saved, "{}: {text}", action.id);
        added += usize::from(text != SCENE);
    }
    assert!(added >= 20, "{added}");
}

#[test]
fn a_silence_goes_with_the_actor_that_it_is_about() {
    let mut studio = Studio::of(&format!("{SCENE}[[supervisor.silence]]\nwarning = 'hidden'\nactor = 'fox'\n"));
    studio.select(&["actors.fox"]);
    studio.keys("Delete");
    assert_eq!((studio.get("actors"), studio.get("supervisor.silence")), (None, None));
}

#[test]
fn deleting_something_mends_what_named_it() {
    let mut studio = Studio::new();
    studio.pick("close");
    studio.keys("Delete");
    assert_eq!(studio.session.cutscene().unwrap().shots().len(), 1);
    studio.pick("fox");
    studio.keys("Delete");
    assert!(matches!(studio.get("cameras.wide.aim"), Some(Value::List(point)) if point.len() == 3));
    assert_eq!(studio.get("actors"), None);
    studio.assert_sound();
    studio.keys("Ctrl+Z Ctrl+Z");
    assert_eq!(studio.text(), SCENE);
}

#[test]
fn copied_keys_land_on_the_playhead_of_the_selected_thing_and_keep_their_spacing() {
    let mut studio = Studio::new();
    studio.select(&["actors.fox.position[1]", "actors.fox.position[0]"]);
    studio.keys("Ctrl+C");
    studio.pick("lamp");
    studio.seek(2.0);
    studio.keys("Ctrl+V");
    studio.seek(5.0);
    assert_eq!(studio.session.frame().lights[0].position, glam::Vec3::X * 3.0);

    studio.select(&["actors.fox.position[0]", "actors.fox.position[1]"]);
    studio.keys("Ctrl+X");
    assert!(!studio.session.document().is_keyed(&super::address("actors.fox.position")));
    studio.pick("lamp");
    studio.keys("Ctrl+D Ctrl+D");
    assert_eq!(studio.get("lights.lamp_3"), studio.get("lights.lamp"));
    studio.assert_sound();
}

#[test]
fn the_outliner_finds_things_by_name() {
    let mut studio = Studio::new();
    studio.keys("Ctrl+F");
    studio.enter("LAM");
    let place = studio.session.place_of(Panel::Outliner).unwrap();
    let view = studio.view();
    let listed: Vec<_> = view.texts().filter(|(_, rect)| place.contains(rect.center())).map(|(text, _)| text).collect();
    assert_eq!(listed, ["LAM", "1", "Lights", "lamp"]);
}

#[test]
fn the_log_lists_what_playback_and_skipping_fire_and_not_what_scrubbing_passes() {
    let mut studio = Studio::new();
    studio.keys("Alt+8");
    studio.seek(7.0);
    studio.seek(0.0);
    assert!(studio.shows("No events have fired"));
    studio.keys("Space");
    studio.session.advance(Duration::from_secs(2));
    studio.find_in(Panel::Events, "bark");
    studio.click("Skip to the end, as a player would");
    studio.find_in(Panel::Events, "gate");
}

#[test]
fn a_new_cutscene_keeps_its_cast_in_the_picture_until_something_is_placed_by_hand() {
    let mut studio = Studio::new();
    studio.keys("Ctrl+N");
    for _ in 0..3 {
        studio.session.drop_file(&studio.path("fox.glb"));
    }
    let frame = studio.session.frame();
    for fox in &frame.roles {
        let seen = frame.camera.rotation.inverse() * (fox.transform.translation - frame.camera.position);
        assert!(seen.x.abs() < -seen.z * 18.0 / frame.camera.lens.focal_length, "{seen}");
    }
    studio.assert_sound();
    assert!(!studio.text().contains("# "), "{}", studio.text());
    studio.fill("Position", "7");
    let before = (studio.get("actors.fox_3"), studio.get("cameras"));
    studio.session.drop_file(&studio.path("fox.glb"));
    assert_eq!((studio.get("actors.fox_3"), studio.get("cameras")), before);
}
