//! What holds across the crates.

mod binding;
mod damage;
mod dependencies;
mod game;
mod guide;
mod lettering;
mod levels;
mod loading;
mod manual;
mod playback;
mod player;
mod sound;
mod speech;
mod world;

use std::path::Path;

use backlot_authoring::{Compiler, DEFAULT_TOLERANCE, Document, export};
use backlot_timeline::Cutscene;

/// Compiles a source that lies in `folder`.
fn compile(folder: &Path, source: &str) -> Cutscene {
    let mut compiler = Compiler::default();
    compiler.set_loader(backlot_player::load_model);
    let compilation = compiler.compile(&Document::parse(source, folder.join("scene.cut.toml")).unwrap());
    compilation.cutscene.unwrap_or_else(|| panic!("{:#?}", compilation.problems))
}

/// Writes `scene.cut` in `folder`.
fn write_export(folder: &Path, source: &str) -> std::path::PathBuf {
    let file = folder.join("scene.cut");
    std::fs::write(&file, export(&compile(folder, source), folder, folder, DEFAULT_TOLERANCE).unwrap().bytes).unwrap();
    file
}
