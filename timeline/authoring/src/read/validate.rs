//! Holds a document against the schema: unknown and missing keys, kinds, limits and the order of keys.

use super::cascade::lacks_name;
use super::{Reader, leaf};
use crate::nearest::{misspelling_of, unknown};
use crate::schema::{Kind, Property, choice, stands_for};
use crate::{Problem, Step, Table, Value};

const MOST_NAMES: usize = 10_000;
const MOST_ITEMS: usize = 1_000_000;

/// Reports everything that the schema alone can tell.
pub(crate) fn validate(top: &Reader) {
    check(top, 0);
}

/// `depth` is 1 for `[sky]` or `[[events]]`, and 2 for `[actors.NAME]`.
fn check(reader: &Reader, depth: usize) {
    let (Some(value), Some(slot)) = (reader.value, reader.slot) else { return };
    let kind = slot.kind(Some(value));
    let inside = |child: Reader| match (depth, kind) {
        (0, _) | (1, Kind::Named(_)) => child.memo((), || check(&child, depth + 1)),
        _ => check(&child, depth + 1),
    };
    match (kind, value) {
        (Kind::Table(properties), Value::Table(table)) => check_table(reader, properties, table, inside),
        (Kind::Named(_), Value::Table(table)) if table.len() > MOST_NAMES => {
            reader.error(format!("{} has {} entries; the limit is {MOST_NAMES}", reader.label(), table.len()));
        }
        (Kind::Named(_), _) if lacks_name(kind, value) => {
            let problem = Problem::error(format!("each of the {} needs a name", reader.label()));
            reader.report(problem.with_help(format!("start each one with `[{}.NAME]`", reader.address)));
        }
        (Kind::Named(_), Value::Table(_)) => reader.entries().for_each(|(name, entry)| {
            if depth == 1 && !is_name(name) {
                let problem = Problem::error(format!("`{name}` cannot be a name"));
                entry.report(problem.with_help("a name is not empty and has no `/`").on_key());
            }
            inside(entry);
        }),
        (Kind::List(_), Value::List(items)) if items.len() > MOST_ITEMS => {
            reader.error(format!("{} has {} items; the limit is {MOST_ITEMS}", reader.label(), items.len()));
        }
        (Kind::List(_), Value::List(_)) => {
            reader.items().for_each(inside);
            if slot.holds_keys(value) {
                check_key_order(reader);
            }
        }
        (Kind::Choice(choices), Value::Text(text)) if choice(choices, text).is_none() => {
            reader.report(unknown(slot.property().name, text, *choices));
        }
        _ => {
            if let Err(complaint) = check_leaf(reader, kind, value) {
                let problem = Problem::error(format!("{} {complaint}", reader.label()));
                reader.report(Problem { help: hint(reader, kind, value), ..problem });
            }
        }
    }
}

/// A `/` would make `"actor/joint"` ambiguous.
pub(crate) fn is_name(name: &str) -> bool {
    !name.trim().is_empty() && !name.contains('/')
}

fn check_table<'a>(reader: &Reader<'a>, properties: &'static [Property], table: &Table, inside: impl Fn(Reader<'a>)) {
    let names = || properties.iter().map(|property| property.name);
    let mut stood_for = Vec::new();
    for (name, entry) in reader.entries() {
        if entry.slot.is_some() {
            inside(entry);
            continue;
        }
        if reader.context.is_overwhelmed() {
            return;
        }
        let problem = unknown("key", name, names()).on_key();
        // A line that was meant for the top lands in the last table when it is added at the end of the file.
        let is_stray = ["format", "fps", "duration"].contains(&name) && misspelling_of(name, names()).is_none();
        entry.report(if is_stray {
            problem.with_help("the file's own keys go above its first table")
        } else {
            problem
        });
        if let Some(meant) = stands_for(name, properties, table) {
            stood_for.push(meant);
            let entry = reader.get(meant);
            if entry.value.is_some_and(|value| entry.kind().is_some_and(|kind| kind.fits(value, false))) {
                inside(entry);
            }
        }
    }
    let lacks = |name: &str| table.get(name).is_none() && !stood_for.contains(&name);
    for property in properties.iter().filter(|property| property.required && lacks(property.name)) {
        let problem = Problem::error(format!("{} has no `{}`", reader.label(), property.name));
        reader.report(problem.with_help(format!("`{}`: {}", property.name, property.help)).on_key());
    }
}

