//! Paths as a cutscene stores them: with `/`, and relative to a folder unless absolute.

use std::path::{Component, Path, PathBuf};

pub(crate) use backlot_assets::real_path as real;

use crate::nearest::{misspelling_of, nearest};

pub(crate) fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Rewrites a stored path that starts at the folder `from` to start at `to`. Both folders are [`real`].
/// Links further down are kept, and so is an absolute path.
pub(crate) fn rebase(stored: &str, from: &Path, to: &Path) -> String {
    if Path::new(stored).is_absolute() {
        return stored.into();
    }
    let mut target = from.to_path_buf();
    for component in Path::new(stored).components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => {
                target = if target.is_symlink() { real(&target) } else { target };
                target.pop();
            }
            _ => target.push(component),
        }
    }
    let shared = target.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        // Another drive.
        return with_slashes(&target);
    }
    let up = to.components().skip(shared).map(|_| Component::ParentDir);
    with_slashes(&up.chain(target.components().skip(shared)).collect::<PathBuf>())
}

/// `written` with each part that does not exist replaced by the nearest name in its folder.
pub(crate) fn nearest_file(folder: &Path, written: &str) -> Option<String> {
    let written = PathBuf::from(written.replace('\\', "/"));
    let last = written.components().count().checked_sub(1)?;
    let mut mended = PathBuf::new();
    for (depth, component) in written.components().enumerate() {
        let here = Path::new(".").join(folder).join(&mended);
        if here.join(component).exists() {
            mended.push(component);
            continue;
        }
        let entries = here.read_dir().ok()?.flatten().filter(|entry| entry.path().is_dir() == (depth < last));
        let mut names: Vec<_> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.sort();
        // A file of another kind is meant only if its name is nearly the same.
        let of_its_kind = names.iter().filter(|name| Path::new(name).extension() == Path::new(&component).extension());
        let part = component.as_os_str().to_string_lossy();
        mended.push(misspelling_of(&part, &names).or_else(|| Some(nearest(&part, of_its_kind)?.0))?);
    }
    (mended != written).then(|| with_slashes(&mended))
}

/// Turns backslashes into slashes, also where TOML has read one as an escape, as in `"art\new\tree.glb"`.
pub(crate) fn with_separators(written: &str) -> String {
    let escapes =
        [("\\", "/"), ("\n", "/n"), ("\t", "/t"), ("\r", "/r"), ("\u{8}", "/b"), ("\u{c}", "/f"), ("\u{1b}", "/e")];
    escapes.into_iter().fold(written.into(), |path: String, (escape, meant)| path.replace(escape, meant))
}
