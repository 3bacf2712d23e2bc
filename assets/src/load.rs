//! Tells the formats apart and hands a file to its reader.

use std::path::Path;

use crate::error::unsupported;
use crate::{Error, ErrorKind, Model, bvh, decode_text, fbx, gltf, obj, read_file};

enum Format {
    Gltf,
    Fbx,
    Obj,
    Bvh,
    FyroxScene,
}

/// Reads a model. Its content decides the format, and its extension where that does not tell.
pub fn load(path: &Path) -> Result<Model, Error> {
    let bytes = read_file(path)?;
    let mut model = Model { files: vec![path.to_owned()], ..Model::default() };
    let read = match by_content(&bytes).or_else(|| by_extension(path)) {
        Some(Format::Gltf) => gltf::read(&bytes, path, &mut model),
        Some(Format::Fbx) => fbx::read(&bytes, path, &mut model),
        Some(Format::Obj) => obj::read(&decode_text(&bytes), path, &mut model),
        Some(Format::Bvh) => bvh::read(&decode_text(&bytes), path, &mut model),
        Some(Format::FyroxScene) => {
            Err(Error::new(ErrorKind::FyroxScene, "this is a Fyrox scene, which only the backlot program itself reads"))
        }
        None if bytes.starts_with(b"BLENDER") || path.extension().is_some_and(|extension| extension == "blend") => {
            Err(unsupported!("Blender's own files are not read; use File > Export > glTF 2.0"))
        }
        None => Err(unsupported!("this is not a glTF, GLB, FBX, OBJ or BVH file")),
    };
    drop(bytes);
    read.and_then(|()| model.conform()).map_err(|error| error.in_file(path))
}

fn by_content(bytes: &[u8]) -> Option<Format> {
    let start = decode_text(&bytes[..bytes.len().min(512)]);
    let starts = |marks: &[&str]| marks.iter().any(|mark| start.trim_start().starts_with(mark));
    if starts(&["glTF", "{"]) {
        Some(Format::Gltf)
    } else if starts(&["Kaydara FBX", "; FBX"]) {
        Some(Format::Fbx)
    } else if starts(&["HIERARCHY"]) {
        Some(Format::Bvh)
    } else if starts(&["FTAX", "FBAF", "RG3D"]) {
        Some(Format::FyroxScene)
    } else {
        None
    }
}

fn by_extension(path: &Path) -> Option<Format> {
    match path.extension()?.to_str()?.to_lowercase().as_str() {
        "gltf" | "glb" => Some(Format::Gltf),
        "fbx" => Some(Format::Fbx),
        "obj" => Some(Format::Obj),
        "bvh" => Some(Format::Bvh),
        "rgs" => Some(Format::FyroxScene),
        _ => None,
    }
}
