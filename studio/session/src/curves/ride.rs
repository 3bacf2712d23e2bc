//! A move along a rail: its speed after the pins have had their say, and when it passes each point.

use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;

use backlot_authoring::{Address, Document};
use backlot_camera_tracks::{Dolly, Odometer};
use backlot_timeline::Time;

use crate::places::holder_of;
use crate::tracks::edit::{self, tidy};
use crate::tracks::sheet::{Item, Sheet, Track};
use crate::{Outcome, Session};

/// Moments at which the move is looked at for having passed a point.
const LOOKS: usize = 512;
/// Metres short of a point that count as being there.
const ARRIVED: f64 = 1e-3;
/// Seconds that a move's first keys take to start or stop it, and the greatest share of the move that this may be.
const EASING: f64 = 0.5;
const MOST_EASED: f64 = 0.1;

/// Times are on the clock of `speed`.
pub(super) struct Ride {
    sheet: Rc<Sheet>,
    pub rail: Address,
    /// It has no keys when the speed is even.
    pub speed: Arc<Track>,
    pub dolly: Dolly,
    pub stations: Vec<Station>,
    pub end: Time,
}

/// One of the rail's points, in time.
#[derive(Clone)]
pub(super) struct Station {
    pub point: usize,
    pub at: Time,
    pub pin: Option<Address>,
    /// The first point that the move never gets to is put at the end, so that it can be pinned.
    pub is_reached: bool,
}

impl Ride {
    pub fn of(document: &Document, sheet: &Rc<Sheet>, rail: &Address, speed: &Arc<Track>) -> Option<Self> {
        let end = speed.unshown(sheet.duration);
        let dolly = document.dolly(rail)?;
        let pins =
            sheet.track(&rail.key("pins")).into_iter().flat_map(|pins| pins.items.iter().map(move |pin| (pins, pin)));
        let pinned = |(pins, pin): (&Arc<Track>, &Item)| {
            let point = pins.table(pin)?.get("point")?.as_number()? as usize;
            Some(Station { point, at: pin.at, pin: Some(pins.address_of(pin)), is_reached: true })
        };
        let mut stations: Vec<_> = pins.filter_map(pinned).collect();
        let (distance, mut look) = (|seconds: f64| dolly.travel.distance(seconds), 0);
        let seconds = |look: usize| end.seconds() * look as f64 / LOOKS as f64;
        for point in 0..dolly.rail.points().len() {
            let goal = dolly.rail.distance_to(point)? - ARRIVED;
            let found = (look..=LOOKS).find(|&look| distance(seconds(look)) >= goal);
            look = found.unwrap_or(LOOKS);
            let (mut before, mut after) = (seconds(look.saturating_sub(1)), seconds(look));
            for _ in 0..20 {
                let middle = before.midpoint(after);
                *(if distance(middle) >= goal { &mut after } else { &mut before }) = middle;
            }
            if stations.iter().all(|station| station.point != point) {
                stations.push(Station { point, at: Time::from_seconds(after), pin: None, is_reached: found.is_some() });
            }
            if found.is_none() {
                break;
            }
        }
        stations.sort_by_key(|station| (station.at, station.point));
        Some(Self { sheet: sheet.clone(), rail: rail.clone(), speed: speed.clone(), dolly, stations, end })
    }

    /// Metres a second, at a time of the playhead.
    pub fn speed_at(&self, shown: Time) -> f64 {
        self.dolly.travel.speed(self.speed.unshown(shown).seconds())
    }

    pub fn distance_at(&self, shown: Time) -> f64 {
        self.dolly.travel.distance(self.speed.unshown(shown).seconds())
    }

    /// What selecting a station selects.
    pub fn address_of(&self, station: &Station) -> Address {
        station.pin.clone().unwrap_or_else(|| self.rail.key("points").index(station.point))
    }

    /// The times to which a station can be pinned without passing another pin.
    pub fn room(&self, station: &Station, frame: Time) -> RangeInclusive<Time> {
        let pins = || self.stations.iter().filter(|other| other.pin.is_some() && other.pin != station.pin);
        let first = if station.point == 0 { Time::ZERO } else { frame };
        let least = pins().filter(|other| other.at <= station.at).map(|other| other.at + frame).max().unwrap_or(first);
        let most = pins().filter(|other| other.at > station.at).map(|other| other.at - frame).min();
        least..=most.unwrap_or(self.end.max(station.at)).max(least)
    }

