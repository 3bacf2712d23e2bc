use std::path::Path;
use std::process::Command;

use backlot_assets::{Camera, Channel, Clip, Interpolation, Model, Node, Property, load, write_glb};
use backlot_authoring::{CameraImport, Compiler, ExportError, ImportError, Value, export_camera};
use backlot_timeline::Time;
use glam::{Quat, Vec3};

use crate::stage::{Film, Stage, WALKER, assert_at, assert_near, frames};

const EDIT: &str = r#"
aspect = 2.39
shots = [{ camera = "dolly" }, { at = "77f", camera = "spin" }, { at = 7, camera = "dolly", blend = 1 }]
[cameras.dolly]
aim = "hero/head"
screen = "upper_left"
sensor = "super35"
focal_length = [{ at = 0, value = 18 }, { at = 3, value = 50 }]
rail.points = [[-3, 4, 6], [4, 2, 4], [15, 1, 5]]
[cameras.spin]
position = [5, 2, -3]
rotation = [{ at = 3, value = [-10, 0, 5] }, { at = 7, value = [-10, 720, 5] }]
"#;

fn reloaded(stage: &Stage, bytes: Vec<u8>) -> Model {
    std::fs::write(stage.path("camera.glb"), bytes).unwrap();
    load(&stage.path("camera.glb")).unwrap()
}

/// The film, and how many keys its position and rotation have.
fn imported(stage: &Stage, model: &Model, import: &CameraImport) -> (Film, [usize; 2]) {
    let mut document = stage.write("imported.cut.toml", "aspect = 2.39");
    let names = document.import_cameras(model, import).unwrap();
    let compilation = Compiler::default().compile(&document);
    assert!(compilation.problems.is_empty(), "{:#?}", compilation.problems);
    let camera = document.root().get("cameras").unwrap().get(&names[0]).unwrap();
    let keys =
        |name| camera.get(name).and_then(Value::as_list).unwrap().iter().filter(|key| key.get("at").is_some()).count();
    (Film(compilation.cutscene.unwrap()), [keys("position"), keys("rotation")])
}

