//! What goes wrong with cameras in other tools.

use std::f32::consts::TAU;

use backlot_timeline::{Frame, FrameRate, Time, evaluate};
use glam::{Vec2, Vec3};

use crate::stage::{WALKER, assert_at, assert_near, film, frames, walker};

fn rail(points: impl Iterator<Item = Vec3>) -> String {
    format!("[cameras.a.rail]\npoints = {:?}", points.map(|point| point.to_array()).collect::<Vec<_>>())
}

#[test]
fn repeated_points_give_no_nan() {
    let points = [Vec3::ZERO, Vec3::ZERO, Vec3::X, Vec3::X, Vec3::X, Vec3::X * 5.0, Vec3::X * 5.0];
    for film in film(&format!("[cameras.a]\naim_along_rail = true\n{}", rail(points.into_iter()))) {
        for at in frames().chain([10.0]) {
            assert_at(film.camera(at).position, Vec3::X * at as f32 / 2.0);
            assert_at(film.forward(at), Vec3::X);
        }
    }
}

#[test]
fn a_helix_keeps_a_level_horizon() {
    let helix = || {
        (0..=36)
            .map(|step| step as f32 * TAU / 12.0)
            .map(|angle| Vec3::new(3.0 * angle.cos(), angle / 2.0, 3.0 * angle.sin()))
    };
    for aim in ["aim_along_rail = true", "aim_along_rail = 2", "aim = [0, 0, 0]"] {
        for film in film(&format!("[cameras.a]\n{aim}\n{}", rail(helix()))) {
            for rotation in frames().map(|at| film.camera(at).rotation) {
                assert!((rotation * Vec3::X).y.abs() < 1e-5 && (rotation * Vec3::Y).y > 0.0);
            }
        }
    }
}

#[test]
fn a_vertical_loop_turns_smoothly_and_is_upside_down_at_the_top() {
    for drift in [0.0, 0.1] {
        let round = (0..=12).map(|step| (step as f32 * TAU / 12.0, step as f32 * drift));
        let round = round.map(|(angle, aside)| Vec3::new(5.0 * angle.sin(), 5.0 - 5.0 * angle.cos(), aside));
        let points = [Vec3::X * -5.0].into_iter().chain(round).chain([Vec3::new(5.0, 0.0, 12.0 * drift)]);
        for film in film(&format!("[cameras.a]\naim_along_rail = true\n{}", rail(points))) {
            // The rail itself bends by about 2 degrees a frame.
            assert!(film.turns().all(|turn| turn < 4.5), "{:?}", film.turns().collect::<Vec<_>>());
            for (at, up) in [(0.0, 1.0), (5.0, -1.0), (10.0, 1.0)] {
                assert_near((film.camera(at).rotation * Vec3::Y).y, up, 0.01);
            }
        }
    }
}

#[test]
fn passing_straight_over_a_subject_never_turns_fifteen_degrees_in_a_frame() {
    let over_a_point = "[cameras.a]\naim = [0, 0, 0]\n[cameras.a.rail]\npoints = [[-7, 1, 0], [7, 1, 0]]";
    let over_a_walker = format!("[cameras.a]\naim = \"hero/head\"\nposition = [7, 2, 0]\n{WALKER}");
    let subjects: [fn(f64) -> Vec3; 2] = [|_| Vec3::ZERO, |at| walker(at, 1.5)];
    for (body, subject) in [over_a_point, &over_a_walker].into_iter().zip(subjects) {
        for film in film(body) {
            assert!(film.turns().all(|turn| turn < 9.0), "{:?}", film.turns().collect::<Vec<_>>());
            for at in frames() {
                assert_at(film.forward(at), (subject(at) - film.camera(at).position).normalize());
            }
            assert!((film.camera(9.0).rotation * Vec3::Y).y > 0.9);
        }
    }
}

#[test]
fn a_yaw_typed_from_0_to_720_turns_twice() {
    for film in film("[cameras.a]\nrotation = [{ at = 0, value = [0, 0, 0] }, { at = 10, value = [0, 720, 0] }]") {
        assert_near(film.turns().sum::<f32>(), 720.0, 0.01);
    }
}

