//! The timeline's picture. Only rows and items in view are looked at.

mod items;
mod names;
mod spans;

use backlot_timeline::Time;
use glam::{Vec2, vec2};

use super::adding;
use super::drag::Verb;
use super::gesture::{Gesture, marquee};
use super::layout::{Hit, Layout, Part, Row};
use super::sheet::{Item, Style, Track};
use super::units::TimeUnit;
use crate::canvas::{Cursor, Drawing, Rect, Tool, palette};
use crate::{Cargo, Panel, Session};
pub(crate) use items::uncrowded;

pub(super) fn draw(session: &mut Session, size: Vec2) -> Drawing {
    session.timeline.size = size;
    session.follow_playhead();
    let last = session.selection().last().cloned();
    if std::mem::replace(&mut session.timeline.followed.1, last.clone()) != last {
        let scroll = last.and_then(|last| Layout::of(session).scroll_to(&last));
        session.timeline.scroll = scroll.unwrap_or(session.timeline.scroll);
    }
    let (layout, mut drawing) = (Layout::of(session), Drawing::default());
    let session = &*session;
    let pointer = session.pointer_in(Panel::Timeline);
    let hit = pointer.filter(|_| session.timeline.gesture.is_none()).map_or(Hit::Nothing, |at| layout.hit(at));
    let lanes = layout.lanes(layout.body);
    let parts = [(layout.rows_in_view(), layout.scrolling), (layout.strips(), layout.body)];

    drawing.toolbar(session, layout.toolbar, &tools(session));
    drawing.rect(layout.names(layout.body), palette::PANEL);
    drawing.rect(Rect::new(lanes.min.x - 1.0, lanes.min.y, 1.0, lanes.height()), palette::SEAM);
    drawing.rect(lanes, palette::WELL);
    for (rows, area) in parts {
        drawing.clip(Some(area));
        rows.iter().for_each(|row| names::draw(&mut drawing, session, &layout, row, pointer));
    }
    drawing.clip(None);
    layout.ruler.draw(&mut drawing, session, lanes);
    for (rows, area) in parts {
        drawing.clip(Some(layout.lanes(area)));
        rows.iter().for_each(|row| items::draw(&mut drawing, session, &layout, row, &hit));
    }
    layout.ruler.draw_over(&mut drawing, session, lanes);
    draw_frame(&mut drawing, &layout);
    draw_gesture(&mut drawing, session, &layout, pointer);
    draw_drop(&mut drawing, session, &layout);
    for (_, thumb, _) in (0..2).filter_map(|direction| layout.scrollbar(direction)) {
        drawing.rounded(thumb, 2.5, palette::DISABLED);
    }
    drawing.clip(None);
    describe(&mut drawing, session, &layout, &hit, pointer.unwrap_or_default());
    drawing
}

/// The left of both panels' toolbars.
pub(crate) fn transport_tools(session: &Session) -> Vec<Tool> {
    let middle = if session.is_playing() { "play.pause" } else { "play.toggle" };
    let ids = [
        "play.start",
        "timeline.previous_key",
        "play.previous_frame",
        middle,
        "play.next_frame",
        "timeline.next_key",
        "play.end",
        "timeline.loop",
    ];
    ids.into_iter().map(Tool::Action).chain([Tool::Divider]).collect()
}

fn tools(session: &Session) -> Vec<Tool> {
    let unit = match session.timeline.unit {
        TimeUnit::Seconds => "Seconds",
        TimeUnit::Frames => "Frames",
        TimeUnit::Timecode => "Timecode",
    };
    let units = |session: &Session| {
        ["timeline.seconds", "timeline.frames", "timeline.timecode"].map(|id| crate::Item::action(session, id)).into()
    };
    let labelled = if session.timeline.size.x > 860.0 { Tool::Labelled } else { Tool::Action };
    let speed = Some(session.transport().speed()).filter(|speed| session.is_playing() && *speed != 1.0);
    let mut tools = transport_tools(session);
    tools.extend([labelled("timeline.cut_to"), labelled("timeline.add_clip"), Tool::Divider]);
    tools.extend(["edit.key", "edit.auto_key", "timeline.split", "timeline.marker"].map(Tool::Action));
    tools.extend(speed.map(|speed| Tool::Label(format!("{speed}×"))));
    tools.push(Tool::Spring);
    // A muted track may be scrolled out of view, and forgotten.
    tools.extend(session.timeline.switches.changes_preview().then(|| labelled("timeline.unmute")));
    tools.extend(["timeline.ripple", "timeline.snap", "timeline.audible", "timeline.fit"].map(Tool::Action));
    tools.push(Tool::Menu { label: unit.into(), hint: "How times are shown", items: units });
    tools
}

