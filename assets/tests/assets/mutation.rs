//! Whatever is done to a file, it is refused or it gives a model that keeps every guarantee.

use std::collections::HashSet;

use backlot_assets::{Model, Property, Topology, write_glb};
use proptest::collection::vec;
use proptest::prelude::any;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::oracles::shared;
use crate::samples::{BVH, FBX, Folder, Gltf, MTL, OBJ};

/// What the renderer and the compiler rely on without checking.
pub fn assert_guarantees(model: &Model) {
    let mut names = HashSet::new();
    for (index, node) in model.nodes.iter().enumerate() {
        assert!(!node.name.is_empty() && names.insert(&node.name));
        assert!(node.parent.is_none_or(|parent| parent < index));
        assert!(node.rest.rotation.is_normalized() && node.rest.to_affine().is_finite());
        assert_eq!(node.morph_weights.len(), node.mesh.map_or(0, |mesh| model.meshes[mesh].morph_names.len()));
        if let Some(skin) = node.skin.map(|skin| &model.skins[skin]) {
            assert!(
                skin.joints.len() == skin.inverse_binds.len() && skin.joints.iter().all(|&j| j < model.nodes.len())
            );
            for primitive in &model.meshes[node.mesh.unwrap()].primitives {
                assert_eq!([primitive.joints.len(), primitive.weights.len()], [primitive.positions.len(); 2]);
                assert!(primitive.joints.as_flattened().iter().all(|&joint| usize::from(joint) < skin.joints.len()));
            }
        }
    }
    for (mesh, p) in model.meshes.iter().flat_map(|mesh| mesh.primitives.iter().map(move |p| (mesh, p))) {
        let count = p.positions.len();
        assert!(!p.indices.is_empty() && p.indices.iter().all(|&index| (index as usize) < count));
        assert!(p.topology != Topology::Triangles || (p.normals.len() == count && p.indices.len().is_multiple_of(3)));
        let morphs = p.morphs.iter().flat_map(|morph| [&morph.positions, &morph.normals, &morph.tangents]);
        let lengths = [p.normals.len(), p.tangents.len(), p.uvs[0].len(), p.uvs[1].len(), p.colors.len()];
        assert!(morphs.clone().map(Vec::len).chain(lengths).all(|length| length == 0 || length == count));
        assert!(morphs.flatten().chain(&p.positions).all(|vector| vector.is_finite()));
        assert!(p.normals.iter().all(|normal| normal.is_normalized()));
        assert!(p.weights.iter().all(|weights| (weights.element_sum() - 1.0).abs() < 1e-5));
        assert!(p.morphs.len() == mesh.morph_names.len() && p.material.is_none_or(|m| m < model.materials.len()));
    }
    for m in &model.materials {
        let maps = [m.base_color_map, m.metallic_roughness_map, m.normal_map, m.occlusion_map, m.emissive_map];
        assert!(maps.iter().flatten().all(|map| map.image < model.images.len() && map.uv_set < 2));
    }
    for (index, clip) in model.clips.iter().enumerate() {
        for channel in &clip.channels {
            assert!(
                channel.times.is_sorted_by(|a, b| a < b) && channel.times[channel.times.len() - 1] <= clip.duration
            );
            let morphs = model.nodes[channel.node].morph_weights.len();
            assert!(channel.property != Property::MorphWeights || channel.width() == morphs);
        }
        assert_eq!(model.pose(index, clip.duration / 3.0).transforms.len(), model.nodes.len());
    }
}

const NUMBERS: [&str; 12] =
    ["0", "1", "2", "3", "-1", "7", "65536", "4294967295", "18446744073709551615", "1e38", "1e-44", "0.5"];

fn mutate(bytes: &mut Vec<u8>, (kind, at, other, byte): (u8, Index, Index, u8)) {
    let (at, other) = (at.index(bytes.len()), other.index(bytes.len()));
    let end = (at + usize::from(byte % 32)).min(bytes.len() - 1).max(at);
    match kind % 8 {
        0 => bytes[at] = byte,
        1 => bytes[at] ^= 1 << (byte % 8),
        2 => drop(bytes.drain(at..end)),
        3 => drop(bytes.splice(other..other, bytes[at..end].to_vec())),
        // Swapping one number for another keeps the syntax, and so reaches the checks behind it.
        _ => {
            let start = (at..bytes.len()).find(|&i| bytes[i].is_ascii_digit()).unwrap_or(at);
            let length = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit() || **byte == b'.').count();
            bytes.splice(start..start + length, NUMBERS[usize::from(byte) % NUMBERS.len()].bytes());
        }
    }
}

/// Writes mutations of `original` as `name` and loads `model` each time.
fn survives(name: &str, original: &[u8], model: &str, folder: &Folder) {
    let config = Config { cases: 400, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() };
    let loaded = std::cell::Cell::new(0);
    let result = TestRunner::new(config).run(&vec(any::<(u8, Index, Index, u8)>(), 1..4), |mutations| {
        let mut bytes = original.to_vec();
        mutations.into_iter().for_each(|mutation| mutate(&mut bytes, mutation));
        folder.write(name, bytes);
        match backlot_assets::load(&folder.path(model)) {
            Ok(model) => {
                assert_guarantees(&model);
                assert_eq!(model.report().nodes.len(), model.nodes.len());
                loaded.set(loaded.get() + 1);
            }
            Err(error) => assert!(error.file().starts_with(folder.path("")) && !error.message().is_empty()),
        }
        Ok(())
    });
    result.unwrap();
    assert!((1..400).contains(&loaded.get()), "{} of the mutations of {name} loaded", loaded.get());
}

#[test]
fn gltf_survives_mutation() {
    let (folder, gltf) = (Folder::new(), Gltf::furnished());
    folder.write("a.bin", &gltf.data);
    folder.write("b.gltf", gltf.text_with_buffer("b.bin"));
    survives("a.gltf", gltf.text_with_buffer("a.bin").as_bytes(), "a.gltf", &folder);
    survives("b.bin", &gltf.data, "b.gltf", &folder);
    survives("a.glb", &write_glb(&gltf.load().unwrap()).unwrap(), "a.glb", &folder);
}

#[test]
fn obj_and_mtl_survive_mutation() {
    let folder = Folder::furnished();
    survives("a.obj", OBJ.as_bytes(), "a.obj", &folder);
    folder.write("a.obj", OBJ);
    survives("crate.mtl", MTL.as_bytes(), "a.obj", &folder);
}

#[test]
fn bvh_survives_mutation() {
    survives("a.bvh", BVH.as_bytes(), "a.bvh", &Folder::new());
}

#[test]
fn fbx_survives_mutation() {
    survives("a.fbx", FBX.as_bytes(), "a.fbx", &Folder::furnished());
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn compressed_and_binary_files_survive_mutation() {
    let (folder, read) = (Folder::new(), |path| std::fs::read(shared(path)).unwrap());
    survives("a.glb", &read("reference/fox_meshopt.glb"), "a.glb", &folder);
    survives("a.fbx", &read("corpus/fbx/blender440_shape_weight_anim_7400_binary.fbx"), "a.fbx", &folder);
    folder.write("a.gltf", read("corpus/gltf/RiggedFigure/glTF-Draco/RiggedFigure.gltf"));
    survives("RiggedFigure0.bin", &read("corpus/gltf/RiggedFigure/glTF-Draco/RiggedFigure0.bin"), "a.gltf", &folder);
}
