//! From a cutscene's first frame to `Finished`, and the faults that other players have had on the way.

use backlot_player::{
    Buttons, Datum, Ending, Library, Player, Reel, Rehearsal, Signal, SkipMeter, Staging, Time, Tripwire,
};
use backlot_tests::demo;
use fyrox::core::color::Color;
use fyrox::scene::camera::{PerspectiveProjection, Projection};
use glam::{Mat4, Quat, Vec3, vec3};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::world::{DT, World, assert_near, reel};

const SCENE: &str = r#"
playback = { blend_in = 0.25, blend_out = 0.25 }
cameras.a = { position = [0, 1, 5], aim = [0, 1, 0] }
cameras.b = { position = [3, 1, 0], aim = [0, 1, 0], focal_length = 70 }
shots = [{ at = 0, camera = "a" }, { at = 1.25, camera = "b" }]
lights.lamp = { kind = "point", position = [0, 2, 0] }
holds = [{ at = 0.75, name = "listen" }]
values.tension = [{ at = 0, value = 0, ease = "linear" }, { at = 2, value = 1 }]
events = [
  { at = 0, name = "first", essential = true },
  { at = 0.75, name = "held", essential = true },
  { at = 1, name = "dust" },
  { at = 2, name = "last", essential = true },
]
sets.flame = { model = "flame.glb", position = [{ at = 0, value = [0, 0, 0] }, { at = 2, value = [0, 3, 0] }], after = "keep" }

[actors.fox]
model = "fox.glb"
position = [{ at = 0, value = [0, 0, 0], ease = "linear" }, { at = 2, value = [4, 0, 0] }]
clips = [{ at = 0, clip = "Walk", length = 2, idle = true }]
after = "keep"
"#;

const BARE: &str = "cameras.a = { position = [0, 1, 5], focal_length = 50 }\n";

fn seconds(seconds: f64) -> Time {
    Time::from_seconds(seconds)
}

/// With the game's own fox in the role.
fn with_fox(reel: &Reel, library: &mut Library) -> (World, Player) {
    let mut world = World::new();
    let fox = library.spawn(demo("fox.glb"), &mut world.scene.graph).unwrap();
    let player = world.start(reel, &Staging::default().bind("fox", fox));
    (world, player)
}

#[test]
fn a_skip_from_every_frame_leaves_the_world_that_a_full_watch_does() {
    let (reel, mut library) = (reel(SCENE), Library::default());
    let mut outcome = |watched: Option<usize>| {
        let (mut world, mut player) = with_fox(&reel, &mut library);
        for frame in 0..watched.unwrap_or(0) {
            // Some of the frames are spent on the hold.
            if frame > 30 {
                player.release();
            }
            world.step(&mut player, DT);
        }
        if watched.is_some() {
            player.skip();
        }
        world.finish(&mut player);
        let nodes = world.scene.graph.linear_iter();
        let nodes: Vec<_> = nodes.map(|node| (node.name_owned(), node.global_transform(), node.visibility())).collect();
        let essential: Vec<_> = world.events().into_iter().filter(|name| *name != "dust").map(String::from).collect();
        (nodes, essential, player.value("tension"), world.position(player.role("fox").unwrap()))
    };
    let watched = outcome(None);
    assert_eq!((watched.1.join(" "), &watched.2), ("first held last".into(), &Some(Datum::Number(1.0))));
    assert_near(watched.3, vec3(4.0, 0.0, 0.0), 1e-5);
    for frame in 0..76 {
        assert!(outcome(Some(frame)) == watched, "after {frame} frames");
    }
}

#[test]
fn a_skip_and_a_pause_before_the_first_update_still_keep_the_kept_roles() {
    let (mut world, mut player) = with_fox(&reel(SCENE), &mut Library::default());
    player.skip();
    player.pause();
    world.step(&mut player, DT);
    assert_eq!(world.endings(), [Ending::Skipped]);
    assert_near(world.position(player.role("fox").unwrap()), vec3(4.0, 0.0, 0.0), 1e-5);
}

