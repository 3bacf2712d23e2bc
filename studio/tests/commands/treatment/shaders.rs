use std::fs::File;

use backlot_tests::shapes::{card, matte, model};
use backlot_tests::{Running, Screen, eventually};
use glam::Vec3;

use super::by_frame;
use crate::{CAMERA, Desk, HEADER, assert_near};

fn flat(color: &str) -> String {
    format!("// One colour.\nuniform float gain = 1.0;\nvec3 effect(vec2 uv) {{\n    return gain * {color};\n}}\n")
}

#[test]
fn a_screen_shader_reads_the_scene_and_its_keyed_parameters_and_replaces_the_built_in_one() {
    let desk = Desk::new();
    desk.cards("wall.glb", &[(Vec3::ZERO, 9.0, Vec3::splat(0.5))]);
    std::fs::create_dir(desk.path("shaders")).unwrap();
    desk.write(
        "shaders/black_hole.glsl",
        "uniform vec2 source = vec2(1, 2); // Names that the pipeline uses are free.
        uniform bool is_on = true;
        const float PI = 3.0, HALF = 0.5;
        float noise(float time) { return time * HALF; }
        vec3 effect(vec2 uv) { return is_on ? vec3(scene(uv).r * source.y, noise(sceneDistance(vec2(0.5))), time * PI) : vec3(0); }",
    );
    let (values, weight) = (by_frame(["[0, 3]", "[0, 5]"]), by_frame([1.0, 1.0, 0.5]));
    let source = format!(
        "{CAMERA}sets.wall.model = 'wall.glb'
        effects.it = {{ shader = 'black_hole', weight = {weight}, parameters = {{ source = {values}, is_on = {} }} }}",
        by_frame([true, true, false])
    );
    let expected = [[1.5, 2.0, 0.0], [2.5, 2.0, 0.1], [0.25; 3]];
    for (picture, expected) in desk.frames(&source, 0..3, "32x32", "exr").iter().zip(expected) {
        assert_near(picture.centre(), expected.into(), 0.005);
    }
}

#[test]
fn a_surface_shader_paints_and_cuts_a_surface_and_its_shadow() {
    let desk = Desk::new();
    desk.model("screen.glb", model([(card(Vec3::Z, 9.0), matte(Vec3::ONE))]));
    desk.model("wall.glb", model([(card(Vec3::ZERO, 9.0), matte(Vec3::ONE))]));
    desk.png("paint.png", [1, 1], |_, _| [0, 255, 0, 255]);
    desk.write(
        "cut.glsl",
        "uniform float position = 0.0;\nuniform vec3 emissive = vec3(0.0); // [color]
        void surface(inout Surface s) { s.alpha = step(s.local.x, position); s.color *= 0.0; s.emissive = emissive + image(s.uv).rgb; }",
    );
    let source = format!(
        "{CAMERA}lights.sun = {{ kind = 'sun', intensity = 4.442883, position = [1, 0, 1], aim = [0, 0, 0] }}
        sets.wall.model = 'wall.glb'\nsets.screen.model = 'screen.glb'
        sets.screen.materials.'*' = {{ shader = 'cut.glsl', image = 'paint.png', roughness = 1, parameters = {{ emissive = '#ff0000', position = {} }} }}",
        by_frame([0, -1])
    );
    let frames = desk.frames(&source, 0..2, "64x64", "exr");
    assert_near(frames[0].at(0.4, 0.5), Vec3::new(1.0, 1.0, 0.0), 0.03);
    assert_near(frames[0].at(0.6, 0.5), Vec3::ONE, 0.01);
    assert_near(frames[1].at(0.4, 0.5), Vec3::ONE, 0.01);
}

#[test]
fn the_black_hole_has_a_shadow_of_its_radius_and_leaves_what_is_in_front() {
    let desk = Desk::new();
    desk.cards("card.glb", &[(Vec3::new(0.0, 0.0, 2.0), 0.1, Vec3::X)]);
    let source = format!(
        "{CAMERA}sets.card.model = 'card.glb'\nsky = {{ kind = 'uniform', color = [1, 1, 1] }}
        effects.hole = {{ shader = 'black_hole', parameters = {{ centre = [0, 0, 0], radius = 0.5, disc = 0 }} }}"
    );
    let picture = desk.render(&source, "--at 0 --size 128x128", "out.exr");
    let radius = (picture.places(|pixel| pixel.y < 0.5).len() as f32 / std::f32::consts::PI).sqrt();
    assert!((radius / 16.0 - 1.0).abs() < 0.05, "{radius}");
    assert_near(picture.centre(), Vec3::X, 0.01);
}

#[test]
fn a_mistake_is_reported_with_its_file_and_line() {
    let desk = Desk::new();
    desk.write("a.cut.toml", format!("{HEADER}{CAMERA}effects.it.shader = 'mine.glsl'"));
    desk.write("mine.glsl", flat("gren"));
    for command in ["check a.cut.toml", "render a.cut.toml --at 0 -o out.png"] {
        let messages = desk.fail(command, 1);
        assert!(messages.contains("mine.glsl: line 4: ") && messages.contains("gren"), "{messages}");
    }
    desk.write("mine.glsl", flat("vec3(1)").replace("float gain", "mat4 gain"));
    assert!(desk.fail("check a.cut.toml", 1).contains("mine.glsl: line 2: a parameter is a float"));
}

#[test]
fn a_saved_shader_is_reloaded_and_the_last_good_one_outlasts_a_mistake() {
    let (desk, screen) = (Desk::new(), Screen::new(160, 90));
    let source = |gain| {
        format!(
            "format = 1\nfps = 30\nduration = 3600\n{CAMERA}effects.it = {{ shader = 'mine.glsl', parameters.gain = {gain} }}"
        )
    };
    let wait_for = |color: Vec3| crate::wait_for(&screen, color, 0.1);
    desk.write("a.cut.toml", source(0.8));
    desk.write("mine.glsl", flat("vec3(1, 0, 0)"));
    let messages = File::create(desk.path("messages.txt")).unwrap();
    let _player = Running::start(screen.show(&mut desk.command("play a.cut.toml --size 160x90")).stderr(messages));
    wait_for(Vec3::X * 0.9);
    desk.write("mine.glsl", flat("vec3(0, 1, 0)"));
    wait_for(Vec3::Y * 0.9);
    desk.write("mine.glsl", flat("vec3(0, 0, 1"));
    eventually("the mistake is reported", || {
        String::from_utf8_lossy(&desk.read("messages.txt")).contains("line 4").then_some(())
    });
    desk.write("a.cut.toml", source(0.2));
    wait_for(Vec3::Y * 0.48);
}
