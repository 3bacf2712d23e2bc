//! Sets and actors: where they are and how they are posed.

mod blend;
mod cast;
mod clip;
mod footing;
mod gait;
mod gaze;
mod goal;
mod grip;
mod layer;
mod limb;
mod performance;
mod reach;
mod rig;
mod role;
mod slerp;
mod stored;
mod table;
mod take;
mod transform;

pub use cast::{Cast, Subject};
pub use clip::{Block, Clip, Interpolation, Property};
pub use footing::{Foot, Footing};
pub use gait::{Gait, Stride};
pub use gaze::{Gaze, Swivel};
pub use goal::{Goal, Mark};
pub use grip::{DEEPEST_GRIP, Grip, tangled};
pub use layer::{Blend, Layer};
pub use limb::{Limb, STRAIGHTEST};
pub use performance::{JointKeys, Performance, Placement, Switch, from_degrees};
pub use reach::{Reach, Wrist};
pub use rig::Rig;
pub use role::{Part, Role, RoleFrame, RoleKind, Skinning};
pub use stored::MOST_JOINTS;
pub use table::Table;
pub use take::{MOST_OVERLAPPING, Mix, Take, Takes};
pub use transform::Transform;
