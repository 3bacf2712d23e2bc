//! Clips from other files and other rigs.

use backlot_assets::{Model, Property};
use glam::{Quat, Vec3};

use crate::figure::{figure, machine};
use crate::stage::{KNIGHT, MANNEQUIN, Play, Stage, actor, assert_near, shared};

/// The same model and motion, in a space that is turned and scaled.
fn converted(mut model: Model, turn: Quat, scale: f32) -> Model {
    model.nodes.iter_mut().for_each(|node| node.rest.translation = turn * node.rest.translation * scale);
    for channel in model.clips.iter_mut().flat_map(|clip| &mut clip.channels) {
        let width = if channel.property == Property::Rotation { 4 } else { 3 };
        let factor = if channel.property == Property::Rotation { 1.0 } else { scale };
        if matches!(channel.property, Property::Rotation | Property::Translation) {
            channel
                .values
                .chunks_mut(width)
                .for_each(|value| (turn * Vec3::from_slice(value) * factor).write_to_slice(value));
        }
    }
    model
}

fn borrowing(source: &Model, model: &str, clip: &str) -> Play {
    let stage = Stage::new();
    stage.add("source.glb", source);
    stage.play(2.0, &format!("[actors.a]\nmodel = '{model}.glb'\nclips = [{{ file = 'source.glb', {clip} }}]"))
}

#[test]
fn a_clip_from_another_file_finds_its_nodes_by_name() {
    let mut source = machine();
    source.clips.drain(..2);
    assert_near(borrowing(&source, "machine", "clip = 0").place("a/tip", 0.75), Vec3::NEG_Z, 1e-5);
}

#[test]
fn one_rig_in_centimetres_with_z_up_gives_the_same_pose() {
    let turn = Quat::from_rotation_x(90f32.to_radians());
    let mut source = converted(machine(), turn, 100.0);
    let root = crate::figure::add_node(&mut source, "units", "", [0.0; 3]);
    source.nodes[0].parent = Some(root);
    (source.nodes[root].rest.rotation, source.nodes[root].rest.scale) = (turn.conjugate(), Vec3::splat(0.01));
    let (play, own) = (
        borrowing(&source.conform().unwrap(), "machine", "clip = 'corner'"),
        actor("machine", "clips = [{ clip = 'corner' }]"),
    );
    assert_near(play.place("a/tip", 0.41), own.place("a/tip", 0.41), 1e-5);
}

#[test]
fn a_humanoid_of_another_size_axes_and_names_gives_the_same_walk() {
    let mut source = converted(figure(), Quat::from_rotation_x(90f32.to_radians()), 37.0);
    let names =
        [("upperarm", "Arm"), ("lowerarm", "ForeArm"), ("upperleg", "UpLeg"), ("lowerleg", "Leg"), ("toes", "ToeBase")];
    for node in &mut source.nodes {
        let Some((bone, side)) = node.name.split_once('.') else { continue };
        let bone = names
            .iter()
            .find(|name| name.0 == bone)
            .map_or(bone[..1].to_uppercase() + &bone[1..], |name| name.1.into());
        node.name = format!("rig:{}{bone}", if side == "l" { "Left" } else { "Right" });
    }
    for clip in ["Walk", "Wave"] {
        let (play, own) = (
            borrowing(&source, "figure", &format!("clip = '{clip}'")),
            actor("figure", &format!("clips = [{{ clip = '{clip}' }}]")),
        );
        for joint in ["a/toes.l", "a/lowerleg.r", "a/hand.l", "a/head"] {
            assert_near(play.place(joint, 0.8), own.place(joint, 0.8), 2e-3);
        }
    }
}

