//! Moves and scales items in time.

use std::collections::HashSet;

use backlot_authoring::{Address, Document, Value};
use backlot_timeline::Time;

use super::{Edit, set_time, tidy};
use crate::places::holder_of;
use crate::tracks::sheet::{Item, Pick, Sheet, Style, Track};

/// Moves items along the playhead's clock, with what they carry on tracks that are not `locked`. Gives their addresses
/// afterwards, since keys stay in order of time.
pub(crate) fn shift(
    document: &mut Document,
    (sheet, locked): (&Sheet, &[Address]),
    picks: &[Pick],
    by: Time,
) -> Edit<Vec<Address>> {
    retime(document, (sheet, locked), picks, &|time| time + by, 1.0)
}

/// Stretches items about `pivot`, onto whole frames. Clips play slower or faster to match, and curves keep their shape.
pub(crate) fn scale(
    document: &mut Document,
    (sheet, locked): (&Sheet, &[Address]),
    picks: &[Pick],
    pivot: Time,
    factor: f64,
) -> Edit<Vec<Address>> {
    let map = |time: Time| {
        let scaled = pivot + Time::from_seconds((time - pivot).seconds() * factor);
        if scaled != time { sheet.nearest_frame(scaled) } else { scaled }
    };
    retime(document, (sheet, locked), picks, &map, factor)
}

fn retime(
    document: &mut Document,
    (sheet, locked): (&Sheet, &[Address]),
    picks: &[Pick],
    map: &dyn Fn(Time) -> Time,
    factor: f64,
) -> Edit<Vec<Address>> {
    // A track that has picked items of its own is left to them.
    let is_free = |carried: &Pick| {
        !locked.contains(&carried.track.id) && picks.iter().all(|pick| pick.track.address != carried.track.address)
    };
    let views = picks.iter().filter_map(|pick| views_at(sheet, pick));
    document.together(|document| {
        for pick in tracks_inside(sheet, picks).into_iter().chain(views).filter(is_free) {
            retime_track(document, &pick, map, factor)?;
        }
        let mut moved = Vec::new();
        for pick in picks {
            moved.extend(retime_track(document, pick, map, factor)?);
        }
        Ok(moved)
    })
}

/// Such as a sound's gain.
fn tracks_inside(sheet: &Sheet, picks: &[Pick]) -> Vec<Pick> {
    let holds_tracks = |pick: &&Pick| pick.track.fields.iter().any(|field| field.keyed);
    let holders: Vec<_> = picks.iter().filter(holds_tracks).flat_map(Pick::addresses).collect();
    let inside = sheet.tracks().filter(|track| holders.iter().any(|holder| track.address.is_within(holder)));
    inside.filter_map(|track| Pick::of(track, |_| true)).collect()
}

/// The keys of `rotation` that are on a rail's picked pins. Each is the way that the camera looks from that point.
fn views_at(sheet: &Sheet, pins: &Pick) -> Option<Pick> {
    let owner = holder_of(holder_of(&pins.track.address));
    let rotation =
        sheet.track(&owner.key("rotation")).filter(|_| pins.track.address == owner.key("rail").key("pins"))?;
    Pick::of(rotation, |key| pins.items().any(|pin| pin.at == key.at))
}

fn retime_track(document: &mut Document, pick: &Pick, map: &dyn Fn(Time) -> Time, factor: f64) -> Edit<Vec<Address>> {
    let track = &*pick.track;
    let moved = |written: Time| {
        let (from, to) = (track.shown(written), map(track.shown(written)));
        if from == to { written } else { track.unshown(to) }
    };
    for item in pick.items() {
        let address = track.address_of(item);
        if moved(item.at) != item.at {
            set_time(document, &address, "at", moved(item.at))?;
        }
        if factor != 1.0 {
            stretch(document, track, item, moved(item.end) - moved(item.at), factor)?;
        }
    }
    if !track.is_exclusive() {
        return Ok(pick.addresses().collect());
    }

    // Each entry: its index in the list, its time, and whether it is picked.
    let is_picked = |place| pick.places.binary_search(&place).is_ok();
    let entry = |(place, item): (usize, &Item)| {
        Some((item.index?, if is_picked(place) { moved(item.at) } else { item.at }, is_picked(place)))
    };
    let mut entries: Vec<_> = track.items.iter().enumerate().filter_map(entry).collect();
    let Some(list) = document.get(&track.address).and_then(Value::as_list).filter(|list| list.len() == entries.len())
    else {
        // Sorting would lose the items whose times cannot be read.
        return Ok(pick.addresses().collect());
    };
    let landed: HashSet<_> = pick.items().filter(|item| moved(item.at) != item.at).map(|item| moved(item.at)).collect();
    entries.retain(|&(_, at, picked)| picked || !landed.contains(&at));
    entries.sort_by_key(|&(index, at, _)| (if track.style == Style::Keys { at } else { Time::ZERO }, index));
    if !entries.iter().map(|entry| entry.0).eq(0..list.len()) {
        let list = Value::list(entries.iter().map(|&(index, ..)| list[index].clone()));
        document.set(&track.address, list)?;
    }
    let picked = entries.iter().enumerate().filter(|(_, (.., picked))| *picked);
    Ok(picked.map(|(index, _)| track.address.index(index)).collect())
}

fn stretch(document: &mut Document, track: &Track, item: &Item, length: Time, factor: f64) -> Edit {
    let address = track.address_of(item);
    if track.can_trim() && !track.is_heard() && length > Time::ZERO {
        set_time(document, &address, "length", length)?;
        if let Some(footage) = item.footage.filter(|_| track.has("speed")) {
            let speed = footage.speed * (item.end - item.at).seconds() / length.seconds();
            document.set(&address.key("speed"), tidy(speed))?;
        }
    }
    for side in ["tangent", "in_tangent", "out_tangent"].map(|side| address.key(side)) {
        let flatter = |slope: &Value| slope.as_number().map_or(slope.clone(), |slope| tidy(slope / factor).into());
        let slope = match document.get(&side) {
            Some(Value::List(slopes)) => Value::list(slopes.iter().map(flatter)),
            Some(slope) => flatter(slope),
            None => continue,
        };
        document.set(&side, slope)?;
    }
    Ok(())
}
