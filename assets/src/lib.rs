//! Reads models, clips and textures into plain data.

mod clip;
mod material;
mod model;
mod texture;

pub use clip::{Channel, Clip, Interpolation, Property};
pub use material::{Alpha, Map, Material, Wrap};
pub use model::{Camera, Light, LightKind, Mesh, Model, Morph, Node, Primitive, Skin, Topology, Transform};
pub use texture::{Image, Pixels};
