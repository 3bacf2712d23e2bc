//! `backlot inspect`.

use std::path::PathBuf;

use backlot_authoring::Summary;

use crate::failure::Failure;
use crate::messages;
use crate::project::{self, Project, folder_of};

#[derive(clap::Args)]
pub struct Arguments {
    /// A .cut.toml, a .cut or a model
    file: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { file, json }: Arguments) -> Result<(), Failure> {
    let export = project::is_export(&file).then(|| backlot_assets::read_file(&file)).transpose()?;
    if export.is_none() && !project::has_extension(&file, "toml") {
        let model = project::load_model(&file)?;
        messages::model_warnings(&file, &model.warnings);
        return messages::result(&model.report(), json);
    }
    let cutscene = Project::new(&file).cutscene()?;
    messages::result(&Summary::new(&cutscene, folder_of(&file), export.as_deref()), json)
}
