//! The one place where a model comes to meet its guarantees, whoever built it.

mod clips;
mod geometry;
mod hierarchy;
mod looks;
mod names;

use crate::error::{Result, item, place, require};
use crate::model::pose::unit_rotation;
use crate::{Error, Model, Node, Skin, limits};

impl Model {
    /// Makes a model that was built by hand meet every guarantee stated on its types, as [`load`](crate::load) does.
    ///
    /// Nodes may come in any order and be unnamed; they are reordered only if a child precedes its parent. Normals,
    /// morph names and weights, inverse binds and clip durations may be left out. An index out of range, a cycle or a
    /// number that is not finite is an error.
    pub fn conform(mut self) -> std::result::Result<Self, Error> {
        limits::at_most(self.nodes.len(), limits::NODES, "nodes")?;
        limits::at_most(self.morph_uses(), limits::MORPHS_IN_A_MODEL, "uses of morphs")?;
        for (index, material) in self.materials.iter_mut().enumerate() {
            looks::material(material, &self.images).map_err(|e| e.at(place("material", index, &material.name)))?;
        }
        for (index, mesh) in self.meshes.iter_mut().enumerate() {
            geometry::mesh(mesh, &self.materials).map_err(|e| e.at(place("mesh", index, &mesh.name)))?;
        }
        for (index, skin) in self.skins.iter_mut().enumerate() {
            conform_skin(skin, &self.nodes).map_err(|e| e.at(place("skin", index, "")))?;
        }
        let joints_needed: Vec<_> = self.meshes.iter().map(geometry::joints_needed).collect();
        for index in 0..self.nodes.len() {
            self.conform_node(index, &joints_needed)
                .map_err(|e| e.at(place("node", index, &self.nodes[index].name)))?;
        }
        for (index, clip) in self.clips.iter_mut().enumerate() {
            clips::clip(clip, &self.nodes).map_err(|e| e.at(place("clip", index, &clip.name)))?;
        }
        names::assign(&mut self);
        hierarchy::put_parents_first(&mut self)?;
        for (node, world) in self.nodes.iter().zip(self.rest_world()) {
            require!(world.is_finite(), "node {:?}: its place in the world is too large to be a number", node.name);
        }
        Ok(self)
    }

    /// Conforming gives each primitive and each node a slot for every morph of its mesh.
    fn morph_uses(&self) -> usize {
        let morphs: Vec<_> = self.meshes.iter().map(geometry::morph_count).collect();
        let by_primitives = self.meshes.iter().zip(&morphs).map(|(mesh, morphs)| mesh.primitives.len() * morphs);
        let by_nodes = self.nodes.iter().filter_map(|node| morphs.get(node.mesh?).copied());
        by_primitives.chain(by_nodes).sum()
    }

    fn conform_node(&mut self, index: usize, joints_needed: &[Option<usize>]) -> Result<()> {
        if let Some(parent) = self.nodes[index].parent {
            item(&self.nodes, parent, "parent node")?;
        }
        let node = &mut self.nodes[index];
        finite(&node.rest.translation.to_array(), "its translation")?;
        finite(&node.rest.rotation.to_array(), "its rotation")?;
        finite(&node.rest.scale.to_array(), "its scale")?;
        finite(&node.morph_weights, "a morph weight")?;
        node.rest.rotation = unit_rotation(node.rest.rotation);
        let mesh = node.mesh.map(|mesh| item(&self.meshes, mesh, "mesh")).transpose()?;
        node.morph_weights.resize(mesh.map_or(0, |mesh| mesh.morph_names.len()), 0.0);
        if let Some(skin) = node.skin {
            let joints = item(&self.skins, skin, "skin")?.joints.len();
            match node.mesh.and_then(|mesh| joints_needed[mesh]) {
                Some(needed) => {
                    require!(
                        needed <= joints,
                        "its mesh's joint {} is out of range: its skin has {joints}",
                        needed - 1
                    );
                }
                None => node.skin = None,
            }
        }
        node.camera.as_ref().map_or(Ok(()), looks::camera)?;
        node.light.as_mut().map_or(Ok(()), looks::light)
    }
}

fn conform_skin(skin: &mut Skin, nodes: &[Node]) -> Result<()> {
    limits::at_most(skin.joints.len(), limits::JOINTS_IN_A_SKIN, "joints")?;
    for &joint in &skin.joints {
        item(nodes, joint, "joint node")?;
    }
    let (joints, binds) = (skin.joints.len(), skin.inverse_binds.len());
    require!(binds == 0 || binds >= joints, "it has {joints} joints but {binds} inverse bind matrices");
    skin.inverse_binds.resize(joints, glam::Affine3A::IDENTITY);
    skin.inverse_binds.iter().try_for_each(|bind| finite(&bind.to_cols_array(), "an inverse bind matrix"))
}

fn finite(numbers: &[f32], what: &str) -> Result<()> {
    // Without an early exit this compiles to vector instructions.
    require!(numbers.iter().fold(true, |all, number| all & number.is_finite()), "{what} is NaN or infinite");
    Ok(())
}
