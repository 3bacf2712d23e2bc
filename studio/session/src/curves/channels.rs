//! Which curves there are, which of them are plotted, and the list that chooses.

use std::rc::Rc;
use std::sync::Arc;

use backlot_authoring::{Address, Value};
use glam::Vec3;

use super::graph::Graph;
use super::ride::Ride;
use crate::Session;
use crate::canvas::{Color, Drawing, Modifiers, Rect, icon, palette, text_width};
use crate::places::{holder_of, outward};
use crate::tracks::sheet::{Group, Sheet, Style, Track};

const ROW: f32 = 22.0;
/// More curves than this cannot be told apart, so a larger selection plots only its first.
const MOST_FOLLOWED: usize = 12;

/// What is plotted, read once for each state of the document.
pub(super) struct Subject {
    pub sheet: Rc<Sheet>,
    shown: Vec<Address>,
    pub graphs: Vec<Graph>,
    /// The first rail whose speed is plotted, with keys or without.
    pub ride: Option<Ride>,
}

enum Entry<'a> {
    Group(&'a Group),
    Channel(&'a Track),
    Component(&'a Graph, usize),
}

/// A group's rails, then its keyed numbers.
fn channels(group: &Group) -> impl Iterator<Item = &Arc<Track>> {
    let is_number =
        |value: &Value| value.as_bool().is_none() && value.as_text().is_none_or(|text| text.starts_with('#'));
    let is_plotted = move |track: &&Arc<Track>| {
        let first = track.items.first().and_then(|key| track.table(key)?.get("value"));
        track.style == Style::Keys
            && first.is_some_and(is_number)
            && group.speeds.iter().all(|speed| speed.address != track.address)
    };
    group.speeds.iter().chain(group.tracks.iter().filter(is_plotted))
}

fn rail_of(speed: &Track) -> &Address {
    holder_of(&speed.address)
}

impl Subject {
    pub fn of(session: &mut Session) -> Rc<Self> {
        let sheet = session.sheet();
        follow_selection(session, &sheet);
        let shown = &session.curves.shown;
        let known =
            session.curves.subject.clone().filter(|known| Rc::ptr_eq(&known.sheet, &sheet) && known.shown == *shown);
        let subject = known.unwrap_or_else(|| {
            let is_shown = |track: &&Arc<Track>| shown.contains(&track.address);
            let tracks = sheet.groups.iter().flat_map(channels).filter(is_shown);
            let graphs = tracks.filter_map(|track| Graph::of(session.document(), track)).collect();
            let speed = sheet.groups.iter().flat_map(|group| &group.speeds).find(is_shown);
            let ride = speed.and_then(|speed| Ride::of(session.document(), &sheet, rail_of(speed), speed));
            Rc::new(Self { sheet: sheet.clone(), shown: shown.clone(), graphs, ride })
        });
        session.curves.subject.insert(subject).clone()
    }

    pub fn is_empty(&self) -> bool {
        self.graphs.is_empty() && self.ride.is_none()
    }

    fn entries(&self) -> Vec<Entry<'_>> {
        let mut entries = Vec::new();
        for group in self.sheet.groups.iter().filter(|group| channels(group).next().is_some()) {
            entries.push(Entry::Group(group));
            for track in channels(group) {
                entries.push(Entry::Channel(track));
                let graph =
                    self.graphs.iter().find(|graph| graph.track.address == track.address && graph.components > 1);
                entries.extend(
                    graph
                        .into_iter()
                        .flat_map(|graph| (0..graph.components).map(move |axis| Entry::Component(graph, axis))),
                );
            }
        }
        entries
    }
}

/// Plots the curves that a new selection is in, or else its owner's first.
fn follow_selection(session: &mut Session, sheet: &Sheet) {
    let (selection, curves) = (&session.selection, &mut session.curves);
    let all = || sheet.groups.iter().flat_map(channels);
    let before = curves.shown.clone();
    curves.shown.retain(|shown| all().any(|track| track.address == *shown));
    if curves.followed != *selection {
        (curves.followed, curves.picked) = (selection.clone(), [false; 3]);
        let holders: std::collections::HashSet<_> = selection.iter().flat_map(outward).collect();
        let rails =
            sheet.groups.iter().flat_map(|group| &group.speeds).filter(|speed| holders.contains(rail_of(speed)));
        let mut wanted: Vec<_> =
            all().filter(|track| holders.contains(&track.address)).chain(rails).take(MOST_FOLLOWED).collect();
        let owner = selection.last().and_then(|last| sheet.group_of(last));
        let owner = owner.filter(|owner| wanted.is_empty() && !curves.shown.iter().any(|shown| owner.holds(shown)));
        wanted.extend(owner.and_then(|owner| channels(owner).next()));
        if wanted.iter().any(|track| !curves.shown.contains(&track.address)) {
            curves.shown = wanted.iter().map(|track| track.address.clone()).collect();
        }
    }
    if curves.shown.is_empty() {
        let first = sheet.groups.iter().flat_map(|group| &group.speeds).chain(all()).next();
        curves.shown.extend(first.map(|track| track.address.clone()));
    }
    if curves.shown != before {
        curves.values = None;
    }
}

pub(super) fn color_of(graph: &Graph, component: usize) -> Color {
    if graph.components > 1 { palette::AXES[component] } else { palette::KEY }
}

pub(super) fn draw(drawing: &mut Drawing, session: &mut Session, subject: &Subject, rect: Rect, reveal: bool) {
    let (entries, curves) = (subject.entries(), &mut session.curves);
    let first = entries
        .iter()
        .position(|entry| matches!(entry, Entry::Channel(track) if curves.shown.contains(&track.address)));
    if let Some(top) = first.filter(|_| reveal).map(|first| first as f32 * ROW) {
        curves.scroll = curves.scroll.max(top + 4.0 * ROW - rect.height()).min(top - ROW);
    }
    curves.scroll = curves.scroll.min(entries.len() as f32 * ROW - rect.height()).max(0.0).round();
    let (curves, playhead) = (&session.curves, session.playhead());
    let now = |graph: &Graph| graph.curve.sample(graph.track.unshown(playhead).seconds());
    let figure = |value: Vec3, component: usize| format!("{:.2}", value[component]);

    drawing.clip(Some(rect));
    drawing.rect(rect, palette::PANEL);
    for (index, entry) in
        entries.iter().enumerate().skip((curves.scroll / ROW) as usize).take((rect.height() / ROW) as usize + 2)
    {
        let row = Rect::new(rect.min.x, rect.min.y + index as f32 * ROW - curves.scroll, rect.width(), ROW);
        let mut rest = row.inset(8.0, 0.0);
        match *entry {
            Entry::Group(group) => {
                drawing.rect(row, palette::BAR);
                drawing.icon(icon::of_table(group.table), rest.cut_left(16.0).center(), palette::of_table(group.table));
                drawing.text(rest.inset(7.0, 0.0), &group.name, palette::BRIGHT);
            }
            Entry::Channel(track) => {
                if curves.shown.contains(&track.address) {
                    drawing.rect(row, palette::SELECTED);
                }
                let graph =
                    subject.graphs.iter().find(|graph| graph.track.address == track.address && graph.components == 1);
                let value = graph.map_or(String::new(), |graph| figure(now(graph), 0));
                let note = format!("{value} {}", track.property.unit);
                drawing.text(
                    rest.cut_right(text_width(&note, 11.0) + 2.0),
                    note.trim(),
                    palette::DIM.text().small().right(),
                );
                rest.cut_left(14.0);
                drawing.text(rest, &track.label, palette::TEXT.text().sized(12.0));
                drawing.hint(row, "Click to plot it; Ctrl+click to plot it with the others");
            }
            Entry::Component(graph, component) => {
                let is_hidden = curves.hidden.contains(&(graph.track.address.clone(), component));
                let color = |color| if is_hidden { palette::DISABLED } else { color };
                rest.cut_left(14.0);
                drawing.disc(rest.cut_left(8.0).center(), 3.5, color(color_of(graph, component)));
                drawing.text(
                    rest.cut_right(72.0),
                    figure(now(graph), component),
                    color(palette::DIM).text().small().right(),
                );
                drawing.text(
                    rest.inset(7.0, 0.0),
                    graph.component_name(component),
                    color(palette::TEXT).text().sized(12.0),
                );
                drawing.hint(row, "Click to plot it alone, or all again; Ctrl+click to hide it");
            }
        }
    }
    drawing.clip(None);
}

/// A press `y` pixels below the list's top.
pub(super) fn press(session: &mut Session, subject: &Subject, y: f32, modifiers: Modifiers) {
    let (curves, adds) = (&mut session.curves, modifiers.control || modifiers.shift);
    let address = |track: &Arc<Track>| track.address.clone();
    curves.values = None;
    match subject.entries().get(((y + curves.scroll) / ROW) as usize) {
        Some(Entry::Group(group)) => {
            curves.shown = channels(group).map(address).collect();
            session.select([group.address.clone()]);
        }
        Some(Entry::Channel(track)) => {
            let was_shown = curves.shown.contains(&track.address);
            curves.shown.retain(|shown| adds && *shown != track.address);
            if !(adds && was_shown) {
                curves.shown.push(track.address.clone());
                session.select([track.address.clone()]);
            }
        }
        Some(&Entry::Component(graph, component)) => {
            let id = |component: usize| (address(&graph.track), component);
            let is_alone =
                (0..graph.components).all(|other| curves.hidden.contains(&id(other)) == (other != component));
            for other in 0..graph.components {
                let was_hidden = curves.hidden.remove(&id(other));
                let hides = if adds { was_hidden != (other == component) } else { other != component && !is_alone };
                curves.hidden.extend(hides.then(|| id(other)));
            }
        }
        None => {}
    }
}
