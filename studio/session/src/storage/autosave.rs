//! A copy of unsaved work in the cache, and its recovery after a crash.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use backlot_assets::real_path;
use backlot_authoring::{Document, write_atomically};
use serde::{Deserialize, Serialize};

use crate::paths::{about, name_of};
use crate::{Command, Outcome, Request, Session};

/// From a change to its being on disk.
const DELAY: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct Autosave {
    /// The copy, and a lock beside it that tells other studios that this one is alive.
    file: Option<(PathBuf, File)>,
    written: Option<Document>,
    due: Option<Instant>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Backup {
    path: PathBuf,
    is_untitled: bool,
    text: String,
}

impl Autosave {
    pub fn discard(&mut self) {
        if let Some((file, _lock)) = std::mem::take(self).file {
            remove(&file);
        }
    }

    fn write(&mut self, folder: &Path, copy: &Backup) -> io::Result<()> {
        let (file, _) = match &mut self.file {
            Some(file) => file,
            none => {
                let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
                let file = folder.join(format!("{now}-{}.json", std::process::id()));
                fs::create_dir_all(folder)?;
                let lock = File::create(file.with_extension("lock"))?;
                // Some file systems have no locks. The copy matters more.
                _ = lock.try_lock();
                none.insert((file, lock))
            }
        };
        write_atomically(file, &serde_json::to_vec(copy)?)
    }
}

fn remove(file: &Path) {
    _ = fs::remove_file(file);
    _ = fs::remove_file(file.with_extension("lock"));
}

/// The copies whose studios are no longer running, newest first.
fn orphans(folder: &Path) -> Vec<(PathBuf, Backup)> {
    let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let is_alive = |file: &Path| {
        File::open(file.with_extension("lock"))
            .is_ok_and(|lock| matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)))
    };
    let mut files: Vec<_> =
        files.filter(|file| file.extension().is_some_and(|end| end == "json") && !is_alive(file)).collect();
    files.sort();
    let read = |file: PathBuf| serde_json::from_slice(&fs::read(&file).ok()?).ok().map(|copy| (file, copy));
    files.into_iter().rev().filter_map(read).collect()
}

impl Session {
    fn autosave_folder(&self) -> Option<PathBuf> {
        Some(self.storage.surroundings.as_ref()?.cache.join("autosave"))
    }

    pub(super) fn attend_to_autosave(&mut self, now: Instant) -> Option<Instant> {
        let (folder, document) = (self.autosave_folder()?, self.history.document());
        let autosave = &mut self.storage.autosave;
        if !self.history.is_modified() || self.storage.has_quit {
            autosave.discard();
            return None;
        }
        let due = *autosave.due.get_or_insert(now + DELAY);
        if autosave.written.as_ref() == Some(document) {
            autosave.due = None;
        } else if due <= now {
            let (path, is_untitled) = (real_path(document.path()), self.storage.is_untitled);
            let outcome = autosave.write(&folder, &Backup { path, is_untitled, text: document.edited_text() });
            (autosave.written, autosave.due) = (Some(document.clone()), None);
            if let Err(error) = outcome {
                self.report(Err(format!("Cannot autosave to {}: {error}", folder.display()).into()));
            }
        }
        self.storage.autosave.due
    }

    /// Offers what was left of this file, or of one that never had a name. With no file open, of any.
    pub(super) fn offer_recovery(&mut self) {
        let (here, is_untitled) = (real_path(self.document().path()), self.storage.is_untitled);
        let mut orphans = self.autosave_folder().map(|folder| orphans(&folder)).unwrap_or_default();
        orphans.retain(|(_, copy)| copy.path == here || copy.is_untitled || is_untitled);
        let Some((file, copy)) = orphans.into_iter().min_by_key(|(_, copy)| copy.path != here) else { return };
        let (name, discarded) = (name_of(&copy.path), file.clone());
        let discard = Command::new(move |_| {
            remove(&discarded);
            Ok(())
        });
        self.request(Request::Question {
            title: format!("Recover unsaved changes to {name}?"),
            text: "The studio stopped before they were saved. Recovering changes no file until you save.".into(),
            answers: vec![
                ("Recover".into(), Command::new(move |session| session.recover(&file, &copy))),
                ("Discard them".into(), discard),
            ],
        });
    }

    fn recover(&mut self, file: &Path, copy: &Backup) -> Outcome {
        let recovered = Document::parse(&*copy.text, &copy.path)?;
        let saved = Document::open(&copy.path).ok().filter(|_| !copy.is_untitled);
        self.take_up(saved.map_or_else(|| Document::parse("", &copy.path), Ok)?, copy.is_untitled);
        self.edit("Recover", |document| Ok(std::mem::replace(document, recovered)))?;
        if let Some(folder) = self.autosave_folder() {
            self.storage.autosave.write(&folder, copy).map_err(about(&folder))?;
        }
        remove(file);
        self.say(format!("Recovered {}", name_of(&copy.path)));
        Ok(())
    }
}
