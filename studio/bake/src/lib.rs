//! Bakes a cutscene's bounce light, on all cores and with no engine. docs/bounce.md has the method.
//!
//! A [`Plan`] is what the light depends on, taken from a cutscene. For each arrangement of the sets, `scene` makes
//! their triangles ready for rays, `layout` places patches on them and probes between them, and `transport` carries
//! each source's light from patch to patch and into the probes. A plan always gives the same bake.
//!
//! This crate serves the `backlot` binary, and its API may change in any release.

mod baker;
mod layout;
mod plan;
mod progress;
mod sampling;
mod scene;
mod transport;

pub use self::baker::Baker;
pub use self::plan::Plan;
pub use self::progress::Progress;

/// Rough costs, where one layer's is 1.
const LAYOUT_COST: f32 = 5.0;
const TRACING_COST: f32 = 12.0;
