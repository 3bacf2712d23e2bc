//! Lights, the sky, the look and cues, and through them the syntax of keys.

use backlot_authoring::EvalLine;
use backlot_timeline::{LightKind, Sky, Time};
use glam::Vec3;
use serde_json::json;

use crate::stage::{SCENE, Stage, frame_at, source};

#[track_caller]
fn assert_near(found: Vec3, expected: Vec3) {
    assert!(found.abs_diff_eq(expected, 1e-5), "{found} is not {expected}");
}

#[test]
fn what_is_left_out_has_its_documented_default() {
    let cutscene = Stage::new().cutscene(&source("[lights.a]\nkind = \"spot\""));
    let (frame, light) = (frame_at(&cutscene, 0.0), &cutscene.lights()[0]);
    assert_eq!(
        (frame.sky, frame.look.exposure, frame.look.gi, frame.camera.lens.focal_length),
        (Sky::None, 0.0, false, 35.0)
    );
    assert_eq!((light.kind, light.shadows), (LightKind::Spot, true));
    let lit = frame.lights[0];
    assert_eq!((lit.color, lit.intensity, lit.range, lit.outer_angle), (Vec3::ONE, 1.0, None, 45f32.to_radians()));
    assert_near(lit.rotation * Vec3::NEG_Z, Vec3::NEG_Z);
}

#[test]
fn a_light_shines_toward_its_aim_or_along_its_rotation() {
    let stage = Stage::new();
    let hero = "[actors.hero]\nmodel = \"art/Figure.glb\"\nposition = [{ at = 0, value = [0, 0, 0] }, { at = 1, value = [3, 0, 0] }]";
    for (lines, way) in [
        ("position = [-3, 10, 2]\naim = [1, 0, 0]", Vec3::new(4.0, -10.0, -2.0)),
        ("position = [0, 5, 0]", Vec3::NEG_Y),
        ("aim = \"hero\"", Vec3::new(3.0, 0.9, 0.0)),
        ("aim = \"hero/head\"", Vec3::new(3.0, 1.5, 0.0)),
        ("aim = [{ at = 0, value = [0, 0, 1] }, { at = 4, value = [2, 0, 1] }]", Vec3::new(1.0, 0.0, 1.0)),
        ("rotation = [-45, 90, 10]", Vec3::new(-1.0, -1.0, 0.0)),
    ] {
        let cutscene = stage.cutscene(&source(&format!("{hero}\n[lights.a]\nkind = \"sun\"\n{lines}")));
        assert_near(frame_at(&cutscene, 2.0).lights[0].rotation * Vec3::NEG_Z, way.normalize());
    }
}

#[test]
fn a_hex_colour_is_srgb_and_three_numbers_are_linear() {
    let sky = |color| {
        let text = source(&format!("[sky]\nkind = \"Uniform\"\nintensity = 2\ncolor = {color}"));
        let Sky::Uniform { color } = frame_at(&Stage::new().cutscene(&text), 0.0).sky else { panic!("not uniform") };
        color
    };
    assert_near(sky("\"#FF800a\""), 2.0 * Vec3::new(1.0, 0.215_860_5, 0.003_035_27));
    assert_near(sky("[4, 0.5, 0]"), Vec3::new(8.0, 1.0, 0.0));
}

#[test]
fn eases_and_tangents_give_their_closed_forms() {
    let stage = Stage::new();
    // A quarter of the way from 0 to 8 in two seconds, where Hermite's weights are 5/32, 9/64 and -3/64.
    for (first, second, expected) in [
        ("", "", 1.25),
        (", ease = \"linear\"", "", 2.0),
        (", ease = \"step\"", "", 0.0),
        (", ease = \"ease_in\"", "", 0.5),
        (", tangent = 4", ", tangent = 4", 2.0),
        (", tangent = 4, out_tangent = \"flat\"", "", 1.25),
        (", out_tangent = 8, in_tangent = -99", ", in_tangent = 16", 1.25 + 2.25 - 1.5),
    ] {
        let keys = format!("[{{ at = 1, value = 0{first} }}, {{ at = \"90f\", value = 8{second} }}]");
        let cutscene = stage.cutscene(&source(&format!("[look]\nexposure = {keys}")));
        let exposures = [0.0, 1.5, 3.5].map(|seconds| frame_at(&cutscene, seconds).look.exposure);
        assert_near(exposures.into(), Vec3::new(0.0, expected, 8.0));
    }
}

#[test]
fn events_are_in_order_of_time_and_then_of_the_file() {
    let event = |(at, name)| format!("[[events]]\nat = {at}\nname = \"{name}\"\n");
    let events = [("2", "late"), ("\"30f\"", "b"), ("1.0", "a"), ("4", "last")].map(event).concat();
    let cutscene = Stage::new().cutscene(&source(&events));
    let names = |from, to| -> Vec<_> {
        cutscene.events_in(Time::from_seconds(from)..Time::from_seconds(to)).iter().map(|event| &*event.name).collect()
    };
    assert_eq!(names(0.0, 5.0), ["b", "a", "late", "last"]);
    assert_eq!(names(1.0, 2.0), ["b", "a"]);
    assert!(names(3.0, 1.0).is_empty());
}

