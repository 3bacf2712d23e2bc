//! The example game, in Fyrox's own executor and renderer.

use std::io::Read;
use std::process::{Command, Stdio};

use backlot_tests::shapes::{card, matte, model, save};
use backlot_tests::{Running, Screen, eventually, srgb};
use glam::Vec3;

const ALBEDO: Vec3 = Vec3::new(0.6, 0.3, 0.1);

/// A card that faces a sun of pi lux fills the left of the picture.
fn start(screen: &Screen, folder: &tempfile::TempDir, seconds: f32, flags: &[&str]) -> Running {
    save(model([(card(Vec3::NEG_X * 5.0, 10.0), matte(ALBEDO))]), &folder.path().join("card.glb"));
    let source = format!(
        r#"format = 1
        fps = 30
        duration = {seconds}
        sets.card.model = "card.glb"
        cameras.main.position = [0, 0, 4]
        lights.sun = {{ kind = "sun", intensity = 3.14159, position = [0, 0, 1], aim = [0, 0, 0] }}
        events = [{{ at = 0, name = "first" }}, {{ at = 0.2, name = "second" }}]"#
    );
    let mut game = Command::new(env!("CARGO_BIN_EXE_example-game"));
    game.arg(crate::write_export(folder.path(), &source)).args(flags).current_dir(folder.path());
    Running::start(
        screen.show(&mut game).stdout(std::fs::File::create(folder.path().join("log")).unwrap()).stderr(Stdio::null()),
    )
}

#[test]
fn a_game_with_our_shading_shows_the_studios_picture() {
    let (screen, folder) = (Screen::new(800, 600), tempfile::tempdir().unwrap());
    let _game = start(&screen, &folder, 600.0, &[]);
    // Below its knee, Khronos PBR Neutral takes 0.04 off each channel.
    let expected = (ALBEDO - 0.04).map(srgb);
    let picture = eventually("the card is lit", || {
        Some(screen.grab()).filter(|picture| picture.at(0.25, 0.5).abs_diff_eq(expected, 0.01))
    });
    assert_eq!(picture.at(0.75, 0.5), Vec3::ZERO);
}

#[test]
fn a_game_with_stock_shading_shows_the_set_in_its_own_colours() {
    let (screen, folder) = (Screen::new(800, 600), tempfile::tempdir().unwrap());
    let _game = start(&screen, &folder, 600.0, &["--stock"]);
    let is_orange = |color: Vec3| color.x > 0.4 && color.x > color.y + 0.05 && color.y > color.z + 0.05;
    let picture =
        eventually("the card is lit", || Some(screen.grab()).filter(|picture| is_orange(picture.at(0.25, 0.5))));
    assert!(!is_orange(picture.at(0.75, 0.5)));
}

#[test]
fn a_game_gets_each_event_once_and_learns_of_the_end() {
    let (screen, folder) = (Screen::new(800, 600), tempfile::tempdir().unwrap());
    assert_eq!(start(&screen, &folder, 0.4, &[]).end(), Some(0));
    let mut log = String::new();
    std::fs::File::open(folder.path().join("log")).unwrap().read_to_string(&mut log).unwrap();
    assert_eq!(log.lines().filter_map(|line| line.strip_prefix("event: ")).collect::<Vec<_>>(), ["first", "second"]);
}
