//! `new`, on a machine that has nothing but the binary.

use backlot_tests::shapes::{matte, model, sphere};
use glam::Vec3;

use crate::{Desk, Outcome, files_in};

#[test]
fn the_demo_is_made_and_rendered_from_any_folder_and_nothing_else_is_written() {
    let (desk, home) = (Desk::new(), Desk::new());
    let temporary = home.path("temporary");
    std::fs::create_dir(&temporary).unwrap();
    for words in [
        "new film/mine.cut.toml --demo",
        "check film/mine.cut.toml --deny-warnings",
        "render film/mine.cut.toml --range 0..2f --size 160x90 --quality draft -o out/a.mp4",
    ] {
        let mut command = desk.command(words);
        let outcome = Outcome::of(
            command.env_clear().env("PATH", env!("PATH")).env("HOME", home.path("")).env("TMPDIR", &temporary),
        );
        assert_eq!((outcome.status, outcome.messages.lines().count()), (Some(0), 1), "{}", outcome.messages);
    }
    let made = files_in(&desk.path(""));
    assert!(made.contains(&"film/mine.cut.toml".into()));
    assert_eq!(made.iter().filter(|file| !file.starts_with("film/")).collect::<Vec<_>>(), ["out/a.mp4"]);
    let stray: Vec<_> =
        files_in(&home.path("")).into_iter().filter(|file| !file.starts_with(".cache/backlot/shaders/")).collect();
    assert_eq!(stray, [""; 0]);
}

#[test]
fn the_film_silences_nothing_and_exports_small() {
    let desk = Desk::new();
    desk.succeed("new film.cut.toml --demo");
    let source = String::from_utf8(desk.read("film.cut.toml")).unwrap();
    assert!(!source.contains("silence"));
    // Bounce light is in a file of its own, and slow to make.
    desk.write("film.cut.toml", source.replace("gi = true", "gi = false"));
    desk.succeed("export film.cut.toml -o film.cut");
    assert!(desk.read("film.cut").len() < 150_000);
}

#[test]
fn a_new_cutscene_shows_its_actor_lit_and_whole() {
    let desk = Desk::new();
    desk.model("ball.glb", model([(sphere(), matte(Vec3::Y))]));
    desk.succeed("new scenes/a.cut.toml --actor ball=ball.glb");
    desk.succeed("render scenes/a.cut.toml --at 0 --size 160x90 -o a.png");
    let ball = desk.picture("a.png").places(|pixel| pixel.y > 0.3 && pixel.y > 2.0 * pixel.x.max(pixel.z));
    assert!(ball.len() > 160 * 90 / 30, "it covers {} pixels", ball.len());
    assert!(ball.iter().all(|place| (1.0..159.0).contains(&place.x) && (1.0..89.0).contains(&place.y)));
}

#[test]
fn new_replaces_nothing() {
    let desk = Desk::new();
    desk.write("a.cut.toml", "mine");
    desk.write("fox.glb", "mine too");
    assert!(desk.fail("new a.cut.toml", 1).contains("already exists"));
    assert!(desk.fail("new b.cut", 2).contains("b.cut.toml"));
    assert!(desk.fail("new fox.glb/a/b.cut.toml", 1).contains("fox.glb` is a file, not a folder"));
    assert!(desk.fail("new b.cut.toml --demo", 1).contains("fox.glb"));
    assert!(desk.fail("new film/lesson.cut.toml --demo", 2).contains("another file of this name"));
    assert_eq!(files_in(&desk.path("")), ["a.cut.toml", "fox.glb"]);
    assert_eq!((desk.read("a.cut.toml"), desk.read("fox.glb")), (b"mine".into(), b"mine too".into()));
}
