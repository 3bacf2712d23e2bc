use backlot_camera_tracks::{Curve, Ease, Error, Key, Odometer, Tangent};
use proptest::prelude::*;
use splines::{Interpolation, Spline};

use crate::{assert_near, seeded};

fn curve<const N: usize>(keys: [Key<f32>; N]) -> Curve<f32> {
    Curve::from_keys(keys).unwrap()
}

#[test]
fn two_smooth_keys_make_a_smoothstep_and_hold_outside() {
    let curve = curve([Key::new(1.0, 10.0), Key::new(3.0, 20.0)]);
    for (at, value) in [(0.0, 10.0), (1.5, 11.5625), (2.0, 15.0), (3.0, 20.0), (9.0, 20.0)] {
        assert_near(curve.sample(at), value, 1e-6);
    }
    assert_near(curve.slope(2.0), 7.5, 1e-6);
}

#[test]
fn a_step_changes_exactly_on_the_next_key() {
    let curve = curve([Key::new(0.0, 1.0).with_ease(Ease::Step), Key::new(2.0, 5.0)]);
    assert_eq!([curve.sample(2.0_f64.next_down()), curve.sample(2.0)], [1.0, 5.0]);
    assert_eq!(curve.jumps().collect::<Vec<_>>(), [2.0]);
}

#[test]
fn named_eases_have_their_textbook_values() {
    let quarter = [
        ("linear", 0.25),
        ("ease_in", 0.0625),
        ("ease_out", 0.4375),
        ("ease_in_out", 0.125),
        ("sine_in", 0.076_120_5),
        ("sine_out", 0.382_683_4),
        ("sine_in_out", 0.146_446_6),
        ("cubic_in", 0.015_625),
        ("cubic_out", 0.578_125),
        ("cubic_in_out", 0.0625),
        ("expo_in", 0.004_552_2),
        ("back_in", -0.064_134_7),
        ("back_out", 0.817_404_1),
    ];
    for (name, value) in quarter {
        let curve = curve([Key::new(0.0, 0.0).with_ease(Ease::from_name(name).unwrap()), Key::new(4.0, 1.0)]);
        assert_near(curve.sample(1.0), value, 1e-6);
    }
}

#[test]
fn every_ease_has_the_integral_and_slope_of_its_values() {
    for &ease in Ease::ALL {
        let curve = curve([Key::new(0.5, 1.0).with_ease(ease), Key::new(2.5, 3.0)]);
        let (odometer, mut sum) = (Odometer::new(curve.clone()).unwrap(), 0.0);
        for step in 0..3000 {
            let middle = (f64::from(step) + 0.5) / 1000.0;
            sum += f64::from(curve.sample(middle)) / 1000.0;
            assert_near(odometer.total(middle + 0.0005), sum, 1e-5);
            let difference = f64::from(curve.sample(middle + 4e-4) - curve.sample(middle - 4e-4)) / 8e-4;
            assert_near(curve.slope(middle), difference, 2e-3);
        }
    }
}

#[test]
fn flat_and_broken_tangents_give_the_slopes_asked_for() {
    let with = |arrive, leave| {
        curve([Key::new(0.0, 0.0), Key::new(1.0, 1.0).with_tangents(arrive, leave), Key::new(2.0, 2.0)])
    };
    let cases = [
        (with(Tangent::AUTO, Tangent::AUTO), [1.0, 1.0]),
        (with(Tangent::flat(), Tangent::flat()), [0.0, 0.0]),
        (with(Tangent::sloped(3.0), Tangent::sloped(-2.0)), [3.0, -2.0]),
    ];
    for (curve, slopes) in cases {
        for (side, at) in [1.0 - 1e-7, 1.0 + 1e-7].into_iter().enumerate() {
            assert_near(curve.slope(at), slopes[side], 1e-4);
            assert_near(curve.tangents(1).unwrap()[side].slope.unwrap(), slopes[side], 1e-6);
        }
    }
}

#[test]
fn a_smooth_key_carries_on_from_a_linear_one() {
    let curve = curve([Key::new(0.0, 0.0).with_ease(Ease::Linear), Key::new(1.0, 2.0), Key::new(2.0, 3.0)]);
    assert_near(curve.slope(1.0 + 1e-7), 2.0, 1e-4);
}

#[test]
fn weighted_tangents_trace_the_bezier_that_splines_draws() {
    let curve = curve([
        Key::new(0.0, 0.0).with_tangents(Tangent::AUTO, Tangent::sloped(1.0).weighted(0.9)),
        Key::new(2.0, 5.0).with_tangents(Tangent::flat().weighted(0.6), Tangent::AUTO),
    ]);
    let axis = |[a, b, c, d]: [f64; 4]| {
        let key = |at, value, handle| splines::Key::new(at, value, Interpolation::StrokeBezier(handle, handle));
        Spline::from_vec(vec![key(0.0_f64, a, b), key(1.0, d, c)])
    };
    let (times, values) = (axis([0.0, 1.8, 0.8, 2.0]), axis([0.0, 1.8, 5.0, 5.0]));
    for parameter in (0..50).map(|step| f64::from(step) / 50.0) {
        assert_near(curve.sample(times.sample(parameter).unwrap()), values.sample(parameter).unwrap(), 1e-5);
    }
}

#[test]
fn keys_that_cannot_be_sampled_are_refused() {
    assert!(matches!(Curve::<f32>::from_keys([]), Err(Error::Empty(_))));
    let heavy = Key::new(0.0, 1.0).with_tangents(Tangent::AUTO.weighted(1.5), Tangent::AUTO);
    for key in [Key::new(f64::NAN, 1.0), Key::new(0.0, f32::INFINITY), heavy] {
        assert!(matches!(Curve::from_keys([key]), Err(Error::OutOfRange(_))));
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_rate_that_comes_to_rest_never_reverses(rate in 0.01_f32..16.0, length in 0.01..9.0, ease in 0..15_usize) {
        let keys = [Key::new(0.0, 1.0), Key::new(1.0, rate).with_ease(Ease::ALL[ease]), Key::new(1.0 + length, 0.0)];
        prop_assert!(Odometer::new(curve(keys)).unwrap().reversals().is_empty());
    }

    #[test]
    fn automatic_tangents_never_overshoot(keys in prop::collection::vec((0.01..5.0, -9.0_f32..9.0, any::<bool>()), 2..8)) {
        let mut at = 0.0;
        let curve = Curve::from_keys(keys.into_iter().map(|(gap, value, linear): (f64, _, _)| {
            at += gap;
            Key::new(at, value).with_ease(if linear { Ease::Linear } else { Ease::Smooth })
        })).unwrap();
        for pair in curve.keys().windows(2) {
            let way = (pair[1].value - pair[0].value).signum();
            let values = (0..=40).map(|step| way * curve.sample(pair[0].at + (pair[1].at - pair[0].at) * f64::from(step) / 40.0));
            prop_assert!(values.is_sorted_by(|a, b| *a <= b + 1e-6));
        }
    }
}
