//! Meshes and their morph targets.

use std::collections::HashMap;

use glam::{Vec3, Vec4};
use gltf::json::mesh::{Mode, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{self, Index};

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::draco::Draco;
use super::{each, valid};
use crate::error::{Result, require};
use crate::formats::skinning::Influences;
use crate::{Mesh, Model, Morph, Primitive, Topology, limits};

pub(super) fn read_all(buffers: &Buffers, model: &mut Model) -> Result<()> {
    let mut reader = MeshReader { buffers, users: HashMap::new(), influences: Influences::default() };
    for primitive in buffers.root.meshes.iter().flat_map(|mesh| &mesh.primitives) {
        *reader.users.entry(attribute(primitive, Semantic::Positions)).or_default() += 1;
    }
    model.meshes = each(&buffers.root.meshes, "mesh", |mesh| &mesh.name, |mesh| reader.mesh(mesh))?;
    reader.influences.report(model);
    Ok(())
}

struct MeshReader<'a> {
    buffers: &'a Buffers<'a>,
    /// How many primitives use each position accessor.
    users: HashMap<Option<usize>, usize>,
    influences: Influences,
}

fn attribute(primitive: &json::mesh::Primitive, semantic: Semantic) -> Option<usize> {
    primitive.attributes.get(&Checked::Valid(semantic)).map(Index::value)
}

impl MeshReader<'_> {
    fn mesh(&mut self, mesh: &json::Mesh) -> Result<Mesh> {
        let primitives = each(&mesh.primitives, "primitive", |_| &None, |primitive| self.primitive(primitive))?;
        let extras: Option<serde_json::Value> =
            mesh.extras.as_ref().and_then(|raw| serde_json::from_str(raw.get()).ok());
        let names = extras.as_ref().and_then(|extras| extras["targetNames"].as_array()).into_iter().flatten();
        let morph_names = names.map(|name| name.as_str().unwrap_or_default().to_owned()).collect();
        Ok(Mesh { name: mesh.name.clone().unwrap_or_default(), primitives, morph_names })
    }

    fn primitive(&mut self, json: &json::mesh::Primitive) -> Result<Primitive> {
        let buffers = self.buffers;
        let Some(position_accessor) = attribute(json, Semantic::Positions) else { return Ok(Primitive::default()) };
        let mut draco = Draco::decode(json, buffers)?;
        let faces = draco.as_mut().map(|draco| std::mem::take(&mut draco.indices));
        let source = |index: usize| match draco.as_ref().and_then(|draco| draco.attributes.get(&index)) {
            Some((values, width)) => Ok(Accessor::over(buffers, index, values, *width)),
            None => Accessor::open(buffers, index),
        };
        let positions = source(position_accessor)?;
        let count = positions.count;
        let mode = valid(&json.mode, "mode")?;
        let (topology, mut indices) = match (faces, json.indices) {
            (Some(faces), _) => (Topology::Triangles, faces),
            (_, Some(accessor)) => unroll(mode, source(accessor.value())?.integers::<1>(None)?.into_flattened()),
            _ => buffers.budget.spend(count, 64).map(|()| unroll(mode, (0..count as u32).collect()))?,
        };
        // Some exporters give a whole level one vertex array, of which each primitive uses a little.
        let partial = json.indices.is_some() && (self.users[&Some(position_accessor)] > 1 || indices.len() < count);
        let picks = partial.then(|| compact(&mut indices));
        let picks = picks.as_deref();

        let open = |accessor: Option<usize>| -> Result<Option<Accessor>> {
            let Some(index) = accessor else { return Ok(None) };
            let accessor = source(index)?;
            require!(accessor.count == count, "it has {count} vertices but accessor {index} has {}", accessor.count);
            Ok(Some(accessor))
        };
        let named = |semantic| open(attribute(json, semantic));
        let mut primitive = Primitive {
            topology,
            positions: positions.vectors::<3, _>(picks)?,
            normals: vectors::<3, _>(named(Semantic::Normals)?, picks)?,
            tangents: vectors::<4, _>(named(Semantic::Tangents)?, picks)?,
            uvs: [
                vectors::<2, _>(named(Semantic::TexCoords(0))?, picks)?,
                vectors::<2, _>(named(Semantic::TexCoords(1))?, picks)?,
            ],
            colors: match named(Semantic::Colors(0))? {
                Some(rgb) if rgb.width == 3 => rgb.vectors::<3, Vec3>(picks)?.iter().map(|c| c.extend(1.0)).collect(),
                rgba => vectors::<4, _>(rgba, picks)?,
            },
            material: json.material.map(|material| material.value()),
            ..Primitive::default()
        };

        let mut sets = Vec::new();
        while let (Some(joints), Some(weights)) =
            (named(Semantic::Joints(sets.len() as u32))?, named(Semantic::Weights(sets.len() as u32))?)
        {
            sets.push((joints.integers::<4>(picks)?, weights.floats::<4>(picks)?));
        }
        self.bind(&mut primitive, &sets);

        let targets = json.targets.as_deref().unwrap_or_default();
        limits::at_most(targets.len(), limits::MORPHS_IN_A_MESH, "morphs")?;
        for target in targets {
            let offsets = |index: Option<Index<_>>| vectors::<3, Vec3>(open(index.map(|index| index.value()))?, picks);
            let (positions, normals) = (offsets(target.positions)?, offsets(target.normals)?);
            primitive.morphs.push(Morph { positions, normals, tangents: offsets(target.tangents)? });
        }
        if primitive.normals.is_empty() {
            // Flat normals can take a vertex for every index.
            buffers.budget.spend(indices.len(), 24 * (1 + targets.len()))?;
        }
        Ok(Primitive { indices, ..primitive })
    }

    fn bind(&mut self, primitive: &mut Primitive, sets: &[WeightSet]) {
        let narrow = |joint: u32| u16::try_from(joint).unwrap_or(u16::MAX);
        if let [(joints, weights)] = sets {
            primitive.joints = joints.iter().map(|joints| joints.map(narrow)).collect();
            primitive.weights = weights.iter().copied().map(Vec4::from).collect();
        } else if !sets.is_empty() {
            let strongest = |vertex: usize| {
                let all = sets
                    .iter()
                    .flat_map(|(joints, weights)| joints[vertex].map(narrow).into_iter().zip(weights[vertex]));
                self.influences.strongest(all)
            };
            (primitive.joints, primitive.weights) = (0..primitive.positions.len()).map(strongest).unzip();
        }
    }
}

