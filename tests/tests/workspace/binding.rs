//! Roles played by the game's own nodes.

use std::path::Path;

use backlot_player::{Cues, Ending, Error, Library, Player, Reel, Rehearsal, Staging};
use backlot_tests::shapes::{card, matte, model, save};
use backlot_tests::{demo, resource_manager, shared};
use fyrox::core::futures::executor::block_on;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::resource::model::{Model, ModelResourceExtension};
use fyrox::scene::animation::absm::prelude::*;
use fyrox::scene::animation::prelude::*;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::collider::{ColliderBuilder, ColliderShape};
use fyrox::scene::light::BaseLightBuilder;
use fyrox::scene::light::point::{PointLight, PointLightBuilder};
use fyrox::scene::node::Node;
use fyrox::scene::pivot::PivotBuilder;
use fyrox::scene::rigidbody::{RigidBody, RigidBodyBuilder, RigidBodyType};
use glam::{Quat, Vec3, vec3};

use crate::world::{DT, World, assert_near, placed, reel};

const CAMERA: &str = "cameras.main.position = [0, 1, 5]\n";
const FOX: &str = r#"
[actors.hero]
model = "fox.glb"
position = [{ at = 0, value = [0, 0, 0], ease = "linear" }, { at = 2, value = [4, 0, 0] }]
rotation = [0, 90, 0]
clips = [{ at = 0, clip = "Wave" }]
"#;

fn by_fyrox(world: &mut World, file: &Path) -> Handle<Node> {
    block_on(resource_manager().request::<Model>(file)).unwrap().instantiate(&mut world.scene)
}

/// Every joint of the game's hero must be where that of a spawned one is.
#[track_caller]
fn assert_posed(world: &World, hero: Handle<Node>, reel: &Reel, player: &Player) {
    let mut other = World::new();
    let mut spawned = Player::new(reel.clone(), &mut other.scene.graph);
    spawned.show(player.transport().clocks(), &mut other.scene.graph);
    other.pass(0.0);
    let role = &reel.cutscene().roles()[0];
    // Fyrox's FBX loader takes what a camera looks at for its child.
    let names = role.rig().names().iter().filter(|name| !name.ends_with(".Target"));
    let places = names.filter_map(|name| {
        let theirs = world.scene.graph.find_by_name(hero, name)?.0;
        Some((name, world.position(theirs), other.position(other.below(spawned.role("hero")?, name))))
    });
    let (right, wrong): (Vec<_>, Vec<_>) = places.partition(|(_, found, expected)| found.distance(*expected) < 1e-4);
    assert!(right.len() > 2 && wrong.is_empty(), "{}: {wrong:?}", role.model());
}

/// A dynamic body with no floor under it carries Fyrox's copy of the fox, which a state machine keeps walking.
fn character(world: &mut World) -> (Handle<RigidBody>, Handle<Node>) {
    let fox = by_fyrox(world, &demo("fox.glb"));
    let graph = &mut world.scene.graph;
    graph[fox].local_transform_mut().set_position(vec3(0.0, -0.7, 0.0).into());
    let animator =
        graph.find(fox, &mut |node| node.cast::<AnimationPlayer>().is_some()).unwrap().0.transmute::<AnimationPlayer>();
    let (walk, clip) = graph[animator].animations_mut().get_value_mut_silent().find_by_name_mut("Walk").unwrap();
    clip.set_enabled(true).set_loop(true);
    let mut machine = Machine::new();
    let layer = &mut machine.layers_mut()[0];
    let pose = layer.add_node(PoseNode::make_play_animation(walk));
    let state = layer.add_state(State::new("Walk", pose));
    layer.set_entry_state(state);
    AnimationBlendingStateMachineBuilder::new(BaseBuilder::new())
        .with_machine(machine)
        .with_animation_player(animator)
        .build(graph);
    let ball = ColliderBuilder::new(BaseBuilder::new()).with_shape(ColliderShape::ball(0.3)).build(graph);
    let body = RigidBodyBuilder::new(placed(vec3(-3.0, 0.7, 1.0), Quat::IDENTITY).with_child(fox).with_child(ball))
        .build(graph);
    (0..2).for_each(|_| world.pass(DT));
    (body, fox)
}

