//! What the pointer does in the curve editor.

use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use backlot_authoring::Address;
use backlot_timeline::Time;
use glam::Vec2;

use super::channels::{self, Subject};
use super::graph::{Side, is_weighted};
use super::plot::{Hit, Plot, Trace};
use super::ride::Station;
use crate::canvas::{Button, Modifiers, Motion, Pointer, Rect};
use crate::tracks::drag::{Drag, SLACK, Verb};
use crate::tracks::ruler::RulerDrag;
use crate::tracks::{choose, menus};
use crate::{Item, Outcome, Request, Session};

pub(super) enum Gesture {
    Ruler(RulerDrag),
    Pan(Vec2),
    Marquee { from: Vec2, before: Vec<Address>, adds: bool },
    Edit(Box<Editing>),
}

pub(super) struct Editing {
    pub grip: Grip,
    pub has_moved: bool,
    /// As it was at the press.
    subject: Rc<Subject>,
    pressed: Vec2,
    selection: Vec<Address>,
    clicked: Option<Vec<Address>>,
    /// The values in view before they were held still for the drag.
    values: Option<Range<f64>>,
    /// What to show beside the pointer.
    pub readout: String,
}

pub(super) enum Grip {
    Keys { drag: Drag, trace: Trace, place: usize, places: Vec<(Trace, usize)> },
    Handle(Trace, usize, Side),
    Station(Station, RangeInclusive<Time>),
}

pub(super) fn pointer(session: &mut Session, pointer: &Pointer) -> Outcome {
    let outcome = respond(session, pointer);
    session.curves.followed.clone_from(&session.selection);
    let plot = Plot::of(session);
    let is_over =
        pointer.motion != Motion::Leave && Rect { max: plot.strip.max, ..plot.area }.contains(pointer.position);
    let time = plot.ruler.axis.time(pointer.position.x).clamp(Time::ZERO, session.duration());
    let probe = plot.subject.ride.as_ref().filter(|_| is_over).map(|ride| (ride.rail.clone(), ride.distance_at(time)));
    if std::mem::replace(&mut session.curves.probe, probe) != session.curves.probe {
        session.touch();
    }
    outcome
}

fn respond(session: &mut Session, pointer: &Pointer) -> Outcome {
    let (plot, position) = (Plot::of(session), pointer.position);
    match (pointer.motion, session.curves.gesture.take()) {
        (Motion::Press { button, clicks }, _) => {
            session.curves.gesture = match button {
                Button::Left if clicks == 2 && matches!(plot.hit(position), Hit::Blank) => {
                    return add_key(session, position);
                }
                Button::Left => press(session, &plot, pointer),
                Button::Middle => Some(Gesture::Pan(position)),
                Button::Right => return open_menu(session, &plot, position),
            }
        }
        (Motion::Move, Some(mut gesture)) => {
            let outcome = gesture.follow(session, &plot, pointer);
            session.curves.gesture = Some(gesture);
            return outcome;
        }
        (Motion::Release(_), Some(Gesture::Ruler(drag))) => drag.release(session),
        (Motion::Cancel, Some(Gesture::Ruler(drag))) => drag.cancel(session),
        (Motion::Release(_), Some(Gesture::Edit(editing))) => {
            session.commit(match editing.grip {
                Grip::Keys { .. } => "Move",
                Grip::Handle(..) => "Turn a tangent",
                Grip::Station(..) => "Pin",
            });
            session.curves.values = editing.values;
            editing.clicked.filter(|_| !editing.has_moved).into_iter().for_each(|clicked| session.select(clicked));
        }
        (Motion::Cancel, Some(Gesture::Edit(editing))) => {
            session.curves.values = editing.values;
            session.select(editing.selection);
        }
        (Motion::Cancel, Some(Gesture::Marquee { before, .. })) => session.select(before),
        (Motion::Release(_) | Motion::Cancel, _) => {}
        (Motion::Wheel(notches), gesture) => {
            session.curves.gesture = gesture;
            wheel(session, &plot, pointer, notches);
        }
        (_, gesture) => session.curves.gesture = gesture,
    }
    Ok(())
}

