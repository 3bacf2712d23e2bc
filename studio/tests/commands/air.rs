//! The atmosphere, stars, clouds, fog, particles and decals in the EXR, against closed forms.

use std::f32::consts::PI;

use backlot_assets::{Alpha, Model};
use backlot_tests::Picture;
use backlot_tests::shapes::{card, matte, model, unlit};
use glam::{Vec2, Vec3};

use crate::{CAMERA, Desk, assert_near, radiance, wall};

const WHITE_SKY: &str = "sky = { kind = 'uniform', color = [1, 1, 1] }\n";
const STILL: &str = "--at 0 --size 129x129";

fn lamp_card(side: f32) -> Model {
    model([(card(Vec3::ZERO, side), unlit(Vec3::ONE))])
}

fn sun(position: &str) -> String {
    format!("lights.sun = {{ kind = 'sun', intensity = {PI}, position = {position} }}\n")
}

/// An even cloud that scatters nothing.
fn soot(density: f32, keys: &str) -> String {
    format!("clouds.soot = {{ noise = 0, color = [0, 0, 0], density = {density}, {keys} }}\n")
}

fn empty(tables: &str) -> Picture {
    Desk::new().render(tables, STILL, "out.exr")
}

/// Within a share of the expected value, however small that is.
#[track_caller]
fn assert_transmits(measured: Vec3, optical_depth: f32) {
    let error = (measured / (-optical_depth).exp() - 1.0).abs().max_element();
    println!("optical depth {optical_depth}: off by {:.2}%", 100.0 * error);
    assert!(error < 0.01, "{measured} is not exp(-{optical_depth})");
}

#[test]
fn an_even_cloud_of_any_shape_transmits_by_beers_law() {
    let cases = [
        (0.05, "shape = 'box', scale = [9, 9, 2]", 2.0),
        (2.0, "shape = 'box', scale = [9, 9, 2]", 2.0),
        (0.1, "shape = 'box', scale = 20", 14.0),
        (0.5, "shape = 'shell', radius = 1, thickness = 0.75", 1.5),
        (0.002, "base = 0, thickness = 700, position = [0, 0, -900], rotation = [-90, 0, 0]", 700.0),
    ];
    for (density, shape, metres) in cases {
        assert_transmits(empty(&format!("{CAMERA}{WHITE_SKY}{}", soot(density, shape))).centre(), density * metres);
    }
}

#[test]
fn what_stands_in_a_cloud_is_veiled_up_to_its_own_depth_right_to_its_edge() {
    let cloud = soot(0.4, "shape = 'box', scale = [20, 20, 4], block = 4");
    let picture = radiance(lamp_card(1.0), &format!("{WHITE_SKY}{cloud}"));
    // The card's edge is at 0.625.
    for (x, metres) in [(0.5, 2.0), (0.617, 2.0), (0.635, 4.0), (0.9, 4.0)] {
        assert_transmits(picture.at(x, 0.5), 0.4 * metres * 1.0_f32.hypot(x - 0.5));
    }
}

#[test]
fn a_camera_enters_a_cloud_with_no_pop() {
    let desk = Desk::new();
    let from = |z: f32| {
        let cloud = "clouds.it = { shape = 'box', scale = [8, 4, 8], density = 2 }";
        let tables = format!("cameras.main.position = [0, 0, {z}]\n{WHITE_SKY}{}{cloud}", sun("[1, 1, 1]"));
        desk.render(&tables, STILL, "out.exr")
    };
    let [far, outside, inside] = [6.0, 4.002, 3.998].map(from);
    assert!(outside.distance(&inside) < 0.02 * outside.distance(&far), "{}", outside.distance(&inside));
}

#[test]
fn a_cloud_shades_the_level_along_the_suns_rays() {
    let cloud = soot(0.5, "shape = 'box', scale = [2, 2, 1], position = [6, 0, 6], rotation = [0, 45, 0], shadow = 1");
    let picture = radiance(wall(), &(sun("[1, 0, 1]") + &cloud));
    let lit = 0.5_f32.sqrt();
    assert_near(picture.at(0.5, 0.05), Vec3::splat(lit), 0.01);
    assert_near(picture.centre(), Vec3::splat(lit * (-0.5_f32).exp()), 0.01);
}

#[test]
fn wind_carries_clouds_as_far_as_the_integral_of_its_keys() {
    let desk = Desk::new();
    let seen = |x: f32, at: f32| {
        let wind = "[{ at = 0, value = [0, 0, 0], ease = 'linear' }, { at = 1, value = [600, 0, 0] }]";
        let tables = format!(
            "cameras.main = {{ position = [{x}, 0, 0], rotation = [60, 0, 0] }}\nsky.kind = 'gradient'\n{}\
             clouds.it = {{ wind = {wind}, evolve = 0, coverage = 0.5 }}",
            sun("[1, 1, 1]")
        );
        desk.render(&tables, &format!("--at {at} --size 96x96"), "out.exr")
    };
    let start = seen(0.0, 0.0);
    assert!(start.distance(&seen(300.0, 1.0)) < 0.02 * start.distance(&seen(0.0, 1.0)));
}

