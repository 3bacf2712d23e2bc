//! Cinematic cameras with no engine. A rail's shape, its timing and the camera's aim are set apart:
//!
//! ```
//! use backlot_camera_tracks::glam::Vec3;
//! use backlot_camera_tracks::{Aim, Base, Camera, Curve, Dolly, Key, Pin, Rail, Setup, Travel};
//!
//! let rail = Rail::new([Vec3::new(-4.0, 2.0, 6.0), Vec3::new(0.0, 1.0, 5.0), Vec3::new(4.0, 2.0, 2.0)], false)?;
//! // Pull away gently, and be at the last point after exactly four seconds.
//! let speed = Curve::from_keys([Key::new(0.0, 0.0), Key::new(1.0, 2.0), Key::new(4.0, 0.0)])?;
//! let travel = Travel::new(&rail, Some(speed), &[Pin::new(4.0, 2)], 4.0)?;
//!
//! let mut setup = Setup::default();
//! setup.rig.base = Base::Dolly(Dolly::new(rail, travel));
//! setup.aim = Aim::at(Vec3::Y.into());
//! let camera = Camera::new(setup, 4.0, &())?;
//!
//! let view = camera.view(4.0, 0.0, &());
//! assert!(view.position.distance(Vec3::new(4.0, 2.0, 2.0)) < 0.001);
//! # Ok::<(), backlot_camera_tracks::Error>(())
//! ```
//!
//! A view is a pure function of time: any moment can be asked for in any order, with no allocation. To film things
//! that move, implement [`Stage`]. Units are metres, seconds and degrees; +Y is up and a camera looks down its -Z.
//!
//! Structs may gain fields, so make one with its constructor or `Default`, then set the fields that you want.

mod aim;
mod camera;
mod curve;
mod ease;
mod error;
mod framing;
mod gearing;
mod horizon;
mod key;
mod lens;
mod odometer;
mod optics;
mod rail;
mod rail_shape;
mod rig;
mod segment;
mod shake;
mod target;
mod trail;
mod travel;
mod view;

pub use aim::{Aim, Sight, Tracking};
pub use camera::{Camera, Setup};
pub use curve::Curve;
pub use ease::Ease;
pub use error::Error;
pub use framing::{Fit, Framing, Picture};
pub use glam;
pub use key::{Key, Tangent, Value};
pub use lens::Lens;
pub use odometer::Odometer;
pub use optics::{Focus, Optics, Sizing};
pub use rail::{Rail, RailPoint};
pub use rig::{Base, Crane, Dolly, Follow, Orbit, Rig};
pub use shake::{Handheld, Impact, Shake};
pub use target::{Cue, Mark, Stage, Subject, Target};
pub use trail::Lag;
pub use travel::{Overrun, Pin, Travel};
pub use view::{View, euler_degrees};
