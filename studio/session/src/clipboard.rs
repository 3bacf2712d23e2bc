//! Cut, copy, paste, duplicate, rename and delete, for anything that can be selected.

use std::cmp::Reverse;

use backlot_authoring::schema::{Kind, Referent, TARGETS};
use backlot_authoring::{Address, Document, Step, Value};
use backlot_timeline::Time;

use crate::canvas::icon;
use crate::places::{each_place, kind_at, label_of, names_in, outward, rerooted, rounded, unused_entry};
use crate::{Action, Answer, Keying, Menu, Outcome, Request, Session, owner_of, tracks};

const fn row(id: &'static str, label: &'static str, run: fn(&mut Session) -> Outcome) -> Action {
    Action::new(id, label, run).menu(Menu::Edit).enabled(|session| !session.selection().is_empty())
}

pub(crate) const ACTIONS: &[Action] = &[
    row("edit.cut", "Cut", |session| copy(session).and_then(|()| delete(session))).starts_group().keys(&["Ctrl+X"]),
    row("edit.copy", "Copy", copy).keys(&["Ctrl+C"]),
    row("edit.paste", "Paste at the playhead", |session| paste(session, &session.clipboard.clone(), "Paste"))
        .keys(&["Ctrl+V"])
        .enabled(|session| !session.clipboard.is_empty()),
    row("edit.duplicate", "Duplicate", |session| paste(session, &clippings(session), "Duplicate")).keys(&["Ctrl+D"]),
    row("edit.rename", "Rename…", ask_name).keys(&["F2"]),
    row("edit.delete", "Delete", delete).keys(&["Delete", "Backspace"]).icon(icon::TRASH),
    row("edit.deselect", "Select nothing", |session| {
        session.select([]);
        Ok(())
    })
    .keys(&["Escape"]),
];

#[derive(Clone)]
pub(crate) struct Clipping {
    address: Address,
    value: Value,
    /// That of a list's item that has one.
    at: Option<Time>,
}

/// The selection without what is unwritten, or inside something else that is selected.
fn outermost(session: &Session) -> Vec<Address> {
    let selected: std::collections::HashSet<_> = session.selection().iter().collect();
    let is_outermost = |address: &&Address| outward(address).skip(1).all(|outer| !selected.contains(outer));
    let is_written = |address: &&Address| address.split_last().is_some() && session.document().get(address).is_some();
    session.selection().iter().filter(is_written).filter(is_outermost).cloned().collect()
}

fn clippings(session: &Session) -> Vec<Clipping> {
    let document = session.document();
    let clipping = |address: Address| {
        let is_timed =
            matches!(address.split_last(), Some((_, Step::Index(_)))) && document.slot(&address.key("at")).is_some();
        let at = is_timed.then(|| document.time(&address.key("at")).unwrap_or_default());
        Some(Clipping { value: document.get(&address)?.clone(), address, at })
    };
    outermost(session).into_iter().filter_map(clipping).collect()
}

fn copy(session: &mut Session) -> Outcome {
    session.clipboard =
        Some(clippings(session)).filter(|all| !all.is_empty()).ok_or("The selection has nothing to copy")?;
    session.say(format!("Copied {}", counted(session.document(), session.clipboard.iter().map(|one| &one.address))));
    Ok(())
}

/// The earliest timed thing lands on the playhead. What came from one actor, camera or light goes to the selected one.
fn paste(session: &mut Session, clippings: &[Clipping], label: &str) -> Outcome {
    let from = owner_of(&clippings.first().ok_or("The selection has nothing to copy")?.address);
    let is_parts = clippings.iter().all(|one| one.address != from && one.address.is_within(&from));
    let fits = |to: &Address| {
        clippings.iter().all(|one| session.document().slot(holder_of(&rerooted(&one.address, &from, to))).is_some())
    };
    let to = session.selected_owner().filter(|to| is_parts && fits(to)).unwrap_or_else(|| from.clone());
    if is_parts && session.document().get(&to).is_none() && to.steps().len() > 1 {
        return Err("Select what to paste onto".into());
    }
    let moved = |one: &Clipping| Clipping { address: rerooted(&one.address, &from, &to), ..one.clone() };
    let mut clippings: Vec<_> = clippings.iter().map(|one| if is_parts { moved(one) } else { one.clone() }).collect();
    if clippings.iter().any(|one| session.is_locked(&one.address)) {
        return Err("This track is locked".into());
    }
    // In order of time, so that no item moves one that is already in its place.
    clippings.sort_by_key(|one| one.at);
    let (keying, start) = (session.keying(), clippings.iter().find_map(|one| one.at).unwrap_or_default());
    let pasted: Vec<_> =
        session.attempt(label, |document| clippings.iter().map(|one| put(document, one, keying, start)).collect())?;
    session.select(pasted);
    Ok(())
}

fn holder_of(address: &Address) -> &Address {
    address.split_last().map_or(address, |(holder, _)| holder)
}

