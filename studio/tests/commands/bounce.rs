//! Bounce light against closed forms and Cycles, and the way that it is cached and shipped.

use std::f32::consts::PI;

use backlot_assets::{Material, Model, Primitive};
use backlot_tests::shapes::{matte, model, sheet, sphere};
use backlot_tests::{Picture, shared};
use glam::{Vec2, Vec3};

use crate::{Desk, HEADER, assert_near, files_in};

/// The six sides of a box. They face in if `size` is negative.
fn cuboid(centre: Vec3, size: Vec3) -> impl Iterator<Item = Primitive> {
    (0..6).map(move |side| {
        let sign = if side < 3 { 1.0 } else { -1.0 };
        let [out, across, up] = [0, 1, 2].map(|step| Vec3::AXES[(side + step) % 3] * size);
        sheet(1, 1, |at| centre + sign * (0.5 * out + (at.x - 0.5) * across) + (at.y - 0.5) * up)
    })
}

fn glowing(albedo: Vec3, radiance: Vec3) -> Material {
    let mut material = matte(albedo);
    material.emissive = radiance;
    material
}

/// Two rooms, 2 m a side, with a wall 10 cm thick between them at x = 0.
fn two_rooms() -> Model {
    let room = |x: f32| cuboid(Vec3::X * x, Vec3::splat(-2.0));
    let sides = room(-1.05).chain(room(1.05)).chain(cuboid(Vec3::ZERO, Vec3::new(4.3, 2.2, 2.2)));
    model(sides.map(|side| (side, matte(Vec3::splat(0.7)))))
}

/// Inside a sphere of radius 1, bounce light is the same everywhere: the mean direct light times a / (1 - a).
fn desk_with_globe() -> Desk {
    let (desk, mut globe) = (Desk::new(), sphere());
    globe.indices.reverse();
    globe.normals.iter_mut().for_each(|normal| *normal = -*normal);
    desk.model("globe.glb", model([(globe, matte(Vec3::splat(0.5)))]));
    desk
}

const GLOBE: &str =
    "look = { gi = true, gi_detail = 0.25 }\nsets.globe.model = 'globe.glb'\ncameras.main.focal_length = 18\n";
const STILL: &str = "--at 0 --size 48x48";

fn mean(picture: &Picture) -> Vec3 {
    picture.pixels().sum::<Vec3>() / picture.size().element_product()
}

