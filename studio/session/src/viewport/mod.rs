//! The 3D view: looking around, picking, gizmos, rails, posing and piloting.

mod free_camera;

pub use free_camera::FreeCamera;
