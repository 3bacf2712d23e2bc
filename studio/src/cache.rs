//! The one folder that Backlot writes to without being asked.

use std::io;
use std::path::PathBuf;

/// A folder within the user's cache for Backlot, made if it is missing.
pub fn folder(name: &str) -> io::Result<PathBuf> {
    let user = directories::BaseDirs::new().ok_or_else(|| io::Error::other("this user has no home folder"))?;
    let folder = user.cache_dir().join("backlot").join(name);
    std::fs::create_dir_all(&folder)?;
    Ok(folder)
}
