//! Polygons, skin weights and blend shapes.

use glam::{Vec2, Vec3, Vec4};

use super::vec3;
use crate::error::Result;
use crate::formats::polygons::{area_normal, triangulate};
use crate::formats::skinning::Influences;
use crate::formats::weld::{Corner, Present, Welder};
use crate::limits::{self, Budget};
use crate::{Mesh, Model, Morph, Primitive};

/// In the order of the mesh's morphs.
pub(super) fn morph_channels(mesh: &ufbx::Mesh) -> impl Iterator<Item = &ufbx::BlendChannel> {
    mesh.blend_deformers.iter().flat_map(|deformer| &deformer.channels)
}

pub(super) fn has_loose_vertices(mesh: &ufbx::Mesh) -> bool {
    let loose = |skin: &ufbx::SkinDeformer| {
        skin.vertices.len() < mesh.num_vertices || skin.vertices.iter().any(|v| v.num_weights == 0)
    };
    mesh.skin_deformers.first().is_some_and(|skin| loose(skin))
}

/// `material` gives the model's index for one of the mesh's material slots.
pub(super) fn read(
    mesh: &ufbx::Mesh,
    material: &mut dyn FnMut(usize, &mut Model) -> usize,
    influences: &mut Influences,
    budget: &Budget,
    model: &mut Model,
) -> Result<Mesh> {
    limits::at_most(mesh.max_face_triangles, limits::CORNERS_IN_A_FACE, "corners in a face")?;
    budget.spend(mesh.num_indices, 64)?;
    let positions: Vec<_> = mesh.vertices.iter().copied().map(vec3).collect();
    let mut welder = Welder::new(positions.len());
    let (mut parts, painted) = (Vec::new(), is_painted(mesh));
    for part in mesh.material_parts.iter().filter(|part| part.num_triangles > 0) {
        let material = material(part.index as usize, model);
        let present = Present {
            normals: mesh.vertex_normal.exists,
            uvs: [0, 1].map(|set| mesh.uv_sets.get(set).is_some_and(|set| set.vertex_uv.exists)),
            colors: model.materials[material].base_color_map.is_none() && painted,
        };
        let mut outline = Vec::new();
        welder.reserve(3 * part.num_triangles);
        for &face in part.face_indices.iter() {
            let face = mesh.faces[face as usize];
            trace(mesh, face, &positions, &mut outline);
            triangulate(&outline, |triangle| {
                triangle.into_iter().for_each(|at| welder.add(corner(mesh, face.index_begin as usize + at, present)));
            });
        }
        let (mut primitive, points) = welder.finish(present, |point| positions[point]);
        primitive.material = Some(material);
        if let Some(skin) = mesh.skin_deformers.first() {
            (primitive.joints, primitive.weights) = points.iter().map(|&point| bind(skin, point, influences)).unzip();
        }
        parts.push((primitive, points));
    }
    let morph_names = add_morphs(mesh, &positions, &mut parts, budget, model)?;
    let primitives = parts.into_iter().map(|(primitive, _)| primitive).collect();
    Ok(Mesh { name: mesh.element.name.to_string(), primitives, morph_names })
}

/// Vertex colours that are mostly pure black or white are a mask for some shader, as are those beside a texture.
fn is_painted(mesh: &ufbx::Mesh) -> bool {
    let colors = mesh.vertex_color.indices.iter().filter_map(|&index| mesh.vertex_color.values.get(index as usize));
    colors.filter(|color| (0.001..2.999).contains(&(color.x + color.y + color.z))).count() * 2 > mesh.num_indices
}

fn points_of(mesh: &ufbx::Mesh, face: ufbx::Face) -> &[u32] {
    &mesh.vertex_indices.as_ref()[face.index_begin as usize..][..face.num_indices as usize]
}

fn trace(mesh: &ufbx::Mesh, face: ufbx::Face, positions: &[Vec3], outline: &mut Vec<Vec3>) {
    outline.clear();
    outline.extend(points_of(mesh, face).iter().map(|&point| positions[point as usize]));
}

