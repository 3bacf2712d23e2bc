//! The timeline's context menus. Most of an item's comes from the schema.

use std::sync::Arc;

use backlot_authoring::schema::{Kind, Literal, Property, Referent};
use backlot_authoring::{Address, Value};
use backlot_camera_tracks::Ease;
use backlot_timeline::Time;
use glam::Vec2;

use super::layout::{Hit, Layout, Row};
use super::sheet::{Pick, Style, Track};
use super::switches::Switch;
use super::{actions, adding, edit, gesture};
use crate::canvas::{Modifiers, icon};
use crate::editing::renaming::ask_new_name;
use crate::places::{entry_names, words};
use crate::{Item, Outcome, Panel, Session, curves};

pub(super) fn open(session: &mut Session, layout: &Layout, position: Vec2) -> Outcome {
    let at = layout.ruler.frame_at(session, position.x);
    let items = match layout.hit(position) {
        Hit::Item(track, place, _) => {
            gesture::choose(session, vec![track.address_of(&track.items[place])], Modifiers::default());
            item_menu(session, &track, place)
        }
        Hit::Name(row) => row_menu(session, layout, &row),
        Hit::Ruler => time_menu(session, at),
        Hit::Nothing | Hit::Divider | Hit::Scrollbar(_) => return Ok(()),
        Hit::Summary(..) | Hit::Frame(_) | Hit::Lane(_) => {
            let track = layout.row_at(position.y).and_then(|row| row.track.clone());
            let mut items: Vec<_> = track.map(|track| adding_item(session, track, at)).into_iter().collect();
            items.extend([Item::action(session, "edit.paste"), Item::divider()]);
            items.into_iter().chain(time_menu(session, at)).collect()
        }
    };
    session.offer_menu(items, None)
}

fn adding_item(session: &mut Session, track: Arc<Track>, at: Time) -> Item {
    let label = format!("Add {} here", adding::noun(&track));
    match track.style {
        Style::Shots => Item::submenu(label, adding::camera_items(session, at)),
        _ if track.has("clip") => Item::submenu(label, adding::clip_items(session, &track, at)),
        _ => Item::new(label, move |session| adding::add_to(session, &track, at)),
    }
    .icon(icon::PLUS)
}

fn time_menu(session: &Session, at: Time) -> Vec<Item> {
    let here = [
        Item::submenu("Cut here to", adding::camera_items(session, at)).icon(icon::SHOT),
        Item::new("Add a marker here", move |session| adding::add_marker_at(session, at)).icon(icon::MARKER),
        Item::new("Add a sound here…", move |session| adding::ask_sound(session, at)).icon(icon::SOUND),
        Item::new("Insert time here…", move |session| actions::ask_insert(session, at)),
        Item::divider(),
    ];
    let ids = ["timeline.loop", "timeline.remove_loop", "timeline.select_after", "timeline.fit"];
    here.into_iter().chain(ids.map(|id| Item::action(session, id))).collect()
}

fn row_menu(session: &mut Session, layout: &Layout, row: &Row) -> Vec<Item> {
    let group = layout.group(row);
    let tracks = row
        .track
        .clone()
        .map_or_else(|| group.map(|group| group.tracks.clone()).unwrap_or_default(), |track| vec![track]);
    let id =
        row.track.as_ref().map(|track| &track.id).or(group.map(|group| &group.address)).cloned().unwrap_or_default();
    let mut items = vec![match &row.track {
        Some(track) => adding_item(session, track.clone(), adding::here(session)),
        None => Item::submenu("Add", adding::track_items(session, &id)).icon(icon::PLUS),
    }];
    let all: Vec<_> = tracks.iter().filter_map(|track| Pick::of(track, |_| true)).collect();
    let all: Vec<_> = all.iter().flat_map(Pick::addresses).collect();
    items.push(Item::new("Select everything on it", move |session| {
        session.select(all.clone());
        Ok(())
    }));
    if let Some(track) = row.track.clone().filter(|track| track.style == Style::Keys && !session.is_locked(&track.id)) {
        items.push(Item::new("Remove its keys", move |session| {
            let value = session.value(&track.address).ok_or("Its keys cannot be read")?;
            session.edit("Remove keys", |document| Ok(document.set(&track.address, value)?))?;
            session.prune_selection();
            Ok(())
        }));
    }
    items.push(Item::divider());
    for switch in Switch::ALL.into_iter().filter(|switch| group.is_some() || *switch == Switch::Lock) {
        let (id, is_set) = (id.clone(), session.timeline.switches.is_set(switch, &id));
        items.push(Item::new(format!("{switch:?}"), move |session| session.toggle_switch(switch, &id)).checked(is_set));
    }
    items.extend([Item::divider(), Item::action(session, "timeline.fold")]);
    items
}

