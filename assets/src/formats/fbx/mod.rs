//! FBX, binary and ASCII, through ufbx.

mod animation;
mod material;
mod mesh;
mod scene;

use std::borrow::Cow;
use std::path::Path;

use glam::{Affine3A, Quat, Vec3};
use ufbx::{AllocatorOpts, CoordinateAxes, ErrorType, LoadOpts, SpaceConversion, WarningType};

use crate::error::{Result, damaged, require, unsupported};
use crate::limits::{self, Budget};
use crate::{Error, ErrorKind, Model, decode_text};

pub(crate) fn read(bytes: &[u8], path: &Path, model: &mut Model) -> Result<()> {
    let text = (!bytes.starts_with(b"Kaydara FBX")).then(|| whole_text(bytes)).transpose()?;
    let bytes = text.as_ref().map_or(bytes, |text| text.as_bytes());
    let budget = Budget::for_input(bytes.len());
    // A guess will do before the file is parsed: it moves the conversion of units, and nothing in the world.
    let from_blender = bytes[..bytes.len().min(2048)].windows(7).any(|word| word == b"Blender");
    let scene = ufbx::load_memory(bytes, options(&budget, from_blender)).map_err(|error| {
        // ufbx gives no cause for most faults, but a second try tells whether the geometry is to blame.
        let without_geometry = LoadOpts { ignore_geometry: true, ..options(&budget, from_blender) };
        if error.type_ == ErrorType::Unknown && ufbx::load_memory(bytes, without_geometry).is_ok() {
            return damaged!("a mesh is damaged: a vertex index is out of range, or a number is NaN or unreadable");
        }
        explain(error)
    })?;
    for warning in &scene.metadata.warnings {
        if !matches!(
            warning.type_,
            WarningType::BadUnicode | WarningType::EmptyFaceRemoved | WarningType::DuplicateConnection
        ) {
            model.warn(format!("the FBX is irregular: {}", warning.description));
        }
    }
    limits::at_most(scene.nodes.len(), limits::NODES, "nodes")?;
    scene::read_nodes(&scene, path, &budget, model)?;
    animation::read_takes(&scene, &budget, model)
}

/// An ASCII file as UTF-8. ufbx would take one that stops between two sections for a whole one.
fn whole_text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let mut text = decode_text(bytes);
    if !text.trim_end().contains('\n') {
        text = text.replace('\r', "\n").into();
    }
    if text.contains('\0') {
        text = text.replace('\0', " ").into();
    }
    let closed = text.rsplit_once("Connections:").is_some_and(|(_, rest)| rest.contains('}'));
    require!(closed, "the file is truncated or is not FBX: it has no whole Connections section");
    Ok(text)
}

fn options(budget: &Budget, from_blender: bool) -> LoadOpts<'static> {
    LoadOpts {
        file_format: ufbx::FileFormat::Fbx,
        temp_allocator: allocator(budget),
        result_allocator: allocator(budget),
        node_depth_limit: limits::DEPTH as u32,
        // Exporters write -1 for a corner that has no UV.
        index_error_handling: ufbx::IndexErrorHandling::NoIndex,
        target_axes: CoordinateAxes::right_handed_y_up(),
        target_camera_axes: CoordinateAxes::right_handed_y_up(),
        target_light_axes: CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        handedness_conversion_axis: ufbx::MirrorAxis::X,
        // Blender writes metres under roots scaled by 100, and others centimetres. Either way nodes end with scale 1.
        space_conversion: if from_blender {
            SpaceConversion::AdjustTransforms
        } else {
            SpaceConversion::ModifyGeometry
        },
        geometry_transform_handling: ufbx::GeometryTransformHandling::ModifyGeometry,
        inherit_mode_handling: ufbx::InheritModeHandling::Compensate,
        generate_missing_normals: true,
        clean_skin_weights: true,
        use_blender_pbr_material: true,
        ..LoadOpts::default()
    }
}

fn allocator(budget: &Budget) -> AllocatorOpts {
    AllocatorOpts { memory_limit: budget.left().max(1) as usize, ..AllocatorOpts::default() }
}

fn explain(error: ufbx::Error) -> Error {
    let too_large = |message: String| Error::new(ErrorKind::TooLarge, message);
    match error.type_ {
        ErrorType::TruncatedFile | ErrorType::EmptyFile => damaged!("the file is truncated"),

        ErrorType::UnrecognizedFileFormat => unsupported!("this is not an FBX file"),
        ErrorType::UnsupportedVersion => unsupported!("FBX version {} is not read; export it again", error.info()),
        ErrorType::NodeDepthLimit => too_large(format!("its nodes are nested beyond the limit of {}", limits::DEPTH)),
        ErrorType::MemoryLimit | ErrorType::OutOfMemory | ErrorType::AllocationLimit => {
            too_large("it unpacks to more than the limit for a file of its size".into())
        }
        _ if error.description.starts_with("Cyclic") => damaged!("its nodes form a cycle"),
        _ => damaged!("the file is truncated or damaged"),
    }
}

/// The model's index for a node. ufbx's own root, which comes first and never moves, is left out.
fn node_index(node: &ufbx::Node) -> Option<usize> {
    (node.element.typed_id as usize).checked_sub(1)
}

fn vec3(v: ufbx::Vec3) -> Vec3 {
    Vec3::new(v.x as f32, v.y as f32, v.z as f32)
}

fn quat(q: ufbx::Quat) -> Quat {
    Quat::from_xyzw(q.x as f32, q.y as f32, q.z as f32, q.w as f32)
}

fn affine(m: &ufbx::Matrix) -> Affine3A {
    let columns = [m.m00, m.m10, m.m20, m.m01, m.m11, m.m21, m.m02, m.m12, m.m22, m.m03, m.m13, m.m23];
    Affine3A::from_cols_array(&columns.map(|number| number as f32))
}
