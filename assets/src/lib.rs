//! Reads models, clips and textures into plain data.
//!
//! ```no_run
//! let model = backlot_assets::load("knight.glb".as_ref())?;
//! let head = model.node("head").expect("the knight has a head");
//! let world = model.world(&model.pose(0, 0.5));
//! println!("half a second into {}, the head is at {}", model.clips[0].name, world[head].translation);
//! # Ok::<(), backlot_assets::Error>(())
//! ```
//!
//! [`load`] reads glTF, GLB, FBX, OBJ and BVH, and [`write_glb`] saves a [`Model`]. To build one, start from each
//! type's `Default` or constructor, and finish with [`Model::conform`].

mod audio;
#[doc(hidden)]
pub mod bounce;
mod error;
mod files;
mod formats;
#[doc(hidden)]
pub mod limits;
mod lut;
mod model;
mod ray;
#[doc(hidden)]
pub mod shader;
mod sky;
mod text;

pub use error::{Error, ErrorKind};
pub use formats::{load, write_glb};
pub use glam;
pub use model::{
    Alpha, Bounds, Camera, Channel, Clip, ClipSummary, Image, ImageSummary, Interpolation, Light, LightKind, Map,
    Material, Mesh, Model, Morph, Node, Pose, Primitive, Property, Report, Skin, Topology, Transform, Wrap,
};

// For Backlot's other crates.
#[doc(hidden)]
pub use self::{
    audio::Audio,
    files::{PARTS_TRIED, find_file, read_file, real_path},
    lut::{Lut, LutTable},
    model::{Pixels, linear_to_srgb, srgb_to_linear},
    ray::{Facet, Hit, RayScene},
    sky::{Atmosphere, Daylight, Panorama, Sky},
    text::decode_text,
};
