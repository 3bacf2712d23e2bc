//! Writing a file so that a failure leaves the old one whole.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fs, process};

use crate::paths::real;

/// Writes beside `path` and then takes its place, making any folders that are missing.
/// A link is followed, and an existing file's permissions are kept.
#[doc(hidden)]
pub fn write_atomically(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    static WRITES: AtomicU64 = AtomicU64::new(0);
    let existing = fs::metadata(&path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A pipe or a device is written to, not replaced. A folder fails here.
        return fs::write(path, bytes);
    }
    if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let path = real(path.as_ref());
    if let Some(file) = path.ancestors().skip(1).find(|folder| folder.is_file()) {
        let message = format!("`{}` is a file, not a folder", file.display());
        return Err(io::Error::new(io::ErrorKind::NotADirectory, message));
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let draft = path.with_file_name(format!(".backlot-{}-{}", process::id(), WRITES.fetch_add(1, Ordering::Relaxed)));
    let mut file = fs::File::create_new(&draft)?;
    let written = existing
        .map_or(Ok(()), |existing| file.set_permissions(existing.permissions()))
        .and_then(|()| file.write_all(bytes))
        .and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| fs::rename(&draft, &path)).inspect_err(|_| _ = fs::remove_file(&draft))
}
