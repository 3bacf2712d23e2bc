//! What the browser has to show.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use backlot_assets::{find_file, real_path};

use crate::dialogs::picker::rank;
use crate::paths::name_of;
use crate::{Cargo, Session};

#[derive(Clone, PartialEq)]
pub(super) enum Thing {
    Folder(PathBuf),
    Cargo(Cargo),
}

pub(super) struct Shelf {
    pub title: PathBuf,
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

/// The folder's files, or the clips of the opened model or else of the selected actor.
pub(super) fn shelf(session: &mut Session) -> Shelf {
    let (folder, document) = (session.browsed_folder(), session.document());
    let own = Thing::Cargo(Cargo::Cutscene(real_path(document.path())));
    let mut shelf = if session.browser.shows_clips {
        let selected =
            || find_file(document.folder(), document.get(&session.selected_owner()?.key("model"))?.as_text()?).ok();
        let path = session.browser.opened.clone().or_else(selected).map(|path| real_path(&path));
        let clips =
            path.iter().filter_map(|path| Some((path, session.loaded_model(path)?))).flat_map(|(path, model)| {
                model
                    .clips
                    .iter()
                    .map(|clip| Cargo::Clip { model: path.clone(), name: clip.name.clone() })
                    .collect::<Vec<_>>()
            });
        Shelf {
            things: clips.map(Thing::Cargo).collect(),
            title: path.as_deref().map(name_of).unwrap_or_default().into(),
        }
    } else {
        Shelf { things: session.browser.listing.of(&folder).into(), title: folder }
    };
    shelf.things.retain(|thing| *thing != own && rank(&thing.name(), &session.browser.search).is_some());
    shelf
}
