//! Finding things in a document, and naming them.

use backlot_authoring::schema::{Kind, TARGETS};
use backlot_authoring::{Address, Document, Step, Value};
use glam::Vec3;

use crate::paths::written_name;

/// Visits `from` and every value in it that the schema knows, outer before inner. Lists of numbers are not looked into.
pub(crate) fn each_place(document: &Document, from: &Address, mut visit: impl FnMut(&Address, &'static Kind, &Value)) {
    let mut rest: Vec<_> = document.get(from).map(|value| (from.clone(), value)).into_iter().collect();
    while let Some((address, value)) = rest.pop() {
        let Some(kind) = document.slot(&address).map(|slot| slot.kind(Some(value))) else { continue };
        visit(&address, kind, value);
        let first = rest.len();
        rest.extend(entries(Some(value)).map(|(name, inner)| (address.key(name), inner)));
        let items = value.as_list().filter(|_| matches!(kind, Kind::List(_))).unwrap_or_default();
        rest.extend(items.iter().enumerate().map(|(index, item)| (address.index(index), item)));
        rest[first..].reverse();
    }
}

/// Those of a table, and none of anything else.
pub(crate) fn entries(table: Option<&Value>) -> impl Iterator<Item = (&str, &Value)> {
    table.and_then(Value::as_table).into_iter().flat_map(|table| table.iter())
}

/// Those of the list at an address, and none of anything else.
pub(crate) fn items_at<'a>(document: &'a Document, list: &Address) -> &'a [Value] {
    document.get(list).and_then(Value::as_list).unwrap_or_default()
}

/// The names in a top-level table, such as `"cameras"`.
pub(crate) fn entry_names(document: &Document, table: &str) -> Vec<String> {
    entries(document.root().get(table)).map(|(name, _)| name.to_owned()).collect()
}

/// The keys on the way to an address, without the indices.
pub(crate) fn names_in(address: &Address) -> impl DoubleEndedIterator<Item = &str> {
    address.steps().into_iter().filter_map(|step| if let Step::Key(name) = step { Some(&**name) } else { None })
}

/// The table or list that an address is in. The top is its own.
pub(crate) fn holder_of(address: &Address) -> &Address {
    address.split_last().map_or(address, |(holder, _)| holder)
}

/// An address and all that it is inside, innermost first.
pub(crate) fn outward(address: &Address) -> impl Iterator<Item = &Address> {
    std::iter::successors(Some(address), |inner| Some(inner.split_last()?.0))
}

/// The same place under `to` as `address` is under `from`.
pub(crate) fn rerooted(address: &Address, from: &Address, to: &Address) -> Address {
    address.steps().into_iter().skip(from.steps().len()).fold(to.clone(), |outer, step| outer.then(step.clone()))
}

/// What is written at an address, or would be.
pub(crate) fn kind_at(document: &Document, address: &Address) -> Option<&'static Kind> {
    Some(document.slot(address)?.kind(document.get(address)))
}

/// What the user calls the thing at an address: its name, or what it plays or shows, or its number.
pub(crate) fn label_of(document: &Document, address: &Address) -> String {
    let text = |name| document.get(address)?.get(name)?.as_text();
    match address.split_last() {
        None => "Scene".into(),
        Some((holder, Step::Key(name))) if matches!(kind_at(document, holder), Some(Kind::Named(_))) => {
            name.to_string()
        }
        Some((_, Step::Key(name))) => match name.split('_').next() {
            Some(initials @ ("fps" | "gi" | "ik" | "lut" | "uv")) => {
                initials.to_uppercase() + &name[initials.len()..].replace('_', " ")
            }
            _ => words(name),
        },
        Some((list, Step::Index(index))) => {
            let named =
                ["name", "clip", "camera", "cutscene", "joint", "to"].into_iter().find_map(text).map(str::to_owned);
            let file = || ["file", "model"].into_iter().find_map(text).map(written_name);
            let noun = if document.is_keyed(list) { "keys" } else { names_in(list).next_back().unwrap_or_default() };
            let words_of = |value: &Value| {
                let first = value.as_table().and_then(|translations| translations.iter().next()).map(|(_, text)| text);
                Some(first.unwrap_or(value).as_text()?.replace('\n', " "))
            };
            let said = || {
                words_of(
                    document
                        .get(address)
                        .and_then(|item| if noun == "languages" { Some(item) } else { item.get("text") })?,
                )
            };
            named
                .or_else(file)
                .or_else(said)
                .unwrap_or_else(|| format!("{} {index}", words(noun.strip_suffix('s').unwrap_or("item"))))
        }
    }
}

/// An entry of `table` that is named `wanted`, with a number if that is taken. Things that can be aimed at share one
/// set of names.
pub(crate) fn unused_entry(document: &Document, table: &Address, wanted: &str) -> Address {
    let stem =
        wanted.rsplit_once('_').filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(wanted, |(stem, _)| stem);
    let targets = TARGETS.map(|name| Address::default().key(name));
    let rivals = if targets.contains(table) { &targets[..] } else { std::slice::from_ref(table) };
    let mut names = [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}_{number}")));
    table.key(
        &names.find(|name| rivals.iter().all(|rival| document.get(&rival.key(name)).is_none())).unwrap_or_default(),
    )
}

/// To a thousandth, so that files stay readable.
pub(crate) fn rounded(vector: Vec3) -> Value {
    Value::list(vector.to_array().map(|number| (f64::from(number) * 1000.0).round() / 1000.0 + 0.0))
}

/// `focal_length` as "Focal length".
pub(crate) fn words(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

/// `OLD MAN!` as `old_man`.
pub(crate) fn snake_case(text: &str) -> String {
    let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase()
}
