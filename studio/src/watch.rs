//! Noticing that files have changed on disk.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::event::ModifyKind;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::messages;

/// A file counts as written once it has been left alone for this long.
const QUIET: Duration = Duration::from_millis(120);

pub struct Watch {
    watcher: Option<RecommendedWatcher>,
    touched: Receiver<notify::Event>,
    /// The name that each file was given by, under the name that events use.
    files: HashMap<PathBuf, PathBuf>,
    /// Programs save by replacing a file, which only a watch on its folder survives.
    folders: HashSet<PathBuf>,
    /// By the names that events use.
    changed: HashSet<PathBuf>,
    due: Option<Instant>,
}

impl Watch {
    /// `wake` is called, on another thread, when [`Self::changes`] should be.
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let (sender, touched) = channel();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if let Some(event) = event.ok().filter(|event| !matches!(event.kind, EventKind::Access(_))) {
                _ = sender.send(event);
                wake();
            }
        });
        let watcher =
            watcher.map_err(|error| messages::warning(format!("changed files will not be reloaded: {error}"))).ok();
        Self { watcher, touched, files: HashMap::new(), folders: HashSet::new(), changed: HashSet::new(), due: None }
    }

    /// Adds files, which need not exist yet, nor their folders.
    pub fn add<'a>(&mut self, files: impl IntoIterator<Item = &'a Path>) {
        for file in files {
            if self.files.contains_key(file) {
                continue;
            }
            let real = backlot_assets::real_path(file);
            if !self.files.contains_key(&real) {
                self.watch_folder_of(&real);
                self.files.insert(real, file.into());
            }
        }
    }

    /// Or, while that is missing, the nearest one above it.
    fn watch_folder_of(&mut self, file: &Path) {
        if let (Some(watcher), Some(folder)) = (&mut self.watcher, file.ancestors().skip(1).find(|it| it.is_dir()))
            && !self.folders.contains(folder)
            && watcher.watch(folder, RecursiveMode::NonRecursive).is_ok()
        {
            self.folders.insert(folder.into());
        }
    }

    /// The files that have changed and settled, by the names that they were first added under.
    pub fn changes(&mut self) -> Vec<PathBuf> {
        while let Ok(event) = self.touched.try_recv() {
            let came_or_went = matches!(
                event.kind,
                EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
            );
            // A folder takes its watch and its files with it.
            let is_touched = |other: &Path| {
                event.paths.iter().any(|path| if came_or_went { other.starts_with(path) } else { other == path })
            };
            self.folders.retain(|folder| !(came_or_went && is_touched(folder)));
            for file in self.files.keys().filter(|file| is_touched(file)) {
                self.changed.insert(file.clone());
                self.due = Some(Instant::now() + QUIET);
            }
        }
        if self.due.take_if(|due| *due <= Instant::now()).is_none() {
            return Vec::new();
        }
        let changed = std::mem::take(&mut self.changed);
        changed.iter().for_each(|file| self.watch_folder_of(file));
        changed.iter().filter(|file| !is_half_an_image(file)).map(|file| self.files[file].clone()).collect()
    }

    /// When to ask again, if a change is waiting to settle.
    pub fn due(&self) -> Option<Instant> {
        self.due
    }
}

/// Any other half-written file fails to load, and so leaves the last good version showing. An image would load as a
/// placeholder.
fn is_half_an_image(file: &Path) -> bool {
    const IMAGES: [&str; 9] = ["png", "jpg", "jpeg", "webp", "tga", "bmp", "gif", "tif", "tiff"];
    let is_image =
        file.extension().is_some_and(|extension| IMAGES.iter().any(|image| extension.eq_ignore_ascii_case(image)));
    let decodes = |bytes: Vec<u8>| backlot_assets::Image::new("", bytes).decode().is_ok();
    is_image && !std::fs::read(file).is_ok_and(decodes)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use backlot_tests::eventually;

    use super::*;

    #[test]
    fn a_file_is_followed_when_its_folder_is_made_removed_and_made_again() {
        let root = tempfile::tempdir().unwrap();
        let (folder, file) = (root.path().join("art/models"), root.path().join("art/models/fox.glb"));
        let mut watch = Watch::new(|| {});
        watch.add([file.as_path()]);
        let mut notice = |what: &str, done: std::io::Result<()>| {
            done.unwrap();
            eventually(what, || watch.changes().contains(&file).then_some(()));
        };
        for _ in 0..2 {
            notice("the folder is noticed", fs::create_dir_all(&folder));
            notice("the file is noticed", fs::write(&file, "new"));
            notice("its loss is noticed", fs::remove_dir_all(root.path().join("art")));
        }
    }
}
