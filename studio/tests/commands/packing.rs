//! `export --pack`.

use backlot_player::Library;
use backlot_tests::demo;
use glam::Vec3;

use crate::{CAMERA, Desk, HEADER, WALL_OBJ};

/// A green wall whose material and texture are in other folders, and a sound by its absolute path.
fn packed() -> Desk {
    let desk = Desk::new();
    for folder in ["work/scenes", "work/art/walls", "work/paints"] {
        std::fs::create_dir_all(desk.path(folder)).unwrap();
    }
    desk.png("work/paints/green paint.png", [1, 1], |_, _| [0, 255, 0, 255]);
    desk.write("work/art/walls/wall.mtl", "newmtl paint\nKd 1 1 1\nKs 0 0 0\nmap_Kd ../../paints/green paint.png\n");
    desk.write("work/art/walls/wall.obj", WALL_OBJ);
    std::fs::copy(demo("chime.ogg"), desk.path("work/chime.ogg")).unwrap();
    let tables = "sets.wall.model = '../art/walls/wall.obj'\nsky = { kind = 'uniform', color = [1, 1, 1] }";
    let sound = format!("sounds = [{{ at = 0, file = {:?} }}]", desk.path("work/chime.ogg"));
    desk.write("work/scenes/a.cut.toml", format!("{HEADER}{CAMERA}{tables}\n{sound}"));
    desk.succeed("export work/scenes/a.cut.toml --pack -o a.zip");
    desk
}

#[test]
fn a_pack_is_the_same_each_time_and_plays_with_nothing_else_there() {
    let desk = packed();
    desk.succeed("export work/scenes/a.cut.toml -o again.zip");
    assert!(desk.read("a.zip") == desk.read("again.zip"));
    std::fs::remove_dir_all(desk.path("work")).unwrap();

    let reel = Library::default().load(&desk.read("a.zip"), "in memory").unwrap();
    assert!(reel.warnings().is_empty() && !reel.soundtrack().is_empty(), "{:?}", reel.warnings());
    desk.succeed("render a.zip --at 0 --size 32x32 -o a.exr");
    crate::assert_near(desk.picture("a.exr").centre(), Vec3::Y, 0.05);
    assert!(desk.succeed("inspect a.zip").contains("assets/art/walls/wall.obj"));
}

#[test]
fn a_texture_that_is_named_by_its_absolute_path_is_found_in_the_pack() {
    let desk = packed();
    let paint = desk.path("work/paints/green paint.png");
    desk.write("work/art/walls/wall.mtl", format!("newmtl paint\nmap_Kd {}\n", paint.display()));
    desk.succeed("export work/scenes/a.cut.toml -o a.zip");
    std::fs::remove_dir_all(desk.path("work")).unwrap();
    let reel = Library::default().load(&desk.read("a.zip"), "in memory").unwrap();
    assert!(reel.warnings().is_empty(), "{:?}", reel.warnings());
}

#[test]
fn a_damaged_pack_is_refused_by_name() {
    let whole = packed().read("a.zip");
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 0xff;
    for bytes in [&whole[..4], &whole[..whole.len() / 2], &whole[..whole.len() - 9], &flipped] {
        let message = Library::default().load(bytes, "intro.zip").unwrap_err().to_string();
        assert!(message.starts_with("intro.zip: "), "{message}");
    }
}
