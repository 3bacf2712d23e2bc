//! Tells the formats apart and hands a file to its reader.

mod bvh;
mod classic_material;
mod fbx;
mod gltf;
mod obj;
mod polygons;
mod skinning;
mod texture_shelf;
mod weld;

use std::path::Path;

pub use self::gltf::write_glb;
use crate::error::{Result, damaged, require, unsupported};
use crate::text::{keyword, numbered_lines};
use crate::{Error, ErrorKind, Model, decode_text, read_file};

#[derive(Clone, Copy)]
enum Format {
    Gltf,
    Fbx,
    Obj,
    Bvh,
    FyroxScene,
    /// Something that people pass by mistake, and what to tell them.
    Other(&'static str),
}

const BLENDER: Format = Format::Other("Blender's own files are not read; use File > Export > glTF 2.0");
const WEB_PAGE: Format = Format::Other("this is a web page, not a model; download the file itself");

const SIGNATURES: [(&str, Format); 12] = [
    ("glTF", Format::Gltf),
    ("{", Format::Gltf),
    ("Kaydara FBX", Format::Fbx),
    ("; FBX", Format::Fbx),
    ("HIERARCHY", Format::Bvh),
    ("FTAX", Format::FyroxScene),
    ("FBAF", Format::FyroxScene),
    ("RG3D", Format::FyroxScene),
    ("BLENDER", BLENDER),
    ("<!DOCTYPE html", WEB_PAGE),
    ("<html", WEB_PAGE),
    ("PK\x03\x04", Format::Other("this is a ZIP archive, not a model; unpack it")),
];

/// Reads a model. Its content decides the format, and its extension where that does not tell.
pub fn load(path: &Path) -> std::result::Result<Model, Error> {
    let mut model = Model { files: vec![path.to_owned()], ..Model::default() };
    let read = read(&read_file(path)?, path, &mut model);
    if model.nodes.is_empty() {
        model.warn("it has no nodes, so there is nothing to show".into());
    }
    read.and_then(|()| model.conform()).map_err(|error| error.in_file(path))
}

fn read(bytes: &[u8], path: &Path, model: &mut Model) -> Result<()> {
    match identify(bytes, path)? {
        Format::Gltf => gltf::read(bytes, path, model),
        Format::Fbx => fbx::read(bytes, path, model),
        Format::Obj => obj::read(&decode_text(bytes), path, model),
        Format::Bvh => bvh::read(&decode_text(bytes), path, model),
        Format::FyroxScene => Err(Error::new(
            ErrorKind::FyroxScene,
            "this is a Fyrox scene, which only `backlot_player::load_model` reads",
        )),
        Format::Other(advice) => Err(unsupported!("{advice}")),
    }
}

fn identify(bytes: &[u8], path: &Path) -> Result<Format> {
    const LOOK_AHEAD: usize = 2048;
    let start = decode_text(&bytes[..bytes.len().min(LOOK_AHEAD)]);
    let start = start.trim_start();
    require!(!start.is_empty() || bytes.len() > LOOK_AHEAD, "the file is empty");
    let signed = |(mark, _): &&(&str, Format)| start.get(..mark.len()).is_some_and(|s| s.eq_ignore_ascii_case(mark));
    if let Some((_, format)) = SIGNATURES.iter().find(signed) {
        return Ok(*format);
    }
    if !start.is_empty() && SIGNATURES.iter().any(|(mark, _)| mark.starts_with(start)) {
        return Err(damaged!("the file is truncated: it has only {} bytes", bytes.len()));
    }
    match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "gltf" | "glb" => Ok(Format::Gltf),
        "fbx" => Ok(Format::Fbx),
        "obj" => Ok(Format::Obj),
        "bvh" => Ok(Format::Bvh),
        "rgs" => Ok(Format::FyroxScene),
        "blend" => Ok(BLENDER),
        _ if numbered_lines(start).any(|(_, line)| matches!(keyword(line).0, "v" | "mtllib")) => Ok(Format::Obj),
        _ => Err(unsupported!("this is not a glTF, GLB, FBX, OBJ, BVH or Fyrox .rgs file")),
    }
}
