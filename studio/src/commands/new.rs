//! `backlot new`.

use std::path::PathBuf;

use backlot_authoring::{starter, write_atomically};

use crate::failure::Failure;
use crate::{demo, messages, project};

#[derive(clap::Args)]
pub struct Arguments {
    /// The .cut.toml to write
    file: PathBuf,
    /// A level or a piece of scenery; may be repeated
    #[arg(long = "set", value_name = "MODEL")]
    sets: Vec<PathBuf>,
    /// A character; may be repeated
    #[arg(long = "actor", value_name = "NAME=MODEL", value_parser = actor)]
    actors: Vec<(String, PathBuf)>,
    /// Write the demo, with its models and sounds beside it
    #[arg(long, conflicts_with_all = ["sets", "actors"])]
    demo: bool,
}

pub(super) fn actor(text: &str) -> Result<(String, PathBuf), String> {
    match text.split_once('=') {
        Some((name, model)) if !name.is_empty() && !model.is_empty() => Ok((name.into(), model.into())),
        _ => Err("expected NAME=MODEL, such as hero=knight.glb".into()),
    }
}

pub fn run(Arguments { file, sets, actors, demo }: Arguments) -> Result<(), Failure> {
    if project::has_extension(&file, "cut") {
        return Err(Failure::Usage(format!("{0} would be taken for an export; call it {0}.toml", file.display())));
    }
    if file.symlink_metadata().is_ok() {
        return Err(Failure::in_file(&file, "this already exists; remove it or choose another name"));
    }
    if demo {
        demo::write(&file)?;
    } else {
        let text = starter(&mut project::compiler(), &file, &sets, &actors)?;
        write_atomically(&file, text.as_bytes()).map_err(|error| Failure::in_file(&file, error))?;
    }
    messages::note(format!("Wrote {0}. Open it with: backlot studio {0}", file.display()));
    Ok(())
}
