//! Mute, solo and lock. They belong to the sitting, and never reach the file, an export or a recording.

use std::collections::HashSet;

use backlot_authoring::{Address, Document, Step, Value};

use super::sheet::{Group, Sheet, Style, Track};
use crate::owner_of;
use crate::places::{outward, rerooted};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Switch {
    Mute,
    Solo,
    Lock,
}

/// Each is set on a group's address or a track's id.
#[derive(Clone, Default)]
pub(super) struct Switches(HashSet<(Switch, Address)>);

impl Switch {
    pub(super) const ALL: [Self; 3] = [Self::Mute, Self::Solo, Self::Lock];
}

impl Switches {
    pub fn is_set(&self, switch: Switch, id: &Address) -> bool {
        self.0.contains(&(switch, id.clone()))
    }

    pub fn toggle(&mut self, switch: Switch, id: &Address) {
        if !self.0.remove(&(switch, id.clone())) {
            self.0.insert((switch, id.clone()));
        }
    }

    /// Whether it is set on `address` or on what holds it. The top level's own keys are a group apart.
    pub fn covers(&self, switch: Switch, address: &Address) -> bool {
        let mut holders = outward(address).filter(|holder| holder.split_last().is_some());
        !self.0.is_empty() && holders.any(|holder| self.is_set(switch, holder))
    }

    pub fn applies(&self, switch: Switch, group: &Group, track: &Track) -> bool {
        self.is_set(switch, &group.address) || self.covers(switch, &track.id)
    }

    pub fn has_any(&self, switch: Switch) -> bool {
        self.0.iter().any(|(set, _)| *set == switch)
    }

    pub fn changes_preview(&self) -> bool {
        self.has_any(Switch::Mute) || self.has_any(Switch::Solo)
    }

    pub fn unmute_all(&mut self) {
        self.0.retain(|(switch, _)| *switch == Switch::Lock);
    }

    /// Drops those of tracks that are gone, which could not be switched off again.
    pub fn keep_to(&mut self, sheet: &Sheet) {
        let exists = |id: &Address| {
            sheet.groups.iter().any(|group| group.address == *id) || sheet.tracks().any(|track| track.id == *id)
        };
        self.0.retain(|(_, id)| exists(id));
    }

    /// A solo leaves the cameras running, so that what is soloed is still seen as it will be.
    pub fn is_silent(&self, group: &Group, track: &Track) -> bool {
        let is_left_out =
            || self.has_any(Switch::Solo) && group.table != "cameras" && !self.applies(Switch::Solo, group, track);
        self.applies(Switch::Mute, group, track) || is_left_out()
    }

    /// Where a place in the audition is in the document, whose lists still have their silent sounds and lines.
    pub fn in_document(&self, address: &Address, sheet: &Sheet) -> Address {
        let owner = owner_of(address);
        let Some((list, &Step::Index(heard))) = owner.split_last() else { return address.clone() };
        let mut dropped = HashSet::new();
        for group in &sheet.groups {
            let silent = group.tracks.iter().filter(|track| track.address == *list && self.is_silent(group, track));
            dropped.extend(silent.flat_map(|track| &track.items).filter_map(|item| item.index));
        }
        let index = (0usize..).filter(|index| !dropped.contains(index)).nth(heard).unwrap_or(heard);
        rerooted(address, &owner, &list.index(index))
    }

    /// The document without its silent tracks: keys hold their first value, and anything else is left out.
    pub fn audition(&self, document: &Document, sheet: &Sheet) -> Document {
        let (mut heard, mut dropped) = (document.clone(), Vec::new());
        for (group, track) in sheet.groups.iter().flat_map(|group| group.tracks.iter().map(move |track| (group, track)))
        {
            let Some(first) = track.items.first().filter(|_| self.is_silent(group, track)) else { continue };
            match document.get(&track.address_of(first).key("value")).filter(|_| track.style == Style::Keys) {
                Some(value) => _ = heard.set(&track.address, value.clone()),
                None => dropped.extend(track.items.iter().filter_map(|item| Some((&track.address, item.index?)))),
            }
        }
        let lists: HashSet<_> = dropped.iter().map(|(list, _)| *list).collect();
        let dropped: HashSet<_> = dropped.into_iter().collect();
        for list in lists {
            let items = heard.get(list).and_then(Value::as_list).unwrap_or_default().iter().enumerate();
            let kept = items.filter(|(index, _)| !dropped.contains(&(list, *index))).map(|(_, item)| item.clone());
            _ = heard.set(list, Value::list(kept));
        }
        heard
    }
}