fn corner(mesh: &ufbx::Mesh, index: usize, present: Present) -> Corner {
    // A corner may lack a value that the rest of its mesh has.
    fn value<T: Copy>(values: &[T], indices: &[u32], index: usize) -> Option<T> {
        values.get(*indices.get(index)? as usize).copied()
    }
    let uv =
        |set: usize| mesh.uv_sets.get(set).and_then(|set| value(&set.vertex_uv.values, &set.vertex_uv.indices, index));
    let color = value(&mesh.vertex_color.values, &mesh.vertex_color.indices, index).filter(|_| present.colors);
    Corner {
        point: mesh.vertex_indices[index],
        normal: value(&mesh.vertex_normal.values, &mesh.vertex_normal.indices, index).map_or(Vec3::ZERO, vec3),
        uvs: [0, 1].map(|set| uv(set).map_or(Vec2::ZERO, |uv| Vec2::new(uv.x as f32, uv.y as f32))),
        color: color.map_or(Vec4::ONE, |c| Vec4::new(c.x as f32, c.y as f32, c.z as f32, 1.0)),
    }
}

fn bind(skin: &ufbx::SkinDeformer, point: u32, influences: &mut Influences) -> ([u16; 4], Vec4) {
    let Some(vertex) = skin.vertices.get(point as usize).filter(|vertex| vertex.num_weights > 0) else {
        return ([skin.clusters.len() as u16, 0, 0, 0], Vec4::X);
    };
    let weights = &skin.weights.as_ref()[vertex.weight_begin as usize..][..vertex.num_weights as usize];
    influences.strongest(weights.iter().map(|weight| (weight.cluster_index as u16, weight.weight as f32)))
}

/// Returns their names. Most exporters store no normals for a shape, so they are found from its faces.
fn add_morphs(
    mesh: &ufbx::Mesh,
    positions: &[Vec3],
    parts: &mut [(Primitive, Vec<u32>)],
    budget: &Budget,
    model: &mut Model,
) -> Result<Vec<String>> {
    let count = morph_channels(mesh).count();
    if count == 0 {
        return Ok(Vec::new());
    }
    limits::at_most(count, limits::MORPHS_IN_A_MESH, "blend shapes")?;
    budget.spend(count, 24 * parts.iter().map(|(_, points)| points.len()).sum::<usize>().max(positions.len()))?;
    let rest_normals = smooth_normals(mesh, positions);
    let mut names = Vec::new();
    for channel in morph_channels(mesh) {
        let mut offsets = vec![Vec3::ZERO; positions.len()];
        if let Some(shape) = channel.target_shape.as_deref() {
            for (&point, &offset) in shape.offset_vertices.iter().zip(&shape.position_offsets) {
                offsets.get_mut(point as usize).into_iter().for_each(|slot| *slot = vec3(offset));
            }
        }
        let moved: Vec<_> = positions.iter().zip(&offsets).map(|(position, offset)| position + offset).collect();
        let normals = smooth_normals(mesh, &moved);
        for (primitive, points) in parts.iter_mut() {
            let gather = |offset: &dyn Fn(usize) -> Vec3| {
                let all: Vec<_> = points.iter().map(|&point| offset(point as usize)).collect();
                if all.iter().all(|offset| *offset == Vec3::ZERO) { Vec::new() } else { all }
            };
            let (positions, normals) = (gather(&|p| offsets[p]), gather(&|p| normals[p] - rest_normals[p]));
            primitive.morphs.push(Morph { positions, normals, ..Morph::default() });
        }
        let name = &*channel.element.name;
        if channel.keyframes.len() > 1 {
            model.warn(format!("the in-between shapes of blend shape {name:?} are ignored"));
        }
        // Maya puts the deformer's name in front.
        let own = mesh.blend_deformers.iter().find_map(|d| name.strip_prefix(&*d.element.name)?.strip_prefix('.'));
        names.push(own.filter(|own| !own.starts_with(|c: char| c.is_ascii_digit())).unwrap_or(name).to_owned());
    }
    Ok(names)
}

fn smooth_normals(mesh: &ufbx::Mesh, positions: &[Vec3]) -> Vec<Vec3> {
    let (mut sums, mut outline) = (vec![Vec3::ZERO; positions.len()], Vec::new());
    for &face in &mesh.faces {
        trace(mesh, face, positions, &mut outline);
        let normal = area_normal(&outline);
        points_of(mesh, face).iter().for_each(|&point| sums[point as usize] += normal);
    }
    sums.into_iter().map(Vec3::normalize_or_zero).collect()
}
