//! Remembers where a camera's subjects were, so that editing the camera does not pose them all over again.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use backlot_camera_tracks::{Stage, Subject};

/// About 2 MB, and four minutes of one damped subject.
const MOST: usize = 28_000;

/// By the subject's number and the bits of the time.
type Sightings = HashMap<(usize, u64), Subject>;

/// What earlier rehearsals saw. It holds for as long as the subjects and their clock stay the same.
#[derive(Default)]
pub(super) struct Notes(Mutex<Sightings>);

/// A stage that is asked only what the notes do not say.
pub(super) struct Prompted<'a> {
    notes: &'a Notes,
    stage: &'a dyn Stage,
}

impl Notes {
    pub fn over<'a>(&'a self, stage: &'a dyn Stage) -> Prompted<'a> {
        let mut sightings = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // Dragging `look_ahead` asks about new times at every step.
        if sightings.len() >= MOST {
            sightings.clear();
        }
        Prompted { notes: self, stage }
    }
}

impl Stage for Prompted<'_> {
    fn subject(&self, index: usize, seconds: f64) -> Subject {
        let mut sightings = self.notes.0.lock().unwrap_or_else(PoisonError::into_inner);
        if sightings.len() >= MOST {
            return self.stage.subject(index, seconds);
        }
        *sightings.entry((index, seconds.to_bits())).or_insert_with(|| self.stage.subject(index, seconds))
    }
}
