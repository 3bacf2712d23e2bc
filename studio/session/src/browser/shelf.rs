//! What the browser has to show.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use backlot_assets::{find_file, real_path};

use crate::dialogs::picker::rank;
use crate::storage::name_of;
use crate::{Cargo, Session};

#[derive(Clone, PartialEq)]
pub(super) enum Thing {
    Folder(PathBuf),
    Cargo(Cargo),
}

pub(super) struct Shelf {
    pub title: String,
    pub things: Vec<Thing>,
}

/// A folder's contents, read again when the folder changes.
#[derive(Default)]
pub(super) struct Listing {
    of: (PathBuf, Option<SystemTime>),
    things: Vec<Thing>,
}

impl Thing {
    pub fn name(&self) -> String {
        match self {
            Self::Cargo(Cargo::Clip { name, .. }) => name.clone(),
            Self::Folder(path) | Self::Cargo(Cargo::Model(path) | Cargo::Sound(path) | Cargo::Cutscene(path)) => {
                name_of(path)
            }
        }
    }
}

impl Listing {
    fn of(&mut self, folder: &Path) -> &[Thing] {
        let state = (folder.to_owned(), folder.metadata().and_then(|folder| folder.modified()).ok());
        if self.of != state {
            let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
            let thing = |path: PathBuf| {
                if path.is_dir() { Some(Thing::Folder(path)) } else { Cargo::of(&path).map(Thing::Cargo) }
            };
            (self.of, self.things) =
                (state, paths.filter(|path| !name_of(path).starts_with('.')).filter_map(thing).collect());
            self.things.sort_by_cached_key(|thing| (matches!(thing, Thing::Cargo(_)), thing.name().to_lowercase()));
        }
        &self.things
    }
}

/// The clips of the opened model alone; or else the selected actor's, and then the folder's files.
pub(super) fn shelves(session: &mut Session) -> Vec<Shelf> {
    let (folder, document) = (session.browsed_folder(), session.document());
    let selected =
        || find_file(document.folder(), document.get(&session.selected_owner()?.key("model"))?.as_text()?).ok();
    let model = session.browser.opened.clone().or_else(selected).map(|path| real_path(&path));
    let own = Thing::Cargo(Cargo::Cutscene(real_path(document.path())));
    let clips = model.and_then(|path| {
        let clip =
            |clip: &backlot_assets::Clip| Thing::Cargo(Cargo::Clip { model: path.clone(), name: clip.name.clone() });
        let things: Vec<_> = session.loaded_model(&path)?.clips.iter().map(clip).collect();
        (!things.is_empty()).then(|| Shelf { title: format!("Clips of {}", name_of(&path)), things })
    });
    let browser = &mut session.browser;
    let files = browser
        .opened
        .is_none()
        .then(|| Shelf { things: browser.listing.of(&folder).into(), title: folder.display().to_string() });
    let mut shelves: Vec<_> = clips.into_iter().chain(files).collect();
    for shelf in &mut shelves {
        shelf.things.retain(|thing| *thing != own && rank(&thing.name(), &browser.search).is_some());
    }
    shelves
}
