//! The sky as a light, reflection probes, mirrors and water.

use std::f32::consts::PI;

use backlot_assets::{Material, Model};
use backlot_tests::shapes::{card, matte, model, sphere, unlit};
use backlot_tests::{Picture, shared};
use glam::{Quat, Vec2, Vec3};

use crate::{CAMERA, Desk, HEADER, assert_near};

const STILL: &str = "--at 0 --size 128x128";

fn metal(color: Vec3, roughness: f32) -> Material {
    let mut metal = matte(color);
    (metal.metallic, metal.roughness, metal.specular) = (1.0, roughness, 1.0);
    metal
}

/// A cube of glowing walls that face inward, 10 m across: +X is red, -X is green, +Z is blue and the rest are grey.
fn room() -> Model {
    let wall = |outward: Vec3| {
        let mut wall = card(Vec3::NEG_Z * 5.0, 10.0);
        wall.positions.iter_mut().for_each(|it| *it = Quat::from_rotation_arc(Vec3::NEG_Z, outward) * *it);
        let colors = [(Vec3::X, Vec3::X), (Vec3::NEG_X, Vec3::Y), (Vec3::Z, Vec3::Z)];
        (wall, unlit(colors.iter().find(|(side, _)| *side == outward).map_or(Vec3::splat(0.2), |it| it.1)))
    };
    model(Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).map(wall))
}

/// Where a pinhole at the origin that looks down -Z, with a lens of 36 mm, puts a point in a picture of 128 pixels.
fn projected(point: Vec3) -> Vec2 {
    64.0 + 128.0 * Vec2::new(point.x, -point.y) / -point.z
}

/// A panorama that is white in the half toward +X, which is its middle, and black in the rest.
fn half_sky(desk: &Desk) {
    let pixel = |index: usize| if (16..48).contains(&(index % 64)) { [128, 128, 128, 129] } else { [0; 4] };
    let header = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 32 +X 64\n";
    desk.write("half.hdr", header.iter().copied().chain((0..64 * 32).flat_map(pixel)).collect::<Vec<_>>());
}

#[test]
fn an_hdri_lights_a_surface_by_the_share_of_it_that_is_seen() {
    let desk = Desk::new();
    half_sky(&desk);
    desk.model("card.glb", model([(card(Vec3::ZERO, 1.0), matte(Vec3::ONE))]));
    for turn in [0.0_f32, -40.0, 150.0] {
        let sky = format!("sky = {{ kind = 'hdri', file = 'half.hdr', intensity = 3, rotation = {turn} }}");
        let picture = desk.render(&format!("{CAMERA}sets.it.model = 'card.glb'\n{sky}"), STILL, "out.exr");
        let bright = Quat::from_rotation_y(turn.to_radians()) * Vec3::X;
        let expected = 3.0 * (1.0 + bright.z) / 2.0;
        assert!((picture.centre().x - expected).abs() < 0.05, "{} at {turn}°, not {expected}", picture.centre());
        let is_seen = bright.dot(Vec3::new(0.45, 0.0, -1.0)) > 0.0;
        assert_near(picture.at(0.95, 0.5), Vec3::splat(if is_seen { 3.0 } else { 0.0 }), 0.01);
    }
}

#[test]
fn a_damaged_hdri_is_reported_at_its_line() {
    let desk = Desk::new();
    half_sky(&desk);
    desk.write("short.hdr", &desk.read("half.hdr")[..300]);
    desk.write("scene.cut.toml", format!("{HEADER}{CAMERA}sky = {{ kind = 'hdri', file = 'short.hdr' }}\n"));
    let messages = desk.fail("check scene.cut.toml", 1);
    assert!(["scene.cut.toml:5:", "short.hdr", "cut short"].iter().all(|it| messages.contains(it)), "{messages}");
}

#[test]
#[ignore = "needs the corpus"]
fn a_mirror_ball_shows_the_hdri_that_is_behind_the_camera() {
    let desk = Desk::new();
    desk.model("ball.glb", model([(sphere(), metal(Vec3::ONE, 0.0))]));
    let sky = format!("sky = {{ kind = 'hdri', file = '{}' }}\n", shared("corpus/hdri/venice_sunset_1k.hdr").display());
    let above = "cameras.main = { position = [0, 2, 3.464], aim = [0, 0, 0] }\nactors.it.model = 'ball.glb'";
    let [ball, behind] = [above, "cameras.main.rotation = [30, 180, 0]"]
        .map(|tables| desk.render(&format!("{tables}\n{sky}"), "--at 0 --size 65x65", "out.exr"));
    assert_near(ball.centre(), behind.centre(), 0.03);
}

#[test]
fn a_metal_ball_in_a_closed_room_reflects_the_walls() {
    let desk = Desk::new();
    desk.model("room.glb", room());
    desk.model("ball.glb", model([(sphere(), metal(Vec3::ONE, 0.1))]));
    let tables = format!("{CAMERA}sets.room.model = 'room.glb'\nsets.ball.model = 'ball.glb'\n");
    let picture = desk.render(&tables, STILL, "out.exr");
    for (x, wall) in [(0.5, Vec3::Z), (0.69, Vec3::X), (0.31, Vec3::Y)] {
        assert_near(picture.at(x, 0.5), wall, 0.08);
    }
}

