use backlot_timeline::Time;
use glam::{Vec3, Vec4};

use crate::stage::{WALKER, assert_at, assert_near, film, walker};

const CAMERAS: &str = "[cameras.a]\nfocal_length = 20\n[cameras.b]\nposition = [8, 0, 0]\nrotation = [0, 90, 0]\nfocal_length = 60\n\
    [cameras.c]\nposition = [0, 16, 0]";

#[test]
fn with_no_shots_the_first_camera_in_the_file_is_used() {
    for film in film("[cameras.zed]\n[cameras.abe]") {
        assert_eq!(film.name(5.0), "zed");
    }
}

#[test]
fn shots_play_in_order_of_time_and_the_first_covers_the_start() {
    for film in film(&format!("shots = [{{ at = 5, camera = \"a\" }}, {{ at = 2, camera = \"b\" }}]\n{CAMERAS}")) {
        assert_eq!([0.0, 4.9, 5.0, 10.0].map(|at| film.name(at)), ["b", "b", "a", "a"]);
    }
}

#[test]
fn a_blend_starts_on_its_shot_and_follows_its_ease() {
    for (ease, share) in [("smooth", 0.15625_f32), ("linear", 0.25), ("ease_out", 0.4375)] {
        let shots = format!(
            "shots = [{{ at = 0, camera = \"a\" }}, {{ at = 2, camera = \"b\", blend = 4, ease = \"{ease}\" }}]"
        );
        for film in film(&format!("{shots}\n{CAMERAS}")) {
            for (at, share) in [(2.0, 0.0), (3.0, share), (6.0, 1.0)] {
                let yaw = (90.0 * share).to_radians();
                assert_at(film.camera(at).position, Vec3::X * 8.0 * share);
                assert_at(film.forward(at), [-yaw.sin(), 0.0, -yaw.cos()]);
                assert_near(film.camera(at).lens.focal_length, f64::from(20.0 + 40.0 * share), 1e-4);
            }
            assert!(film.0.cuts().is_empty());
        }
    }
}

#[test]
fn a_blend_that_interrupts_another_leaves_from_the_live_view() {
    let shots = r#"shots = [{ at = 0, camera = "a" }, { at = 1, camera = "b", blend = 4, ease = "linear" }, { at = 2, camera = "c", blend = 2 }]"#;
    for film in film(&format!("{shots}\n{CAMERAS}")) {
        assert_at(film.camera(2.0).position, [2.0, 0.0, 0.0]);
        assert_at(film.camera(3.0).position, [2.0, 8.0, 0.0]);
    }
}

#[test]
fn a_blend_between_cameras_that_come_face_to_face_does_not_flip() {
    let body = r#"shots = [{ at = 0, camera = "a" }, { at = 2, camera = "b", blend = 6 }]
        cameras.a = {}
        cameras.b.rotation = [{ at = 0, value = [0, 150, 0], ease = "linear" }, { at = 10, value = [0, 220, 0] }]"#;
    for film in film(body) {
        assert!(film.turns().all(|turn| turn < 3.0));
    }
}

#[test]
fn shots_fade_in_and_out_under_the_keyed_fade() {
    let top = r#"fade = [{ at = 7, value = 0, ease = "linear" }, { at = 9, value = 1 }]
        fade_color = [0, 0, 1]
        shots = [{ at = 0, camera = "a", fade_in = 2, fade_out = 1, fade_color = [1, 1, 1] }, { at = 4, camera = "b", fade_out = 4 }]"#;
    for film in film(&format!("{top}\n{CAMERAS}")) {
        let fades = [
            (0.0, Vec4::ONE),
            (1.0, Vec4::new(1.0, 1.0, 1.0, 0.5)),
            (2.5, Vec4::ZERO),
            (3.75, Vec4::new(1.0, 1.0, 1.0, 0.84375)),
            (4.0, Vec4::ZERO),
            (8.0, Vec4::new(0.0, 0.0, 2.0 / 3.0, 0.75)),
        ];
        for (at, fade) in fades {
            assert!(film.camera(at).fade.abs_diff_eq(fade, 1e-6), "{} at {at}", film.camera(at).fade);
        }
    }
}

