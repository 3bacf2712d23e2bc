//! What one run of the studio leaves for the next: the layout and the recent files.

use std::path::PathBuf;

use backlot_assets::real_path;
use backlot_authoring::write_atomically;
use serde::{Deserialize, Serialize};

use crate::desk::dock::Dock;
use crate::paths::name_of;
use crate::{Item, Session};

const MOST_RECENT: usize = 10;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Memory {
    layout: Dock,
    zoom: Option<f32>,
    recent: Vec<PathBuf>,
}

impl Session {
    /// A file that is missing or damaged gives the defaults.
    fn read_memory(&self) -> Memory {
        let bytes = self.memory_file().and_then(|file| std::fs::read(file).ok());
        let memory = bytes.and_then(|bytes| serde_json::from_slice::<Memory>(&bytes).ok());
        memory.filter(|memory| memory.layout.is_sound()).unwrap_or_default()
    }

    /// Reads the file afresh, so that what another studio put there is kept.
    fn change_memory(&mut self, change: impl Fn(&mut Memory)) {
        let mut stored = self.read_memory();
        change(&mut stored);
        change(&mut self.storage.memory);
        if let (Some(file), Ok(bytes)) = (self.memory_file(), serde_json::to_vec_pretty(&stored)) {
            // Forgetting a layout is not worth a message.
            _ = write_atomically(file, &bytes);
        }
    }

    fn memory_file(&self) -> Option<PathBuf> {
        Some(self.storage.surroundings.as_ref()?.cache.join("studio.json"))
    }

    pub(super) fn recall(&mut self) {
        self.storage.memory = self.read_memory();
        (self.desk.dock, self.desk.zoom) = (self.storage.memory.layout.clone(), self.storage.memory.zoom);
        let outcome = self.read_keymap();
        self.report(outcome);
    }

    pub(super) fn remember(&mut self) {
        let Memory { layout, zoom, .. } = &self.storage.memory;
        if (layout, zoom) != (&self.desk.dock, &self.desk.zoom) && self.desk.is_at_rest() {
            let (layout, zoom) = (self.desk.dock.clone(), self.desk.zoom);
            self.change_memory(|memory| (memory.layout, memory.zoom) = (layout.clone(), zoom));
        }
    }

    pub(super) fn note_recent(&mut self) {
        let path = real_path(self.document().path());
        if !self.storage.is_untitled && self.storage.memory.recent.first() != Some(&path) {
            self.change_memory(|memory| {
                memory.recent.retain(|other| *other != path);
                memory.recent.insert(0, path.clone());
                memory.recent.truncate(MOST_RECENT);
            });
        }
    }

    pub(crate) fn recent_items(&self) -> Vec<Item> {
        let item = |path: PathBuf| Item {
            note: path.parent().map(|folder| folder.display().to_string()).unwrap_or_default(),
            ..Item::new(name_of(&path), move |session| session.open_file(&path))
        };
        self.storage.memory.recent.iter().filter(|path| path.exists()).cloned().map(item).collect()
    }
}
