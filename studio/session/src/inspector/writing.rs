//! How a row's new value reaches the document, for everything selected that has the row.

use backlot_authoring::schema::Kind;
use backlot_authoring::{Address, Document, Step, Value};
use backlot_timeline::Time;

use super::{fresh, rows, subject, subject_of};
use crate::editing::deleting::take_out;
use crate::places::{holder_of, kind_at, names_in, rerooted};
use crate::{Outcome, Session};

/// Properties that stand in place of each other. Writing one removes the rest.
const RIVALS: [&[&str]; 5] = [
    &["position", "rail", "follow", "orbit"],
    &["rotation", "aim", "aim_rail", "aim_along_rail", "group"],
    &["focus", "focus_distance"],
    &["camera", "cutscene"],
    &["at", "width"],
];

/// The selected tables of the same kind as the one that is shown, that one among them.
pub(super) fn peers(session: &Session) -> Vec<Address> {
    let (document, shown) = (session.document(), subject(session));
    let sort = |table: &Address| (document.slot(table).map(|slot| slot.property().help), table.steps().len());
    let (wanted, mut seen) = (sort(&shown), std::collections::HashSet::new());
    let others =
        session.selection().iter().map(|selected| subject_of(session, selected)).filter(|other| sort(other) == wanted);
    [shown.clone()].into_iter().chain(others).filter(|peer| seen.insert(peer.clone())).collect()
}

/// The same row of each peer that has it.
fn targets(session: &Session, address: &Address) -> Outcome<Vec<Address>> {
    let (shown, document) = (subject(session), session.document());
    let has_holder = |target: &Address| {
        target == address || target.split_last().is_some_and(|(holder, _)| document.get(holder).is_some())
    };
    let all = peers(session).into_iter().map(|peer| rerooted(address, &shown, &peer)).filter(has_holder);
    let free: Vec<_> = all.filter(|target| !session.is_locked(target)).collect();
    if free.is_empty() { Err("This track is locked".into()) } else { Ok(free) }
}

/// What is written in this property's place.
pub(super) fn rivals_of(document: &Document, address: &Address) -> Vec<Address> {
    let Some((holder, Step::Key(name))) = address.split_last() else { return Vec::new() };
    // A crowd that follows someone still starts at its `position`.
    if names_in(address).next() == Some("extras") {
        return Vec::new();
    }
    // An actor may have a `position` beside its rail, as an offset from it.
    if matches!(names_in(address).collect::<Vec<_>>()[..], ["actors", _, "position"]) && document.get(address).is_some()
    {
        return Vec::new();
    }
    let is_table = matches!(kind_at(document, holder), Some(Kind::Table(_)));
    let names = RIVALS.into_iter().filter(|rivals| is_table && rivals.contains(&&**name)).flatten();
    let is_written = |rival: &Address| document.get(rival).is_some_and(|value| value.as_bool() != Some(false));
    names.map(|rival| holder.key(rival)).filter(|rival| rival != address && is_written(rival)).collect()
}

fn displace_rivals(document: &mut Document, address: &Address) -> Outcome {
    rivals_of(document, address).iter().try_for_each(|rival| take_out(document, rival))
}

pub(super) fn label(address: &Address) -> String {
    format!("Set {address}")
}

/// `change` is given what each target is at the playhead.
pub(super) fn preview(session: &mut Session, address: &Address, change: impl Fn(Option<Value>) -> Value) -> Outcome {
    let (targets, keying) = (targets(session, address)?, session.keying());
    session.preview(|document| {
        targets.iter().try_for_each(|target| {
            let value = change(document.value_at(target, keying.time_of(document, target)));
            displace_rivals(document, target)?;
            keying.set(document, target, value)
        })
    })
}

/// A moment is set for the shown thing only, and a key stays between its neighbours.
pub(super) fn preview_time(session: &mut Session, address: &Address, mut time: Time) -> Outcome {
    let (mut targets, document) = (targets(session, address)?, session.document());
    if kind_at(document, address) == Some(&Kind::Time) {
        targets.truncate(1);
    }
    if let Some((keys, &Step::Index(index))) = address.split_last().and_then(|(key, _)| key.split_last())
        && document.is_keyed(keys)
    {
        let of = |index: Option<usize>| document.time(&keys.index(index?).key("at"));
        time = time.min(of(Some(index + 1)).unwrap_or(time)).max(of(index.checked_sub(1)).unwrap_or(-Time::LIMIT));
    }
    session.preview(|document| {
        targets
            .iter()
            .try_for_each(|target| displace_rivals(document, target).and(Ok(document.set_time(target, time)?)))
    })
}

/// Commits what `preview` shows, unless the compiler finds a new error in that very value.
pub(super) fn checked(
    session: &mut Session,
    address: &Address,
    preview: impl FnOnce(&mut Session) -> Outcome,
) -> Outcome {
    let errors = |session: &Session| -> Vec<String> {
        let here = session.problems().iter().filter(|problem| problem.is_error() && problem.address.is_within(address));
        here.map(|problem| problem.message.clone()).collect()
    };
    let before = errors(session);
    preview(session)?;
    if let Some(error) = errors(session).into_iter().find(|error| !before.contains(error)) {
        session.cancel();
        return Err(error.into());
    }
    session.commit(&label(address));
    Ok(())
}

pub(super) fn set(session: &mut Session, address: &Address, value: Value) -> Outcome {
    preview(session, address, |_| value.clone())?;
    session.commit(&label(address));
    Ok(())
}

/// Writes a constant, whether or not there are keys, and whatever auto-key says.
pub(super) fn replace(session: &mut Session, address: &Address, value: Value) -> Outcome {
    targets(session, address)?;
    session.edit(&label(address), |document| displace_rivals(document, address).and(Ok(document.set(address, value)?)))
}

pub(super) fn reset(session: &mut Session, address: &Address) -> Outcome {
    let is_own = |name: &str| matches!(address.split_last(), Some((_, Step::Key(last))) if **last == *name);
    let document = session.document();
    let is_required = document.slot(address).is_some_and(|it| it.property().required && is_own(it.property().name));
    if is_required || (is_own("value") && document.is_keyed(holder_of(holder_of(address)))) {
        return Err("This cannot be left out".into());
    }
    let targets = targets(session, address)?;
    if matches!(address.split_last(), Some((list, Step::Index(_))) if names_in(list).next_back() == Some("points")) {
        // Pins count a rail's points, so they must follow.
        session.select(targets);
        return session.delete_rail_points();
    }
    session.edit(&format!("Remove {address}"), |document| {
        targets.iter().try_for_each(|target| take_out(document, target))
    })?;
    session.prune_selection();
    Ok(())
}

/// A property with no value is given one to key.
pub(super) fn toggle_key(session: &mut Session, address: &Address) -> Outcome {
    targets(session, address)?;
    if session.document().get(address).is_some() {
        return session.toggle_key(address);
    }
    let kind = session.document().slot(address).map(|slot| rows::kind_of(slot, None));
    let value =
        session.value(address).or_else(|| fresh::value(session, address, kind?)).ok_or("Choose a value first")?;
    let time = session.keying().time_of(session.document(), address);
    session.edit(&format!("Key {address}"), |document| {
        displace_rivals(document, address)?;
        Ok(document.set_key(address, time, value).map(drop)?)
    })
}
