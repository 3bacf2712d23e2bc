//! The exposure sheet: everything in a document that happens at a time, as tracks grouped by their owner.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use backlot_authoring::schema::Property;
use backlot_authoring::{Address, Step, Value};
use backlot_camera_tracks::Ease;
use backlot_timeline::compiled::camera::ActionClock;
use backlot_timeline::{FrameRate, Time};

#[derive(Clone, Default)]
pub(crate) struct Sheet {
    pub rate: FrameRate,
    pub duration: Time,
    pub clock: ActionClock,
    pub groups: Vec<Group>,
    /// The edit and the markers, which have strips of their own above the groups.
    pub shots: Option<Arc<Track>>,
    pub markers: Option<Arc<Track>>,
    /// By the address of their list, which the sounds of all files share.
    pub lists: HashMap<Address, Vec<Arc<Track>>>,
}

/// An actor, a camera or the like, with its tracks.
#[derive(Clone)]
pub(crate) struct Group {
    pub address: Address,
    pub name: String,
    /// The top-level key that it is under, such as `actors`.
    pub table: &'static str,
    pub tracks: Vec<Arc<Track>>,
    /// The speed of each of its rails, even one without keys.
    pub speeds: Vec<Arc<Track>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Keys,
    /// What has a length: clips, sounds, nested cutscenes.
    Spans,
    /// Each lasts until the next.
    Shots,
    /// Events, pins, markers.
    Cues,
}

pub(crate) struct Track {
    /// Its list, or the table that is its only item.
    pub address: Address,
    /// What muting and locking know it by: its address, followed by a file's or a speaker's name where one list makes several tracks.
    pub id: Address,
    pub label: String,
    pub style: Style,
    pub property: &'static Property,
    /// The keys that an item may have.
    pub fields: &'static [Property],
    /// What its times are measured on.
    pub clock: ActionClock,
    /// In order of time.
    pub items: Vec<Item>,
    /// What it was read from.
    pub written: Option<Value>,
}

/// Its times are as written, on its track's clock.
#[derive(Clone, Default)]
pub(crate) struct Item {
    /// Its place in the list. `None` when it is the track's own table.
    pub index: Option<usize>,
    pub at: Time,
    pub end: Time,
    /// The latest end of it and the items before it.
    pub horizon: Time,
    pub label: String,
    pub ease: Ease,
    /// How long it takes to take over, from `at`.
    pub blend: Time,
    pub footage: Option<Footage>,
    pub heard: Option<Box<Heard>>,
    /// Its `at` hangs on something.
    pub is_anchored: bool,
}

/// What only a sound or a line has.
#[derive(Clone, Default)]
pub(crate) struct Heard {
    /// The name of the file or the speaker, each of which has a row.
    pub row: String,
    /// As it is written. Empty for a line with no voice.
    pub file: String,
    pub from: Time,
    pub fade_in: Time,
    pub fade_out: Time,
}

/// What a span plays. Lengths are in the footage's own time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Footage {
    pub lap: Time,
    pub offset: Time,
    pub speed: f64,
    pub loops: bool,
}

/// Some of a track's items, by their places in [`Track::items`], rising.
#[derive(Clone)]
pub(crate) struct Pick {
    pub track: Arc<Track>,
    pub places: Vec<usize>,
}

/// The selection, as items of tracks.
pub(crate) struct Chosen {
    pub selection: Vec<Address>,
    pub picks: Vec<Pick>,
    pub extent: Option<Range<Time>>,
    by_track: HashMap<Address, usize>,
}

impl Sheet {
    pub fn tracks(&self) -> impl Iterator<Item = &Arc<Track>> {
        self.shots.iter().chain(&self.markers).chain(self.groups.iter().flat_map(|group| &group.tracks))
    }

    /// The items among `addresses`, track by track.
    pub fn picks(&self, addresses: &[Address]) -> Vec<Pick> {
        let (mut order, mut wanted) = (Vec::new(), HashMap::<&Address, Vec<Option<usize>>>::new());
        for address in addresses {
            let (list, index) = match address.split_last() {
                Some((list, Step::Index(index))) => (list, Some(*index)),
                _ => (address, None),
            };
            let indices = wanted.entry(list).or_default();
            order.extend(indices.is_empty().then_some(list));
            indices.push(index);
        }
        wanted.values_mut().for_each(|indices| indices.sort_unstable());
        let pick = |track: &Arc<Track>| {
            let indices = &wanted[&track.address];
            Pick::of(track, |item| indices.binary_search(&item.index).is_ok())
        };
        order.into_iter().filter_map(|list| self.lists.get(list)).flatten().filter_map(pick).collect()
    }

    pub fn track(&self, address: &Address) -> Option<&Arc<Track>> {
        self.lists.get(address)?.first()
    }

    /// The owner of whatever is at `address`.
    pub fn group_of(&self, address: &Address) -> Option<&Group> {
        self.groups.iter().find(|group| group.holds(address))
    }

