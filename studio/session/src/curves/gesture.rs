//! What the pointer does in the curve editor.

use std::ops::Range;
use std::rc::Rc;

use backlot_authoring::Address;
use backlot_timeline::Time;
use glam::Vec2;

use super::channels::{self, Subject};
use super::drag::{Grip, grip_keys};
use super::menus;
use super::plot::{Hit, Plot, Trace};
use crate::canvas::{Button, Modifiers, Motion, Pointer, Rect};
use crate::tracks::choose;
use crate::tracks::drag::SLACK;
use crate::tracks::ruler::RulerDrag;
use crate::{Outcome, Session};

pub(super) enum Gesture {
    Ruler(RulerDrag),
    Pan(Vec2),
    Marquee { from: Vec2, before: Vec<Address>, adds: bool },
    Edit(Box<Editing>),
}

pub(super) struct Editing {
    grip: Grip,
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
                    return menus::add_key(session, position);
                }
                Button::Left => press(session, &plot, pointer),
                Button::Middle => Some(Gesture::Pan(position)),
                Button::Right => return menus::open(session, &plot, position),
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
            session.commit(editing.grip.label());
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

pub(super) fn pick_key(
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
                    editing.readout =
                        editing.grip.apply(session, plot, (editing.subject.as_ref(), editing.pressed), pointer)?;
                }
            }
        }
        Ok(())
    }
}
