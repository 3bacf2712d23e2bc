//! The playhead, and which events it passes.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Clocks, Cutscene, DecodeError, Event, Hold, Time};

/// Speeds are kept in millionths, so that any split of the same elapsed time moves the playhead equally far.
const SPEED_UNIT: i128 = 1_000_000;
const FASTEST: i128 = 1000;
pub(super) const TICK: Time = Time::from_ticks(1);
/// The first bytes of a saved playhead. The last is its version.
const SAVED: &[u8] = b"BLP\x01";

/// Moves a playhead through a cutscene. It starts paused, at zero.
///
/// An event fires once each time the playhead moves forward from its moment; one on a hold or at the very end fires
/// on arrival. Seeking and playing backward fire nothing and wait on no hold. How the elapsed time is split between
/// calls makes no difference.
#[derive(Clone, Debug, PartialEq)]
pub struct Transport {
    pub(super) time: Time,
    held: Time,
    pub(super) stop: Stop,
    /// Millionths of a tick that are not yet in `time`.
    carry: i128,
    speed: i128,
    looping: Option<Range<Time>>,
    playing: bool,
    finished: bool,
}

/// What has become of a hold at the playhead.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Stop {
    /// There is none, or it has not been reached: this moment's events are still to fire.
    Clear,
    Waiting,
    Released,
}

/// The fields of a [`Transport`], in order.
type Saved = (Time, Time, Stop, i32, i32, Option<Range<Time>>, bool, bool);

impl Default for Transport {
    fn default() -> Self {
        Self {
            time: Time::ZERO,
            held: Time::ZERO,
            stop: Stop::Clear,
            carry: 0,
            speed: SPEED_UNIT,
            looping: None,
            playing: false,
            finished: false,
        }
    }
}

impl Transport {
    /// The playhead.
    pub fn time(&self) -> Time {
        self.time
    }

    /// What to give [`evaluate`](crate::evaluate).
    pub fn clocks(&self) -> Clocks {
        Clocks { playhead: self.time, held: self.held }
    }

    /// It stays so on a hold.
    pub fn is_playing(&self) -> bool {
        self.playing
    }

    /// Whether it played or skipped to the end. Only a seek, or playing backward, makes it go on.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// Whether the playhead stands on a hold.
    pub fn is_holding(&self) -> bool {
        self.stop == Stop::Waiting
    }