/// The mean difference of blocks of 8 by 8 pixels, each relative to the reference's.
fn error(ours: &Picture, reference: &Picture) -> f32 {
    let size = reference.size();
    let block = |picture: &Picture, index: usize| {
        let corner = 8.0 * Vec2::new((index % (size.x as usize / 8)) as f32, (index / (size.x as usize / 8)) as f32);
        let places = (0..64).map(|at| (corner + Vec2::new((at % 8) as f32, (at / 8) as f32) + 0.5) / size);
        places.map(|place| picture.at(place.x, place.y)).sum::<Vec3>()
    };
    let blocks = size.element_product() as usize / 64;
    let off = |index| {
        (block(ours, index) - block(reference, index)).abs().element_sum() / block(reference, index).element_sum()
    };
    (0..blocks).map(off).sum::<f32>() / blocks as f32
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn the_reference_rooms_are_within_five_percent_of_cycles() {
    let desk = Desk::new();
    for room in ["bounce", "window"] {
        for file in ["cut.toml", "glb"].map(|extension| format!("{room}.{extension}")) {
            desk.write(&file, std::fs::read(shared(&format!("reference/{file}"))).unwrap());
        }
        for quality in ["preview", "final --samples 4"] {
            desk.succeed(&format!("render {room}.cut.toml --at 0 --size 160x120 --quality {quality} -o out.exr"));
            let error = error(&desk.picture("out.exr"), &Picture::open(&shared(&format!("reference/{room}.exr"))));
            assert!(error < 0.05, "{room} is {error} off at {quality}");
        }
    }
}

#[test]
fn a_closed_glowing_box_reads_its_glow_over_one_less_its_albedo_and_so_does_an_actor_in_it() {
    let (desk, albedo) = (Desk::new(), Vec3::new(0.9, 0.5, 0.2));
    desk.model("box.glb", model(cuboid(Vec3::ZERO, Vec3::splat(-2.0)).map(|side| (side, glowing(albedo, Vec3::ONE)))));
    desk.model("ball.glb", model([(sphere(), matte(Vec3::ONE))]));
    let tables = "look.gi = true\nsets.box.model = 'box.glb'\ncameras.main = { position = [0, 0, 0.9], focal_length = 14 }\n\
        [actors.ball]\nmodel = 'ball.glb'\nscale = 0.2\nposition = [{ at = 0, value = [0, 9, 0] }, { at = 1, value = [0, 0, 0] }]";
    let expected = 1.0 / (1.0 - albedo);
    let empty = desk.render(tables, STILL, "out.exr");
    assert_near(mean(&empty) / expected, Vec3::ONE, 0.02);
    empty.pixels().for_each(|pixel| assert_near(pixel / expected, Vec3::ONE, 0.05));
    assert_near(desk.render(tables, "--at 1 --size 48x48", "out.exr").centre() / expected, Vec3::ONE, 0.05);
}

#[test]
fn it_follows_a_lamp_that_changes_colour_and_moves_and_a_frame_alone_equals_that_frame_in_a_run() {
    let desk = desk_with_globe();
    let lamp = "[lights.lamp]\nkind = 'spot'\nouter_angle = 30\ninner_angle = 29.9\nintensity = 10\n\
        color = [{ at = 0, value = [1, 0, 0], ease = 'step' }, { at = '20f', value = [0, 0.5, 2] }]\n\
        rotation = [{ at = 0, value = [0, 170, 0] }, { at = 1, value = [0, 190, 0] }]";
    desk.render(&format!("{GLOBE}{lamp}"), "--at 20f --size 48x48", "alone.exr");
    desk.succeed("render scene.cut.toml --range 19f..21f --size 48x48 -o %02d.exr");
    // The spot is behind the camera, so all that shows has bounced: the flux over the area, times a * a / (1 - a) / pi.
    let bounced = 10.0 * 2.0 * PI * (1.0 - 29.95_f32.to_radians().cos()) / (4.0 * PI) * 0.5 / PI;
    assert_near(mean(&desk.picture("19.exr")), Vec3::X * bounced, 0.04);
    assert_near(mean(&desk.picture("20.exr")), Vec3::new(0.0, 0.5, 2.0) * bounced, 0.04);
    assert!(desk.picture("20.exr") == desk.picture("alone.exr"));
}

#[test]
fn a_wall_of_ten_centimetres_lets_nothing_through_and_light_goes_with_its_lamp() {
    let desk = Desk::new();
    desk.model("rooms.glb", two_rooms());
    let tables = "look.gi = true\nsets.rooms = { model = 'rooms.glb', rotation = [0, 25, 0] }\n\
        sky = { kind = 'uniform', color = [10, 10, 10] }\n\
        cameras.main = { position = [1.5, 0, -0.5], aim = [0, 0, 0], focal_length = 12 }\n\
        [lights.lamp]\nkind = 'point'\nintensity = 10\n\
        position = [{ at = 0, value = [-1, 0.5, 0.5], ease = 'step' }, { at = 1, value = [1, 0.5, -0.5] }]";
    let [dark, lit] = ["0", "1"].map(|at| desk.render(tables, &format!("--at {at} --size 96x96"), "out.exr"));
    let brightest = dark.pixels().map(Vec3::max_element).fold(0.0, f32::max);
    assert!(brightest < 0.005 * mean(&lit).x, "{brightest} beside {}", mean(&lit));
    // By the balance of energy: the flux, over the area of the walls, times a / (1 - a) / pi.
    assert_near(mean(&lit), Vec3::splat(10.0 * 4.0 * PI / 24.0 * 0.7 / 0.3 / PI), 0.15);
}

#[test]
fn a_set_that_goes_takes_its_shade_with_it_on_that_frame() {
    let desk = desk_with_globe();
    desk.model("ball.glb", model([(sphere(), matte(Vec3::ONE))]));
    let tables = "sets.globe.visible = [{ at = 0, value = true }, { at = 1, value = false }]\n\
        sky.kind = 'uniform'\nactors.ball = { model = 'ball.glb', scale = 0.2, position = [0, 0, -0.5] }";
    desk.write("scene.cut.toml", format!("{HEADER}{GLOBE}{tables}"));
    desk.succeed("render scene.cut.toml --range 29f..31f --size 48x48 -o %02d.exr");
    assert_near(desk.picture("29.exr").centre(), Vec3::ZERO, 0.0);
    assert_near(desk.picture("30.exr").centre(), Vec3::ONE, 0.02);
}

#[test]
fn a_bake_is_cached_by_content_and_shipped_beside_the_export() {
    let desk = desk_with_globe();
    let bake = |lamp: &str| {
        desk.write("scene.cut.toml", format!("{HEADER}{GLOBE}lights.lamp = {{ kind = 'point', {lamp} }}"));
        let output = desk.command("bake scene.cut.toml").env("XDG_CACHE_HOME", desk.path("cache")).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    assert!(bake("intensity = 1").starts_with("Baked"));
    assert!(bake("intensity = 5, color = [1, 0, 0]").starts_with("Up to date"));
    desk.write(&format!("cache/backlot/bounce/{}", files_in(&desk.path("cache/backlot/bounce"))[0]), "damaged");
    assert!(bake("intensity = 1").starts_with("Baked"));
    assert!(bake("intensity = 1, position = [0, 0.3, 0]").starts_with("Baked"));

    desk.succeed("export scene.cut.toml -o game/intro.cut");
    desk.succeed("export scene.cut.toml -o game/pack.zip");
    assert_eq!(files_in(&desk.path("game")), ["intro.cut", "intro.gi", "pack.zip"]);
    let [source, export] = ["scene.cut.toml", "game/intro.cut"].map(|file| {
        desk.succeed(&format!("render {file} {STILL} -o out.exr"));
        desk.picture("out.exr")
    });
    assert!(source == export);
    for file in ["game/intro.cut", "game/pack.zip"] {
        let reel = backlot_player::Library::default().open(desk.path(file)).unwrap();
        assert!(backlot_player::Player::new(reel, &mut fyrox::scene::graph::Graph::new()).setup().bounce.is_some());
    }

    let whole = desk.read("game/intro.gi");
    desk.write("game/intro.gi", &whole[..whole.len() / 2]);
    assert!(
        desk.fail("render game/intro.cut --at 0 -o out.png", 1).contains("intro.gi: the bounce light is cut short")
    );
    std::fs::remove_file(desk.path("game/intro.gi")).unwrap();
    let error = backlot_player::Library::default().open(desk.path("game/intro.cut")).unwrap_err();
    assert!(error.to_string().contains("intro.gi"), "{error}");
}

#[test]
fn it_follows_a_sets_keyed_glow_and_takes_its_changed_colour() {
    let desk = Desk::new();
    desk.model("box.glb", model(cuboid(Vec3::ZERO, Vec3::splat(-2.0)).map(|side| (side, matte(Vec3::ZERO)))));
    let tables = "look.gi = true\ncameras.main.focal_length = 18\nsets.box.model = 'box.glb'\n[sets.box.materials.'*']\n\
        color = [0.5, 0.5, 0.5]\nemissive = [{ at = 0, value = [0, 0, 0], ease = 'linear' }, { at = 2, value = [4, 2, 0] }]";
    assert_near(mean(&desk.render(tables, "--at 1 --size 48x48", "out.exr")), Vec3::new(4.0, 2.0, 0.0), 0.03);
}