    /// Keys for the move as it is, to be bent from there: one at each end and one at `at`. Gives the last. Where the
    /// move stands still before or after its pins, its end is at rest, or the curve would run on past the rail, and
    /// another key close by keeps the rest of the move as it was.
    pub fn shape(&self, document: &mut Document, at: Time) -> Outcome<Address> {
        let pins: Vec<_> = self.stations.iter().filter(|station| station.pin.is_some()).map(|pin| pin.at).collect();
        let (start, end) = match pins[..] {
            [first, .., last] => (first.max(Time::ZERO), last.min(self.end)),
            _ => (Time::ZERO, self.end),
        };
        let rests = |time| (time == start && start > Time::ZERO) || (time == end && end < self.end);
        let is_moving = (start..=end).contains(&at) && !rests(at);
        let middle = if is_moving { at } else { Time::from_seconds(start.seconds().midpoint(end.seconds())) };
        let mut key = self.speed.address.clone();
        let easing = Time::from_seconds(EASING.min((end - start).seconds() * MOST_EASED));
        let shoulders = [(start, start + easing), (end, end - easing)].into_iter().filter(|(edge, _)| rests(*edge));
        let shoulders = shoulders.map(|(_, shoulder)| self.sheet.nearest_frame(shoulder));
        for time in shoulders.filter(|time| (start..end).contains(time)).chain([start, end, middle]) {
            // Just inside the end, where an even move has not yet stopped.
            let looked_at = time.min(self.end - Time::from_seconds(1e-4));
            let speed = if rests(time) { 0.0 } else { self.dolly.travel.speed(looked_at.seconds()) };
            // Rounding up could run the move off the rail's end.
            key = document.set_key(&self.speed.address, time, tidy((speed * 1000.0).trunc() / 1000.0).into())?;
        }
        Ok(key)
    }

    /// By how much the keys must be multiplied for the move to end at the rail's end.
    pub fn shortfall(&self, document: &Document) -> Option<f64> {
        let odometer = Odometer::new(document.number_curve(&self.speed.address)?).ok()?;
        Some(self.dolly.rail.length() / odometer.total(self.end.seconds()))
            .filter(|factor| factor.is_finite() && *factor > 0.0)
    }

    /// Moves a station's pin, with what that carries on tracks that are not `locked`, or gives it one.
    pub fn pin(&self, document: &mut Document, station: &Station, at: Time, locked: &[Address]) -> Outcome<Address> {
        let list = self.rail.key("pins");
        let add =
            |document: &mut _, point: usize, at| edit::add(document, &list, at, vec![("point", (point as f64).into())]);
        if let Some(pin) = &station.pin {
            let (picks, by) =
                (self.sheet.picks(std::slice::from_ref(pin)), self.speed.shown(at) - self.speed.shown(station.at));
            edit::shift(document, (&self.sheet, locked), &picks, by)?;
            return Ok(pin.clone());
        }
        // With one pin and no speed the move runs from end to end. With two it would run only between them.
        let pinned: Vec<_> = self.stations.iter().filter(|other| other.pin.is_some()).collect();
        if let ([only], None) = (&pinned[..], document.get(&self.speed.address)) {
            let last = self.dolly.rail.points().len() - usize::from(!self.dolly.rail.is_closed());
            if only.point.min(station.point) > 0 && only.at.min(at) > Time::ZERO {
                add(document, 0, Time::ZERO)?;
            }
            if only.point.max(station.point) < last && only.at.max(at) < self.end {
                add(document, last, self.end)?;
            }
        }
        Ok(add(document, station.point, at)?)
    }
}

/// Pins to `at` the free point that is passed nearest to then.
pub(crate) fn pin_nearest(session: &mut Session, pins: &Address, at: Time) -> Outcome {
    let sheet = session.sheet();
    let rail = holder_of(pins);
    let speed = sheet.groups.iter().flat_map(|group| &group.speeds).find(|speed| speed.address == rail.key("speed"));
    let ride = speed
        .and_then(|speed| Ride::of(session.document(), &sheet, rail, speed))
        .ok_or("The rail has a mistake in it")?;
    let free =
        ride.stations.iter().filter(|station| station.pin.is_none() && ride.room(station, sheet.frame()).contains(&at));
    let station =
        free.min_by_key(|station| (station.at - at).ticks().abs()).ok_or("No point is free to be pinned here")?;
    let pin = session.attempt("Pin", |document| ride.pin(document, station, at, &[]))?;
    session.select([pin]);
    Ok(())
}
