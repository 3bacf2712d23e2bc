//! How far along a rail something is at each moment.

use serde::{Deserialize, Serialize};

use crate::error::in_range;
use crate::gearing::Gearing;
use crate::odometer::{Odometer, first_moment};
use crate::segment::Chord;
use crate::{Curve, Ease, Error, Rail};

/// Metres, below which a speed curve counts as not having moved.
const STILL: f64 = 1e-9;
/// Metres beyond a rail's end that are put down to rounding.
const SLACK: f64 = 1e-3;

/// A promise to be at one of a rail's points at a time. It names the point, so it holds when the point is moved.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pin {
    /// Seconds.
    pub at: f64,
    /// Counted from 0. On a closed rail the count goes on into further laps.
    pub point: usize,
}

impl Pin {
    /// At this many seconds, be at this point.
    pub fn new(at: f64, point: usize) -> Self {
        Self { at, point }
    }
}

/// A speed curve asking for more rail than there is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overrun {
    /// Seconds at which the rail runs out.
    pub at: f64,
    /// It is the rail's start that is passed, in reverse.
    pub backwards: bool,
}

/// The timing of a move along a rail: a speed curve, pins, or both.
///
/// With both, the curve is scaled up or down, by a factor that changes smoothly, until every pin is met. Its stops
/// stay stops, and the speed jumps only where the curve does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Timing", into = "Timing")]
pub struct Travel {
    timing: Timing,
    odometer: Odometer,
    /// Never empty.
    legs: Vec<Leg>,
    /// From metres that the curve has gone forwards to metres of rail; likewise backwards.
    gears: [Gearing; 2],
    /// Where the curve stands still between two pins, the distance that is covered anyway.
    nudges: Vec<Nudge>,
}

/// All that is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Timing {
    speed: Option<Curve<f32>>,
    /// Seconds and metres, in order of time.
    marks: Vec<(f64, f64)>,
    /// `None` on a closed rail.
    end: Option<f64>,
}

