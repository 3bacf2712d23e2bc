//! Edits that keep times on their anchors.

use std::collections::HashMap;
use std::sync::Arc;

use backlot_timeline::Time;

use super::moments::{Anchor, Moments, Point};
use crate::document::write_time;
use crate::{Address, Document, EditError, Value};

/// The state of [`Document::together`].
#[derive(Clone)]
pub(super) struct Batch {
    /// As they were at its start.
    pub moments: Arc<Moments>,
    /// The anchored times that it has written, and what they are to come to. They are known by where their text is in
    /// memory, since sorting and deleting change their addresses.
    written: HashMap<usize, (Arc<str>, Time)>,
}

fn identity(text: &Arc<str>) -> usize {
    Arc::as_ptr(text).addr()
}

impl Document {
    /// Runs an edit that sets several times, of which some may hang on others. Each ends up as it was set, in whatever
    /// order that was, and those that were not set follow their anchors.
    #[doc(hidden)]
    pub fn together<T>(&mut self, edit: impl FnOnce(&mut Self) -> T) -> T {
        if self.anchoring.batch.is_some() {
            return edit(self);
        }
        self.anchoring.batch = Some(Batch { moments: self.moments(), written: HashMap::new() });
        let result = edit(self);
        if let Some(Batch { written, .. }) = self.anchoring.batch.take().filter(|batch| !batch.written.is_empty()) {
            let wanted = |text: &Arc<str>| written.get(&identity(text)).map(|&(_, time)| time);
            let fixed = self.with_anchors(|_, text| Some(wanted(text)?.seconds().into()));
            *self = self.with_anchors(|address, text| Some(fixed.hung(address, text, wanted(text)?)?.into()));
        }
        result
    }

    /// Hangs a time on one of the [`anchor_points`](Self::anchor_points), or on nothing, and leaves it where it is.
    #[doc(hidden)]
    pub fn set_anchor(&mut self, address: &Address, anchor: Option<&str>) -> Result<(), EditError> {
        let time = self.time(address).unwrap_or_default();
        let Some(anchor) = anchor else { return self.set(address, write_time(time, None, self.frame_rate())) };
        let mut edited = self.clone();
        edited.set(address, time.seconds())?;
        let text = edited.hung(address, anchor, time);
        self.set(address, text.ok_or_else(|| EditError::BadTime(format!("nothing can hang on `{anchor}`")))?)
    }

    /// After an edit of `before`: what hung on a line, marker or shot that was renamed follows it, and what hung on one
    /// that was deleted stays where it was, on that one's own anchor if it had one.
    pub(crate) fn mend_anchors(&mut self, before: &Self) {
        if ["lines", "markers", "shots"].iter().all(|list| self.root().get(list) == before.root().get(list)) {
            return;
        }
        let (old, new) = (before.moments(), self.moments());
        let count = |document: &Self, list: &str| document.root().get(list).and_then(Value::as_list).map(<[_]>::len);
        let owner = |anchor: &Anchor| match anchor.point {
            Point::Start(thing) | Point::End(thing) | Point::Length(thing) => Some(&old.things[thing]),
            _ => None,
        };
        let mut orphans = Vec::new();
        let mut mended = self.with_anchors(|address, text| {
            let anchor = old.read(text).ok().filter(|_| new.read(text).is_err())?;
            let thing = owner(&anchor).filter(|thing| new.things.iter().all(|other| other.name != thing.name))?;
            let name =
                self.get(&Address::default().key(thing.list).index(thing.index).key("name")).and_then(Value::as_text);
            match name.filter(|name| count(self, thing.list) == count(before, thing.list) && old.read(name).is_err()) {
                Some(name) => Some(text.replacen(thing.name.as_deref()?, name, 1).into()),
                None => {
                    orphans.push((address.clone(), text.clone()));
                    None
                }
            }
        });
        let mut as_it_was = mended.clone();
        as_it_was.anchoring.batch = Some(Batch { moments: old.clone(), written: HashMap::new() });
        let mut heirs = Vec::new();
        for (address, text) in &orphans {
            let start = |text: &str| {
                let thing = owner(&old.read(text).ok()?)?;
                before.anchor(&Address::default().key(thing.list).index(thing.index).key("at"))
            };
            let mut ancestors = std::iter::successors(start(text), |&text| start(text)).take(old.things.len());
            let heir = ancestors.find(|text| new.read(text).is_ok()).filter(|_| !self.is_length(address));
            if let Some(time) = as_it_was.time(address) {
                _ = mended.set(address, write_time(time, None, self.frame_rate()));
                heirs.extend(heir.map(|heir| (address, heir, time)));
            }
        }
        *self = mended.clone();
        for (address, heir, time) in heirs {
            _ = mended.hung(address, heir, time).map(|text| self.set(address, text));
        }
    }

    /// What to write in place of the anchored time at `address` to make it `time`. `None` if it is not anchored.
    pub(crate) fn rehung(&mut self, address: &Address, time: Time) -> Option<Value> {
        let text: Arc<str> = self.hung(address, self.anchored_text(address)?, time)?.into();
        if let Some(batch) = &mut self.anchoring.batch {
            batch.written.insert(identity(&text), (text.clone(), time));
        }
        Some(Value::Text(text))
    }

    /// The address of every anchored moment, with its time.
    pub(crate) fn anchored_moments(&self) -> Vec<(Address, Time)> {
        let mut found = Vec::new();
        self.with_anchors(|address, _| {
            found.extend(self.time(address).filter(|_| !self.is_length(address)).map(|time| (address.clone(), time)));
            None
        });
        found
    }

    /// `time`, as the anchor of `like` and an offset in its notation.
    fn hung(&self, address: &Address, like: &str, time: Time) -> Option<String> {
        let moments = self.moments();
        let anchor = moments.read(like).ok()?;
        let offset = time - moments.base(&anchor, self.place(address)).ok()?;
        let size = write_time(offset.max(-offset), Some(&anchor.offset_text.into()), self.frame_rate());
        Some(match offset {
            _ if offset == anchor.offset => like.into(),
            Time::ZERO => anchor.reference.into(),
            _ => format!("{} {} {}", anchor.reference, if offset < Time::ZERO { '-' } else { '+' }, size.as_text()?),
        })
    }
}