#[test]
fn fog_thins_with_height_by_its_integral() {
    let fog = "fog = { density = 0.3, height = -1, falloff = 2, color = [0, 0, 0] }";
    let picture = radiance(lamp_card(20.0), fog);
    for row in [5.0_f32, 64.0, 120.0] {
        let y = (row + 0.5) / 129.0;
        let climb = 4.0 * (0.5 - y) + 1e-3;
        let mean = 0.3 * (-0.5_f32).exp() * (1.0 - (-climb / 2.0).exp()) / (climb / 2.0);
        assert_transmits(picture.at(0.5, y), mean * climb.hypot(4.0));
    }
}

#[test]
fn fog_and_cloud_veil_a_see_through_surface_up_to_its_own_depth() {
    let mut glass = unlit(Vec3::ONE);
    (glass.alpha, glass.base_color.w) = (Alpha::Blend, 0.5);
    let air = soot(0.25, "shape = 'box', scale = [20, 20, 4]") + "fog = { density = 0.1, color = [0, 0, 0] }";
    assert_transmits(2.0 * radiance(model([(card(Vec3::ZERO, 20.0), glass)]), &air).centre(), 0.25 * 2.0 + 0.1 * 4.0);
}

#[test]
fn fog_scatters_the_sun_only_where_no_shadow_falls() {
    // A roof over the half of the way that is further from the camera.
    let mut roof = card(Vec3::ZERO, 4.0);
    roof.positions.iter_mut().for_each(|point| *point = Vec3::new(3.0 * point.x, 3.0, -point.y));
    let set = || model([(card(Vec3::ZERO, 5.0), unlit(Vec3::ZERO)), (roof.clone(), unlit(Vec3::ZERO))]);
    for (shafts, metres) in [(true, 2.0_f32), (false, 4.0)] {
        let fog = format!("fog = {{ density = 0.1, falloff = 1e6, forward = 0, shafts = {shafts} }}");
        let scattered = (1.0 - (-0.1 * metres).exp()) / 4.0;
        assert_near(radiance(set(), &(sun("[0, 1, 0]") + &fog)).centre(), Vec3::splat(scattered), 0.03);
    }
}

#[test]
fn a_lamp_in_thin_fog_has_the_glow_of_the_inverse_square_law_within_its_cone() {
    let fog = "fog = { density = 1e-4, falloff = 1e6, forward = 0 }\n";
    for (kind, angle) in [("'point'", 2.0 * 4.0_f32.atan()), ("'spot', inner_angle = 29.9, outer_angle = 30", PI / 3.0)]
    {
        let lamp = format!("lights.it = {{ kind = {kind}, intensity = 1e4, position = [0, 1, 0] }}\n");
        let set = model([(card(Vec3::NEG_Z * 4.0, 20.0), unlit(Vec3::ZERO))]);
        assert_near(radiance(set, &(lamp + fog)).centre(), Vec3::splat(angle / (4.0 * PI)), 0.03);
    }
}

#[test]
fn the_atmosphere_is_blue_at_noon_red_at_sunset_and_reddens_the_sun() {
    let sky = |position: &str| {
        radiance(
            model([(card(Vec3::NEG_Y * 1.5, 1.0), matte(Vec3::ONE))]),
            &format!("sky.kind = 'atmosphere'\n{}", sun(position)),
        )
    };
    let (noon, facing, behind) = (sky("[0, 1, 0.1]"), sky("[0.3, 0.02, -1]"), sky("[0, 0.02, 1]"));
    let (high, low, card) = (noon.at(0.5, 0.0), facing.at(0.5, 0.48), behind.at(0.5, 0.9));
    assert!(high.z > 1.4 * high.y && high.y > 1.4 * high.x, "{high}");
    assert!(low.x > 1.5 * low.y && low.y > low.z, "{low}");
    assert!(card.x > 2.0 * card.z && card.x < 0.6, "{card}");
    assert!(sky("[0, -0.5, 1]").at(0.5, 0.0).max_element() < 0.02 * high.z);
}

