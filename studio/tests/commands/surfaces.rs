//! Materials, skins, morphs and lenses, in real pictures.

use std::f32::consts::{PI, TAU};

use backlot_assets::{Alpha, Map, Morph, Topology};
use backlot_tests::shapes::{card, matte, model, sheet, skinned, sphere, unlit};
use glam::{Affine2, Vec2, Vec3, Vec4};

use crate::{CAMERA, Desk, assert_near, image, radiance};

const PIXELS_A_METRE: f32 = 129.0 / 4.0;

fn is_lit(pixel: Vec3) -> bool {
    pixel.max_element() > 0.5
}

/// Where a point of the plane z = 0 is, in pixels.
fn pixel_of(x: f32, y: f32) -> Vec2 {
    64.5 + Vec2::new(x, -y) * PIXELS_A_METRE
}

#[test]
fn a_texture_is_upright_decoded_from_srgb_and_moved_by_its_transform() {
    let textured = |shift: f32| {
        let (mut material, mut map) = (unlit(Vec3::ONE), Map::new(0));
        (map.nearest, map.uv_transform) = (true, Affine2::from_translation(Vec2::X * shift));
        material.base_color_map = Some(map);
        let mut model = model([(card(Vec3::ZERO, 4.0), material)]);
        let texels = [[[255, 0, 0, 255], [0, 255, 0, 255]], [[0, 0, 255, 255], [128, 128, 128, 255]]];
        model.images.push(image([2, 2], |x, y| texels[y as usize][x as usize]));
        radiance(model, "")
    };
    let picture = textured(0.0);
    for (x, y, color) in
        [(0.25, 0.25, Vec3::X), (0.75, 0.25, Vec3::Y), (0.25, 0.75, Vec3::Z), (0.75, 0.75, Vec3::splat(0.2159))]
    {
        assert_near(picture.at(x, y), color, 0.005);
    }
    assert_near(textured(0.5).at(0.75, 0.25), Vec3::X, 0.005);
}

#[test]
fn a_normal_map_tilts_toward_the_images_top_with_or_without_tangents() {
    for tangents in [vec![], vec![Vec4::new(1.0, 0.0, 0.0, 1.0); 4]] {
        let (mut material, mut card) = (matte(Vec3::ONE), card(Vec3::ZERO, 4.0));
        (material.normal_map, card.normals, card.tangents) = (Some(Map::new(0)), vec![Vec3::Z; 4], tangents);
        let mut model = model([(card, material)]);
        // The normal (0.36, 0.48, 0.8).
        model.images.push(image([1, 1], |_, _| [173, 189, 230, 255]));
        let picture = radiance(
            model,
            "lights.key = { kind = 'sun', intensity = 3.14159, position = [36, 48, 80], aim = [0, 0, 0] }",
        );
        assert_near(picture.centre(), Vec3::ONE, 0.005);
    }
}

#[test]
fn vertex_colours_tint_and_emission_adds() {
    let (mut material, mut card) = (matte(Vec3::splat(0.5)), card(Vec3::ZERO, 9.0));
    (material.emissive, card.colors) = (Vec3::Z * 5.0, vec![Vec4::new(1.0, 0.5, 0.0, 1.0); 4]);
    let picture = radiance(model([(card, material)]), "sky = { kind = 'uniform', color = [1, 1, 1] }");
    assert_near(picture.centre(), Vec3::new(0.5, 0.25, 5.0), 0.002);
}

#[test]
fn the_three_alpha_modes_cover_cut_and_mix() {
    let before_blue = |x: f32, alpha: Alpha| {
        let mut red = unlit(Vec3::X);
        (red.alpha, red.base_color.w) = (alpha, 0.25);
        (card(Vec3::new(x, 0.0, 0.1), 0.8), red)
    };
    let cards = [
        before_blue(-1.5, Alpha::Opaque),
        before_blue(-0.5, Alpha::Mask(0.2)),
        before_blue(0.5, Alpha::Mask(0.3)),
        before_blue(1.5, Alpha::Blend),
    ];
    let picture = radiance(model(cards.into_iter().chain([(card(Vec3::ZERO, 9.0), unlit(Vec3::Z))])), "");
    for (x, color) in [(0.125, Vec3::X), (0.375, Vec3::X), (0.625, Vec3::Z), (0.875, Vec3::new(0.25, 0.0, 0.75))] {
        assert_near(picture.at(x, 0.5), color, 0.002);
    }
}