fn draw_frame(drawing: &mut Drawing, layout: &Layout) {
    let Some(frame) = layout.frame() else { return };
    drawing.outline(frame, palette::ACCENT.faded(0.45));
    for x in [frame.min.x + 0.5, frame.max.x - 0.5] {
        drawing.rounded(Rect::around(vec2(x, frame.center().y), vec2(5.0, 14.0)), 2.0, palette::ACCENT);
    }
}

fn draw_gesture(drawing: &mut Drawing, session: &Session, layout: &Layout, pointer: Option<Vec2>) {
    match (&session.timeline.gesture, pointer) {
        (Some(Gesture::Marquee { from, .. }), Some(to)) => drawing.marquee(marquee(layout, *from, to)),
        (Some(Gesture::Edit(editing)), _) if editing.has_moved => {
            if let Some(magnet) = editing.drag.landing.magnet {
                let x = layout.ruler.axis.x(magnet).round();
                drawing.rect(Rect::new(x, layout.body.min.y, 1.0, layout.body.height()), palette::KEY);
            }
            layout.ruler.draw_tag(drawing, editing.drag.reached(), &editing.drag.readout(session));
        }
        _ => {}
    }
}

/// Where what is being dragged from the browser would land.
fn draw_drop(drawing: &mut Drawing, session: &Session, layout: &Layout) {
    let over = || {
        let in_window =
            session.carried().and(session.pointer_in(Panel::Browser))? + session.place_of(Panel::Browser)?.min;
        Some(in_window - session.place_of(Panel::Timeline)?.min).filter(|at| layout.lanes(layout.body).contains(*at))
    };
    let Some(pointer) = over() else { return };
    let file = session.carried().and_then(|name| Cargo::of(name.as_ref()));
    let target =
        adding::clips_at(layout, pointer.y).filter(|_| !matches!(file, Some(Cargo::Sound(_) | Cargo::Cutscene(_))));
    let is_target =
        |row: &&Row| row.track.as_ref().zip(target.as_ref()).is_some_and(|(track, target)| track.id == target.id);
    for row in layout.rows_in_view().iter().filter(is_target) {
        drawing.outline(layout.lanes(layout.rect(row)).intersection(layout.scrolling), palette::ACCENT);
    }
    let at = layout.sheet.nearest_frame(layout.ruler.axis.time(pointer.x)).clamp(Time::ZERO, layout.sheet.duration);
    drawing.rect(
        Rect::new(layout.ruler.axis.x(at).round(), layout.body.min.y, 1.0, layout.body.height()),
        palette::ACCENT,
    );
    layout.ruler.draw_tag(drawing, at, &session.format_time(at));
}

/// The cursor, and the tooltip of the one thing under the pointer.
fn describe(drawing: &mut Drawing, session: &Session, layout: &Layout, hit: &Hit, pointer: Vec2) {
    drawing.cursor = match (&session.timeline.gesture, hit) {
        (Some(Gesture::Edit(editing)), _) if matches!(editing.drag.verb, Verb::Move | Verb::Slide) => Cursor::Arrow,
        (Some(Gesture::Edit(_) | Gesture::Divider), _) | (_, Hit::Divider | Hit::Frame(_)) => Cursor::Sideways,
        (_, Hit::Item(track, _, part)) if *part != Part::Body && !session.is_locked(&track.id) => Cursor::Sideways,
        _ => Cursor::Arrow,
    };
    let Some(row) = layout.row_at(pointer.y) else { return };
    let around =
        Rect::around(vec2((pointer.x / 16.0).round() * 16.0, layout.rect(row).center().y), vec2(18.0, row.height));
    match hit {
        Hit::Frame(_) => drawing.hint(around, "Drag to scale the selection in time"),
        Hit::Item(track, place, part) => drawing.hint(around, advice(session, track, *place, *part)),
        _ => {}
    }
}

fn advice(session: &Session, track: &Track, place: usize, part: Part) -> String {
    let hint = hint_of(session, track, &track.items[place]);
    match (track.style, part) {
        (Style::Shots, Part::Start) => "Drag to roll the cut; with Shift, all that follows moves too".into(),
        (_, Part::Blend) => "Drag to blend from the shot before".into(),
        (_, Part::Start) => "Drag to trim".into(),
        (_, Part::End) => "Drag to trim or loop; with Shift, all that follows moves too".into(),
        _ if track.has("offset") => format!("{hint}. Overlap to crossfade; Alt+drag to slip"),
        _ => hint,
    }
}

/// What an item is and when.
pub(crate) fn hint_of(session: &Session, track: &Track, item: &Item) -> String {
    let span = track.span(item);
    let [start, end] = [span.start, span.end].map(|time| session.format_time(time));
    let value = track.table(item).and_then(|key| key.get("value")).map(items::figure);
    match (track.style, value) {
        (Style::Keys, Some(value)) => format!("{} at {start}", format!("{value} {}", track.property.unit).trim_end()),
        (Style::Spans | Style::Shots, _) => format!("{}, {start} to {end}", item.label),
        _ => format!("{} at {start}", item.label),
    }
}
