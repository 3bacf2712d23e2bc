//! The exact integral of a speed curve.

use serde::{Deserialize, Serialize};

use crate::segment::Segment;
use crate::{Curve, Error};

/// How many parts of the way between two keys are searched for a change of direction.
const PARTS: usize = 16;

/// The integral of a rate from time 0: metres from a speed, or the action's time from its speed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Curve<f32>", into = "Curve<f32>")]
pub struct Odometer {
    rate: Curve<f32>,
    /// The integral from the first key to each key.
    totals: Vec<f64>,
    at_zero: f64,
}

impl Odometer {
    /// Refuses a curve that fails [`Curve::validate`].
    pub fn new(rate: Curve<f32>) -> Result<Self, Error> {
        rate.validate()?;
        let keys = rate.keys();
        let mut totals = vec![0.0];
        for (index, pair) in keys.windows(2).enumerate() {
            let area = if pair[1].at > pair[0].at { Segment::new(keys, index, pair[1].at).area(0) } else { 0.0 };
            totals.push(totals[index] + area);
        }
        let mut odometer = Self { rate, totals, at_zero: 0.0 };
        odometer.at_zero = odometer.total(0.0);
        Ok(odometer)
    }

    /// The curve that is integrated.
    pub fn curve(&self) -> &Curve<f32> {
        &self.rate
    }

    /// The curve's value, before it is rounded to `f32`.
    pub fn rate(&self, seconds: f64) -> f64 {
        self.rate.locate(seconds).map_or_else(f64::from, |segment| segment.value(0))
    }

    /// The integral from 0 to a time, which may be negative.
    pub fn total(&self, seconds: f64) -> f64 {
        let keys = self.rate.keys();
        let index = keys.partition_point(|key| key.at <= seconds).saturating_sub(1);
        let since_key = match self.rate.locate(seconds) {
            Ok(segment) => segment.area(0),
            Err(held) => f64::from(held) * (seconds - keys.get(index).map_or(0.0, |key| key.at)),
        };
        self.totals[index] + since_key - self.at_zero
    }

    /// Rounding can take a curve that comes to rest at 0 just below it.
    pub(crate) fn is_backwards(&self, seconds: f64) -> bool {
        self.rate(seconds) < -1e-12
    }

    /// The times at which the rate becomes, or stops being, negative.
    #[doc(hidden)]
    pub fn reversals(&self) -> Vec<f64> {
        let keys = self.rate.keys();
        let parts = keys.windows(2).flat_map(|pair| {
            let (from, to) = (pair[0].at, pair[1].at);
            (0..PARTS).map(move |part| from + (to - from) * part as f64 / PARTS as f64).chain([to.next_down(), to])
        });
        let mut earlier = keys.first().map_or(0.0, |key| key.at.next_down());
        let mut reversals = Vec::new();
        for later in parts {
            let backwards = self.is_backwards(later);
            if later > earlier && backwards != self.is_backwards(earlier) {
                reversals.push(first_moment(earlier, later, |seconds| self.is_backwards(seconds) == backwards));
            }
            earlier = earlier.max(later);
        }
        reversals
    }
}

impl TryFrom<Curve<f32>> for Odometer {
    type Error = Error;

    fn try_from(rate: Curve<f32>) -> Result<Self, Error> {
        Self::new(rate)
    }
}

impl From<Odometer> for Curve<f32> {
    fn from(odometer: Odometer) -> Self {
        odometer.rate
    }
}

/// When something that is false at `before` and true at `after` becomes true.
pub(crate) fn first_moment(mut before: f64, mut after: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..60 {
        let middle = (before + after) / 2.0;
        *(if holds(middle) { &mut after } else { &mut before }) = middle;
    }
    after
}
