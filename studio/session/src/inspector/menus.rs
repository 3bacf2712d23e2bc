//! What else can be done to a row.

use backlot_authoring::schema::{Kind, Referent};
use backlot_authoring::{Address, Step, Value};

use super::rows::kind_of;
use super::{choices, fresh, writing};
use crate::canvas::icon;
use crate::editing::renaming::ask_new_name;
use crate::places::{kind_at, rounded};
use crate::{Item, Outcome, Panel, Session};

static UNIFORM_OR_NOT: [Kind; 2] = [Kind::Scale, Kind::Vec3];

fn item(
    label: impl Into<String>,
    address: &Address,
    run: impl Fn(&mut Session, &Address) -> Outcome + 'static,
) -> Item {
    let address = address.clone();
    Item::new(label, move |session| run(session, &address))
}

pub(super) fn of_row(session: &Session, address: &Address) -> Vec<Item> {
    let (document, mut items) = (session.document(), alternatives(session, address));
    items.extend((!items.is_empty()).then(Item::divider));
    if document.is_keyed(address) {
        items.push(
            item("Show the curve", address, |session, address| {
                session.select([address.clone()]);
                session.show(Panel::Curves)
            })
            .icon(icon::CURVE),
        );
        items.push(item("Remove all keys", address, |session, address| {
            let value = session.value(address).ok_or("The keys cannot be read")?;
            writing::replace(session, address, value)
        }));
    }
    let is_member = match address.split_last() {
        Some((list, &Step::Index(index))) => {
            let others = [("Move up", index.wrapping_sub(1)), ("Move down", index + 1)];
            for (label, other) in others.into_iter().filter(|(_, other)| document.get(&list.index(*other)).is_some()) {
                let other = list.index(other);
                items.push(item(label, address, move |session, address| {
                    session.refuse_if_locked(address)?;
                    session.edit(label, |document| {
                        Ok(document.remove(address).and_then(|value| document.insert(&other, value))?)
                    })
                }));
            }
            true
        }
        Some((holder, Step::Key(_))) if matches!(kind_at(document, holder), Some(Kind::Named(_))) => {
            items.push(item("Rename…", address, |session, address| ask_new_name(session, address.clone())));
            true
        }
        _ => false,
    };
    let reset = item(if is_member { "Remove" } else { "Reset" }, address, writing::reset).icon(if is_member {
        icon::TRASH
    } else {
        icon::UNDO
    });
    items.push(Item { command: reset.command.clone().filter(|_| document.get(address).is_some()), ..reset });
    items
}

/// The ways to give a property that something else stands in for.
pub(super) fn instead(session: &Session, address: &Address) -> Vec<Item> {
    let kinds = session.document().slot(address).map_or(&[][..], |slot| slot.kind(None).options());
    let row = |kind: &'static Kind| {
        item(format!("Give {} instead", noun(kind)), address, move |session, address| {
            match fresh::as_it_stands(session, address) {
                Some(value) => writing::replace(session, address, value),
                None => convert(session, address, kind),
            }
        })
    };
    kinds.iter().map(row).collect()
}

/// The other ways in which the value may be written.
fn alternatives(session: &Session, address: &Address) -> Vec<Item> {
    let Some(slot) = session.document().slot(address) else { return Vec::new() };
    let value = session.value(address);
    let (kinds, now) = match (slot.kind(None), &value) {
        (Kind::OneOf(kinds), _) => (*kinds, value.as_ref().map(|value| kind_of(slot, Some(value)))),
        (Kind::Scale, value) => {
            (&UNIFORM_OR_NOT[..], Some(&UNIFORM_OR_NOT[usize::from(matches!(value, Some(Value::List(_))))]))
        }
        _ => return Vec::new(),
    };
    let row = |kind: &'static Kind| {
        item(format!("Give {}", noun(kind)), address, move |session, address| convert(session, address, kind))
            .checked(now == Some(kind))
    };
    kinds.iter().map(row).collect()
}

fn noun(kind: &Kind) -> String {
    match kind {
        Kind::Bool => "on or off".into(),
        Kind::Scale => "one number".into(),
        Kind::Choice(_) => "a preset…".into(),
        Kind::Reference(Referent::Target) => "an actor or a joint…".into(),
        Kind::Table(_) => "more detail".into(),
        Kind::List(_) => "several".into(),
        _ => kind.describe().replace('`', ""),
    }
}

/// Keeps what it can of the value: as the first of a list, as the part that a table requires, or the other way.
fn convert(session: &mut Session, address: &Address, kind: &'static Kind) -> Outcome {
    let now = session.value(address);
    let kept = match (kind, now) {
        (Kind::Choice(_) | Kind::Reference(_) | Kind::File(_), _) => {
            return choices::offer(session, address, kind, None);
        }
        (Kind::Vec3, Some(Value::Number(number))) => Some(Value::list([number; 3])),
        (Kind::Vec3, Some(Value::Text(target))) => {
            session.middle_of(target.split('/').next().unwrap_or_default()).map(rounded)
        }
        (Kind::Vec3, Some(table @ Value::Table(_))) => table.get("position").cloned(),
        (Kind::Scale, Some(Value::List(items))) => items.first().cloned(),
        (Kind::Named(_), one) if session.document().slot(address).is_some_and(|slot| slot.property().translated) => {
            let first = *session.document().languages().first().ok_or("Add a language first, from the Play menu")?;
            Some(
                one.clone()
                    .filter(|one| one.as_table().is_some())
                    .unwrap_or_else(|| Value::table(one.map(|one| (first, one)))),
            )
        }
        (Kind::List(_), Some(one @ Value::Text(_))) => Some(Value::list([one])),
        (Kind::Table([first, ..]), Some(part)) if first.required && first.kind.fits(&part, true) => {
            Some(Value::table([(first.name, part)]))
        }
        (_, same) => same.filter(|same| kind.fits(same, true)),
    };
    let value = kept.or_else(|| fresh::value(session, address, kind)).ok_or("There is nothing to put here yet")?;
    session.inspector.reveal(address);
    writing::set(session, address, value)
}
