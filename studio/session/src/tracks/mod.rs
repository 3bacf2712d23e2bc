//! The timeline: tracks read from the document, the gestures that edit them, and their picture.

mod actions;
mod adding;
mod anchoring;
pub(crate) mod axis;
pub(crate) mod drag;
mod draw;
pub(crate) mod edit;
mod gesture;
mod hearing;
pub(crate) mod icons;
mod layout;
pub(crate) mod menus;
mod reels;
pub(crate) mod ruler;
pub(crate) mod sheet;
pub(crate) mod snap;
mod survey;
mod switches;
mod units;

use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use backlot_authoring::{Address, Document, Problem};
use backlot_timeline::Time;
use glam::Vec2;

pub(crate) use actions::ACTIONS;
pub(crate) use adding::{add_sound, camera_items, clip_fields};
pub(crate) use draw::{hint_of, transport_tools, uncrowded};
pub(crate) use gesture::choose;
pub use hearing::Sounding;
use switches::Switch;

use crate::panel::Behaviour;
use crate::{Outcome, Session};
use layout::Rows;
use sheet::{Chosen, Sheet};

pub(crate) const BEHAVIOUR: Behaviour =
    Behaviour { draw: draw::draw, pointer: gesture::pointer, receive: adding::receive };

/// How the timeline is being looked at. None of it is saved in the file.
pub(crate) struct Timeline {
    sheet: Rc<Sheet>,
    is_stale: bool,
    rows: Option<Rc<Rows>>,
    chosen: Option<Rc<Chosen>>,
    reels: reels::Reels,
    switches: switches::Switches,
    folded: HashSet<Address>,
    size: Vec2,
    scroll: f32,
    gesture: Option<gesture::Gesture>,
    hearing: hearing::Hearing,
    /// The loop's range, remembered while looping is off.
    range: Option<Range<Time>>,
    rippling: bool,
    /// The playhead and the last thing selected as last drawn, so that the view moves only when they do.
    followed: (Time, Option<Address>),
    // The curve editor shares the rest.
    pub zoom: axis::Zoom,
    pub header_width: f32,
    pub unit: units::TimeUnit,
    pub snapping: bool,
}

impl Default for Timeline {
    fn default() -> Self {
        Self {
            sheet: Rc::default(),
            is_stale: true,
            rows: None,
            chosen: None,
            reels: reels::Reels::default(),
            switches: switches::Switches::default(),
            folded: HashSet::new(),
            size: Vec2::ZERO,
            scroll: 0.0,
            gesture: None,
            hearing: hearing::Hearing::default(),
            range: None,
            rippling: false,
            followed: (Time::ZERO, None),
            zoom: axis::Zoom::default(),
            header_width: 250.0,
            unit: units::TimeUnit::default(),
            snapping: true,
        }
    }
}

impl Session {
    /// Whether the timeline's padlock guards what is at `address`.
    pub fn is_locked(&self, address: &Address) -> bool {
        let Timeline { sheet, switches, .. } = &self.timeline;
        let is_guarded = |group: &sheet::Group| {
            let mut tracks = group.tracks.iter().filter(|track| track.holds(address));
            tracks.any(|track| switches.applies(Switch::Lock, group, track))
        };
        switches.covers(Switch::Lock, address)
            || (switches.has_any(Switch::Lock) && sheet.groups.iter().any(is_guarded))
    }

    pub(crate) fn refuse_if_locked(&self, address: &Address) -> Outcome {
        if self.is_locked(address) { Err("This track is locked".into()) } else { Ok(()) }
    }

    /// The ids of the tracks that no edit may take along.
    pub(crate) fn locked_tracks(&self, sheet: &Sheet) -> Vec<Address> {
        sheet.tracks().map(|track| &track.id).filter(|id| self.is_locked(id)).cloned().collect()
    }

    /// A time in the unit that the timeline shows.
    pub fn format_time(&self, time: Time) -> String {
        self.timeline.unit.format(time, self.frame_rate())
    }

    /// What the viewport plays: the document without its muted tracks.
    pub(crate) fn audition(&mut self) -> Document {
        self.timeline.is_stale = true;
        if !self.timeline.switches.changes_preview() {
            return self.document().clone();
        }
        let sheet = self.sheet();
        // The compilation that follows may change the action's clock.
        self.timeline.is_stale = true;
        // What hangs on a muted line stays where it is.
        self.timeline.switches.audition(&self.document().resolved(), &sheet)
    }

    /// Points problems that were found in the audition at their places in the document.
    pub(crate) fn readdress(&self, problems: &mut [Problem]) {
        let Timeline { sheet, switches, .. } = &self.timeline;
        problems.iter_mut().for_each(|problem| problem.address = switches.in_document(&problem.address, sheet));
    }

    /// The document's tracks, read again only after it has changed.
    pub(crate) fn sheet(&mut self) -> Rc<Sheet> {
        if std::mem::take(&mut self.timeline.is_stale) {
            let clock = self.cutscene().map(|cutscene| cutscene.parts().coverage.clock.clone()).unwrap_or_default();
            let (document, duration) = (self.document().clone(), self.duration());
            let Timeline { sheet, reels, .. } = &mut self.timeline;
            let mut measure = reels.measure(document.folder(), &mut self.compiler);
            let sheet = survey::survey(&document, duration, clock, sheet, &mut measure);
            drop(measure);
            self.timeline.switches.keep_to(&sheet);
            (self.timeline.sheet, self.timeline.rows, self.timeline.chosen) = (Rc::new(sheet), None, None);
        }
        self.timeline.sheet.clone()
    }

    /// The part of the selection that is on the timeline.
    pub(crate) fn chosen(&mut self) -> Rc<Chosen> {
        let sheet = self.sheet();
        self.timeline.chosen.take_if(|chosen| chosen.selection != self.selection);
        self.timeline.chosen.get_or_insert_with(|| Rc::new(Chosen::of(&sheet, &self.selection))).clone()
    }

    /// Those of the selected items that may be changed.
    pub(crate) fn editable_picks(&mut self) -> Vec<sheet::Pick> {
        self.chosen().picks.iter().filter(|pick| !self.is_locked(&pick.track.id)).cloned().collect()
    }

    /// Keeps the rows from scrolling to the selection, which was made among them.
    fn hold_rows(&mut self) {
        self.timeline.followed.1 = self.selection.last().cloned();
    }

    /// Brings the playhead into view when it has moved, unless a drag is moving it.
    pub(crate) fn follow_playhead(&mut self) {
        let playhead = self.playhead();
        if std::mem::replace(&mut self.timeline.followed.0, playhead) != playhead && !self.is_dragging() {
            self.timeline.zoom.reveal(playhead);
        }
    }
}