#[test]
fn a_rest_pose_with_its_arms_down_is_allowed_for_and_odd_names_are_overridden() {
    let mut source = figure();
    for node in &mut source.nodes {
        if node.name.starts_with("lowerarm") || node.name.starts_with("hand") {
            node.rest.translation = Vec3::NEG_Y * 0.3;
        }
        node.name = node.name.replace("head", "kopf").replace("neck", "hals");
    }
    // `Wave` lifts the left arm a quarter turn from wherever it rests.
    let play = borrowing(&source, "figure", "clip = 'Wave', retarget = true, bones = { head = 'kopf' }");
    assert_near(play.place("a/hand.l", 0.0), [0.2, 0.9, 0.0], 1e-4);
    assert_near(play.place("a/hand.l", 1.0), [0.8, 1.5, 0.0], 1e-4);
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn captures_in_every_convention_keep_their_elbow_and_knee_angles_and_stand_on_the_floor() {
    let mixamo = ["LeftArm", "LeftForeArm", "LeftHand", "RightUpLeg", "RightLeg", "RightFoot"];
    let takes = [
        ("cmu_01_01", mixamo),
        ("fair_dab", mixamo),
        ("rokoko_jesse_dance", mixamo),
        ("cmu_daz_10_03", ["lShldr", "lForeArm", "lHand", "rThigh", "rShin", "rFoot"]),
        ("cmu_jumping_jacks", ["LeftShoulder", "LeftElbow", "LeftWrist", "RightHip", "RightKnee", "RightAnkle"]),
    ];
    let mannequin = ["DEF-upper_arm.L", "DEF-forearm.L", "DEF-hand.L", "DEF-thigh.R", "DEF-shin.R", "DEF-foot.R"];
    let knight = ["upperarm.l", "lowerarm.l", "wrist.l", "upperleg.r", "lowerleg.r", "foot.r"];
    for (take, theirs) in takes {
        let file = shared(&format!("corpus/bvh/{take}.bvh"));
        let actor =
            |name, model: &str| format!("[actors.{name}]\nmodel = '{model}'\nclips = [{{ file = '{file}' }}]\n");
        let play = Stage::new()
            .play(3.0, &[actor("s", &file), actor("m", &shared(MANNEQUIN)), actor("k", &shared(KNIGHT))].concat());
        let times = (1..14).map(|step| f64::from(step) * 0.2);
        let bend = |role: &str, joints: &[&str], seconds| {
            let [a, b, c] = [0, 1, 2].map(|bone| play.place(&format!("{role}/{}", joints[bone]), seconds));
            (b - a).angle_between(c - b).to_degrees()
        };
        for seconds in times.clone() {
            for (role, ours) in [("m", mannequin), ("k", knight)] {
                assert!(
                    (bend(role, &ours, seconds) - bend("s", &theirs, seconds)).abs() < 3.0,
                    "{take}: {role}'s elbow at {seconds}"
                );
            }
            assert!(
                (bend("m", &mannequin[3..], seconds) - bend("s", &theirs[3..], seconds)).abs() < 30.0,
                "{take}: the knee at {seconds}"
            );
        }
        for (toes, head) in [("m/DEF-toe.R", "m/DEF-head"), ("k/toes.r", "k/head")] {
            let lowest = times.clone().map(|seconds| play.place(toes, seconds).y).fold(f32::MAX, f32::min);
            assert!(
                (0.0..0.06).contains(&lowest) && play.place(head, 0.2).y > 1.0,
                "{take}: {toes} gets down to {lowest}"
            );
        }
    }
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn a_file_with_only_a_clip_plays_as_authored_on_its_own_rig() {
    let [mesh, walk] = ["arnaud", "walk"].map(|name| shared(&format!("corpus/fbx/pab/{name}.fbx")));
    let actor =
        |name, model: &str| format!("[actors.{name}]\nmodel = '{model}'\nclips = [{{ file = '{walk}', clip = 0 }}]\n");
    let play = Stage::new().play(1.0, &(actor("a", &mesh) + &actor("b", &walk)));
    assert_near(play.place("a/LeftForeArm", 0.4), play.place("b/LeftForeArm", 0.4), 1e-3);
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn makehumans_t_pose_is_a_t_pose_on_the_mannequin() {
    let actor = format!("[actors.a]\nmodel = '{}'\n", shared(MANNEQUIN));
    let take = format!("clips = [{{ file = '{}' }}]", shared("corpus/bvh/makehuman_tpose.bvh"));
    let [posed, rest] = [actor.clone() + &take, actor].map(|body| Stage::new().play(1.0, &body));
    for joint in ["a/DEF-hand.L", "a/DEF-forearm.R", "a/DEF-foot.R", "a/DEF-head"] {
        assert_near(posed.place(joint, 0.0), rest.place(joint, 0.0), 0.15);
    }
}
