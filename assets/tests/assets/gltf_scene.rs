//! glTF's nodes, cameras, lights and animations.

use backlot_assets::{Camera, LightKind, Model, Property};
use serde_json::json;

use crate::samples::{Gltf, assert_near};

fn names(model: &Model) -> Vec<(&str, bool)> {
    model.nodes.iter().map(|node| (node.name.as_str(), node.named)).collect()
}

#[test]
fn a_joint_keeps_a_shared_name_and_the_others_get_unused_suffixes() {
    let mut gltf = Gltf::square();
    gltf.json["nodes"] = json!([{ "name": "head", "mesh": 0 }, { "name": "head" }, { "name": "head_1" }, {}]);
    gltf.json["skins"] = json!([{ "joints": [1] }]);
    assert_eq!(names(&gltf.load().unwrap()), [("head_2", true), ("head", true), ("head_1", true), ("node_3", false)]);
}

#[test]
fn a_child_listed_before_its_parent_is_moved_after_it_with_its_keys() {
    let mut gltf = sliding("LINEAR", &[0.0, 1.0], &[0.0, 4.0]);
    gltf.json["nodes"] = json!([{ "name": "child" }, { "name": "parent", "children": [0], "translation": [0, 3, 0] }]);
    let model = gltf.load().unwrap();
    assert_eq!(names(&model), [("parent", true), ("child", true)]);
    assert_near(model.world(&model.pose(0, 0.5))[1].translation, [2.0, 3.0, 0.0]);
}

/// The square with keys along X.
fn sliding(interpolation: &str, times: &[f32], xs: &[f32]) -> Gltf {
    let mut gltf = Gltf::square();
    let input = gltf.floats(times.as_chunks::<1>().0);
    let output = gltf.floats(&xs.iter().map(|&x| [x, 0.0, 0.0]).collect::<Vec<_>>());
    gltf.json["animations"] = json!([{
        "samplers": [{ "input": input, "output": output, "interpolation": interpolation }],
        "channels": [{ "sampler": 0, "target": { "node": 0, "path": "translation" } }],
    }]);
    gltf
}

fn xs(gltf: Gltf, times: [f32; 4]) -> [f32; 4] {
    let model = gltf.load().unwrap();
    times.map(|time| model.pose(0, time).transforms[0].translation.x)
}

#[test]
fn steps_lines_and_cubics_follow_their_formulas_and_hold_at_the_ends() {
    let times = [0.0, 1.5, 3.0, 9.0];
    assert_eq!(xs(sliding("STEP", &[1.0, 3.0], &[1.0, 27.0]), times), [1.0, 1.0, 27.0, 27.0]);
    assert_eq!(xs(sliding("LINEAR", &[1.0, 3.0], &[1.0, 27.0]), times), [1.0, 7.5, 27.0, 27.0]);
    // x = t³, whose slope is 3t².
    assert_eq!(
        xs(sliding("CUBICSPLINE", &[1.0, 3.0], &[0.0, 1.0, 3.0, 27.0, 27.0, 0.0]), times),
        [1.0, 3.375, 27.0, 27.0]
    );
}

#[test]
fn a_clip_name_of_any_length_is_reported() {
    let (mut gltf, name) = (sliding("LINEAR", &[0.0], &[4.0]), "a".repeat(70_000));
    gltf.json["animations"][0]["name"] = name.as_str().into();
    assert!(gltf.load().unwrap().report().to_string().contains(&name));
}

#[test]
fn two_keys_at_one_time_are_a_jump() {
    let gltf = sliding("LINEAR", &[0.0, 1.0, 1.0, 2.0], &[0.0, 0.0, 5.0, 7.0]);
    assert_eq!(xs(gltf, [0.5, 0.9999, 1.0, 1.5]), [0.0, 0.0, 5.0, 6.0]);
}

#[test]
fn cameras_lights_and_zooms_are_read() {
    let model = Gltf::furnished().load().unwrap();
    let eye = model.node("eye").unwrap();
    assert_eq!(
        model.nodes[eye].camera,
        Some(Camera::Perspective { vertical_fov: 0.5, aspect: None, near: 0.1, far: None })
    );
    let light = model.nodes[model.node("knee").unwrap()].light.unwrap();
    assert_eq!((light.kind, light.intensity), (LightKind::Spot { inner: 0.0, outer: 0.5 }, 40.0));
    let zoom = model.clips[0].channels.iter().find(|channel| channel.property == Property::FieldOfView).unwrap();
    assert_eq!((zoom.node, zoom.sample(0.5)), (eye, vec![0.625]));
}

#[test]
fn only_the_default_scene_is_shown() {
    let mut gltf = Gltf::square();
    gltf.json["nodes"] = json!([{ "mesh": 0 }, { "mesh": 0, "translation": [5, 0, 0] }]);
    (gltf.json["scenes"], gltf.json["scene"]) = (json!([{ "nodes": [0] }, { "nodes": [1] }, {}]), 1.into());
    let model = gltf.load().unwrap();
    assert_near(model.rest_bounds().unwrap().min, [5.0, 0.0, 0.0]);
    assert!(model.warnings[0].contains("3 scenes"));
}

#[test]
fn gpu_instances_become_nodes_that_share_the_mesh() {
    let mut gltf = Gltf::square();
    let attributes = json!({ "TRANSLATION": gltf.floats(&[[2.0, 0.0, 0.0], [6.0, 0.0, 0.0]]) });
    gltf.json["nodes"][0]["extensions"] = json!({ "EXT_mesh_gpu_instancing": { "attributes": attributes } });
    let report = gltf.load().unwrap().report();
    assert_eq!((report.meshes, report.triangles), (1, 4));
    assert_near(report.bounds.unwrap().center(), [4.5, 0.5, 0.0]);
}

#[test]
fn a_node_scaled_to_nothing_by_its_matrix_loads() {
    let mut gltf = Gltf::square();
    gltf.json["nodes"][0]["matrix"] = json!([0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 1, 0, 0, 1]);
    assert_near(gltf.load().unwrap().rest_bounds().unwrap().max, [1.0, 0.0, 2.0]);
}

#[test]
fn a_channel_with_an_unknown_path_is_a_warning() {
    let mut gltf = sliding("LINEAR", &[0.0], &[4.0]);
    gltf.json["animations"][0]["channels"][0]["target"]["path"] = "Translation".into();
    assert!(gltf.load().unwrap().warnings[0].contains("a channel of node 0 is ignored"));
}

#[test]
fn integers_may_be_written_with_a_decimal_point() {
    let mut gltf = Gltf::square();
    (gltf.json["nodes"][0]["mesh"], gltf.json["accessors"][1]["count"]) = (json!(0.0), json!(3.0));
    assert_eq!(gltf.load().unwrap().report().triangles, 1);
}

#[test]
fn instances_keep_the_morph_weights_of_their_node() {
    let mut gltf = Gltf::square();
    gltf.primitive()["targets"] = json!([{ "POSITION": gltf.floats(&[[0.0, 0.0, 2.0]; 4]) }]);
    let instancing = json!({ "attributes": { "TRANSLATION": gltf.floats(&[[5.0, 0.0, 0.0]]) } });
    gltf.json["nodes"][0] =
        json!({ "mesh": 0, "weights": [0.5], "extensions": { "EXT_mesh_gpu_instancing": instancing } });
    assert_near(gltf.load().unwrap().rest_bounds().unwrap().min, [5.0, 0.0, 1.0]);
}
