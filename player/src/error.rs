//! Why a cutscene cannot be played.

use std::path::PathBuf;

/// Every message names the file at fault.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The `.cut` file cannot be read.
    #[error(transparent)]
    File(#[from] backlot_assets::Error),
    #[error("{0}")]
    Model(String),
    #[error("{}: {cause}", file.display())]
    Export { file: PathBuf, cause: backlot_timeline::DecodeError },
    #[error(transparent)]
    Sound(#[from] backlot_audio::Error),
    #[error("{}: {cause}", file.display())]
    Font { file: PathBuf, cause: backlot_render::NotAFont },
    #[error(
        "{}: the role `{role}` moves {}, which this model does not have. If the model has changed, export the cutscene again",
        model.display(),
        listed(joints)
    )]
    MissingJoints { model: PathBuf, role: String, joints: Vec<String> },
    /// One on each line.
    #[error("{}", .0.iter().map(Self::to_string).collect::<Vec<_>>().join("\n"))]
    Several(Vec<Error>),
}

fn listed(joints: &[String]) -> String {
    const SHOWN: usize = 8;
    let names = joints.iter().take(SHOWN).map(|joint| format!("`{joint}`")).collect::<Vec<_>>().join(", ");
    if joints.len() > SHOWN { format!("{names} and {} more", joints.len() - SHOWN) } else { names }
}
