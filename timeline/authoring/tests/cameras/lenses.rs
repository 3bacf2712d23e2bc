use backlot_timeline::Lens;
use glam::Vec3;

use crate::stage::{WALKER, assert_near, film, frames};

#[test]
fn the_default_lens_is_35_mm_on_full_frame_with_no_blur() {
    for film in film("[cameras.a]") {
        let Lens { focal_length, sensor_width, f_stop, .. } = film.camera(0.0).lens;
        assert_eq!((focal_length, sensor_width, f_stop), (35.0, 36.0, None));
    }
}

#[test]
fn sensor_stop_focus_and_clip_planes_reach_the_frame() {
    let body = "[cameras.a]\nsensor = \"super35\"\nf_stop = [{ at = 0, value = 2 }, { at = 2, value = 4 }]\nfocus_distance = 2.5\nnear = 0.5\nfar = 80";
    for film in film(body) {
        let Lens { focal_length, sensor_width, near, far, f_stop, focus_distance, .. } = film.camera(1.0).lens;
        assert_eq!((focal_length, sensor_width, near, far), (35.0, 24.89, 0.5, 80.0));
        assert_eq!((f_stop, focus_distance), (Some(3.0), 2.5));
    }
}

#[test]
fn focus_is_on_the_aim_unless_told_otherwise() {
    for film in film(&format!("[cameras.a]\nposition = [0, 1.5, 0]\naim = \"hero/head\"\nf_stop = 2\n{WALKER}")) {
        assert_near(film.camera(5.0).lens.focus_distance, 7.0, 1e-4);
    }
}

#[test]
fn a_focus_pull_is_even_in_dioptres_and_measured_along_the_view() {
    let focus = "focus = [{ at = 1, value = \"near/head\", ease = \"linear\" }, { at = 3, value = [2, 0, -8] }]";
    for film in film(&format!("[cameras.a]\n{focus}\n[actors.near]\nmodel = \"figure.glb\"\nposition = [0.5, -1, -2]"))
    {
        for (at, distance) in [(0.0, 2.0), (2.0, 3.2), (4.0, 8.0)] {
            assert_near(film.camera(at).lens.focus_distance, distance, 1e-4);
        }
    }
}

#[test]
fn a_dolly_zoom_keeps_the_subjects_size() {
    let rail = "[cameras.a.rail]\npoints = [[0, 0, 12], [0, 0, 2]]";
    // 50 mm at 12 m, 50 mm at 2 m, and a picture 3 m wide.
    for (zoom, pixels) in
        [("true", 1920.0 * 50.0 / 36.0 / 12.0), ("{ at = 10 }", 1920.0 * 50.0 / 36.0 / 2.0), ("{ width = 3 }", 640.0)]
    {
        for film in film(&format!("[cameras.a]\naim = [0, 0, 0]\nfocal_length = 50\ndolly_zoom = {zoom}\n{rail}")) {
            for at in frames() {
                assert_near(film.pixel(at, Vec3::ZERO).distance(film.pixel(at, Vec3::Y)), pixels, 0.01);
            }
        }
    }
    for film in film(&format!("[cameras.a]\naim = [0, 0, 0]\nscreen = \"left\"\ndolly_zoom.width = 3\n{rail}")) {
        for at in frames() {
            assert_near(film.pixel(at, Vec3::ZERO).distance(film.pixel(at, Vec3::Y)), 640.0, 0.01);
        }
    }
}
