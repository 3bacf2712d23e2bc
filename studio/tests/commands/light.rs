//! Radiance in the EXR against closed forms.

use std::f32::consts::PI;

use backlot_assets::{Light, LightKind, Node};
use backlot_tests::shapes::{card, matte, model, sphere};
use backlot_tests::srgb;
use glam::Vec3;

use crate::{CAMERA, Desk, assert_near, radiance, wall};

fn sun(lux: f32, position: &str) -> String {
    format!("lights.key = {{ kind = 'sun', intensity = {lux}, position = {position}, aim = [0, 0, 0] }}\n")
}

#[test]
fn a_white_wall_facing_a_sun_of_pi_lux_reads_one_everywhere() {
    radiance(wall(), &sun(PI, "[0, 0, 1]")).pixels().for_each(|pixel| assert_near(pixel, Vec3::ONE, 0.002));
}

#[test]
fn a_low_sun_follows_the_cosine_with_no_shadow_acne() {
    let cosine = 1.0 / 51.0_f32.sqrt();
    radiance(wall(), &sun(PI, "[7, 1, 1]")).pixels().for_each(|pixel| assert_near(pixel, Vec3::splat(cosine), 0.005));
}

#[test]
fn daylight_is_kept_in_the_exr_whatever_the_exposure() {
    let picture = radiance(wall(), &(sun(300_000.0, "[0, 0, 1]") + "look.exposure = -15"));
    assert_near(picture.centre(), Vec3::splat(300_000.0 / PI), 0.002);
}

#[test]
fn each_stop_of_exposure_doubles_the_picture() {
    let desk = Desk::new();
    desk.model("wall.glb", wall());
    let tables = format!("{CAMERA}sets.wall.model = 'wall.glb'\nlook.exposure = 2\n{}", sun(0.1 * PI, "[0, 0, 1]"));
    // Below its knee, Khronos PBR Neutral takes 0.04 off.
    assert_near(desk.render(&tables, "--at 0 --size 32x32", "out.png").centre(), Vec3::splat(srgb(0.4 - 0.04)), 0.01);
}

#[test]
fn a_lamp_falls_off_with_the_square_of_distance_in_every_direction() {
    let picture =
        radiance(wall(), "lights.key = { kind = 'point', intensity = 8, color = [1, 0.5, 0], position = [0, 0, 0.5] }");
    for (x, y) in [(64, 64), (96, 64), (10, 64), (64, 3), (120, 120)] {
        let squared = (((x - 64) * (x - 64) + (y - 64) * (y - 64)) as f32) * (4.0_f32 / 129.0).powi(2) + 0.25;
        let expected = Vec3::new(1.0, 0.5, 0.0) * 8.0 / squared * (0.5 / squared.sqrt()) / PI;
        assert_near(picture.at((x as f32 + 0.5) / 129.0, (y as f32 + 0.5) / 129.0), expected, 0.005);
    }
}

#[test]
fn a_spot_lights_its_cone_and_nothing_else() {
    let spot =
        "kind = 'spot', intensity = 4, position = [0, 0, 2], aim = [0, 0, 0], inner_angle = 25, outer_angle = 30";
    let picture = radiance(wall(), &format!("lights.key = {{ {spot} }}"));
    assert_near(picture.centre(), Vec3::splat(1.0 / PI), 0.005);
    let radius = (picture.places(|pixel| pixel.x > 0.0).len() as f32 / PI).sqrt() * 4.0 / 129.0;
    assert!((radius / (2.0 * 30.0_f32.to_radians().tan()) - 1.0).abs() < 0.01, "{radius}");
}

#[test]
fn a_models_own_light_shines_from_its_node() {
    let (mut lit, mut node) = (wall(), Node::default());
    (node.light, node.rest.translation) = (Some(Light::new(LightKind::Point, Vec3::ONE, 9.0)), Vec3::Z * 3.0);
    lit.nodes.push(node);
    assert_near(radiance(lit, "").centre(), Vec3::splat(1.0 / PI), 0.005);
}

#[test]
fn every_kind_of_light_casts_its_shadow_where_geometry_puts_it() {
    // A card 0.4 m wide, out of the picture, halfway between the light and the origin.
    let blocked =
        || model([(card(Vec3::ZERO, 20.0), matte(Vec3::ONE)), (card(Vec3::new(2.0, 0.0, 2.0), 0.4), matte(Vec3::ONE))]);
    for (kind, side) in [("sun", 0.4), ("point", 0.8), ("spot", 0.8)] {
        let cone = if kind == "spot" { ", outer_angle = 45" } else { "" };
        let light = format!("kind = '{kind}', intensity = 30, position = [4, 0, 4], aim = [0, 0, 0]{cone}");
        let [shadowed, open] = ["true", "false"]
            .map(|shadows| radiance(blocked(), &format!("lights.key = {{ {light}, shadows = {shadows} }}")));
        assert_eq!(shadowed.centre(), Vec3::ZERO, "{kind}");
        let hidden = shadowed
            .pixels()
            .zip(open.pixels())
            .filter(|(_, open)| open.x > 0.0)
            .map(|(dark, open)| 1.0 - dark.x / open.x);
        let area = hidden.sum::<f32>() * (4.0_f32 / 129.0).powi(2);
        assert!((area / (side * side) - 1.0).abs() < 0.08, "the {kind}'s shadow covers {area} square metres");
    }
}