#[test]
fn a_back_face_shows_only_when_double_sided_and_a_mirror_keeps_the_front() {
    let lit = |double_sided: bool, placing: &str| {
        let mut material = matte(Vec3::ONE);
        material.double_sided = double_sided;
        let sun = "lights.key = { kind = 'sun', intensity = 3.14159, position = [0, 0, 1], aim = [0, 0, 0] }";
        radiance(model([(card(Vec3::ZERO, 2.0), material)]), &format!("actors.it.{placing}\n{sun}")).centre()
    };
    assert_eq!(lit(false, "rotation = [0, 180, 0]"), Vec3::ZERO);
    assert_near(lit(true, "rotation = [0, 180, 0]"), Vec3::ONE, 0.005);
    assert_near(lit(false, "scale = [-1, 1, 1]"), Vec3::ONE, 0.005);
}

#[test]
fn lines_and_points_are_drawn() {
    let drawn = |topology: Topology, indices: &[u32]| {
        let mut corners = card(Vec3::ZERO, 2.0);
        (corners.topology, corners.indices) = (topology, indices.into());
        radiance(model([(corners, unlit(Vec3::ONE))]), "").places(is_lit).len() as f32
    };
    assert!((drawn(Topology::Lines, &[0, 1]) - 2.0 * PIXELS_A_METRE).abs() <= 2.0);
    assert_eq!(drawn(Topology::Points, &[0, 1, 2]), 3.0);
}

#[test]
fn a_morph_moves_a_mesh_by_its_weight_even_from_out_of_view() {
    let (mut card, mut morph) = (card(Vec3::X * 9.0, 0.5), Morph::default());
    morph.positions = vec![Vec3::new(-20.0, 2.0, 0.0); 4];
    card.morphs = vec![Morph::default(), morph];
    let picture = radiance(model([(card, unlit(Vec3::ONE))]), "actors.it.morphs.morph1 = 0.5");
    assert!(picture.centroid(is_lit).distance(pixel_of(-1.0, 1.0)) < 0.75);
}

#[test]
fn a_skin_follows_its_joints_however_many_there_are() {
    // A strip far below the picture, a joint to each column. Only the last few are lifted into view.
    let strip =
        sheet(599, 1, |place| Vec3::new(place.x * 599.0 - 598.5, place.y - 30.0, 0.0) * Vec3::new(0.5, 1.0, 1.0));
    let strip = skinned(model([(strip, unlit(Vec3::ONE))]), 600, |at| ([(at.x * 2.0 + 598.5).round() as u16, 0], 0.0));
    let lifts: String =
        (590..600).map(|joint| format!("actors.it.nodes.joint{joint}.position = [0, 30, 0]\n")).collect();
    // From the picture's left edge to x = 0.25, and from y = 0 to 1.
    assert!(radiance(strip, &lifts).centroid(is_lit).distance(pixel_of(-0.875, 0.5)) < 0.75);
}

