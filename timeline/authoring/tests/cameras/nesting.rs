use backlot_timeline::Time;
use glam::Vec3;

use crate::stage::{Stage, WALKER, assert_at, assert_pixel, walker};

const INNER: &str = r#"
events = [{ at = 1, name = "skipped" }, { at = 4, name = "bell" }]
sounds = [{ at = 3, file = "bell.ogg" }]
shots = [{ at = 0, camera = "track" }, { at = 6, camera = "still" }]
cameras.track.rail.points = [[0, 1, 5], [10, 1, 5]]
cameras.still.position = [0, 9, 0]
lights.lamp = { kind = "point", intensity = [{ at = 0, value = 0, ease = "linear" }, { at = 10, value = 100 }] }
"#;

/// Shows the inner cutscene's 2 s to 10 s from 3 s to 7 s.
const PLACED: &str = "[cutscenes.walk]\nfile = \"parts/inner.cut.toml\"\nat = 3\noffset = 2\nspeed = 2\n";

fn stage() -> Stage {
    let stage = Stage::new();
    std::fs::create_dir(stage.path("parts")).unwrap();
    std::fs::write(stage.path("parts/bell.ogg"), include_bytes!("../../../../assets/demo/chime.ogg")).unwrap();
    stage.write("parts/inner.cut.toml", &format!("{INNER}{}", WALKER.replace("figure", "../figure")));
    stage
}

#[test]
fn a_nested_cutscene_brings_its_edit_actors_lights_sounds_and_events() {
    let shots = r#"shots = [{ at = 0, camera = "own" }, { at = 3, cutscene = "walk" }, { at = 7, camera = "own" }]"#;
    for film in stage().film(&format!("{shots}\n[cameras.own]\n{PLACED}")) {
        assert_eq!([1.0, 4.0, 5.0, 7.0].map(|at| film.name(at)), ["own", "walk/track", "walk/still", "own"]);
        assert_eq!(film.0.cuts(), [3.0, 5.0, 7.0].map(Time::from_seconds));
        let frame = film.frame(4.0);
        assert_at(frame.camera.position, [4.0, 1.0, 5.0]);
        assert_at(frame.roles[0].transform.translation, walker(4.0, 0.0));
        assert_eq!([2.9, 4.0, 7.0].map(|at| film.frame(at).lights[0].intensity), [0.0, 40.0, 0.0]);
        assert_eq!([2.9, 3.0, 7.0].map(|at| film.frame(at).roles[0].visible), [false, true, false]);
        assert_eq!((film.0.roles()[0].name(), film.0.roles()[0].model()), ("walk/hero", "figure.glb"));
        let (events, sounds) = (film.0.events(), film.0.sounds());
        assert_eq!((events.len(), &*events[0].name, events[0].at), (1, "bell", Time::from_seconds(4.0)));
        assert_eq!((&*sounds[0].file, sounds[0].at), ("parts/bell.ogg", Time::from_seconds(3.5)));
    }
}

#[test]
fn a_length_trims_it_and_stay_keeps_it_on_stage() {
    for film in stage().film(&format!("{PLACED}length = 0.5\nstay = true")) {
        for (at, inner) in [(0.0, 2.0), (9.0, 3.0)] {
            assert!(film.frame(at).roles[0].visible);
            assert_at(film.frame(at).roles[0].transform.translation, walker(inner, 0.0));
        }
        assert!(film.0.events().is_empty());
    }
}

#[test]
fn an_outer_camera_films_a_nested_actor() {
    for (lag, inner) in [("", 4.0), ("look_ahead = 0.5", 5.0)] {
        for film in stage().film(&format!(
            "[cameras.own]\nposition = [0, 2, 9]\naim = \"walk/hero/head\"\n{lag}\n{PLACED}{}",
            WALKER.replace("14", "-14")
        )) {
            assert_pixel(film.pixel(4.0, walker(inner, 1.5)), [960.0, 540.0]);
        }
    }
}

