//! Finding things in a document, and naming new ones.

use std::path::{Component, Path, PathBuf};

use backlot_assets::real_path;
use backlot_authoring::schema::{FileKind, Kind, TARGETS};
use backlot_authoring::{Address, Document, Step, Value};
use glam::Vec3;

use crate::storage::name_of;
use crate::tracks::words;

/// Visits `from` and every value in it that the schema knows,
/// outer before inner. Lists of numbers are not looked into.
pub(crate) fn each_place(document: &Document, from: &Address, mut visit: impl FnMut(&Address, &'static Kind, &Value)) {
    let mut rest: Vec<_> = document.get(from).map(|value| (from.clone(), value)).into_iter().collect();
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

/// The keys on the way to an address, without the indices.
pub(crate) fn names_in(address: &Address) -> impl DoubleEndedIterator<Item = &str> {
    address.steps().into_iter().filter_map(|step| if let Step::Key(name) = step { Some(&**name) } else { None })
}

/// An address and all that it is inside, innermost first.
pub(crate) fn outward(address: &Address) -> impl Iterator<Item = &Address> {
    std::iter::successors(Some(address), |inner| Some(inner.split_last()?.0))
}

/// The same place under `to` as `address` is under `from`.
pub(crate) fn rerooted(address: &Address, from: &Address, to: &Address) -> Address {
    address.steps().into_iter().skip(from.steps().len()).fold(to.clone(), |outer, step| outer.then(step.clone()))
}

/// What is written at an address, or would be.
pub(crate) fn kind_at(document: &Document, address: &Address) -> Option<&'static Kind> {
    Some(document.slot(address)?.kind(document.get(address)))
}

/// What the user calls the thing at an address: its name, or what it plays or shows, or its number.
pub(crate) fn label_of(document: &Document, address: &Address) -> String {
    let text = |name| document.get(address)?.get(name)?.as_text();
    match address.split_last() {
        None => "Scene".into(),
        Some((holder, Step::Key(name))) if matches!(kind_at(document, holder), Some(Kind::Named(_))) => {
            name.to_string()
        }
        Some((_, Step::Key(name))) => match name.split('_').next() {
            Some(initials @ ("fps" | "gi" | "ik" | "lut" | "uv")) => {
                initials.to_uppercase() + &name[initials.len()..].replace('_', " ")
            }
            _ => words(name),
        },
        Some((list, Step::Index(index))) => {
            let named =
                ["name", "clip", "camera", "cutscene", "joint", "to"].into_iter().find_map(text).map(str::to_owned);
            let file = || ["file", "model"].into_iter().find_map(text).map(|file| name_of(Path::new(file)));
            let noun = if document.is_keyed(list) { "key" } else { names_in(list).next_back().unwrap_or_default() };
            let words_of = |value: &Value| {
                let first = value.as_table().and_then(|translations| translations.iter().next()).map(|(_, text)| text);
                Some(first.unwrap_or(value).as_text()?.replace('\n', " "))
            };
            let said = || {
                words_of(
                    document
                        .get(address)
                        .and_then(|item| if noun == "languages" { Some(item) } else { item.get("text") })?,
                )
            };
            named
                .or_else(file)
                .or_else(said)
                .unwrap_or_else(|| format!("{} {index}", words(noun.strip_suffix('s').unwrap_or("item"))))
        }
    }
}

/// An entry of `table` that is named `wanted`, with a number if that is taken. Things that can be aimed at share one
/// set of names.
pub(crate) fn unused_entry(document: &Document, table: &Address, wanted: &str) -> Address {
    let stem =
        wanted.rsplit_once('_').filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(wanted, |(stem, _)| stem);
    let targets = TARGETS.map(|name| Address::default().key(name));
    let rivals = if targets.contains(table) { &targets[..] } else { std::slice::from_ref(table) };
    let mut names = [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}_{number}")));
    table.key(
        &names.find(|name| rivals.iter().all(|rival| document.get(&rival.key(name)).is_none())).unwrap_or_default(),
    )
}

/// A file's name in small letters and underscores.
pub(crate) fn plain_name(file: &Path) -> String {
    let stem = file.file_prefix().unwrap_or_default().to_string_lossy().to_lowercase();
    let words: Vec<_> = stem.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "model".into() } else { words.join("_") }
}

/// To a thousandth, so that files stay readable.
pub(crate) fn rounded(vector: Vec3) -> Value {
    Value::list(vector.to_array().map(|number| (f64::from(number) * 1000.0).round() / 1000.0 + 0.0))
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