#[test]
fn dual_quaternions_keep_a_twisted_limbs_width_and_its_shadows() {
    let widths = |skinning: &str| {
        let limb = sheet(48, 16, |place| {
            Vec3::new((place.x * TAU).sin() * 0.5, place.y * 2.0 - 1.0, (place.x * TAU).cos() * 0.5)
        });
        let parts = [(limb, unlit(Vec3::X)), (card(Vec3::NEG_Z, 20.0), matte(Vec3::Z))];
        let limb = skinned(model(parts), 2, |at| ([0, 1], (at.y + 1.0) / 2.0));
        let twist = format!("actors.it.skinning = '{skinning}'\nactors.it.nodes.joint1.rotation = [0, 120, 0]\n");
        let picture = radiance(
            limb,
            &(twist + "lights.key = { kind = 'sun', intensity = 4.4429, position = [1.5, 0, 1], aim = [0, 0, 0] }"),
        );
        let across = |test: fn(Vec3) -> bool| {
            picture.places(test).iter().filter(|place| place.y == 64.5).count() as f32 / PIXELS_A_METRE
        };
        // The wall is a metre further away, and the sun's slant widens the shadow.
        [across(|pixel| pixel.x > 0.5), across(|pixel| pixel.max_element() < 0.39) * 1.25 / 1.5_f32.hypot(1.0)]
    };
    // Halfway between two matrices 120 degrees apart, a radius shrinks to cos 60.
    for (skinning, width) in [("linear", (PI / 3.0).cos()), ("dual_quaternion", 1.0)] {
        let measured = widths(skinning);
        assert!(measured.iter().all(|measured| (measured - width).abs() < 0.06), "{skinning}: {measured:?}");
    }
}

#[test]
fn a_composed_subject_lands_within_a_pixel_of_its_place() {
    let desk = Desk::new();
    desk.model("ball.glb", model([(sphere(), unlit(Vec3::ONE))]));
    let tables = "aspect = 2.39
        actors.ball = { model = 'ball.glb', position = [2, 1, -3], scale = 0.08 }
        cameras.main = { position = [-1, 3, 4], aim = 'ball', screen = [0.25, 0.3], focal_length = 50, roll = 12 }";
    let picture = desk.render(tables, "--at 0 --size 640x360", "out.png");
    let height = 640.0 / 2.39;
    assert!(picture.centroid(is_lit).distance(Vec2::new(160.0, (360.0 - height) / 2.0 + 0.3 * height)) < 1.0);
}

#[test]
fn a_wide_picture_gets_black_bars_and_a_fade_covers_only_the_picture() {
    let tables = format!("{CAMERA}aspect = 2\nfade = 1\nfade_color = [0, 0, 1]");
    for output in ["out.png", "out.exr"] {
        let picture = Desk::new().render(&tables, "--at 0 --size 100x100", output);
        let covered = picture.places(|pixel| pixel == Vec3::Z);
        assert_eq!((covered.len(), covered[0].y), (100 * 50, 25.5), "{output}");
        assert_eq!(picture.places(|pixel| pixel == Vec3::ZERO).len(), 100 * 50);
    }
}

#[test]
fn motion_blur_spreads_over_half_a_frame_and_never_crosses_a_cut() {
    let desk = Desk::new();
    desk.model(
        "cards.glb",
        model([(card(Vec3::ZERO, 9.0), unlit(Vec3::X)), (card(Vec3::X * 50.0, 9.0), unlit(Vec3::Z))]),
    );
    let cut = format!("{CAMERA}sets.cards.model = 'cards.glb'\ncameras.other.position = [50, 0, 4]\n");
    let cut = cut + "shots = [{ at = 0, camera = 'main' }, { at = '30f', camera = 'other' }]";
    for (at, color) in [("0.999", Vec3::X), ("30f", Vec3::Z)] {
        assert_eq!(
            desk.render(&cut, &format!("--at {at} --size 16x16 --quality final --samples 4"), "out.exr").centre(),
            color
        );
    }

    // At 60 m/s and 30 frames a second, a 180 degree shutter sees one metre of travel.
    desk.model("dot.glb", model([(card(Vec3::ZERO, 0.5), unlit(Vec3::ONE))]));
    let keys = "[{ at = 0, value = [-60, 0, 0], ease = 'linear' }, { at = 2, value = [60, 0, 0] }]";
    let streak = desk.render(
        &format!("{CAMERA}actors.dot = {{ model = 'dot.glb', position = {keys} }}"),
        "--at 1 --size 129x129 --quality final",
        "out.exr",
    );
    assert_near(streak.centre(), Vec3::splat(0.5), 0.13);
    assert!(streak.centroid(|pixel| pixel.x > 0.0).distance(pixel_of(0.0, 0.0)) < 1.0);
}
