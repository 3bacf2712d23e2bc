//! The model viewer: one model on a stand, lit and posed as asked.

mod lighting;
mod sidebar;
mod skeleton;
mod stand;
pub mod window;

pub use lighting::Lighting;
pub use stand::{Stand, Surface};