/// Time zooms, or with Alt or over their figures the values do.
fn wheel(session: &mut Session, plot: &Plot, pointer: &Pointer, notches: Vec2) {
    let Pointer { position, modifiers, .. } = *pointer;
    if plot.list.contains(position) {
        session.curves.scroll -= notches.y * 44.0;
    } else if modifiers.alt || plot.gutter.contains(position) {
        let (pivot, span) = (plot.value(position.y), plot.values.end - plot.values.start);
        let factor = (span * 0.8f64.powf(notches.y.into())).clamp(1e-4, 1e10) / span;
        session.curves.values =
            Some(pivot + (plot.values.start - pivot) * factor..pivot + (plot.values.end - pivot) * factor);
    } else {
        plot.ruler.wheel(session, position.x, notches.x + notches.y, modifiers.shift || notches.x != 0.0);
    }
}

fn press(session: &mut Session, plot: &Plot, pointer: &Pointer) -> Option<Gesture> {
    let Pointer { position, modifiers, .. } = *pointer;
    let mut clicked = None;
    let (guarded, grip) = match plot.hit(position) {
        Hit::Nothing => return None,
        Hit::Ruler => return Some(Gesture::Ruler(plot.ruler.press(session, position, modifiers))),
        Hit::List => {
            channels::press(session, &plot.subject, position.y - plot.list.min.y, modifiers);
            return None;
        }
        Hit::Blank => {
            let (before, adds) = (session.selection().to_vec(), modifiers.shift || modifiers.control);
            session.select(if adds { before.clone() } else { resting_selection(plot).collect() });
            return Some(Gesture::Marquee { from: position, before, adds });
        }
        Hit::Handle(trace, place, side) => (plot.graph(trace).track.id.clone(), Grip::Handle(trace, place, side)),
        Hit::Station(station) => {
            let ride = plot.subject.ride.as_ref()?;
            session.select([ride.address_of(&station)]);
            let room = ride.room(&station, plot.subject.sheet.frame());
            (ride.rail.key("pins"), Grip::Station(station, room))
        }
        Hit::Key(trace, place) => {
            clicked = pick_key(session, plot, trace, place, modifiers);
            (plot.graph(trace).track.id.clone(), grip_keys(session, trace, place, position)?)
        }
    };
    if session.is_locked(&guarded) {
        session.say("This track is locked");
        return None;
    }
    Some(Gesture::Edit(Box::new(Editing {
        grip,
        has_moved: false,
        subject: plot.subject.clone(),
        pressed: position,
        selection: session.selection().to_vec(),
        clicked,
        values: session.curves.values.replace(plot.values.clone()),
        readout: String::new(),
    })))
}

/// With no key selected a rail's speed is, so that the viewport goes on showing the rail.
fn resting_selection(plot: &Plot) -> impl Iterator<Item = Address> {
    plot.subject.ride.iter().map(|ride| ride.speed.address.clone())
}

fn pick_key(
    session: &mut Session,
    plot: &Plot,
    trace: Trace,
    place: usize,
    modifiers: Modifiers,
) -> Option<Vec<Address>> {
    let keeps = modifiers.shift || modifiers.control || plot.is_picked(trace, place);
    let picked = &mut session.curves.picked;
    *picked = std::array::from_fn(|component| component == trace.component || (keeps && picked[component]));
    let clicked = choose(session, vec![plot.graph(trace).key_address(place)], modifiers);
    session.curves.followed.clone_from(&session.selection);
    clicked
}

