//! Remembers what the last first cut wrote, so that the next can tell it from the designer's work.
//!
//! Each thing that is written has a key that says what it is for, and is remembered by two checksums: of the key and of
//! the value. What no longer has its checksum was edited or deleted, and is left so.

use std::collections::{BTreeMap, HashSet};

use crate::document::print::inline;
use crate::{Address, Document, EditError, Value};

/// Entries to a row of the file.
const ROW: usize = 6;

pub(super) struct Ledger {
    before: BTreeMap<u32, u32>,
    after: BTreeMap<u32, u32>,
    /// How many of the designer's changes were left standing.
    pub kept: usize,
}

fn checksum(text: &str) -> u32 {
    crc32fast::hash(text.as_bytes())
}

fn sum_of(value: &Value) -> u32 {
    checksum(&inline(value))
}

fn address() -> Address {
    Address::default().key("first_cut").key("written")
}

impl Ledger {
    pub fn read(document: &Document) -> Self {
        let rows = document.get(&address()).and_then(Value::as_list).unwrap_or_default();
        let entries = rows.iter().filter_map(Value::as_text).flat_map(str::split_whitespace);
        let entries = entries.filter_map(|entry| u64::from_str_radix(entry, 16).ok());
        Self {
            before: entries.map(|entry| ((entry >> 32) as u32, entry as u32)).collect(),
            after: BTreeMap::new(),
            kept: 0,
        }
    }

    pub fn write(&self, document: &mut Document) -> Result<(), EditError> {
        let entries: Vec<_> = self.after.iter().map(|(key, value)| format!("{key:08x}{value:08x}")).collect();
        document.set(&address(), Value::list(entries.chunks(ROW).map(|row| row.join(" "))))
    }

    /// Takes a value for one that the last run wrote.
    pub fn adopt(&mut self, key: &str, value: &Value) {
        self.before.insert(checksum(key), sum_of(value));
    }

    /// What was written under this key is gone, and not by the designer's hand.
    pub fn forget(&mut self, key: &str) {
        self.before.remove(&checksum(key));
    }

    /// Goes on remembering what the last run wrote.
    pub fn carry(&mut self, key: &str) {
        self.after.extend(self.before.get_key_value(&checksum(key)));
    }

    pub fn knows(&self, key: &str) -> bool {
        self.before.contains_key(&checksum(key))
    }

    pub fn wrote(&self, key: &str, value: &Value) -> bool {
        self.before.get(&checksum(key)) == Some(&sum_of(value))
    }

    pub fn record(&mut self, key: &str, value: &Value) {
        self.after.insert(checksum(key), sum_of(value));
    }

    /// Whether what is at `address` is as it was written, or still absent.
    pub fn is_untouched(&self, document: &Document, key: &str, address: &Address) -> bool {
        self.before.get(&checksum(key)).copied() == document.get(address).map(sum_of)
    }

    /// Writes a value, or takes out the last one, unless the designer has been there.
    pub fn set(
        &mut self,
        document: &mut Document,
        key: &str,
        address: &Address,
        value: Option<Value>,
    ) -> Result<(), EditError> {
        value.iter().for_each(|value| self.record(key, value));
        match value {
            _ if !self.is_untouched(document, key, address) => {
                self.kept += usize::from(self.knows(key) && document.get(address) != value.as_ref());
                Ok(())
            }
            Some(value) => document.set(address, value),
            None if document.get(address).is_some() => document.remove(address).map(drop),
            None => Ok(()),
        }
    }

    /// Replaces the items of a list that were written and not touched since. `keys` are those that the last run may
    /// have used. An item is left out if the designer changed its forerunner, or has their own at its time.
    pub fn merge(&mut self, written: &[Value], keys: &[String], items: Vec<(String, Value)>) -> Vec<Value> {
        let all = keys.iter().chain(items.iter().map(|(key, _)| key));
        let ours: HashSet<u32> = all.filter_map(|key| self.before.get(&checksum(key)).copied()).collect();
        let present: HashSet<u32> = written.iter().map(sum_of).collect();
        let mut merged: Vec<_> = written.iter().filter(|item| !ours.contains(&sum_of(item))).cloned().collect();
        let theirs = merged.len();
        for (key, item) in items {
            self.record(&key, &item);
            let is_changed = self.before.get(&checksum(&key)).is_some_and(|sum| !present.contains(sum));
            self.kept += usize::from(is_changed);
            if !is_changed && merged[..theirs].iter().all(|other| other.get("at") != item.get("at")) {
                merged.push(item);
            }
        }
        merged
    }
}
