//! Rails that are started in the inspector.

use backlot_authoring::Value;
use backlot_session::Panel;
use glam::{Vec3, vec3};

use super::{SCENE, Studio};

fn hare(clips: &str) -> Studio {
    let hare =
        format!("[actors.hare]\nmodel = 'fox.glb'\nposition = [1, 0, 2]\nrotation = [0, 90, 0]\nclips = [{clips}]\n");
    let mut studio = Studio::of(&format!("{SCENE}{hare}"));
    studio.select(&["actors.hare"]);
    studio.seek(1.0);
    studio.click_end("Rail");
    studio.assert_sound();
    studio
}

#[test]
fn an_actors_new_rail_is_a_walk_from_the_playhead_the_way_that_it_faces() {
    let mut studio = hare("{ at = 0, clip = 'Idle', length = 8 }");
    assert!(studio.get("actors.hare.clips").is_none() && studio.notice().contains("idle clips"));
    studio.click_end("Points");
    for (seconds, x) in [(0.5, 1.0), (2.5, 2.5), (5.5, 5.5), (8.0, 7.0)] {
        studio.seek(seconds);
        let place = studio.session.frame().roles[1].transform;
        assert!(place.translation.distance(vec3(x, 0.0, 2.0)) < 0.01, "{seconds}: {place:?}");
        assert!((place.rotation * Vec3::Z).distance(Vec3::X) < 0.01, "{seconds}: {place:?}");
    }
    assert!(studio.session.cutscene().unwrap().roles()[1].part().performance.gait.is_some());
}

#[test]
fn its_other_clips_stay_and_play_over_the_walk() {
    let studio = hare("{ at = 0, clip = 'Idle', length = 8 }, { at = 5, clip = 'Wave' }");
    assert_eq!(studio.get("actors.hare.clips[0].clip"), Some("Wave".into()));
    assert_eq!(studio.get("actors.hare.gaits"), Some(true.into()));
}

#[test]
fn each_new_pin_takes_the_free_point_that_is_passed_nearest() {
    let mut studio = Studio::of(&format!("{SCENE}[cameras.dolly.rail]\npoints = [[0, 1, 0], [4, 1, 0], [8, 1, 0]]\n"));
    for seconds in [3.0, 7.0] {
        studio.select(&["cameras.dolly.rail"]);
        studio.seek(seconds);
        studio.click_end("Pins");
    }
    let pins = studio.get("cameras.dolly.rail.pins").unwrap();
    let points = pins.as_list().unwrap().iter().filter_map(|pin| pin.get("point").and_then(Value::as_number));
    assert_eq!(points.collect::<Vec<_>>(), [0.0, 1.0, 2.0]);
}

#[test]
fn one_click_turns_over_a_switch_that_was_left_to_the_compiler() {
    let mut studio = hare("{ at = 0, clip = 'Idle', length = 8 }");
    for (actor, is_walking) in [("hare", true), ("fox", false)] {
        for (label, key) in [("Gaits", "gaits"), ("Ground", "ground"), ("Plant feet", "plant_feet")] {
            studio.select(&[&format!("actors.{actor}")]);
            assert!(!studio.shows("Automatic"));
            let name = studio.find_within(studio.session.place_of(Panel::Inspector).unwrap(), label);
            studio.click_at(name.center().with_x(name.max.x + 13.0));
            assert_eq!(studio.get(&format!("actors.{actor}.{key}")), Some((!is_walking).into()), "{actor}'s {key}");
            studio.keys("Ctrl+Z");
        }
    }
}

#[test]
fn changing_a_walkers_offset_keeps_its_rail() {
    let mut studio = hare("{ at = 0, clip = 'Idle', length = 8 }");
    studio.keys("S");
    studio.fill("Position", "0.5");
    let place = studio.session.frame().roles[1].transform.translation;
    assert!(place.distance(vec3(1.0, 0.0, 2.5)) < 0.01, "{place}");
}