/// Only what is plotted is moved.
fn grip_keys(session: &mut Session, trace: Trace, place: usize, position: Vec2) -> Option<Grip> {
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

impl Gesture {
    fn follow(&mut self, session: &mut Session, plot: &Plot, pointer: &Pointer) -> Outcome {
        let position = pointer.position;
        match self {
            Self::Ruler(drag) => drag.follow(session, plot.ruler, position.x)?,
            Self::Pan(last) => {
                let moved = position - std::mem::replace(last, position);
                let rise = f64::from(moved.y) * plot.per_pixel();
                session.timeline.zoom.pan(plot.ruler.axis, -moved.x, plot.subject.sheet.duration);
                session.curves.values = Some(plot.values.start + rise..plot.values.end + rise);
            }
            Self::Marquee { from, before, adds } => {
                let (area, axis) = (Rect::between(*from, position), plot.ruler.axis);
                let (mut selection, mut picked) = (if *adds { before.clone() } else { Vec::new() }, [false; 3]);
                for &trace in &plot.traces {
                    let places = plot.graph(trace).track.places_in(axis.time(area.min.x)..axis.time(area.max.x));
                    for place in places.filter(|&place| area.contains(plot.key(trace, place))) {
                        picked[trace.component] = true;
                        selection.push(plot.graph(trace).key_address(place));
                    }
                }
                let mut seen = std::collections::HashSet::new();
                selection.retain(|address| seen.insert(address.clone()));
                selection.extend(resting_selection(plot).filter(|_| seen.is_empty()));
                session.curves.picked = picked;
                session.select(selection);
            }
            Self::Edit(editing) => {
                editing.has_moved |= position.distance(editing.pressed) > SLACK;
                if editing.has_moved {
                    editing.readout = editing.apply(session, plot, pointer)?;
                }
            }
        }
        Ok(())
    }
}

impl Editing {
    /// Gives the readout.
    fn apply(&mut self, session: &mut Session, plot: &Plot, pointer: &Pointer) -> Outcome<String> {
        let (subject, axis, moved) = (&self.subject, plot.ruler.axis, pointer.position - self.pressed);
        match &mut self.grip {
            Grip::Keys { drag, trace, place, places } => {
                // Shift keeps to the way that the pointer has gone furthest.
                let way = if moved.x.abs() > moved.y.abs() { Vec2::X } else { Vec2::Y };
                let moved = if pointer.modifiers.shift { moved * way } else { moved };
                drag.aim(session, axis, &Pointer { position: self.pressed + moved, ..*pointer });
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
            &mut Grip::Handle(trace, place, side) => {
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
            Grip::Station(station, room) => {
                let Some(ride) = &subject.ride else { return Ok(String::new()) };
                let shown = subject.sheet.nearest_frame(ride.speed.shown(station.at) + axis.length(moved.x));
                let at = ride.speed.unshown(shown).clamp(*room.start(), *room.end());
                let pin = session.preview(|document| ride.pin(document, station, at))?;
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

/// On the nearest curve, which it leaves passing where it did. An even speed gets its first keys.
fn add_key(session: &mut Session, position: Vec2) -> Outcome {
    let plot = Plot::of(session);
    let (shown, trace) = (plot.ruler.frame_at(session, position.x), plot.trace_near(position));
    let even = plot.subject.ride.as_ref().filter(|ride| ride.speed.items.is_empty());
    let Some(track) = even.map(|ride| &ride.speed).or(trace.map(|trace| &plot.graph(trace).track)) else {
        return Ok(());
    };
    if session.is_locked(&track.id) {
        return Err("This track is locked".into());
    }
    let at = track.unshown(shown);
    let key = session.attempt("Add a key", |document| match (even, trace) {
        (Some(ride), _) => ride.shape(document, at),
        (None, trace) => {
            let value = trace.map(|trace| plot.graph(trace).value_at(at)).ok_or("There is no curve here")?;
            Ok(document.set_key(&track.address, at, value)?)
        }
    })?;
    session.curves.picked = std::array::from_fn(|component| trace.is_some_and(|trace| trace.component == component));
    session.select([key]);
    Ok(())
}

fn open_menu(session: &mut Session, plot: &Plot, position: Vec2) -> Outcome {
    let items = match (plot.hit(position), &plot.subject.ride) {
        (Hit::Key(trace, place) | Hit::Handle(trace, place, _), _) => {
            pick_key(session, plot, trace, place, Modifiers::default());
            menus::item_menu(session, &plot.graph(trace).track, place)
        }
        (Hit::Station(station), Some(ride)) if !session.is_locked(&ride.rail.key("pins")) => {
            session.select([ride.address_of(&station)]);
            let room = ride.room(&station, plot.subject.sheet.frame());
            let pin_at = |label: &str, at: Time| {
                let (subject, station) = (plot.subject.clone(), station.clone());
                let pin = move |session: &mut Session| {
                    let ride = subject.ride.as_ref().ok_or("There is no rail")?;
                    session.attempt("Pin", |document| ride.pin(document, &station, at).map(drop))
                };
                if room.contains(&at) { Item::new(label, pin) } else { Item::submenu(label, Vec::new()) }
            };
            let first = match station.pin {
                Some(_) => Item { label: "Unpin".into(), ..Item::action(session, "edit.delete") },
                None => pin_at("Pin it here", plot.subject.sheet.nearest_frame(station.at)),
            };
            vec![first, pin_at("Pin it to the playhead", ride.speed.unshown(session.playhead()))]
        }
        (Hit::Blank, ride) => {
            let ids = ["edit.paste", "", "curves.select_all", "curves.fit"]
                .into_iter()
                .chain(ride.iter().map(|_| "curves.fit_speed"));
            let add = Item::new("Add a key here", move |session| add_key(session, position));
            [add].into_iter().chain(ids.map(|id| Item::action(session, id))).collect()
        }
        _ => return Ok(()),
    };
    session.request(Request::Menu { items, under: None });
    Ok(())
}
