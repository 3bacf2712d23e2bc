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

use crate::project::{files_named_by, has_extension, load_model};

/// The export's report, with the zip's bytes. `folder` is the source's. The same input gives the same bytes.
pub fn pack(cutscene: &Cutscene, folder: &Path, tolerance: f32, bake: Option<&Bake>) -> Result<Export, String> {
    // Fyrox finds a scene's resources from where the scene really is.
    let locate = |path: &str| {
        let file = find_file(folder, path).unwrap_or_else(|_| folder.join(path));
        if has_extension(&file, "rgs") { real_path(&file) } else { file }
    };
    let mut sources: Vec<_> = files_named_by(cutscene).iter().map(|path| locate(path)).collect();
    for model in cutscene.roles().iter().map(|role| locate(role.model())).collect::<BTreeSet<_>>() {
        let companions = load_model(&model).map_err(|error| error.to_string())?.files;
        if has_extension(&model, "rgs") {
            sources.extend(fyrox_records(&model, &companions));
        }
        sources.extend(companions);
    }
    let files: BTreeMap<_, _> = sources.iter().map(|file| (place_of(file), file)).collect();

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