#[test]
fn nesting_goes_deeper_and_multiplies_speeds() {
    let stage = stage();
    stage.write("middle.cut.toml", PLACED);
    for film in stage.film("action_speed = 0.5\n[cutscenes.act]\nfile = \"middle.cut.toml\"\nspeed = 4") {
        assert_eq!(film.name(2.0), "act/walk/track");
        assert_at(film.camera(2.0).position, Vec3::new(4.0, 1.0, 5.0));
        assert_eq!(film.0.events()[0].at, Time::from_seconds(2.0));
    }
}

#[test]
fn a_cycle_is_an_error() {
    let stage = stage();
    stage.write("other.cut.toml", "cutscenes.back.file = \"scene.cut.toml\"");
    for file in ["scene", "other"] {
        let compilation = stage.compile(&format!("cutscenes.inner.file = \"{file}.cut.toml\""));
        assert!(compilation.cutscene.is_none());
        assert!(compilation.problems[0].message.contains("itself"), "{:?}", compilation.problems);
    }
}

#[test]
fn a_shot_looks_through_a_nested_camera_whatever_its_own_edit_does() {
    let stage = stage();
    stage.write("middle.cut.toml", &format!("[cameras.unused]\n{PLACED}"));
    let shots = r#"shots = [{ camera = "walk/still" }, { at = 5.5, camera = "act/walk/track", blend = 1 }]"#;
    let body = format!("{shots}\n[cameras.walk]\n{PLACED}[cutscenes.act]\nfile = \"middle.cut.toml\"\nat = 1");
    for film in stage.film(&body) {
        assert_eq!([4.0, 7.0].map(|at| film.name(at)), ["walk/still", "act/walk/track"]);
        assert_at(film.camera(4.0).position, [0.0, 9.0, 0.0]);
        assert_at(film.camera(6.0).position, [3.0, 5.0, 2.5]);
        assert_at(film.camera(7.0).position, [8.0, 1.0, 5.0]);
    }

    let mut document = stage.write("scene.cut.toml", &body);
    document.rename(&"cameras.walk".parse().unwrap(), "own").unwrap();
    document.rename(&"cutscenes.act".parse().unwrap(), "finale").unwrap();
    let camera = |shot| document.get(&format!("shots[{shot}].camera").parse().unwrap()).unwrap().as_text().unwrap();
    assert_eq!([0, 1].map(camera), ["walk/still", "finale/walk/track"]);
}

#[test]
fn a_cutscene_split_on_an_event_fires_it_once() {
    let file = "file = \"parts/inner.cut.toml\"";
    let halves = format!("[cutscenes.a]\n{file}\nlength = 4\n[cutscenes.b]\n{file}\nat = 5\noffset = 4");
    for film in stage().film(&halves) {
        let events: Vec<_> = film.0.events().iter().map(|event| (&*event.name, event.at.seconds())).collect();
        assert_eq!(events, [("skipped", 1.0), ("bell", 5.0)]);
    }
}

#[test]
fn a_cutscene_that_plays_to_the_end_keeps_its_screen_shader_in_the_last_frame() {
    let stage = Stage::new();
    stage.write("inner.cut.toml", "cameras.main = {}\neffects.fringe.shader = 'color_fringe'");
    for film in stage.film("cutscenes.inner.file = 'inner.cut.toml'") {
        assert_eq!([9.9, 10.0].map(|at| film.frame(at).treatment.effects.len()), [1, 1]);
    }
}

#[test]
fn a_frozen_cutscene_is_seen() {
    for film in stage().film("action_speed = 0\ncutscenes.walk = { file = \"parts/inner.cut.toml\", offset = 5 }") {
        assert!(film.frame(3.0).roles[0].visible);
        assert_at(film.camera(3.0).position, [5.0, 1.0, 5.0]);
    }
}
