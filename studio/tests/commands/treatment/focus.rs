use std::f32::consts::PI;

use glam::Vec3;

use super::{by_frame, total};
use crate::{Desk, assert_near};

const WIDTH: f32 = 480.0;

/// Pixels across the circle of a point that is `distance` metres from a 100 mm lens on a 36 mm sensor.
fn thin_lens(f_stop: f32, focus: f32, distance: f32) -> f32 {
    0.1 * 0.1 / (f_stop * (focus - 0.1)) * (distance - focus).abs() / distance / 0.036 * WIDTH
}

#[test]
fn a_point_spreads_into_the_circle_of_a_thin_lens_and_keeps_its_light() {
    // The first is in focus.
    let cases = [
        (2.0, 2.0),
        (4.0, 1.5),
        (2.8, 1.3),
        (1.4, 1.3),
        (2.0, 1.0),
        (1.4, 0.8),
        (2.8, 3.5),
        (2.0, 4.0),
        (1.0, 4.0),
        (1.0, 30.0),
    ];
    let desk = Desk::new();
    desk.cards("point.glb", &[(Vec3::new(0.01, 0.004, 0.0), 0.003, Vec3::ONE)]);
    let (f_stop, focus) = (by_frame(cases.map(|case| case.0)), by_frame(cases.map(|case| case.1)));
    let source = format!(
        "sets.point.model = 'point.glb'
        cameras.main = {{ position = [0, 0, 2], focal_length = 100, f_stop = {f_stop}, focus_distance = {focus} }}"
    );
    let frames = desk.frames(&source, 0..cases.len() as u32, "480x270", "exr");
    assert!(frames[0].places(|pixel| pixel.x > 0.0).len() <= 4, "what is in focus stays sharp");
    for (picture, (f_stop, focus)) in frames.iter().zip(cases).skip(1) {
        let peak = picture.pixels().map(|pixel| pixel.x).fold(0.0, f32::max);
        let across = 2.0 * (picture.places(|pixel| pixel.x > peak / 2.0).len() as f32 / PI).sqrt();
        let expected = thin_lens(f_stop, focus, 2.0);
        println!(
            "f/{f_stop} at {focus} m: {across:.1} pixels for {expected:.1}, with {:.3} of the light",
            total(picture).x / total(&frames[0]).x
        );
        assert!((across / expected - 1.0).abs() < 0.1, "f/{f_stop} at {focus} m: {across} pixels, not {expected}");
        assert_near(total(picture), total(&frames[0]), 0.05);
    }
}

#[test]
fn a_blurred_foreground_is_seen_through_and_a_sharp_one_leaves_no_halo() {
    let desk = Desk::new();
    // Red covers the left half, 1 m away, and green is 4 m away.
    desk.cards("cards.glb", &[(Vec3::new(-1.0, 0.0, -1.0), 2.0, Vec3::X), (Vec3::Z * -4.0, 9.0, Vec3::Y)]);
    let focus = by_frame([4, 1]);
    let source = format!(
        "sets.it.model = 'cards.glb'\ncameras.main = {{ focal_length = 100, f_stop = 1, focus_distance = {focus} }}"
    );
    let frames = desk.frames(&source, 0..2, "480x270", "exr");
    let radius = thin_lens(1.0, 4.0, 1.0) / 2.0;
    for step in -12..=12 {
        let x = step as f32 * 6.0 + 0.5;
        // The share of a disc that lies beyond a chord.
        let chord = (x / radius).clamp(-1.0, 1.0);
        let cover = (chord.acos() - chord * (1.0 - chord * chord).sqrt()) / PI;
        assert_near(frames[0].at(0.5 + x / WIDTH, 0.5), Vec3::Y.lerp(Vec3::X, cover), 0.07);
    }
    assert_near(frames[1].at(0.5 - 0.5 / WIDTH, 0.5), Vec3::X, 0.002);
    assert_near(frames[1].at(0.5 + 0.5 / WIDTH, 0.5), Vec3::Y, 0.002);
}
