//! glTF's ways of storing vertices.

use backlot_assets::{Primitive, Topology, load, write_glb};
use glam::{Vec2, Vec3, Vec4};
use serde_json::json;

use crate::oracles::node;
use crate::samples::{BYTE, FLOAT, Folder, Gltf, UNSIGNED_BYTE, UNSIGNED_SHORT, assert_near};

fn primitive(gltf: &Gltf) -> Primitive {
    gltf.load().unwrap().meshes.remove(0).primitives.remove(0)
}

#[test]
fn every_mode_unrolls_to_points_lines_or_triangles() {
    let expected: [(Topology, &[u32]); 7] = [
        (Topology::Points, &[0, 1, 2, 3]),
        (Topology::Lines, &[0, 1, 2, 3]),
        (Topology::Lines, &[0, 1, 1, 2, 2, 3, 3, 0]),
        (Topology::Lines, &[0, 1, 1, 2, 2, 3]),
        (Topology::Triangles, &[0, 1, 2]),
        (Topology::Triangles, &[0, 1, 2, 1, 3, 2]),
        (Topology::Triangles, &[1, 2, 0, 2, 3, 0]),
    ];
    for (mode, (topology, indices)) in expected.into_iter().enumerate() {
        let mut gltf = Gltf::square();
        *gltf.primitive() =
            json!({ "mode": mode, "attributes": { "POSITION": 0, "NORMAL": gltf.floats(&[[0.0, 0.0, 1.0]; 4]) } });
        let found = primitive(&gltf);
        assert_eq!((found.topology, &found.indices[..]), (topology, indices), "mode {mode}");
    }
}

#[test]
fn missing_normals_are_flat_and_split_a_crease() {
    let mut gltf = Gltf::square();
    assert_eq!(primitive(&gltf).normals, [Vec3::Z; 4]);
    gltf.primitive()["attributes"]["POSITION"] = gltf.floats(&[[0., 0., 0.], [1., 0., 0.], [0., 1., 0.], [0., 0., 1.]]);
    assert_eq!(primitive(&gltf).normals, [Vec3::Z, Vec3::Z, Vec3::Z, Vec3::X, Vec3::X, Vec3::X]);
}

#[test]
fn interleaved_and_quantised_attributes_are_unpacked() {
    let mut gltf = Gltf::square();
    let view = gltf.view(&[[0, 0x81, 0, 0, 255, 51, 0, 0]; 4].concat());
    gltf.json["bufferViews"][2]["byteStride"] = 8.into();
    for (name, offset, component, shape) in
        [("NORMAL", 0, BYTE, "VEC3"), ("COLOR_0", 4, UNSIGNED_BYTE, "VEC3"), ("TEXCOORD_1", 4, UNSIGNED_BYTE, "VEC2")]
    {
        gltf.primitive()["attributes"][name] = gltf.floats(&[[0.0]]);
        *gltf.last() = json!({
            "bufferView": view, "byteOffset": offset, "componentType": component, "type": shape, "count": 4, "normalized": true,
        });
    }
    let found = primitive(&gltf);
    assert_eq!(found.normals, [Vec3::NEG_Y; 4]);
    assert_eq!(found.colors, [Vec4::new(1.0, 0.2, 0.0, 1.0); 4]);
    assert_eq!(found.uvs, [vec![], vec![Vec2::new(1.0, 0.2); 4]]);
}

#[test]
fn a_sparse_morph_moves_only_its_vertex() {
    let mut gltf = Gltf::square();
    let (indices, values) = (gltf.view(&[2]), gltf.view(bytemuck::cast_slice(&[3.0f32, 0.0, 0.0])));
    gltf.primitive()["targets"] = json!([{ "POSITION": gltf.floats(&[[0.0]]) }]);
    let sparse = json!({ "count": 1, "indices": { "bufferView": indices, "componentType": UNSIGNED_BYTE }, "values": { "bufferView": values } });
    *gltf.last() = json!({ "componentType": FLOAT, "type": "VEC3", "count": 4, "sparse": sparse });
    gltf.json["meshes"][0]["weights"] = json!([0.5]);
    let model = gltf.load().unwrap();
    assert_eq!(model.triangles(&model.rest_pose(), |_| true)[0], [Vec3::ZERO, Vec3::X, Vec3::new(2.5, 1.0, 0.0)]);
}

