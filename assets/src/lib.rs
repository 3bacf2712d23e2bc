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
mod bvh;
mod classic_material;
mod clip;
mod conform;
mod error;
mod fbx;
mod files;
mod gltf;
pub mod limits;
mod load;
mod lut;
mod material;
mod model;
mod obj;
mod panorama;
mod polygons;
mod pose;
mod ray;
mod report;
#[doc(hidden)]
pub mod shader;
mod shape;
mod skinning;
mod sky;
mod text;
mod texture;
mod texture_shelf;
mod weld;

pub use self::gltf::write_glb;
pub use audio::Audio;
pub use clip::{Channel, Clip, Interpolation, Property};
pub use error::{Error, ErrorKind};
#[doc(hidden)]
pub use files::{find_file, read_file, real_path};
pub use load::load;
#[doc(hidden)]
pub use lut::{Lut, LutTable};
pub use material::{Alpha, Map, Material, Wrap};
pub use model::{Camera, Light, LightKind, Mesh, Model, Morph, Node, Primitive, Skin, Topology, Transform};
pub use panorama::Panorama;
pub use pose::Pose;
pub use ray::{Hit, RayScene};
pub use report::{ClipSummary, ImageSummary, Report};
pub use shape::Bounds;
pub use sky::{Atmosphere, Daylight, Sky};
#[doc(hidden)]
pub use text::decode_text;
pub use texture::{Image, Pixels};
