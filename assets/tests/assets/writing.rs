//! Models built by hand, and written as GLB.

use std::path::Path;

use backlot_assets::{Mesh, Model, Node, Primitive, Skin, load, write_glb};
use glam::Vec3;

use crate::oracles::{node, shared};
use crate::samples::{BVH, FBX, Folder, Gltf, OBJ, assert_near};

fn assert_valid(path: &Path) {
    let script = "const report = await (await import('gltf-validator')).validateBytes(
                      new Uint8Array((await import('node:fs')).readFileSync(process.argv[1])));
                  console.log(JSON.stringify(report.issues.messages.filter((issue) => issue.severity === 0)));";
    assert_eq!(node(["--input-type=module", "-e", script, path.to_str().unwrap()]).trim(), "[]", "{path:?}");
}

fn assert_round_trip(model: &Model) {
    let folder = Folder::new();
    let path = folder.write("out.glb", write_glb(model).unwrap());
    assert_valid(&path);
    let back = load(&path).unwrap();
    let [ours, theirs] = [model, &back].map(Model::report);
    assert_eq!((ours.morphs, ours.triangles), (theirs.morphs, theirs.triangles));
    for a in &model.nodes {
        let b = &back.nodes[back.node(&a.name).unwrap()];
        assert_eq!((a.camera, a.light), (b.camera, b.light));
    }
    for (a, b) in model.materials.iter().zip(&back.materials) {
        assert_eq!((a.base_color, a.emissive, a.alpha, a.specular), (b.base_color, b.emissive, b.alpha, b.specular));
        let [a, b] = [a, b].map(|m| m.base_color_map.map_or(glam::Affine2::ZERO, |map| map.uv_transform));
        assert!(a.abs_diff_eq(b, 1e-5), "{a} came back as {b}");
    }
    for (clip, original) in model.clips.iter().enumerate() {
        assert_eq!(original.channels.len(), back.clips[clip].channels.len());
        let [a, b] = [model, &back].map(|model| model.bounds(&model.pose(clip, 0.3)).unwrap());
        assert_near(a.max, b.max.into());
    }
}

#[test]
fn each_format_written_as_glb_is_valid_and_reads_back() {
    let folder = Folder::furnished();
    for (name, text) in [("a.gltf", &*Gltf::furnished().text()), ("a.obj", OBJ), ("a.bvh", BVH), ("a.fbx", FBX)] {
        assert_round_trip(&folder.load(name, text).unwrap());
    }
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn real_characters_written_as_glb_are_valid_and_read_back() {
    for path in ["corpus/characters/RobotExpressive.glb", "corpus/fbx/pab/arnaud.fbx"] {
        assert_round_trip(&load(&shared(path)).unwrap());
    }
}

#[test]
fn a_model_built_by_hand_is_given_order_names_and_normals() {
    let mut primitive = Primitive::default();
    (primitive.positions, primitive.indices) = (vec![Vec3::ZERO, Vec3::X, Vec3::Y], vec![0, 1, 2]);
    let mut model = Model::default();
    model.meshes.push(Mesh::default());
    model.meshes[0].primitives.push(primitive);
    model.nodes = vec![Node::default(); 2];
    (model.nodes[0].mesh, model.nodes[0].parent, model.nodes[1].name) = (Some(0), Some(1), "root".into());
    let conformed = model.clone().conform().unwrap();
    assert_eq!(conformed.report().nodes, ["root", "node_0"]);
    assert_eq!(conformed.meshes[0].primitives[0].normals, [Vec3::Z; 3]);
    model.nodes[1].mesh = Some(1);
    assert_eq!(model.conform().unwrap_err().to_string(), "node 1 \"root\": mesh 1 is out of range: there are 1");
}

#[test]
fn empty_meshes_and_skins_are_left_out_of_a_glb() {
    let mut model = Gltf::furnished().load().unwrap();
    model.meshes.insert(0, Mesh::default());
    model.skins.insert(0, Skin::default());
    let [square, hip] = ["square", "hip"].map(|name| model.node(name).unwrap());
    (model.nodes[square].mesh, model.nodes[square].skin, model.nodes[hip].mesh) = (Some(1), Some(1), Some(0));
    assert_round_trip(&model);
}
