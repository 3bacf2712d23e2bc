//! Keying a property, which starts its track.

use backlot_authoring::schema::{Kind, Property};
use backlot_authoring::{Address, Document};
use backlot_timeline::Time;

use super::{clip_items, here};
use crate::canvas::icon;
use crate::places::words;
use crate::variants::is_idle;
use crate::{Item, Outcome, Panel, Session};

/// A key with the value that the property has there already.
pub(super) fn add_key(session: &mut Session, property: &Address, at: Time) -> Outcome {
    session.refuse_if_locked(property)?;
    let key = session.attempt("Add a key", |document| {
        let value = document.value_at(property, at).ok_or_else(|| format!("Give `{property}` a value to key"))?;
        Ok(document.set_key(property, at, value)?)
    })?;
    session.select([key]);
    Ok(())
}

/// What an owner can be given: a key on each property that has a value, and an item on each track that it has.
pub(crate) fn track_items(session: &mut Session, owner: &Address) -> Vec<Item> {
    let (sheet, at) = (session.sheet(), here(session));
    let mut items = Vec::new();
    for track in sheet.groups.iter().filter(|group| group.address == *owner).flat_map(|group| &group.tracks) {
        if track.has("clip") {
            items.push(Item::submenu(&track.label, clip_items(session, track, at)).icon(icon::CLIP));
        }
    }
    key_items(session.document(), owner, "", &mut items);
    items
}

fn key_items(document: &Document, holder: &Address, above: &str, items: &mut Vec<Item>) {
    let value = document.get(holder);
    let Some(&Kind::Table(properties)) = document.slot(holder).map(|slot| slot.kind(value)) else { return };
    for property @ &Property { name, keyed, kind, .. } in properties {
        let (address, label) = (holder.key(name), format!("{above}{}", words(name)));
        if is_idle(document, &address) {
            continue;
        }
        if name == "speed" && value.is_some_and(|rail| rail.get("points").is_some()) {
            let show = move |session: &mut Session| {
                session.select([address.clone()]);
                session.show(Panel::Curves)
            };
            items.push(Item::new(format!("{label}…"), show).icon(icon::CURVE));
        } else if keyed
            && !matches!(kind, Kind::Named(_))
            && (property.default.is_some() || document.get(&address).is_some())
        {
            let icon = if document.is_keyed(&address) { icon::KEY } else { icon::KEY_OUTLINE };
            let key = move |session: &mut Session| {
                add_key(session, &address, session.keying().time_of(session.document(), &address))
            };
            items.push(Item::new(label, key).icon(icon));
        } else if matches!(kind, Kind::Table(_)) && *holder != Address::default() && document.get(&address).is_some() {
            key_items(document, &address, &format!("{label} · "), items);
        }
    }
}