#[test]
fn a_nested_cutscene_brings_its_roles_lights_sounds_and_events() {
    let stage = Stage::new();
    let fade = "gain = [{ at = 1, value = 0, ease = \"linear\" }, { at = 2, value = 1 }]\nfile = \"../art/voice";
    stage.write("parts/inner.cut.toml", SCENE.replace("\"art/", "\"../art/").replace("file = \"../art/voice", fade));
    let text = source("[cutscenes.inner]\nfile = \"parts/inner.cut.toml\"\nat = 0.5").replace("\"4s\"", "\"9s\"");
    let (outer, inner) = (stage.cutscene(&text), stage.cutscene(SCENE));
    let roles: Vec<_> = outer.roles().iter().map(|role| (role.name(), role.model())).collect();
    assert_eq!(roles, [("inner/room", "art/room.glb"), ("inner/hero", "art/Figure.glb")]);
    assert_eq!(frame_at(&outer, 1.5).lights, frame_at(&inner, 1.0).lights);
    assert_eq!(frame_at(&outer, 8.0).lights[0].intensity, 0.0);
    let sound = &outer.sounds()[0];
    assert_eq!((sound.at.seconds(), &*sound.file, sound.gain(Time::from_seconds(1.75))), (1.5, "art/voice.wav", 0.25));
    assert_eq!(outer.events()[0].at.seconds(), 3.5);
}

#[test]
fn a_nested_sound_is_trimmed_with_its_cutscene() {
    let stage = Stage::new();
    stage.write("inner.cut.toml", SCENE);
    let outer =
        stage.cutscene(&source("[cutscenes.inner]\nfile = \"inner.cut.toml\"\nat = 2\noffset = 1.5\nlength = 1"));
    let sound = &outer.sounds()[0];
    assert_eq!(sound.at.seconds(), 1.5);
    assert_eq!([1.9, 2.0, 2.9, 3.0].map(|seconds| sound.gain(Time::from_seconds(seconds))), [0.0, 1.0, 1.0, 0.0]);
}

#[test]
fn an_eval_line_has_the_fixed_keys_in_world_space() {
    let hero = "[actors.hero]\nmodel = \"art/Figure.glb\"\nposition = [1, 0, 2]\nscale = 2\n[[events]]\nat = 1.52\nname = \"gate\"";
    let cutscene = Stage::new().cutscene(&(source(hero) + "position = [0, 2, 8]"));
    let line = |joints, step: f64| {
        let frame = frame_at(&cutscene, 1.51);
        json!(EvalLine::new(&cutscene, &frame, frame.time..frame.time + Time::from_seconds(step), joints))
    };
    let (full, still) = (line(true, 0.02), json!([0.0, 0.0, 0.0, 1.0]));
    assert_eq!(json!([full["time"], full["frame"], full["events"]]), json!([1.51, 45, ["gate"]]));
    let camera = ["name", "position", "rotation", "focal_length"].map(|key| &full["camera"][key]);
    assert_eq!(json!(camera), json!(["main", [0.0, 2.0, 8.0], still, 35.0]));
    assert_eq!(full["actors"]["hero"]["position"], json!([1.0, 0.0, 2.0]));
    assert_eq!(full["actors"]["hero"]["joints"]["head"], json!({ "position": [1.0, 3.0, 2.0], "rotation": still }));
    assert_eq!(line(false, 0.01)["events"], json!([]));
    assert!(line(false, 0.01)["actors"]["hero"].get("joints").is_none());
}

#[test]
fn a_temperature_gives_the_colour_of_a_black_body_and_keeps_the_brightness() {
    // CIE illuminant A is a black body at 2,856 K, with x = 0.44757 and y = 0.40745; this is that in linear sRGB.
    let cutscene = Stage::new().cutscene(&source("[lights.a]\nkind = \"point\"\ntemperature = 2856"));
    let color = frame_at(&cutscene, 0.0).lights[0].color;
    assert!(color.abs_diff_eq(Vec3::new(1.845, 0.826, 0.233), 0.01), "{color}");
}

#[test]
fn a_light_that_belongs_to_a_shot_is_off_in_the_others_and_fades_through_a_blend() {
    let tables = "cameras.wide = {}\ncameras.close = {}\nlights.a = { kind = 'point', intensity = 8, cameras = ['close'] }\n\
        shots = [{ at = 0, camera = 'wide' }, { at = 1, camera = 'close' }, { at = 2, camera = 'wide', blend = 1 }]";
    let cutscene = Stage::new().cutscene(&source(tables));
    let intensities = [0.99, 1.0, 2.5, 3.0].map(|time| frame_at(&cutscene, time).lights[0].intensity);
    assert_eq!(intensities, [0.0, 8.0, 4.0, 0.0]);
}
