//! `backlot export`.

use std::path::PathBuf;

use backlot_assets::real_path;
use backlot_authoring::write_atomically;

use crate::failure::Failure;
use crate::messages;
use crate::project::{self, Project, folder_of};

#[derive(clap::Args)]
pub struct Arguments {
    /// A .cut.toml
    file: PathBuf,
    /// The .cut to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// How far compression may move any joint
    #[arg(long, value_name = "METRES", default_value_t = 0.0001, value_parser = tolerance, allow_negative_numbers = true)]
    tolerance: f32,
}

fn tolerance(text: &str) -> Result<f32, String> {
    text.parse()
        .ok()
        .filter(|metres: &f32| metres.is_finite() && *metres >= 0.0)
        .ok_or("expected metres, such as 0.001".into())
}

pub fn run(Arguments { file, output, tolerance }: Arguments) -> Result<(), Failure> {
    project::require_source(&file)?;
    let mut project = Project::new(&file);
    let cutscene = project.cutscene()?;
    if project.files().any(|input| input == real_path(&output)) {
        return Err(Failure::Usage(format!(
            "{}: the export would replace a file that it is made from",
            output.display()
        )));
    }
    let export = backlot_authoring::export(&cutscene, folder_of(&file), folder_of(&output), tolerance)
        .map_err(|error| Failure::in_file(&file, error))?;
    write_atomically(&output, &export.bytes).map_err(|error| Failure::in_file(&output, error))?;
    messages::note(format!("Wrote {}", output.display()));
    messages::result(&export.report, false)
}
