//! Resolution against time, on made-up machines.

use backlot_session::viewport::Sharpness;

use super::*;

/// The shares used for the last 40 of 200 pictures, each costing `fixed` plus `full` at full size, in milliseconds.
fn settle(sharpness: &mut Sharpness, fixed: f32, full: f32) -> Vec<f32> {
    let draw = |_| {
        let share = sharpness.share();
        sharpness.record(Duration::from_secs_f32((fixed + full * share * share) / 1000.0), Duration::from_millis(25));
        share
    };
    let mut shares = (0..200).map(draw).collect::<Vec<_>>().split_off(160);
    shares.dedup();
    shares
}

#[test]
fn it_settles_on_the_sharpest_step_that_is_in_time_and_comes_back() {
    let mut sharpness = Sharpness::default();
    assert_eq!(settle(&mut sharpness, 1.0, 10.0), [1.0]);
    assert_eq!(settle(&mut sharpness, 2.0, 80.0), [0.5]);
    assert_eq!(settle(&mut sharpness, 2.0, 900.0), [0.25]);
    assert_eq!(settle(&mut sharpness, 1.0, 10.0), [1.0]);
}

#[test]
fn it_does_not_blur_a_picture_that_is_slow_at_any_size() {
    assert_eq!(settle(&mut Sharpness::default(), 100.0, 5.0), [1.0]);
}

#[test]
fn one_stall_changes_nothing() {
    let mut sharpness = Sharpness::default();
    settle(&mut sharpness, 1.0, 10.0);
    sharpness.record(Duration::from_secs(2), Duration::from_millis(25));
    assert_eq!(sharpness.share(), 1.0);
}
