//! The names of files: as they are shown, and as a document writes them.

use std::fmt::Display;
use std::path::{Component, Path, PathBuf};

use backlot_assets::real_path;
use backlot_authoring::Document;
use backlot_authoring::schema::FileKind;

use crate::Refusal;
use crate::places::snake_case;

pub(crate) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// Puts a file's path in front of an error about it.
pub(crate) fn about<E: Display>(file: &Path) -> impl Fn(E) -> Refusal {
    move |error| Refusal(format!("{}: {error}", file.display()))
}

/// The first of these extensions that a name ends with, in any letter case.
pub(crate) fn ending_of(path: &Path, extensions: &[&'static str]) -> Option<&'static str> {
    let name = name_of(path).to_lowercase();
    extensions.iter().copied().find(|extension| name.strip_suffix(extension).is_some_and(|stem| stem.ends_with('.')))
}

/// As [`name_of`], for a path in a document, which may have been written on Windows.
pub(crate) fn written_name(file: &str) -> String {
    file.rsplit(['/', '\\']).next().unwrap_or(file).into()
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

/// A file's name in small letters and underscores.
pub(crate) fn plain_name(file: &Path) -> String {
    let name = snake_case(&file.file_prefix().unwrap_or_default().to_string_lossy());
    if name.is_empty() { "model".into() } else { name }
}

pub(crate) fn extensions_of(kind: FileKind) -> &'static [&'static str] {
    match kind {
        FileKind::Sound => &["wav", "ogg", "mp3", "flac"],
        FileKind::Font => &["ttf", "otf", "ttc"],
        FileKind::Script => &["fountain", "txt", "spmd", "md"],
        FileKind::Cutscene => &["cut.toml", "cut"],
        FileKind::Image => &["png", "jpg", "jpeg", "webp", "tga", "bmp", "tif", "tiff", "gif"],
        FileKind::Panorama => &["hdr", "exr"],
        FileKind::Lut => &["cube"],
        FileKind::Shader => &["glsl"],
        _ => &["glb", "gltf", "fbx", "obj", "bvh", "rgs"],
    }
}
