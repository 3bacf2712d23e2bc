//! Cameras, and the edit that cuts between them.

mod anchor;
mod coverage;
mod operator;
mod placement;
mod shot;
mod viewfinder;

pub use anchor::{Anchor, AnchorStage};
pub use coverage::Coverage;
pub use operator::{ActionClock, Operator};
pub use placement::Placement;
pub use shot::{Fade, Shot, Source};
pub use viewfinder::Viewfinder;
