//! The Edit menu's rows for the selection, and of those cut, copy, paste and duplicate.

use backlot_authoring::schema::Kind;
use backlot_authoring::{Address, Document, Step, Value};
use backlot_timeline::Time;

use super::deleting::delete;
use super::renaming::rename_selected;
use crate::canvas::icon;
use crate::places::{each_place, holder_of, items_at, kind_at, label_of, names_in, outward, rerooted, unused_entry};
use crate::{Action, Keying, Menu, Outcome, Session, owner_of, tracks};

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
    row("edit.rename", "Rename…", rename_selected).keys(&["F2"]),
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
pub(super) fn outermost(session: &Session) -> Vec<Address> {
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
    clippings.iter().try_for_each(|one| session.refuse_if_locked(&one.address))?;
    // In order of time, so that no item moves one that is already in its place.
    clippings.sort_by_key(|one| one.at);
    let (keying, start) = (session.keying(), clippings.iter().find_map(|one| one.at).unwrap_or_default());
    let pasted: Vec<_> =
        session.attempt(label, |document| clippings.iter().map(|one| put(document, one, keying, start)).collect())?;
    session.select(pasted);
    Ok(())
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
            let place = holder.index(items_at(document, holder).len());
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
        let items = items_at(document, holder);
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

pub(super) fn counted<'a>(document: &Document, mut addresses: impl ExactSizeIterator<Item = &'a Address>) -> String {
    match (addresses.len(), addresses.next()) {
        (1, Some(only)) => label_of(document, only),
        (count, _) => format!("{count} things"),
    }
}
