//! A model's primitives as Fyrox surface data.

use backlot_assets::Primitive;
use fyrox::core::math::TriangleDefinition;
use fyrox::resource::texture::{Texture, TextureKind, TexturePixelKind, TextureResource};
use fyrox::scene::mesh::buffer::{
    BytesStorage, TriangleBuffer, VertexAttributeDataType, VertexAttributeDescriptor, VertexAttributeUsage,
    VertexBuffer,
};
use fyrox::scene::mesh::surface::{BlendShape, BlendShapesContainer, SurfaceData, SurfaceResource};
use glam::{Vec3, Vec4};
use half::f16;

use crate::bounds::Bounds;
use crate::surface::MAX_BONES;
use crate::surface::shape::RUN;

/// As many as Fyrox's own renderer takes for one mesh.
pub(super) const MORPH_LIMIT: usize = 128;

/// A tangent's `w` that tells the shader to derive the real one from the UVs.
const MADE_UP: f32 = 2.0;

/// As much of a primitive as one draw call can skin.
pub(super) struct Part {
    pub data: SurfaceResource,
    /// The joints of the skin that the part's bone indices stand for.
    pub joints: Vec<u16>,
}

/// `keep_order` is for see-through surfaces, whose triangles are drawn in the artist's order.
pub(super) fn parts(primitive: &Primitive, keep_order: bool) -> Vec<Part> {
    let mut triangles = triangles(primitive);
    if !keep_order && primitive.joints.is_empty() && triangles.len() > RUN {
        let centre = |triangle: &[u32; 3]| triangle.iter().map(|&index| primitive.positions[index as usize]).sum();
        let mut placed: Vec<_> = triangles.iter().map(|triangle| (centre(triangle), triangle.to_owned())).collect();
        gather_neighbours(&mut placed);
        triangles = placed.into_iter().map(|(_, triangle)| triangle).collect();
    }
    let part = |(triangles, joints): (&[[u32; 3]], Vec<u16>)| {
        Some(Part { data: SurfaceResource::new_embedded(surface_data(primitive, triangles, &joints)?), joints })
    };
    by_joints(primitive, &triangles).into_iter().filter_map(part).collect()
}

/// Fyrox's surfaces hold only triangles. Lines and points become flat ones, drawn by their edges or corners.
fn triangles(primitive: &Primitive) -> Vec<[u32; 3]> {
    let corners = primitive.topology.corners();
    primitive.indices.chunks_exact(corners).map(|element| [0, 1, 2].map(|corner| element[corner % corners])).collect()
}

/// Halves the triangles across their longest side, again and again, so that each run of them is compact.
fn gather_neighbours(placed: &mut [(Vec3, [u32; 3])]) {
    if placed.len() <= RUN {
        // Back into the file's order, in which neighbours share their vertices.
        return placed.sort_unstable_by_key(|(_, triangle)| *triangle);
    }
    let axis =
        placed.iter().map(|(centre, _)| *centre).fold(Bounds::EMPTY, Bounds::with_point).half_size().max_position();
    let middle = (placed.len() / 2).next_multiple_of(RUN);
    placed.select_nth_unstable_by(middle, |a, b| a.0[axis].total_cmp(&b.0[axis]));
    let (low, high) = placed.split_at_mut(middle);
    rayon::join(|| gather_neighbours(low), || gather_neighbours(high));
}

/// The joints that have a share in a vertex.
fn joints_of(primitive: &Primitive, vertex: usize) -> impl Iterator<Item = u16> {
    let weights = primitive.weights.get(vertex).map_or([0.0; 4], Vec4::to_array);
    let joints = primitive.joints.get(vertex).copied().unwrap_or_default();
    joints.into_iter().zip(weights).filter(|(_, weight)| *weight > 0.0).map(|(joint, _)| joint)
}

/// Cuts the triangles wherever they come to need more bones than one surface has. The joints are sorted.
fn by_joints<'a>(primitive: &Primitive, triangles: &'a [[u32; 3]]) -> Vec<(&'a [[u32; 3]], Vec<u16>)> {
    let (mut groups, mut joints, mut start) = (Vec::new(), Vec::new(), 0);
    for (index, triangle) in triangles.iter().enumerate() {
        // A triangle brings at most twelve.
        if joints.len() + 12 > MAX_BONES {
            groups.push((&triangles[std::mem::replace(&mut start, index)..index], std::mem::take(&mut joints)));
        }
        for joint in triangle.iter().flat_map(|&vertex| joints_of(primitive, vertex as usize)) {
            if let Err(place) = joints.binary_search(&joint) {
                joints.insert(place, joint);
            }
        }
    }
    groups.extend((start < triangles.len()).then(|| (&triangles[start..], joints)));
    groups
}