#[test]
fn a_character_under_a_body_and_a_state_machine_plays_as_a_spawned_one_and_is_handed_back() {
    for is_kept in [false, true] {
        let (mut world, reel) = (World::new(), reel(&format!("{CAMERA}{FOX}")));
        let (body, fox) = character(&mut world);
        let (home, nodes) = (**world.scene.graph[body].local_transform().position(), world.scene.graph.node_count());
        let mut player = world.start(&reel, &Staging::default().bind("hero", fox).keep("hero", is_kept));
        assert_eq!(world.scene.graph.node_count(), nodes + 1, "only a camera is added");
        for _ in 0..3 {
            world.run(&mut player, 0.5);
            assert_posed(&world, fox, &reel, &player);
        }
        assert_near(world.position(body), vec3(3.0, 0.7, 0.0), 1e-4);

        world.finish(&mut player);
        let resting = if is_kept { vec3(4.0, 0.7, 0.0) } else { home.into() };
        assert_near(world.position(body), resting, 1e-4);
        assert_eq!(world.scene.graph[body].body_type(), RigidBodyType::Dynamic);
        let foot = world.below(fox, "left_foot");
        let stride = |world: &World| world.position(foot) - world.position(body);
        world.pass(DT);
        let before = stride(&world);
        (0..8).for_each(|_| world.pass(DT));
        assert!(stride(&world).distance(before) > 0.05, "the state machine has her again");
        let fallen = world.position(body) - resting;
        assert!(fallen.y < -0.2 && fallen.with_y(0.0).length() < 1e-3, "and so has gravity: {fallen}");
    }
}

#[test]
fn a_rehearsal_knocks_nothing_over_and_physics_goes_on_after_it() {
    let (mut world, in_the_way) = (World::new(), vec3(2.2, 0.7, 0.1));
    let (body, fox) = character(&mut world);
    let graph = &mut world.scene.graph;
    let ball = ColliderBuilder::new(BaseBuilder::new()).with_shape(ColliderShape::ball(0.3)).build(graph);
    let balloon = RigidBodyBuilder::new(placed(in_the_way, Quat::IDENTITY).with_child(ball)).with_gravity_scale(0.0);
    let (balloon, home) = (balloon.build(graph), Vec3::from(**graph[body].local_transform().position()));
    let player = world.start(&reel(&format!("{CAMERA}{FOX}")), &Staging::default().bind("hero", fox));
    let mut rehearsal = Rehearsal::new(player);
    while rehearsal.step(&mut world.scene.graph).is_some() {
        (0..2).for_each(|_| world.pass(DT));
    }
    (0..8).for_each(|_| world.pass(DT));
    assert_near(world.position(balloon), in_the_way, 1e-6);
    let fallen = world.position(body) - home;
    assert!(fallen.y < -0.2 && fallen.with_y(0.0).length() < 1e-3, "{fallen}");
}

#[test]
fn poses_blend_from_and_back_to_the_running_state_machine() {
    let (mut world, mut untouched) = (World::new(), World::new());
    let foxes = [&mut world, &mut untouched].map(|world| {
        let (body, fox) = character(world);
        world.scene.graph[body].set_body_type(RigidBodyType::KinematicPositionBased);
        world.pass(DT);
        fox
    });
    let hand = world.below(foxes[0], "right_hand");
    let mut player =
        world.start(&reel(&format!("{CAMERA}{FOX}")), &Staging::default().bind("hero", foxes[0]).blend(1.0, 1.0));
    let (mut last, mut steps) = (world.position(hand), Vec::new());
    for frame in 0..1600 {
        world.step(&mut player, 1.0 / 512.0);
        untouched.pass(1.0 / 512.0);
        if frame == 12 {
            assert_near(world.position(hand), untouched.position(untouched.below(foxes[1], "right_hand")), 0.01);
        }
        steps.push(std::mem::replace(&mut last, world.position(hand)).distance(last));
    }
    // The way back is 7 m in a second, at most 1.5 times as fast in its middle. The first step shows the last long frame.
    let longest = steps[1..].iter().copied().fold(0.0, f32::max);
    assert!(player.is_finished() && longest < 13.0 / 512.0, "{longest}");
}

#[test]
fn a_node_that_the_game_has_hung_from_another_joint_stays_there() {
    let mut world = World::new();
    let fox = Library::default().spawn(demo("fox.glb"), &mut world.scene.graph).unwrap();
    let [scarf, hand] = ["scarf", "right_hand"].map(|name| world.below(fox, name));
    world.scene.graph.link_nodes(scarf, hand);
    world.scene.graph[scarf].local_transform_mut().set_position(Vec3::ZERO.into());
    let reel = reel(&format!("{CAMERA}actors.hero = {{ model = 'fox.glb', position = [2, 0, 0] }}"));
    let mut player = world.start(&reel, &Staging::default().bind("hero", fox));
    world.step(&mut player, DT);
    assert!(world.position(hand).x > 1.0);
    assert_near(world.position(scarf), world.position(hand), 1e-6);
}

