//! The small pictures that the window draws for the browser, one at a time and only for tiles in view.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::shelf::Thing;
use crate::{Cargo, Panel, Session};

/// Lower picture numbers are the viewport's.
const FIRST_PICTURE: u64 = 1000;
/// Kept at once. Past this, numbers are used again.
const MOST: u64 = 400;
/// Bytes. Reading a larger model only to show it would hold up the window.
const LARGEST_MODEL: u64 = 24 << 20;

type Subject = (PathBuf, Option<String>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thumbnail {
    /// The number to show it under.
    pub picture: u64,
    pub model: PathBuf,
    pub clip: Option<String>,
}

#[derive(Default)]
pub(crate) struct Thumbnails {
    /// `None` for what cannot be drawn.
    made: HashMap<Subject, Option<u64>>,
    wanted: Option<Subject>,
    count: u64,
}

impl Thumbnails {
    pub(super) fn start_over(&mut self) {
        self.wanted = None;
    }

    pub(super) fn picture_of(&mut self, thing: &Thing) -> Option<u64> {
        let subject = match thing {
            Thing::Cargo(Cargo::Model(model)) => (model.clone(), None),
            Thing::Cargo(Cargo::Clip { model, name }) => (model.clone(), Some(name.clone())),
            _ => return None,
        };
        if self.wanted.is_none() && !self.made.contains_key(&subject) {
            match subject.1.is_some() || subject.0.metadata().is_ok_and(|file| file.len() <= LARGEST_MODEL) {
                true => self.wanted = Some(subject.clone()),
                false => _ = self.made.insert(subject.clone(), None),
            }
        }
        *self.made.get(&subject)?
    }

    pub fn forget(&mut self, file: &Path) {
        self.made.retain(|(model, _), _| model != file);
    }
}

impl Session {
    /// The next one that the browser lacks. Playback and drags come first.
    pub fn wanted_thumbnail(&self) -> Option<Thumbnail> {
        let is_idle =
            !self.is_playing() && !self.is_dragging() && self.has_keys() && self.place_of(Panel::Browser).is_some();
        let (model, clip) = self.browser.thumbnails.wanted.clone().filter(|_| is_idle)?;
        Some(Thumbnail { picture: FIRST_PICTURE + self.browser.thumbnails.count % MOST, model, clip })
    }

    /// Says whether it could be drawn. It is not asked for again.
    pub fn thumbnail_done(&mut self, Thumbnail { picture, model, clip }: Thumbnail, is_drawn: bool) {
        let thumbnails = &mut self.browser.thumbnails;
        thumbnails.made.retain(|_, number| *number != Some(picture));
        thumbnails.made.insert((model, clip), is_drawn.then_some(picture));
        (thumbnails.wanted, thumbnails.count) = (None, thumbnails.count + 1);
        self.touch();
    }
}
