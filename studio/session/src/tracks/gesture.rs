//! What the pointer does in the timeline.

use std::collections::HashSet;
use std::sync::Arc;

use backlot_authoring::Address;
use backlot_timeline::Time;
use glam::Vec2;

use super::axis::Zoom;
use super::drag::{Drag, SLACK, Verb};
use super::layout::{Hit, Layout, Part, Row};
use super::ruler::RulerDrag;
use super::sheet::{Pick, Style, Track};
use super::{adding, menus};
use crate::canvas::{Button, Modifiers, Motion, Pointer, Rect};
use crate::editing::renaming::ask_new_name;
use crate::{Outcome, Panel, Session};

pub(super) enum Gesture {
    Ruler(RulerDrag),
    /// Each pixel from `last` moves the view by `gain` pixels.
    Pan {
        last: Vec2,
        gain: Vec2,
    },
    Divider,
    /// From a time and a height among the rows, which both stay put as the view moves.
    Marquee {
        from: (Time, f32),
        before: Vec<Address>,
        adds: bool,
    },
    Edit(Box<Editing>),
}

pub(super) struct Editing {
    pub drag: Drag,
    pub has_moved: bool,
    pressed: Vec2,
    selection: Vec<Address>,
    /// What is selected if this turns out to be a click.
    clicked: Option<Vec<Address>>,
    /// The view, while it is held still for an edit that changes the cutscene's length.
    zoom: Option<Zoom>,
}

pub(super) fn pointer(session: &mut Session, pointer: &Pointer) -> Outcome {
    let (layout, position) = (Layout::of(session), pointer.position);
    match (pointer.motion, session.timeline.gesture.take()) {
        (Motion::Press { button, clicks }, _) => {
            session.timeline.gesture = match button {
                Button::Left if clicks == 2 && double_click(session, &layout, position)? => None,
                Button::Left => press(session, &layout, pointer)?,
                Button::Middle => Some(Gesture::Pan { last: position, gain: Vec2::NEG_ONE }),
                Button::Right => return menus::open(session, &layout, position),
            };
            // What a double click adds may be out of view.
            if clicks != 2 {
                session.hold_rows();
            }
        }
        (Motion::Move, Some(mut gesture)) => {
            let outcome = gesture.follow(session, &layout, pointer);
            session.timeline.gesture = Some(gesture);
            return outcome;
        }
        (Motion::Release(_), Some(gesture)) => gesture.release(session),
        (Motion::Cancel, Some(gesture)) => gesture.cancel(session),
        (Motion::Wheel(notches), gesture) => {
            session.timeline.gesture = gesture;
            let Modifiers { control, shift, .. } = pointer.modifiers;
            match notches.x != 0.0 || shift {
                true => layout.ruler.wheel(session, position.x, notches.x + notches.y, true),
                false if control || layout.ruler.rect.contains(position) => {
                    layout.ruler.wheel(session, position.x, notches.y, false)
                }
                false => session.timeline.scroll -= notches.y * 48.0,
            }
        }
        (_, gesture) => session.timeline.gesture = gesture,
    }
    Ok(())
}

fn press(session: &mut Session, layout: &Layout, pointer: &Pointer) -> Outcome<Option<Gesture>> {
    let Pointer { position, modifiers, .. } = *pointer;
    let (adds, before) = (modifiers.shift || modifiers.control, session.selection().to_vec());
    let mut clicked = None;
    let (verb, picks, gripped) = match layout.hit(position) {
        Hit::Nothing => return Ok(None),
        Hit::Ruler => return Ok(Some(Gesture::Ruler(layout.ruler.press(session, position, modifiers)))),
        Hit::Divider => return Ok(Some(Gesture::Divider)),
        Hit::Scrollbar(direction) => return Ok(grip_scrollbar(session, layout, direction, position)),
        Hit::Name(row) => {
            let addresses = addresses_of(layout, &row);
            if adds {
                addresses.into_iter().for_each(|address| session.toggle_selected(address))
            } else {
                session.select(addresses)
            }
            return Ok(None);
        }
        Hit::Lane(_) => {
            session.select(before.iter().filter(|_| adds).cloned());
            let from = (layout.ruler.axis.time(position.x), position.y + layout.scroll);
            return Ok(Some(Gesture::Marquee { from, before, adds }));
        }
        Hit::Frame(side) => {
            let Some(extent) = layout.chosen.extent.clone() else { return Ok(None) };
            let (gripped, pivot) =
                if side == Part::End { (extent.end, extent.start) } else { (extent.start, extent.end) };
            (Verb::Scale { pivot }, session.editable_picks(), gripped)
        }
        Hit::Summary(group, time) => {
            let tracks = layout.sheet.groups[group].tracks.iter().filter(|track| track.style == Style::Keys);
            let picks = tracks.filter_map(|track| Pick::of(track, |key| track.shown(key.at) == time));
            clicked = choose(session, picks.flat_map(|pick| pick.addresses().collect::<Vec<_>>()).collect(), modifiers);
            (Verb::Move, session.editable_picks(), time)
        }
        Hit::Item(track, place, part) => {
            let address = track.address_of(&track.items[place]);
            match part {
                Part::Body => clicked = choose(session, vec![address], modifiers),
                _ => session.select([address]),
            }
            match grip_item(session, &track, place, part, modifiers) {
                Some(grip) => grip,
                None => return Ok(None),
            }
        }
    };
    if picks.is_empty() {
        return Ok(None);
    }
    let (axis, others) = (layout.ruler.axis, layout.rows_in_view().iter().filter_map(|row| row.track.as_ref()));
    let mut drag = Drag::new(session, (verb, picks), (gripped, axis.time(position.x)), others, axis);
    let mut zoom = None;
    if matches!(drag.verb, Verb::Roll | Verb::TrimEnd) && session.timeline.rippling != modifiers.shift {
        drag.ripples = true;
        zoom = Some(session.timeline.zoom.clone());
        session.timeline.zoom.hold(axis);
    }
    let selection = session.selection().to_vec();
    Ok(Some(Gesture::Edit(Box::new(Editing { drag, has_moved: false, pressed: position, selection, clicked, zoom }))))
}

