//! Why a cutscene cannot be played.

use std::path::{Path, PathBuf};

use backlot_timeline::DecodeError;
use fyrox::plugin::error::GameError;

use crate::{FileError, NoDevice};

/// Why a reel cannot be loaded or played. Every message names the file or the role at fault.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file is missing or cannot be read: the export, a pack, or a model, sound, image or font that it names.
    #[error(transparent)]
    File(#[from] FileError),
    /// The file is not an export, or is damaged or too new.
    #[error("{}: {cause}", file.display())]
    #[non_exhaustive]
    Export { file: PathBuf, cause: DecodeError },
    /// So that `?` works on [`Speakers::open`](crate::Speakers::open).
    #[error(transparent)]
    NoDevice(#[from] NoDevice),
    /// A model no longer has the joints that it had when the cutscene was exported.
    #[error(
        "{}: the role `{role}` moves {}, which this model does not have. If the model has changed, export the cutscene again",
        model.display(),
        listed(joints)
    )]
    #[non_exhaustive]
    MissingJoints { model: PathBuf, role: String, joints: Vec<String> },
    /// A [`Staging`](crate::Staging) names a role that the cutscene lacks.
    #[error("the cutscene has no role `{role}`; its roles are {}", listed(roles))]
    #[non_exhaustive]
    UnknownRole { role: String, roles: Vec<String> },
    /// A role was [left out](crate::Library::without) of the reel, and not bound either.
    #[error("the role `{role}` is not bound, and its model was left out of the reel")]
    #[non_exhaustive]
    Unbound { role: String },
    /// A role is bound to a handle that is not valid in the graph.
    #[error("the role `{role}` is bound to a node that is not in this graph")]
    #[non_exhaustive]
    NoSuchNode { role: String },
    /// A bound level lacks a piece that the cutscene moves.
    #[error("the piece `{role}` moves or changes, but the level has no node of that name; bind it by its whole name")]
    #[non_exhaustive]
    MissingPiece { role: String },
    /// A bound node lacks joints that the cutscene moves.
    #[error("the role `{role}` moves {}, which cannot be found below its node `{node}`", listed(joints))]
    #[non_exhaustive]
    NodeLacksJoints { role: String, node: String, joints: Vec<String> },
    /// [`Player::restore`](crate::Player::restore) was given other bytes.
    #[error("these bytes are not a playhead that `Player::save` made")]
    Saved,
    /// Everything that is wrong, when that is more than one thing. Each is shown on a line of its own.
    #[error("{}", .0.iter().map(Self::to_string).collect::<Vec<_>>().join("\n"))]
    Several(Vec<Error>),
}

impl Error {
    pub(crate) fn of_all(errors: Vec<Self>) -> Result<(), Self> {
        if errors.is_empty() { Ok(()) } else { Err(Self::joined(errors)) }
    }

    /// All of them as one, each only once.
    pub(crate) fn joined(errors: impl IntoIterator<Item = Self>) -> Self {
        let mut seen = std::collections::HashSet::new();
        let each = errors.into_iter().flat_map(|error| match error {
            Self::Several(errors) => errors,
            other => vec![other],
        });
        let mut errors: Vec<_> = each.filter(|error| seen.insert(error.to_string())).collect();
        if errors.len() == 1 { errors.remove(0) } else { Self::Several(errors) }
    }

    pub(crate) fn damaged(file: &Path, cause: impl ToString) -> Self {
        FileError::new(crate::FileErrorKind::Damaged, cause.to_string()).in_file(file).into()
    }

    /// With every path, and every message that may hold one, put through `change`.
    pub(crate) fn retold(self, change: &dyn Fn(&str) -> String) -> Self {
        let path = |path: &Path| PathBuf::from(change(&path.to_string_lossy()));
        match self {
            Self::File(error) => {
                FileError::new(error.kind(), change(error.message())).in_file(path(error.file())).into()
            }
            Self::Export { file, cause } => Self::Export { file: path(&file), cause },
            Self::MissingJoints { model, role, joints } => Self::MissingJoints { model: path(&model), role, joints },
            Self::Several(errors) => Self::Several(errors.into_iter().map(|error| error.retold(change)).collect()),
            other => other,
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
