//! A zip that holds an export and every file that it needs.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

/// Bytes that a pack may unpack to.
const LARGEST: u64 = 16 << 30;

/// A pack's files in a temporary folder, which goes when this does. Fyrox reads a level only from a folder.
#[doc(hidden)]
#[derive(Debug)]
pub struct Unpacked(TempDir);

impl Unpacked {
    /// The export's name within a pack.
    pub const EXPORT: &str = "cutscene.cut";

    /// Whether a file that starts with these bytes is a zip.
    pub fn is_pack(start: &[u8]) -> bool {
        start.starts_with(b"PK\x03\x04")
    }

    /// The error leaves the file's name to the caller.
    pub fn new(bytes: &[u8]) -> Result<Self, String> {
        let damaged = |cause: &dyn std::fmt::Display| format!("the pack is damaged or cut short: {cause}");
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
        if zip.index_for_name(Self::EXPORT).is_none() {
            return Err(format!("this zip has no {}; `backlot export --pack` makes one that does", Self::EXPORT));
        }
        let unwritable = |error: std::io::Error| format!("the pack cannot be unpacked to a temporary folder: {error}");
        let folder = tempfile::Builder::new().prefix("backlot-pack-").tempdir().map_err(unwritable)?;
        let mut room = LARGEST;
        for index in 0..zip.len() {
            let entry = zip.by_index(index).map_err(|error| damaged(&error))?;
            let (name, size) = (entry.enclosed_name(), entry.size());
            let name = name.ok_or_else(|| damaged(&"the path of one of its files leads out of it"))?;
            room = room.checked_sub(size).ok_or_else(|| format!("it unpacks to more than {} GiB", LARGEST >> 30))?;
            if entry.is_dir() {
                continue;
            }
            let file = folder.path().join(&name);
            file.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(unwritable)?;
            let mut file = std::fs::File::create(file).map_err(unwritable)?;
            // One byte more than it claims, so that the reader comes to the end and compares the checksum.
            std::io::copy(&mut entry.take(size + 1), &mut file)
                .map_err(|error| format!("{} cannot be unpacked: {error}", name.display()))?;
        }
        Ok(Self(folder))
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    pub fn export(&self) -> PathBuf {
        self.folder().join(Self::EXPORT)
    }

    /// A message about its files, with `pack` in place of the temporary folder.
    pub(super) fn retell(&self, message: &str, pack: &Path) -> String {
        message.replace(&*self.folder().to_string_lossy(), &pack.to_string_lossy())
    }
}