fn is_for_the_game(step: &Step) -> bool {
    matches!(step, Step::Key(name) if ["values", "payload"].contains(&&**name))
}

fn check_leaf(reader: &Reader, kind: &Kind, value: &Value) -> Result<(), leaf::Complaint> {
    let limits = reader.limits(kind);
    match kind {
        Kind::Number | Kind::Integer => leaf::number(value, kind, limits).map(drop),
        Kind::Vec2 | Kind::Vec3 | Kind::Scale | Kind::Color => leaf::vector(value, kind, limits).map(drop),
        // Whether a timecode exists cannot be told while the frame rate itself is wrong.
        Kind::Time | Kind::Duration if !reader.context.timing.has_rate && is_timecode(value) => Ok(()),
        Kind::Time | Kind::Duration => leaf::time(value, kind, limits, reader.frame_rate()).map(drop),
        Kind::FrameRate => leaf::frame_rate(value).map(drop),
        // What a designer tells the game may be empty.
        Kind::Text if reader.address.steps().into_iter().any(is_for_the_game) && value.as_text().is_some() => Ok(()),
        Kind::Text | Kind::File(_) | Kind::Reference(_) if value.as_text() == Some("") => Err("is empty".into()),
        _ if kind.fits(value, true) => Ok(()),
        _ => Err(leaf::mismatch(kind, value)),
    }
}

fn is_timecode(value: &Value) -> bool {
    value.as_text().is_some_and(|text| text.contains([':', ';']))
}

/// For the slips that people often make.
fn hint(reader: &Reader, kind: &Kind, value: &Value) -> Option<String> {
    let at_top = reader.address.split_last().and_then(|(above, step)| above.split_last().is_none().then_some(step));
    match (kind, value, at_top) {
        (Kind::List(_), Value::Table(_), Some(Step::Key(name))) => Some(format!("start each one with `[[{name}]]`")),
        (Kind::Named(_), Value::List(_), Some(Step::Key(name))) => Some(format!("start each one with `[{name}.NAME]`")),
        (Kind::Table(_), Value::List(_), Some(Step::Key(name))) => Some(format!("start it with `[{name}]`")),
        (_, Value::Table(_), _) if reader.slot?.is_keyable() => {
            Some("keys go in a list: `[{ at = \"0s\", value = ... }]`".into())
        }
        (_, Value::List(items), _) if items.first()?.get("at").is_some() => Some("it cannot be keyed".into()),
        (Kind::Number | Kind::Integer | Kind::Scale, Value::Text(text), _) if text.parse::<f64>().is_ok() => {
            Some("leave the quotes out".into())
        }
        _ => None,
    }
}

fn check_key_order(keys: &Reader) {
    if keys.items().next().is_none() {
        keys.report(Problem::error(format!("{} has no keys", keys.label())).with_help("give it a key or a constant"));
    }
    let mut timed = keys.items().map(|key| key.get("at")).filter_map(|at| Some((at.time()?, at)));
    let Some((mut previous, _)) = timed.next() else { return };
    for (time, at) in timed {
        if time < previous {
            let problem = Problem::warning(format!("keys out of order: this one at {time} follows one at {previous}"));
            at.report(problem.with_help("they play in order of time"));
        } else if time == previous {
            let problem = Problem::warning(format!("two keys are at the same time, {time}"));
            at.report(problem.with_help("the value jumps to the later key's"));
        }
        previous = time;
    }
}