    pub fn frame(&self) -> Time {
        self.rate.time_of(1)
    }

    pub fn nearest_frame(&self, time: Time) -> Time {
        self.rate.time_of(self.rate.frame_at(time + Time::from_ticks(self.frame().ticks() / 2)))
    }
}

impl Group {
    pub fn holds(&self, address: &Address) -> bool {
        match self.address == Address::default() {
            true => self.tracks.iter().any(|track| track.holds(address)),
            false => address.is_within(&self.address),
        }
    }

    /// The track that is the group itself, as the events are, and so needs no row of its own.
    pub fn own_track(&self) -> Option<&Arc<Track>> {
        self.tracks.first().filter(|track| track.id == self.address)
    }
}

impl Track {
    pub fn address_of(&self, item: &Item) -> Address {
        item.index.map_or_else(|| self.address.clone(), |index| self.address.index(index))
    }

    /// Whether `address` is the track or in it.
    pub fn holds(&self, address: &Address) -> bool {
        match self.id == self.address {
            true => address.is_within(&self.address),
            false => *address == self.id || self.items.iter().any(|item| address.is_within(&self.address_of(item))),
        }
    }

    /// What is written for an item.
    pub fn table(&self, item: &Item) -> Option<&Value> {
        let written = self.written.as_ref()?;
        item.index.map_or(Some(written), |index| written.as_list()?.get(index))
    }

    /// An item's start and end on the playhead's clock. Slow motion moves a sound, but does not stretch it.
    pub fn span(&self, item: &Item) -> Range<Time> {
        let start = self.shown(item.at);
        start..if self.can_trim() && !self.is_heard() { self.shown(item.end) } else { start + (item.end - item.at) }
    }

    /// Where a written time is on the playhead's clock, which is the one that is drawn.
    pub fn shown(&self, written: Time) -> Time {
        self.clock.playhead_of(written)
    }

    pub fn unshown(&self, shown: Time) -> Time {
        if shown <= Time::ZERO { shown } else { self.clock.action(shown.into()).playhead }
    }

    /// The places of the items that may touch a stretch of the playhead's clock, found without a look at the others.
    pub fn places_in(&self, shown: Range<Time>) -> Range<usize> {
        let (start, end) = (self.unshown(shown.start), self.unshown(shown.end));
        let last = self.items.partition_point(|item| item.at <= end);
        self.items[..last].partition_point(|item| item.horizon < start)..last
    }

    pub fn has(&self, field: &str) -> bool {
        self.fields.iter().any(|property| property.name == field)
    }

    pub fn can_trim(&self) -> bool {
        self.style == Style::Spans && self.has("length")
    }

    /// Sounds and lines, which keep their own pace whatever is done to time around them.
    pub fn is_heard(&self) -> bool {
        self.is_lines() || self.property.name == "sounds"
    }

    pub fn is_lines(&self) -> bool {
        self.property.name == "lines"
    }

    /// Whether an item that lands on another takes its place.
    pub fn is_exclusive(&self) -> bool {
        matches!(self.style, Style::Keys | Style::Shots) || self.is_pins()
    }

    pub fn is_pins(&self) -> bool {
        self.style == Style::Cues && self.has("point")
    }
}

impl Pick {
    pub fn of(track: &Arc<Track>, wanted: impl Fn(&Item) -> bool) -> Option<Self> {
        let places: Vec<_> = (0..track.items.len()).filter(|&place| wanted(&track.items[place])).collect();
        (!places.is_empty()).then(|| Self { track: track.clone(), places })
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.places.iter().map(|&place| &self.track.items[place])
    }

    pub fn addresses(&self) -> impl Iterator<Item = Address> {
        self.items().map(|item| self.track.address_of(item))
    }
}

/// From the first start to the last end, on the playhead's clock. A shot counts as its cut.
pub(crate) fn extent(picks: &[Pick]) -> Option<Range<Time>> {
    let spans = picks.iter().flat_map(|pick| {
        let spans = pick.items().map(|item| pick.track.span(item));
        spans.map(|span| if pick.track.style == Style::Shots { span.start..span.start } else { span })
    });
    spans.reduce(|all, one| all.start.min(one.start)..all.end.max(one.end))
}

impl Chosen {
    pub fn of(sheet: &Sheet, selection: &[Address]) -> Self {
        let picks = sheet.picks(selection);
        let by_track = picks.iter().enumerate().map(|(index, pick)| (pick.track.id.clone(), index)).collect();
        Self { selection: selection.into(), extent: extent(&picks), picks, by_track }
    }

    /// The places of a track's selected items, rising.
    pub fn places(&self, track: &Track) -> &[usize] {
        self.by_track.get(&track.id).map_or(&[], |&index| &self.picks[index].places)
    }

    pub fn has(&self, track: &Track, place: usize) -> bool {
        self.places(track).binary_search(&place).is_ok()
    }
}