#[test]
fn the_active_take_replaces_what_it_names_and_inherits_the_rest() {
    let takes = "position = [0, 0, 5]\naim = [0, 0, 0]\nfocal_length = 50\n[cameras.a.takes.wide]\nfocal_length = 18\n\
        [cameras.a.takes.moving]\nrail.points = [[2, 0, 0], [12, 0, 0]]";
    let cases = [
        ("", Vec3::Z * 5.0, 50.0),
        ("take = \"wide\"", Vec3::Z * 5.0, 18.0),
        ("take = \"moving\"", Vec3::X * 7.0, 50.0),
    ];
    for (take, position, focal_length) in cases {
        for film in film(&format!("[cameras.a]\n{take}\n{takes}")) {
            assert_at(film.camera(5.0).position, position);
            assert_at(film.forward(5.0), -position.normalize());
            assert_eq!(film.camera(5.0).lens.focal_length, focal_length);
        }
    }
}

const SLOW: &str = r#"action_speed = [{ at = 0, value = 1, ease = "step" }, { at = 2, value = 0.25, ease = "step" }, { at = 6, value = 0, ease = "step" }, { at = 8, value = 1 }]"#;

#[test]
fn slow_motion_slows_the_action_and_its_events_but_not_the_camera() {
    let rest = "events = [{ at = 2.5, name = \"hit\" }, { at = 4, name = \"land\" }]\n[cameras.a]\naim = \"hero/head\"\nrail.points = [[0, 1, 5], [10, 1, 5]]";
    for film in film(&format!("{SLOW}\n{rest}\n{WALKER}")) {
        for (at, action) in [(1.0, 1.0), (4.0, 2.5), (6.5, 3.0), (7.5, 3.0), (10.0, 5.0)] {
            assert_at(film.frame(at).roles[0].transform.translation, walker(action, 0.0));
            assert_at(film.camera(at).position, [at as f32, 1.0, 5.0]);
            assert_at(film.forward(at), (walker(action, 1.5) - film.camera(at).position).normalize());
        }
        assert_eq!(
            film.0.events().iter().map(|event| event.at).collect::<Vec<_>>(),
            [4.0, 9.0].map(Time::from_seconds)
        );
    }
}

#[test]
fn a_speed_ramp_is_integrated() {
    for film in
        film(&format!("action_speed = [{{ at = 1, value = 1 }}, {{ at = 3, value = 0.2 }}]\n[cameras.a]\n{WALKER}"))
    {
        assert_at(film.frame(8.0).roles[0].transform.translation, walker(1.0 + 1.2 + 1.0, 0.0));
    }
}

#[test]
fn cameras_and_shots_on_the_actions_clock_slow_down_with_it() {
    let rest = r#"shots = [{ at = 0, camera = "a" }, { at = 2.5, camera = "b", clock = "action" }]
        cameras.a = {}
        cameras.b = { clock = "action", aim = "hero/head", look_ahead = 1, rail = { points = [[0, 0, 5], [9, 0, 5]], speed = 1 } }"#;
    for film in film(&format!("{SLOW}\n{rest}\n{WALKER}")) {
        assert_eq!(film.0.cuts(), [Time::from_seconds(4.0)]);
        assert_at(film.camera(7.0).position, [3.0, 0.0, 5.0]);
        assert_at(film.forward(7.0), (walker(4.0, 1.5) - film.camera(7.0).position).normalize());
    }
}

#[test]
fn a_take_drops_what_it_cannot_be_combined_with() {
    let orbit = "orbit = { target = [0, 0, 0], radius = 3 }";
    let cases = [
        ("mount = \"hero\"", orbit, Vec3::Z * 3.0, Vec3::NEG_Z),
        ("rail.points = [[0, 0, 0], [9, 0, 0]]\naim_along_rail = true", orbit, Vec3::Z * 3.0, Vec3::NEG_Z),
        (orbit, "mount = \"hero\"", walker(5.0, 0.0), Vec3::X),
        ("aim = [0, 0, 9]\ndolly_zoom = true", "rotation = [0, 90, 0]", Vec3::ZERO, Vec3::NEG_X),
    ];
    for (own, take, position, forward) in cases {
        for film in film(&format!("[cameras.a]\ntake = \"b\"\n{own}\n[cameras.a.takes.b]\n{take}\n{WALKER}")) {
            assert_at(film.camera(5.0).position, position);
            assert_at(film.forward(5.0), forward);
        }
    }
}