#[test]
fn a_polished_floor_reflects_an_actor_where_geometry_puts_it() {
    let desk = Desk::new();
    desk.model("floor.glb", model([(card(Vec3::ZERO, 40.0), metal(Vec3::ONE, 0.05))]));
    desk.model("marker.glb", model([(card(Vec3::ZERO, 0.6), unlit(Vec3::X))]));
    let tables = "cameras.main.focal_length = 36\n\
        sets.floor = { model = 'floor.glb', position = [0, -1, 0], rotation = [-90, 0, 0] }\n\
        actors.marker = { model = 'marker.glb', position = [0.5, -0.5, -5] }\n";
    let picture = desk.render(tables, STILL, "out.exr");
    let image: Vec<_> = picture.places(|pixel| pixel.x > 0.5).into_iter().filter(|place| place.y > 90.0).collect();
    let centre = image.iter().sum::<Vec2>() / image.len() as f32;
    assert!(centre.distance(projected(Vec3::new(0.5, -1.5, -5.0))) < 2.0, "{centre}");
}

/// A red ball of 10 cm and a green one of 50 cm, seen from the origin.
fn markers(red: Vec3, green: Vec3, tables: &str) -> Picture {
    let desk = Desk::new();
    let mut glowing = matte(Vec3::ZERO);
    glowing.emissive = Vec3::X * 20.0;
    desk.model("red.glb", model([(sphere(), glowing)]));
    desk.model("green.glb", model([(sphere(), unlit(Vec3::Y))]));
    let actors = format!(
        "actors.red = {{ model = 'red.glb', scale = 0.1, position = {red} }}\n\
         actors.green = {{ model = 'green.glb', scale = 0.5, position = {green} }}\n"
    );
    desk.render(&format!("cameras.main.focal_length = 36\n{actors}{tables}"), STILL, "out.exr")
}

#[test]
fn a_mirror_shows_an_actor_where_geometry_puts_it_and_nothing_that_is_behind_it() {
    let (red, centre) = (Vec3::new(2.5, 0.4, -0.5), Vec3::new(0.0, 0.0, -3.0));
    let mirror = format!("mirrors.it = {{ position = {centre}, rotation = [-5, 20, 0], size = [2, 2] }}");
    let picture = markers(red, Vec3::new(0.0, 0.0, -4.0), &mirror);
    let normal = Quat::from_rotation_y(20_f32.to_radians()) * Quat::from_rotation_x(-5_f32.to_radians()) * Vec3::Z;
    let (seen, expected) = (picture.centroid(|pixel| pixel.x > 1.0), centre + (red - centre).reflect(normal));
    assert!(seen.distance(projected(expected)) < 0.5, "{seen} is not {}", projected(expected));
    assert_eq!(picture.pixels().fold(Vec3::ZERO, Vec3::max), Vec3::X * 20.0);
}

#[test]
fn still_water_reflects_the_share_that_fresnel_gives() {
    let water = "water.it = { position = [0, -1, 0], size = [40, 40], ripples = 0, color = [0, 0, 0], clarity = 0 }";
    let picture = markers(Vec3::new(0.3, -0.5, -4.0), Vec3::new(0.0, -2.0, -6.0), water);
    let (image, place) = (Vec3::new(0.3, -1.5, -4.0), projected(Vec3::new(0.3, -1.5, -4.0)));
    assert!(picture.centroid(|pixel| (0.1..10.0).contains(&pixel.x)).distance(place) < 0.5);
    let incidence = (-image.normalize().y).acos();
    let refraction = (incidence.sin() / 1.333).asin();
    let (less, more) = (incidence - refraction, incidence + refraction);
    let share = ((less.sin() / more.sin()).powi(2) + (less.tan() / more.tan()).powi(2)) / 2.0;
    assert_near(picture.at(place.x / 128.0, place.y / 128.0), Vec3::X * 20.0 * share, 0.03);
    assert!(picture.pixels().all(|pixel| pixel.y == 0.0));
}

#[test]
fn a_frame_with_every_reflection_is_the_same_alone_as_in_a_run() {
    let desk = Desk::new();
    desk.model("room.glb", room());
    desk.model("ball.glb", model([(sphere(), metal(Vec3::ONE, 0.1))]));
    let tables = format!(
        "cameras.main.position = [{{ at = 0, value = [-2, 0, 4] }}, {{ at = 1, value = [2, 1, 4] }}]\n\
         sets.room.model = 'room.glb'\nactors.ball.model = 'ball.glb'\n\
         lights.key = {{ kind = 'point', intensity = {PI}, radius = 0.2, position = [2, 3, 2] }}\n\
         mirrors.it = {{ position = [2, 1, -2], rotation = [0, -20, 0] }}\nwater.it.position = [0, -0.8, 0]\n"
    );
    let alone = desk.render(&tables, "--at 16f --size 96x64", "alone.exr");
    desk.succeed("render scene.cut.toml --range 13f..17f --size 96x64 -o run%04d.exr");
    assert!(alone == desk.picture("run0016.exr") && alone != desk.picture("run0015.exr"));
}

#[test]
fn a_two_sided_white_ball_in_a_set_vanishes_under_bounce_light_too() {
    let (desk, mut white) = (Desk::new(), matte(Vec3::ONE));
    white.double_sided = true;
    desk.model("ball.glb", model([(sphere(), white)]));
    let tables = format!("{CAMERA}sets.ball.model = 'ball.glb'\nsky.kind = 'uniform'\nlook.gi = true\n");
    desk.render(&tables, STILL, "out.exr").pixels().for_each(|pixel| assert_near(pixel, Vec3::ONE, 0.05));
}