/// Selects what was pressed, keeping a selection that holds it so that all of it can be dragged. Gives what a mere
/// click should leave selected.
pub(crate) fn choose(session: &mut Session, pressed: Vec<Address>, modifiers: Modifiers) -> Option<Vec<Address>> {
    let is_known = pressed.iter().all(|address| session.is_selected(address));
    let others = session.selection().iter().filter(|address| !pressed.contains(address)).cloned();
    match (modifiers.shift || modifiers.control, is_known) {
        (true, true) => return Some(others.collect()),
        (false, true) => return Some(pressed),
        (true, false) => session.select(others.chain(pressed.iter().cloned()).collect::<Vec<_>>()),
        (false, false) => session.select(pressed),
    }
    None
}

fn grip_item(
    session: &mut Session,
    track: &Arc<Track>,
    place: usize,
    part: Part,
    modifiers: Modifiers,
) -> Option<(Verb, Vec<Pick>, Time)> {
    if session.is_locked(&track.id) {
        session.say("This track is locked");
        return None;
    }
    let (item, span) = (&track.items[place], track.span(&track.items[place]));
    let only = |places: &[usize]| {
        vec![Pick {
            track: track.clone(),
            places: places.iter().copied().filter(|&place| place < track.items.len()).collect(),
        }]
    };
    let is_lone_shot = track.style == Style::Shots && session.selection().len() == 1;
    Some(match part {
        Part::Body if is_lone_shot => (place > 0).then(|| (Verb::Slide, only(&[place, place + 1]), span.start))?,
        Part::Body if modifiers.alt && track.has("offset") => (Verb::Slip, only(&[place]), span.start),
        Part::Body => (Verb::Move, session.editable_picks(), span.start),
        Part::Start if track.style == Style::Shots => (Verb::Roll, only(&[place]), span.start),
        Part::Start => (Verb::TrimStart, only(&[place]), span.start),
        Part::End => (Verb::TrimEnd, only(&[place]), span.end),
        Part::Blend => (Verb::Blend, only(&[place]), track.shown(item.at + item.blend)),
    })
}

/// A press beside the thumb brings it there first.
fn grip_scrollbar(session: &mut Session, layout: &Layout, direction: usize, position: Vec2) -> Option<Gesture> {
    let (_, thumb, ratio) = layout.scrollbar(direction)?;
    let is_on_thumb = thumb.inset(-3.0, -3.0).contains(position);
    let mut pan =
        Gesture::Pan { last: if is_on_thumb { position } else { thumb.center() }, gain: Vec2::AXES[direction] * ratio };
    pan.follow(session, layout, &Pointer::new(Motion::Move, position)).ok().map(|()| pan)
}

/// What a click on a row's name selects.
pub(super) fn addresses_of(layout: &Layout, row: &Row) -> Vec<Address> {
    let is_list = |track: &&Arc<Track>| row.is_heading && track.items.iter().all(|item| item.index.is_some());
    match &row.track {
        Some(track) if track.id != track.address || is_list(&track) => {
            track.items.iter().map(|item| track.address_of(item)).collect()
        }
        Some(track) => vec![track.address.clone()],
        None => layout.group(row).map(|group| group.address.clone()).into_iter().collect(),
    }
}

