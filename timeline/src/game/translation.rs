//! Carrying a playhead into another language, where everything that hangs on a line is at another time.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

use super::transport::{Stop, TICK};
use crate::{Cutscene, Event, Time, Transport};

/// When the same thing happens in each of two versions.
#[derive(Clone, Copy)]
struct Landmark {
    old: Time,
    new: Time,
}

impl Transport {
    /// Moves from its place in `old` to the same point of the story in `new`, and stays on the same hold. It returns the
    /// events that were still to come and are now behind it, for the caller to fire.
    ///
    /// One that has fired comes again only if the languages put it on different sides of a hold or of the end.
    #[doc(hidden)]
    pub fn translate<'a>(&mut self, old: &Cutscene, new: &'a Cutscene) -> Vec<&'a Event> {
        if old.language() == new.language() {
            return Vec::new();
        }
        if self.is_finished() {
            self.time = new.duration();
            return Vec::new();
        }
        let (now, to_come) = (self.time, self.first_to_come());
        let events = matched(old.events(), new.events(), |event| (event.to_string(), event.at));
        let holds = landmarks(old.holds(), new.holds(), |hold| (hold.name.clone(), hold.at));
        if let Some(hold) = holds.iter().find(|hold| hold.old == now && self.stop != Stop::Clear) {
            self.time = hold.new;
        } else {
            let fired_once: Vec<_> = events.iter().map(|(mark, _)| *mark).chain(holds.iter().copied()).collect();
            let mut all = landmarks(old.lines(), new.lines(), |line| (line.name.clone(), line.at));
            all.extend(landmarks(old.shots(), new.shots(), |shot| ((), shot.at)));
            all.extend(&fired_once);

            let passed = fired_once.iter().filter(|mark| mark.old < to_come);
            let earliest = passed.map(|mark| mark.new + TICK).fold(Time::ZERO, Time::max);
            let coming = holds.iter().filter(|hold| hold.old >= to_come);
            let latest = coming.map(|hold| hold.new).fold(new.duration(), Time::min);
            (self.time, self.stop) = (among(&all, now).max(earliest).min(latest), Stop::Clear);
        }
        let overtaken = events.into_iter().filter(|(mark, _)| mark.old >= to_come && mark.new < self.first_to_come());
        overtaken.map(|(_, event)| event).collect()
    }
}

/// As long after the last landmark as `now` is, but not past the next.
fn among(landmarks: &[Landmark], now: Time) -> Time {
    let last = landmarks.iter().filter(|mark| mark.old <= now).max_by_key(|mark| mark.old);
    let last = last.copied().unwrap_or(Landmark { old: Time::ZERO, new: Time::ZERO });
    let ahead = landmarks.iter().filter(|mark| mark.old > now && mark.new >= last.new);
    ahead.map(|mark| mark.new).fold(last.new + (now - last.old), Time::min)
}

/// The items of `new` that `old` has too. `identify` gives a key and a time, and equal keys pair off in order.
fn matched<'a, T, K: Eq + Hash>(old: &[T], new: &'a [T], identify: impl Fn(&T) -> (K, Time)) -> Vec<(Landmark, &'a T)> {
    let mut unpaired = HashMap::<K, VecDeque<Time>>::new();
    old.iter().map(&identify).for_each(|(key, at)| unpaired.entry(key).or_default().push_back(at));
    let pair = |item: &'a T| {
        let (key, new) = identify(item);
        Some((Landmark { old: unpaired.get_mut(&key)?.pop_front()?, new }, item))
    };
    new.iter().filter_map(pair).collect()
}

fn landmarks<T, K: Eq + Hash>(old: &[T], new: &[T], identify: impl Fn(&T) -> (K, Time)) -> Vec<Landmark> {
    matched(old, new, identify).into_iter().map(|(mark, _)| mark).collect()
}
