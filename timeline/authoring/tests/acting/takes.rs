//! Placement, and clips on the timeline.

use backlot_timeline::{Clocks, Frame, Skinning, Time, evaluate};
use glam::{Quat, Vec3};

use crate::figure::{add_clip, machine};
use crate::stage::{Stage, actor, assert_near};

/// Checks how far the clip `slide` has played at some times.
#[track_caller]
fn assert_slides(keys: &str, expected: &[(f64, f32)]) {
    let play = actor("machine", &format!("clips = [{{ at = 1, clip = 'slide', {keys} }}]"));
    for &(seconds, x) in expected {
        assert_near(play.place("a/base", seconds), [x, 0.0, 0.0], 1e-5);
    }
}

fn tip_at(degrees: f32) -> Vec3 {
    Quat::from_rotation_y(degrees.to_radians()) * Vec3::X
}

#[test]
fn an_actor_is_scaled_then_rolled_pitched_and_yawed_then_moved() {
    let play = actor(
        "machine",
        "position = [1, 2, 3]\nrotation = [90, 90, 90]\nscale = [2, 1, 1]\nskinning = 'dual_quaternion'",
    );
    // +X goes to +Y under the roll, to +Z under the pitch and back to +X under the yaw.
    assert_near(play.place("a/tip", 5.0), [3.0, 2.0, 3.0], 1e-5);
    assert_eq!(play.0.roles()[0].skinning(), Skinning::DualQuaternion);
}

#[test]
fn a_yaw_typed_from_0_to_720_turns_twice_in_the_export_too() {
    let source = actor(
        "machine",
        "rotation = [{ at = 0, value = [0, 0, 0], ease = 'linear' }, { at = 8, value = [0, 720, 0] }]",
    );
    for play in [source.export(1e-4).0, source] {
        (0..=8).for_each(|second: u8| {
            assert_near(play.place("a/tip", second.into()), tip_at(90.0 * f32::from(second)), 1e-5)
        });
    }
}

#[test]
fn the_first_pose_holds_before_a_clip_and_the_last_after_it() {
    assert_slides("speed = 1", &[(0.0, 0.0), (1.25, 0.25), (2.0, 1.0), (9.0, 1.0)]);
    let play = actor("machine", "clips = [{ at = 1, clip = 1 }, { at = 5, clip = 0 }]");
    assert_near(play.place("a/base", 0.0), [0.0, 1.0, 0.0], 1e-6);
    assert_near(play.place("a/base", 4.9), [0.0, 2.0, 0.0], 1e-6);
    assert_near(play.place("a/base", 5.0), [0.0; 3], 1e-6);
}

#[test]
fn a_longer_length_loops_and_whole_loops_end_on_the_last_pose() {
    assert_slides("length = 2.5", &[(2.0, 0.0), (2.75, 0.75), (9.0, 0.5)]);
    assert_slides("length = 3", &[(3.5, 0.5), (4.0, 1.0)]);
}

#[test]
fn a_clip_is_trimmed_sped_up_reversed_offset_and_held() {
    assert_slides("from = 0.2, to = 0.6, length = 1", &[(0.0, 0.2), (1.3, 0.5), (1.5, 0.3)]);
    assert_slides("speed = 0.25", &[(3.0, 0.5), (6.0, 1.0)]);
    assert_slides("reverse = true, to = 0.8", &[(0.0, 0.8), (1.3, 0.5), (5.0, 0.0)]);
    assert_slides("offset = 0.7, length = 1", &[(1.0, 0.7), (1.5, 0.2)]);
    assert_slides("loop = false, length = 3", &[(1.5, 0.5), (2.5, 1.0)]);
    assert_slides("speed = 0, from = 0.4, length = 2", &[(1.0, 0.4), (2.9, 0.4)]);
}

#[test]
fn only_an_idle_plays_on_through_a_hold() {
    for (idle, x) in [(false, 0.25), (true, 0.75)] {
        let play = actor("machine", &format!("clips = [{{ clip = 'slide', length = 5, idle = {idle} }}]"));
        let mut frame = Frame::default();
        evaluate(&play.0, Clocks::new(Time::from_seconds(0.25), Time::from_seconds(2.5)), &mut frame);
        assert_near(frame.roles[0].pose[0].translation, [x, 0.0, 0.0], 1e-6);
    }
}

