//! Looking, reaching and holding.

use glam::{Quat, Vec3};

use crate::stage::{Stage, actor, assert_near};

fn yawed(degrees: f32) -> Vec3 {
    Quat::from_rotation_y(degrees.to_radians()) * Vec3::Z
}

#[test]
fn head_and_eyes_point_at_the_target() {
    let target = Vec3::new(3.0, 2.5, 1.0);
    let play = actor("figure", "rotation = [0, 30, 0]\nclips = [{ clip = 'Walk' }]\nlook_at.target = [3, 2.5, 1]");
    for joint in ["a/head", "a/eye.l", "a/eye.r"] {
        assert_near(play.facing(joint, 0.3), (target - play.place(joint, 0.3)).normalize(), 1e-4);
    }
}

#[test]
fn a_look_is_weighted_and_limited_and_the_eyes_do_the_rest() {
    let look = |keys: &str| actor("figure", &format!("look_at = {{ target = [1000, 1.7, 0], {keys} }}"));
    let limited = look("limit = [40, 40], eye_limit = [20, 20]");
    assert_near(limited.facing("a/neck", 0.0), yawed(20.0), 1e-4);
    assert_near(limited.facing("a/head", 0.0), yawed(40.0), 1e-4);
    assert_near(limited.facing("a/eye.l", 0.0), yawed(60.0), 1e-4);
    assert_near(look("limit = [120, 40], weight = 0.5").facing("a/head", 0.0), yawed(45.0), 1e-4);
}

#[test]
fn a_target_that_passes_behind_does_not_snap_the_head() {
    let play = actor(
        "figure",
        "look_at.target = [{ at = 0, value = [4, 1.7, -2], ease = 'linear' }, { at = 8, value = [-4, 1.7, -2] }]",
    );
    let facings: Vec<Vec3> = (0..240).map(|frame| play.facing("a/head", f64::from(frame) / 30.0)).collect();
    assert!(facings.windows(2).all(|pair| pair[0].angle_between(pair[1]) < 4f32.to_radians()));
    assert!(facings[0].x > 0.9 && facings[239].x < -0.9);
}

#[test]
fn two_actors_may_look_at_each_other() {
    let actor = |name, x, other| {
        format!(
            "[actors.{name}]\nmodel = 'figure.glb'\nposition = [{x}, 0, {x}]\nrotation = [0, {}, 0]\nlook_at.target = '{other}'\n",
            x * 90
        )
    };
    let play = Stage::new().play(1.0, &(actor("a", 0, "b") + &actor("b", 2, "a")));
    assert_near(play.facing("a/head", 0.0), yawed(45.0), 1e-4);
    assert_near(play.facing("b/head", 0.0), yawed(225.0), 1e-4);
}

#[test]
fn a_hand_reaches_its_target_with_its_bones_unstretched_even_in_a_mirror() {
    for (scale, x) in [("1", 0.3), ("[-1, 1, 1]", -0.3)] {
        let play = actor(
            "figure",
            &format!("scale = {scale}\nik = [{{ joint = 'hand.l', target = [{x}, 1.3, 0.35], pole = [{x}, -9, 0] }}]"),
        );
        let [shoulder, elbow, hand] = ["a/upperarm.l", "a/lowerarm.l", "a/hand.l"].map(|joint| play.place(joint, 0.0));
        assert_near(hand, [x, 1.3, 0.35], 1e-5);
        assert!((shoulder.distance(elbow) - 0.3).abs() < 1e-5 && elbow.y < hand.y);
    }
}

#[test]
fn reaching_is_weighted_and_stops_at_arms_length() {
    let hand = |keys: &str| actor("figure", &format!("ik = [{{ joint = 'hand.l', {keys} }}]")).place("a/hand.l", 0.0);
    assert_near(hand("target = [0.2, 1.5, 0.4], weight = 0.5"), [0.5, 1.5, 0.2], 1e-5);
    assert_near(hand("target = [0.2, 1.5, 9]"), [0.2, 1.5, 0.6], 1e-3);
}

#[test]
fn a_lifted_foot_stays_level_and_its_knee_goes_forward() {
    let play = actor("figure", "ik = [{ joint = 'foot.l', target = [0.1, 0.5, 0] }]");
    assert_near(play.place("a/toes.l", 0.0), [0.1, 0.4, 0.12], 1e-5);
    assert_near(play.place("a/lowerleg.l", 0.0), [0.1, 0.75, 0.14f32.sqrt()], 1e-5);
}

#[test]
fn a_prop_is_handed_over_and_then_stays_where_it_is_let_go() {
    let play = Stage::new().play(
        8.0,
        "[actors.prop]\nmodel = 'block.glb'\nposition = [5, 5, 5]\n\
         attach = [{ at = 1, to = 'a/hand.l', position = [0, 0, 0.1] }, { at = 2, to = 'b/hand.r', blend = 1 }, { at = 5 }, { at = 6, to = 'b', keep = true }]\n\
         [actors.a]\nmodel = 'figure.glb'\nscale = 2\n\
         [actors.b]\nmodel = 'figure.glb'\nposition = [{ at = 0, value = [0, 0, 0], ease = 'linear' }, { at = 8, value = [0, 0, 8] }]",
    );
    let expected = [
        (0.5, [5.0; 3]),
        (1.5, [1.6, 3.0, 0.1]),
        (2.5, [0.4, 2.25, 1.3]),
        (4.0, [-0.8, 1.5, 4.0]),
        (5.9, [-0.8, 1.5, 5.0]),
        (7.0, [-0.8, 1.5, 6.0]),
    ];
    expected.into_iter().for_each(|(seconds, place)| assert_near(play.place("prop", seconds), place, 1e-5));
    assert_eq!(play.at("prop", 1.5).scale, Vec3::ONE);
}

#[test]
fn one_hand_reaches_for_what_the_other_holds_after_its_own_reach() {
    let play = Stage::new().play(
        1.0,
        "[actors.a]\nmodel = 'figure.glb'\n\
         ik = [{ joint = 'hand.r', target = [0, 1.3, 0.3], rotation = [0, 0, 0] }, { joint = 'hand.l', target = 'staff/block', offset = [0, 0.2, 0] }]\n\
         [actors.staff]\nmodel = 'block.glb'\nattach = [{ to = 'a/hand.r' }]",
    );
    assert_near(play.place("a/hand.l", 0.0), [0.0, 1.5, 0.3], 1e-5);
}
