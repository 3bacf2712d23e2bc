//! Turns the text that was read into one that holds the edited values, touching as little as it can.

use std::ops::Range;

use super::align::{align_entries, align_items};
use super::parse::{Form, Spot, parse};
use super::patch_inline::patch_inline;
use super::print::{assigned, is_list_of_tables, key_text, section, sections, wants_header};
use super::splice::Splices;
use super::{Origin, Table, Value};

pub(super) fn patched(origin: &Origin, new: &Value) -> String {
    let (Some(old_top), Some(new_top)) = (origin.root.as_table(), new.as_table().filter(|_| origin.root != *new))
    else {
        return origin.text.clone();
    };
    let newline = if origin.text.split('\n').next().is_some_and(|line| line.ends_with('\r')) { "\r\n" } else { "\n" };
    let is_open = !origin.text.is_empty() && !origin.text.ends_with('\n');
    let whole = format!("{}{}", origin.text, if is_open { newline } else { "" });
    let mut out = Splices::new(&whole);
    patch_table(&mut out, &origin.spot, old_top, new_top, &Home::default());
    let text = out.apply(newline);
    let text = text.strip_suffix(newline).filter(|_| is_open).unwrap_or(&text);
    // No layout, however strange, may cost a value: the last resort is to write the file afresh.
    match parse(text) {
        Ok((read, _)) if says_the_same(&read, new, 0) => text.into(),
        _ => section(&[], new, false).replace('\n', newline),
    }
}

/// Apart from the order of a table's keys, and from what is needless.
fn says_the_same(a: &Value, b: &Value, depth: usize) -> bool {
    let covers =
        |a: &Table, b: &Value| a.iter().all(|(name, value)| b.get(name).is_some() || is_needless(name, value, depth));
    match (a, b) {
        _ if a == b => true,
        (Value::List(a), Value::List(b)) => {
            a.len() == b.len() && a.iter().zip(&**b).all(|(a, b)| says_the_same(a, b, depth + 1))
        }
        (Value::Table(first), Value::Table(second)) => {
            let agrees = |(name, a)| b.get(name).is_none_or(|b| says_the_same(a, b, depth + 1));
            covers(first, b) && covers(second, a) && first.iter().all(agrees)
        }
        _ => false,
    }
}

/// An empty table or list at the top says nothing, but for the tables that turn something on by being there.
fn is_needless(name: &str, value: &Value, depth: usize) -> bool {
    let is_empty = matches!(value, Value::List(_) | Value::Table(_)) && value.children().next().is_none();
    depth == 0 && is_empty && !["stars", "fog"].contains(&name)
}

/// How to name the entries of a table that is written as lines.
#[derive(Clone, Default)]
struct Home {
    /// The table's keys from the top.
    path: Vec<String>,
    /// For a dotted table, what each of its lines starts with.
    prefix: String,
    /// Whether it is within a `[[list]]`.
    listed: bool,
}

impl Home {
    fn inside(&self, name: &str, form: Form) -> Self {
        let prefix = if form == Form::Dotted { format!("{}{}.", self.prefix, key_text(name)) } else { String::new() };
        Self {
            path: [&self.path[..], &[key_text(name)]].concat(),
            prefix,
            listed: self.listed || form == Form::Headers,
        }
    }

    fn align(&self, old: &Table, new: &Table) -> Vec<Option<usize>> {
        // The order of named tracks matters: the first camera is the default.
        align_entries(old, new, self.path.len() == 1 && new.iter().all(|(_, value)| value.as_table().is_some()))
    }
}

