//! Checks meshes, and supplies the normals and weights that a file left out.

use bytemuck::{Pod, cast_slice};
use glam::{Vec3, Vec4};

use super::finite;
use crate::error::{Result, item, require};
use crate::{Material, Mesh, Morph, Primitive, Topology, limits};

pub(super) fn mesh(mesh: &mut Mesh, materials: &[Material]) -> Result<()> {
    let morphs = morph_count(mesh);
    limits::at_most(morphs, limits::MORPHS_IN_A_MESH, "morphs")?;
    mesh.morph_names.resize(morphs, String::new());
    let skinned = mesh.primitives.iter().any(|primitive| !primitive.joints.is_empty() && !primitive.weights.is_empty());
    for (index, primitive) in mesh.primitives.iter_mut().enumerate() {
        check(primitive, materials).map_err(|error| error.at(format!("primitive {index}")))?;
        primitive.morphs.resize(morphs, Morph::default());
        let corners = primitive.topology.corners();
        primitive.indices.truncate(primitive.indices.len() / corners * corners);
        normalize_weights(primitive, skinned);
        if primitive.normals.is_empty() && primitive.topology == Topology::Triangles {
            shade_flat(primitive);
        }
        normalize_directions(primitive);
    }
    mesh.primitives.retain(|primitive| !primitive.indices.is_empty());
    Ok(())
}

pub(super) fn morph_count(mesh: &Mesh) -> usize {
    mesh.primitives.iter().map(|primitive| primitive.morphs.len()).max().unwrap_or(0)
}

/// How many joints a skin must have to move this mesh, or `None` if it has no weights.
pub(super) fn joints_needed(mesh: &Mesh) -> Option<usize> {
    mesh.primitives.iter().flat_map(|p| p.joints.as_flattened()).max().map(|&joint| usize::from(joint) + 1)
}

fn check(primitive: &Primitive, materials: &[Material]) -> Result<()> {
    let count = primitive.positions.len();
    attribute(&primitive.positions, count, "position")?;
    attribute(&primitive.normals, count, "normal")?;
    attribute(&primitive.colors, count, "colour")?;
    attribute(&primitive.weights, count, "skin weight")?;
    primitive.uvs.iter().try_for_each(|uvs| attribute(uvs, count, "UV"))?;
    length(primitive.tangents.len(), count, "tangent")?;
    length(primitive.joints.len(), count, "joint")?;
    for morph in &primitive.morphs {
        let offsets = [&morph.positions, &morph.normals, &morph.tangents];
        offsets.into_iter().try_for_each(|offsets| attribute(offsets, count, "morph offset"))?;
    }
    if let Some(&highest) = primitive.indices.iter().max() {
        item(&primitive.positions, highest as usize, "vertex index")?;
    }
    primitive.material.map_or(Ok(()), |material| item(materials, material, "material").map(drop))
}

fn length(found: usize, vertices: usize, noun: &str) -> Result<()> {
    require!(found == 0 || found == vertices, "it has {vertices} vertices but {found} {noun}s");
    Ok(())
}

fn attribute<T: Pod>(values: &[T], vertices: usize, noun: &str) -> Result<()> {
    length(values.len(), vertices, noun)?;
    let numbers: &[f32] = cast_slice(values);
    finite(numbers, noun).map_err(|error| {
        let first = numbers.iter().position(|number| !number.is_finite()).unwrap_or(0);
        error.at(format!("vertex {}", first * vertices / numbers.len()))
    })
}

/// A vertex with no weight follows the first joint that it names.
fn normalize_weights(primitive: &mut Primitive, skinned: bool) {
    let count = if skinned { primitive.positions.len() } else { 0 };
    primitive.joints.resize(count, [0; 4]);
    primitive.weights.resize(count, Vec4::ZERO);
    for (joints, weights) in primitive.joints.iter_mut().zip(&mut primitive.weights) {
        let positive = weights.max(Vec4::ZERO);
        let sum = positive.element_sum();
        *weights = if sum.is_normal() { positive / sum } else { Vec4::X };
        // Exporters pad unused slots with any number.
        (0..4).filter(|&slot| weights[slot] == 0.0).for_each(|slot| joints[slot] = 0);
    }
}

