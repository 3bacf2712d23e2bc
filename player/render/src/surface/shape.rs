//! Bounds of a surface's geometry, measured once.

use fyrox::resource::texture::TextureKind;
use fyrox::scene::mesh::buffer::{VertexAttributeUsage, VertexReadTrait};
use fyrox::scene::mesh::surface::SurfaceData;
use glam::{Vec3, Vec4};
use half::f16;

use crate::bounds::Bounds;

/// Triangles in a run, the unit that is culled. Prefabs order theirs so that a run is compact.
pub(crate) const RUN: usize = 1024;

pub(super) struct Shape {
    /// The data's modification counts when it was measured.
    pub revision: (u64, u64),
    pub triangles: usize,
    pub whole: Bounds,
    pub runs: Vec<Bounds>,
    /// Around the vertices that each bone moves.
    pub bones: Vec<Bounds>,
    /// How far each morph moves any vertex along each axis.
    pub morph_reaches: Vec<Vec3>,
}

impl Shape {
    pub fn revision_of(data: &SurfaceData) -> (u64, u64) {
        (data.vertex_buffer.modifications_count(), data.geometry_buffer.modifications_count())
    }

    pub fn measure(data: &SurfaceData) -> Self {
        let mut positions = Vec::with_capacity(data.vertex_buffer.vertex_count() as usize);
        let mut bones = Vec::new();
        let skinned = data.vertex_buffer.has_attribute(VertexAttributeUsage::BoneIndices);
        for vertex in data.vertex_buffer.iter() {
            let position = vertex.read_3_f32(VertexAttributeUsage::Position).map_or(Vec3::ZERO, Vec3::from);
            positions.push(position);
            if skinned {
                let indices = vertex.read_4_u8(VertexAttributeUsage::BoneIndices).unwrap_or_default();
                let weights = vertex.read_4_f32(VertexAttributeUsage::BoneWeight).map_or(Vec4::ZERO, Vec4::from);
                for (&bone, _) in indices.iter().zip(weights.to_array()).filter(|(_, weight)| *weight > 0.0) {
                    let bone = usize::from(bone);
                    bones.resize(bones.len().max(bone + 1), Bounds::EMPTY);
                    bones[bone] = bones[bone].with_point(position);
                }
            }
        }
        let triangles = data.geometry_buffer.triangles_ref();
        let runs: Vec<_> = triangles
            .chunks(RUN)
            .map(|run| run.iter().flat_map(|triangle| triangle.0).filter_map(|index| positions.get(index as usize)))
            .map(|corners| corners.copied().fold(Bounds::EMPTY, Bounds::with_point))
            .collect();
        Self {
            revision: Self::revision_of(data),
            triangles: triangles.len(),
            whole: runs.iter().copied().fold(Bounds::EMPTY, Bounds::union),
            runs,
            bones,
            morph_reaches: morph_reaches(data).unwrap_or_default(),
        }
    }
}

/// Fyrox keeps morphs in a volume: a layer each, with a position, a normal and a tangent in half floats for each vertex.
fn morph_reaches(data: &SurfaceData) -> Option<Vec<Vec3>> {
    let storage = data.blend_shapes_container.as_ref()?.blend_shape_storage.as_ref()?.state();
    let storage = storage.data_ref()?;
    let TextureKind::Volume { depth, .. } = storage.kind() else { return None };
    let offset = |vertex: &[u8]| Vec3::from(bytemuck::pod_read_unaligned::<[f16; 3]>(&vertex[..6]).map(f16::to_f32));
    let layers = storage.data().chunks((storage.data().len() / depth.max(1) as usize).max(1));
    Some(
        layers
            .map(|layer| layer.chunks_exact(18).map(|vertex| offset(vertex).abs()).fold(Vec3::ZERO, Vec3::max))
            .collect(),
    )
}
