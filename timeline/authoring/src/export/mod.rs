//! From a compiled cutscene to the game's file, or to glTF for other tools.

mod camera;
mod compress;
mod performance;
mod size;

use std::fmt;
use std::path::Path;

use backlot_timeline::acting::ClipError;
use backlot_timeline::{Cutscene, DecodeError};
use serde::Serialize;

pub use self::camera::export_camera;
use self::compress::compress;
pub use self::performance::export_performance;
pub(crate) use self::size::Size;
use crate::paths::{real, rebase};

/// Metres: how far any joint of an export may be from where the source has it, unless told otherwise.
pub const DEFAULT_TOLERANCE: f32 = 0.0001;

/// What [`export`] made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Export {
    /// The `.cut` file.
    pub bytes: Vec<u8>,
    /// How it turned out.
    pub report: ExportReport,
}

/// The size of each section, and how far compression moved the worst joint. It displays as `backlot export` prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ExportReport {
    #[serde(flatten)]
    #[doc(hidden)]
    pub size: Size,
    /// `None` when no clip was changed.
    #[doc(hidden)]
    pub worst_error: Option<ClipError>,
}

/// Why nothing was exported.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The tolerance is negative or not finite.
    #[error("the tolerance must be zero or more metres, not {0}")]
    Tolerance(f32),
    /// The file would break a limit of the `.cut` format.
    #[error("a player would refuse this cutscene: {0}")]
    Unplayable(#[from] DecodeError),
    /// There is no actor of that name. The message gives the nearest.
    #[error("{0}")]
    UnknownActor(String),
    /// The glTF would have too many keys.
    #[error("{0}")]
    TooLong(String),
    /// The actor's model cannot be read or has changed, or the glTF cannot be made.
    #[error("{0}")]
    Model(String),
}

/// Makes the game's file, without writing it.
///
/// Compresses the clips to within `tolerance` metres, and rewrites relative asset paths, which start at `source_folder`,
/// to start at `output_folder`. That folder need not exist yet. The same input always gives the same bytes.
pub fn export(
    cutscene: &Cutscene,
    source_folder: &Path,
    output_folder: &Path,
    tolerance: f32,
) -> Result<Export, ExportError> {
    if !tolerance.is_finite() || tolerance < 0.0 {
        return Err(ExportError::Tolerance(tolerance));
    }
    let (from, to) = (real(source_folder), real(output_folder));
    let mut errors = Vec::new();
    let compressed = cutscene.each_version(|version| {
        let (compressed, error) = compressed(version, tolerance, vec![false; version.roles().len()]);
        errors.extend(error);
        compressed
    });
    let worst_error = errors.into_iter().max_by(|a, b| a.metres.total_cmp(&b.metres));
    let bytes = compressed.rebased(&|path| rebase(path, &from, &to)).to_bytes();
    Cutscene::from_bytes(&bytes)?;
    Ok(Export { report: ExportReport { size: Size::of(&bytes)?, worst_error }, bytes })
}

/// `exact` says for each role whether an outer cutscene needs its clips as they are.
fn compressed(cutscene: &Cutscene, tolerance: f32, mut exact: Vec<bool>) -> (Cutscene, Option<ClipError>) {
    camera_carriers(cutscene).for_each(|role| exact[role] = true);
    let mut parts = cutscene.parts().clone();
    // Fast motion takes the action past the duration.
    let action = parts.coverage.action(parts.duration.into()).playhead;
    let mut worst;
    (parts.cast, worst) = compress(&parts.cast, action.max(parts.duration), tolerance, &exact);
    for nested in &mut parts.nested {
        let inner;
        (nested.cutscene, inner) = compressed(&nested.cutscene, tolerance, nested.roles_in(&exact).to_vec());
        if let Some(mut inner) = inner.filter(|inner| worst.as_ref().is_none_or(|worst| inner.metres > worst.metres)) {
            inner.role = format!("{}/{}", nested.name, inner.role);
            worst = Some(inner);
        }
    }
    (Cutscene::from_parts(parts), worst)
}

/// The roles whose clips turn a camera. A turn that is within the tolerance near a joint would shake the whole picture.
fn camera_carriers(cutscene: &Cutscene) -> impl Iterator<Item = usize> {
    let (parts, roles): (_, Vec<_>) = (cutscene.parts(), (0..cutscene.roles().len()).collect());
    let anchors = parts.coverage.operators.iter().flat_map(|operator| &operator.anchors);
    anchors.filter(|anchor| anchor.upright.is_some()).filter_map(move |anchor| {
        let role = anchor.nested.map_or(anchor.role, |nested| parts.nested[nested].roles_in(&roles)[anchor.role]);
        let is_held = !cutscene.roles()[role].part().performance.grips.is_empty();
        (anchor.joint.is_some() || is_held).then_some(role)
    })
}

impl fmt::Display for ExportReport {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.size)?;
        self.worst_error.iter().try_for_each(|error| write!(out, "\nworst error: {error}"))
    }
}
