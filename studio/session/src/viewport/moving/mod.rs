//! Moving, turning, scaling and posing what is selected.

pub(super) mod angles;
pub(super) mod gizmo;
pub(super) mod movable;
pub(super) mod placing;
pub(super) mod posing;
