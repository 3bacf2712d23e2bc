//! A drag that edits: what was gripped, and what it becomes as the pointer moves.

use std::rc::Rc;
use std::sync::Arc;

use backlot_authoring::{Address, Document};
use backlot_timeline::Time;

use super::axis::Axis;
use super::edit::{self, Edit};
use super::sheet::{Pick, Sheet, Style, Track, extent};
use super::snap::{Landing, Magnets, PULL};
use crate::canvas::Pointer;
use crate::{Outcome, Session};

/// Pixels that the pointer must move before a press is a drag and not a click.
pub(crate) const SLACK: f32 = 3.0;

pub(crate) enum Verb {
    Move,
    Scale {
        pivot: Time,
    },
    TrimStart,
    TrimEnd,
    Slip,
    /// Moves a cut, so that one shot gains what the other loses.
    Roll,
    /// Moves a whole shot between its neighbours.
    Slide,
    Blend,
}

pub(crate) struct Drag {
    /// As it was at the press.
    sheet: Rc<Sheet>,
    pub verb: Verb,
    /// The gripped item's track is the first.
    picks: Vec<Pick>,
    /// The moments that move with the pointer. The first is the one that was gripped.
    edges: Vec<Time>,
    magnets: Magnets,
    /// The time under the pointer at the press.
    origin: Time,
    locked: Vec<Address>,
    /// Whether all that follows moves too.
    pub ripples: bool,
    pub landing: Landing,
}

