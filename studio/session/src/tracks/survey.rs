//! Finds a document's tracks by following the schema: any keyed property is one, and so is any table with an `at`.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use backlot_authoring::schema::{self, FileKind, Kind, Literal, ON_PLAYHEAD, Property, Slot};
use backlot_authoring::{Address, Document, Step, Value};
use backlot_camera_tracks::Ease;
use backlot_timeline::Time;
use backlot_timeline::compiled::camera::ActionClock;

use super::sheet::{Footage, Group, Heard, Item, Sheet, Style, Track};

/// The groups that are worked on most.
const FIRST: [&str; 2] = ["actors", "cameras"];
/// Drawn for a span whose footage cannot be read, so that it can still be picked.
const UNKNOWN_LENGTH: Time = Time::from_ticks(Time::TICKS_PER_SECOND);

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
                for (name, _) in value.and_then(Value::as_table).into_iter().flat_map(|table| table.iter()) {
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
                let names = place.value.and_then(Value::as_table).into_iter().flat_map(|table| table.iter());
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
                .unwrap_or_else(|| format!("{} {}", place.label.strip_suffix('s').unwrap_or(&place.label), index + 1));
            self.walk_fields(&child, fields);
        }
    }

    fn clock(&self, place: &Place) -> ActionClock {
        if place.on_action { self.sheet.clock.clone() } else { ActionClock::default() }
    }

    fn track(&mut self, place: &Place, style: Style, fields: &'static [Property]) -> Track {
        let tables: Vec<_> = match place.value {
            Some(Value::List(items)) => items.iter().enumerate().map(|(index, item)| (Some(index), item)).collect(),
            table => table.map(|table| (None, table)).into_iter().collect(),
        };
        let read = |(index, table)| Some(Item { index, ..self.item(table, style, fields, place.model)? });
        let mut items: Vec<_> = tables.into_iter().filter_map(read).collect();
        if let Some(source) = self.source.get(&place.address).filter(|source| Some(*source) != place.value) {
            fn start(list: &Value, index: Option<usize>) -> Option<&Value> {
                index.map_or(Some(list), |index| list.as_list()?.get(index))?.get("at")
            }
            for item in &mut items {
                item.is_anchored = start(source, item.index) != place.value.and_then(|list| start(list, item.index));
            }
        }
        if place.slot.property().name == "lines" {
            let (lengths, translate) = (self.source.line_lengths(), self.source.translator());
            let read = |item: Item| {
                let (length, table) = ((*lengths.get(item.index?)?)?, place.value?.as_list()?.get(item.index?)?);
                Some(self.line(item, length, |key| translate(table.get(key))?.as_text()))
            };
            items = items.into_iter().filter_map(read).collect();
        }
        items.sort_by_key(|item| item.at);
        if style == Style::Shots {
            let mut end = self.sheet.duration;
            items.iter_mut().rev().for_each(|shot| (shot.end, end) = (end.max(shot.at), shot.at));
        }
        Track {
            address: place.address.clone(),
            id: place.address.clone(),
            label: place.label.clone(),
            style,
            property: place.slot.property(),
            fields,
            clock: self.clock(place),
            items: with_horizons(items),
            written: place.value.cloned(),
        }
    }

    /// `said` gives its fields in the document's language.
    fn line<'v>(&mut self, item: Item, length: Time, said: impl Fn(&str) -> Option<&'v str>) -> Item {
        let voice = said("voice").and_then(|file| (self.measure)(FileKind::Sound, file, None));
        Item {
            end: item.at + length,
            label: said("text").map_or_else(|| item.label.clone(), |text| text.replace('\n', " ")),
            footage: voice.map(|(_, lap)| Footage { lap, offset: Time::ZERO, speed: 1.0, loops: false }),
            heard: Some(Box::new(Heard {
                row: said("speaker").unwrap_or("No speaker").into(),
                file: said("voice").unwrap_or_default().into(),
                ..Heard::default()
            })),
            ..item
        }
    }

    fn item(&mut self, table: &Value, style: Style, fields: &'static [Property], model: Option<&str>) -> Option<Item> {
        let rate = self.sheet.rate;
        let field = |name: &str| {
            let default =
                || fields.iter().find(|field| field.name == name)?.default.map(<Value as From<Literal>>::from);
            table.get(name).cloned().or_else(default)
        };
        let time = |name: &str| match field(name)? {
            Value::Text(text) => rate.parse_time(&text).ok(),
            other => other.as_number().map(Time::from_seconds).filter(|time| time.is_within_limit()),
        };
        let at = table.as_table().and_then(|_| time("at"))?;
        let ease = table.get("ease").and_then(Value::as_text).and_then(Ease::from_name).unwrap_or_default();
        let mut item = Item { at, end: at, ease, ..Item::default() };
        if style != Style::Keys {
            item.label = caption(table, fields).unwrap_or_default();
            item.blend = time("blend").unwrap_or_default();
        }
        if style == Style::Spans {
            let file = table.get("file").and_then(Value::as_text).or(model);
            let measured =
                file.zip(file_kind(fields)).and_then(|(file, kind)| (self.measure)(kind, file, table.get("clip")));
            if let Some((name, whole)) = measured {
                let speed = field("speed").and_then(|speed| speed.as_number()).filter(|speed| *speed >= 0.0);
                item.label = name;
                item.footage = Some(Footage {
                    lap: (time("to").unwrap_or(whole).min(whole) - time("from").unwrap_or_default()).max(Time::ZERO),
                    offset: time("offset").unwrap_or_default(),
                    speed: speed.unwrap_or(1.0),
                    loops: field("loop").and_then(|flag| flag.as_bool()).unwrap_or(false),
                });
            }
            let mut length = time("length").or(item.footage.map(Footage::once_through));
            if file_kind(fields) == Some(FileKind::Sound) {
                length = match item.footage {
                    Some(footage) if footage.loops => {
                        time("length").or(Some(self.sheet.duration - self.sheet.clock.playhead_of(at)))
                    }
                    Some(footage) => length.min(Some(footage.once_through())),
                    None => length,
                };
                let [from, fade_in, fade_out] =
                    ["from", "fade_in", "fade_out"].map(|key| time(key).unwrap_or_default());
                let (row, file) = (item.label.clone(), file.unwrap_or_default().into());
                item.heard = Some(Box::new(Heard { row, file, from, fade_in, fade_out }));
            }
            item.end = at + length.unwrap_or(UNKNOWN_LENGTH).clamp(Time::ZERO, Time::LIMIT);
        }
        Some(item)
    }
}

