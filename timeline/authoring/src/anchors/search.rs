//! Finds a document's anchored times, without looking again into tracks that had none.

use std::collections::HashMap;
use std::sync::Arc;

use backlot_timeline::FrameRate;

use crate::schema::{Kind, Slot};
use crate::{Address, Document, Value};

/// A shorter list is looked through faster than it is remembered.
const LONG: usize = 16;

/// Tables and lists with no anchor in them, by where they are in memory. Holding them keeps that from being reused.
#[derive(Default)]
pub(super) struct Plain(HashMap<usize, Value>);

struct Search<F> {
    rate: FrameRate,
    known: Plain,
    plain: Plain,
    found: usize,
    change: F,
}

impl Document {
    /// A copy in which each anchored time is what `change` gives for it, if anything.
    pub(super) fn with_anchors(&self, change: impl FnMut(&Address, &Arc<str>) -> Option<Value>) -> Self {
        let known = std::mem::take(&mut self.cache().plain);
        let mut search = Search { rate: self.frame_rate(), known, plain: Plain::default(), found: 0, change };
        let root = search.within(self.root(), Slot::top(), &Address::default(), 0);
        self.cache().plain = search.plain;
        Self { root: root.unwrap_or_else(|| self.root().clone()), ..self.clone() }
    }
}

impl<F: FnMut(&Address, &Arc<str>) -> Option<Value>> Search<F> {
    /// `None` when nothing changed.
    fn within(&mut self, value: &Value, slot: Slot, address: &Address, depth: usize) -> Option<Value> {
        let identity = match value {
            Value::Text(text) if matches!(slot.kind(Some(value)), Kind::Time | Kind::Duration) => {
                self.found += 1;
                return (self.change)(address, text);
            }
            // Only tracks: a hit on a table above them would make the search forget all that is inside it.
            Value::Table(table) => (depth == 2).then_some(Arc::as_ptr(table).addr()),
            Value::List(items) => (items.len() >= LONG).then_some(Arc::as_ptr(items).addr()),
            _ => return None,
        };
        let (before, mut copy) = (self.found, None);
        if identity.is_none_or(|identity| !self.known.0.contains_key(&identity)) {
            for (index, (step, child)) in value.children().enumerate() {
                let slot = self.may_hold_one(child).then(|| slot.child(Some(value), &step)).flatten();
                let Some(child) = slot.and_then(|slot| self.within(child, slot, &address.then(step), depth + 1)) else {
                    continue;
                };
                copy.get_or_insert_with(|| value.clone()).replace_child(index, child);
            }
        }
        self.plain.0.extend(identity.filter(|_| self.found == before).map(|identity| (identity, value.clone())));
        copy
    }

    fn may_hold_one(&self, value: &Value) -> bool {
        match value {
            Value::Text(text) => self.rate.parse_time(text).is_err(),
            Value::List(items) => items.iter().any(|item| item.as_number().is_none()),
            other => other.as_table().is_some(),
        }
    }
}
