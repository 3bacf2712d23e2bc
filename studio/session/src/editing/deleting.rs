//! Deleting the selection, and mending whatever named it.

use std::cmp::Reverse;

use backlot_authoring::schema::{Kind, Referent, TARGETS};
use backlot_authoring::{Address, Document, Step, Value};

use super::clipboard::{counted, outermost};
use crate::places::{each_place, holder_of, kind_at, outward, rounded};
use crate::{Outcome, Session};

pub(super) fn delete(session: &mut Session) -> Outcome {
    if !session.selected_rail_spots().is_empty() {
        return session.delete_rail_points();
    }
    let (locked, doomed): (Vec<_>, Vec<_>) =
        outermost(session).into_iter().partition(|address| session.is_locked(address));
    if doomed.is_empty() {
        return Err(
            if locked.is_empty() { "The selection has nothing to delete" } else { "This track is locked" }.into()
        );
    }
    let (what, references) = (counted(session.document(), doomed.iter()), references(session, &doomed));
    let (pinned, dropped): (Vec<_>, Vec<_>) = references.iter().cloned().partition(|(_, point)| point.is_some());
    let mut all: Vec<_> = dropped
        .into_iter()
        .map(|(address, _)| dispensable(session.document(), &address))
        .chain(doomed.clone())
        .collect();
    // Inner before outer, and from the end of each list, so that no address goes stale.
    let indices = |address: &Address| -> Vec<_> {
        address.steps().iter().map(|step| if let Step::Index(index) = step { *index } else { 0 }).collect()
    };
    all.sort_by_cached_key(|address| (Reverse(indices(address)), address.to_string()));
    all.dedup();
    session.edit(&format!("Delete {what}"), |document| {
        pinned
            .into_iter()
            .try_for_each(|(address, point)| point.map_or(Ok(()), |point| document.set(&address, point)))?;
        all.iter().try_for_each(|address| take_out(document, address))
    })?;
    session.select([]);
    session.say(match references.len() {
        0 => format!("Deleted {what}"),
        1 => format!("Deleted {what}, and changed the one place that named it"),
        count => format!("Deleted {what}, and changed the {count} places that named it"),
    });
    Ok(())
}

/// Removes a value, and then any list or table of names that this leaves empty. The last key leaves its value behind.
pub(crate) fn take_out(document: &mut Document, address: &Address) -> Outcome {
    let holder = holder_of(address);
    match address.split_last() {
        _ if document.get(address).is_none() => return Ok(()),
        Some((_, &Step::Index(index))) if document.is_keyed(holder) => return Ok(document.remove_key(holder, index)?),
        _ => drop(document.remove(address)?),
    }
    let is_empty = |value: &Value| {
        value.as_list().is_some_and(<[_]>::is_empty) || value.as_table().is_some_and(|table| table.is_empty())
    };
    let is_collection = matches!(kind_at(document, holder), Some(Kind::Named(_) | Kind::List(_)));
    if is_collection && document.get(holder).is_some_and(is_empty) {
        take_out(document, &dispensable(document, holder))?;
    }
    Ok(())
}

/// The least that can go along with a value: its key, if it is a key's, or the shot, rig or silence that needs it.
fn dispensable(document: &Document, address: &Address) -> Address {
    let is_needed = |address: &&Address| match (address.split_last(), document.slot(address)) {
        (Some((_, Step::Key(name))), Some(slot)) => {
            matches!(&**name, "value" | "camera" | "cutscene" | "actor")
                || (slot.property().required && slot.property().name == &**name)
        }
        _ => false,
    };
    outward(address).find(|address| !is_needed(address)).unwrap_or(address).clone()
}

/// The places that name something doomed, each with the point where that thing is now, if a point may be written there.
fn references(session: &Session, doomed: &[Address]) -> Vec<(Address, Option<Value>)> {
    let (document, mut found) = (session.document(), Vec::new());
    let entries: Vec<_> =
        doomed.iter().filter(|address| matches!(address.steps()[..], [Step::Key(_), Step::Key(_)])).collect();
    if entries.is_empty() {
        return found;
    }
    each_place(document, &Address::default(), |address, kind, value| {
        let (tables, Some(name)) = (
            match kind {
                Kind::Reference(Referent::Entry(table)) => std::slice::from_ref(table),
                Kind::Reference(Referent::Target) => &TARGETS[..],
                _ => return,
            },
            value.as_text().and_then(|text| text.split('/').next()),
        ) else {
            return;
        };
        let is_named =
            |name: &str| tables.iter().any(|table| entries.contains(&&Address::default().key(table).key(name)));
        let is_gone = is_named(name) || name.rsplit_once('.').is_some_and(|(whole, _)| is_named(whole));
        if is_gone && !doomed.iter().any(|doomed| address.is_within(doomed)) {
            let takes_points =
                document.slot(address).is_some_and(|slot| slot.kind(None).options().contains(&Kind::Vec3));
            found.push((address.clone(), session.middle_of(name).filter(|_| takes_points).map(rounded)));
        }
    });
    found
}