fn patch_table(out: &mut Splices, spot: &Spot, old: &Table, new: &Table, home: &Home) {
    let (mut lines, mut below, mut kept) = (String::new(), String::new(), vec![false; old.len()]);
    for (source, (name, value)) in home.align(old, new).into_iter().zip(new.iter()) {
        if let Some(from) = source
            && patch_entry(
                out,
                &spot.children[from],
                &old.0[from].1,
                value,
                &home.inside(name, spot.children[from].form),
            )
        {
            kept[from] = true;
            if &*old.0[from].0 != name {
                rename(out, &spot.children[from], 0, &key_text(name));
            }
        } else if is_needless(name, value, home.path.len()) {
            continue;
        } else if spot.form != Form::Dotted && !home.listed && wants_header(value, home.path.len()) {
            below += &sections(&home.inside(name, Form::Header).path, value);
        } else {
            lines += &format!("{}{} = {}\n", home.prefix, key_text(name), assigned(value));
        }
    }
    spot.children.iter().zip(kept).filter(|(_, kept)| !kept).for_each(|(gone, _)| remove(out, gone));

    let end = if spot.form == Form::Top { out.text.len() } else { out.line_end(end_of(spot)) };
    match last_line(spot) {
        _ if lines.is_empty() => {}
        Some(last) => out.insert(out.line_end(last), lines),
        None if spot.form == Form::Top => out.insert(0, lines),
        None => out.insert(end, format!("\n[{}]\n{lines}", home.path.join("."))),
    }
    out.insert(end, below);
}

/// False, having done nothing, when the new value cannot take the old one's form.
fn patch_entry(out: &mut Splices, spot: &Spot, old: &Value, new: &Value, home: &Home) -> bool {
    match (spot.form, old, new) {
        _ if old == new => {}
        (Form::Inline, ..) => patch_inline(out, spot, old, new, true),
        (Form::Headers, Value::List(old), Value::List(items)) if is_list_of_tables(new) => {
            patch_headers(out, spot, old, items, home);
        }
        // With no entry left, a table that has no header of its own would be gone from the text.
        (form, Value::Table(old), Value::Table(new)) if form == Form::Header || !new.is_empty() => {
            patch_table(out, spot, old, new, home);
        }
        _ => return false,
    }
    true
}

fn patch_headers(out: &mut Splices, spot: &Spot, old: &[Value], new: &[Value], home: &Home) {
    let sources = align_items(old, new);
    let mut at = out.with_gap(spot.children[0].span.start);
    for (source, item) in sources.iter().zip(new) {
        match *source {
            Some(from) => {
                patch_entry(out, &spot.children[from], &old[from], item, home);
                at = out.line_end(end_of(&spot.children[from]));
            }
            None => out.insert(at, section(&home.path, item, true)),
        }
    }
    let mut kept = sources.into_iter().flatten().peekable();
    for (index, item) in spot.children.iter().enumerate() {
        if kept.next_if_eq(&index).is_none() {
            remove(out, item);
        }
    }
}

/// Takes out every line of an entry, with the comments on and directly above them.
fn remove(out: &mut Splices, spot: &Spot) {
    match (spot.form, last_line(spot)) {
        (Form::Inline, _) => return out.delete(out.with_comments(spot.key.start)..out.line_end(spot.span.end)),
        (Form::Header, Some(last)) => out.delete(out.with_gap(spot.span.start)..out.line_end(last)),
        _ => {}
    }
    spot.children.iter().for_each(|child| remove(out, child));
}

/// Rewrites a name in every header and dotted key that mentions it. `spot` is `depth` keys beneath the named entry.
fn rename(out: &mut Splices, spot: &Spot, depth: usize, key: &str) {
    let written: Range<usize> = match spot.form {
        Form::Inline => out.line_start(spot.key.start)..spot.key.end,
        Form::Header => spot.span.clone(),
        _ => 0..0,
    };
    if let Some(part) = out.key_parts(written).into_iter().rev().nth(depth) {
        out.replace(part, key);
    }
    let step = usize::from(spot.form != Form::Headers);
    spot.children.iter().filter(|_| spot.form != Form::Inline).for_each(|child| rename(out, child, depth + step, key));
}

/// The end of the last of a table's own lines, or else of its header.
fn last_line(spot: &Spot) -> Option<usize> {
    let lines = spot.children.iter().filter_map(|child| match child.form {
        Form::Inline => Some(child.span.end),
        Form::Dotted => last_line(child),
        _ => None,
    });
    lines.max().or((spot.form == Form::Header).then_some(spot.span.end))
}

/// The end of the last thing that belongs to a table, the tables beneath it included.
fn end_of(spot: &Spot) -> usize {
    spot.children.iter().filter(|_| spot.form != Form::Inline).map(end_of).fold(spot.span.end, usize::max)
}
