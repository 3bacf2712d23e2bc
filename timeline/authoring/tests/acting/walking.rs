//! Rails, gaits, planted feet and the ground.

use glam::Vec3;

use crate::stage::{KNIGHT, MANNEQUIN, Play, Stage, actor, assert_near, shared};

const WINDING: &str = "points = [[0, 0, 0], [1, 0, 3], [4, 0, 4], [6, 0, 1], [12, 0, 0], [12, 0, 30]]";
const START_AND_STOP: &str =
    "[{ at = 0.5, value = 0 }, { at = 2, value = 1.2 }, { at = 4, value = 1.2 }, { at = 5, value = 0 }]";

/// For each time that a joint is within 5 mm of `height`, how far it gets from where it came down.
fn slides(play: &Play, joint: &str, height: f32) -> Vec<f32> {
    let path: Vec<Vec3> = (0..550).map(|step| play.place(joint, f64::from(step) * 0.011)).collect();
    let stances = path.split(|point| point.y > height + 0.005).filter(|stance| stance.len() > 1);
    stances
        .map(|stance| stance.iter().map(|point| (point - stance[0]).with_y(0.0).length()).fold(0.0, f32::max))
        .collect()
}

#[test]
fn an_actor_meets_its_rails_pins_facing_along_it() {
    let play = actor(
        "figure",
        "rail = { points = [[0, 0, 0], [3, 0, 4], [6, 0, 8]], pins = [{ at = 1, point = 0 }, { at = 5, point = 1 }, { at = 8, point = 2 }] }",
    );
    assert_near(play.place("a", 5.0), [3.0, 0.0, 4.0], 1e-3);
    [0.0, 5.0, 10.0].into_iter().for_each(|seconds| assert_near(play.facing("a", seconds), [0.6, 0.0, 0.8], 1e-3));
}

#[test]
fn the_stride_matches_the_speed_with_no_help_from_ik() {
    // The walk covers a metre a cycle, the run three.
    for (speed, cycles) in [(0.8, 0.8), (1.3, 1.3), (4.5, 1.5)] {
        let play = actor(
            "figure",
            &format!("plant_feet = false\nrail = {{ points = [[0, 0, 0], [0, 0, 99]], speed = {speed} }}"),
        );
        let slides = slides(&play, "a/foot.l", 0.1);
        assert!((slides.len() as f32 - cycles * 6.05).abs() <= 1.5, "{} steps at {speed} m/s", slides.len());
        assert!(slides.iter().all(|&slide| slide < 0.03), "{slides:?} at {speed} m/s");
    }
}

#[test]
fn planted_feet_slide_under_two_centimetres_through_bends_starts_and_stops() {
    for speed in ["0.4", "1.1", "3.2", START_AND_STOP] {
        let play = actor("figure", &format!("rail = {{ {WINDING}, speed = {speed} }}"));
        let slides = [slides(&play, "a/foot.l", 0.1), slides(&play, "a/toes.r", 0.0)].concat();
        assert!(slides.len() >= 6 && slides.iter().all(|&slide| slide < 0.02), "{slides:?} at {speed}");
    }
}

#[test]
fn a_gait_follows_position_keys_and_yields_to_clips() {
    let keys = "gaits = ['Walk', 'Idle']\nposition = [{ at = 0, value = [0, 0, 0], ease = 'linear' }, { at = 4, value = [0, 0, 4] }]";
    let play = actor("figure", &format!("{keys}\nclips = [{{ at = 7, clip = 'Wave', length = 2, loop = false }}]"));
    assert_eq!(slides(&play, "a/foot.l", 0.1).len(), 5);
    assert_near(play.place("a/hand.l", 6.0), [0.8, 1.43, 4.0], 0.01);
    assert_near(play.place("a/hand.l", 8.5), [0.2, 2.03, 4.0], 0.01);
}

#[test]
fn feet_stand_on_a_ramp_wherever_the_rail_is_drawn() {
    // The block's top rises along +Z through the origin, 1 in 4.
    let pitch = 0.25f32.atan().to_degrees();
    let ramp = format!(
        "[sets.ramp]\nrotation = [-{pitch}, 0, 0]\npieces = [{{ model = 'block.glb', position = [-2, -1, -2], scale = [4, 1, 20] }}]"
    );
    let play = Stage::new().play(
        6.0,
        &format!("{ramp}\n[actors.a]\nmodel = 'figure.glb'\nrail = {{ points = [[0, 3, 0], [0, 3, 9]], speed = 1 }}"),
    );
    assert_near(play.place("a", 3.0), [0.0, 0.75, 3.0], 1e-3);
    let clearances: Vec<f32> = (30..170)
        .map(|frame| play.place("a/toes.l", f64::from(frame) / 30.0))
        .map(|toes| toes.y - toes.z / 4.0)
        .collect();
    assert!(clearances.iter().all(|&clearance| clearance > -0.01), "{clearances:?}");
    assert!(clearances.iter().filter(|clearance| clearance.abs() < 0.01).count() > 70, "{clearances:?}");
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn stock_walks_and_runs_slide_under_two_centimetres_a_step() {
    let stage = Stage::new();
    for (model, soles) in [(KNIGHT, ["a/foot.l", "a/toes.r"]), (MANNEQUIN, ["a/DEF-foot.L", "a/DEF-toe.R"])] {
        let actor = format!("[actors.a]\nmodel = '{}'", shared(model));
        let rest = stage.play(1.0, &actor);
        for speed in ["0.8", "3.5", START_AND_STOP] {
            let play = stage.play(6.1, &format!("{actor}\nrail = {{ {WINDING}, speed = {speed} }}"));
            let slides = soles.map(|sole| slides(&play, sole, rest.place(sole, 0.0).y)).concat();
            assert!(slides.len() >= 4 && slides.iter().all(|&slide| slide < 0.02), "{model} at {speed}: {slides:?}");
        }
    }
}
