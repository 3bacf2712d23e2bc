//! The crate on its own. Whole cameras are also tested from source files, in the authoring crate.

mod aiming;
mod curves;
mod lenses;
mod rails;
mod rigs;
mod timing;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

#[track_caller]
fn assert_near(found: impl Into<f64>, expected: f64, tolerance: f64) {
    let found = found.into();
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected} within {tolerance}");
}
