use std::collections::BTreeSet;
use std::f32::consts::PI;

use backlot_tests::shapes::{card, matte, model, skinned, sphere, unlit};
use glam::{Vec2, Vec3};

use super::by_frame;
use crate::{CAMERA, Desk, assert_near};

#[test]
fn a_cel_has_flat_bands_and_an_outline_that_follows_its_skin() {
    let desk = Desk::new();
    desk.model("ball.glb", skinned(model([(sphere(), matte(Vec3::Y))]), 2, |_| ([0, 1], 1.0)));
    let source = format!(
        "cameras.main = {{ position = [0, 0, 40], focal_length = 360 }}
        lights.sun = {{ kind = 'sun', intensity = {PI}, position = [1, 0, 0.5], aim = [0, 0, 0], shadows = false }}
        [actors.ball]
        model = 'ball.glb'
        nodes.joint1.position = [0.5, 0, 0]
        cel = {{ bands = 4, softness = 0, specular = 0, rim = 0, fill = 0, outline = 16.875, outline_color = [1, 0, 0] }}"
    );
    let picture = desk.render(&source, "--at 0 --size 256x256", "out.exr");
    let is_common = |tone: &i32| picture.places(|pixel| (pixel.y * 300.0).round() as i32 == *tone).len() > 200;
    let tones: BTreeSet<_> = picture.pixels().map(|pixel| (pixel.y * 300.0).round() as i32).collect();
    assert_eq!(tones.into_iter().filter(is_common).collect::<Vec<_>>(), [0, 100, 200, 300]);

    // The ball's radius is 64 pixels, and the line is 4 wide.
    let is_ink = |pixel: Vec3| pixel.x > 0.5;
    let width = (64f32.powi(2) + picture.places(is_ink).len() as f32 / PI).sqrt() - 64.0;
    assert!((width - 4.0).abs() < 0.5, "{width}");
    assert!(picture.centroid(is_ink).abs_diff_eq(Vec2::new(160.0, 128.0), 1.0));
}

#[test]
fn keys_change_the_named_material_of_one_role() {
    let desk = Desk::new();
    let mut paint = matte(Vec3::ONE);
    paint.name = "paint".into();
    desk.model("it.glb", model([(card(Vec3::Y, 1.0), paint), (card(Vec3::NEG_Y, 1.0), matte(Vec3::ONE))]));
    let (color, opacity) = (by_frame(["[0.5, 0, 0]", "[0, 0, 0]"]), by_frame([1.0, 1.0, 0.25, 0.0]));
    let source = format!(
        "{CAMERA}lights.sun = {{ kind = 'sun', intensity = {PI}, position = [0, 0, 1], aim = [0, 0, 0] }}
        actors.twin = {{ model = 'it.glb', position = [1.5, 0, 0] }}
        actors.it.model = 'it.glb'
        actors.it.materials.'p*' = {{ color = {color}, opacity = {opacity}, emissive = [0, 0, 2], emissive_strength = {} }}",
        by_frame([0, 2])
    );
    let expected = [Vec3::X * 0.5, Vec3::Z * 4.0, Vec3::Z, Vec3::ZERO];
    for (picture, expected) in desk.frames(&source, 0..4, "64x64", "exr").iter().zip(expected) {
        assert_near(picture.at(0.5, 0.25), expected, 0.01);
        assert_near(picture.at(0.5, 0.75), Vec3::ONE, 0.01);
        assert_near(picture.at(0.875, 0.25), Vec3::ONE, 0.01);
    }
}

#[test]
fn a_fading_solid_shows_only_its_nearest_side() {
    let (desk, mut inner) = (Desk::new(), sphere());
    let mut both = sphere();
    inner.positions.iter_mut().for_each(|position| *position *= 0.5);
    both.indices.extend(inner.indices.iter().map(|index| index + inner.positions.len() as u32));
    both.positions.extend(inner.positions);
    both.normals.extend(inner.normals);
    desk.model("it.glb", model([(both, unlit(Vec3::ONE))]));
    let source = format!("{CAMERA}sets.it = {{ model = 'it.glb', materials.'*'.opacity = 0.5 }}");
    for quality in ["draft", "preview"] {
        let picture = desk.render(&source, &format!("--at 0 --size 32x32 --quality {quality}"), "out.exr");
        assert_near(picture.centre(), Vec3::splat(0.5), 0.01);
    }
}

#[test]
fn a_flipbook_blends_from_cell_to_cell_and_loops() {
    let desk = Desk::new();
    desk.model("it.glb", model([(card(Vec3::ZERO, 4.0), unlit(Vec3::ONE))]));
    let cells = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255; 4]];
    desk.png("sheet.png", [32, 32], |x, y| cells[(x / 16 + 2 * (y / 16)) as usize]);
    let source = format!(
        "{CAMERA}sets.it.model = 'it.glb'
        sets.it.materials.'*'.flipbook = {{ image = 'sheet.png', columns = 2, rows = 2, frames = 3, fps = 22.5 }}"
    );
    let expected = [[1.0, 0.0, 0.0], [0.25, 0.75, 0.0], [0.0, 0.5, 0.5], [0.25, 0.0, 0.75], [1.0, 0.0, 0.0]];
    for (picture, expected) in desk.frames(&source, 0..5, "64x64", "exr").iter().zip(expected) {
        picture.pixels().for_each(|pixel| assert_near(pixel, expected.into(), 0.01));
    }
}
