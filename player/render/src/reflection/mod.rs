//! What glossy surfaces reflect beyond the sky: a probe, and rays across the picture itself.

mod backdrop;
mod probe;
mod room;
mod survey;

pub(crate) use backdrop::Backdrop;
pub use probe::Stations;
pub(crate) use probe::{Probe, Probes};

/// Anything but metal reflects the probe only below this roughness.
pub(crate) const ROUGHEST_GLOSS: f32 = 0.5;
/// Above this roughness the probe is as good as a ray across the picture.
pub(crate) const ROUGHEST_POLISH: f32 = 0.35;
