//! Finding and reading files whose names were written on another machine.

use std::ffi::OsStr;
use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::error::{damaged, require};
use crate::{Error, ErrorKind, limits};

/// How many of the last parts of a path that leads nowhere are looked for beside the model that names it.
pub const PARTS_TRIED: usize = 4;

/// The file that `written` means, relative to `folder` unless it is absolute. Backslashes count as slashes and
/// letter case is ignored, unless the name exists exactly as written.
pub fn find_file(folder: &Path, written: &str) -> Result<PathBuf, Error> {
    let exact = folder.join(written);
    if exact.exists() {
        return Ok(exact);
    }
    let slashed = written.replace('\\', "/");
    let mut path = folder.to_owned();
    for part in Path::new(&slashed).components() {
        let next = path.join(part);
        if next.exists() {
            path = next;
            continue;
        }
        match entries_named(&path, part.as_os_str()).as_slice() {
            [] => return Err(Error::new(ErrorKind::NotFound, "no such file").in_file(folder.join(&slashed))),
            [only] => path.push(only),
            several => {
                let message = format!("the name could mean {}; write its letter case exactly", several.join(" or "));
                return Err(Error::new(ErrorKind::Unreadable, message).in_file(folder.join(&slashed)));
            }
        }
    }
    Ok(path)
}

/// The absolute path with links followed, as far as it exists.
pub fn real_path(path: &Path) -> PathBuf {
    let path = std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.into());
    let existing = path.ancestors().find_map(|part| Some((part.canonicalize().ok()?, path.strip_prefix(part).ok()?)));
    let Some((mut real, missing)) = existing else { return path };
    for component in missing.components() {
        if component == Component::ParentDir {
            real.pop();
        } else {
            real.push(component);
        }
    }
    real
}

fn entries_named(folder: &Path, name: &OsStr) -> Vec<String> {
    let wanted = name.to_string_lossy().to_lowercase();
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<_> =
        entries.filter_map(|e| e.file_name().into_string().ok()).filter(|n| n.to_lowercase() == wanted).collect();
    names.sort();
    names
}

/// As [`find_file`], but a name from the artist's own drive is also looked for beside the model: each shorter tail
/// of the path, then the bare name in the folders where exporters put textures.
pub(crate) fn find_companion(model: &Path, written: &str) -> Result<PathBuf, Error> {
    let folder = model.parent().unwrap_or(Path::new(""));
    let missing = match find_file(folder, written) {
        Err(error) if error.kind() == ErrorKind::NotFound => error,
        found => return found,
    };
    let parts: Vec<_> = written.split(['/', '\\']).filter(|part| !part.is_empty()).collect();
    let Some(name) = parts.last() else { return Err(missing) };
    let stem = model.file_stem().unwrap_or_default().to_string_lossy();
    let tails = (1..=parts.len().min(PARTS_TRIED)).rev().map(|length| parts[parts.len() - length..].join("/"));
    let usual = [format!("{stem}.fbm"), "textures".into(), "../textures".into()].map(|f| format!("{f}/{name}"));
    tails.chain(usual).find_map(|guess| find_file(folder, &guess).ok().filter(|path| path.is_file())).ok_or(missing)
}

/// A file's bytes. Refuses by name a folder, an empty or oversized file and a Git LFS pointer.
pub fn read_file(path: &Path) -> Result<Vec<u8>, Error> {
    read(path).map_err(|error| error.in_file(path))
}

fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let from_system = |error: std::io::Error| match error.kind() {
        std::io::ErrorKind::NotFound => Error::new(ErrorKind::NotFound, "no such file"),
        _ => Error::new(ErrorKind::Unreadable, format!("cannot be read: {error}")),
    };
    let metadata = fs::metadata(path).map_err(from_system)?;
    if !metadata.is_file() {
        let message = if metadata.is_dir() { "this is a folder, not a file" } else { "this is not an ordinary file" };
        return Err(Error::new(ErrorKind::Unreadable, message));
    }
    if metadata.len() > limits::FILE_BYTES {
        let message = format!("{} bytes are more than the limit of {} GiB", metadata.len(), limits::FILE_BYTES >> 30);
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    let bytes = fs::read(path).map_err(from_system)?;
    require!(!bytes.is_empty(), "the file is empty");
    if bytes.starts_with(b"version https://git-lfs") {
        return Err(damaged!("this is a Git LFS pointer, not the file itself; run `git lfs pull`"));
    }
    Ok(bytes)
}
