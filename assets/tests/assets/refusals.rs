//! Bad files are refused with their name, the place and the cause.

use backlot_assets::ErrorKind::{Damaged, FyroxScene, NotFound, TooLarge, Unreadable, Unsupported};
use backlot_assets::{ErrorKind, limits, load, write_glb};
use serde_json::{Value, json};

use crate::samples::{BVH, FBX, FLOAT, Folder, Gltf, MTL, OBJ, UNSIGNED_SHORT};

#[track_caller]
fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, kind: ErrorKind, words: &[&str]) {
    let Err(error) = Folder::furnished().load(name, bytes) else { panic!("{name} loaded, in spite of {words:?}") };
    let text = error.to_string();
    assert!(error.kind() == kind && text.contains(name) && words.iter().all(|word| text.contains(word)), "{error:?}");
}

#[track_caller]
fn assert_edit_refused(edit: impl FnOnce(&mut Gltf), kind: ErrorKind, words: &[&str]) {
    let mut gltf = Gltf::furnished();
    edit(&mut gltf);
    assert_refused("a.gltf", gltf.text(), kind, words);
}

#[test]
fn what_is_not_a_model_is_named_for_what_it_is() {
    for name in ["a.glb", "a.gltf", "a.fbx", "a.obj", "a.bvh"] {
        assert_refused(name, "", Damaged, &["empty"]);
        assert_refused(name, " \r\n", Damaged, &["empty"]);
        assert_refused(name, "version https://git-lfs.github.com/spec/v1\noid sha256:00\n", Damaged, &["git lfs pull"]);
        assert_refused(name, "<!DOCTYPE html><html>", Unsupported, &["web page"]);
        assert_refused(name, "PK\x03\x04", Unsupported, &["ZIP"]);
    }
    assert_refused("a.rgs", "FTAX:0;", FyroxScene, &["Fyrox"]);
    assert_refused("a.blend", "BLENDER-v405", Unsupported, &["Export"]);
    assert_refused("a.stl", "solid", Unsupported, &["glTF, GLB, FBX, OBJ, BVH or Fyrox .rgs"]);
    assert_refused("a.gltf", r#"{"name": "left-pad"}"#, Damaged, &["not glTF"]);
    assert_refused("a.gltf", r#"{"asset": {"version": "1.0"}, "nodes": {}}"#, Unsupported, &["glTF 1.0"]);
    let folder = Folder::new();
    assert_eq!(load(&folder.path("absent.glb")).unwrap_err().kind(), NotFound);
    assert_eq!(load(&folder.path("")).unwrap_err().kind(), Unreadable);
}

#[test]
fn a_file_cut_anywhere_is_called_truncated() {
    let gltf = Gltf::furnished();
    let (text, glb) = (gltf.text(), write_glb(&gltf.load().unwrap()).unwrap());
    for (name, whole) in
        [("a.glb", &glb[..]), ("a.gltf", text.as_bytes()), ("a.bvh", BVH.as_bytes()), ("a.fbx", FBX.as_bytes())]
    {
        for length in (1..whole.len() - 2).step_by(whole.len() / 150) {
            assert_refused(name, &whole[..length], Damaged, &["truncated"]);
        }
    }
    assert_refused("a.obj", &OBJ[..OBJ.len() - 6], Damaged, &["line 19", "truncated"]);
    assert_refused("a.obj", "v 0 0 0\nf 1 \\", Damaged, &["line 2", "truncated"]);
}

#[test]
fn a_short_missing_or_remote_buffer_is_named() {
    let (folder, gltf) = (Folder::new(), Gltf::square());
    folder.write("short.bin", &gltf.data[..20]);
    let error = folder.load("a.gltf", gltf.text_with_buffer("short.bin")).unwrap_err();
    assert!(error.message().contains("short.bin is truncated: it has 20 of its 60 bytes"), "{error}");
    assert_refused("a.gltf", gltf.text_with_buffer("absent.bin"), NotFound, &["absent.bin"]);
    assert_refused("a.gltf", gltf.text_with_buffer("https://models.invalid/a.bin"), Unsupported, &["web address"]);
}

#[test]
fn an_oddity_that_is_allowed_is_not_blamed_for_a_fault_that_follows_it() {
    let mut gltf = Gltf::furnished();
    gltf.json["skins"][0]["joints"] = "hip".into();
    // A channel that has a pointer in place of a node comes first in the text.
    let clips = gltf.json.as_object_mut().unwrap().remove("animations").unwrap();
    let text = gltf.text().replacen('{', &format!("{{\"animations\": {clips},"), 1);
    assert_refused("a.gltf", text, Damaged, &["invalid type", "\"joints\""]);
}

#[test]
fn node_cycles_are_refused() {
    assert_edit_refused(|g| g.json["nodes"][2]["children"] = json!([1]), Damaged, &["cycle"]);
    assert_edit_refused(|g| g.json["nodes"][0]["children"] = json!([0]), Damaged, &["cycle", "square"]);
    assert_edit_refused(|g| g.json["nodes"][3]["children"] = json!([2]), Damaged, &["two parents", "knee"]);
    let cycle = FBX.replace("C: \"OO\",1,0", "C: \"OO\",1,5").replace("C: \"OO\",5,0", "C: \"OO\",5,1");
    assert_refused("a.fbx", cycle, Damaged, &["cycle"]);
}

#[test]
fn every_index_is_checked() {
    for pointer in [
        "/nodes/0/mesh",
        "/nodes/0/skin",
        "/nodes/1/children/0",
        "/nodes/3/camera",
        "/nodes/2/extensions/KHR_lights_punctual/light",
        "/scenes/0/nodes/0",
        "/skins/0/joints/1",
        "/meshes/0/primitives/0/material",
        "/meshes/0/primitives/0/attributes/POSITION",
        "/accessors/0/bufferView",
        "/accessors/0/count",
        "/bufferViews/0/buffer",
        "/textures/0/source",
        "/animations/0/channels/0/sampler",
        "/animations/0/channels/0/target/node",
    ] {
        assert_edit_refused(|g| *g.json.pointer_mut(pointer).unwrap() = 99.into(), Damaged, &["99", "out of range"]);
    }
    let stray =
        |g: &mut Gltf| g.primitive()["indices"] = g.accessor(&[[0u16], [1], [99], [0], [2], [3]], UNSIGNED_SHORT);
    assert_edit_refused(stray, Damaged, &["mesh 0", "vertex index 99 is out of range"]);
    assert_edit_refused(|g| g.json["skins"][0]["joints"] = json!([1]), Damaged, &["joint 1 is out of range"]);
    assert_refused("a.obj", OBJ.replace("4/4/1", "4/9/1"), Damaged, &["line 14", "UV index 9 is out of range"]);
    assert_refused("a.obj", OBJ.replace("-2", "-7"), Damaged, &["line 19", "-7", "out of range"]);
    assert_refused("a.fbx", FBX.replace("0,1,2,-4", "0,1,99,-4"), Damaged, &["out of range"]);
}

#[test]
fn nan_is_refused_where_it_is() {
    let position = |g: &mut Gltf| g.data[24..28].copy_from_slice(&f32::NAN.to_le_bytes());
    assert_edit_refused(position, Damaged, &["vertex 2", "position is NaN"]);
    let key = |g: &mut Gltf| g.json["animations"][0]["samplers"][0]["output"] = g.floats(&[[f32::INFINITY; 4]; 2]);
    assert_edit_refused(key, Damaged, &["lean", "hip", "NaN or infinite"]);
    assert_edit_refused(|g| g.json["nodes"][2]["scale"] = json!([1e39, 1, 1]), Damaged, &["line", "NaN or infinite"]);
    assert_refused("a.gltf", Gltf::furnished().text().replace("0.6", "NaN"), Damaged, &["line", "NaN"]);
    assert_refused("a.obj", OBJ.replace("v 2 1 0", "v 2 -1.#IND 0"), Damaged, &["line 7", "NaN"]);
    assert_refused("a.bvh", BVH.replace("0.5 90", "nan 90"), Damaged, &["line 21", "NaN"]);
    assert_refused("a.fbx", FBX.replace("100,0,200", "100,1.#QNAN,200"), Damaged, &["NaN"]);
    assert_refused("a.fbx", FBX.replace("100,0,200", "100,1e999,200"), Damaged, &["board", "NaN"]);
    let folder = Folder::furnished();
    folder.write("crate.mtl", MTL.replace("Ns 250", "Ns nan"));
    assert!(folder.load("a.obj", OBJ).unwrap_err().to_string().contains("crate.mtl: line 4"));
}

#[test]
fn inconsistent_keys_and_frames_are_refused() {
    let backward = |g: &mut Gltf| g.json["animations"][0]["samplers"][0]["input"] = g.floats(&[[2.0], [1.0]]);
    assert_edit_refused(backward, Damaged, &["back in time"]);
    assert_refused("a.bvh", BVH.replace("0 1 0 0 0", "0 1 0 0"), Damaged, &["line 19", "8 numbers", "9 channels"]);
    assert_refused("a.bvh", BVH.replace("0.25", "0"), Damaged, &["line 18", "frame time"]);
    assert_refused("a.bvh", BVH.replace("Xposition", "Wposition"), Damaged, &["line 5", "Wposition"]);
}

#[test]
fn a_required_extension_is_named_with_its_remedy() {
    let require = |name: &'static str| move |g: &mut Gltf| g.json["extensionsRequired"] = json!([name]);
    assert_edit_refused(require("KHR_texture_basisu"), Unsupported, &["KHR_texture_basisu", "ktxdecompress"]);
    assert_edit_refused(require("ACME_voxels"), Unsupported, &["ACME_voxels"]);
}

#[test]
fn claims_beyond_the_limits_are_refused_before_they_are_believed() {
    let huge = |g: &mut Gltf| {
        g.json["accessors"][0] = json!({ "componentType": FLOAT, "type": "VEC3", "count": 4_000_000_000u64 });
        *g.primitive() = json!({ "attributes": { "POSITION": 0 } });
    };
    assert_edit_refused(huge, TooLarge, &["limit"]);
    let chain = |g: &mut Gltf| {
        let links = (4..limits::DEPTH + 4).map(|node| json!({ "children": [node + 1] })).chain([json!({})]);
        g.json["nodes"].as_array_mut().unwrap().extend::<Vec<Value>>(links.collect());
    };
    assert_edit_refused(chain, TooLarge, &["nested", "1024"]);
    let crowd = |g: &mut Gltf| {
        g.primitive()["targets"] = vec![json!({}); limits::MORPHS_IN_A_MESH].into();
        g.json["scenes"] = json!([]);
        g.json["nodes"].as_array_mut().unwrap().extend(vec![json!({ "mesh": 0 }); 5000]);
    };
    assert_edit_refused(crowd, TooLarge, &["uses of morphs"]);
    assert_refused("a.gltf", format!("{{\"extras\": {}", "[".repeat(100_000)), Damaged, &["JSON"]);
    assert_refused("a.bvh", format!("HIERARCHY\n{}", "JOINT a\n{\n".repeat(100_000)), TooLarge, &["nested"]);
    assert_refused("a.bvh", BVH.replace("Frames: 3", "Frames: 4000000000000"), Damaged, &["3 of its 4000000000000"]);
    let path = Folder::new();
    std::fs::File::create(path.path("a.glb")).unwrap().set_len(limits::FILE_BYTES + 1).unwrap();
    assert_eq!(load(&path.path("a.glb")).unwrap_err().kind(), TooLarge);
}
