//! Primitives compressed with Draco.

use std::collections::HashMap;

use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};
use gltf::json::accessor::ComponentType;
use gltf::json::mesh::Primitive;

use super::buffers::Buffers;
use super::{follow, valid};
use crate::error::{Result, damaged};

pub(super) struct Draco {
    pub indices: Vec<u32>,
    /// For each accessor that it replaces, the values and how many make a row.
    pub attributes: HashMap<usize, (Vec<f32>, usize)>,
}

impl Draco {
    /// `None` if the primitive is not compressed.
    pub fn decode(primitive: &Primitive, buffers: &Buffers) -> Result<Option<Self>> {
        let Some(json) = primitive.extensions.as_ref().and_then(|e| e.others.get("KHR_draco_mesh_compression")) else {
            return Ok(None);
        };
        let view = json["bufferView"].as_u64().ok_or_else(|| damaged!("its Draco data has no buffer view"))?;
        let left = buffers.budget.left();
        let limits = DecodeLimits::default().with_max_points(left / 64).with_max_faces(left / 64);
        let mut input =
            DecoderBuffer::new(buffers.view(view as usize)?.0).with_limits(limits.with_max_decoded_bytes(left));
        let mut mesh = Mesh::new();
        MeshDecoder::new().decode(&mut input, &mut mesh).map_err(|e| damaged!("its Draco data is damaged: {e}"))?;
        buffers.budget.spend(mesh.num_faces(), 12)?;

        let mut attributes = HashMap::new();
        for (semantic, index) in &primitive.attributes {
            let name = semantic.to_string();
            let Some(id) = json["attributes"][&name].as_u64() else { continue };
            let attribute =
                mesh.attribute_by_unique_id(id as u32).ok_or_else(|| damaged!("its Draco data has no {name}"))?;
            let accessor = follow(&buffers.root.accessors, *index, "accessor")?;
            let width = valid(&accessor.type_, "type")?.multiplicity();
            buffers.budget.spend(mesh.num_points(), width * 4)?;
            let mut values = attribute.read_f32s(mesh.num_points(), width);
            let full = match valid(&accessor.component_type, "componentType")?.0 {
                ComponentType::I8 => 127.0,
                ComponentType::U8 => 255.0,
                ComponentType::I16 => 32_767.0,
                ComponentType::U16 => 65_535.0,
                _ => 1.0,
            };
            if accessor.normalized {
                values.iter_mut().for_each(|value| *value /= full);
            }
            attributes.insert(index.value(), (values, width));
        }
        let indices = mesh.faces().iter().flat_map(|face| face.map(|point| point.0)).collect();
        Ok(Some(Self { indices, attributes }))
    }
}
