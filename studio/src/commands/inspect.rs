//! `backlot inspect`.

use std::path::PathBuf;

use backlot_authoring::Summary;

use crate::failure::Failure;
use crate::messages;
use crate::project::{self, Project};

#[derive(clap::Args)]
pub struct Arguments {
    /// A source (.cut.toml), an export (.cut), a pack (.zip) or a model
    file: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { file, json }: Arguments) -> Result<(), Failure> {
    if !project::is_export(&file) && !project::has_extension(&file, "toml") {
        let model = project::load_model(&file)?;
        messages::model_warnings(&file, &model.warnings);
        return messages::result(&model.report(), json);
    }
    let mut project = Project::new(&file);
    let cutscene = project.cutscene()?;
    messages::result(&Summary::new(&cutscene, project.folder(), project.export()), json)
}