#[test]
fn step_linear_and_cubic_keys_follow_gltf() {
    let play = actor("machine", "clips = [{ clip = 'jump' }, { at = 2, clip = 'cube' }, { at = 4, clip = 'swing' }]");
    assert_near(play.place("a/base", 0.1), [0.1, 0.0, 0.0], 1e-7);
    assert_near(play.place("a/base", 0.199), [0.1, 0.0, 0.0], 1e-7);
    assert_near(play.place("a/base", 2.3), [0.027, 0.0, 0.0], 1e-6);
    assert_near(play.place("a/tip", 4.31), tip_at(37.2), 1e-6);
}

#[test]
fn negating_keys_of_a_linear_clip_changes_no_pose() {
    let (stage, mut model) = (Stage::new(), machine());
    for pattern in 0..32 {
        let mut channel = model.clips[2].channels[0].clone();
        let negated = channel.values.iter_mut().enumerate().filter(|(index, _)| pattern >> (index / 4) & 1 == 1);
        negated.for_each(|(_, value)| *value = -*value);
        add_clip(&mut model, &format!("signs {pattern}"), vec![channel]);
    }
    stage.add("signs.glb", &model);
    let clips: String = (0..32).map(|pattern| format!("{{ at = {pattern}, clip = 'signs {pattern}' }},")).collect();
    let play = stage.play(32.0, &format!("[actors.a]\nmodel = 'signs.glb'\nclips = [{clips}]"));
    for step in (0..320).map(|step| f64::from(step) / 10.0 + 0.03) {
        assert_near(play.place("a/tip", step), tip_at(120.0 * step.fract() as f32), 1e-5);
    }
}

#[test]
fn a_crossfade_is_a_smoothstep_over_the_overlap_or_the_ease_named() {
    for (ease, share) in [("smooth", 0.15625), ("linear", 0.25)] {
        let play = actor(
            "machine",
            &format!(
                "clips = [{{ clip = 'zero', length = 3 }}, {{ at = 1, clip = 'ninety', length = 4, ease = '{ease}' }}]"
            ),
        );
        for (seconds, share) in [(1.0, 0.0), (1.5, share), (2.0, 0.5), (3.0, 1.0)] {
            assert_near(play.place("a/tip", seconds), tip_at(90.0 * share), 1e-5);
        }
    }
}

#[test]
fn no_clip_wins_by_coming_last_and_nothing_jumps_as_a_third_joins() {
    let takes = [
        "{ clip = 'ninety', length = 4 }",
        "{ at = 1, clip = 'tilt', length = 4 }",
        "{ at = 2, clip = 'zero', length = 4 }",
    ];
    let play = |order: [usize; 3]| actor("machine", &format!("clips = [{}]", order.map(|take| takes[take]).join(",")));
    let (first, second) = (play([0, 1, 2]), play([2, 0, 1]));
    for seconds in [1.0, 2.0, 3.0, 4.0, 5.0] {
        assert_near(first.place("a/tip", seconds), second.place("a/tip", seconds), 1e-6);
        assert_near(first.place("a/tip", seconds - 1e-4), first.place("a/tip", seconds + 1e-4), 1e-3);
    }
    let together = actor("machine", "clips = [{ clip = 'zero' }, { clip = 'ninety', weight = 2 }, { clip = 'zero' }]");
    assert_near(together.place("a/tip", 0.5), tip_at(45.0), 1e-5);
}

#[test]
fn a_clip_inside_a_longer_one_fades_in_and_out() {
    let play =
        actor("machine", "clips = [{ clip = 'zero', length = 9 }, { at = 2, clip = 'ninety', length = 3, fade = 1 }]");
    for (seconds, degrees) in [(2.0, 0.0), (2.5, 45.0), (3.5, 90.0), (4.5, 45.0), (5.0, 0.0)] {
        assert_near(play.place("a/tip", seconds), tip_at(degrees), 1e-5);
    }
}

#[test]
fn morph_weights_come_from_clips_unless_they_are_keyed() {
    assert_eq!(actor("machine", "clips = [{ clip = 'grin' }]").role("a", 0.25).morph_weights, [0.25]);
    let keyed =
        "clips = [{ clip = 'grin' }]\nmorphs.smile = [{ at = 0, value = 1, ease = 'linear' }, { at = 1, value = 0 }]";
    assert_eq!(actor("machine", keyed).role("a", 0.25).morph_weights, [0.75]);
}
