//! `backlot inspect`.

use std::path::PathBuf;

use backlot_authoring::Summary;

use crate::failure::Failure;
use crate::messages;
use crate::project::{self, Project};

#[derive(clap::Args)]
pub struct Arguments {
    /// A .cut.toml, a .cut or a model
    file: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { file, json }: Arguments) -> Result<(), Failure> {
    let mut project = Project::new(&file);
    let export = project::is_export(&file).then(|| project.export()).transpose()?;
    if export.is_none() && !project::has_extension(&file, "toml") {
        let model = project::load_model(&file)?;
        messages::model_warnings(&file, &model.warnings);
        return messages::result(&model.report(), json);
    }
    let cutscene = project.cutscene()?;
    messages::result(&Summary::new(&cutscene, project.folder(), export.as_deref()), json)
}
