//! The readers, the writer and ray queries, through the crate's public API.

mod atmosphere;
mod bvh;
mod corpus;
mod fbx;
mod gltf_geometry;
mod gltf_materials;
mod gltf_scene;
mod mutation;
mod obj;
mod oracles;
mod rays;
mod refusals;
mod samples;
mod saved_forms;
mod three_js;
mod writing;