#[test]
fn white_spheres_of_every_finish_vanish_under_a_uniform_sky() {
    for (metallic, roughness, specular) in [(0.0, 1.0, 0.0), (0.0, 0.3, 1.0), (1.0, 0.1, 1.0), (1.0, 1.0, 1.0)] {
        let mut material = matte(Vec3::ONE);
        (material.metallic, material.roughness, material.specular) = (metallic, roughness, specular);
        let picture = radiance(model([(sphere(), material)]), "sky = { kind = 'uniform', color = [2, 1, 0.5] }");
        for x in [0.02, 0.3, 0.4, 0.5] {
            assert_near(picture.at(x, 0.5), Vec3::new(2.0, 1.0, 0.5), 0.02);
        }
    }
}

#[test]
fn a_highlight_has_the_height_of_the_ggx_distribution() {
    let mut black = matte(Vec3::ZERO);
    (black.roughness, black.specular) = (0.4, 1.0);
    // Seen and lit head on, the BRDF is F0 / (4 pi alpha squared), with alpha the roughness squared.
    let expected = 0.04 / (4.0 * PI * 0.4_f32.powi(4));
    assert_near(
        radiance(model([(card(Vec3::ZERO, 20.0), black)]), &sun(1.0, "[0, 0, 1]")).centre(),
        Vec3::splat(expected),
        0.01,
    );
}

#[test]
fn a_models_own_light_can_be_keyed() {
    let (mut lit, mut node) = (wall(), Node::default());
    (node.name, node.named) = ("bulb".into(), true);
    (node.light, node.rest.translation) = (Some(Light::new(LightKind::Point, Vec3::X, 9.0)), Vec3::Z * 3.0);
    lit.nodes.push(node);
    let keyed = "lights.key = { replaces = 'it/bulb', intensity = [{ at = 0, value = 4.5 }, { at = 1, value = 0 }] }";
    assert_near(radiance(lit, keyed).centre(), Vec3::X * 0.5 / PI, 0.005);
}

#[test]
fn a_lamp_with_a_size_casts_a_penumbra_as_wide_as_geometry_makes_it() {
    // The card's edge is on the way from the lamp to the origin, halfway, so the penumbra is as wide as the lamp.
    let blocked = || {
        model([(card(Vec3::ZERO, 20.0), matte(Vec3::ONE)), (card(Vec3::new(3.0, 5.0, 3.0), 10.0), matte(Vec3::ONE))])
    };
    let desk = Desk::new();
    desk.model("model.glb", blocked());
    let [soft, open] = ["radius = 0.3", "shadows = false"].map(|shadow| {
        let light = format!("lights.key = {{ kind = 'point', intensity = 30, position = [0, 0, 6], {shadow} }}");
        let camera = "cameras.main = { position = [0, 0, 2], focal_length = 36 }";
        desk.render(&format!("{camera}\nsets.it.model = 'model.glb'\n{light}"), "--at 0 --size 129x129", "out.exr")
    });
    for height in [-0.4, -0.15, 0.0, 0.15, 0.4_f32] {
        let (y, chord) = (0.5 - height / 2.0, (height / 0.3).clamp(-1.0, 1.0));
        let uncovered = (chord.acos() - chord * (1.0 - chord * chord).sqrt()) / PI;
        let measured = soft.at(0.5, y).x / open.at(0.5, y).x;
        assert!((measured - uncovered).abs() < 0.08, "{measured} of the light reaches {height}, not {uncovered}");
    }
}

#[test]
fn agx_puts_middle_grey_in_the_middle_and_bleaches_a_bright_colour() {
    let desk = Desk::new();
    let [grey, red] = ["[0.18, 0.18, 0.18]", "[40, 0, 0]"].map(|color| {
        let tables = format!("{CAMERA}look.tone = 'agx'\nsky = {{ kind = 'uniform', color = {color} }}");
        desk.render(&tables, "--at 0 --size 8x8", "out.png").centre()
    });
    assert_near(grey, Vec3::splat(0.5), 0.03);
    assert!(red.x > 0.95 && red.y > 0.7, "{red}");
}

#[test]
fn a_shadow_stays_where_it_is_as_the_camera_tracks_past() {
    let desk = Desk::new();
    desk.model("wall.glb", model([(card(Vec3::ZERO, 400.0), matte(Vec3::ONE))]));
    desk.model("ball.glb", model([(sphere(), matte(Vec3::ONE))]));
    // Half a metre a frame, which is 16 pixels. The ball is behind the camera.
    let keys = "[{ at = 0, value = [-1, 0, 4], ease = 'linear' }, { at = '4f', value = [1, 0, 4] }]";
    let sets = "sets.wall.model = 'wall.glb'\nsets.ball = { model = 'ball.glb', position = [3, 2, 6], scale = 0.6 }";
    let tables = format!("cameras.main = {{ position = {keys}, focal_length = 36 }}\n{sets}\n{}", sun(PI, "[3, 2, 6]"));
    desk.write("scene.cut.toml", format!("{}{tables}", crate::HEADER));
    desk.succeed("render scene.cut.toml --range 0f..5f --size 128x64 -o %d.exr");
    let shadow = |frame: usize| -> Vec<f32> {
        let picture = desk.picture(&format!("{frame}.exr"));
        let pixels = (0..64 * 64).map(|at| (at % 64 + 64 - 16 * frame, at / 64));
        pixels.map(|(x, y)| picture.at((x as f32 + 0.5) / 128.0, (y as f32 + 0.5) / 64.0).x).collect()
    };
    let first = shadow(0);
    assert!(first.contains(&0.0) && first.iter().any(|light| (0.2..0.6).contains(light)), "the edge is in view");
    for frame in 1..5 {
        let change = shadow(frame).iter().zip(&first).map(|(now, then)| (now - then).abs()).fold(0.0, f32::max);
        assert!(change < 0.01, "a pixel of frame {frame} has changed by {change}");
    }
}