/// A stretch of the speed curve that goes one way.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Leg {
    start: f64,
    backwards: bool,
    /// The odometer at `start`.
    total: f64,
    /// Metres forwards and backwards at `start`.
    gone: [f64; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Nudge {
    start: f64,
    end: f64,
    earlier: f64,
    distance: f64,
}

impl Travel {
    /// `speed` is in metres a second, from the rail's start at time 0.
    ///
    /// With no speed curve, two pins give an even speed and more give a continuous one; before the first and after
    /// the last, nothing moves. With fewer than two, the move also starts at time 0 and ends after `duration`.
    pub fn new(rail: &Rail, speed: Option<Curve<f32>>, pins: &[Pin], duration: f64) -> Result<Self, Error> {
        let mark = |pin: &Pin| Ok((pin.at, rail.distance_to(pin.point).ok_or(Error::OutOfRange("a pin's point"))?));
        let mut marks = pins.iter().map(mark).collect::<Result<Vec<_>, Error>>()?;
        marks.sort_by(|a, b| a.0.total_cmp(&b.0));
        let open_ended = speed.is_none() && pins.len() < 2;
        if (speed.is_some() || open_ended) && marks.first().is_none_or(|first| first.0 > 0.0) {
            marks.insert(0, (0.0, 0.0));
        }
        if open_ended && marks.last().is_some_and(|last| last.0 < duration && last.1 < rail.length()) {
            marks.push((duration, rail.length()));
        }
        Timing { speed, marks, end: (!rail.is_closed()).then(|| rail.length()) }.try_into()
    }

    /// Metres from the rail's start. On a closed rail it keeps counting, lap after lap.
    pub fn distance(&self, seconds: f64) -> f64 {
        let distance = self.asked(seconds).0;
        self.timing.end.map_or(distance, |end| distance.clamp(0.0, end))
    }

    /// The speed in effect, in metres a second: negative in reverse, and 0 while the rail's end stops the move.
    pub fn speed(&self, seconds: f64) -> f64 {
        let (distance, speed) = self.asked(seconds);
        if self.is_off_rail(distance, STILL) { 0.0 } else { speed }
    }

    /// The first time before `duration` that the speed curve runs off the rail.
    pub fn overrun(&self, duration: f64) -> Option<Overrun> {
        // Between these moments the move goes one way, so only they can be the furthest out.
        let turns = self.legs.iter().map(|leg| leg.start).chain(self.timing.marks.iter().map(|mark| mark.0));
        let mut turns: Vec<_> = turns.filter(|&at| at > 0.0 && at < duration).chain([0.0, duration]).collect();
        turns.sort_by(f64::total_cmp);
        let outside = turns.iter().position(|&at| self.is_off_rail(self.asked(at).0, SLACK))?;
        let (before, after) = (turns[outside.saturating_sub(1)], turns[outside]);
        let at = first_moment(before, after, |at| self.is_off_rail(self.asked(at).0, STILL));
        Some(Overrun { at, backwards: self.asked(after).0 < 0.0 })
    }

    /// The times between two pins in which the speed curve is 0 throughout, and is overruled so that the pins hold.
    #[doc(hidden)]
    pub fn stalls(&self) -> impl Iterator<Item = std::ops::Range<f64>> {
        self.nudges.iter().map(|nudge| nudge.start..nudge.end)
    }

    fn is_off_rail(&self, distance: f64, slack: f64) -> bool {
        self.timing.end.is_some_and(|end| distance < -slack || distance > end + slack)
    }

    /// Distance and speed, were the rail endless.
    fn asked(&self, seconds: f64) -> (f64, f64) {
        let marks = &self.timing.marks;
        let moving =
            if self.timing.speed.is_some() { seconds } else { seconds.clamp(marks[0].0, marks[marks.len() - 1].0) };
        let (gone, backwards) = gone(&self.odometer, &self.legs, moving);
        let geared = [self.gears[0].at(gone[0]), self.gears[1].at(gone[1])];
        let rate = if moving == seconds { self.odometer.rate(seconds) } else { 0.0 };
        let (mut distance, mut speed) = (geared[0].0 - geared[1].0, rate * geared[usize::from(backwards)].1);
        if let Some(nudge) = self.nudges[..self.nudges.partition_point(|nudge| nudge.start <= seconds)].last() {
            let length = nudge.end - nudge.start;
            let eased = Ease::Smooth.at(((seconds - nudge.start) / length).min(1.0));
            distance += nudge.earlier + nudge.distance * eased.value;
            speed += nudge.distance * eased.slope / length;
        }
        (distance, speed)
    }
}

/// Metres that the curve has gone forwards and backwards, and whether it is going backwards now.
fn gone(odometer: &Odometer, legs: &[Leg], seconds: f64) -> ([f64; 2], bool) {
    let leg = legs[legs.partition_point(|leg| leg.start <= seconds).saturating_sub(1)];
    let since = odometer.total(seconds) - leg.total;
    let [forwards, backwards] = leg.gone;
    (if leg.backwards { [forwards, backwards - since] } else { [forwards + since, backwards] }, leg.backwards)
}

fn legs(odometer: &Odometer) -> Vec<Leg> {
    let start = odometer.curve().keys().first().map_or(0.0, |key| key.at - 1.0);
    let mut legs =
        vec![Leg { start, backwards: odometer.is_backwards(start), total: odometer.total(start), gone: [0.0; 2] }];
    for start in odometer.reversals() {
        let (gone, backwards) = gone(odometer, &legs, start);
        legs.push(Leg { start, backwards: !backwards, total: odometer.total(start), gone });
    }
    legs
}

/// The rail to cover forwards and backwards so as to advance by `distance`, given how far the curve goes each way.
fn share_out([forwards, backwards]: [f64; 2], distance: f64) -> Option<[f64; 2]> {
    match (forwards > STILL, backwards > STILL) {
        // One way is scaled up by the factor that the other is scaled down by, so neither changes direction.
        (true, true) => {
            let both = (distance * distance + 4.0 * forwards * backwards).sqrt();
            Some([(both + distance) / 2.0, (both - distance) / 2.0])
        }
        (true, false) => Some([distance, 0.0]),
        (false, true) => Some([0.0, -distance]),
        (false, false) => None,
    }
}

impl TryFrom<Timing> for Travel {
    type Error = Error;

    fn try_from(timing: Timing) -> Result<Self, Error> {
        let first = *timing.marks.first().ok_or(Error::Empty("a rail's list of pins"))?;
        in_range(timing.marks.iter().all(|mark| mark.0.is_finite() && mark.1.is_finite()), "a pin")?;
        in_range(timing.end.is_none_or(|end| end >= 0.0), "a rail's length")?;
        if !timing.marks.is_sorted_by(|a, b| a.0 < b.0) {
            return Err(Error::OutOfOrder("a rail's pins"));
        }
        let odometer = Odometer::new(timing.speed.clone().unwrap_or(Curve::constant(1.0)))?;
        let legs = legs(&odometer);

        let (mut chords, mut nudges) = (Vec::new(), Vec::<Nudge>::new());
        for pair in timing.marks.windows(2) {
            let [from, to] = [pair[0], pair[1]].map(|mark| gone(&odometer, &legs, mark.0).0);
            let (runs, distance) = ([to[0] - from[0], to[1] - from[1]], pair[1].1 - pair[0].1);
            if let Some(rises) = share_out(runs, distance) {
                chords.push(
                    [0, 1].map(|way| Chord { run: if runs[way] > STILL { runs[way] } else { 0.0 }, rise: rises[way] }),
                );
            } else if distance.abs() > STILL {
                let earlier = nudges.last().map_or(0.0, |nudge| nudge.earlier + nudge.distance);
                nudges.push(Nudge { start: pair[0].0, end: pair[1].0, earlier, distance });
            }
        }
        let (start, outputs) = (gone(&odometer, &legs, first.0).0, [first.1, 0.0]);
        let gears = [0, 1].map(|way| Gearing::new(start[way], outputs[way], chords.iter().map(|pair| pair[way])));
        Ok(Self { timing, odometer, legs, gears, nudges })
    }
}

impl From<Travel> for Timing {
    fn from(travel: Travel) -> Self {
        travel.timing
    }
}
