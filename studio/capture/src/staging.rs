//! A hidden folder beside the output, where files wait until the whole recording has succeeded. Its name follows from
//! the recording's, so that a later run finds what a killed one left.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use crate::{Cause, Settings};

#[derive(Clone)]
pub(crate) struct Folders {
    /// What the output is made from.
    pub work: PathBuf,
    /// Whole files, under the names that they will have.
    pub ready: PathBuf,
}

pub(crate) struct Staging {
    pub folders: Folders,
    /// Whether the hidden folder outlives this.
    pub is_kept: bool,
    hidden: PathBuf,
    /// The recording's settings. It is locked for as long as the recording runs.
    record: File,
    folder: PathBuf,
    _created: CreatedFolders,
}

/// Folders made for the output, deepest first. Those still empty at the end are removed again.
struct CreatedFolders(Vec<PathBuf>);

impl Drop for CreatedFolders {
    fn drop(&mut self) {
        let _ = self.0.iter().try_for_each(fs::remove_dir);
    }
}

impl Staging {
    /// Takes the folder as it is. Other frames of the same sequence have another, so that they can be drawn meanwhile.
    fn claim(output: &Path, settings: &Settings) -> Result<Self, Cause> {
        let output = std::path::absolute(output)?;
        let (folder, name) = output.parent().zip(output.file_name()).ok_or(Cause::NotAFile)?;
        let missing = folder.ancestors().take_while(|path| !path.exists());
        let created = CreatedFolders(missing.map(Path::to_owned).collect());
        let key = xxhash_rust::xxh3::xxh3_64(format!("{} {:?}", name.display(), settings.own_frames()).as_bytes());
        let hidden = folder.join(format!(".backlot-{key:016x}"));
        fs::create_dir_all(&hidden)?;
        let record = File::options().read(true).write(true).create(true).truncate(false).open(hidden.join("settings"));
        let record = record.inspect_err(|_| drop(fs::remove_dir(&hidden)))?;
        // Some network file systems have no locks, which is no reason to refuse them.
        if let Err(TryLockError::WouldBlock) = record.try_lock() {
            return Err(Cause::Busy);
        }
        let folders = Folders { work: hidden.join("work"), ready: hidden.join("ready") };
        Ok(Self { folders, is_kept: false, hidden, record, folder: folder.to_owned(), _created: created })
    }

    pub(crate) fn fresh(output: &Path, settings: &Settings) -> Result<Self, Cause> {
        Self::claim(output, settings)?.emptied(settings)
    }

    /// With whatever an earlier run of the same recording left.
    pub(crate) fn resumed(output: &Path, settings: &Settings) -> Result<Self, Cause> {
        let (mut staging, mut text) = (Self::claim(output, settings)?, Vec::new());
        staging.record.read_to_end(&mut text)?;
        let Ok(before) = serde_json::from_slice::<Settings>(&text) else { return staging.emptied(settings) };
        staging.is_kept = true;
        before.difference(settings).map_or(Ok(staging), |difference| Err(Cause::Changed(difference)))
    }

    fn emptied(mut self, settings: &Settings) -> Result<Self, Cause> {
        self.record.set_len(0)?;
        for folder in [&self.folders.work, &self.folders.ready] {
            if folder.exists() {
                fs::remove_dir_all(folder)?;
            }
            fs::create_dir(folder)?;
        }
        self.record.rewind()?;
        self.record.write_all(settings.to_json().as_bytes())?;
        Ok(self)
    }

    /// Refuses a name that a folder or a device has taken, or that the file system cannot hold.
    pub(crate) fn check_free(&self, name: &str) -> Result<(), Cause> {
        match fs::metadata(self.folder.join(name)) {
            Ok(existing) if !existing.is_file() => Err(Cause::NotAFile),
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error.into()),
            _ => Ok(()),
        }
    }

    /// Each ready file, with its place in the output's folder under `rename` of its name.
    pub(crate) fn moves(&self, rename: impl Fn(&str) -> String) -> Result<Vec<(PathBuf, PathBuf)>, Cause> {
        let mut moves = Vec::new();
        for entry in fs::read_dir(&self.folders.ready)? {
            let entry = entry?;
            let name = rename(&entry.file_name().to_string_lossy());
            self.check_free(&name)?;
            // Some file systems admit to being full only here.
            File::options().write(true).open(entry.path())?.sync_all()?;
            moves.push((entry.path(), self.folder.join(name)));
        }
        Ok(moves)
    }

    /// Moves the ready files into place, and removes the rest.
    pub(crate) fn publish(mut self) -> Result<(), Cause> {
        self.moves(str::to_owned)?.into_iter().try_for_each(|(from, to)| fs::rename(from, to))?;
        self.is_kept = false;
        Ok(())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        if !self.is_kept {
            let _ = fs::remove_dir_all(&self.hidden);
        }
    }
}
