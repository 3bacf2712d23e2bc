use glam::Vec3;

use crate::stage::{WALKER, assert_at, assert_near, assert_pixel, film, frames, walker};

const PAIR: &str = "[actors.left]\nmodel = \"figure.glb\"\nposition = [-3, 0, 0]\n[actors.right]\nmodel = \"figure.glb\"\n\
    position = [{ at = 0, value = [1, 0, 0] }, { at = 10, value = [6, 0, -2] }]";

#[test]
fn an_actor_means_the_middle_of_its_bounds() {
    for film in film(&format!("[cameras.a]\nposition = [2, 3, 6]\naim = \"hero\"\n{WALKER}")) {
        assert_pixel(film.pixel(4.0, walker(4.0, 0.9)), [960.0, 540.0]);
    }
}

#[test]
fn a_composed_subject_lands_on_its_pixel_with_a_level_horizon() {
    let camera = "[cameras.a]\nposition = [5, 4, 6]\naim = \"hero/head\"\nfocal_length = [{ at = 0, value = 18 }, { at = 10, value = 135 }]";
    let cases = [
        ("", "screen = \"upper_left\"", [640.0, 360.0]),
        ("", "screen = \"right\"\nsensor = \"super35\"", [1280.0, 540.0]),
        ("aspect = 2.4", "screen = [0.85, 0.75]", [1632.0, 600.0]),
    ];
    for (top, screen, pixel) in cases {
        for film in film(&format!("{top}\n{camera}\n{screen}\n{WALKER}")) {
            for at in frames() {
                assert_pixel(film.pixel(at, walker(at, 1.5)), pixel);
                assert_near((film.camera(at).rotation * Vec3::X).y, 0.0, 1e-5);
            }
        }
    }
}

#[test]
fn the_place_in_the_picture_can_be_keyed_and_survives_roll() {
    let screen = "screen = [{ at = 0, value = \"left\", ease = \"linear\" }, { at = 4, value = [1, 0] }]";
    for film in film(&format!("[cameras.a]\naim = [1, 2, -5]\naim_offset = [0, 1, 0]\nroll = 25\n{screen}")) {
        assert_pixel(film.pixel(2.0, Vec3::new(1.0, 3.0, -5.0)), [1280.0, 270.0]);
    }
}

#[test]
fn headroom_is_measured_from_the_top_of_the_figure() {
    for subject in ["hero", "hero/head"] {
        for film in film(&format!(
            "[cameras.a]\nposition = [0, 1, 4]\naim = \"{subject}\"\nscreen = \"left\"\nheadroom = 0.1\n{WALKER}"
        )) {
            assert_pixel(film.pixel(2.0, walker(2.0, 1.8)), [640.0, 108.0]);
        }
    }
}

#[test]
fn a_change_of_target_is_an_even_pan_however_far_each_is() {
    let aim = r#"aim = [{ at = 1, value = "near/head", ease = "linear" }, { at = 4, value = [100, 1.5, 0], ease = "step" }, { at = 6, value = "near/head" }]"#;
    for film in film(&format!(
        "[cameras.a]\nposition = [0, 1.5, 0]\n{aim}\n[actors.near]\nmodel = \"figure.glb\"\nposition = [0, 0, -2]"
    )) {
        for (at, degrees) in [(0.0, 0.0_f32), (2.0, 30.0), (3.0, 60.0), (5.99, 90.0), (6.0, 0.0)] {
            assert_at(film.forward(at), [degrees.to_radians().sin(), 0.0, -degrees.to_radians().cos()]);
        }
    }
}

#[test]
fn a_pan_between_opposite_targets_keeps_going_one_way() {
    let aim = "aim = [{ at = 3, value = \"hero/head\" }, { at = 8, value = [7, 1.5, 10] }]";
    for film in film(&format!("[cameras.a]\nposition = [7, 1.5, 5]\n{aim}\n{WALKER}")) {
        assert!(film.turns().all(|turn| turn < 4.0));
    }
}

