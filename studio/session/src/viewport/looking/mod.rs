//! The views, and moving them.

pub(super) mod eye;
pub(super) mod framing;
pub(super) mod free_camera;
pub(super) mod pad;
pub(super) mod pane;
pub(super) mod sharpness;
pub(super) mod steering;
