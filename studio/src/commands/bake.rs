//! `backlot bake`.

use std::path::PathBuf;
use std::time::Instant;

use crate::failure::Failure;
use crate::messages;
use crate::project::{self, Project};

#[derive(clap::Args)]
pub struct Arguments {
    /// A source (.cut.toml)
    file: PathBuf,
    /// Bake even if the cache has the result
    #[arg(long)]
    force: bool,
}

pub fn run(Arguments { file, force }: Arguments) -> Result<(), Failure> {
    project::require_source(&file)?;
    let mut project = Project::new(&file);
    let cutscene = project.cutscene()?;
    if !cutscene.has_bounce() {
        messages::warning(format!("{}: there is nothing to bake without `gi = true` in `[look]`", file.display()));
        return Ok(());
    }
    let (order, began) = (project.bounce_order(cutscene)?, Instant::now());
    let (bake, is_new) = order.fulfil(force);
    let outcome = if is_new { format!("Baked in {:.1} s", began.elapsed().as_secs_f32()) } else { "Up to date".into() };
    messages::result(&format!("{outcome}: {bake}"), false)
}
