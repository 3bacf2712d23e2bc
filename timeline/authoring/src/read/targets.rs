//! Finds what a document's tracks aim at, hold and follow.

use std::sync::Arc;

use super::Reader;
use crate::Value;
use crate::schema::{Kind, Referent, Slot};

impl Reader<'_> {
    /// Every `"role"` and `"role/joint"` that is written anywhere in the document, right or wrong.
    pub fn targets(&self) -> Vec<Arc<str>> {
        let tracks = self.root().entries().flat_map(|(_, entry)| match entry.kind() {
            Some(Kind::Named(_)) => entry.entries().map(|(_, track)| track).collect(),
            _ => vec![entry],
        });
        let within = |track: Reader| {
            track.memo((), || {
                let mut targets = Vec::new();
                if let Some((value, slot)) = track.value.zip(track.slot) {
                    gather(value, slot, &mut targets);
                }
                targets
            })
        };
        tracks.flat_map(within).collect()
    }
}

fn gather(value: &Value, slot: Slot, targets: &mut Vec<Arc<str>>) {
    if let (Value::Text(target), Kind::Reference(Referent::Target)) = (value, slot.kind(Some(value))) {
        targets.push(target.clone());
    }
    for (step, child) in value.children().filter(|(_, child)| child.as_number().is_none()) {
        if let Some(slot) = slot.child(Some(value), &step) {
            gather(child, slot, targets);
        }
    }
}
