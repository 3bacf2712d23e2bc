use backlot_timeline::Time;
use glam::Vec3;
use proptest::prelude::*;

use crate::stage::{Film, assert_at, assert_near, film, seeded};

/// Gaps of 0.2 m and 20 m in turn, in directions that never double right back.
fn uneven_points() -> impl Strategy<Value = Vec<Vec3>> {
    prop::collection::vec(prop::array::uniform3(-1.0_f32..1.0), 6..9).prop_map(|bends| {
        let (mut points, mut heading) = (vec![Vec3::ZERO], Vec3::X);
        for (index, bend) in bends.into_iter().enumerate() {
            heading = (heading + Vec3::from(bend)).normalize_or(heading);
            points.push(points[index] + heading * if index % 2 == 0 { 0.2 } else { 20.0 });
        }
        points
    })
}

fn listed(points: &[Vec3]) -> String {
    format!("{:?}", points.iter().map(Vec3::to_array).collect::<Vec<_>>())
}

/// The length of the path between two times, from the evaluated positions alone.
fn travelled(film: &Film, from: f64, to: f64) -> f64 {
    let place = |step: u32| film.camera(from + (to - from) * f64::from(step) / 16.0).position.as_dvec3();
    (0..16).map(|step| place(step).distance(place(step + 1))).sum()
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn measured_speed_is_within_a_thousandth_of_the_curve(points in uneven_points(), first in 1.0..6.0, last in 1.0..6.0_f64) {
        let keys = format!("[{{ at = 0, value = {first}, ease = \"linear\" }}, {{ at = 10, value = {last} }}]");
        for film in film(&format!("[cameras.a.rail]\npoints = {}\nspeed = {keys}", listed(&points))) {
            for frame in 0..240 {
                let (from, to) = (f64::from(frame) / 24.0, f64::from(frame + 1) / 24.0);
                let asked: f64 = first + (last - first) * (from + to) / 20.0;
                let measured = travelled(&film, from, to) * 24.0;
                prop_assert!((measured / asked - 1.0).abs() < 1e-3, "frame {frame}: {measured} m/s for {asked}");
            }
        }
    }

    #[test]
    fn pins_are_met_within_a_millimetre_wherever_the_points_are(points in uneven_points(), with_curve in any::<bool>()) {
        let pins = [(0, 0), (31, 1), (77, 2), (150, 5), (240, 6)];
        let written = pins.map(|(frame, point)| format!("{{ at = \"{frame}f\", point = {point} }}")).join(", ");
        let speed = "speed = [{ at = 0, value = 0 }, { at = 2, value = 5 }, { at = 5, value = 1 }, { at = 10, value = 0 }]";
        let body = format!("[cameras.a.rail]\npoints = {}\npins = [{written}]\n{}", listed(&points), if with_curve { speed } else { "" });
        for film in film(&body) {
            for (frame, point) in pins {
                prop_assert!(film.camera(f64::from(frame) / 24.0).position.distance(points[point]) < 1e-4);
            }
        }
    }
}

#[test]
fn a_closed_rail_is_ridden_for_laps_and_rolls_as_its_points_say() {
    let corner = |x, z, roll| format!("{{ position = [{x}, 0, {z}], corner = true, roll = {roll} }}");
    let points = [corner(0, 0, 0), corner(4, 0, 30), corner(4, 4, 0), corner(0, 4, 0)].join(", ");
    for film in film(&format!(
        "[cameras.a.rail]\npoints = [{points}]\nclosed = true\npins = [{{ at = 0, point = 0 }}, {{ at = 8, point = 8 }}]"
    )) {
        assert_at(film.camera(5.0).position, [4.0, 0.0, 0.0]);
        assert_at(film.camera(5.25).position, [4.0, 0.0, 1.0]);
        assert_near((film.camera(5.0).rotation * Vec3::X).y, 0.5, 1e-5);
    }
}

#[test]
fn handles_bend_a_rail_of_two_points() {
    let points = "[{ position = [0, 0, 0], out_handle = [0, 4, 0] }, { position = [6, 0, 0], in_handle = [0, 4, 0] }]";
    for film in film(&format!("[cameras.a.rail]\npoints = {points}")) {
        assert_at(film.camera(5.0).position, [3.0, 3.0, 0.0]);
    }
}

#[test]
fn any_camera_can_be_looked_through_and_measured() {
    let body = "[cameras.live]\n[cameras.spare.rail]\npoints = [[0, 1, 0], [0, 1, 9]]\nspeed = 1\npins = [{ at = 2, point = 0 }, { at = 10, point = 1 }]";
    for film in film(body) {
        let (spare, end) = (film.0.camera(1).unwrap(), Time::from_seconds(10.0));
        assert_at(spare.view(end, &film.frame(10.0)).position, [0.0, 1.0, 9.0]);
        assert_near(spare.distance(end).unwrap(), 9.0, 1e-9);
        assert_near(spare.speed(end).unwrap(), 9.0 / 8.0, 1e-6);
        assert_eq!(spare.rail().unwrap().handles(0), Some([Vec3::ZERO, Vec3::Z * 3.0]));
        assert!(film.0.camera(0).unwrap().rail().is_none() && film.0.camera(2).is_none());
    }
}

#[test]
fn tangents_and_named_eases_shape_any_property() {
    let body = r#"[cameras.a]
        focal_length = [{ at = 0, value = 20, ease = "cubic_in" }, { at = 2, value = 100 }]
        position = [{ at = 0, value = [0, 0, 0], tangent = [4, 0, 0] }, { at = 2, value = [0, 2, 0], in_tangent = -4 }]"#;
    for film in film(body) {
        assert_near(film.camera(1.0).lens.focal_length, 30.0, 1e-4);
        assert_at(film.camera(1.0).position, [2.0, 2.0, 1.0]);
    }
}