#[test]
fn stars_twinkle_and_show_parallax_only_for_a_long_way() {
    let desk = Desk::new();
    let seen = |x: f32, at: f32, twinkle: f32| {
        let tables = format!("cameras.main.position = [{x}, 0, 0]\nstars = {{ depth = 1e4, twinkle = {twinkle} }}");
        desk.render(&tables, &format!("--at {at} --size 129x129"), "out.exr")
    };
    let start = seen(0.0, 0.0, 0.0);
    let light = start.pixels().map(Vec3::element_sum).sum::<f32>() / (3.0 * 129.0 * 129.0);
    assert!(light > 1e-4);
    assert!(start.distance(&seen(0.1, 1.0, 0.0)) < 0.01 * light);
    assert!(start.distance(&seen(500.0, 0.0, 0.0)) > 0.5 * light);
    assert!(seen(0.0, 0.0, 1.0).distance(&seen(0.0, 1.0, 1.0)) > 0.2 * light);
    assert!(radiance(wall(), "stars = {}").pixels().all(|pixel| pixel == Vec3::ZERO));
}

#[test]
fn a_particle_is_drawn_where_it_is_unless_the_set_hides_it() {
    let spark = |z: f32| {
        let keys = "bursts = [{ at = 0, count = 1 }], speed = 0, size = 0.2";
        radiance(lamp_card(20.0), &format!("particles.it = {{ position = [0.5, 0.25, {z}], {keys} }}"))
    };
    let place = spark(2.0).centroid(|pixel| pixel.x > 2.0) / 129.0;
    assert!(place.abs_diff_eq(Vec2::new(0.75, 0.375), 0.005), "{place}");
    assert!(spark(-0.5).pixels().all(|pixel| pixel == Vec3::ONE));
}

#[test]
fn a_decal_paints_its_image_upright_within_its_box_and_is_lit() {
    let desk = Desk::new();
    desk.model("wall.glb", wall());
    let corners = [[[255, 0, 0, 255], [0, 255, 0, 255]], [[0, 0, 255, 255], [0; 4]]];
    desk.png("sign.png", [8, 8], |x, y| corners[y as usize / 4][x as usize / 4]);
    let decal = "decals.sign = { image = 'sign.png', rotation = [90, 0, 0], scale = [2, 1, 2], opacity = 0.5 }";
    let tables = format!("{CAMERA}sets.wall.model = 'wall.glb'\n{}{decal}", sun("[0, 1, 1]"));
    let picture = desk.render(&tables, STILL, "out.exr");
    let corners = [(0.37, 0.37, Vec3::X), (0.63, 0.37, Vec3::Y), (0.37, 0.63, Vec3::Z), (0.63, 0.63, Vec3::ONE)];
    for (x, y, paint) in corners.into_iter().chain([(0.22, 0.37, Vec3::ONE)]) {
        assert_near(picture.at(x, y), (0.5 + 0.5 * paint) * 0.5_f32.sqrt(), 0.02);
    }
}

#[test]
fn a_decal_finer_than_the_pixels_keeps_its_colour_and_its_cover() {
    let desk = Desk::new();
    desk.model("wall.glb", model([(card(Vec3::ZERO, 20.0), matte(Vec3::ZERO))]));
    desk.png("stripes.png", [256, 256], |x, _| if x.is_multiple_of(2) { [255, 0, 0, 255] } else { [0, 255, 0, 0] });
    let decal = "decals.it = { image = 'stripes.png', rotation = [90, 0, 0], glow = 1 }";
    let picture = desk.render(&format!("{CAMERA}sets.wall.model = 'wall.glb'\n{decal}"), STILL, "out.exr");
    assert_near(picture.centre(), Vec3::X * 0.5, 0.03);
}

#[test]
fn with_all_the_air_a_frame_alone_is_the_frame_in_a_run_and_in_the_export() {
    let desk = Desk::new();
    desk.model("card.glb", model([(card(Vec3::ZERO, 1.0), matte(Vec3::ONE))]));
    let air = "sets.card.model = 'card.glb'
        cameras.main.position = [{ at = 0, value = [0, 0, 4] }, { at = 1, value = [1, 0, 3] }]
        lights.sun = { kind = 'sun', position = [{ at = 0, value = [1, 1, 1] }, { at = 1, value = [1, 0, 1] }] }
        lights.lamp = { kind = 'point', position = [0, 1, 1] }
        sky.kind = 'atmosphere'\nstars = {}\nfog = {}\ndecals.blot.rotation = [90, 0, 0]
        clouds.high.wind = [90, 0, 0]\nclouds.near = { shape = 'box', scale = 1, position = [1, 1, 0], block = 2 }
        particles.sparks = {}\nparticles.smoke.kind = 'smoke'\nparticles.dust.kind = 'dust'";
    let alone = desk.render(air, "--at 14f --size 96x54", "alone.exr");
    desk.succeed("render scene.cut.toml --range 12f..15f --size 96x54 -o run%02d.exr");
    assert!(alone == desk.picture("run14.exr") && alone != desk.picture("run13.exr"));
    assert!(alone.pixels().all(Vec3::is_finite));
    desk.succeed("export scene.cut.toml -o scene.cut");
    desk.succeed("render scene.cut --at 14f --size 96x54 -o export.exr");
    assert!(alone.distance(&desk.picture("export.exr")) < 1e-5);
}
