//! Curves, rails, speed, aim, lenses and shake for cinematic cameras, with no engine.

mod curve;
mod ease;
mod error;
mod framing;
mod gearing;
mod key;
mod lens;
mod odometer;
mod rail;
mod rail_shape;
mod segment;
mod travel;

pub use curve::Curve;
pub use ease::Ease;
pub use error::Error;
pub use framing::{Fit, Framing, Picture};
pub use key::{Key, Tangent, Value};
pub use lens::Lens;
pub use rail::{Rail, RailPoint};
pub use travel::{Overrun, Pin, Travel};
