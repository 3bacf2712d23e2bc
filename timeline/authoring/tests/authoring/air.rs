//! Clouds and particles in the frame, and the problems of the air's tables.

use backlot_timeline::{Clocks, Cutscene, Frame, Particle, Time, evaluate};
use glam::Vec3;

use crate::stage::{Stage, frame_at, source};

fn cutscene(tables: &str) -> Cutscene {
    Stage::new().cutscene(&source(tables))
}

fn particles(keys: &str, seconds: f64) -> Vec<Particle> {
    frame_at(&cutscene(&format!("[particles.it]\nvariation = 0\nturbulence = 0\n{keys}")), seconds).air.particles
}

#[test]
fn a_particle_flies_as_small_steps_of_its_forces_take_it() {
    for drag in [0.0_f32, 1.5] {
        let keys = "bursts = [{ at = 1, count = 1 }]\nspread = 0\ndirection = [3, 4, 0]\nspeed = 10\nwind = [0, 0, 2]";
        let flown = particles(&format!("{keys}\ndrag = {drag}"), 2.0);
        let (mut position, mut velocity) = (Vec3::ZERO, Vec3::new(6.0, 8.0, 0.0));
        for _ in 0..4000 {
            velocity += ((Vec3::Z * 2.0 - velocity) * drag - Vec3::Y * 9.8) / 4000.0;
            position += velocity / 4000.0;
        }
        assert!(flown[0].position.abs_diff_eq(position, 0.01), "{} is not {position}", flown[0].position);
        assert!(flown[0].velocity.abs_diff_eq(velocity, 0.01));
    }
}

#[test]
fn as_many_are_alive_as_the_keyed_rate_bore_within_a_lifetime() {
    assert!(particles("rate = 500\nlifetime = 2", 0.0).len().abs_diff(1000) <= 1);
    let ramp = "lifetime = 3\nrate = [{ at = 0, value = 0, ease = 'linear' }, { at = 2, value = 4000 }]";
    assert_eq!(particles(ramp, 0.0).len(), 0);
    assert!(particles(ramp, 1.0).len().abs_diff(1000) < 80);
    let burst = "lifetime = 1\nbursts = [{ at = 2, count = 70 }]";
    assert_eq!([1.9, 2.5, 3.1].map(|seconds| particles(burst, seconds).len()), [0, 70, 0]);
}

#[test]
fn particles_stay_where_their_carrier_left_them() {
    let carrier = "[actors.hero]\nmodel = 'art/Figure.glb'\n\
                   position = [{ at = 0, value = [0, 0, 0], ease = 'linear' }, { at = 4, value = [8, 0, 0] }]";
    let trail = particles(&format!("on = 'hero'\nspeed = 0\ngravity = 0\n{carrier}"), 3.0);
    assert!(trail.len() > 100);
    for particle in trail {
        assert!((particle.position.x - 2.0 * (3.0 - particle.seconds)).abs() < 0.01, "{particle:?}");
    }
}

#[test]
fn the_air_is_the_same_in_any_order_and_after_export() {
    let tables = "stars = {}\nfog = {}\nclouds.a.wind = [3, 0, 1]\nparticles.a.kind = 'smoke'\ndecals.a.glow = 2";
    let (source, mut frame) = (cutscene(tables), Frame::default());
    let export = Cutscene::from_bytes(&source.to_bytes()).unwrap();
    for seconds in [3.0, 0.5, 3.9, 0.0, 1.7] {
        evaluate(&export, Time::from_seconds(seconds), &mut frame);
        assert_eq!(frame.air, frame_at(&source, seconds).air);
        assert!(frame.air.particles.len() > 20);
    }
}

#[test]
fn clouds_drift_and_steady_smoke_rises_through_a_hold() {
    let scene = cutscene("clouds.a.wind = [3, 0, 0]\nparticles.a.kind = 'smoke'");
    let (mut clocks, mut held) = (Clocks::from(Time::from_seconds(1.0)), Frame::default());
    clocks.held = Time::from_seconds(2.0);
    evaluate(&scene, clocks, &mut held);
    assert!((held.air.clouds[0].drift.x - 9.0).abs() < 1e-6);
    assert_eq!(held.air.particles, frame_at(&scene, 3.0).air.particles);
}

#[test]
fn what_is_keyed_to_nothing_is_left_out_of_the_frame() {
    let tables =
        "stars.brightness = 0\nfog.density = 0\nclouds.a.coverage = 0\nparticles.a.rate = 0\ndecals.a.opacity = 0";
    assert!(frame_at(&cutscene(tables), 1.0).air.is_empty());
}

#[test]
fn each_world_has_the_air_that_it_lists_and_its_own_fog() {
    let tables = "look.world = [{ at = 0, value = 'day' }, { at = 2, value = 'night' }]
        fog.density = 0.25\nclouds.fair = {}\nclouds.high = {}\nworlds.day.clouds = ['fair']
        worlds.night = { stars = {}, fog = { density = 0.5 } }";
    let scene = cutscene(tables);
    let weather = |seconds: f64| {
        let air = frame_at(&scene, seconds).air;
        (air.clouds.len(), air.stars.is_some(), air.fog.unwrap().density)
    };
    assert_eq!([weather(1.0), weather(3.0)], [(2, false, 0.25), (1, true, 0.5)]);
}

#[test]
fn problems_say_what_is_wrong() {
    let stage = Stage::new();
    stage.write("art/torn.png", b"not a picture");
    let cases = [
        ("particles.a = { rate = 1e9 }", "the limit is 50000"),
        ("particles.a.on = 'nobody'", "nobody"),
        ("decals.a.image = 'art/torn.png'", "torn.png"),
        ("decals.a.image = 'art/lost.png'", "lost.png"),
        ("clouds.a = { shape = 'box', base = 3 }", "`base` has no effect"),
        ("sky.kind = 'atmosphere'", "no sun"),
    ];
    for (tables, expected) in cases {
        let problems = stage.compile(&source(tables)).problems;
        assert!(problems.iter().any(|problem| problem.message.contains(expected)), "{tables}: {problems:?}");
    }
}
