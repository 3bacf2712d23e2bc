//! A hidden folder beside the output, where files wait until the whole recording has succeeded.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::Cause;

pub(crate) struct Staging {
    // Declared first, so that it is removed before the folders above it.
    waiting: TempDir,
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
    pub(crate) fn beside(output: &Path) -> Result<Self, Cause> {
        let output = std::path::absolute(output)?;
        let folder = output.parent().ok_or(Cause::NotAFile)?.to_owned();
        let missing = folder.ancestors().take_while(|path| !path.exists());
        let created = CreatedFolders(missing.map(Path::to_owned).collect());
        fs::create_dir_all(&folder)?;
        let waiting = tempfile::Builder::new().prefix(".backlot-").tempdir_in(&folder)?;
        Ok(Self { waiting, folder, _created: created })
    }

    pub(crate) fn path(&self) -> &Path {
        self.waiting.path()
    }

    /// Refuses a name that a folder or a device has taken, or that the file system cannot hold.
    pub(crate) fn check_free(&self, name: &str) -> Result<(), Cause> {
        match fs::metadata(self.folder.join(name)) {
            Ok(existing) if !existing.is_file() => Err(Cause::NotAFile),
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error.into()),
            _ => Ok(()),
        }
    }

    /// Moves the waiting files into place, each under `rename` of its name.
    pub(crate) fn publish(self, rename: impl Fn(&str) -> String) -> Result<(), Cause> {
        let mut moves = Vec::new();
        for entry in fs::read_dir(self.path())? {
            let entry = entry?;
            let name = rename(&entry.file_name().to_string_lossy());
            self.check_free(&name)?;
            // Some file systems admit to being full only here.
            File::options().write(true).open(entry.path())?.sync_all()?;
            moves.push((entry.path(), self.folder.join(name)));
        }
        Ok(moves.into_iter().try_for_each(|(from, to)| fs::rename(from, to))?)
    }
}
