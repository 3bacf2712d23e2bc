//! The editor's verbs. Each takes the document as it was before the gesture, with the sheet that was read from it.

mod clips;
mod retime;
mod ripple;

use backlot_authoring::{Address, Document, EditError, Value};
use backlot_timeline::Time;

use crate::places::items_at;
pub(crate) use clips::{set_blend, slip, split, trim_end, trim_start};
pub(crate) use retime::{scale, shift};
pub(crate) use ripple::ripple;

pub(crate) type Edit<T = ()> = Result<T, EditError>;

/// Writes a time or a length in an item's table. One that is new takes the notation of the item's `at`.
fn set_time(document: &mut Document, item: &Address, field: &str, time: Time) -> Edit {
    let address = item.key(field);
    if document.time(&address) == Some(time) {
        return Ok(());
    }
    if let (None, Some(like)) = (document.get(&address), notation(document, &item.key("at"))) {
        document.set(&address, like)?;
    }
    document.set_time(&address, time)
}

/// A time for another to be written like. Its anchor is not for copying.
fn notation(document: &Document, address: &Address) -> Option<Value> {
    document.get(address).filter(|_| document.anchor(address).is_none()).cloned()
}

/// As [`set_time`], for a length that is zero when left out.
fn set_optional_time(document: &mut Document, item: &Address, field: &str, time: Time) -> Edit {
    match time > Time::ZERO {
        true => set_time(document, item, field, time),
        false => unset(document, &item.key(field)),
    }
}

pub(crate) fn unset(document: &mut Document, address: &Address) -> Edit {
    if document.get(address).is_some() { document.remove(address).map(drop) } else { Ok(()) }
}

/// Adds an item to a list, before the first that is later, with its time written as its neighbour's is.
pub(crate) fn add(document: &mut Document, list: &Address, at: Time, fields: Vec<(&str, Value)>) -> Edit<Address> {
    let count = items_at(document, list).len();
    let time_of = |index: usize| list.index(index).key("at");
    let index = (0..count).find(|&index| document.time(&time_of(index)) > Some(at)).unwrap_or(count);
    let like = notation(document, &time_of(index.saturating_sub(1))).unwrap_or("0s".into());
    let address = list.index(index);
    document.insert(&address, Value::table([("at", like)].into_iter().chain(fields)))?;
    document.set_time(&address.key("at"), at)?;
    Ok(address)
}

/// To four significant digits, or to a thousandth where that is finer, so that dragged numbers stay short in the file.
pub(crate) fn tidy(number: f64) -> f64 {
    let decimals = (3.0 - number.abs().log10().floor()).clamp(3.0, 9.0);
    let factor = 10f64.powf(decimals);
    (number * factor).round() / factor + 0.0
}
