//! FBX, on a sample that is Z-up and in centimetres.

use std::f32::consts::PI;

use backlot_assets::{Alpha, LightKind, Model, Property};
use glam::Vec3;

use crate::samples::{FBX, Folder, assert_near};

fn read(text: &str) -> Model {
    Folder::furnished().load("sign.fbx", text).unwrap()
}

#[test]
fn units_and_axes_become_metres_and_y_up() {
    let model = read(FBX);
    assert_near(model.rest_bounds().unwrap().max, [1.0, 2.0, 0.0]);
    assert_near(model.nodes[model.node("hinge").unwrap()].rest.scale, [1.0; 3]);
    let inches = read(&FBX.replace(
        r#""UnitScaleFactor", "double", "Number", "",1"#,
        r#""UnitScaleFactor", "double", "Number", "",2.54"#,
    ));
    assert_near(inches.rest_bounds().unwrap().max, [2.54, 5.08, 0.0]);
}

#[test]
fn a_take_bends_the_skin_and_blends_the_shape_while_unweighted_vertices_stay() {
    let model = read(FBX);
    assert_eq!((model.clips[0].name.as_str(), model.clips[0].duration), ("fall", 1.0));
    assert_eq!(model.report().morphs, ["board/flare"]);
    let (bounds, half) = (model.bounds(&model.pose(0, 0.5)).unwrap(), 0.5f32.sqrt());
    assert_near(bounds.min, [0.0; 3]);
    assert_near(bounds.max, [1.25, 1.0 + half, half]);
}

#[test]
fn a_texture_on_the_artists_drive_is_found_beside_the_model() {
    let model = read(FBX);
    assert_eq!(
        model.images[model.materials[0].base_color_map.unwrap().image].decode().unwrap().rgba,
        [150, 100, 50, 255]
    );
    assert!(model.warnings.is_empty(), "{:?}", model.warnings);
}

#[test]
fn colours_emission_and_transparency_are_read() {
    let paint = read(&FBX.replace(r#"C: "OP",4,3, "DiffuseColor""#, "")).materials.remove(0);
    assert_eq!((paint.base_color.to_array(), paint.alpha), ([0.1, 0.2, 0.3, 0.75], Alpha::Blend));
    assert_near(paint.emissive, [1.0, 0.5, 0.0]);
}

#[test]
fn a_camera_zooms_and_a_light_keeps_its_cone_and_both_keep_their_aim() {
    let model = read(FBX);
    let zoom = model.clips[0].channels.iter().find(|channel| channel.property == Property::FieldOfView).unwrap();
    // Film an inch high, behind a lens of one inch and then of two.
    assert!((zoom.sample(0.0)[0] - 2.0 * 0.5f32.atan()).abs() < 1e-5);
    assert!((zoom.sample(1.0)[0] - 2.0 * 0.25f32.atan()).abs() < 1e-5);
    let lamp = model.nodes[model.node("lamp").unwrap()].light.unwrap();
    assert_eq!((lamp.kind, lamp.intensity), (LightKind::Spot { inner: PI / 12.0, outer: PI / 6.0 }, 2.0 * PI));
    // In FBX a camera looks along +X and a light along -Y, which here is toward the front.
    let aim = |name| model.rest_world()[model.node(name).unwrap()].transform_vector3(Vec3::NEG_Z);
    assert_near(aim("lens"), [1.0, 0.0, 0.0]);
    assert_near(aim("lamp"), [0.0, 0.0, 1.0]);
}

#[test]
fn a_hidden_mesh_is_left_out_with_a_warning() {
    let board = "\"Model::board\", \"Mesh\" {";
    let model =
        read(&FBX.replace(
            board,
            &format!("{board}\nProperties70: {{\nP: \"Visibility\", \"Visibility\", \"\", \"A\",0\n}}"),
        ));
    assert!(model.meshes.is_empty() && model.warnings[0].contains("\"board\" is hidden"));
}

#[test]
fn vertex_colours_paint_an_untextured_mesh_unless_they_are_a_mask() {
    let colors = |values: &str| {
        let layer = format!(
            "LayerElementColor: 0 {{\nMappingInformationType: \"ByPolygonVertex\"\nColors: *16 {{\na: {values}\n}}\n}}\n"
        );
        let text =
            FBX.replace(r#"C: "OP",4,3, "DiffuseColor""#, "").replace("LayerElementUV", &(layer + "LayerElementUV"));
        read(&text).meshes[0].primitives[0].colors.clone()
    };
    assert_near(colors(&["1,0.5,0,1"; 4].join(","))[0].truncate(), [1.0, 0.21404, 0.0]);
    assert!(colors("1,0,0,1,1,1,1,1,1,1,1,1,0,0,0,1").is_empty());
}

#[test]
fn only_a_file_that_blender_wrote_has_its_lights_in_watts() {
    let candela = |creator: &str| {
        let model = read(&FBX.replacen("FBXVersion: 7400", &format!("FBXVersion: 7400\n\tCreator: \"{creator}\""), 1));
        model.nodes[model.node("lamp").unwrap()].light.unwrap().intensity
    };
    assert_eq!(candela("Maya, saving to D:/From Blender/sign.fbx"), 2.0 * PI);
    assert_eq!(candela("Blender (stable FBX IO) - 4.4.0 - 5.12.7"), 2.0 / (4.0 * PI));
}
