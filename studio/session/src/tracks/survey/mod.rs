//! Finds a document's tracks by following the schema: any keyed property is one, and so is any table with an `at`.

mod items;

use std::collections::HashMap;
use std::sync::Arc;

use backlot_authoring::schema::{self, FileKind, Kind, ON_PLAYHEAD, Property, Slot};
use backlot_authoring::{Address, Document, Step, Value};
use backlot_timeline::Time;
use backlot_timeline::compiled::camera::ActionClock;

use super::sheet::{Group, Sheet, Style, Track};
use crate::places::{entries, words};
use items::{by_row, caption};

/// The groups that are worked on most.
const FIRST: [&str; 2] = ["actors", "cameras"];

/// Gives the name and the length of what is in a file, or of one of its clips.
pub(super) type Measure<'a> = dyn FnMut(FileKind, &str, Option<&Value>) -> Option<(String, Time)> + 'a;

struct Surveyor<'a, 'b> {
    sheet: Sheet,
    /// With its anchors, which the walk sees only as numbers.
    source: &'a Document,
    before: &'a Sheet,
    measure: &'a mut Measure<'b>,
    found: Vec<Arc<Track>>,
    speeds: Vec<Arc<Track>>,
}

/// Where the walk has got to.
#[derive(Clone)]
struct Place<'a> {
    address: Address,
    slot: Slot,
    value: Option<&'a Value>,
    label: String,
    /// The model of the nearest table above that has one.
    model: Option<&'a str>,
    on_action: bool,
}

/// Tracks of keys that have not changed since `before` are shared with it.
pub(super) fn survey(
    document: &Document,
    duration: Time,
    clock: ActionClock,
    before: &Sheet,
    measure: &mut Measure,
) -> Sheet {
    let top = Address::default();
    let sheet = Sheet { rate: document.frame_rate(), duration, clock, ..Sheet::default() };
    let (source, document) = (document, &document.resolved());
    let mut surveyor = Surveyor { sheet, source, before, measure, found: Vec::new(), speeds: Vec::new() };
    let mut picture = Vec::new();
    for property in schema::properties() {
        let (table, address) = (property.name, top.key(property.name));
        let Some(slot) = document.slot(&address) else { continue };
        let (value, on_action) = (document.root().get(table), !ON_PLAYHEAD.contains(&table));
        let place = Place { address, slot, value, label: String::new(), model: None, on_action };
        match property.kind {
            Kind::Named(_) if table == "triggers" => {}
            Kind::Named(_) if property.keyed => {
                surveyor.walk(&place);
                if !surveyor.found.is_empty() {
                    surveyor.close_group(place.address, words(table), table);
                }
            }
            Kind::Named(_) => {
                for (name, _) in entries(value) {
                    let Some(entry) = place.child(Step::Key(name.into()), "") else { continue };
                    surveyor.walk(&entry);
                    // Scenery that stands still would only take up room.
                    if table != "sets" || !surveyor.found.is_empty() {
                        surveyor.close_group(entry.address, name.into(), table);
                    }
                }
            }
            _ if property.keyed => {
                surveyor.walk(&Place { label: words(table), ..place });
                picture.append(&mut surveyor.found);
            }
            _ => {
                surveyor.walk(&place);
                match table {
                    "shots" => surveyor.sheet.shots = surveyor.found.drain(..).next(),
                    "markers" => surveyor.sheet.markers = surveyor.found.drain(..).next(),
                    _ if surveyor.found.is_empty() => {}
                    "lines" if source.languages().len() > 1 => {
                        surveyor.close_group(place.address, format!("Lines · {}", source.language()), table);
                    }
                    _ => surveyor.close_group(place.address, words(table), table),
                }
            }
        }
    }
    if !picture.is_empty() {
        surveyor.found = picture;
        surveyor.close_group(top, "Picture".into(), "look");
    }
    surveyor.sheet.groups.sort_by_key(|group| !FIRST.contains(&group.table));
    let mut lists = HashMap::<_, Vec<_>>::new();
    surveyor.sheet.tracks().for_each(|track| lists.entry(track.address.clone()).or_default().push(track.clone()));
    Sheet { lists, ..surveyor.sheet }
}

fn asks_for_action(table: &Value) -> Option<bool> {
    Some(table.get("clock")?.as_text()?.eq_ignore_ascii_case("action"))
}

impl<'a> Place<'a> {
    fn child(&self, step: Step, label: &str) -> Option<Self> {
        let value = self.value.and_then(|value| match &step {
            Step::Key(name) => value.get(name),
            Step::Index(index) => value.as_list()?.get(*index),
        });
        let text = |name| value.and_then(|table| table.get(name)).and_then(Value::as_text);
        let joint = if self.label.is_empty() || label.is_empty() { "" } else { " · " };
        Some(Self {
            slot: self.slot.child(self.value, &step)?,
            address: self.address.then(step),
            value,
            label: format!("{}{joint}{label}", self.label),
            model: text("model").or(self.model),
            on_action: value.and_then(asks_for_action).unwrap_or(self.on_action),
        })
    }
}

