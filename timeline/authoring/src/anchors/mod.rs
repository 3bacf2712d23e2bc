//! Times that hang on a line, a marker, a shot or the end, such as `"greet.end + 6f"`.
//!
//! They are turned into plain numbers before a document is compiled, once for each language, so no other part of the
//! compiler knows of them.

mod editing;
mod moments;
mod search;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use backlot_timeline::Time;

use crate::schema::Kind;
use crate::{Address, Document, Problem, Step, Value};
use moments::{Moments, Place};

/// Stands in for a length that cannot be resolved, so that the rest can still be checked.
const UNKNOWN_LENGTH: f64 = 10.0;

/// What a document keeps about its anchors.
#[derive(Clone, Default)]
pub(crate) struct Anchoring {
    /// Shared by all the snapshots of a document.
    cache: Arc<Mutex<Cache>>,
    batch: Option<editing::Batch>,
}

#[derive(Default)]
struct Cache {
    moments: Option<(Basis, Arc<Moments>)>,
    plain: search::Plain,
}

/// All that the moments depend on, but for the voice files.
#[derive(PartialEq)]
struct Basis {
    path: Arc<std::path::Path>,
    language: Option<Arc<str>>,
    tables: [Option<Value>; 7],
}

impl std::fmt::Debug for Anchoring {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Anchoring").finish_non_exhaustive()
    }
}

impl Document {
    /// A copy in which every anchored time is a number of seconds, as it falls in the document's language. One that
    /// cannot be resolved stays as it is.
    #[doc(hidden)]
    pub fn resolved(&self) -> Self {
        self.with_anchors(|address, _| Some(self.time(address)?.seconds().into()))
    }

    /// What the time at an address hangs on, such as `greet.end`.
    #[doc(hidden)]
    pub fn anchor(&self, address: &Address) -> Option<&str> {
        let text = self.anchored_text(address)?;
        Some(self.moments().read(text).ok()?.reference)
    }

    /// Everything that a time can hang on, and where it is on the playhead's clock.
    #[doc(hidden)]
    pub fn anchor_points(&self) -> Vec<(String, Time)> {
        self.moments().points()
    }

    /// Whether the times at `address` are on the action's clock, which slow motion parts from the playhead's.
    #[doc(hidden)]
    pub fn is_on_action(&self, address: &Address) -> bool {
        let asked = holders(address).find_map(|holder| asks_for_action(self.get(holder)?));
        let is_on_playhead = |step: &&Step| matches!(step, Step::Key(table) if ON_PLAYHEAD.contains(&&**table));
        asked.unwrap_or_else(|| !address.steps().first().is_some_and(is_on_playhead))
    }

    /// For the compiler: the voices are measured anew, and what cannot be resolved is reported and has a stand-in.
    pub(crate) fn resolved_with_problems(&self) -> (Self, Vec<Problem>) {
        self.cache().moments = None;
        let mut problems = Vec::new();
        let resolved = self.with_anchors(|address, text| {
            let moments = self.moments();
            let complaint = match moments.read(text) {
                Ok(anchor) => moments.complaint(&anchor, address),
                Err(unknown) => Some(moments.explain(unknown)?),
            };
            let time = self.time(address);
            let complaint = complaint.or_else(|| {
                let time = time.filter(|time| !time.is_within_limit())?;
                Some(Problem::error(format!("`{text}` is {time}, beyond the limit of 24 hours")))
            });
            problems.extend(complaint.map(|problem| Problem { address: address.clone(), ..problem }));
            let stand_in = if self.is_length(address) { UNKNOWN_LENGTH } else { 0.0 };
            Some(time.filter(|time| time.is_within_limit()).map_or(stand_in, Time::seconds).into())
        });
        (resolved, problems)
    }

    pub(crate) fn anchored_time(&self, address: &Address) -> Option<Time> {
        let (text, moments) = (self.anchored_text(address)?, self.moments());
        let anchor = moments.read(text).ok()?;
        Some(moments.base(&anchor, self.place(address)).ok()? + anchor.offset)
    }

    /// Text that stands where a time should, and is not one by itself.
    fn anchored_text(&self, address: &Address) -> Option<&str> {
        let value = self.get(address)?;
        let text = value.as_text().filter(|text| self.frame_rate().parse_time(text).is_err())?;
        matches!(self.slot(address)?.kind(Some(value)), Kind::Time | Kind::Duration).then_some(text)
    }

    fn is_length(&self, address: &Address) -> bool {
        self.slot(address).is_some_and(|slot| *slot.kind(self.get(address)) == Kind::Duration)
    }

    fn place(&self, address: &Address) -> Place {
        let on_action = self.is_on_action(address);
        if !self.is_length(address) {
            return Place { on_action, from: None };
        }
        let is_start = |at: &Address| self.slot(at).is_some_and(|slot| slot.property().kind == Kind::Time);
        let start = holders(address).skip(1).map(|holder| holder.key("at")).find(is_start);
        let from = start.and_then(|start| self.time(&start)).unwrap_or_default();
        // Slow motion moves a sound, but does not stretch it.
        match on_action && address.is_within(&Address::default().key("sounds")) {
            true => Place { on_action: false, from: Some(self.moments().playhead_of(from)) },
            false => Place { on_action, from: Some(from) },
        }
    }

    fn moments(&self) -> Arc<Moments> {
        if let Some(batch) = &self.anchoring.batch {
            return batch.moments.clone();
        }
        let tables = ["fps", "duration", "languages", "lines", "markers", "shots", "action_speed"];
        let tables = tables.map(|table| self.root().get(table).cloned());
        let basis = Basis { path: self.path.clone(), language: self.language.clone(), tables };
        let known = self.cache().moments.take().filter(|(known, _)| *known == basis);
        let moments = known.map_or_else(|| Arc::new(Moments::of(self)), |(_, moments)| moments);
        self.cache().moments = Some((basis, moments.clone()));
        moments
    }

    fn cache(&self) -> MutexGuard<'_, Cache> {
        self.anchoring.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The top-level keys that slow motion leaves alone, unless a table asks for `clock = "action"`.
pub const ON_PLAYHEAD: [&str; 9] =
    ["duration", "cameras", "shots", "fade", "fade_color", "action_speed", "lines", "titles", "supervisor"];

fn asks_for_action(table: &Value) -> Option<bool> {
    Some(table.get("clock")?.as_text()?.eq_ignore_ascii_case("action"))
}

/// The address itself, and then each that it is inside.
fn holders(address: &Address) -> impl Iterator<Item = &Address> {
    std::iter::successors(Some(address), |address| address.split_last().map(|(holder, _)| holder))
}
