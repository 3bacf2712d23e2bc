//! Writes new values as TOML, laid out as a person would.

use std::fmt::Write;

use super::Value;
use super::value::number_text;

/// A list that would be wider than this gets a line for each item.
const WIDEST_LIST: usize = 100;

pub(crate) fn key_text(name: &str) -> String {
    let is_bare =
        !name.is_empty() && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter));
    if is_bare { name.into() } else { quoted(name) }
}

pub(crate) fn quoted(text: &str) -> String {
    let mut out = String::from('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' => out.extend(['\\', letter]),
            '\n' => out.push_str("\\n"),
            _ if letter.is_control() => _ = write!(out, "\\u{:04X}", u32::from(letter)),
            _ => out.push(letter),
        }
    }
    out + "\""
}

/// On one line.
pub(crate) fn inline(value: &Value) -> String {
    match value {
        Value::Bool(flag) => flag.to_string(),
        Value::Number(number) => number_text(*number),
        Value::Text(text) => quoted(text),
        Value::List(items) => format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", ")),
        Value::Table(table) if table.is_empty() => "{}".into(),
        Value::Table(table) => {
            let entries = table.iter().map(|(name, value)| format!("{} = {}", key_text(name), inline(value)));
            format!("{{ {} }}", entries.collect::<Vec<_>>().join(", "))
        }
    }
}

/// What follows `key = ` on a line of its own. Keys and clips get a line each, so that changes to them merge in git.
pub(super) fn assigned(value: &Value) -> String {
    let line = inline(value);
    match value.as_list() {
        Some(items) if is_list_of_tables(value) || line.len() > WIDEST_LIST => {
            format!("[\n{}]", items.iter().map(|item| format!("  {},\n", inline(item))).collect::<String>())
        }
        _ => line,
    }
}

/// Whether an entry of a table at `depth` (0 for the top) is written under headers and not after `=`.
pub(super) fn wants_header(value: &Value, depth: usize) -> bool {
    match value {
        Value::Table(_) => depth <= 2,
        _ => depth == 0 && is_list_of_tables(value),
    }
}

/// A table or a list of tables under headers, each after an empty line. `path` has the headers' keys.
pub(super) fn sections(path: &[String], value: &Value) -> String {
    match value {
        Value::List(items) => items.iter().map(|item| section(path, item, true)).collect(),
        table => section(path, table, false),
    }
}

/// `listed` asks for `[[path]]`.
pub(super) fn section(path: &[String], table: &Value, listed: bool) -> String {
    let (mut lines, mut below) = (String::new(), String::new());
    for (name, value) in table.as_table().into_iter().flat_map(|table| table.iter()) {
        if !listed && wants_header(value, path.len()) {
            below += &sections(&[path, &[key_text(name)]].concat(), value);
        } else {
            lines += &format!("{} = {}\n", key_text(name), assigned(value));
        }
    }
    let header = match listed {
        true => format!("\n[[{}]]\n", path.join(".")),
        false if path.is_empty() || (lines.is_empty() && !below.is_empty()) => String::new(),
        false => format!("\n[{}]\n", path.join(".")),
    };
    header + &lines + &below
}

pub(super) fn is_list_of_tables(value: &Value) -> bool {
    value.as_list().is_some_and(|items| !items.is_empty() && items.iter().all(|item| item.as_table().is_some()))
}
