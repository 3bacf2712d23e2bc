//! Wavefront OBJ and MTL.
//!
//! Parsed here because the crates for it give no line numbers and ignore concave faces and smoothing groups.

mod geometry;
mod mtl;
mod statements;

use std::path::Path;

use crate::error::{Result, require};
use crate::{Mesh, Model, Node};

pub(crate) fn read(text: &str, path: &Path, model: &mut Model) -> Result<()> {
    let file = statements::parse(text, model)?;
    require!(!file.positions.is_empty(), "it has no vertices: it is truncated or is not an OBJ file");
    let mut library = mtl::Library::read(&file.libraries, path, model)?;
    let mut builder = geometry::Builder::new(&file);
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    for object in file.objects.iter().filter(|object| !object.parts.is_empty()) {
        let mut primitives = builder.primitives(object);
        for (primitive, part) in primitives.iter_mut().zip(&object.parts) {
            primitive.material = Some(library.material(&part.material, !primitive.colors.is_empty(), model));
        }
        let name = if object.name.is_empty() { stem.to_string() } else { object.name.clone() };
        model.nodes.push(Node { name: name.clone(), mesh: Some(model.meshes.len()), ..Node::default() });
        model.meshes.push(Mesh { name, primitives, ..Mesh::default() });
    }
    Ok(())
}