    /// The hold that the playhead stands on.
    pub fn hold<'a>(&self, cutscene: &'a Cutscene) -> Option<&'a Hold> {
        cutscene.hold_from(self.time).filter(|hold| self.is_holding() && hold.at == self.time)
    }

    /// Lets the playhead go on from a hold. Anywhere else it does nothing.
    pub fn release(&mut self) {
        if self.is_holding() {
            self.stop = Stop::Released;
        }
    }

    /// Once it has finished, this needs a seek or a negative speed first.
    pub fn play(&mut self) {
        self.playing = !self.finished || self.speed < 0;
    }

    pub fn pause(&mut self) {
        self.playing = false;
    }

    /// Jumps to a time within the cutscene. Events at exactly that time fire when it moves on.
    pub fn seek(&mut self, cutscene: &Cutscene, time: Time) {
        self.time = time.min(cutscene.duration()).max(Time::ZERO);
        (self.held, self.stop, self.carry) = (Time::ZERO, Stop::Clear, 0);
        self.finished = false;
    }

    pub fn speed(&self) -> f64 {
        self.speed as f64 / SPEED_UNIT as f64
    }

    /// 1 is real time and a negative speed plays backward, at most 1,000 either way. NaN counts as 0.
    pub fn set_speed(&mut self, speed: f64) {
        self.speed = (speed.clamp(-FASTEST as f64, FASTEST as f64) * SPEED_UNIT as f64).round() as i128;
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
        if self.hold(cutscene).is_none() {
            self.release();
        }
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
            } else if self.is_holding() {
                self.wait(self.time, distance);
            } else {
                passed = self.roll(cutscene, looping, distance);
            }
        }
        let laps = passed.lap.iter().cycle().take(passed.lap.len().saturating_mul(passed.laps));
        passed.first.iter().chain(laps).chain(passed.last)
    }

    /// Jumps to the end, past holds and out of a loop, and returns the essential events that were still to come.
    pub fn skip<'a>(&mut self, cutscene: &'a Cutscene) -> impl Iterator<Item = &'a Event> + use<'a> {
        let rest = if self.finished { &[] } else { events_to(cutscene, self.first_to_come(), cutscene.duration()) };
        self.finish(cutscene);
        rest.iter().filter(|event| event.essential)
    }

    /// All of its state as a few bytes, for a saved game. Every later release reads them.
    pub fn save(&self) -> Vec<u8> {
        let Self { time, held, stop, carry, speed, looping, playing, finished } = self.clone();
        let saved: Saved = (time, held, stop, carry as i32, speed as i32, looping, playing, finished);
        postcard::to_extend(&saved, SAVED.to_vec()).expect("a vector has room")
    }

    /// Goes on from where [`save`](Self::save) was called. No event fires again, and none is lost.
    pub fn restore(cutscene: &Cutscene, bytes: &[u8]) -> Result<Self, DecodeError> {
        let saved = bytes.strip_prefix(SAVED).and_then(|fields| postcard::from_bytes::<Saved>(fields).ok());
        let (time, held, stop, carry, speed, looping, playing, finished) =
            saved.ok_or_else(|| DecodeError::Damaged("it does not hold a saved playhead".into()))?;
        Ok(Self {
            time: if finished { cutscene.duration() } else { time.clamp(Time::ZERO, cutscene.duration()) },
            held: held.clamp(Time::ZERO, Time::LIMIT),
            stop,
            carry: i128::from(carry) % SPEED_UNIT,
            speed: i128::from(speed).clamp(-FASTEST * SPEED_UNIT, FASTEST * SPEED_UNIT),
            looping,
            playing,
            finished,
        })
    }

    /// The earliest moment whose events and hold have not been passed.
    pub(super) fn first_to_come(&self) -> Time {
        if self.stop == Stop::Clear { self.time } else { self.time + TICK }
    }

    fn wait(&mut self, at: Time, ticks: i128) {
        (self.time, self.stop) = (at, Stop::Waiting);
        self.held = (self.held + Time::saturating(ticks)).min(Time::LIMIT);
    }

    fn roll<'a>(&mut self, cutscene: &'a Cutscene, looping: Option<Range<Time>>, distance: i128) -> Passed<'a> {
        let (from, to_come) = (self.time, self.first_to_come());
        let looping = looping.filter(|range| from < range.end || range.end == cutscene.duration());
        let end = looping.as_ref().map_or(cutscene.duration(), |range| range.end);
        let beyond = distance - i128::from((end - from).ticks());
        // The first hold that is reached on the way to the end, with the ticks that are then left.
        let held_up = |earliest: Time, from: Time, distance: i128| {
            let at = cutscene.hold_from(earliest)?.at;
            let left = distance - i128::from((at - from).ticks());
            (left >= 0 && (at < end || end == cutscene.duration())).then_some((at, left))
        };
        if let Some((at, left)) = held_up(to_come, from, distance) {
            self.wait(at, left);
            return Passed { first: cutscene.events_in(to_come..at + TICK), ..Passed::default() };
        }
        if distance > 0 || beyond >= 0 {
            self.stop = Stop::Clear;
        }
        if beyond < 0 {
            self.time = from + Time::saturating(distance);
            return Passed { first: cutscene.events_in(to_come..self.time), ..Passed::default() };
        }
        let first = events_to(cutscene, to_come, end);
        let Some(Range { start, .. }) = looping else {
            self.finish(cutscene);
            return Passed { first, ..Passed::default() };
        };
        if let Some((at, left)) = held_up(start, start, beyond) {
            self.wait(at, left);
            return Passed { first, last: cutscene.events_in(start..at + TICK), ..Passed::default() };
        }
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
        if distance > 0 {
            (self.finished, self.stop) = (false, Stop::Clear);
        }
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
        (self.time, self.stop, self.carry) = (cutscene.duration(), Stop::Clear, 0);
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
