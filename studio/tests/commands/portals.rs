//! Portals and parallel worlds.

use std::f32::consts::PI;

use backlot_tests::shapes::{card, matte, model, sphere, unlit};
use glam::Vec3;

use crate::{CAMERA, Desk, HEADER, assert_near};

/// A lit ball on a floor, 20 m along X, and a portal at the origin whose partner faces it.
fn two_places(desk: &Desk, camera: &str) -> String {
    desk.model("ball.glb", model([(sphere(), matte(Vec3::new(0.8, 0.3, 0.1)))]));
    desk.model("floor.glb", model([(card(Vec3::ZERO, 12.0), matte(Vec3::splat(0.5)))]));
    format!(
        "cameras.main = {{ focal_length = 36, {camera} }}\n\
         sets.floor = {{ model = 'floor.glb', position = [26, -1, 0], rotation = [-90, 0, 0] }}\n\
         actors.ball = {{ model = 'ball.glb', position = [25, 0, 0.5] }}\n\
         lights.sun = {{ kind = 'sun', intensity = 3, position = [-1, 2, 2] }}\nsky.kind = 'gradient'\n\
         portals.in = {{ partner = 'out', size = [3, 3], shape = 'rectangle', rim = 0 }}\n\
         portals.out = {{ position = [20, 0, 0], rotation = [0, 90, 0], size = [3, 3], visible = false }}\n"
    )
}

#[test]
fn the_view_through_a_portal_is_that_of_a_camera_at_its_far_side() {
    let desk = Desk::new();
    let [through, there] = ["position = [0.2, 0.3, 1.5]", "position = [18.5, 0.3, 0.2], rotation = [0, -90, 0]"]
        .map(|camera| desk.render(&two_places(&desk, camera), "--at 0 --size 128x72", "out.exr"));
    assert!(there.centre().x > 2.0 * there.centre().z, "the ball is in view");
    assert!(through.distance(&there) < 0.001, "{}", through.distance(&there));
}

#[test]
fn a_camera_goes_through_a_portal_without_a_seam_in_the_export_too() {
    let desk = Desk::new();
    let keys = "[{ at = 0, value = [0, 0, 0.031], ease = 'linear' }, { at = '30f', value = [0, 0, -0.029] }]";
    desk.write("scene.cut.toml", HEADER.to_owned() + &two_places(&desk, &format!("position = {keys}")));
    desk.succeed("export scene.cut.toml -o scene.cut");
    let line: serde_json::Value = serde_json::from_str(&desk.succeed("eval scene.cut --at 30f")).unwrap();
    assert!((line["camera"]["position"][0].as_f64().unwrap() - 20.029).abs() < 1e-3, "{line}");
    desk.succeed("render scene.cut --range 14f..18f --size 128x72 -o %04d.exr");
    let frames = [14, 15, 16, 17].map(|frame| desk.picture(&format!("{frame:04}.exr")));
    assert!(frames[0].centre().x > 2.0 * frames[0].centre().z, "the ball is in view");
    assert!(frames.windows(2).all(|pair| pair[0].distance(&pair[1]) < 0.002));
}

/// The same white wall under a red sun by day and a blue sky by night, when a green card is before it too.
fn two_worlds(desk: &Desk) -> String {
    desk.model("wall.glb", model([(card(Vec3::NEG_Z, 20.0), matte(Vec3::ONE))]));
    desk.model("card.glb", model([(card(Vec3::new(0.0, 0.0, -0.99), 0.5), unlit(Vec3::Y))]));
    format!(
        "{CAMERA}sets.wall.model = 'wall.glb'\nactors.card.model = 'card.glb'\n\
         lights.sun = {{ kind = 'sun', intensity = {PI}, color = [1, 0, 0], position = [0, 0, 1] }}\n\
         worlds.day.lights = ['sun']\n\
         worlds.night = {{ actors = ['card'], sky = {{ kind = 'uniform', color = [0, 0, 1] }} }}\n"
    )
}

#[test]
fn a_world_is_switched_on_a_frame() {
    let desk = Desk::new();
    let tables = two_worlds(&desk) + "look.world = [{ at = 0, value = 'day' }, { at = '10f', value = 'night' }]\n";
    for (frame, middle, side) in [(9, Vec3::X, Vec3::X), (10, Vec3::Y, Vec3::Z)] {
        let picture = desk.render(&tables, &format!("--at {frame}f --size 64x64"), "out.exr");
        assert_near(picture.centre(), middle, 0.01);
        assert_near(picture.at(0.1, 0.5), side, 0.01);
    }
}

#[test]
fn a_portal_shows_another_world_within_its_mask_and_rim() {
    let desk = Desk::new();
    // White but for its right quarter.
    desk.png("mask.png", [64, 64], |x, _| [if x < 48 { 255 } else { 0 }; 4]);
    let portal = "world = 'night', size = [3, 3], mask = 'mask.png', rim = 0.1, rim_color = [4, 4, 0]";
    let tables = two_worlds(&desk) + &format!("portals.it = {{ {portal} }}\n");
    let picture = desk.render(&tables, "--at 0 --size 128x128", "out.exr");
    for (x, expected) in [(0.05, Vec3::X), (0.3, Vec3::Z), (0.5, Vec3::Y), (0.75, Vec3::X)] {
        assert_near(picture.at(x, 0.5), expected, 0.01);
    }
    for x in [0.5 - 1.49 / 4.0, 0.5 + 0.74 / 4.0] {
        assert!(picture.at(x, 0.5).y > 1.5, "the rim glows at {x}");
    }
}

#[test]
fn a_portal_that_leads_nowhere_is_an_error() {
    let desk = Desk::new();
    desk.write("scene.cut.toml", format!("{HEADER}{CAMERA}portals.a.size = [1, 1]\nportals.b.world = 'moon'\n"));
    let messages = desk.fail("check scene.cut.toml", 1);
    assert!(messages.contains("`a` leads nowhere") && messages.contains("`moon`"), "{messages}");
}