/// Four joints and their weights for each vertex.
type WeightSet = (Vec<[u32; 4]>, Vec<[f32; 4]>);

fn vectors<const N: usize, V: From<[f32; N]>>(accessor: Option<Accessor>, picks: Option<&[u32]>) -> Result<Vec<V>> {
    accessor.map_or(Ok(Vec::new()), |accessor| accessor.vectors(picks))
}

/// Renumbers the indices from 0 and returns the vertices that they used, ascending.
fn compact(indices: &mut [u32]) -> Vec<u32> {
    let mut used = indices.to_vec();
    used.sort_unstable();
    used.dedup();
    indices.iter_mut().for_each(|index| *index = used.partition_point(|vertex| vertex < index) as u32);
    used
}

fn unroll(mode: Mode, mut listed: Vec<u32>) -> (Topology, Vec<u32>) {
    match mode {
        Mode::Points => (Topology::Points, listed),
        Mode::Lines => (Topology::Lines, listed),
        Mode::Triangles => (Topology::Triangles, listed),
        Mode::LineStrip | Mode::LineLoop => {
            if mode == Mode::LineLoop && listed.len() > 2 {
                listed.push(listed[0]);
            }
            (Topology::Lines, listed.windows(2).flatten().copied().collect())
        }
        Mode::TriangleStrip => {
            let triangle = |(i, w): (usize, &[u32])| [w[0], w[1 + i % 2], w[2 - i % 2]];
            (Topology::Triangles, listed.windows(3).enumerate().flat_map(triangle).collect())
        }
        Mode::TriangleFan => (Topology::Triangles, listed.windows(3).flat_map(|w| [w[1], w[2], listed[0]]).collect()),
    }
}
