//! Fyrox's surfaces and terrains as primitives.

use backlot_assets::Primitive;
use fyrox::core::algebra::Vector2;
use fyrox::scene::mesh::buffer::{VertexAttributeUsage, VertexReadTrait};
use fyrox::scene::mesh::surface::SurfaceResource;
use fyrox::scene::terrain::{Chunk, Terrain};
use glam::{Vec2, Vec3, Vec4};

/// `joints` gives the skin's joint for each of the surface's bones. `None` when the data did not load.
pub(super) fn of_surface(data: &SurfaceResource, joints: &[u16]) -> Option<Primitive> {
    use VertexAttributeUsage::{BoneIndices, BoneWeight, Normal, Position, Tangent, TexCoord0};

    let state = data.state();
    let data = state.data_ref()?;
    let mut primitive = Primitive::default();
    for vertex in data.vertex_buffer.iter() {
        primitive.positions.push(vertex.read_3_f32(Position).ok()?.into());
        primitive.normals.extend(vertex.read_3_f32(Normal).map(Vec3::from));
        primitive.tangents.extend(vertex.read_4_f32(Tangent).map(Vec4::from));
        primitive.uvs[0].extend(vertex.read_2_f32(TexCoord0).map(Vec2::from));
        if let (Ok(bones), Ok(weights), false) =
            (vertex.read_4_u8(BoneIndices), vertex.read_4_f32(BoneWeight), joints.is_empty())
        {
            primitive
                .joints
                .push(<[u8; 4]>::from(bones).map(|bone| joints.get(usize::from(bone)).copied().unwrap_or(0)));
            primitive.weights.push(weights.into());
        }
    }
    // Fyrox leaves these as NaN on a mesh that has no UVs.
    if !primitive.tangents.iter().all(|tangent| tangent.is_finite()) {
        primitive.tangents.clear();
    }
    primitive.indices = data.geometry_buffer.iter().flat_map(|triangle| triangle.0).collect();
    Some(primitive)
}

/// One a chunk, at the height map's full detail.
pub(super) fn of_terrain(terrain: &Terrain) -> Vec<Primitive> {
    terrain.chunks_ref().iter().map(|chunk| of_chunk(terrain, chunk)).collect()
}

fn of_chunk(terrain: &Terrain, chunk: &Chunk) -> Primitive {
    // A height map has a margin of one sample all round.
    let (across, along) = (chunk.height_map_size().x.saturating_sub(2), chunk.height_map_size().y.saturating_sub(2));
    let heights = chunk.height_data();
    let point = |x: i32, z: i32| {
        let flat = chunk.local_position() + terrain.height_pos_to_local(Vector2::new(x, z));
        Vec3::new(flat.x, heights.get(Vector2::new(x, z)).unwrap_or(0.0), flat.y)
    };
    let mut primitive = Primitive::default();
    for (z, x) in (0..along).flat_map(|z| (0..across).map(move |x| (z, x))) {
        let (column, row) = (x as i32, z as i32);
        let slopes = [point(column, row + 1) - point(column, row - 1), point(column + 1, row) - point(column - 1, row)];
        primitive.positions.push(point(column, row));
        primitive.normals.push(slopes[0].cross(slopes[1]).normalize_or(Vec3::Y));
        primitive.uvs[0].push(Vec2::new(x as f32 / (across - 1).max(1) as f32, z as f32 / (along - 1).max(1) as f32));
        if x + 1 < across && z + 1 < along {
            primitive.indices.extend([0, across, 1, 1, across, across + 1].map(|corner| z * across + x + corner));
        }
    }
    primitive
}
