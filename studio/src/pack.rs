//! Writes a zip that holds an export and every file that it needs.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Write};
use std::path::{Component, Path, PathBuf};

use backlot_assets::bounce::Bake;
use backlot_assets::{find_file, real_path};
use backlot_authoring::Export;
use backlot_player::Unpacked;
use backlot_timeline::Cutscene;
use zip::write::SimpleFileOptions;

use crate::project::{folder_of, has_extension, load_model};

/// The export's report, with the zip's bytes. `folder` is the source's. The same input gives the same bytes.
pub fn pack(cutscene: &Cutscene, folder: &Path, tolerance: f32, bake: Option<&Bake>) -> Result<Export, String> {
    // Fyrox finds a scene's resources from where the scene really is.
    let locate = |path: &str| {
        let file = find_file(folder, path).unwrap_or_else(|_| folder.join(path));
        if has_extension(&file, "rgs") { real_path(&file) } else { file }
    };
    let in_place = |file: PathBuf| (place_of(&file), file);
    let mut files: BTreeMap<_, _> = cutscene.files().iter().map(|path| in_place(locate(path))).collect();
    for model in cutscene.roles().iter().map(|role| locate(role.model())).collect::<BTreeSet<_>>() {
        let model = std::path::absolute(&model).unwrap_or(model);
        let companions = load_model(&model).map_err(|error| error.to_string())?.files;
        if has_extension(&model, "rgs") {
            files.extend(fyrox_records(&model, &companions).into_iter().chain(companions).map(in_place));
        } else {
            files.extend(placed_for(&model, companions));
        }
    }

    // Files keep their places relative to each other, since models name their textures that way.
    let root = files.keys().take(1).flat_map(|first| first.ancestors().skip(1));
    let root = root.filter(|root| !root.ends_with("data")).find(|root| files.keys().all(|file| file.starts_with(root)));
    let name = |file: &Path| {
        let within = root.and_then(|root| file.strip_prefix(root).ok()).unwrap_or(file);
        let parts = within.components().filter(|part| matches!(part, Component::Normal(_)));
        parts.fold(String::from("assets"), |name, part| format!("{name}/{}", part.as_os_str().to_string_lossy()))
    };
    let packed = cutscene.rebased(&|path| name(&place_of(&locate(path))));
    let mut export =
        backlot_authoring::export(&packed, folder, folder, tolerance).map_err(|error| error.to_string())?;

    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, bytes: &[u8]| {
        let options = SimpleFileOptions::DEFAULT.large_file(u32::try_from(bytes.len()).is_err());
        zip.start_file(name, options).map_err(|error| error.to_string())?;
        zip.write_all(bytes).map_err(|error| error.to_string())
    };
    add(Unpacked::EXPORT, &export.bytes)?;
    if let Some(bake) = bake {
        add(&Bake::path_beside(Path::new(Unpacked::EXPORT)).to_string_lossy(), &bake.to_bytes())?;
    }
    for (place, file) in &files {
        add(&name(place), &std::fs::read(file).map_err(|error| format!("{}: {error}", file.display()))?)?;
    }
    export.bytes = zip.finish().map_err(|error| error.to_string())?.into_inner();
    Ok(export)
}

/// Each of a model's files after its place. One that is named by an absolute path goes where it is looked for once that
/// path is gone: under its last few parts, beside the model or the material library that names it.
fn placed_for(model: &Path, files: Vec<PathBuf>) -> Vec<(PathBuf, PathBuf)> {
    let home = (folder_of(model).to_owned(), folder_of(model).to_owned());
    // Where the last library is, and where it goes. Its textures follow it in the list.
    let mut library = home.clone();
    let placed = |file: PathBuf| {
        let is_library = has_extension(&file, "mtl");
        let (from, to) = if is_library { &home } else { &library };
        let parts: Vec<_> = file.components().filter(|part| matches!(part, Component::Normal(_))).collect();
        let tail: PathBuf = parts[parts.len().saturating_sub(backlot_assets::PARTS_TRIED)..].iter().collect();
        let place = place_of(&to.join(file.strip_prefix(from).unwrap_or(tail.as_path())));
        if is_library {
            library = (folder_of(&file).to_owned(), folder_of(&place).to_owned());
        }
        (place, file)
    };
    files.into_iter().map(placed).collect()
}

/// The `.meta` files and the registry, by which a Fyrox scene finds its resources.
fn fyrox_records(scene: &Path, resources: &[PathBuf]) -> Vec<PathBuf> {
    let registry = scene.ancestors().map(|folder| folder.join("data/resources.registry")).find(|file| file.is_file());
    let metas = resources.iter().map(|file| file.with_added_extension("meta")).filter(|file| file.is_file());
    metas.chain(registry).collect()
}

/// Absolute, with no `..`. Links are not followed: a file goes where its model looks for it.
fn place_of(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.into()).components().fold(PathBuf::new(), |mut plain, part| {
        match part {
            Component::ParentDir => _ = plain.pop(),
            part => plain.push(part),
        }
        plain
    })
}