#[test]
fn a_rehearsal_shows_every_shot_and_leaves_even_the_kept_roles_as_they_were() {
    let brief_shot = r#"{ at = 1.125, camera = "b" }, { at = 1.25, camera = "a" }"#;
    let reel = reel(&SCENE.replace(r#"{ at = 1.25, camera = "b" }"#, brief_shot));
    let mut world = World::new();
    let fox = Library::default().spawn(demo("fox.glb"), &mut world.scene.graph).unwrap();
    world.pass(0.0);
    let nodes = |world: &World| {
        Vec::from_iter(world.scene.graph.linear_iter().map(|node| (node.name_owned(), node.global_transform())))
    };
    let before = nodes(&world);
    let mut rehearsal = Rehearsal::new(world.start(&reel, &Staging::default().bind("fox", fox)));
    let mut steps = Vec::new();
    while let Some(progress) = rehearsal.step(&mut world.scene.graph) {
        steps.push((progress, world.position(fox).x, world.eye().global_position().x));
    }
    // The fox walks at 2 m/s, and only camera `b` is off the middle.
    let [_, whole @ .., last] = &steps[..] else { panic!("{steps:?}") };
    let seen = Vec::from_iter(whole.iter().map(|(_, fox, eye)| ((fox * 4.0).round() / 8.0, eye.round())));
    assert_eq!(seen, [(0.0, 0.0), (0.5, 0.0), (1.0, 0.0), (1.125, 3.0), (1.25, 0.0), (1.5, 0.0), (2.0, 0.0)]);
    assert!(last.0 == 1.0 && (last.1 - 2.0).abs() < 1e-4, "halfway through the blend out: {last:?}");
    assert!(nodes(&world) == before && world.scene.graph[world.camera].is_enabled());
    assert_eq!(rehearsal.step(&mut world.scene.graph), None);
}

#[derive(Clone, Copy, Debug)]
enum Call {
    Play,
    Pause,
    Seek(f64),
    Release,
    Skip,
    Abort,
    Update(f32),
}

fn calls() -> impl Strategy<Value = Call> {
    prop_oneof![
        3 => Just(Call::Play),
        2 => Just(Call::Pause),
        2 => (-1.0..3.0).prop_map(Call::Seek),
        3 => Just(Call::Release),
        1 => Just(Call::Skip),
        1 => Just(Call::Abort),
        9 => prop_oneof![Just(0.0), Just(f32::NAN), Just(-1.0), 0.0..0.2f32, 0.0..3.0f32].prop_map(Call::Update),
    ]
}

#[test]
fn any_calls_end_in_one_finished_with_the_first_reason_and_the_graph_as_it_was() {
    let reel = reel(&SCENE.replace("keep", "restore"));
    let config = Config { cases: 96, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() };
    proptest!(config, |(script in prop::collection::vec(calls(), 0..16))| {
        let mut world = World::new();
        let (nodes, mut reason) = (world.scene.graph.node_count(), None);
        let mut player = world.start(&reel, &Staging::default());
        for call in script {
            match call {
                Call::Play => player.play(),
                Call::Pause => player.pause(),
                Call::Seek(to) => player.seek(seconds(to)),
                Call::Release => player.release(),
                Call::Skip => (player.skip(), reason.get_or_insert(Ending::Skipped)).0,
                Call::Abort => (player.abort(), reason.get_or_insert(Ending::Aborted)).0,
                Call::Update(dt) => world.step(&mut player, dt),
            }
            reason = reason.or(player.transport().is_finished().then_some(Ending::Completed));
            world.eye();
        }
        player.play();
        world.finish(&mut player);
        player.skip();
        player.abort();
        world.step(&mut player, DT);
        let reason = reason.unwrap_or(Ending::Completed);
        prop_assert_eq!((world.endings(), world.signals.last()), (vec![reason], Some(&Signal::Finished(reason))));
        prop_assert_eq!((world.scene.graph.node_count(), world.scene.graph[world.camera].is_enabled()), (nodes, true));
    });
}

#[test]
fn with_half_second_steps_time_stops_on_the_hold_and_the_camera_stays_and_idles_go_on() {
    let (mut world, mut player) = with_fox(&reel(SCENE), &mut Library::default());
    let foot = world.below(player.role("fox").unwrap(), "left_foot");
    let mut feet = Vec::new();
    world.step(&mut player, 0.5);
    for _ in 0..3 {
        world.step(&mut player, 0.5);
        assert_eq!((player.transport().time(), &*player.hold().unwrap().name), (seconds(0.75), "listen"));
        assert_near(world.eye().global_position().into(), vec3(0.0, 1.0, 5.0), 1e-6);
        assert_near(world.position(player.role("fox").unwrap()), vec3(1.5, 0.0, 0.0), 1e-5);
        feet.push(world.position(foot));
    }
    assert!(feet[0].distance(feet[1]) > 0.02 && feet[1].distance(feet[2]) > 0.02, "{feet:?}");
    assert_eq!(world.events(), ["first", "held"]);
    assert_eq!(world.signals.iter().filter(|signal| matches!(signal, Signal::Hold(_))).count(), 1);

    player.pause();
    world.step(&mut player, 0.5);
    assert_eq!((world.position(foot), Vec3::from(world.eye().global_position())), (feet[2], vec3(0.0, 1.0, 5.0)));
}

#[test]
fn the_blends_start_and_end_on_the_moving_gameplay_camera_and_its_lens() {
    const STEP: f32 = 1.0 / 256.0;
    let (mut world, reel) = (World::new(), reel(&format!("aspect = 2.39\n{BARE}")));
    // Points that move with the camera, its angle of view and its black bars.
    let seen = |world: &World| {
        let (camera, viewport) = (world.eye(), world.eye().viewport());
        let place = Mat4::from(camera.global_transform());
        let Projection::Perspective(lens) = camera.projection() else { panic!() };
        let slope = (lens.fov / 2.0).tan() / viewport.h();
        [Vec3::ZERO, Vec3::Z, vec3(0.0, slope, 1.0), Vec3::X * viewport.h()].map(|point| place.transform_point3(point))
    };
    let mut views = vec![seen(&world)];
    let mut player = world.start(&reel, &Staging::default().blend(0.5, 0.5));
    for frame in 1..800 {
        let (time, camera) = (frame as f32 * STEP, &mut world.scene.graph[world.camera]);
        camera.local_transform_mut().set_position(vec3(time * 2.0, 3.0, -8.0).into());
        camera.local_transform_mut().set_rotation(Quat::from_rotation_y(0.4 + time * 0.3).into());
        camera.set_projection(Projection::Perspective(PerspectiveProjection {
            fov: 1.2 - time * 0.1,
            ..Default::default()
        }));
        let was_finished = player.is_finished();
        world.step(&mut player, STEP);
        views.push(seen(&world));
        if frame == 1 || player.is_finished() != was_finished {
            // No more than the gameplay camera itself moves in a frame.
            (0..4).for_each(|point| assert_near(views[frame][point], views[frame - 1][point], 3.5 * STEP));
        }
        assert!(!player.is_cut());
    }
    assert!(player.is_finished());
    assert_near(views[256][0], vec3(0.0, 1.0, 5.0), 1e-6);
    let jerk = |three: &[[Vec3; 4]]| {
        (0..4).map(|it| (three[0][it] - 2.0 * three[1][it] + three[2][it]).length()).fold(0.0, f32::max)
    };
    // A smoothstep over 14 m and 128 frames changes its step by 6 x 14 / 128² m.
    let worst = views.windows(3).map(jerk).fold(0.0, f32::max);
    assert!(worst < 0.008, "{worst}");
}

#[test]
fn the_flag_marks_the_frame_of_a_cut_at_any_frame_rate() {
    let reel = reel(&SCENE.replace("holds =", "markers ="));
    for hertz in [24.0, 30.0, 60.0, 144.0] {
        let mut world = World::new();
        let mut player = world.start(&reel, &Staging::default().blend(0.0, 0.0));
        while !player.is_finished() {
            let before = world.eye().global_position();
            world.step(&mut player, 1.0 / hertz);
            let has_jumped =
                before != world.eye().global_position() || player.transport().time().seconds() < 1.5 / hertz as f64;
            assert_eq!(player.is_cut(), has_jumped, "at {}, {hertz} Hz", player.transport().time());
        }
    }
}

#[test]
fn a_player_that_has_run_back_to_the_start_goes_on_at_a_forward_speed_and_loops() {
    let mut world = World::new();
    let mut player =
        world.start(&reel(&format!("events = [{{ at = 0.75, name = 'bell' }}]\n{BARE}")), &Staging::default());
    player.set_loop(Some(seconds(0.5)..seconds(1.0)));
    let times = [1.0, -1.0, 4.0].map(|speed| {
        player.set_speed(speed);
        world.run(&mut player, if speed < 0.0 { 0.5 } else { 0.34375 });
        player.transport().time()
    });
    assert_eq!((times, world.events()), ([0.34375, 0.0, 0.875].map(seconds), vec!["bell", "bell"]));
}

#[test]
fn a_saved_playhead_goes_on_in_a_new_scene_with_each_event_once() {
    let reel = reel(SCENE);
    for frames in [0, 1, 24, 30] {
        let (mut before, mut after) = (World::new(), World::new());
        let mut player = before.start(&reel, &Staging::default());
        before.run(&mut player, frames as f32 * DT);
        let mut resumed = after.start(&reel, &Staging::default());
        resumed.restore(&player.save()).unwrap();
        assert_eq!((resumed.transport().clocks(), resumed.hold()), (player.transport().clocks(), player.hold()));
        after.finish(&mut resumed);
        assert_eq!([before.events(), after.events()].concat(), ["first", "held", "dust", "last"]);
        assert!(resumed.restore(b"something else").is_err());
    }
}

#[test]
fn a_game_saved_while_paused_or_blending_out_still_comes_to_its_ending() {
    let reel = reel(SCENE);
    for (ending, fox) in [(Ending::Completed, 4.0), (Ending::Skipped, 4.0), (Ending::Aborted, 1.0)] {
        let (mut before, mut after) = (World::new(), World::new());
        let mut player = before.start(&reel, &Staging::default());
        before.run(&mut player, 0.5);
        match ending {
            Ending::Skipped => player.skip(),
            Ending::Aborted => player.abort(),
            _ => player.pause(),
        }
        let mut resumed = after.start(&reel, &Staging::default());
        resumed.restore(&player.save()).unwrap();
        after.finish(&mut resumed);
        assert_eq!(after.endings(), [ending]);
        assert_near(after.position(resumed.role("fox").unwrap()), vec3(fox, 0.0, 0.0), 1e-5);
    }
}

#[test]
fn a_game_saved_by_the_first_release_is_read() {
    let mut player = World::new().start(&reel(SCENE), &Staging::default());
    player.restore(b"\0\xffBLP\x01\x80\xce\xd7\xf8\x03\x80\x9a\x9d\xa8\x01\x01\x00\x80\x89\x7a\x00\x01\x00").unwrap();
    let clocks = player.transport().clocks();
    assert_eq!((clocks.playhead, clocks.held, &*player.hold().unwrap().name), (seconds(0.75), seconds(0.25), "listen"));
}

/// Holds the skip button through frames where the pattern has a `#`, and says in which the cutscene ended.
fn skipped_at(playback: &str, pattern: &str) -> Option<usize> {
    let mut world = World::new();
    let mut player = world.start(&reel(&format!("playback = {{ {playback} }}\n{BARE}")), &Staging::default());
    pattern.chars().position(|button| {
        player.set_buttons(Buttons::new(button == '#', false));
        world.step(&mut player, 0.125);
        player.ending() == Some(Ending::Skipped)
    })
}

#[test]
fn the_skip_button_must_be_pressed_anew_and_held() {
    assert_eq!(skipped_at("skip_time = 0.5", ".######"), Some(4));
    assert_eq!(skipped_at("skip_time = 0.5", ".###.###.###"), None);
    assert_eq!(skipped_at("skip_time = 0.5", "######.####"), Some(10), "it was down from gameplay");
    assert_eq!(skipped_at("skip_time = 0", "..#"), Some(2));
    assert_eq!(skipped_at("skippable = false", ".############"), None);
}

#[test]
fn a_button_releases_only_the_holds_that_wait_for_one() {
    let mut world = World::new();
    let reel = reel(&format!("holds = [{{ at = 0.1 }}, {{ at = 0.2, until = 'game' }}]\n{BARE}"));
    let mut player = world.start(&reel, &Staging::default());
    let times = [true, true, false, true, false, true].map(|is_down| {
        player.set_buttons(Buttons::new(false, is_down));
        world.step(&mut player, 0.5);
        player.transport().time()
    });
    assert_eq!(times, [0.1, 0.1, 0.1, 0.2, 0.2, 0.2].map(seconds));
    player.release();
    world.run(&mut player, 2.0);
    assert_eq!(world.endings(), [Ending::Completed]);
}

#[test]
fn the_meter_fills_in_the_order_of_its_mask_and_keeps_its_shape() {
    let rgba = [[200, 0, 0, 255], [40, 0, 0, 255], [120, 0, 0, 255], [0, 0, 0, 0]].concat();
    let mask = backlot_assets::Image::from_pixels("", &backlot_assets::Pixels { width: 2, height: 2, rgba }).unwrap();
    let mut meter = SkipMeter::from_mask(&mask.encoded).unwrap().with_colors(Color::BLUE, Color::RED);
    let mut letters = |progress: f32| -> String {
        let letter = |pixel: &[u8]| match pixel {
            [.., 0] => ' ',
            [255, 0, 0, 255] => '#',
            [0, 0, 255, 255] => '.',
            _ => '?',
        };
        meter.fill(progress).data_ref().data().chunks(4).map(letter).collect()
    };
    assert_eq!([0.0, 0.1, 0.3, 0.6, 1.0].map(&mut letters), ["    ", "... ", ".#. ", ".## ", "### "]);
    assert!(SkipMeter::from_mask(b"no picture").is_err());
}

#[test]
fn a_tripwire_fires_on_entering_or_running_through_and_not_on_staying_or_teleporting() {
    let fired = |once: bool, mut tripwire: Tripwire, way: &[f32]| -> Vec<f32> {
        let door = "triggers.door = { position = [0, 1, 0], scale = [0.2, 2, 2] }";
        let reel = reel(&format!("playback.once = {once}\n{door}\n{BARE}"));
        way.iter().copied().filter(|&x| tripwire.step(reel.cutscene(), vec3(x, -0.001, 0.0)).is_some()).collect()
    };
    let way = [-1.0, 0.0, 0.05, 1.0, -0.5, 20.0];
    assert_eq!(fired(false, Tripwire::default(), &way), [0.0, -0.5]);
    assert_eq!(fired(true, Tripwire::default(), &way), [0.0]);
    let mut restored = Tripwire::default();
    restored.set_spent(true);
    assert!(fired(true, restored, &way).is_empty());
    assert_eq!(fired(false, Tripwire::at(vec3(20.9, 0.0, 0.0), Quat::from_rotation_y(1.57)), &way), [20.0]);
}
