//! Getting a reel, and being rid of a player.

use backlot_player::{Error, FileErrorKind, Library, Reel, Staging};
use backlot_tests::{demo, resource_manager};
use fyrox::core::futures::executor::block_on;
use glam::vec3;

use crate::world::{DT, World, assert_near, reel};
use crate::write_export;

#[path = "../../allocations.rs"]
mod allocations;

/// The second shot is the first to show the flame, and the sound starts with it.
const TABLES: &str = r#"
playback = { blend_in = 0.1, blend_out = 0.05 }
cameras = { a = {}, b = { position = [9, 0, 3] } }
shots = [{ at = 0, camera = "a" }, { at = 1, camera = "b" }]
actors.fox = { model = "fox.glb", clips = [{ at = 0, clip = "Wave" }] }
actors.flame = { model = "flame.glb", position = [9, 0, 0], visible = [{ at = 0, value = false }, { at = 1, value = true }] }
lights.lamp = { kind = "spot" }
sounds = [{ at = 1, file = "chime.ogg" }]
events = [{ at = 0, name = "up", payload = { by = "fox" } }, { at = 2, name = "down", essential = true }]
"#;

fn exported() -> (tempfile::TempDir, std::path::PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    for file in ["fox.glb", "flame.glb", "chime.ogg"] {
        std::fs::copy(demo(file), folder.path().join(file)).unwrap();
    }
    let export = write_export(folder.path(), &format!("format = 1\nfps = 32\nduration = 2\n{TABLES}"));
    (folder, export)
}

#[test]
fn a_resource_needs_no_file_once_it_is_ok_and_a_shots_first_frame_is_complete() {
    let ((folder, export), resources) = (exported(), resource_manager());
    Library::default().register(&resources);
    let reel = block_on(resources.request::<Reel>(export)).unwrap().data_ref().clone();
    drop(folder);

    let mut world = World::new();
    let mut player = world.start(&reel, &Staging::default());
    let (nodes, flame) = (world.scene.graph.node_count(), player.role("flame").unwrap());
    world.run(&mut player, 1.0 - DT);
    assert!(!world.scene.graph[flame].global_visibility());
    world.step(&mut player, DT);
    assert!(player.is_cut() && world.scene.graph[world.below(flame, "flame")].global_visibility());
    assert_near(world.position(flame), vec3(9.0, 0.0, 0.0), 0.0);
    assert_near(world.eye().global_position().into(), vec3(9.0, 0.0, 3.0), 0.0);
    assert_eq!(world.scene.graph.node_count(), nodes);

    let (mut speakers, mut line_out) = backlot_player::Speakers::offline(8000);
    let mut heard = [[0.0f32; 2]; 2000];
    player.sound(&mut speakers);
    line_out.fill(&mut heard);
    assert!(heard.iter().any(|sample| sample[0].abs() > 0.01));
}

#[test]
fn a_resource_shares_the_models_of_living_reels_and_keeps_no_others() {
    let ((folder, export), resources) = (exported(), resource_manager());
    Library::default().register(&resources);
    let copy = |name: &str| std::fs::copy(&export, folder.path().join(name)).map(|_| folder.path().join(name)).unwrap();
    let load = |file: std::path::PathBuf| block_on(resources.request::<Reel>(file));
    let first = load(copy("first.cut")).unwrap();
    std::fs::remove_file(folder.path().join("fox.glb")).unwrap();
    let second = load(copy("second.cut")).expect("the first reel's fox is shared");

    let last = copy("last.cut");
    [first, second].into_iter().for_each(|reel| *reel.data_ref() = Reel::default());
    load(write_export(folder.path(), "format = 1\nfps = 32\nduration = 1\ncameras.main = {}")).unwrap();
    assert!(load(last).unwrap_err().to_string().contains("fox.glb: no such file"));
}

#[test]
fn a_resource_that_cannot_load_says_why() {
    let ((folder, export), resources) = (exported(), resource_manager());
    Library::default().register(&resources);
    std::fs::remove_file(folder.path().join("flame.glb")).unwrap();
    let message = block_on(resources.request::<Reel>(export)).unwrap_err().to_string();
    assert!(message.contains("flame.glb: no such file"), "{message}");
}

#[test]
fn every_missing_file_is_in_the_one_error_with_its_name_and_kind() {
    let (folder, _) = exported();
    let font = fyrox::gui::font::BUILT_IN_FONT.data_source.as_ref().unwrap();
    for file in ["a.ttf", "b.ttf"] {
        std::fs::write(folder.path().join(file), &*font.bytes).unwrap();
    }
    std::fs::copy(demo("chime.ogg"), folder.path().join("bell.ogg")).unwrap();
    let source = "format = 1\nfps = 32\nduration = 2\ncameras.main = {}\nlook.gi = true\nsets.flame.model = 'flame.glb'
        sounds = [{ at = 0, file = 'bell.ogg' }, { at = 1, file = 'chime.ogg' }, { at = 1.5, file = 'bell.ogg' }]
        lines = [{ at = 0, length = 1, text = 'Hello' }]
        subtitles.font = ['a.ttf', 'b.ttf']";
    let export = write_export(folder.path(), source);
    let bytes = std::fs::read(&export).unwrap();
    drop(folder);

    let Err(Error::Several(errors)) = Library::default().load(&bytes, export) else { panic!("not several errors") };
    let name = |error: &Error| match error {
        Error::File(error) if error.kind() == FileErrorKind::NotFound => error.file().file_name().unwrap().to_owned(),
        other => panic!("{other:?}"),
    };
    let names: Vec<_> = errors.iter().map(name).collect();
    assert_eq!(names, ["flame.glb", "bell.ogg", "chime.ogg", "a.ttf", "b.ttf", "scene.gi"]);
}

#[test]
fn bytes_load_with_no_file_of_their_own_and_roles_that_are_left_out_need_no_model() {
    let (folder, export) = exported();
    let bytes = std::fs::read(&export).unwrap();
    [&export, &folder.path().join("fox.glb")].into_iter().for_each(|file| std::fs::remove_file(file).unwrap());
    assert_eq!(Library::default().without(["fox"]).load(&bytes, &export).unwrap().cutscene().roles().len(), 2);
}

#[test]
fn a_thousand_showings_leave_the_nodes_and_the_memory_flat() {
    let (reel, mut world) =
        (reel(&TABLES.replace("actors.fox =", "actors.hare.model = 'hare.glb'\nactors.fox =")), World::new());
    let fox = Library::default().spawn(demo("fox.glb"), &mut world.scene.graph).unwrap();
    let staging = Staging::default().bind("fox", fox);
    let mut show = |count: usize| {
        for showing in 0..count {
            let mut player = world.start(&reel, &staging);
            world.step(&mut player, 0.5);
            match showing % 4 {
                0 => player.skip(),
                1 => player.abort(),
                2 => world.step(&mut player, 2.0),
                _ => {}
            }
            (0..2).for_each(|_| world.step(&mut player, 0.1));
            player.remove(&mut world.scene.graph);
            world.signals.clear();
            world.pass(0.0);
        }
        (world.scene.graph.node_count(), world.scene.graph.capacity(), allocations::bytes())
    };
    let (before, after) = (show(20), show(1000));
    println!("nodes, slots and bytes before and after: {before:?}, {after:?}");
    assert_eq!((before.0, before.1), (after.0, after.1));
    // Less than a pointer a showing: hash tables and channels hold a little more or less from moment to moment.
    assert!(after.2 - before.2 < 8000, "{before:?} became {after:?}");
}
