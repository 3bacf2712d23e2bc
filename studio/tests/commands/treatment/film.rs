use std::process::Command;

use backlot_tests::{Picture, demo, shared};
use glam::Vec3;

use super::by_frame;
use crate::{CAMERA, Desk, HEADER};

/// In steps of eight bits.
fn most_apart(a: &Picture, b: &Picture) -> f32 {
    a.pixels().zip(b.pixels()).map(|(a, b)| (a - b).abs().max_element() * 255.0).fold(0.0, f32::max).round()
}

/// A colourful picture without a table, and with it.
fn graded(desk: &Desk, table: &str) -> Vec<Picture> {
    let fox = demo("fox.glb").display().to_string();
    let source = format!(
        "{CAMERA}actors.fox = {{ model = '{fox}', position = [0, -0.9, 2] }}
        lights.sun = {{ kind = 'sun', intensity = 6, position = [1, 1, 1], aim = [0, 0, 0] }}
        sky = {{ kind = 'gradient', zenith = [0, 0.1, 2], horizon = [0.1, 1, 0.3], ground = [0.1, 0, 0.1] }}
        look = {{ lut = '{table}', lut_strength = {} }}",
        by_frame([0, 1])
    );
    desk.frames(&source, 0..2, "320x180", "png")
}

fn cube(size: u32, change: impl Fn(Vec3) -> Vec3) -> String {
    let entry = |index: u32| {
        let input = glam::UVec3::new(index % size, index / size % size, index / size / size).as_vec3();
        let Vec3 { x, y, z } = change(input / (size - 1) as f32);
        format!("{x:.6} {y:.6} {z:.6}\n")
    };
    format!("LUT_3D_SIZE {size}\n{}", (0..size.pow(3)).map(entry).collect::<String>())
}

#[test]
fn an_identity_table_changes_no_pixel_by_more_than_one() {
    let desk = Desk::new();
    desk.write("same.cube", cube(33, |color| color));
    let frames = graded(&desk, "same.cube");
    println!("the identity changes a pixel by at most {}", most_apart(&frames[0], &frames[1]));
    assert!(most_apart(&frames[0], &frames[1]) <= 1.0);
}

#[test]
fn a_table_grades_as_ffmpeg_does() {
    let desk = Desk::new();
    desk.write("odd.cube", cube(5, |color| Vec3::new(color.y * color.z, color.x.sqrt(), 1.0 - color.x * color.y)));
    let frames = graded(&desk, "odd.cube");
    let words = "-v error -i 0000.png -vf format=gbrp16le,lut3d=odd.cube:interp=tetrahedral -pix_fmt rgb48be peer.png";
    assert!(Command::new("ffmpeg").args(words.split(' ')).current_dir(desk.path("")).status().unwrap().success());
    assert!(most_apart(&frames[1], &desk.picture("peer.png")) <= 2.0);
    assert!(frames[0].distance(&frames[1]) > 0.1);
}

#[test]
fn curves_with_their_own_domain_come_before_the_cube() {
    let desk = Desk::new();
    // The curves halve each channel, and the cube turns them about.
    let turned = cube(2, |color| Vec3::new(color.z, color.x, color.y)).replace("LUT_3D_SIZE 2\n", "");
    desk.write(
        "both.cube",
        format!("LUT_1D_SIZE 2\r\nLUT_1D_INPUT_RANGE 0 2\nLUT_3D_SIZE 2 # both\n0 0 0\n1 1 1\n{turned}"),
    );
    let frames = graded(&desk, "both.cube");
    for (before, after) in frames[0].pixels().zip(frames[1].pixels()) {
        assert!(
            after.abs_diff_eq(Vec3::new(before.z, before.x, before.y) / 2.0, 1.1 / 255.0),
            "{before} became {after}"
        );
    }
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn the_corpus_has_no_table_that_is_refused_and_its_identity_is_one() {
    let desk = Desk::new();
    for table in std::fs::read_dir(shared("corpus/luts")).unwrap() {
        desk.write("a.cut.toml", format!("{HEADER}{CAMERA}look.lut = '{}'", table.unwrap().path().display()));
        desk.succeed("check a.cut.toml");
    }
    let frames = graded(&desk, &shared("corpus/luts/Unit.cube").to_string_lossy());
    assert!(most_apart(&frames[0], &frames[1]) <= 1.0);
}

#[test]
fn a_damaged_table_is_refused_with_its_line() {
    let desk = Desk::new();
    desk.write("a.cut.toml", format!("{HEADER}{CAMERA}look.lut = 'bad.cube'"));
    for (text, cause) in [
        ("# Nothing.", "not a .cube table"),
        ("LUT_3D_SIZE 2\n0 0 0\n", "1 rows of colours, but its size calls for 8"),
        ("LUT_1D_SIZE 2\n0 0 0\n1 nan 1\n", "line 3"),
        ("LUT_1D_SIZE 2\n0 0 0\n1 1\n", "line 3: expected 3 numbers"),
        ("LUT_3D_SIZE 99999999999\n", "line 1: the size must be"),
        ("LUT_1D_SIZE 2\nDOMAIN_MAX 0 1 1\n0 0 0\n1 1 1\n", "no range"),
    ] {
        desk.write("bad.cube", text);
        let messages = desk.fail("check a.cut.toml", 1);
        assert!(messages.contains("bad.cube") && messages.contains(cause), "{messages}");
    }
}

#[test]
fn bloom_spreads_what_is_bright_the_vignette_darkens_corners_and_grain_averages_out() {
    let desk = Desk::new();
    desk.cards("lamp.glb", &[(Vec3::ZERO, 0.1, Vec3::ONE)]);
    let [bloom, vignette, grain] = [[0, 1, 0, 0, 0], [0, 0, 1, 0, 0], [0, 0, 0, 1, 1]].map(by_frame);
    let source = format!(
        "{CAMERA}sets.lamp = {{ model = 'lamp.glb', materials.'*'.color = [200, 200, 200] }}\nsky = {{ kind = 'uniform', color = [0.3, 0.3, 0.3] }}
        look = {{ bloom = {bloom}, bloom_threshold = 1, vignette = {vignette}, grain = {grain}, grain_size = 12 }}"
    );
    let [plain, bloomed, darkened, grainy, next] = &desk.frames(&source, 0..5, "320x180", "png")[..] else { panic!() };
    let gain = |x: f32| bloomed.at(x, 0.5).x - plain.at(x, 0.5).x;
    assert!(
        gain(0.53) > gain(0.56) && gain(0.56) > 0.02 && gain(0.95).abs() < 0.005,
        "{:?}",
        [0.53, 0.56, 0.95].map(gain)
    );
    assert!(darkened.at(0.0, 0.0).x < 0.01 && darkened.at(0.55, 0.5) == plain.at(0.55, 0.5));
    assert!(grainy.distance(plain) > 0.02 && grainy.distance(next) > grainy.distance(plain));
    assert!((super::total(grainy) / super::total(plain)).abs_diff_eq(Vec3::ONE, 0.005));
}
