use backlot_camera_tracks::{Curve, Ease, Error, Key, Pin, Rail, Travel};
use glam::Vec3;
use proptest::prelude::*;

use crate::rails::uneven_points;
use crate::{assert_near, seeded};

fn line<const N: usize>(points: [f32; N]) -> Rail {
    Rail::new(points.map(|x| Vec3::X * x), false).unwrap()
}

fn speeds<const N: usize>(keys: [(f64, f32); N]) -> Option<Curve<f32>> {
    Curve::from_keys(keys.map(|(at, speed)| Key::new(at, speed).with_ease(Ease::Linear))).ok()
}

fn pins<const N: usize>(pins: [(f64, usize); N]) -> [Pin; N] {
    pins.map(|(at, point)| Pin::new(at, point))
}

fn measured_speed(travel: &Travel, from: f64, to: f64) -> f64 {
    (travel.distance(to) - travel.distance(from)) / (to - from)
}

#[test]
fn with_nothing_else_the_rail_is_covered_evenly_over_the_duration() {
    let travel = Travel::new(&line([0.0, 1.0, 12.0]), None, &[], 4.0).unwrap();
    for (at, distance) in [(-1.0, 0.0), (1.0, 3.0), (3.0, 9.0), (5.0, 12.0)] {
        assert_near(travel.distance(at), distance, 1e-9);
    }
}

#[test]
fn distance_is_the_integral_of_a_speed_that_stops_and_reverses() {
    let speed = speeds([(1.0, 2.0), (2.0, 0.0), (3.0, 0.0), (4.0, -2.0)]);
    let travel = Travel::new(&line([0.0, 10.0]), speed, &[], 9.0).unwrap();
    for (at, distance) in [(1.0, 2.0), (1.5, 2.75), (2.5, 3.0), (4.0, 2.0), (4.5, 1.0), (8.0, 0.0)] {
        assert_near(travel.distance(at), distance, 1e-9);
    }
    let overrun = travel.overrun(9.0).unwrap();
    assert!(overrun.backwards);
    assert_near(overrun.at, 5.0, 1e-6);
    assert_eq!((travel.overrun(5.0), travel.speed(4.5), travel.speed(6.0)), (None, -2.0, 0.0));
}

#[test]
fn two_pins_alone_mean_an_even_speed_either_way() {
    let rail = line([0.0, 2.0, 8.0, 9.0]);
    let forwards = Travel::new(&rail, None, &pins([(1.0, 1), (3.0, 2)]), 9.0).unwrap();
    let backwards = Travel::new(&rail, None, &pins([(1.0, 2), (3.0, 1)]), 9.0).unwrap();
    for (at, distance) in [(0.0, 2.0), (1.5, 3.5), (2.5, 6.5), (7.0, 8.0)] {
        assert_near(forwards.distance(at), distance, 1e-6);
        assert_near(backwards.distance(at), 10.0 - distance, 1e-6);
    }
}

#[test]
fn a_lone_pin_is_passed_on_the_way_from_start_to_end() {
    let travel = Travel::new(&line([0.0, 2.0, 8.0]), None, &pins([(3.0, 1)]), 4.0).unwrap();
    for (at, distance) in [(0.0, 0.0), (3.0, 2.0), (4.0, 8.0)] {
        assert_near(travel.distance(at), distance, 1e-6);
    }
}

#[test]
fn one_arrival_scales_the_whole_curve() {
    let speed = speeds([(0.0, 0.0), (1.0, 1.0), (2.0, 0.0), (3.0, 0.0), (4.0, 1.0), (5.0, 0.0)]);
    let travel = Travel::new(&line([0.0, 6.0]), speed.clone(), &pins([(5.0, 1)]), 5.0).unwrap();
    for at in (0..50).map(|step| f64::from(step) / 10.0) {
        assert_near(travel.speed(at), 3.0 * f64::from(speed.as_ref().unwrap().sample(at)), 1e-6);
    }
    assert_eq!(travel.overrun(9.0), None);
}

#[test]
fn pins_hold_where_the_curve_stands_still() {
    let travel = Travel::new(&line([0.0, 4.0]), Some(0.0.into()), &pins([(1.0, 0), (3.0, 1)]), 5.0).unwrap();
    assert_near(travel.distance(2.0), 2.0, 1e-9);
    assert_near(travel.distance(4.0), 4.0, 1e-9);
    assert_eq!(travel.stalls().next(), Some(1.0..3.0));
}

#[test]
fn impossible_pins_are_refused() {
    let travel = |pins: &[Pin]| Travel::new(&line([0.0, 4.0]), None, pins, 5.0);
    assert!(matches!(travel(&pins([(1.0, 2)])), Err(Error::OutOfRange(_))));
    assert!(matches!(travel(&pins([(1.0, 0), (1.0, 1)])), Err(Error::OutOfOrder(_))));
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn pins_hold_with_no_jump_in_speed(
        points in uneven_points(),
        gaps in prop::collection::vec(0.5..3.0_f64, 12),
        speeds in prop::option::of(prop::collection::vec(prop_oneof![Just(0.0_f32), 0.5_f32..5.0, 0.5_f32..5.0, -3.0_f32..-0.5], 8)),
    ) {
        let rail = Rail::new(points.clone(), false).unwrap();
        let pins: Vec<_> = (0..points.len()).map(|point| Pin::new(gaps[..point].iter().sum(), point)).collect();
        let keys = |speeds: Vec<f32>| Curve::from_keys(speeds.into_iter().zip(0..).map(|(speed, key)| Key::new(f64::from(key) * 2.3, speed)));
        let speed = speeds.map(|speeds| keys(speeds).unwrap());
        let travel = Travel::new(&rail, speed.clone(), &pins, 40.0).unwrap();
        for pin in &pins {
            prop_assert!(rail.position(travel.distance(pin.at)).distance(points[pin.point]) < 1e-4);
        }
        for pin in &pins[1..pins.len() - 1] {
            let (before, after) = (measured_speed(&travel, pin.at - 1e-7, pin.at), measured_speed(&travel, pin.at, pin.at + 1e-7));
            prop_assert!((before - after).abs() < 1e-2, "{before} becomes {after} at {pin:?}");
        }
        // The move never goes against its curve, so stops and reversals stay where they were put.
        for at in (0..200).map(|step| f64::from(step) / 10.0) {
            let feel = speed.as_ref().map_or(1.0, |speed| f64::from(speed.sample(at)));
            prop_assert!(feel < 0.0 || travel.speed(at) >= -1e-9, "it reverses at {at}");
        }
    }
}
