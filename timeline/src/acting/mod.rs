//! Sets and actors: where they are and how they are posed.

mod cast;
mod rig;
mod role;
mod transform;

pub use cast::{Cast, Subject};
pub use rig::Rig;
pub use role::{Role, RoleFrame, RoleKind, Skinning};
pub use transform::Transform;