pub(crate) fn item_menu(session: &mut Session, track: &Arc<Track>, place: usize) -> Vec<Item> {
    let (item, mut items) = (&track.items[place], Vec::new());
    let (address, span) = (track.address_of(item), track.span(item));
    if !session.is_locked(&track.id) {
        for field in track.fields.iter().filter(|field| field.name != "clock") {
            items.extend(field_item(session, track, &address, field));
        }
        items.push(super::anchoring::menu(session, &address, span.start));
    }
    if track.style == Style::Keys {
        items.push(Item::submenu("Tangents", curves::tangent_items(session)));
    }
    if (track.style == Style::Keys || track.is_pins()) && session.active_panel() != Panel::Curves {
        items.push(Item::new("Show in the curve editor", |session| session.show(Panel::Curves)).icon(icon::CURVE));
    }
    let mut ids = vec!["", "edit.cut", "edit.copy", "edit.paste", "edit.delete"];
    if !span.is_empty() {
        items.extend([Item::divider(), Item::action(session, "timeline.split")]);
        items.push(Item::new("Loop over it", move |session| {
            session.set_loop(Some(span.start.max(Time::ZERO)..span.end));
            Ok(())
        }));
        ids.push("timeline.ripple_delete");
    }
    items.into_iter().chain(ids.into_iter().map(|id| Item::action(session, id))).collect()
}

/// A switch, a choice or a name of an item. A switch or a choice goes to every selected item that has the field.
fn field_item(session: &mut Session, track: &Track, item: &Address, field: &'static Property) -> Option<Item> {
    let (written, item) = (session.document().get(&item.key(field.name)).cloned(), item.clone());
    let now = written.clone().or(field.default.map(Value::from));
    let choice = |name: &str, label: String| {
        let value = Value::from(name);
        let is_set = now.as_ref() == Some(&value);
        Item::new(label, move |session| set_field(session, field, value.clone())).checked(is_set)
    };
    Some(match (field.name, field.kind) {
        ("name", Kind::Text) => Item::new("Rename…", move |session| ask_new_name(session, item.clone())),
        ("ease", _) => {
            let label = match track.style {
                Style::Keys => "Ease to the next key",
                Style::Shots => "Shape of the blend",
                _ => "Shape of the crossfade",
            };
            Item::submenu(label, Ease::NAMES.iter().map(|name| choice(name, words(name))).collect())
        }
        ("clip", _) => {
            let file = session.document().get(&item.key("file")).and_then(Value::as_text).map(str::to_owned);
            let replace = move |session: &mut Session, name: &str| {
                session.attempt("Replace the clip", |document| {
                    ["offset", "from", "to"].iter().try_for_each(|trim| edit::unset(document, &item.key(trim)))?;
                    Ok(document.set(&item.key("clip"), name)?)
                })
            };
            Item::submenu("Replace with", adding::clip_choices(session, &track.address, file.as_deref(), replace))
        }
        (_, Kind::Bool) => {
            let is_on = now.as_ref().and_then(Value::as_bool) == Some(true);
            Item::new(words(field.name), move |session| set_field(session, field, (!is_on).into())).checked(is_on)
        }
        (_, Kind::Reference(Referent::Entry(table))) if written.is_some() => {
            let names = entry_names(session.document(), table);
            Item::submenu(words(field.name), names.iter().map(|name| choice(name, name.clone())).collect())
        }
        _ => return None,
    })
}

/// A default is left out of the file.
pub(crate) fn set_field(session: &mut Session, field: &Property, value: Value) -> Outcome {
    let picks = session.editable_picks();
    let items = picks.iter().filter(|pick| pick.track.has(field.name)).flat_map(Pick::addresses);
    let is_default = field.default.map(<Value as From<Literal>>::from).as_ref() == Some(&value);
    session.attempt(&format!("Set {}", field.name), |document| {
        Ok(items.map(|item| item.key(field.name)).try_for_each(|address| match is_default {
            true => edit::unset(document, &address),
            false => document.set(&address, value.clone()),
        })?)
    })
}
