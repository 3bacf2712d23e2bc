//! Bakes in the user's cache, each under the key of its plan.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use backlot_assets::bounce::Bake;
use backlot_authoring::write_atomically;

use crate::cache;

/// Bytes. Past this, those that were used longest ago go.
const ROOM: u64 = 256 << 20;

fn path(key: u128) -> io::Result<PathBuf> {
    Ok(cache::folder("bounce")?.join(format!("{key:032x}.gi")))
}

/// One that is damaged counts as missing.
pub fn read(key: u128) -> Option<Bake> {
    let path = path(key).ok()?;
    let bake = Bake::load(&path).ok()?;
    // A cache that cannot be written to still serves.
    _ = File::options().append(true).open(&path).and_then(|file| file.set_modified(SystemTime::now()));
    Some(bake)
}

pub fn write(key: u128, bake: &Bake) -> io::Result<()> {
    let path = path(key)?;
    path.parent().map_or(Ok(()), make_room)?;
    write_atomically(&path, &bake.to_bytes())
}

fn make_room(folder: &Path) -> io::Result<()> {
    let facts = |entry: std::fs::DirEntry| {
        let metadata = entry.metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len(), entry.path()))
    };
    let mut files: Vec<_> = std::fs::read_dir(folder)?.flatten().filter_map(facts).collect();
    files.sort();
    let mut used = 0;
    for (_, bytes, path) in files.iter().rev() {
        used += bytes;
        if used > ROOM {
            // Another process may have been quicker.
            _ = std::fs::remove_file(path);
        }
    }
    Ok(())
}