impl Surveyor<'_, '_> {
    fn close_group(&mut self, address: Address, name: String, table: &'static str) {
        let (tracks, speeds) = (std::mem::take(&mut self.found), std::mem::take(&mut self.speeds));
        self.sheet.groups.push(Group { address, name, table, tracks, speeds });
    }

    fn walk(&mut self, place: &Place) {
        if place.value.is_some_and(|value| place.slot.holds_keys(value)) {
            let known = self.before.track(&place.address).filter(|track| {
                track.written.as_ref() == place.value
                    && (self.before.rate, &track.clock, &track.label)
                        == (self.sheet.rate, &self.clock(place), &place.label)
            });
            let track = known.cloned().unwrap_or_else(|| Arc::new(self.track(place, Style::Keys, schema::KEY)));
            return self.found.push(track);
        }
        match *place.slot.kind(place.value) {
            Kind::Table(fields) => {
                if place.value.is_some() && is_timed(fields) {
                    let track = self.track(place, style_of(fields), fields);
                    self.found.push(Arc::new(track));
                }
                let is_rail = place.value.is_some() && fields.iter().any(|field| field.name == "pins");
                if let Some(speed) = is_rail.then(|| place.child(Step::Key("speed".into()), "Speed")).flatten() {
                    let track = self.track(&speed, Style::Keys, schema::KEY);
                    self.speeds.push(Arc::new(track));
                }
                self.walk_fields(place, fields);
            }
            Kind::Named(_) => {
                // "head · Rotation" says more than "Nodes · head · Rotation".
                let above = place.label.rsplit_once(" · ").map_or("", |(above, _)| above);
                let place = Place { label: above.into(), ..place.clone() };
                let names = entries(place.value);
                names
                    .filter_map(|(name, _)| place.child(Step::Key(name.into()), name))
                    .for_each(|entry| self.walk(&entry));
            }
            Kind::List(&Kind::Table(fields)) => self.walk_list(place, fields),
            _ => {}
        }
    }

    fn walk_fields(&mut self, place: &Place, fields: &'static [Property]) {
        // An actor's clips have a row before there are any, as somewhere to drop one.
        let is_actor = matches!(place.address.steps()[..], [Step::Key(table), _] if &**table == "actors");
        let has_tracks = |field: &&Property| match place.value.and_then(|table| table.get(field.name)) {
            Some(value) => matches!(value, Value::List(_) | Value::Table(_)),
            None => is_actor && field.name == "clips",
        };
        let mut fields: Vec<_> = fields.iter().filter(has_tracks).collect();
        fields.sort_by_key(|field| field.name != "clips");
        for field in fields {
            place.child(Step::Key(field.name.into()), &words(field.name)).iter().for_each(|child| self.walk(child));
        }
    }

    fn walk_list(&mut self, place: &Place, fields: &'static [Property]) {
        if is_timed(fields) {
            let track = self.track(place, style_of(fields), fields);
            match track.is_heard() && !track.items.is_empty() {
                true => self.found.extend(by_row(&track).into_iter().map(Arc::new)),
                false => self.found.push(Arc::new(track)),
            }
        }
        let is_deep = |field: &Property| field.keyed || matches!(field.kind, Kind::List(_) | Kind::Table(_));
        let items = place.value.and_then(Value::as_list).filter(|_| fields.iter().any(is_deep)).unwrap_or_default();
        for (index, item) in items.iter().enumerate() {
            let Some(mut child) = place.child(Step::Index(index), "") else { continue };
            child.label = caption(item, fields)
                .unwrap_or_else(|| format!("{} {index}", place.label.strip_suffix('s').unwrap_or(&place.label)));
            self.walk_fields(&child, fields);
        }
    }

    fn clock(&self, place: &Place) -> ActionClock {
        if place.on_action { self.sheet.clock.clone() } else { ActionClock::default() }
    }
}

fn is_timed(fields: &[Property]) -> bool {
    fields.iter().any(|field| field.name == "at" && field.kind == Kind::Time)
}

pub(super) fn file_kind(fields: &[Property]) -> Option<FileKind> {
    fields.iter().find_map(|field| if let Kind::File(kind) = field.kind { Some(kind) } else { None })
}

fn style_of(fields: &[Property]) -> Style {
    let has = |name| fields.iter().any(|field| field.name == name);
    match has("length") || file_kind(fields).is_some() {
        true => Style::Spans,
        false if has("camera") && has("blend") => Style::Shots,
        false => Style::Cues,
    }
}