impl Footage {
    /// How long it plays when no length is written.
    fn once_through(self) -> Time {
        let rest = (self.lap - self.offset).seconds();
        Time::from_seconds(if self.speed > 0.0 { rest / self.speed } else { rest })
    }
}

fn with_horizons(mut items: Vec<Item>) -> Vec<Item> {
    let mut horizon = -Time::LIMIT;
    for item in &mut items {
        horizon = horizon.max(item.end);
        item.horizon = horizon;
    }
    items
}

/// A track for each file or speaker, in the order of the list, so that rows stay put while their items are moved.
fn by_row(track: &Track) -> Vec<Track> {
    fn row_of(item: &Item) -> &str {
        item.heard.as_ref().map_or("", |heard| &heard.row)
    }
    let mut in_file_order: Vec<_> = track.items.iter().collect();
    in_file_order.sort_by_key(|item| item.index);
    let mut seen = std::collections::HashSet::new();
    let names = in_file_order.into_iter().map(row_of).filter(|name| seen.insert(*name));
    let row = |name: &str| Track {
        address: track.address.clone(),
        id: track.address.key(name),
        label: name.into(),
        clock: track.clock.clone(),
        items: with_horizons(track.items.iter().filter(|item| row_of(item) == name).cloned().collect()),
        written: track.written.clone(),
        ..*track
    };
    names.map(row).collect()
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

/// What a table is known by: the first name, file or point that it holds.
fn caption(table: &Value, fields: &[Property]) -> Option<String> {
    fields.iter().find_map(|field| match (field.kind, table.get(field.name)?) {
        (Kind::File(_), Value::Text(file)) => Some(file_name(file)),
        (Kind::Text | Kind::Reference(_) | Kind::OneOf(_), Value::Text(name)) => Some(name.to_string()),
        (Kind::Integer, Value::Number(number)) if field.required => Some(format!("{} {number}", field.name)),
        _ => None,
    })
}

pub(super) fn file_name(file: &str) -> String {
    let file = file.replace('\\', "/");
    let name = Path::new(&file).file_name().map_or(file.as_str().into(), |name| name.to_string_lossy());
    name.into_owned()
}

/// `focal_length` as "Focal length".
pub(crate) fn words(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}