fn surface_data(primitive: &Primitive, triangles: &[[u32; 3]], joints: &[u16]) -> Option<SurfaceData> {
    // Only the vertices in use, in the order that they are first used.
    let mut new_index = vec![u32::MAX; primitive.positions.len()];
    let mut vertices = Vec::new();
    let mut renumber = |old: u32| {
        let new = &mut new_index[old as usize];
        if *new == u32::MAX {
            *new = vertices.len() as u32;
            vertices.push(old as usize);
        }
        *new
    };
    let triangles = triangles.iter().map(|triangle| TriangleDefinition(triangle.map(&mut renumber))).collect();
    let mut data = SurfaceData::new(vertex_buffer(primitive, &vertices, joints)?, TriangleBuffer::new(triangles));
    data.blend_shapes_container = morphs(primitive, &vertices);
    Some(data)
}

fn vertex_buffer(primitive: &Primitive, vertices: &[usize], joints: &[u16]) -> Option<VertexBuffer> {
    use VertexAttributeDataType::{F32, U8};
    use VertexAttributeUsage::{BoneIndices, BoneWeight, Color, Normal, Position, Tangent, TexCoord0, TexCoord1};

    let (skinned, second_uvs, colors) =
        (!joints.is_empty(), !primitive.uvs[1].is_empty(), !primitive.colors.is_empty());
    // In the order of their locations in the shaders.
    let attributes = [
        (Position, F32, 3, true),
        (TexCoord0, F32, 2, true),
        (Normal, F32, 3, true),
        (Tangent, F32, 4, true),
        (BoneWeight, F32, 4, skinned),
        (BoneIndices, U8, 4, skinned),
        (TexCoord1, F32, 2, second_uvs),
        (Color, F32, 4, colors),
    ];
    let layout: Vec<_> = (attributes.into_iter().zip(0..).filter(|((.., present), _)| *present))
        .map(|((usage, data_type, size, _), shader_location)| VertexAttributeDescriptor {
            usage,
            data_type,
            size,
            divisor: 0,
            shader_location,
            normalized: false,
        })
        .collect();

    let words_each =
        layout.iter().map(|attribute| usize::from(attribute.size * attribute.data_type.size()) / 4).sum::<usize>();
    let mut words: Vec<u32> = Vec::with_capacity(words_each * vertices.len());
    for &vertex in vertices {
        let normal = primitive.normals.get(vertex).copied().unwrap_or(Vec3::Y);
        let tangent =
            primitive.tangents.get(vertex).copied().unwrap_or_else(|| normal.any_orthonormal_vector().extend(MADE_UP));
        words.extend(primitive.positions[vertex].to_array().map(f32::to_bits));
        words.extend(primitive.uvs[0].get(vertex).copied().unwrap_or_default().to_array().map(f32::to_bits));
        words.extend(normal.to_array().map(f32::to_bits));
        words.extend(tangent.to_array().map(f32::to_bits));
        if skinned {
            words.extend(primitive.weights[vertex].to_array().map(f32::to_bits));
            words.push(u32::from_ne_bytes(
                primitive.joints[vertex].map(|joint| joints.binary_search(&joint).unwrap_or(0) as u8),
            ));
        }
        words.extend(primitive.uvs[1].get(vertex).into_iter().flat_map(|uv| uv.to_array().map(f32::to_bits)));
        words.extend(primitive.colors.get(vertex).into_iter().flat_map(|color| color.to_array().map(f32::to_bits)));
    }
    VertexBuffer::new_with_layout(&layout, vertices.len(), BytesStorage::new(words)).ok()
}

/// In the layout of Fyrox's `S_FetchBlendShapeOffsets`.
fn morphs(primitive: &Primitive, vertices: &[usize]) -> Option<BlendShapesContainer> {
    let morphs = primitive.morphs.get(..primitive.morphs.len().min(MORPH_LIMIT)).filter(|morphs| !morphs.is_empty())?;
    let across = vertices.len().min(512).next_multiple_of(2);
    let rows = vertices.len().div_ceil(across);
    let mut offsets = vec![[[f16::ZERO; 3]; 3]; across * rows * morphs.len()];
    for (layer, morph) in offsets.chunks_mut(across * rows).zip(morphs) {
        for (offset, &vertex) in layer.iter_mut().zip(vertices) {
            *offset = [&morph.positions, &morph.normals, &morph.tangents]
                .map(|offsets| offsets.get(vertex).copied().unwrap_or_default().to_array().map(f16::from_f32));
        }
    }
    let kind = TextureKind::Volume { width: 3 * across as u32, height: rows as u32, depth: morphs.len() as u32 };
    let storage = Texture::from_bytes(kind, TexturePixelKind::RGB16F, bytemuck::cast_slice(&offsets).to_vec())?;
    Some(BlendShapesContainer {
        blend_shapes: vec![BlendShape::default(); morphs.len()],
        blend_shape_storage: Some(TextureResource::new_embedded(storage)),
    })
}
