//! Reads models, clips and textures into plain data.
//!
//! ```no_run
//! let model = backlot_assets::load("knight.glb".as_ref())?;
//! let head = model.node("head").expect("the knight has a head");
//! let world = model.world(&model.pose(0, 0.5));
//! println!("half a second into {}, the head is at {}", model.clips[0].name, world[head].translation);
//! # Ok::<(), backlot_assets::Error>(())
//! ```

mod audio;
#[doc(hidden)]
pub mod bounce;
mod error;
mod files;
mod formats;
pub mod limits;
mod lut;
mod model;
mod ray;
#[doc(hidden)]
pub mod shader;
mod sky;
mod text;

pub use audio::Audio;
pub use error::{Error, ErrorKind};
#[doc(hidden)]
pub use files::{find_file, read_file, real_path};
pub use formats::{load, write_glb};
#[doc(hidden)]
pub use lut::{Lut, LutTable};
pub use model::{
    Alpha, Bounds, Camera, Channel, Clip, ClipSummary, Image, ImageSummary, Interpolation, Light, LightKind, Map,
    Material, Mesh, Model, Morph, Node, Pixels, Pose, Primitive, Property, Report, Skin, Topology, Transform, Wrap,
};
pub use ray::{Hit, RayScene};
pub use sky::{Atmosphere, Daylight, Panorama, Sky};
#[doc(hidden)]
pub use text::decode_text;
