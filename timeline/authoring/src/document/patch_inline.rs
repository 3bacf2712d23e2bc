//! Patches what follows `=`: single values, `[lists]` and `{ tables }`.

use std::ops::Range;

use super::align::{align_entries, align_items};
use super::parse::{Form, Spot};
use super::print::{assigned, inline, key_text};
use super::splice::Splices;
use super::{Table, Value};

/// `own_line` says that the value is a line's whole value, and so may spread over several.
pub(super) fn patch_inline(out: &mut Splices, spot: &Spot, old: &Value, new: &Value, own_line: bool) {
    let patched = match (old, new) {
        _ if old == new => true,
        (Value::List(old), Value::List(new)) => patch_list(out, spot, old, new),
        (Value::Table(old), Value::Table(new)) => patch_table(out, spot, old, new),
        (Value::Number(_), Value::Number(_)) if out.text[spot.span.clone()].contains('.') => {
            let text = inline(new);
            let point = if text.parse::<i64>().is_ok() { ".0" } else { "" };
            out.replace(spot.span.clone(), text + point);
            true
        }
        _ => false,
    };
    if !patched {
        out.replace(spot.span.clone(), if own_line { assigned(new) } else { inline(new) });
    }
}

/// False, having done nothing, when no item is kept.
fn patch_list(out: &mut Splices, spot: &Spot, old: &[Value], new: &[Value]) -> bool {
    let sources = align_items(old, new);
    if sources.iter().all(Option::is_none) {
        return false;
    }
    let spans: Vec<_> = spot.children.iter().map(|item| item.span.clone()).collect();
    let items = sources.iter().zip(new).map(|(source, item)| source.ok_or_else(|| inline(item))).collect();
    if spans.iter().all(|span| has_own_lines(out, span, spot.span.end)) {
        rearrange_lines(out, &spans, items);
    } else {
        rearrange(out, &spans, items);
    }
    for (source, item) in sources.into_iter().zip(new) {
        source.inspect(|&from| patch_inline(out, &spot.children[from], &old[from], item, false));
    }
    true
}

/// False, having done nothing, when no entry is kept or some have dotted keys.
fn patch_table(out: &mut Splices, spot: &Spot, old: &Table, new: &Table) -> bool {
    let sources = align_entries(old, new, new.iter().all(|(_, value)| value.as_table().is_some()));
    if sources.iter().all(Option::is_none) || spot.children.iter().any(|entry| entry.form != Form::Inline) {
        return false;
    }
    let (mut kept, mut added) = (Vec::new(), Vec::new());
    for (source, (name, value)) in sources.into_iter().zip(new.iter()) {
        let Some(from) = source else {
            added.push(Err(format!("{} = {}", key_text(name), inline(value))));
            continue;
        };
        if &*old.0[from].0 != name {
            out.replace(spot.children[from].key.clone(), key_text(name));
        }
        patch_inline(out, &spot.children[from], &old.0[from].1, value, false);
        kept.push(Ok(from));
    }
    kept.sort();
    let spans: Vec<_> = spot.children.iter().map(|entry| entry.key.start..entry.span.end).collect();
    rearrange(out, &spans, [kept, added].concat());
    true
}

/// An old item's index, or a new item's text. The indices rise, and there is at least one.
type Item = Result<usize, String>;

/// Adds and removes among items that commas separate.
fn rearrange(out: &mut Splices, spans: &[Range<usize>], items: Vec<Item>) {
    let (mut previous, mut leading) = (None::<usize>, String::new());
    for item in items {
        match (item, previous) {
            (Ok(index), _) => {
                let gap = spans[previous.map_or(0, |previous| previous + 1)].start..spans[index].start;
                out.replace(gap, std::mem::take(&mut leading));
                previous = Some(index);
            }
            (Err(text), Some(previous)) => out.insert(spans[previous].end, format!(", {text}")),
            (Err(text), None) => leading += &format!("{text}, "),
        }
    }
    if let (Some(previous), Some(last)) = (previous, spans.last()) {
        out.delete(spans[previous].end..last.end);
    }
}

/// Whether an item shares its lines with nothing but its comma and a comment, in a list that ends at `list_end`.
fn has_own_lines(out: &Splices, span: &Range<usize>, list_end: usize) -> bool {
    let line_end = out.line_end(span.end);
    let (after, later) = (out.text[span.end..line_end].trim(), out.text.get(line_end..list_end).unwrap_or(","));
    let rest = after.strip_prefix(',').unwrap_or(after).trim_start();
    let comma_is_elsewhere = !after.starts_with(',') && later.lines().any(|line| line.trim_start().starts_with(','));
    out.before(span.start).trim().is_empty() && (rest.is_empty() || rest.starts_with('#')) && !comma_is_elsewhere
}

/// Adds and removes whole lines, so that each item keeps its comments.
fn rearrange_lines(out: &mut Splices, spans: &[Range<usize>], items: Vec<Item>) {
    let (indent, last) = (out.before(spans[0].start), spans.len() - 1);
    let lines = |out: &Splices, index: usize| out.with_comments(spans[index].start)..out.line_end(spans[index].end);
    let last_is_followed = items.iter().rev().skip(1).any(|item| *item == Ok(last));
    if last_is_followed && !out.text[spans[last].end..].trim_start().starts_with(',') {
        out.insert(spans[last].end, ",");
    }
    let (mut next, mut at) = (0, lines(out, 0).start);
    for item in items.into_iter().chain([Ok(spans.len())]) {
        match item {
            Ok(index) => {
                (next..index).for_each(|gone| out.delete(lines(out, gone)));
                (next, at) = (index + 1, lines(out, index.min(last)).end);
            }
            Err(text) => out.insert(at, format!("{indent}{text},\n")),
        }
    }
}
