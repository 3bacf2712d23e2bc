//! Tells the problems that only follow from another, which would bury their cause.

use crate::nearest::misspelling_of;
use crate::schema::{Kind, Property, Referent, TARGETS, properties};
use crate::{Document, Problem, Step, Value};

/// Whether a table of named tables holds one's keys directly, as under `[lights]` where `[lights.sun]` was meant.
pub(super) fn lacks_name(kind: &Kind, value: &Value) -> bool {
    let (Kind::Named(Kind::Table(properties)), Value::Table(table)) = (kind, value) else { return false };
    let is_property = |name: &str| properties.iter().any(|property| property.name == name);
    table.iter().any(|(name, value)| value.as_table().is_none() && is_property(name))
}

/// Drops what is said about the inside of a top-level table that has the wrong shape, and about references to names
/// that may be in such a table or in a misspelt one.
pub(crate) fn drop_follow_ons(problems: &mut Vec<Problem>, document: &Document) {
    let Some(top) = document.root().as_table().filter(|_| problems.iter().any(Problem::is_error)) else { return };
    let named = || properties().iter().filter(|property| matches!(property.kind, Kind::Named(_)));
    let is_misshapen = |property: &&Property| {
        top.get(property.name).is_some_and(|value| value.as_table().is_none() || lacks_name(&property.kind, value))
    };
    let misshapen: Vec<_> = named().filter(is_misshapen).map(|property| property.name).collect();
    let strays =
        top.iter().filter(|(name, value)| value.as_table().is_some() && named().all(|known| known.name != *name));
    let strays: Vec<_> = strays
        .filter_map(|(name, value)| Some((misspelling_of(name, named().map(|known| known.name))?, value)))
        .filter(|(meant, _)| top.get(meant).is_some())
        .collect();
    let may_be_in = |table: &str, name: &str| {
        misshapen.contains(&table) || strays.iter().any(|(meant, stray)| *meant == table && stray.get(name).is_some())
    };
    problems.retain(|problem| {
        if let [Step::Key(table), _, ..] = problem.address.steps()[..]
            && misshapen.contains(&&**table)
        {
            return false;
        }
        let value = document.get(&problem.address);
        let Some(name) = value.and_then(Value::as_text).and_then(|text| text.split('/').next()) else { return true };
        match document.slot(&problem.address).map(|slot| slot.kind(value)) {
            Some(Kind::Reference(Referent::Entry(table))) => !may_be_in(table, name),
            Some(Kind::Reference(Referent::Target)) => !TARGETS.iter().any(|table| may_be_in(table, name)),
            _ => true,
        }
    });
}
