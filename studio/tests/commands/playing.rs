//! `play`, in a real window.

use std::fs::File;

use backlot_assets::Map;
use backlot_tests::shapes::{card, model, unlit};
use backlot_tests::{Running, Screen, eventually};
use glam::Vec3;

use crate::{CAMERA, Desk, image, wait_for};

fn play(desk: &Desk, screen: &Screen, words: &str) -> Running {
    let [out, messages] = ["out.txt", "messages.txt"].map(|name| File::create(desk.path(name)).unwrap());
    Running::start(screen.show(&mut desk.command(&format!("play {words} --size 160x90"))).stdout(out).stderr(messages))
}

fn text(desk: &Desk, name: &str) -> String {
    String::from_utf8(desk.read(name)).unwrap()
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
    let paint = |color: [u8; 4]| image([1, 1], |_, _| color);
    desk.painted_wall([255, 0, 0, 255]);
    let source = |model: &str| {
        let set = format!("sets.wall.model = '{model}'\nsky = {{ kind = 'uniform', color = [1, 1, 1] }}\n");
        let events = "events = [{ at = 0, name = 'start' }, { at = 3000, name = 'gate', essential = true }]";
        format!("format = 1\nfps = 30\nduration = 3600\n{CAMERA}{set}{events}")
    };
    desk.write("a.cut.toml", source("wall.obj"));
    let mut player = play(&desk, &screen, "a.cut.toml");
    wait_for(&screen, Vec3::X, 0.2);

    desk.write("paint.png", paint([0, 255, 0, 255]).encoded);
    wait_for(&screen, Vec3::Y, 0.2);

    desk.write("paint.png", &paint([0, 0, 255, 255]).encoded[..40]);
    desk.write("a.cut.toml", "format = ");
    eventually("the broken source is reported", || {
        text(&desk, "messages.txt").contains("error: a.cut.toml:1").then_some(())
    });
    wait_for(&screen, Vec3::Y, 0.2);

    let mut blue = model([(card(Vec3::ZERO, 9.0), unlit(Vec3::ONE))]);
    blue.images.push(paint([0, 0, 255, 255]));
    blue.materials[0].base_color_map = Some(Map::new(0));
    desk.model("blue.glb", blue);
    desk.write("a.cut.toml", source("blue.glb"));
    wait_for(&screen, Vec3::Z, 0.2);

    screen.focus("Backlot");
    screen.xdotool("key End");
    assert_eq!(player.end(), Some(0));
    assert_eq!(text(&desk, "out.txt"), "0.000s start\n3000.000s gate\n");
}

#[test]
fn a_pack_that_changes_is_reloaded_once() {
    let (desk, screen) = (Desk::new(), Screen::new(160, 90));
    let set = "sets.wall.model = 'wall.obj'\nsky = { kind = 'uniform', color = [1, 1, 1] }";
    desk.write("a.cut.toml", format!("format = 1\nfps = 30\nduration = 600\n{CAMERA}{set}"));
    let pack = |color| {
        desk.painted_wall(color);
        desk.succeed("export a.cut.toml -o a.zip");
    };
    pack([255, 0, 0, 255]);
    let _player = play(&desk, &screen, "a.zip");
    wait_for(&screen, Vec3::X, 0.2);
    pack([0, 255, 0, 255]);
    wait_for(&screen, Vec3::Y, 0.2);
    std::thread::sleep(std::time::Duration::from_secs(1));
    assert_eq!(text(&desk, "messages.txt").matches("Reloaded").count(), 1);
}

#[test]
fn with_no_display_it_says_so() {
    let desk = Desk::new();
    desk.succeed("new a.cut.toml");
    assert!(desk.fail("play a.cut.toml", 1).contains("no display"));
}
