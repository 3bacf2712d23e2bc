//! The maths between two neighbouring keys.

use splines::Interpolate;

use crate::{Ease, Key, Value};

/// A moment between key `index` and the next, which are apart in time.
pub(crate) struct Segment<'a, T> {
    keys: &'a [Key<T>],
    index: usize,
    length: f64,
    /// The Bézier parameter of a smooth segment; otherwise the share of the time gone.
    parameter: f64,
    /// The handles' times as shares of the segment, with its two ends.
    timing: [f64; 4],
}

impl<'a, T: Value> Segment<'a, T> {
    pub fn new(keys: &'a [Key<T>], index: usize, seconds: f64) -> Self {
        let (from, to) = (&keys[index], &keys[index + 1]);
        let length = to.at - from.at;
        let share = ((seconds - from.at) / length).clamp(0.0, 1.0);
        let weights = [from.out_tangent.weight, to.in_tangent.weight];
        let [leave, arrive] = weights.map(|weight| weight.map_or(1.0 / 3.0, f64::from));
        let timing = [0.0, leave, 1.0 - arrive, 1.0];
        let weighted = from.ease == Ease::Smooth && weights != [None, None];
        Self { keys, index, length, parameter: if weighted { solve(timing, share) } else { share }, timing }
    }

    pub fn value(&self, component: usize) -> f64 {
        let (from, rise) = self.ends(component);
        match self.keys[self.index].ease {
            Ease::Smooth => from + bezier(self.controls(component), self.parameter),
            ease => from + rise * ease.at(self.parameter).value,
        }
    }

    pub fn slope(&self, component: usize) -> f64 {
        let per_share = match self.keys[self.index].ease {
            Ease::Smooth => {
                // A weight of 0 stalls the parameter at the key, where the slope is the limit from inside.
                let inside = self.parameter.clamp(1e-9, 1.0 - 1e-9);
                bezier_slope(self.controls(component), inside) / bezier_slope(self.timing, inside).max(1e-12)
            }
            ease => self.ends(component).1 * ease.at(self.parameter).slope,
        };
        per_share / self.length
    }

    /// The integral from the segment's first key.
    pub fn area(&self, component: usize) -> f64 {
        let (from, rise) = self.ends(component);
        let per_share = match self.keys[self.index].ease {
            Ease::Smooth => {
                let controls = self.controls(component);
                quadrature(0.0, self.parameter, |u| (from + bezier(controls, u)) * bezier_slope(self.timing, u))
            }
            ease => from * self.parameter + rise * ease.at(self.parameter).area,
        };
        per_share * self.length
    }

    fn ends(&self, component: usize) -> (f64, f64) {
        let [from, to] = [self.index, self.index + 1].map(|key| f64::from(self.keys[key].value.component(component)));
        (from, to - from)
    }

    /// Relative to the first key's value, so that a level segment is exactly level.
    fn controls(&self, component: usize) -> [f64; 4] {
        let rise = self.ends(component).1;
        let leave = smooth_slope(self.keys, self.index, Side::Out, component) * self.timing[1];
        let arrive = smooth_slope(self.keys, self.index + 1, Side::In, component) * (1.0 - self.timing[2]);
        [0.0, leave * self.length, rise - arrive * self.length, rise]
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Side {
    In,
    Out,
}

/// The slope with which a smooth segment meets one side of a key.
pub(crate) fn smooth_slope<T: Value>(keys: &[Key<T>], index: usize, side: Side, component: usize) -> f64 {
    let key = &keys[index];
    let tangent = if side == Side::In { key.in_tangent } else { key.out_tangent };
    if let Some(slope) = tangent.slope {
        return slope.component(component).into();
    }
    let (Some(before), Some(after)) = (keys.get(index.wrapping_sub(1)), keys.get(index + 1)) else { return 0.0 };
    let chord = |from: &Key<T>, to: &Key<T>| Chord {
        run: to.at - from.at,
        rise: f64::from(to.value.component(component)) - f64::from(from.value.component(component)),
    };
    let (arriving, leaving) = (chord(before, key), chord(key, after));
    let shared = monotone_slope(arriving, leaving);
    let (own, other, other_ease, other_end) = match side {
        Side::In => (arriving, leaving, key.ease, 0.0),
        Side::Out => (leaving, arriving, before.ease, 1.0),
    };
    if other_ease == Ease::Smooth || shared == 0.0 {
        return shared;
    }
    // Carry on as the named ease beside it does, as far as that cannot overshoot.
    own.slope() * (other_ease.at(other_end).slope * other.slope() / own.slope()).clamp(0.0, 3.0)
}

/// The straight line between two keys.
#[derive(Clone, Copy)]
pub(crate) struct Chord {
    pub run: f64,
    pub rise: f64,
}

impl Chord {
    pub fn slope(self) -> f64 {
        self.rise / self.run
    }
}

/// A weighted harmonic mean, which is under three times either slope: the bound within which a cubic is monotone.
pub(crate) fn monotone_slope(before: Chord, after: Chord) -> f64 {
    if before.rise * after.rise <= 0.0 || before.run <= 0.0 || after.run <= 0.0 {
        return 0.0;
    }
    let (first, second) = (before.run + 2.0 * after.run, 2.0 * before.run + after.run);
    (first + second) / (first / before.slope() + second / after.slope())
}

pub(crate) fn bezier([a, b, c, d]: [f64; 4], u: f64) -> f64 {
    <f64 as Interpolate<f64>>::cubic_bezier(u, a, b, c, d)
}

pub(crate) fn bezier_slope([a, b, c, d]: [f64; 4], u: f64) -> f64 {
    3.0 * <f64 as Interpolate<f64>>::quadratic_bezier(u, b - a, c - b, d - c)
}

/// Five-point Gauss-Legendre quadrature, exact for polynomials up to degree nine.
pub(crate) fn quadrature(from: f64, to: f64, function: impl Fn(f64) -> f64) -> f64 {
    const PAIRS: [(f64, f64); 2] =
        [(0.538_469_310_105_683_1, 0.478_628_670_499_366_5), (0.906_179_845_938_664, 0.236_926_885_056_189_1)];
    let (middle, half) = ((from + to) / 2.0, (to - from) / 2.0);
    let pair = |(node, weight): (f64, f64)| weight * (function(middle - half * node) + function(middle + half * node));
    half * (128.0 / 225.0 * function(middle) + pair(PAIRS[0]) + pair(PAIRS[1]))
}

fn solve(timing: [f64; 4], share: f64) -> f64 {
    rising_root(0.0, 1.0, share, 1e-13, |u| (bezier(timing, u) - share, bezier_slope(timing, u)))
}

/// Newton's method on a rising function, given with its slope, falling back on bisection where it is nearly flat.
pub(crate) fn rising_root(
    mut low: f64,
    mut high: f64,
    guess: f64,
    tolerance: f64,
    function: impl Fn(f64) -> (f64, f64),
) -> f64 {
    let mut x = guess;
    for _ in 0..48 {
        let (error, slope) = function(x);
        if error.abs() <= tolerance {
            break;
        }
        *(if error > 0.0 { &mut high } else { &mut low }) = x;
        let next = x - error / slope;
        x = if next > low && next < high { next } else { (low + high) / 2.0 };
    }
    x
}