/// Says whether it meant anything here.
fn double_click(session: &mut Session, layout: &Layout, position: Vec2) -> Outcome<bool> {
    let time = layout.ruler.frame_at(session, position.x);
    match layout.hit(position) {
        Hit::Lane(Some(Row { track: Some(track), .. })) => adding::add_to(session, &track, time)?,
        Hit::Lane(Some(row)) if layout.group(&row).is_some_and(|group| group.table == "sounds") => {
            adding::ask_sound(session, time)?
        }
        Hit::Item(track, ..) if track.style == Style::Keys || track.is_pins() => session.show(Panel::Curves)?,
        Hit::Item(track, place, _) if track.has("name") => {
            ask_new_name(session, track.address_of(&track.items[place]))?
        }
        Hit::Item(track, place, _) => session.seek(track.shown(track.items[place].at)),
        Hit::Name(row) if row.is_heading => {
            layout.group(&row).iter().for_each(|group| session.timeline.fold(&group.address))
        }
        _ => return Ok(false),
    }
    Ok(true)
}

impl Gesture {
    fn follow(&mut self, session: &mut Session, layout: &Layout, pointer: &Pointer) -> Outcome {
        let position = pointer.position;
        match self {
            Self::Ruler(drag) => drag.follow(session, layout.ruler, position.x)?,
            Self::Pan { last, gain } => {
                let moved = (position - std::mem::replace(last, position)) * *gain;
                if moved.x != 0.0 {
                    session.timeline.zoom.pan(layout.ruler.axis, moved.x, layout.sheet.duration);
                }
                session.timeline.scroll += moved.y;
            }
            Self::Divider => session.timeline.header_width = position.x.round().clamp(170.0, 520.0),
            Self::Marquee { from, before, adds } => {
                layout.ruler.chase(session, position.x);
                session.timeline.scroll += (position.y - position.y.clamp(layout.body.min.y, layout.body.max.y)) / 2.0;
                let kept = before.iter().filter(|_| *adds).cloned();
                let mut seen = HashSet::new();
                let all = kept.chain(enclosed(layout, marquee(layout, *from, position)));
                session.select(all.filter(|address| seen.insert(address.clone())).collect::<Vec<_>>());
                session.hold_rows();
            }
            Self::Edit(editing) => {
                editing.has_moved |= position.distance(editing.pressed) > SLACK;
                if editing.has_moved {
                    layout.ruler.chase(session, position.x);
                    editing.drag.aim(session, layout.ruler.axis, pointer);
                    editing.drag.show(session, |_| Ok(()))?;
                    session.hold_rows();
                }
            }
        }
        Ok(())
    }

    fn release(self, session: &mut Session) {
        match self {
            Self::Ruler(drag) => drag.release(session),
            Self::Edit(editing) => {
                session.commit(editing.drag.label());
                session.prune_selection();
                editing.clicked.filter(|_| !editing.has_moved).into_iter().for_each(|clicked| session.select(clicked));
                editing.zoom.into_iter().for_each(|zoom| session.timeline.zoom = zoom);
            }
            _ => {}
        }
    }

    fn cancel(self, session: &mut Session) {
        match self {
            Self::Ruler(drag) => drag.cancel(session),
            Self::Marquee { before, .. } => session.select(before),
            Self::Edit(editing) => {
                session.select(editing.selection);
                editing.zoom.into_iter().for_each(|zoom| session.timeline.zoom = zoom);
            }
            _ => {}
        }
    }
}

pub(super) fn marquee(layout: &Layout, (time, height): (Time, f32), to: Vec2) -> Rect {
    Rect::between(Vec2::new(layout.ruler.axis.x(time), height - layout.scroll), to)
}

/// The items that a box touches. A heading stands for the keys that it sums up.
fn enclosed(layout: &Layout, area: Rect) -> Vec<Address> {
    let axis = layout.ruler.axis;
    let (start, end) = (axis.time(area.min.x), axis.time(area.max.x));
    let rows = layout.rows_between(area.min.y, area.max.y).iter().filter(|_| area.max.y >= layout.scrolling.min.y);
    let is_crossed = |row: &&Row| layout.rect(row).inset(0.0, 4.0).intersection(area.inset(-1.0, -1.0)).height() > 0.0;
    let mut found = Vec::new();
    for row in layout.strips().iter().chain(rows).filter(is_crossed) {
        let summed = layout.group(row).filter(|_| row.track.is_none()).into_iter().flat_map(|group| &group.tracks);
        for track in row.track.iter().chain(summed.filter(|track| track.style == Style::Keys)) {
            let items = track.items[track.places_in(start..end)].iter().filter(|item| track.span(item).end >= start);
            found.extend(items.map(|item| track.address_of(item)));
        }
    }
    found
}