impl Drag {
    /// `others` are the tracks whose items it snaps to.
    pub fn new<'a>(
        session: &mut Session,
        (verb, picks): (Verb, Vec<Pick>),
        (gripped, origin): (Time, Time),
        others: impl Iterator<Item = &'a Arc<Track>>,
        axis: Axis,
    ) -> Self {
        let sheet = session.sheet();
        let mut edges = vec![gripped];
        if let (Verb::Move, Some(all)) = (&verb, extent(&picks)) {
            edges.extend([all.start, all.end]);
        }
        let looping = session.transport().looping().into_iter().flat_map(|range| [range.start, range.end]);
        let mut magnets: Vec<_> = [Time::ZERO, sheet.duration, session.playhead()].into_iter().chain(looping).collect();
        let mut attract = |track: &Arc<Track>| {
            let moving = picks.iter().find(|pick| pick.track.id == track.id).map_or(&[][..], |pick| &pick.places);
            let places = track.places_in(axis.range(axis.right - axis.left));
            for place in places.filter(|place| moving.binary_search(place).is_err()) {
                let span = track.span(&track.items[place]);
                magnets.extend([span.start].into_iter().chain((track.style == Style::Spans).then_some(span.end)));
            }
        };
        sheet.shots.iter().chain(&sheet.markers).for_each(&mut attract);
        others.for_each(attract);
        let (magnets, locked) = (magnets.into_iter().collect(), session.locked_tracks(&sheet));
        Self { sheet, verb, picks, edges, magnets, origin, locked, ripples: false, landing: Landing::default() }
    }

    pub fn label(&self) -> &'static str {
        match self.verb {
            _ if self.ripples => "Ripple",
            Verb::Move => "Move",
            Verb::Scale { .. } => "Scale",
            Verb::TrimStart | Verb::TrimEnd => "Trim",
            Verb::Slip => "Slip",
            Verb::Roll => "Roll the cut",
            Verb::Slide => "Slide the shot",
            Verb::Blend => "Blend",
        }
    }

    /// Where the gripped moment is now.
    pub fn reached(&self) -> Time {
        self.edges[0] + self.landing.by
    }

    /// Such as "2.50s  +0.50s".
    pub fn readout(&self, session: &Session) -> String {
        let by = self.landing.by;
        let change = format!("{}{}", if by < Time::ZERO { "-" } else { "+" }, session.format_time(by.max(-by)));
        match self.verb {
            Verb::Scale { pivot } => format!("{:.0}%", self.factor(pivot) * 100.0),
            Verb::Slip => format!("Slip {change}"),
            _ => format!("{}   {change}", session.format_time(self.reached())),
        }
    }

    /// Works out where the drag lands. Ctrl turns snapping off, or on.
    pub fn aim(&mut self, session: &Session, axis: Axis, pointer: &Pointer) {
        let is_snapping = session.timeline.snapping != pointer.modifiers.control && !matches!(self.verb, Verb::Slip);
        let by = axis.time(pointer.position.x) - self.origin;
        let landing = self.magnets.land(&self.sheet, &self.edges, by, is_snapping.then(|| axis.length(PULL)));
        let (least, most) = self.limits();
        self.landing = landing.within(least.min(Time::ZERO), most.max(Time::ZERO));
    }

    /// Previews the edit, after `first`, and keeps what was moved selected.
    pub fn show(&self, session: &mut Session, first: impl FnOnce(&mut Document) -> Edit) -> Outcome {
        let moved = session.preview(|document| {
            first(document)?;
            Ok(self.apply(document)?)
        })?;
        moved.into_iter().for_each(|moved| session.select(moved));
        Ok(())
    }

    fn factor(&self, pivot: Time) -> f64 {
        (self.reached() - pivot).seconds() / (self.edges[0] - pivot).seconds()
    }

    /// The least and the most that it may move.
    fn limits(&self) -> (Time, Time) {
        let (Pick { track, places }, frame, gripped) = (&self.picks[0], self.sheet.frame(), self.edges[0]);
        let (item, far) = (&track.items[places[0]], Time::LIMIT);
        let span = track.span(item);
        let before = places[0].checked_sub(1).map_or(Time::ZERO, |place| track.shown(track.items[place].at) + frame);
        let (least, most) = match self.verb {
            Verb::Move => {
                // A sound may start early, which cuts off its beginning.
                let is_bound = |pick: &&Pick| pick.track.is_lines() || !pick.track.is_heard();
                let starts = self
                    .picks
                    .iter()
                    .filter(is_bound)
                    .map(|pick| pick.track.shown(pick.track.items[pick.places[0]].at));
                (starts.min().map_or(-far, |start| gripped - start), far)
            }
            Verb::Scale { pivot } if pivot < gripped => (pivot + frame, far),
            Verb::Scale { pivot } => (Time::ZERO, pivot - frame),
            Verb::TrimStart => (track.shown(item.earliest_start().max(Time::ZERO)), span.end - frame),
            Verb::TrimEnd => (span.start + frame, far),
            Verb::Slip => (-far, far),
            Verb::Roll if self.ripples => (before, far),
            Verb::Roll => (before, span.end - frame),
            Verb::Slide => {
                let last = &track.items[places[places.len() - 1]];
                (before, gripped + (track.shown(last.end) - track.shown(last.at)) - frame)
            }
            Verb::Blend => (span.start, span.end),
        };
        (least - gripped, most - gripped)
    }

    /// Gives the new selection, if the edit can change it.
    fn apply(&self, document: &mut Document) -> Edit<Option<Vec<Address>>> {
        let (sheet, Pick { track, places }, by) = (&*self.sheet, &self.picks[0], self.landing.by);
        let (item, reached, locked) = (&track.items[places[0]], track.unshown(self.reached()), &self.locked[..]);
        match self.verb {
            Verb::Move => return edit::shift(document, (sheet, locked), &self.picks, by).map(Some),
            Verb::Scale { pivot } => {
                return edit::scale(document, (sheet, locked), &self.picks, pivot, self.factor(pivot)).map(Some);
            }
            _ if by == Time::ZERO => {}
            Verb::TrimStart => edit::trim_start(document, track, item, reached)?,
            Verb::TrimEnd if track.is_heard() => edit::trim_end(document, track, item, item.end + by)?,
            Verb::TrimEnd => edit::trim_end(document, track, item, reached)?,
            Verb::Slip => edit::slip(document, track, item, by)?,
            Verb::Roll if self.ripples => {}
            Verb::Roll | Verb::Slide => drop(edit::shift(document, (sheet, locked), &self.picks, by)?),
            Verb::Blend => edit::set_blend(document, track, item, reached - item.at)?,
        }
        if self.ripples {
            // A clip that fades in over the trimmed end goes with it.
            let next =
                track.items.get(places[0] + 1).filter(|next| matches!(self.verb, Verb::TrimEnd) && next.end > item.end);
            let at = next.map_or(self.edges[0], |next| track.shown(next.at).min(self.edges[0])).min(sheet.duration);
            let by =
                if matches!(self.verb, Verb::TrimEnd) { by.max(track.shown(item.at) + sheet.frame() - at) } else { by };
            edit::ripple(document, sheet, at, by, locked)?;
        }
        Ok(None)
    }
}
