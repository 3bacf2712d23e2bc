//! `backlot import-camera`.

use std::path::PathBuf;

use backlot_authoring::{CameraImport, Document};

use crate::failure::Failure;
use crate::{flags, messages, project};

#[derive(clap::Args)]
pub struct Arguments {
    /// The .cut.toml to add them to
    file: PathBuf,
    /// A glTF, GLB or FBX with cameras
    model: PathBuf,
    /// Only the camera on the node of this name
    #[arg(long, value_name = "NAME")]
    node: Option<String>,
    /// Only the movement in the clip of this name
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    /// The time in the cutscene at which the model's own time starts
    #[arg(long, value_name = "T", default_value = "0", allow_hyphen_values = true)]
    at: String,
}

pub fn run(Arguments { file, model, node, clip, at }: Arguments) -> Result<(), Failure> {
    project::require_source(&file)?;
    let mut document = Document::open(&file)?;
    let mut import = CameraImport::default();
    (import.node, import.clip) = (node, clip);
    import.at = flags::time_flag("--at", &at, document.frame_rate())?;
    let names = document
        .import_cameras(&project::load_model(&model)?, &import)
        .map_err(|error| Failure::in_file(&model, error))?;
    document.save().map_err(|error| Failure::in_file(&file, error))?;
    messages::results(|out| names.iter().try_for_each(|name| writeln!(out, "{name}")))
}