#[test]
fn a_second_rail_carries_the_aim() {
    for film in film(
        "[cameras.a.aim_rail]\npoints = [[-4, 0, -5], [8, 0, -5]]\npins = [{ at = 1, point = 0 }, { at = 4, point = 1 }]",
    ) {
        assert_pixel(film.pixel(3.0, Vec3::new(4.0, 0.0, -5.0)), [960.0, 540.0]);
    }
}

#[test]
fn looking_ahead_along_a_rail_turns_before_a_corner() {
    let points = "[[0, 0, 0], { position = [5, 0, 0], corner = true }, [5, 0, 5]]";
    for film in film(&format!("[cameras.a]\naim_along_rail = 2\n[cameras.a.rail]\npoints = {points}")) {
        assert_at(film.forward(4.0), Vec3::new(1.0, 0.0, 1.0).normalize());
        assert_at(film.forward(10.0), Vec3::Z);
    }
}

#[test]
fn damping_trails_a_steady_walker_and_look_ahead_leads() {
    for (lag, shift) in [("damping = 0.4", -0.4), ("look_ahead = 0.5", 0.5), ("damping = 0.3\nlook_ahead = 0.3", 0.0)] {
        for film in film(&format!("[cameras.a]\nposition = [7, 1, 6]\naim = \"hero/head\"\n{lag}\n{WALKER}")) {
            assert_pixel(film.pixel(5.003, walker(5.003 + shift, 1.5)), [960.0, 540.0]);
        }
    }
}

#[test]
fn a_damped_camera_cuts_with_an_actor_who_is_moved_on_a_cut() {
    let actor = "[actors.hero]\nmodel = \"figure.glb\"\nposition = [{ at = 0, value = [-4, 0, 0], ease = \"step\" }, { at = \"61f\", value = [4, 0, 0] }]";
    for film in film(&format!("[cameras.a]\nposition = [0, 1, 6]\naim = \"hero/head\"\ndamping = 1\n{actor}")) {
        assert_pixel(film.pixel(61.0 / 24.0 - 1e-6, Vec3::new(-4.0, 1.5, 0.0)), [960.0, 540.0]);
        assert_pixel(film.pixel(61.0 / 24.0, Vec3::new(4.0, 1.5, 0.0)), [960.0, 540.0]);
    }
}

#[test]
fn a_group_just_fills_its_share_of_the_picture() {
    for by in ["zoom", "move"] {
        let group =
            format!("group = {{ subjects = [\"left/head\", \"right/head\"], fill = 0.5, radius = 0, by = \"{by}\" }}");
        for film in film(&format!("[cameras.a]\nposition = [0, 1.5, 12]\n{group}\n{PAIR}")) {
            for (at, right) in [(0.0, Vec3::new(1.0, 1.5, 0.0)), (10.0, Vec3::new(6.0, 1.5, -2.0))] {
                let widest = [Vec3::new(-3.0, 1.5, 0.0), right].map(|head| (film.pixel(at, head).x - 960.0).abs());
                assert_near(widest[0].max(widest[1]), 480.0, 0.05);
                assert_eq!(film.camera(at).lens.focal_length == 35.0, by == "move");
            }
        }
    }
}

#[test]
fn a_damped_group_keeps_whole_actors_in_the_picture() {
    for film in film(&format!(
        "[cameras.a]\nposition = [0, 1, 12]\ngroup.subjects = [\"left\", \"right\"]\ndamping = 0.3\n{PAIR}"
    )) {
        for at in frames() {
            for role in film.frame(at).roles {
                let [feet, top] =
                    [0.0, 1.8].map(|height| film.pixel(at, role.transform.translation + Vec3::Y * height));
                assert!((100.0..1820.0).contains(&feet.x) && top.y > 0.0 && feet.y < 1080.0 && feet.y - top.y > 200.0);
            }
        }
    }
}
