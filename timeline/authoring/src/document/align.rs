//! Tells which parts of an edited list or table are which parts of the original.

use super::{Table, Value};

/// The most pairs of items that are compared. Beyond it, the changed middle of a list is paired in order.
const MOST_COMPARISONS: usize = 4_000_000;

/// For each new item, the old one that it is or replaces. The indices rise.
pub(crate) fn align_items(old: &[Value], new: &[Value]) -> Vec<Option<usize>> {
    if old.len() == new.len() && old.iter().all(|item| item.as_number().is_some()) {
        return (0..old.len()).map(Some).collect();
    }
    let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let (old_end, new_end) = (old.len() - end, new.len() - end);
    let middle = common_items(&old[start..old_end], &new[start..new_end]);
    let same = middle.into_iter().map(|(from, to)| (start + from, start + to)).chain([(old_end, new_end)]);

    let mut sources: Vec<_> = (0..start).map(Some).collect();
    let mut next = start;
    for (from, to) in same {
        let changed = (next..from).map(Some).chain(std::iter::repeat(None));
        sources.extend(changed.take(to - sources.len()));
        sources.push(Some(from));
        next = from + 1;
    }
    sources.truncate(new_end);
    sources.extend((old_end..old.len()).map(Some));
    sources
}

/// A longest common subsequence, as pairs of indices.
fn common_items(old: &[Value], new: &[Value]) -> Vec<(usize, usize)> {
    if old.len().saturating_mul(new.len()) > MOST_COMPARISONS {
        return Vec::new();
    }
    let mut longest = vec![vec![0u32; new.len() + 1]; old.len() + 1];
    for (from, a) in old.iter().enumerate().rev() {
        for (to, b) in new.iter().enumerate().rev() {
            let skipping = longest[from + 1][to].max(longest[from][to + 1]);
            longest[from][to] = if a == b { longest[from + 1][to + 1] + 1 } else { skipping };
        }
    }
    let (mut pairs, mut from, mut to) = (Vec::new(), 0, 0);
    while from < old.len() && to < new.len() {
        if old[from] == new[to] {
            pairs.push((from, to));
            (from, to) = (from + 1, to + 1);
        } else if longest[from + 1][to] >= longest[from][to + 1] {
            from += 1;
        } else {
            to += 1;
        }
    }
    pairs
}

/// For each new entry, the old one with its name, or else the one that it looks renamed from.
///
/// New entries can only be written after the others, so where `ordered`, every entry from the first that is new or out
/// of order counts as new.
pub(super) fn align_entries(old: &Table, new: &Table, ordered: bool) -> Vec<Option<usize>> {
    let mut sources: Vec<_> = new.iter().map(|(name, _)| old.position(name)).collect();
    for (index, (_, value)) in new.iter().enumerate() {
        if sources[index].is_none() {
            let after = sources[..index].iter().flatten().max().map_or(0, |last| last + 1);
            let before = sources[index..].iter().flatten().next().map_or(old.len(), |next| *next);
            let gone = (after..before).filter(|from| !sources.contains(&Some(*from)));
            let likeness = |from: usize| shared(&old.0[from].1, value);
            sources[index] = gone.filter(|&from| likeness(from) > 0).min_by_key(|&from| usize::MAX - likeness(from));
        }
    }
    if ordered {
        let in_order =
            |index: &usize| sources[*index].is_some() && (*index == 0 || sources[index - 1] < sources[*index]);
        let kept = (0..sources.len()).take_while(in_order).count();
        sources[kept..].fill(None);
    }
    sources
}

/// How many entries two tables have in common; anything else has all or nothing.
fn shared(old: &Value, new: &Value) -> usize {
    let common = |table: &Table| table.iter().filter(|(name, value)| new.get(name) == Some(*value)).count();
    if old == new { usize::MAX } else { old.as_table().map_or(0, common) }
}
