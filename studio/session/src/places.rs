//! Finding things in a document, and naming new ones.

use std::path::{Component, Path, PathBuf};

use backlot_assets::real_path;
use backlot_authoring::schema::Kind;
use backlot_authoring::{Address, Document, Value};

/// Visits every value that the schema knows, outer before inner. Lists of numbers are not looked into.
pub(crate) fn each_place(document: &Document, mut visit: impl FnMut(&Address, &'static Kind, &Value)) {
    let mut rest = vec![(Address::default(), document.root())];
    while let Some((address, value)) = rest.pop() {
        let Some(kind) = document.slot(&address).map(|slot| slot.kind(Some(value))) else { continue };
        visit(&address, kind, value);
        let first = rest.len();
        rest.extend(
            value.as_table().iter().flat_map(|table| table.iter()).map(|(name, inner)| (address.key(name), inner)),
        );
        let items = value.as_list().filter(|_| matches!(kind, Kind::List(_))).unwrap_or_default();
        rest.extend(items.iter().enumerate().map(|(index, item)| (address.index(index), item)));
        rest[first..].reverse();
    }
}

/// How a document names a file: from its own folder, unless the two share no folder but the root.
pub(crate) fn written_path(document: &Document, file: &Path) -> String {
    let within = real_path(file.parent().unwrap_or(Path::new("")));
    let (from, file) = (real_path(document.folder()), within.join(file.file_name().unwrap_or_default()));
    let shared = from.components().zip(file.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    let path: PathBuf = if shared < 2 { file } else { up.chain(file.components().skip(shared)).collect() };
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