#[test]
fn an_aim_across_179_degrees_turns_by_2() {
    let aside = 10.0 * 1_f32.to_radians().tan();
    for film in film(&format!(
        "[cameras.a]\naim = [{{ at = 0, value = [-{aside}, 0, 10] }}, {{ at = 10, value = [{aside}, 0, 10] }}]"
    )) {
        assert_near(film.turns().sum::<f32>(), 2.0, 0.01);
    }
}

#[test]
fn a_rail_of_no_length_and_a_stop_in_mid_rail_still_aim() {
    let stop = "points = [[0, 1, 5], [20, 1, 5]]\nspeed = [{ at = 1, value = 1 }, { at = 2, value = 0 }, { at = 8, value = 0 }, { at = 9, value = 1 }]";
    for rail in ["points = [[3, 1, 5]]", "points = [[3, 1, 5], [3, 1, 5]]", stop] {
        for film in film(&format!("[cameras.a]\naim = \"hero/head\"\n[cameras.a.rail]\n{rail}\n{WALKER}")) {
            assert_eq!(film.camera(3.0).position, film.camera(7.0).position);
            for at in frames() {
                assert_at(film.forward(at), (walker(at, 1.5) - film.camera(at).position).normalize());
            }
        }
    }
}

#[test]
fn each_frame_belongs_to_one_shot_at_any_rate() {
    let body = "[cameras.red]\nposition = [1, 0, 0]\n[cameras.blue]\nposition = [0, 0, 1]\n\
        [[shots]]\nat = 0\ncamera = \"red\"\n[[shots]]\nat = \"36f\"\ncamera = \"blue\"";
    for film in film(body) {
        let (cut, mut frame) = (Time::from_seconds(1.5), Frame::default());
        assert_eq!(film.0.cuts(), [cut]);
        let times = [24, 30, 60, 144].into_iter().flat_map(|hertz| {
            let rate = FrameRate::new(hertz, 1).unwrap();
            (0..3 * i64::from(hertz)).map(move |number| (rate.time_of(number), 2 * number >= 3 * i64::from(hertz)))
        });
        for (time, is_blue) in times.chain([(cut - Time::from_ticks(1), false)]) {
            evaluate(&film.0, time, &mut frame);
            assert_eq!((frame.camera.position, frame.camera.shot), if is_blue { (Vec3::Z, 1) } else { (Vec3::X, 0) });
        }
    }
}

#[test]
fn other_screens_follow_the_fit_policy() {
    // An 18 mm lens sees 2 m across at 1 m, so at 2:1 this is the composed picture's top right corner.
    let corner = Vec3::new(1.0, 0.5, -1.0);
    for screen in [4.0 / 3.0, 16.0 / 9.0, 2.0, 21.0 / 9.0, 32.0 / 9.0, 9.0_f32 / 16.0] {
        let (by_width, by_height) = (Vec2::new(1.0, screen / 2.0), Vec2::new(2.0 / screen, 1.0));
        let (inside, outside) = if screen < 2.0 { (by_width, by_height) } else { (by_height, by_width) };
        for (fit, reach) in
            [("letterbox", inside), ("expand", inside), ("crop", outside), ("width", by_width), ("height", by_height)]
        {
            for film in film(&format!("aspect = \"2:1\"\nfit = \"{fit}\"\n[cameras.a]\nfocal_length = 18")) {
                let picture = film.0.framing().picture(screen, &film.camera(0.0).lens);
                assert!(
                    picture.project(corner).unwrap().abs_diff_eq(0.5 + reach * Vec2::new(0.5, -0.5), 1e-5),
                    "{fit} on {screen}"
                );
                assert!(picture.size.abs_diff_eq(if fit == "letterbox" { inside } else { Vec2::ONE }, 1e-6));
            }
        }
        for film in film("[cameras.a]\nfocal_length = 18") {
            let picture = film.0.framing().picture(screen, &film.camera(0.0).lens);
            assert_near((picture.vertical_fov / 2.0).tan() * screen, 1.0, 1e-6);
        }
    }
}
