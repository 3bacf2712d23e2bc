//! Why a cutscene cannot be played.

use std::path::PathBuf;

use fyrox::plugin::error::GameError;

/// Every message names the file or the role at fault.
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
    #[error("{0}")]
    Pack(String),
    #[error("the cutscene has no role `{role}`; its roles are {}", listed(roles))]
    UnknownRole { role: String, roles: Vec<String> },
    #[error("the role `{role}` is not bound, and its model was left out of the reel")]
    Unbound { role: String },
    #[error("the role `{role}` is bound to a node that is not in this graph")]
    NoSuchNode { role: String },
    #[error("the piece `{role}` moves or changes, but the level has no node of that name; bind it by its whole name")]
    MissingPiece { role: String },
    #[error("the role `{role}` moves {}, which cannot be found below its node `{node}`", listed(joints))]
    NodeLacksJoints { role: String, node: String, joints: Vec<String> },
    #[error("these bytes are not a playhead that `Player::save` made")]
    Saved,
    /// One on each line.
    #[error("{}", .0.iter().map(Self::to_string).collect::<Vec<_>>().join("\n"))]
    Several(Vec<Error>),
}

impl Error {
    /// All of them as one, each only once.
    pub(crate) fn of_all(mut errors: Vec<Self>) -> Result<(), Self> {
        let mut seen = std::collections::HashSet::new();
        errors.retain(|error| seen.insert(error.to_string()));
        match errors.len() {
            0 => Ok(()),
            1 => Err(errors.remove(0)),
            _ => Err(Self::Several(errors)),
        }
    }
}

/// So that `?` works in a plugin or a script.
impl From<Error> for GameError {
    fn from(error: Error) -> Self {
        Self::user(error)
    }
}

fn listed(joints: &[String]) -> String {
    const SHOWN: usize = 64;
    let names = joints.iter().take(SHOWN).map(|joint| format!("`{joint}`")).collect::<Vec<_>>().join(", ");
    if joints.len() > SHOWN { format!("{names} and {} more", joints.len() - SHOWN) } else { names }
}
