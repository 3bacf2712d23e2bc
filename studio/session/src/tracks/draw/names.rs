//! A row's background, its name and its switches.

use backlot_authoring::Address;
use glam::Vec2;

use crate::canvas::{Drawing, Icon, Rect, icon, palette};
use crate::places::words;
use crate::tracks::layout::{Layout, Row};
use crate::tracks::sheet::{Group, Style, Track};
use crate::tracks::switches::Switch;
use crate::tracks::{adding, icons};
use crate::{Command, Session};

const BUTTON: f32 = 19.0;

pub(super) fn draw(drawing: &mut Drawing, session: &Session, layout: &Layout, row: &Row, pointer: Option<Vec2>) {
    let (mut rect, group) = (layout.rect(row), layout.group(row));
    let seam = rect.cut_bottom(1.0);
    let mut name = layout.names(rect);
    let Some(id) = row.track.as_ref().map(|track| &track.id).or(group.map(|group| &group.address)) else { return };
    if row.is_heading {
        drawing.rect(name, palette::BAR);
        drawing.rect(layout.lanes(rect), palette::WELL.mix(palette::PANEL, 0.8));
    }
    drawing.rect(seam, palette::SEAM.faded(if row.group.is_none() { 1.0 } else { 0.55 }));
    let last = session.selection().last();
    let is_selected = match (group, &row.track) {
        (Some(group), None) => last == Some(&group.address),
        (_, Some(track)) => last == Some(&track.id) || (!row.is_heading && !layout.chosen.places(track).is_empty()),
        _ => false,
    };
    if is_selected {
        drawing.rect(name, palette::SELECTED);
    }
    if let Some(track) = row.track.as_ref().filter(|track| !track.property.help.is_empty()) {
        drawing.hint(name, track.property.help);
    }

    name.cut_right(4.0);
    let is_hovered = pointer.is_some_and(|at| layout.names(rect).contains(at)) && !session.is_dragging();
    for switch in Switch::ALL.into_iter().rev() {
        let place = name.cut_right(BUTTON);
        let is_set = session.timeline.switches.is_set(switch, id);
        if (group.is_some() || switch == Switch::Lock) && (is_set || is_hovered || row.is_heading) {
            draw_switch(drawing, place, switch, id, is_set);
        }
    }
    if is_hovered || row.is_heading {
        draw_adder(drawing, square(name.cut_right(BUTTON + 3.0)), group, row);
    }
    let is_silent = group.is_some_and(|group| match &row.track {
        Some(track) => session.timeline.switches.is_silent(group, track),
        None => session.timeline.switches.is_set(Switch::Mute, &group.address),
    });
    draw_label(drawing, session, name, (group, row), is_silent);
}

fn draw_label(
    drawing: &mut Drawing,
    session: &Session,
    mut rect: Rect,
    (group, row): (Option<&Group>, &Row),
    is_silent: bool,
) {
    let table =
        group.map(|group| group.table).or(row.track.as_ref().map(|track| track.property.name)).unwrap_or_default();
    let color = |color| if is_silent { palette::DISABLED } else { color };
    let fold = square(rect.cut_left(22.0));
    match (&row.track, group) {
        (Some(track), _) if !row.is_heading => {
            rect.cut_left(18.0);
            drawing.icon(
                icon_of(track, table),
                rect.cut_left(18.0).center(),
                color(palette::DIM.mix(palette::PANEL, 0.25)),
            );
            rect.cut_left(3.0);
            drawing.text(rect, &track.label, color(palette::TEXT).text().sized(12.0));
        }
        _ => {
            if let Some(group) = group.filter(|group| group.tracks.len() > group.own_track().iter().count()) {
                let (address, is_folded) = (group.address.clone(), session.timeline.folded.contains(&group.address));
                let toggle = Command::new(move |session| {
                    session.timeline.fold(&address);
                    Ok(())
                });
                let (icon, hint) =
                    if is_folded { (icon::FOLDED, "Show its tracks") } else { (icon::OPENED, "Hide its tracks") };
                drawing.icon_button(fold, icon, palette::DIM, hint, toggle);
            }
            drawing.icon(icon::of_table(table), rect.cut_left(16.0).center(), color(palette::of_table(table)));
            rect.cut_left(7.0);
            drawing.text(rect, group.map_or_else(|| words(table), |group| group.name.clone()), color(palette::BRIGHT));
        }
    }
}

fn icon_of(track: &Track, table: &str) -> Icon {
    match track.style {
        Style::Keys => icon::KEY_OUTLINE,
        Style::Spans if track.is_heard() => icon::of_table(table),
        Style::Spans => icon::CLIP,
        _ if track.is_pins() => icons::PIN,
        _ => icon::EVENT,
    }
}

fn draw_switch(drawing: &mut Drawing, place: Rect, switch: Switch, id: &Address, is_set: bool) {
    let (icon, color, hint) = match switch {
        Switch::Mute => (icons::MUTE, palette::ERROR, "Mute: leave it out of the preview"),
        Switch::Solo => (icons::SOLO, palette::KEY, "Solo: preview only this and the cameras"),
        Switch::Lock => (icons::LOCK, palette::ACCENT, "Lock against changes"),
    };
    if is_set {
        drawing.rounded(square(place), 4.0, color.faded(0.18));
    }
    let id = id.clone();
    let toggle = Command::new(move |session| session.toggle_switch(switch, &id));
    drawing.icon_button(square(place), icon, if is_set { color } else { palette::DISABLED }, hint, toggle);
}

fn draw_adder(drawing: &mut Drawing, place: Rect, group: Option<&Group>, row: &Row) {
    let (hint, add) = match (row.track.clone(), group) {
        (Some(track), _) => {
            let hint = format!("Add {} at the playhead", adding::noun(&track));
            (hint, Command::new(move |session| adding::add_to(session, &track, session.playhead())))
        }
        (None, Some(group)) if group.table == "sounds" => (
            "Add a sound at the playhead".into(),
            Command::new(|session| adding::ask_sound(session, session.playhead())),
        ),
        (None, Some(group)) if group.table == "lines" => (
            "Add a line at the playhead".into(),
            Command::new(|session| crate::dialogue::ask_line(session, session.playhead(), None)),
        ),
        (None, group) => {
            let owner = group.map(|group| group.address.clone()).unwrap_or_default();
            let open = move |session: &mut Session| {
                let items = adding::track_items(session, &owner);
                session.offer_menu(items, Some(place))
            };
            ("Add a track, with a key at the playhead".into(), Command::new(open))
        }
    };
    drawing.icon_button(place, icon::PLUS, palette::DIM, hint, add);
}

fn square(place: Rect) -> Rect {
    Rect::around(place.center().floor(), Vec2::splat(18.0))
}
