//! Noticing that files have changed on disk.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::messages;

/// A file counts as written once it has been left alone for this long.
const QUIET: Duration = Duration::from_millis(120);

pub struct Watch {
    watcher: Option<RecommendedWatcher>,
    touched: Receiver<PathBuf>,
    /// The name that each file was given by, under the name that events use.
    files: HashMap<PathBuf, PathBuf>,
    /// Programs save by replacing a file, which only a watch on its folder survives.
    folders: HashSet<PathBuf>,
    changed: HashSet<PathBuf>,
    due: Option<Instant>,
}

impl Watch {
    /// `wake` is called, on another thread, when [`Self::changes`] should be.
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let (sender, touched) = channel();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if let Some(event) = event.ok().filter(|event| !matches!(event.kind, EventKind::Access(_))) {
                event.paths.into_iter().for_each(|path| drop(sender.send(path)));
                wake();
            }
        });
        let watcher =
            watcher.map_err(|error| messages::warning(format!("changed files will not be reloaded: {error}"))).ok();
        Self { watcher, touched, files: HashMap::new(), folders: HashSet::new(), changed: HashSet::new(), due: None }
    }

    /// Adds files, which need not exist yet.
    pub fn add<'a>(&mut self, files: impl IntoIterator<Item = &'a Path>) {
        for file in files {
            if self.files.contains_key(file) && file.parent().is_some_and(|folder| self.folders.contains(folder)) {
                continue;
            }
            let real = backlot_assets::real_path(file);
            if let (Some(watcher), Some(folder)) = (&mut self.watcher, real.parent())
                && !self.folders.contains(folder)
                && watcher.watch(folder, RecursiveMode::NonRecursive).is_ok()
            {
                self.folders.insert(folder.into());
            }
            self.files.entry(real).or_insert_with(|| file.into());
        }
    }

    /// The files that have changed and settled, by the names that they were first added under.
    pub fn changes(&mut self) -> Vec<PathBuf> {
        for file in self.touched.try_iter().filter_map(|path| self.files.get(&path)) {
            self.changed.insert(file.clone());
            self.due = Some(Instant::now() + QUIET);
        }
        match self.due.take_if(|due| *due <= Instant::now()) {
            Some(_) => self.changed.drain().filter(|file| !is_half_an_image(file)).collect(),
            None => Vec::new(),
        }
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
