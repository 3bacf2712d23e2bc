//! Cameras to and from other tools.

mod fitting;
mod import;
mod to_gltf;

pub use import::{CameraImport, ImportError};
pub use to_gltf::export_camera;