#[test]
fn the_exported_camera_passes_gltf_validator() {
    let stage = Stage::new();
    let script = "const bytes = new Uint8Array(require('fs').readFileSync(process.argv[1]));
        require('gltf-validator').validateBytes(bytes).then(report => console.log(JSON.stringify(report)));";
    for body in [format!("{EDIT}{WALKER}"), "[cameras.still]".into()] {
        let [film, _] = stage.film(&body);
        std::fs::write(stage.path("camera.glb"), export_camera(&film.0).unwrap()).unwrap();
        let mut node = Command::new("node");
        node.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/oracles"));
        let output = node.args(["--input-type=commonjs", "-e", script]).arg(stage.path("camera.glb")).output().unwrap();
        assert!(
            output.status.success(),
            "run `npm install` in tests/oracles: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!(report["issues"]["numErrors"] == 0 && report["issues"]["numWarnings"] == 0, "{report:#}");
        assert_eq!(report["info"]["animationCount"], 1);
    }
}

#[test]
fn an_edit_survives_a_round_trip_as_few_keys() {
    let stage = Stage::new();
    for original in stage.film(&format!("{EDIT}{WALKER}")) {
        let model = reloaded(&stage, export_camera(&original.0).unwrap());
        let (film, keys) = imported(&stage, &model, &CameraImport::default());
        assert!(keys[0] < 30 && keys[1] < 40, "{keys:?} keys for 240 frames");
        // Half way to the cut's frame, nothing of the next shot shows.
        assert!(film.camera(76.5 / 24.0).position.distance(original.camera(76.0 / 24.0).position) < 0.1);
        for at in frames() {
            let (found, expected) = (film.camera(at), original.camera(at));
            assert!(found.position.abs_diff_eq(expected.position, 0.0011), "at {at}");
            assert!(
                [Vec3::X, Vec3::Y]
                    .iter()
                    .all(|&axis| (found.rotation * axis).distance(expected.rotation * axis) < 0.001),
                "at {at}"
            );
            assert_near(found.lens.half_width() / expected.lens.half_width(), 1.0, 0.0011);
        }
    }
}

#[test]
fn a_day_of_frames_is_refused_before_it_fills_the_memory() {
    let mut document = Stage::new().write("scene.cut.toml", "[cameras.a]");
    document.set(&"duration".parse().unwrap(), 86_400.0).unwrap();
    let cutscene = Compiler::default().compile(&document).cutscene.unwrap();
    assert!(matches!(export_camera(&cutscene), Err(ExportError::TooLong(_))));
}

fn flight(yaws: &[f32], interpolation: Interpolation) -> Model {
    let (mut boom, mut camera) = (Node::default(), Node::default());
    (boom.name, boom.named, boom.rest.scale) = ("boom".into(), true, Vec3::splat(2.0));
    (camera.name, camera.named, camera.parent, camera.rest.translation) = ("Rig/Cam".into(), true, Some(0), Vec3::Z);
    camera.camera =
        Some(Camera::Perspective { vertical_fov: 2.0 * 0.24_f32.atan(), aspect: Some(1.5), near: 0.2, far: None });
    let values = yaws.iter().flat_map(|yaw| Quat::from_rotation_y(yaw.to_radians()).to_array()).collect();
    let times = (0..yaws.len()).map(|key| key as f32).collect();
    let mut clip = Clip::default();
    clip.name = "swing".into();
    clip.channels.push(Channel::linear(0, Property::Rotation, times, values).with_interpolation(interpolation));
    let mut model = Model::default();
    (model.nodes, model.clips) = (vec![boom, camera], vec![clip]);
    model
}

#[test]
fn a_flight_across_179_degrees_turns_by_2() {
    let stage = Stage::new();
    let model = reloaded(&stage, write_glb(&flight(&[179.0, -179.0], Interpolation::Linear)).unwrap());
    let (film, keys) = imported(&stage, &model, &CameraImport::default());
    assert_near(film.turns().sum::<f32>(), 2.0, 0.01);
    assert_eq!(keys[1], 2);
}

#[test]
fn an_import_bakes_parents_keeps_steps_and_starts_where_it_is_told() {
    let mut import = CameraImport::default();
    import.at = Time::from_seconds(2.0);
    let (film, keys) = imported(&Stage::new(), &flight(&[0.0, 90.0, 180.0], Interpolation::Step), &import);
    for (at, position) in [(2.99, Vec3::Z), (3.0, Vec3::X), (3.99, Vec3::X), (4.0, Vec3::NEG_Z)] {
        assert_at(film.camera(at).position, position * 2.0);
        assert_at(film.forward(at), -position);
    }
    assert_eq!((keys, film.name(0.0), film.camera(0.0).lens.near), ([3, 3], "Rig_Cam", 0.2));
    assert_near(film.camera(0.0).lens.focal_length, 50.0, 1e-3);
}

#[test]
fn an_import_never_overwrites_and_fails_cleanly() {
    let (stage, model) = (Stage::new(), flight(&[0.0], Interpolation::Linear));
    let mut document = stage.write("scene.cut.toml", "[cameras.Rig_Cam]");
    let mut import = CameraImport::default();
    assert_eq!(document.import_cameras(&model, &import).unwrap(), ["Rig_Cam_2"]);
    assert_eq!(document.import_cameras(&load(&stage.path("figure.glb")).unwrap(), &import), Err(ImportError::NoCamera));
    import.clip = Some("swnig".into());
    assert!(document.import_cameras(&model, &import).unwrap_err().to_string().contains("`swing`"));
    assert_eq!(document.root().get("cameras").unwrap().as_table().unwrap().len(), 2);
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn cameras_from_blender_and_maya_keep_their_focal_lengths() {
    let corpus = Path::new(&std::env::var_os("BACKLOT_SHARED").expect("BACKLOT_SHARED is set")).join("corpus/camera");
    for (file, focal_length) in
        [("geometry-camera-light.glb", 50.0), ("maya_camera_light_axes_y_up_7700_binary.fbx", 35.0)]
    {
        let (film, keys) = imported(&Stage::new(), &load(&corpus.join(file)).unwrap(), &CameraImport::default());
        assert_near(film.camera(0.0).lens.focal_length, focal_length, 1e-3);
        assert_eq!(keys, [0, 0]);
    }
}
