//! Poses beside three.js's, at rest and at five moments of every clip.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use backlot_assets::{Model, load};
use glam::{DAffine3, DVec3};
use serde::Deserialize;

use crate::oracles::{node, shared, shared_models};

#[derive(Deserialize)]
struct Sample {
    clip: Option<ClipName>,
    time: f32,
    nodes: BTreeMap<String, DVec3>,
    bounds: Option<[DVec3; 2]>,
}

#[derive(Deserialize)]
struct ClipName {
    index: usize,
    name: String,
}

/// The largest distance in the file's units, and where it was.
#[derive(Default, Debug)]
struct Worst {
    distance: f64,
    place: String,
}

impl Worst {
    fn note(&mut self, distance: f64, place: impl Fn() -> String) {
        if distance > self.distance || distance.is_nan() {
            (self.distance, self.place) = (distance, place());
        }
    }
}

/// For each file, how far its nodes and the corners of its bounds stray.
fn compare(paths: &[PathBuf]) -> Vec<(Model, Worst, Worst)> {
    let output = node([Path::new("model_poses.js")].into_iter().chain(paths.iter().map(PathBuf::as_path)));
    assert_eq!(output.lines().count(), paths.len());
    let compare_one = |(path, line): (&PathBuf, &str)| {
        let model = load(path).unwrap();
        let (mut joints, mut corners) = (Worst::default(), Worst::default());
        for sample in serde_json::from_str::<Vec<Sample>>(line).unwrap() {
            let clip = sample.clip.map(|c| model.clips.iter().position(|own| own.name == c.name).unwrap_or(c.index));
            let pose = clip.map_or_else(|| model.rest_pose(), |clip| model.pose(clip, sample.time));
            // In double precision, as three.js multiplies, so that only the reading and sampling are measured.
            let mut world: Vec<DAffine3> = Vec::new();
            for (node, t) in model.nodes.iter().zip(&pose.transforms) {
                let rotation = t.rotation.as_dquat().normalize();
                let local = DAffine3::from_scale_rotation_translation(t.scale.into(), rotation, t.translation.into());
                world.push(node.parent.map_or(local, |parent| world[parent] * local));
            }
            let at = |what: &str| format!("{}: {what} in clip {clip:?} at {} s", path.display(), sample.time);
            assert!(!sample.nodes.is_empty(), "{}", at("no nodes"));
            for (name, expected) in &sample.nodes {
                let node = model.node(name).unwrap_or_else(|| panic!("{} is missing", at(name)));
                joints.note(world[node].translation.distance(*expected), || at(name));
            }
            if let Some([min, max]) = sample.bounds.filter(|_| clip.is_none_or(|clip| clip < 3)) {
                let ours = model.bounds(&pose).unwrap();
                corners.note(min.distance(ours.min.into()).max(max.distance(ours.max.into())), || at("bounds"));
            }
        }
        println!("{joints:?}\n    {corners:?}");
        (model, joints, corners)
    };
    paths.iter().zip(output.lines()).map(compare_one).collect()
}

/// Metres to a unit of the file. Rigs that state no unit, or are in centimetres, are judged at 2 m across.
fn unit(model: &Model) -> f64 {
    (2.0 / f64::from(model.rest_bounds().unwrap().size().max_element())).min(1.0)
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn gltf_nodes_are_within_a_hundredth_of_a_millimetre() {
    let mut paths = shared_models(&["glb", "gltf"]);
    // three.js decodes Draco in a browser's worker.
    paths.retain(|path| !path.to_string_lossy().contains("Draco"));
    for (model, joints, corners) in compare(&paths) {
        let in_centimetres = model.files[0].to_string_lossy().to_lowercase().contains("fox");
        assert!(joints.distance * if in_centimetres { 0.01 } else { 1.0 } < 1e-5, "{joints:?}");
        assert!(corners.distance * unit(&model) < 1e-4, "{corners:?}");
    }
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn bvh_joints_are_within_a_tenth_of_a_millimetre() {
    for (model, joints, _) in compare(&shared_models(&["bvh"])) {
        assert!(joints.distance * unit(&model) < 1e-4, "{joints:?}");
    }
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn fbx_joints_are_within_a_tenth_of_a_millimetre() {
    // The files with a key on every frame: three.js draws straight lines through the others' curves.
    let names = ["blender_279_sausage_7400_binary", "maya_kenney_character_7700_binary", "pab/arnaud", "pab/walk"];
    for (_, joints, _) in compare(&names.map(|name| shared(&format!("corpus/fbx/{name}.fbx")))) {
        assert!(joints.distance < 1e-4, "{joints:?}");
    }
}
