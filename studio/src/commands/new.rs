//! `backlot new`.

use std::path::PathBuf;

use backlot_authoring::starter;

use crate::failure::Failure;
use crate::{demo, flags, messages, output, project};

#[derive(clap::Args)]
pub struct Arguments {
    /// The .cut.toml to write
    file: PathBuf,
    /// A level or a piece of scenery; may be repeated
    #[arg(long = "set", value_name = "MODEL")]
    sets: Vec<PathBuf>,
    /// A character; may be repeated
    #[arg(long = "actor", value_name = "NAME=MODEL", value_parser = flags::actor)]
    actors: Vec<(String, PathBuf)>,
    /// Write the demo, with its models and sounds beside it
    #[arg(long, conflicts_with_all = ["sets", "actors"])]
    demo: bool,
}

pub fn run(Arguments { file, sets, actors, demo }: Arguments) -> Result<(), Failure> {
    output::require_source_name(&file)?;
    if file.symlink_metadata().is_ok() {
        return Err(Failure::in_file(&file, "this already exists; remove it or choose another name"));
    }
    if demo {
        demo::write(&file)?;
    } else {
        let text = starter(&mut project::compiler(), &file, &sets, &actors)?;
        output::write(&file, text)?;
    }
    messages::note(format!("Wrote {0}. Open it with: backlot studio {0}", file.display()));
    Ok(())
}
