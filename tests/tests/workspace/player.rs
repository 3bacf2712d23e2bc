//! The player on a Fyrox graph, with no window.

use backlot_player::{Library, Player, Signal, Time};
use backlot_tests::shapes::{card, matte, model, save, skinned};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::camera::CameraBuilder;
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::Mesh;
use fyrox::scene::node::Node;
use glam::Vec3;
use tempfile::TempDir;

use crate::{compile, write_export};

const SOURCE: &str = r#"format = 1
fps = 30
duration = 2
sets.wall = { model = "puppet.glb", position = [0, 0, -3] }
cameras.main = { position = [0, 0, 5], aim = [5, 0, 5] }
lights.lamp = { kind = "point", position = [0, 2, 0] }
events = [{ at = 0.5, name = "bell" }, { at = 1.5, name = "gate", essential = true }, { at = 1.6, name = "dust" }]

[actors.hero]
model = "puppet.glb"
position = [{ at = 0, value = [0, 0, 0], ease = "linear" }, { at = 2, value = [4, 0, 0] }]
rotation = [0, 90, 0]
nodes.joint1.position = [0, 0, 1]
"#;

fn folder_with_joints(joints: usize) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    save_puppet(&folder, joints);
    folder
}

fn save_puppet(folder: &TempDir, joints: usize) {
    save(
        skinned(model([(card(Vec3::ZERO, 1.0), matte(Vec3::ONE))]), joints, |_| ([0, 0], 0.0)),
        &folder.path().join("puppet.glb"),
    );
}

fn player(graph: &mut Graph) -> Player {
    let folder = folder_with_joints(2);
    Player::new(Library::default().open(write_export(folder.path(), SOURCE)).unwrap(), graph)
}

fn node(graph: &Graph, player: &Player, role: &str, name: &str) -> Handle<Node> {
    graph.find_by_name(player.role(role).unwrap(), name).unwrap().0
}

fn events(player: &mut Player) -> Vec<String> {
    player
        .signals()
        .filter_map(|signal| if let Signal::Event(event) = signal { Some(event.name) } else { None })
        .collect()
}

#[test]
fn the_graph_follows_the_playhead() {
    let mut graph = Graph::new();
    let mut player = player(&mut graph);
    player.play();
    player.update(1.0, &mut graph);
    graph.update_hierarchical_data();

    assert_eq!(events(&mut player), ["bell"]);
    // Halfway to x = 4, with the joint a metre ahead of an actor who faces +X.
    let joint = Vec3::from(graph[node(&graph, &player, "hero", "joint1")].global_position());
    assert!(joint.abs_diff_eq(Vec3::new(3.0, 0.0, 0.0), 1e-4), "{joint}");
    assert!(Vec3::from(graph[player.camera()].look_vector()).abs_diff_eq(Vec3::X, 1e-5));
    player.skip();
    assert_eq!(events(&mut player), ["gate"]);
}

#[test]
fn removing_the_player_leaves_the_graph_as_it_was() {
    let mut graph = Graph::new();
    let own = CameraBuilder::new(BaseBuilder::new()).build(&mut graph);
    let spare = CameraBuilder::new(BaseBuilder::new()).enabled(false).build(&mut graph);
    let player = player(&mut graph);
    assert!(!graph[own].is_enabled());
    player.remove(&mut graph);
    assert_eq!((graph.node_count(), graph[own].is_enabled(), graph[spare].is_enabled()), (3, true, false));
}

#[test]
fn nodes_that_the_game_deletes_are_passed_over() {
    let mut graph = Graph::new();
    let mut player = player(&mut graph);
    graph.remove_node(player.role("wall").unwrap());
    graph.remove_node(node(&graph, &player, "hero", "joint0"));
    graph.remove_node(player.camera());
    player.show(Time::from_seconds(2.0), &mut graph);
    assert_eq!(graph[player.role("hero").unwrap()].local_transform().position().x, 4.0);
    player.remove(&mut graph);
    assert_eq!(graph.node_count(), 1);
}

#[test]
fn roles_with_one_model_share_its_meshes_and_materials() {
    let mut graph = Graph::new();
    let player = player(&mut graph);
    let [wall, hero] = ["wall", "hero"].map(|role| {
        let surface = &graph[node(&graph, &player, role, "part0")].cast::<Mesh>().unwrap().surfaces()[0];
        (surface.data_ref().key(), surface.material().key())
    });
    assert_eq!(wall, hero);
}

#[test]
fn a_model_is_shared_however_its_path_is_written() {
    let (folder, mut library, mut graph) = (folder_with_joints(2), Library::default(), Graph::new());
    let cutscenes = folder.path().join("cutscenes");
    std::fs::create_dir(&cutscenes).unwrap();
    let reel = library.open(write_export(&cutscenes, &SOURCE.replace("puppet.glb", "../puppet.glb"))).unwrap();
    let own = library.spawn(folder.path().join("puppet.glb"), &mut graph).unwrap();
    let hero = Player::new(reel, &mut graph).role("hero").unwrap();
    let [own, hero] = [own, hero].map(|root| {
        graph.find_by_name(root, "part0").unwrap().1.cast::<Mesh>().unwrap().surfaces()[0].data_ref().key()
    });
    assert_eq!(own, hero);
}

#[test]
fn an_edit_keeps_the_playhead_and_the_nodes_of_unchanged_roles() {
    let (folder, mut library, mut graph) = (folder_with_joints(2), Library::default(), Graph::new());
    let mut reel = |source: &str| library.prepare(compile(folder.path(), source), folder.path()).unwrap();
    let mut player = Player::new(reel(SOURCE), &mut graph);
    let (hero, nodes) = (player.role("hero").unwrap(), graph.node_count());
    player.seek(Time::from_seconds(1.0));
    player.replace(reel(&SOURCE.replace("[4, 0, 0]", "[10, 0, 0]")), &mut graph);
    assert_eq!((player.role("hero"), graph.node_count()), (Some(hero), nodes));
    assert_eq!(graph[hero].local_transform().position().x, 5.0);
}

#[test]
fn everything_that_an_export_misses_is_reported_together() {
    let folder = folder_with_joints(3);
    std::fs::copy(folder.path().join("puppet.glb"), folder.path().join("wall.glb")).unwrap();
    let export = write_export(folder.path(), &SOURCE.replacen("puppet.glb", "wall.glb", 1));
    std::fs::remove_file(folder.path().join("wall.glb")).unwrap();
    save_puppet(&folder, 1);
    let message = Library::default().open(export).unwrap_err().to_string();
    for expected in ["wall.glb: no such file", "puppet.glb", "`hero`", "`joint1`, `joint2`"] {
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn an_exports_triggers_hold_the_points_that_their_shapes_do() {
    let folder = folder_with_joints(2);
    let triggers = "[triggers]
        door = { position = [10, 1, 0], rotation = [0, 45, 0], scale = [4, 2, 0.2] }
        well = { shape = 'sphere', position = [-10, 0, 0] }";
    let reel = Library::default().open(write_export(folder.path(), &format!("{SOURCE}{triggers}"))).unwrap();
    let at = |point: [f32; 3]| reel.cutscene().trigger_at(point.into()).map(|trigger| trigger.name.as_str());
    // A yaw of 45 degrees turns +X toward -Z.
    assert_eq!(
        [[11.4, 1.9, -1.4], [11.4, 1.9, 1.4], [11.5, 1.0, -1.5], [10.0, 2.1, 0.0]].map(at),
        [Some("door"), None, None, None]
    );
    assert_eq!([[-10.7, 0.7, 0.0], [-10.6, 0.6, 0.6]].map(at), [Some("well"), None]);
}
