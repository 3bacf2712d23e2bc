//! A drag that edits a curve: keys, a tangent's handle, or a rail's point in time.

use std::ops::RangeInclusive;

use backlot_timeline::Time;
use glam::Vec2;

use super::channels::Subject;
use super::graph::{Side, is_weighted};
use super::plot::{Plot, Trace};
use super::ride::Station;
use crate::canvas::Pointer;
use crate::tracks::drag::{Drag, Verb};
use crate::{Outcome, Session};

pub(super) enum Grip {
    Keys { drag: Drag, trace: Trace, place: usize, places: Vec<(Trace, usize)> },
    Handle(Trace, usize, Side),
    Station(Station, RangeInclusive<Time>),
}

/// Only what is plotted is moved.
pub(super) fn grip_keys(session: &mut Session, trace: Trace, place: usize, position: Vec2) -> Option<Grip> {
    let plot = Plot::of(session);
    let mut picks = session.editable_picks();
    picks.retain(|pick| plot.subject.graphs.iter().any(|graph| graph.track.id == pick.track.id));
    let is_free = |trace: &&Trace| picks.iter().any(|pick| pick.track.id == plot.graph(**trace).track.id);
    let chosen = |&trace: &Trace| plot.chosen.places(&plot.graph(trace).track).iter().map(move |&place| (trace, place));
    let places = plot
        .traces
        .iter()
        .filter(is_free)
        .flat_map(chosen)
        .filter(|&(trace, place)| plot.is_picked(trace, place))
        .collect();
    let (track, axis) = (&plot.graph(trace).track, plot.ruler.axis);
    let times = (track.shown(track.items[place].at), axis.time(position.x));
    let drag = (!picks.is_empty()).then(|| Drag::new(session, (Verb::Move, picks), times, std::iter::empty(), axis))?;
    Some(Grip::Keys { drag, trace, place, places })
}

impl Grip {
    pub fn label(&self) -> &'static str {
        match self {
            Self::Keys { .. } => "Move",
            Self::Handle(..) => "Turn a tangent",
            Self::Station(..) => "Pin",
        }
    }

    /// Previews the edit, and gives the readout. `subject` is as it was when the pointer was `pressed`.
    pub fn apply(
        &mut self,
        session: &mut Session,
        plot: &Plot,
        (subject, pressed): (&Subject, Vec2),
        pointer: &Pointer,
    ) -> Outcome<String> {
        let (axis, moved) = (plot.ruler.axis, pointer.position - pressed);
        match self {
            Self::Keys { drag, trace, place, places } => {
                // Shift keeps to the way that the pointer has gone furthest.
                let way = if moved.x.abs() > moved.y.abs() { Vec2::X } else { Vec2::Y };
                let moved = if pointer.modifiers.shift { moved * way } else { moved };
                drag.aim(session, axis, &Pointer { position: pressed + moved, ..*pointer });
                let graph = &subject.graphs[trace.graph];
                let from = f64::from(graph.curve.keys()[*place].value[trace.component]);
                let to = to_resolution(from - f64::from(moved.y) * plot.per_pixel(), plot.per_pixel());
                let rise = if moved.y == 0.0 { 0.0 } else { to - from };
                drag.show(session, |document| {
                    let mut raised = places.iter().filter(|_| rise != 0.0);
                    raised.try_for_each(|&(trace, place)| {
                        subject.graphs[trace.graph].raise(document, place, trace.component, rise)
                    })
                })?;
                Ok(format!(
                    "{}   {} {}",
                    session.format_time(drag.reached()),
                    graph.allowed(from + rise),
                    graph.track.property.unit
                ))
            }
            &mut Self::Handle(trace, place, side) => {
                let graph = &subject.graphs[trace.graph];
                let (key, reach) = (&graph.curve.keys()[place], graph.reach(place, side).unwrap_or(1.0));
                let seconds = (graph.track.unshown(axis.time(pointer.position.x)).seconds() - key.at) * side.sign();
                let seconds = seconds.max(axis.length(2.0).seconds());
                let rise = plot.value(pointer.position.y) - f64::from(key.value[trace.component]);
                let slope = rise / seconds * side.sign();
                session.preview(|document| {
                    if pointer.modifiers.alt {
                        graph.break_tangents(document, place)?;
                    }
                    if pointer.modifiers.control || is_weighted(document, &graph.key_address(place)) {
                        graph.set_weight(document, (place, side), seconds / reach)?;
                    }
                    Ok(graph.set_slope(document, (place, side), trace.component, slope)?)
                })?;
                Ok(format!("{slope:.2} {} a second", graph.track.property.unit).replace("  ", " "))
            }
            Self::Station(station, room) => {
                let Some(ride) = &subject.ride else { return Ok(String::new()) };
                let shown = subject.sheet.nearest_frame(ride.speed.shown(station.at) + axis.length(moved.x));
                let at = ride.speed.unshown(shown).clamp(*room.start(), *room.end());
                let locked = session.locked_tracks(&subject.sheet);
                let pin = session.preview(|document| ride.pin(document, station, at, &locked))?;
                session.select([pin]);
                Ok(format!("Point {} at {}", station.point, session.format_time(ride.speed.shown(at))))
            }
        }
    }
}

/// With no more decimals than a pixel is worth.
fn to_resolution(value: f64, per_pixel: f64) -> f64 {
    let step = 10f64.powf(per_pixel.log10().floor());
    (value / step).round() * step
}