#[test]
fn primitives_that_share_a_vertex_array_keep_only_their_own_vertices() {
    let mut gltf = Gltf::square();
    let attributes = json!({ "POSITION": 0, "NORMAL": gltf.floats(&[[0.0, 0.0, 1.0]; 4]) });
    let halves = [[[0u16], [1], [2]], [[3], [0], [2]]].map(|half| gltf.accessor(&half, UNSIGNED_SHORT));
    gltf.json["meshes"][0]["primitives"] =
        json!(halves.map(|half| json!({ "attributes": attributes, "indices": half })));
    let model = gltf.load().unwrap();
    assert_eq!(model.report().vertices, 6);
    assert_eq!(model.triangles(&model.rest_pose(), |_| true)[1], [Vec3::Y, Vec3::ZERO, Vec3::new(1.0, 1.0, 0.0)]);
}

#[test]
fn a_skin_blends_its_joints_and_ignores_the_mesh_node() {
    let mut gltf = Gltf::furnished();
    gltf.json["nodes"][0]["translation"] = json!([100, 0, 0]);
    assert_near(gltf.load().unwrap().rest_bounds().unwrap().min, [0.0, 0.5, 0.0]);
}

#[test]
fn of_eight_joints_the_strongest_four_are_kept_with_a_warning() {
    let mut gltf = Gltf::square();
    for (set, joints, weights) in [(0, [0u8, 1, 2, 3], [0.1, 0.2, 0.05, 0.05]), (1, [4, 5, 6, 7], [0.3, 0.0, 0.3, 0.0])]
    {
        gltf.primitive()["attributes"][format!("JOINTS_{set}")] = gltf.accessor(&[joints; 4], UNSIGNED_BYTE);
        gltf.primitive()["attributes"][format!("WEIGHTS_{set}")] = gltf.floats(&[weights; 4]);
    }
    let found = primitive(&gltf);
    assert_eq!(found.joints[0], [4, 6, 1, 0]);
    assert!(found.weights[0].abs_diff_eq(Vec4::new(3.0, 3.0, 2.0, 1.0) / 9.0, 1e-6));
    assert!(gltf.load().unwrap().warnings[0].contains("10%"));
}

#[test]
fn a_mirrored_node_keeps_its_front_faces() {
    let mut gltf = Gltf::square();
    gltf.json["nodes"][0]["matrix"] = json!([-2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5, 0, 0, 1]);
    let model = gltf.load().unwrap();
    let [a, b, c] = model.triangles(&model.rest_pose(), |_| true)[0];
    assert_near((b - a).cross(c - a), [0.0, 0.0, 2.0]);
    assert_near(model.rest_bounds().unwrap().min, [3.0, 0.0, 0.0]);
}

#[test]
fn what_gltfpack_compresses_comes_back() {
    let (folder, original) = (Folder::new(), Gltf::furnished().load().unwrap());
    let input = folder.write("in.glb", write_glb(&original).unwrap());
    for options in [&["-c"][..], &["-cc", "-vpf"], &["-cz", "-vpf"]] {
        let output = folder.path("out.glb");
        let files = ["node_modules/gltfpack/cli.js", "-i", input.to_str().unwrap(), "-o", output.to_str().unwrap()];
        node(files.iter().chain(options));
        let packed = load(&output).unwrap();
        let [ours, theirs] = [&original, &packed].map(|model| model.bounds(&model.pose(0, 1.0)).unwrap());
        assert!(
            ours.min.abs_diff_eq(theirs.min, 0.01) && ours.max.abs_diff_eq(theirs.max, 0.01),
            "{options:?}: {theirs:?}"
        );
    }
}
