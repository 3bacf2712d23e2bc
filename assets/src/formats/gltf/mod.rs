//! glTF 2.0 and GLB.
//!
//! Only the `gltf` crate's JSON layer is used. Its document layer refuses every required extension that it does not
//! know, reads no quantised attributes and panics on some damaged files.

mod accessor;
mod animation;
mod buffers;
mod container;
mod draco;
mod extensions;
mod material;
mod mesh;
mod meshopt;
mod scene;
mod write;

use std::path::Path;

use gltf::json::Index;
use gltf::json::validation::Checked;

use crate::Model;
use crate::error::{Result, damaged, item, place};

pub use write::write_glb;

pub(crate) fn read(bytes: &[u8], path: &Path, model: &mut Model) -> Result<()> {
    let (root, binary_chunk) = container::open(bytes, model)?;
    extensions::check(&root, model)?;
    scene::read_nodes(&root, model)?;
    let buffers = buffers::Buffers::read(&root, binary_chunk, bytes.len(), path, model)?;
    mesh::read_all(&buffers, model)?;
    model.skins = each(&root.skins, "skin", |skin| &skin.name, |skin| scene::read_skin(skin, &buffers))?;
    model.clips =
        each(&root.animations, "animation", |clip| &clip.name, |clip| animation::read(clip, &buffers, model))?;
    scene::place_instances(&buffers, model)?;
    material::read_all(&buffers, path, model)
}

/// Converts a list, naming in an error the entry that caused it.
fn each<T, U>(
    list: &[T],
    noun: &str,
    name: impl Fn(&T) -> &Option<String>,
    mut convert: impl FnMut(&T) -> Result<U>,
) -> Result<Vec<U>> {
    let at = |index: usize| place(noun, index, name(&list[index]).as_deref().unwrap_or_default());
    list.iter().enumerate().map(|(index, entry)| convert(entry).map_err(|error| error.at(at(index)))).collect()
}

fn follow<'a, T>(list: &'a [T], index: Index<T>, noun: &str) -> Result<&'a T> {
    item(list, index.value(), noun)
}

fn valid<T: Copy>(value: &Checked<T>, property: &str) -> Result<T> {
    match value {
        Checked::Valid(value) => Ok(*value),
        Checked::Invalid => Err(damaged!("its {property} is not one that glTF defines")),
    }
}
