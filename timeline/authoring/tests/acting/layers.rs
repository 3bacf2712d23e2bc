//! Layers, and keys on single joints.

use glam::Vec3;

use crate::stage::{actor, assert_near};

#[test]
fn an_override_moves_only_the_joints_in_its_mask() {
    let layered = |mask: &str| {
        actor(
            "machine",
            &format!(
                "clips = [{{ clip = 'rise' }}]\nlayers = [{{ {mask}, clips = [{{ clip = 'ninety' }}, {{ clip = 'slide', weight = 1e-9 }}] }}]"
            ),
        )
    };
    assert_near(layered("mask = 'arm'").place("a/tip", 0.5), [0.0, 1.5, -1.0], 1e-5);
    assert_near(layered("except = 'arm'").place("a/tip", 0.5), [1.0, 1.5, 0.0], 1e-5);
    let play =
        actor("machine", "clips = [{ clip = 'rise' }]\nlayers = [{ mask = 'arm', clips = [{ clip = 'slide' }] }]");
    assert_near(play.place("a/base", 0.5), [0.0, 1.5, 0.0], 1e-6);
}

#[test]
fn a_layer_has_a_keyed_weight_and_fades_at_its_edges() {
    let weight = "weight = [{ at = 3, value = 1, ease = 'linear' }, { at = 5, value = 0 }, { at = 6, value = 1 }]";
    let play = actor(
        "machine",
        &format!("layers = [{{ {weight}, clips = [{{ at = 1, clip = 'ninety', length = 7, fade = 1 }}] }}]"),
    );
    let halfway = Vec3::new(1.0, 0.0, -1.0).normalize();
    for (seconds, tip) in
        [(0.5, Vec3::X), (1.5, halfway), (2.5, Vec3::NEG_Z), (4.0, halfway), (7.5, halfway), (9.0, Vec3::X)]
    {
        assert_near(play.place("a/tip", seconds), tip, 1e-5);
    }
}

#[test]
fn an_additive_layer_adds_what_its_clip_has_done_since_its_first_pose_or_rest() {
    for (reference, height) in [("first_pose", 0.25), ("rest", 0.75)] {
        let layer =
            format!("{{ blend = 'additive', reference = '{reference}', weight = 0.5, clips = [{{ clip = 'rise' }}] }}");
        let play = actor("machine", &format!("clips = [{{ clip = 'slide' }}]\nlayers = [{layer}]"));
        assert_near(play.place("a/base", 0.5), [0.5, height, 0.0], 1e-6);
    }
    let play = actor(
        "machine",
        "clips = [{ clip = 'ninety' }]\nlayers = [{ blend = 'additive', clips = [{ clip = 'swing' }] }]",
    );
    assert_near(play.place("a/tip", 0.75), Vec3::NEG_X, 1e-5);
}

#[test]
fn keys_on_a_joint_add_to_the_clips_or_replace_them() {
    let keyed = |keys: &str| {
        actor("machine", &format!("clips = [{{ clip = 'ninety' }}]\nnodes.arm = {{ {keys} }}")).place("a/tip", 1.0)
    };
    let turn = "rotation = [{ at = 0, value = [0, 0, 0] }, { at = 2, value = [0, 180, 0] }]";
    assert_near(keyed(turn), Vec3::NEG_X, 1e-5);
    assert_near(keyed("rotation = [0, 0, 90], blend = 'override'"), Vec3::Y, 1e-5);
    assert_near(keyed("position = [0, 2, 0], scale = 3, weight = 0.5"), [0.0, 1.0, -2.0], 1e-5);
}