fn normalize_directions(primitive: &mut Primitive) {
    let mut lost = false;
    for normal in &mut primitive.normals {
        *normal = normal.normalize_or_zero();
        lost |= *normal == Vec3::ZERO;
    }
    if lost {
        let mut sums = vec![Vec3::ZERO; primitive.normals.len()];
        if primitive.topology == Topology::Triangles {
            for triangle in primitive.indices.chunks_exact(3) {
                let normal = face_normal(triangle, |vertex| primitive.positions[vertex]);
                triangle.iter().for_each(|&vertex| sums[vertex as usize] += normal);
            }
        }
        for (normal, sum) in primitive.normals.iter_mut().zip(sums).filter(|(normal, _)| **normal == Vec3::ZERO) {
            *normal = sum.normalize_or(Vec3::Y);
        }
    }
    // Tangent generators give NaN or zero where UVs are degenerate. Any direction along the surface does there.
    primitive.tangents.truncate(primitive.normals.len());
    for (tangent, normal) in primitive.tangents.iter_mut().zip(&primitive.normals) {
        let direction = tangent.truncate().try_normalize().unwrap_or_else(|| normal.any_orthonormal_vector());
        *tangent = direction.extend(if tangent.w < 0.0 { -1.0 } else { 1.0 });
    }
}

fn face_normal(triangle: &[u32], position: impl Fn(usize) -> Vec3) -> Vec3 {
    let [a, b, c] = [0, 1, 2].map(|corner| position(triangle[corner] as usize));
    (b - a).cross(c - a).normalize_or_zero()
}

/// Gives each triangle its own normal, splitting the vertices that faces of different planes share.
fn shade_flat(primitive: &mut Primitive) {
    let p = primitive;
    let faces: Vec<_> = p.indices.chunks_exact(3).map(|t| face_normal(t, |vertex| p.positions[vertex])).collect();
    let moves = |morph: &Morph| !morph.positions.is_empty();
    let deforms = !p.joints.is_empty() || p.morphs.iter().any(moves);
    for morph in &mut p.morphs {
        morph.tangents.clear();
        morph.normals.clear();
        if moves(morph) {
            let moved = p.indices.chunks_exact(3).map(|t| face_normal(t, |v| p.positions[v] + morph.positions[v]));
            morph.normals = moved.zip(&faces).flat_map(|(moved, rest)| [moved - *rest; 3]).collect();
        }
    }
    let mut sources = Vec::new();
    let mut latest: Vec<Option<u32>> = vec![None; p.positions.len()];
    for (corner, index) in p.indices.iter_mut().enumerate() {
        let (vertex, normal) = (*index, faces[corner / 3]);
        let shared = latest[vertex as usize].filter(|&made| p.normals[made as usize].abs_diff_eq(normal, 1e-5));
        *index = shared.unwrap_or(sources.len() as u32);
        if shared.is_none() {
            sources.push(vertex);
            p.normals.push(normal);
            // Faces that share a plane only at rest cannot share a vertex.
            latest[vertex as usize] = (!deforms).then_some(*index);
        }
    }
    p.tangents.clear();
    gather(&mut p.positions, &sources);
    gather(&mut p.colors, &sources);
    gather(&mut p.joints, &sources);
    gather(&mut p.weights, &sources);
    p.uvs.iter_mut().for_each(|uvs| gather(uvs, &sources));
    p.morphs.iter_mut().for_each(|morph| gather(&mut morph.positions, &sources));
}

fn gather<T: Copy>(values: &mut Vec<T>, sources: &[u32]) {
    if !values.is_empty() {
        *values = sources.iter().map(|&source| values[source as usize]).collect();
    }
}
