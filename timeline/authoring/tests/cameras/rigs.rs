use backlot_timeline::{Clocks, Frame, Time, evaluate};
use glam::Vec3;

use crate::stage::{Film, WALKER, assert_at, assert_near, assert_pixel, film, frames, walker};

#[test]
fn a_follow_keeps_behind_its_actor_and_looks_at_it() {
    let cases = [
        ("", [-4.0, 1.0, 0.0]),
        ("turn = false", [0.0, 1.0, -4.0]),
        ("damping = 0.5\noffset = [1, 0, 0]", [-0.7, 0.0, -1.0]),
    ];
    for (more, offset) in cases {
        for film in film(&format!("[cameras.a.follow]\ntarget = \"hero\"\n{more}\n{WALKER}")) {
            assert_at(film.camera(6.0).position, walker(6.0, 0.9) + Vec3::from(offset));
            assert_pixel(film.pixel(6.0, walker(6.0, 0.9)), [960.0, 540.0]);
        }
    }
}

#[test]
fn an_orbit_circles_a_moving_target() {
    let angle = "angle = [{ at = 0, value = 0, ease = \"linear\" }, { at = 8, value = 720 }]";
    for film in
        film(&format!("[cameras.a.orbit]\ntarget = \"hero/head\"\nradius = 2\nelevation = 30\n{angle}\n{WALKER}"))
    {
        assert_at(film.camera(0.0).position, walker(0.0, 2.5) + Vec3::Z * 3_f32.sqrt());
        assert_at(film.camera(5.0).position, walker(5.0, 2.5) + Vec3::X * 3_f32.sqrt());
        assert_pixel(film.pixel(5.0, walker(5.0, 1.5)), [960.0, 540.0]);
    }
}

#[test]
fn a_crane_swings_on_top_of_a_rail() {
    let crane =
        "[cameras.a.crane]\nheight = 2\nlength = 4\nswing = 90\nboom = [{ at = 0, value = 0 }, { at = 5, value = 30 }]";
    for film in film(&format!("[cameras.a.rail]\npoints = [[0, 0, 0], [0, 0, 10]]\n{crane}")) {
        assert_at(film.camera(0.0).position, [-4.0, 2.0, 0.0]);
        assert_at(film.camera(5.0).position, [-2.0 * 3_f32.sqrt(), 4.0, 5.0]);
    }
}

#[test]
fn a_mounted_camera_faces_as_its_actor_does_whatever_the_joints_axes() {
    let actor = format!("{WALKER}clips = [{{ at = 2, clip = \"look\" }}]");
    for film in film(&format!("[cameras.a]\nmount = \"hero/head\"\nposition = [0, 0.1, 0.2]\n{actor}")) {
        for (at, forward) in [(1.0, Vec3::X), (4.0, Vec3::NEG_Z)] {
            assert_at(film.camera(at).position, walker(at, 1.6) + forward * 0.2);
            assert_at(film.forward(at), forward);
            assert_at(film.camera(at).rotation * Vec3::Y, Vec3::Y);
        }
    }
    for film in film(&format!("[cameras.a]\nmount = \"hero\"\nposition = [0, 1, 3]\nrotation = [0, 0, 0]\n{actor}")) {
        assert_at(film.camera(4.0).position, walker(4.0, 1.0) + Vec3::X * 3.0);
        assert_at(film.forward(4.0), Vec3::NEG_X);
    }
}

fn sway(film: &Film, at: f64) -> f32 {
    film.forward(at).truncate().abs().max_element().asin().to_degrees()
}

#[test]
fn handheld_shake_is_seeded_smooth_and_within_its_angle() {
    let shaken = |seed| film(&format!("[cameras.a.handheld]\nangle = 2\ndistance = 0.05\nseed = {seed}"));
    let ([source, export], [other, _]) = (shaken(1), shaken(2));
    assert!(frames().all(|at| source.camera(at) == export.camera(at) && source.camera(at) != other.camera(at)));
    let widest = frames().map(|at| sway(&source, at)).fold(0.0, f32::max);
    let furthest = frames().map(|at| source.camera(at).position.abs().max_element()).fold(0.0, f32::max);
    assert!((1.0..=2.0).contains(&widest) && (0.025..=0.05).contains(&furthest), "{widest} {furthest}");
    assert!(source.turns().all(|turn| turn < 0.6));
}

#[test]
fn handheld_shake_goes_on_through_a_hold() {
    let [film, _] = film("[cameras.a.handheld]");
    let mut frame = Frame::default();
    evaluate(&film.0, Clocks::new(Time::from_seconds(1.0), Time::from_seconds(2.0)), &mut frame);
    assert_eq!(frame.camera, film.camera(3.0));
    assert_ne!(frame.camera, film.camera(1.0));
}

#[test]
fn an_impact_hits_on_time_and_dies_away() {
    for seed in 0..8 {
        for film in film(&format!("[cameras.a]\nimpacts = [{{ at = 2, length = 1, angle = 4, seed = {seed} }}]")) {
            let widest =
                |from: f64| (0..40).map(|step| sway(&film, from + f64::from(step) / 200.0)).fold(0.0, f32::max);
            assert_near(widest(1.8) + widest(3.0), 0.0, 0.0);
            assert!((1.5..=4.0).contains(&widest(2.0)) && (0.01..=0.4).contains(&widest(2.7)));
        }
    }
}
