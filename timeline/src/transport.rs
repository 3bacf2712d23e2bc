//! The playhead, and which events it passes.

use std::ops::Range;

use crate::{Clocks, Cutscene, Event, Time};

/// Speeds are kept in millionths, so that any split of the same elapsed time moves the playhead equally far.
const SPEED_UNIT: i128 = 1_000_000;
const FASTEST: f64 = 1000.0;

/// Moves a playhead through a cutscene. It starts paused, at zero.
///
/// An event fires once each time the playhead moves forward from its moment; one at the very end fires on arrival.
/// Seeking and playing backward fire nothing. How the elapsed time is split between calls makes no difference.
#[derive(Clone, Debug, PartialEq)]
pub struct Transport {
    time: Time,
    /// Millionths of a tick that are not yet in `time`.
    carry: i128,
    speed: i128,
    looping: Option<Range<Time>>,
    playing: bool,
    finished: bool,
}

impl Default for Transport {
    fn default() -> Self {
        Self { time: Time::ZERO, carry: 0, speed: SPEED_UNIT, looping: None, playing: false, finished: false }
    }
}

impl Transport {
    pub fn time(&self) -> Time {
        self.time
    }

    /// What to give [`evaluate`](crate::evaluate).
    pub fn clocks(&self) -> Clocks {
        self.time.into()
    }

    pub fn is_playing(&self) -> bool {
        self.playing
    }

    /// Whether it played or skipped to the end. Only a seek, or playing backward, makes it go on.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    pub fn play(&mut self) {
        self.playing = !self.finished || self.speed < 0;
    }

    pub fn pause(&mut self) {
        self.playing = false;
    }

    /// Jumps to a time within the cutscene. Events at exactly that time fire when it moves on.
    pub fn seek(&mut self, cutscene: &Cutscene, time: Time) {
        self.time = time.min(cutscene.duration()).max(Time::ZERO);
        self.carry = 0;
        self.finished = false;
    }

    pub fn speed(&self) -> f64 {
        self.speed as f64 / SPEED_UNIT as f64
    }

    /// 1 is real time and a negative speed plays backward, at most 1,000 either way. NaN counts as 0.
    pub fn set_speed(&mut self, speed: f64) {
        self.speed = (speed.clamp(-FASTEST, FASTEST) * SPEED_UNIT as f64).round() as i128;
    }

    pub fn looping(&self) -> Option<Range<Time>> {
        self.looping.clone()
    }

    /// Repeats a range, cut off at the cutscene's end, once the playhead reaches it. An empty range does not loop.
    pub fn set_loop(&mut self, range: Option<Range<Time>>) {
        self.looping = range;
    }

    /// Lets `elapsed` of real time pass and returns the events that fire, in order.
    /// The playhead moves whether or not they are read.
    pub fn advance<'a>(&mut self, cutscene: &'a Cutscene, elapsed: Time) -> impl Iterator<Item = &'a Event> + use<'a> {
        // The cutscene may have been edited since the last call.
        self.time = self.time.min(cutscene.duration());
        let looping = self.looping.clone().map(|range| cutscene.trim(range)).filter(|range| !range.is_empty());
        let mut passed = Passed::default();
        if self.playing && self.speed != 0 {
            let exact = i128::from(elapsed.ticks().max(0)) * self.speed + self.carry;
            self.carry = exact % SPEED_UNIT;
            let distance = exact / SPEED_UNIT;
            if self.speed < 0 {
                self.rewind(looping, -distance);
            } else if self.finished {
                self.playing = false;
            } else {
                passed = self.roll(cutscene, looping, distance);
            }
        }
        let laps = passed.lap.iter().cycle().take(passed.lap.len().saturating_mul(passed.laps));
        passed.first.iter().chain(laps).chain(passed.last)
    }

    /// Jumps to the end, even out of a loop, and returns the essential events that were still to come.
    pub fn skip<'a>(&mut self, cutscene: &'a Cutscene) -> impl Iterator<Item = &'a Event> + use<'a> {
        let rest = if self.finished { &[] } else { events_to(cutscene, self.time, cutscene.duration()) };
        self.finish(cutscene);
        rest.iter().filter(|event| event.essential)
    }

    fn roll<'a>(&mut self, cutscene: &'a Cutscene, looping: Option<Range<Time>>, distance: i128) -> Passed<'a> {
        let from = self.time;
        let looping = looping.filter(|range| from < range.end || range.end == cutscene.duration());
        let end = looping.as_ref().map_or(cutscene.duration(), |range| range.end);
        let beyond = distance - i128::from((end - from).ticks());
        if beyond < 0 {
            self.time = from + Time::saturating(distance);
            return Passed { first: cutscene.events_in(from..self.time), ..Passed::default() };
        }
        let first = events_to(cutscene, from, end);
        let Some(Range { start, .. }) = looping else {
            self.finish(cutscene);
            return Passed { first, ..Passed::default() };
        };
        let length = i128::from((end - start).ticks());
        self.time = start + Time::saturating(beyond % length);
        Passed {
            first,
            lap: events_to(cutscene, start, end),
            laps: usize::try_from(beyond / length).unwrap_or(usize::MAX),
            last: cutscene.events_in(start..self.time),
        }
    }

    fn rewind(&mut self, looping: Option<Range<Time>>, distance: i128) {
        self.finished &= distance == 0;
        let to = i128::from(self.time.ticks()) - distance;
        match looping.filter(|range| self.time >= range.start) {
            Some(range) if to < range.start.ticks().into() => {
                let length = i128::from((range.end - range.start).ticks());
                self.time = range.start + Time::saturating((to - i128::from(range.start.ticks())).rem_euclid(length));
            }
            Some(_) => self.time = Time::saturating(to),
            None => (self.time, self.playing) = (Time::saturating(to.max(0)), to > 0),
        }
    }

    fn finish(&mut self, cutscene: &Cutscene) {
        (self.time, self.carry) = (cutscene.duration(), 0);
        (self.playing, self.finished) = (false, true);
    }
}

/// The events of one advance: up to a loop's seam, then whole laps, then on from the loop's start.
#[derive(Default)]
struct Passed<'a> {
    first: &'a [Event],
    lap: &'a [Event],
    laps: usize,
    last: &'a [Event],
}

/// The events that fire on the way from `start` to `end`. Nothing follows the cutscene's end, so its own are included.
fn events_to(cutscene: &Cutscene, start: Time, end: Time) -> &[Event] {
    cutscene.events_in(start..end + Time::from_ticks((end == cutscene.duration()).into()))
}
