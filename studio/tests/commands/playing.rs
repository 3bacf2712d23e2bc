//! `play`, in a real window.

use std::fs::File;

use backlot_assets::{Image, Map, Pixels};
use backlot_tests::shapes::{card, model, unlit};
use backlot_tests::{Running, Screen, eventually};
use glam::Vec3;

use crate::{CAMERA, Desk};

fn play(desk: &Desk, screen: &Screen, words: &str) -> Running {
    let [out, messages] = ["out.txt", "messages.txt"].map(|name| File::create(desk.path(name)).unwrap());
    Running::start(screen.show(&mut desk.command(&format!("play {words} --size 160x90"))).stdout(out).stderr(messages))
}

fn text(desk: &Desk, name: &str) -> String {
    String::from_utf8(desk.read(name)).unwrap()
}

#[track_caller]
fn wait_for(screen: &Screen, color: Vec3) {
    eventually(&format!("the window shows {color}"), || screen.grab().centre().abs_diff_eq(color, 0.2).then_some(()));
}

#[test]
fn an_export_plays_to_its_end_with_its_events_and_one_notice_at_most() {
    let (desk, screen) = (Desk::new(), Screen::new(160, 90));
    desk.succeed("new demo.cut.toml --demo");
    let cues =
        "sounds = [{ at = 0, file = 'chime.ogg' }]\nevents = [{ at = 0, name = 'up' }, { at = 0.25, name = 'down' }]";
    desk.write("a.cut.toml", format!("format = 1\nfps = 30\nduration = 0.5\n{CAMERA}{cues}"));
    desk.succeed("export a.cut.toml -o a.cut");
    assert_eq!(play(&desk, &screen, "a.cut").end(), Some(0));
    assert_eq!(text(&desk, "out.txt"), "0.000s up\n0.250s down\n");
    assert!(text(&desk, "messages.txt").lines().count() <= 1, "{}", text(&desk, "messages.txt"));
}

#[test]
fn changed_files_show_at_the_same_playhead_and_half_written_ones_do_not() {
    let (desk, screen) = (Desk::new(), Screen::new(160, 90));
    let png =
        |color: [u8; 4]| Image::from_pixels("", &Pixels { width: 1, height: 1, rgba: color.into() }).unwrap().encoded;
    desk.write("paint.png", png([255, 0, 0, 255]));
    desk.write("wall.mtl", "newmtl paint\nKd 1 1 1\nKs 0 0 0\nmap_Kd paint.png\n");
    desk.write("wall.obj", "mtllib wall.mtl\nusemtl paint\nv -9 -9 0\nv 9 -9 0\nv 0 9 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    let source = |model: &str| {
        let set = format!("sets.wall.model = '{model}'\nsky = {{ kind = 'uniform', color = [1, 1, 1] }}\n");
        let events = "events = [{ at = 0, name = 'start' }, { at = 3000, name = 'gate', essential = true }]";
        format!("format = 1\nfps = 30\nduration = 3600\n{CAMERA}{set}{events}")
    };
    desk.write("a.cut.toml", source("wall.obj"));
    let mut player = play(&desk, &screen, "a.cut.toml");
    wait_for(&screen, Vec3::X);

    desk.write("paint.png", png([0, 255, 0, 255]));
    wait_for(&screen, Vec3::Y);

    desk.write("paint.png", &png([0, 0, 255, 255])[..40]);
    desk.write("a.cut.toml", "format = ");
    eventually("the broken source is reported", || {
        text(&desk, "messages.txt").contains("error: a.cut.toml:1").then_some(())
    });
    wait_for(&screen, Vec3::Y);

    let mut blue = model([(card(Vec3::ZERO, 9.0), unlit(Vec3::ONE))]);
    blue.images.push(Image::new("blue", png([0, 0, 255, 255])));
    blue.materials[0].base_color_map = Some(Map::new(0));
    desk.model("blue.glb", blue);
    desk.write("a.cut.toml", source("blue.glb"));
    wait_for(&screen, Vec3::Z);

    screen.focus("Backlot");
    screen.xdotool("key End");
    assert_eq!(player.end(), Some(0));
    assert_eq!(text(&desk, "out.txt"), "0.000s start\n3000.000s gate\n");
}

#[test]
fn with_no_display_it_says_so() {
    let desk = Desk::new();
    desk.succeed("new a.cut.toml");
    assert!(desk.fail("play a.cut.toml", 1).contains("no display"));
}
