//! Reads one track's items: when each starts and ends, what it is called, and what it plays.

use backlot_authoring::Value;
use backlot_authoring::schema::{FileKind, Kind, Literal, Property};
use backlot_camera_tracks::Ease;
use backlot_timeline::Time;

use super::{Place, Surveyor, file_kind};
use crate::paths::written_name;
use crate::tracks::sheet::{Footage, Heard, Item, Style, Track};

/// Drawn for a span whose footage cannot be read, so that it can still be picked.
const UNKNOWN_LENGTH: Time = Time::from_ticks(Time::TICKS_PER_SECOND);

impl Surveyor<'_, '_> {
    pub(super) fn track(&mut self, place: &Place, style: Style, fields: &'static [Property]) -> Track {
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
pub(super) fn by_row(track: &Track) -> Vec<Track> {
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

/// What a table is known by: the first name, file or point that it holds.
pub(super) fn caption(table: &Value, fields: &[Property]) -> Option<String> {
    fields.iter().find_map(|field| match (field.kind, table.get(field.name)?) {
        (Kind::File(_), Value::Text(file)) => Some(written_name(file)),
        (Kind::Text | Kind::Reference(_) | Kind::OneOf(_), Value::Text(name)) => Some(name.to_string()),
        (Kind::Integer, Value::Number(number)) if field.required => Some(format!("{} {number}", field.name)),
        _ => None,
    })
}
