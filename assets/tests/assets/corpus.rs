//! Real files from many programs.

use backlot_assets::{ErrorKind, Model, load};
use glam::Vec3;

use crate::mutation::assert_guarantees;
use crate::oracles::{shared, shared_models};
use crate::samples::assert_near;

fn open(path: &str) -> Model {
    load(&shared(path)).unwrap()
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn every_model_loads_with_its_textures() {
    for path in shared_models(&["glb", "gltf", "fbx", "obj", "bvh"]) {
        let model = load(&path).unwrap();
        assert_guarantees(&model);
        assert!(!model.nodes.is_empty(), "{path:?}");
        assert!(!model.warnings.iter().any(|warning| warning.starts_with("texture")), "{:?}", model.warnings);
    }
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn fyrox_scenes_of_any_age_are_recognised() {
    for path in shared_models(&["rgs"]) {
        assert_eq!(load(&path).unwrap_err().kind(), ErrorKind::FyroxScene);
    }
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn the_report_has_the_counts_that_the_knight_was_published_with() {
    let report = open("corpus/characters/kaykit/Knight.glb").report();
    assert_eq!((report.triangles, report.joints.len(), report.clips.len()), (6952, 41, 76));
    assert!(report.to_string().contains("Walking_A"));
}

/// Each corner of one model's posed triangles is near some corner of the other's.
#[track_caller]
fn assert_same_shape(a: &str, b: &str, tolerance: f32) {
    let corners = |path| {
        let model = open(path);
        model.triangles(&model.pose(0, 0.8), |_| true).into_flattened()
    };
    let (a, b) = (corners(a), corners(b));
    assert_eq!(a.len(), b.len());
    for corner in a {
        assert!(b.iter().any(|other| other.distance(corner) < tolerance), "{corner} has no match");
    }
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn draco_gives_the_shape_of_the_uncompressed_file() {
    let folder = "corpus/gltf/RiggedFigure";
    assert_same_shape(&format!("{folder}/glTF-Draco/RiggedFigure.gltf"), &format!("{folder}/RiggedFigure.glb"), 2e-3);
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn baked_takes_follow_ufbxs_own_curves_at_every_frame() {
    for path in shared_models(&["fbx"]).into_iter().filter(|path| path.starts_with(shared("corpus/fbx"))) {
        // With none of the reader's conversions of nodes, so that those are checked too.
        let target_axes = ufbx::CoordinateAxes::right_handed_y_up();
        let options =
            ufbx::LoadOpts { target_axes, target_unit_meters: 1.0, ignore_geometry: true, ..Default::default() };
        let (scene, model) =
            (ufbx::load_memory(&std::fs::read(&path).unwrap(), options).unwrap(), load(&path).unwrap());
        for (index, clip) in model.clips.iter().enumerate() {
            let take = scene.anim_stacks.iter().find(|take| take.element.name == &*clip.name).unwrap();
            let frames = (0..).map(|frame| f64::from(frame) / scene.settings.frames_per_second);
            for time in frames.take_while(|time| *time <= clip.duration.into()) {
                let world = model.world(&model.pose(index, time as f32));
                let exact = ufbx::evaluate_scene(&scene, &take.anim, time, Default::default()).unwrap();
                for bone in exact.nodes.iter().filter(|node| node.bone.is_some()) {
                    let (m, name) = (&bone.node_to_world, &*bone.element.name);
                    let found = Vec3::from(world[model.node(name).unwrap()].translation).as_dvec3();
                    let error = found.distance([m.m03, m.m13, m.m23].into());
                    assert!(error < 1e-4, "{path:?}: {name} is {error} m off in {} at {time} s", clip.name);
                }
            }
        }
    }
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn binary_ascii_and_old_fbx_give_one_shape() {
    let max = |form: &str| format!("corpus/fbx/max_transformed_skin_{form}.fbx");
    assert_same_shape(&max("7500_binary"), &max("7500_ascii"), 1e-5);
    assert_same_shape(&max("7500_binary"), &max("6100_ascii"), 1e-5);
    let maya = |form: &str| format!("corpus/fbx/maya_game_sausage_7500_{form}_combined.fbx");
    assert_same_shape(&maya("binary"), &maya("ascii"), 1e-6);
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn an_unturned_maya_camera_and_light_point_down_minus_z() {
    let model = open("corpus/camera/maya_camera_light_axes_y_up_7700_binary.fbx");
    let world = model.rest_world();
    for name in ["forwardCamera", "forwardLight"] {
        assert_near(world[model.node(name).unwrap()].transform_vector3(Vec3::NEG_Z), [0.0, 0.0, -1.0]);
    }
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn a_file_with_only_a_clip_is_as_large_as_its_skeleton() {
    let walk = open("corpus/fbx/pab/walk.fbx");
    assert!(walk.meshes.is_empty());
    assert_eq!(walk.report().cameras, ["Camera01", "Camera02", "Camera03"]);
    let size = walk.rest_bounds().unwrap().size();
    assert!((1.5..2.0).contains(&size.y), "{size} {:?}", walk.report().joints);
}
