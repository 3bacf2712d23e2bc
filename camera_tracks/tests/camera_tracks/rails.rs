use std::f32::consts::TAU;

use backlot_camera_tracks::{Rail, RailPoint};
use glam::Vec3;
use proptest::prelude::*;
use splines::{Interpolation, Key, Spline};

use crate::{assert_near, seeded};

/// Points whose gaps are 0.2 m or 20 m, in any direction.
pub fn uneven_points() -> impl Strategy<Value = Vec<Vec3>> {
    let gap = (prop::array::uniform3(-1.0_f32..1.0), any::<bool>());
    prop::collection::vec(gap, 3..9).prop_map(|gaps| {
        let mut points = vec![Vec3::ZERO, Vec3::X * 0.2, Vec3::new(12.2, 0.0, 16.0)];
        for (direction, long) in gaps {
            let gap = Vec3::from(direction).normalize_or(Vec3::X) * if long { 20.0 } else { 0.2 };
            points.push(points[points.len() - 1] + gap);
        }
        points
    })
}

fn along(rail: &Rail) -> impl Iterator<Item = Vec3> {
    (0..=500).map(|step| rail.position(rail.length() * f64::from(step) / 500.0))
}

#[test]
fn points_in_a_line_make_a_line_whatever_their_spacing() {
    let rail = Rail::new([0.0, 0.1, 10.1, 10.2, 20.2].map(|x| Vec3::X * x), false).unwrap();
    assert_near(rail.length(), 20.2, 1e-5);
    for step in 0..=202 {
        assert_near(rail.position(f64::from(step) / 10.0).x, f64::from(step) / 10.0, 1e-5);
    }
}

#[test]
fn a_rail_that_comes_down_to_a_floor_does_not_sink_into_it() {
    let points =
        [Vec3::new(0.0, 8.0, 0.0), Vec3::new(2.0, 0.5, 0.0), Vec3::new(9.0, 0.5, 0.0), Vec3::new(10.0, 4.0, 3.0)];
    assert!(along(&Rail::new(points, false).unwrap()).all(|place| place.y >= 0.5));
}

#[test]
fn corners_make_straight_sides() {
    let corner = |x, z| {
        let mut point = RailPoint::from(Vec3::new(x, 0.0, z));
        point.corner = true;
        point
    };
    let square = Rail::new([corner(0.0, 0.0), corner(3.0, 0.0), corner(3.0, 3.0), corner(0.0, 3.0)], true).unwrap();
    assert_near(square.length(), 12.0, 1e-9);
    assert!(square.position(4.0).abs_diff_eq(Vec3::new(3.0, 0.0, 1.0), 1e-6));
    assert!(square.position(-1.0).abs_diff_eq(Vec3::Z, 1e-6));
}

#[test]
fn a_closed_rail_round_a_circle_is_smooth_at_its_seam() {
    let circle =
        (0..24).map(|step| step as f32 * TAU / 24.0).map(|angle| Vec3::new(angle.cos(), 0.0, angle.sin()) * 5.0);
    let rail = Rail::new(circle, true).unwrap();
    assert_near(rail.length(), f64::from(TAU) * 5.0, 0.01);
    assert!(rail.direction(-1e-4).unwrap().abs_diff_eq(Vec3::Z, 1e-3));
    assert!(rail.direction(1e-4).unwrap().abs_diff_eq(Vec3::Z, 1e-3));
    assert_eq!(rail.distance_to(48), Some(2.0 * rail.length()));
}

#[test]
fn handles_give_the_bezier_that_splines_draws() {
    let controls = [Vec3::ZERO, Vec3::new(0.0, 3.0, 1.0), Vec3::new(6.0, -2.0, 0.0), Vec3::X * 4.0];
    let (mut from, mut to) = (RailPoint::from(controls[0]), RailPoint::from(controls[3]));
    (from.out_handle, to.in_handle) = (Some(controls[1]), Some(controls[2] - controls[3]));
    let rail = Rail::new([from, to], false).unwrap();
    let axes = [0, 1, 2].map(|axis| {
        let [a, b, c, d] = controls.map(|control| f64::from(control[axis]));
        let key = |at, value, handle| Key::new(at, value, Interpolation::StrokeBezier(handle, handle));
        Spline::from_vec(vec![key(0.0_f64, a, b), key(1.0, d, c)])
    });
    let drawn = |step: u32| {
        glam::DVec3::from(axes.each_ref().map(|axis| axis.clamped_sample(f64::from(step) / 4000.0).unwrap()))
    };
    let mut distance = 0.0;
    for step in 1..=4000 {
        distance += drawn(step).distance(drawn(step - 1));
        assert!(rail.position(distance).abs_diff_eq(drawn(step).as_vec3(), 1e-5));
    }
    assert_eq!(rail.handles(1), Some([Vec3::new(2.0, -2.0, 0.0), Vec3::ZERO]));
}

#[test]
fn one_handle_is_continued_on_the_other_side() {
    let mut middle = RailPoint::from(Vec3::X * 5.0);
    middle.out_handle = Some(Vec3::new(1.0, 0.0, 1.0));
    let rail = Rail::new([Vec3::ZERO.into(), middle, (Vec3::X * 10.0).into()], false).unwrap();
    assert!(rail.handles(1).unwrap()[0].normalize().abs_diff_eq(Vec3::new(-1.0, 0.0, -1.0).normalize(), 1e-6));
}

#[test]
fn repeated_points_change_nothing() {
    let [a, b, c] = [Vec3::ZERO, Vec3::new(4.0, 1.0, 0.0), Vec3::new(5.0, 3.0, 6.0)];
    let (plain, repeated) = (Rail::new([a, b, c], false).unwrap(), Rail::new([a, a, b, b, b, c, c], false).unwrap());
    assert!(along(&plain).zip(along(&repeated)).all(|(plain, repeated)| plain.abs_diff_eq(repeated, 1e-6)));
    for closed in [false, true] {
        let still = Rail::new([b, b], closed).unwrap();
        assert_eq!((still.length(), still.position(3.0), still.direction(3.0)), (0.0, b, None));
    }
}

#[test]
fn a_rail_that_doubles_back_is_measured_through_its_cusp() {
    let rail = Rail::new([Vec3::ZERO, Vec3::X * 10.0, Vec3::X * 4.0], false).unwrap();
    assert_near(rail.length(), 16.0, 1e-6);
    assert_near(rail.position(10.5).x, 9.5, 1e-5);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_rail_meets_its_points_and_neither_loops_nor_strays(points in uneven_points()) {
        let rail = Rail::new(points.clone(), false).unwrap();
        for (index, pair) in points.windows(2).enumerate() {
            let [from, to] = [index, index + 1].map(|point| rail.distance_to(point).unwrap());
            prop_assert!(rail.position(to).distance(pair[1]) < 1e-5);
            let chord = pair[1] - pair[0];
            let places: Vec<_> = (0..=32).map(|step| rail.position(from + (to - from) * f64::from(step) / 32.0) - pair[0]).collect();
            let slack = 0.02 * chord.length_squared();
            prop_assert!(places.iter().map(|place| place.dot(chord)).is_sorted_by(|a, b| *a <= b + slack), "it turns back");
            prop_assert!(places.iter().all(|place| place.reject_from(chord).length() <= chord.length() / 4.0), "it strays");
        }
    }
}