#[test]
fn a_body_that_creeps_stays_where_it_is_left() {
    let mut world = World::new();
    let (body, fox) = character(&mut world);
    let creeping = FOX.replace("[4, 0, 0]", "[0.05, 0, 0]");
    let mut player =
        world.start(&reel(&format!("{CAMERA}{creeping}after = 'keep'")), &Staging::default().bind("hero", fox));
    world.finish(&mut player);
    world.pass(DT);
    assert!((world.position(body).x - 0.05).abs() < 0.002, "{}", world.position(body));
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn characters_from_fyroxs_gltf_and_fbx_loaders_play_as_spawned_ones() {
    for (file, scale) in [
        ("characters/kaykit/Knight.glb", 1.0),
        ("characters/RobotExpressive.glb", 0.4),
        ("gltf/Fox/Fox.glb", 0.01),
        ("gltf/CesiumMan/CesiumMan.glb", 1.0),
        ("fbx/maya_game_sausage_7500_binary_combined.fbx", 1.0),
        ("fbx/blender_279_sausage_7400_binary.fbx", 1.0),
        ("fbx/max_transformed_skin_7500_binary.fbx", 1.0),
        ("fbx/pab/walk.fbx", 1.0),
    ] {
        let (mut world, file) = (World::new(), shared("corpus").join(file));
        let clips = "clips = [{ at = 0, clip = 0, length = 2 }], position = [1, 0, 2], rotation = [0, 30, 0]";
        let reel = reel(&format!("{CAMERA}actors.hero = {{ model = {file:?}, scale = {scale}, {clips} }}"));
        let hero = by_fyrox(&mut world, &file);
        let mut player = world.start(&reel, &Staging::default().bind("hero", hero));
        for _ in 0..2 {
            world.run(&mut player, 0.4);
            assert_posed(&world, hero, &reel, &player);
        }
    }
}

#[test]
fn every_missing_role_and_joint_is_in_one_error_and_the_graph_is_untouched() {
    let mut world = World::new();
    let fox = Library::default().spawn(demo("fox.glb"), &mut world.scene.graph).unwrap();
    let dead = PivotBuilder::new(BaseBuilder::new()).build(&mut world.scene.graph);
    for node in [world.below(fox, "right_forearm"), dead.transmute()] {
        world.scene.graph.remove_node(node);
    }
    let others = "actors.guard.model = 'flame.glb'\nactors.ghost.model = 'flame.glb'\n";
    let cutscene = reel(&format!("{CAMERA}{others}{FOX}")).cutscene().clone();
    let reel = Library::default().without(["guard"]).prepare(cutscene, demo("")).unwrap();
    let nodes = world.scene.graph.node_count();
    let staging = Staging::default().bind("hero", fox).bind("heroine", fox).bind("ghost", dead);
    let Error::Several(errors) = Player::start(&reel, &staging, &mut world.scene.graph).unwrap_err() else { panic!() };
    let message = Error::Several(errors).to_string();
    for words in
        ["no role `heroine`", "`guard` is not bound", "`ghost` is bound to a node", "`right_forearm`, `right_hand`"]
    {
        assert!(message.contains(words), "{message}");
    }
    assert_eq!((world.scene.graph.node_count(), world.scene.graph[world.camera].is_enabled()), (nodes, true));
}

#[test]
fn a_set_drives_the_loaded_level_at_any_origin_with_no_second_copy() {
    let (folder, mut world) = (tempfile::tempdir().unwrap(), World::new());
    let file = folder.path().join("level.glb");
    save(model([0.0, 2.0].map(|x| (card(Vec3::X * x, 1.0), matte(Vec3::ONE)))), &file);
    let door = "nodes.part1.position = [{ at = 0, value = [0, 0, 0], ease = 'linear' }, { at = 2, value = [2, 0, 0] }]";
    let others = "lights.lamp = { kind = 'point', position = [1, 2, 0] }\nactors.flame = { model = 'flame.glb', position = [3, 0, 0] }";
    let reel = reel(&format!("{CAMERA}{others}\n[sets.level]\nmodel = {file:?}\nafter = 'keep'\n{door}"));

    // A quarter turn takes +X to -Z, and +Z to +X.
    let (origin, turn) = (vec3(100.0, 10.0, 0.0), Quat::from_rotation_y(std::f32::consts::FRAC_PI_2));
    let level = by_fyrox(&mut world, &file);
    world.scene.graph[level].local_transform_mut().set_position(origin.into()).set_rotation(turn.into());
    let mut player = world.start(&reel, &Staging::default().bind("level", level).at(origin, turn));
    world.run(&mut player, 1.0);
    let root = world.scene.graph.root();
    assert_eq!(world.scene.graph.linear_iter().filter(|node| node.name() == "part1").count(), 1);
    assert_near(world.position(world.below(level, "part1")) - origin, vec3(0.0, 0.0, -1.0), 1e-4);
    assert_near(world.position(world.below(root, "lamp")) - origin, vec3(0.0, 2.0, -1.0), 1e-4);
    assert_near(world.position(player.role("flame").unwrap()) - origin, vec3(0.0, 0.0, -3.0), 1e-4);
    assert_near(world.position(player.camera()) - origin, vec3(5.0, 1.0, 0.0), 1e-4);
    assert_near(world.eye().look_vector().into(), Vec3::NEG_X, 1e-5);
    player.skip();
    world.finish(&mut player);
    assert_near(world.position(world.below(level, "part1")) - origin, vec3(0.0, 0.0, -2.0), 1e-4);
}

#[test]
fn the_game_may_delete_a_bound_actor_or_its_camera_at_any_moment() {
    let reel = reel(&format!("playback = {{ blend_in = 0.5, blend_out = 0.5 }}\n{CAMERA}{FOX}after = 'keep'"));
    for (seconds, part) in [(0.0, "body"), (0.25, "fox"), (1.0, "hips"), (1.0, "body"), (2.25, "fox")] {
        let mut world = World::new();
        let (body, fox) = character(&mut world);
        let mut player = world.start(&reel, &Staging::default().bind("hero", fox));
        world.run(&mut player, seconds);
        let doomed = match part {
            "body" => body.transmute(),
            "fox" => fox,
            joint => world.below(fox, joint),
        };
        world.scene.graph.remove_node(doomed);
        world.scene.graph.remove_node(world.camera);
        world.finish(&mut player);
        assert_eq!(world.endings(), [Ending::Completed]);
    }
}

#[test]
fn under_stock_shading_a_keyed_light_follows_the_conversion_and_the_games_own_gives_way() {
    let mut world = World::new();
    let own = BaseLightBuilder::new(BaseBuilder::new()).with_intensity(3.0);
    let own = PointLightBuilder::new(own).build(&mut world.scene.graph);
    let lamp = "lights.lamp = { kind = 'point', range = 9, intensity = [{ at = 0, value = 0, ease = 'linear' }, { at = 2, value = 32 }] }";
    let mut player = world.start(&reel(&format!("{CAMERA}{lamp}")), &Staging::default().dim(own).blend(1.0, 0.0));
    let lamp = world.below(world.scene.graph.root(), "lamp").transmute::<PointLight>();
    let mut after = |seconds: f32| {
        world.run(&mut player, seconds);
        [lamp, own]
            .map(|light| world.scene.graph.try_get(light).map_or(-1.0, |light| light.base_light_ref().intensity()))
    };
    // At a third of the radius, Fyrox's 1 - d²/r² is 8/9 and the real lamp gives candela / 9 lux.
    let stock = |candela: f32| candela / 9.0 / (8.0 / 9.0);
    for (found, expected) in
        [(after(0.5), [stock(8.0) / 2.0, 1.5]), (after(0.5), [stock(16.0), 0.0]), (after(1.0), [-1.0, 3.0])]
    {
        assert!((0..2).all(|light| (found[light] - expected[light]).abs() < 1e-4), "{found:?} is not {expected:?}");
    }
}

#[test]
fn a_placed_sound_moves_with_the_cutscenes_origin() {
    let sounds = "sounds = [
        { at = 0, file = 'chime.ogg', position = [3, 0, 0] },
        { at = 0, file = 'chime.ogg', on = 'flame' },
    ]";
    let flame = "actors.flame = { model = 'flame.glb', position = [3, 0, 0], scale = 0.00001 }";
    let (origin, turn) = (vec3(100.0, 10.0, 0.0), Quat::from_rotation_y(std::f32::consts::FRAC_PI_2));
    let player = World::new().start(&reel(&format!("{CAMERA}{flame}\n{sounds}")), &Staging::default().at(origin, turn));
    let places: Vec<_> = player.cues(&mut Cues::default(), 0.0).iter().filter_map(|cue| cue.location).collect();
    assert_eq!(places.len(), 2);
    places.into_iter().for_each(|place| assert_near(place, vec3(100.0, 10.0, -3.0), 1e-3));
}