fn put(
    document: &mut Document,
    Clipping { address, value, at }: &Clipping,
    keying: Keying,
    start: Time,
) -> Outcome<Address> {
    let holder = holder_of(address);
    let by = keying.time_of(document, holder) - start;
    let place = match (at, address.split_last()) {
        (Some(at), _) if document.slot(holder).is_some_and(|slot| slot.is_keyable()) => {
            document.set_key(holder, *at + by, false.into())?
        }
        (Some(at), _) => tracks::edit::add(document, holder, *at + by, Vec::new())?,
        (None, Some((_, Step::Index(_)))) => {
            let place = holder.index(document.get(holder).and_then(Value::as_list).map_or(0, <[_]>::len));
            document.insert(&place, value.clone()).map(|()| place)?
        }
        (None, Some((_, Step::Key(name)))) if matches!(kind_at(document, holder), Some(Kind::Named(_))) => {
            unused_entry(document, holder, name)
        }
        _ => address.clone(),
    };
    document.set(&place, value.clone())?;
    if let Some(at) = at {
        let (before, mut times) = (document.clone(), vec![(place.key("at"), *at)]);
        each_place(&before, &place, |inner, kind, _| {
            times.extend(before.time(inner).filter(|_| *kind == Kind::Time).map(|time| (inner.clone(), time)))
        });
        times.into_iter().try_for_each(|(inner, time)| document.set_time(&inner, time + by))?;
    }
    if let Some(name) =
        value.get("name").and_then(Value::as_text).filter(|_| names_in(holder).next_back() != Some("events"))
    {
        let items = document.get(holder).and_then(Value::as_list).unwrap_or_default();
        let uses =
            |name: &str| items.iter().filter(|item| item.get("name").and_then(Value::as_text) == Some(name)).count();
        if let Some(unused) =
            (2..).map(|number| format!("{name}_{number}")).find(|other| uses(other) == 0).filter(|_| uses(name) > 1)
        {
            document.set(&place.key("name"), unused)?;
        }
    }
    Ok(place)
}

fn ask_name(session: &mut Session) -> Outcome {
    let address = session.selection().last().ok_or("Select something to rename")?;
    let document = session.document();
    let address = outward(address)
        .find(|address| name_of(document, address).is_some())
        .ok_or("This has no name to change")?
        .clone();
    if !session.rename_in_outliner(&address) {
        let text = name_of(session.document(), &address).unwrap_or_default();
        let (title, then) = (format!("Rename {}", label_of(session.document(), &address)), renaming(address));
        session.request(Request::Text { title, text, over: None, then });
    }
    Ok(())
}

/// The name that can be changed: an entry's own, or a `name` inside it.
pub(crate) fn name_of(document: &Document, address: &Address) -> Option<String> {
    match (address.split_last()?, document.get(address)?) {
        ((holder, Step::Key(name)), _) if matches!(kind_at(document, holder), Some(Kind::Named(_))) => {
            Some(name.to_string())
        }
        (_, value) => document
            .slot(&address.key("name"))
            .map(|_| value.get("name").and_then(Value::as_text).unwrap_or_default().into()),
    }
}

pub(crate) fn renaming(address: Address) -> Answer<str> {
    Answer::new(move |session, name: &str| session.rename(&address, name.trim()))
}

impl Session {
    /// Whatever refers to the thing follows it.
    pub fn rename(&mut self, address: &Address, name: &str) -> Outcome {
        let label = format!("Rename {}", label_of(self.document(), address));
        let Some((holder, Step::Key(_))) = address.split_last() else {
            return self.attempt(&label, |document| Ok(document.set(&address.key("name"), name)?));
        };
        self.edit(&label, |document| Ok(document.rename(address, name)?))?;
        for selected in self.selection.iter_mut().filter(|selected| selected.is_within(address)) {
            *selected = rerooted(selected, address, &holder.key(name));
        }
        Ok(())
    }
}

fn counted<'a>(document: &Document, mut addresses: impl ExactSizeIterator<Item = &'a Address>) -> String {
    match (addresses.len(), addresses.next()) {
        (1, Some(only)) => label_of(document, only),
        (count, _) => format!("{count} things"),
    }
}

fn delete(session: &mut Session) -> Outcome {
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

/// The least that can go along with a value: its key, if it is a key's, or the shot or the rig that needs it.
fn dispensable(document: &Document, address: &Address) -> Address {
    let is_needed = |address: &&Address| match (address.split_last(), document.slot(address)) {
        (Some((_, Step::Key(name))), Some(slot)) => {
            matches!(&**name, "value" | "camera" | "cutscene")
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
            let roles =
                session.cutscene().into_iter().flat_map(|cutscene| cutscene.roles()).zip(&session.frame().roles);
            let middle = roles.filter(|(role, _)| role.name() == name && takes_points).map(|(role, frame)| {
                frame.transform.translation + frame.transform.rotation * (frame.transform.scale * role.middle())
            });
            found.push((address.clone(), middle.map(rounded).next()));
        }
    });
    found
}
