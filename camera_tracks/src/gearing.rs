//! A smooth map through given pairs, with which pins stretch a speed curve.

use crate::segment::{Chord, bezier, bezier_slope, monotone_slope};

/// A monotone cubic that carries straight on beyond its ends. Through two pairs it is a line.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Gearing {
    /// Never empty, and strictly increasing in `input`.
    knots: Vec<Knot>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Knot {
    input: f64,
    output: f64,
    slope: f64,
}

impl Gearing {
    /// Starts at a pair and adds each chord in turn, skipping any with no run. With none, the slope is 1.
    pub fn new(input: f64, output: f64, chords: impl Iterator<Item = Chord>) -> Self {
        let mut knots = vec![Knot { input, output, slope: 1.0 }];
        let mut before = None;
        for chord in chords.filter(|chord| chord.run > 0.0) {
            let index = knots.len() - 1;
            let last = &mut knots[index];
            last.slope = before.map_or(chord.slope(), |before| monotone_slope(before, chord));
            let next = Knot { input: last.input + chord.run, output: last.output + chord.rise, slope: chord.slope() };
            knots.push(next);
            before = Some(chord);
        }
        Self { knots }
    }

    /// The output and its slope.
    pub fn at(&self, input: f64) -> (f64, f64) {
        let next = self.knots.partition_point(|knot| knot.input <= input);
        let from = self.knots[next.saturating_sub(1)];
        let Some(to) = self.knots.get(next).filter(|_| next > 0) else {
            return (from.output + from.slope * (input - from.input), from.slope);
        };
        let (run, rise) = (to.input - from.input, to.output - from.output);
        let controls = [0.0, from.slope * run / 3.0, rise - to.slope * run / 3.0, rise];
        let share = (input - from.input) / run;
        (from.output + bezier(controls, share), bezier_slope(controls, share) / run)
    }
}
