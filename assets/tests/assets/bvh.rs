//! Motion capture.

use backlot_assets::Model;
use glam::Vec3A;

use crate::samples::{BVH, Folder, assert_near};

fn read(text: &str) -> Model {
    Folder::new().load("arm.bvh", text).unwrap()
}

fn fingertip(model: &Model, seconds: f32) -> Vec3A {
    model.world(&model.pose(0, seconds))[model.node("elbow_end").unwrap()].translation
}

#[test]
fn the_clip_is_named_after_the_file_and_keeps_its_frame_rate() {
    let model = read(BVH);
    assert_eq!((model.clips[0].name.as_str(), model.clips[0].duration), ("arm", 0.5));
    assert_eq!(model.report().joints, ["shoulder", "elbow", "elbow_end"]);
}

#[test]
fn a_position_channel_replaces_the_offset() {
    let model = read(BVH);
    assert_near(model.rest_world()[2].translation, [2.0, 5.0, 0.0]);
    assert_near(fingertip(&model, 0.0), [2.0, 1.0, 0.0]);
    assert_near(fingertip(&model, 0.25), [1.5, 2.5, 0.0]);
}

#[test]
fn turns_apply_in_the_order_of_their_channels() {
    // In the last frame the first and third of the shoulder's turns are right angles, and the arm lies along X.
    for (order, arm) in [
        ("ZXY", [0., 0., -2.]),
        ("YXZ", [0., 2., 0.]),
        ("XYZ", [0., 0., 2.]),
        ("ZYX", [0., 2., 0.]),
        ("XZY", [0., 2., 0.]),
        ("YZX", [0., 0., -2.]),
    ] {
        let channels: String = order.chars().map(|axis| format!(" {axis}rotation")).collect();
        let model = read(&BVH.replacen(" Zrotation Xrotation Yrotation", &channels, 1));
        assert_near(fingertip(&model, 0.5) - Vec3A::new(2.0, 1.0, 0.5), arm);
    }
}

#[test]
fn names_with_spaces_and_colons_odd_braces_and_wrapped_frames_are_read() {
    let text =
        BVH.replace("shoulder\n{", "rig:left shoulder {").replace("OFFSET", "offset").replace("2 1 0 90", "2 1 0\n90");
    let model = read(&text);
    assert_eq!(model.nodes[0].name, "rig:left shoulder");
    assert_near(fingertip(&model, 0.25), [1.5, 2.5, 0.0]);
}
