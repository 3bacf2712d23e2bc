//! Where a posed model's surfaces are.

use glam::{Affine3A, Vec3};
use serde::Serialize;

use crate::{Model, Pose, Primitive, Topology};

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    /// `None` when there are no points.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    /// The smallest box around both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Half way between its corners.
    pub fn center(&self) -> Vec3 {
        (self.min + self.max) / 2.0
    }

    /// Its width, height and depth.
    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }
}

impl Model {
    /// Around the meshes, with skins and morphs applied. With no mesh, around the joints or else all the nodes, and
    /// with no nodes `None`.
    pub fn bounds(&self, pose: &Pose) -> Option<Bounds> {
        let world = self.world(pose);
        let surfaces = self.surfaces(pose, &world).filter_map(|surface| Bounds::around(surface.positions));
        let around =
            |nodes: &mut dyn Iterator<Item = usize>| Bounds::around(nodes.map(|n| world[n].translation.into()));
        let skeleton = || around(&mut self.joints().into_iter()).or_else(|| around(&mut (0..world.len())));
        surfaces.reduce(Bounds::union).or_else(skeleton)
    }

    /// [`bounds`](Self::bounds) of the rest pose.
    pub fn rest_bounds(&self) -> Option<Bounds> {
        self.bounds(&self.rest_pose())
    }

    /// The triangles of the nodes that `include` accepts, in the model's space, with skins and morphs applied and
    /// the front faces of mirrored nodes still counter-clockwise.
    pub fn triangles(&self, pose: &Pose, include: impl Fn(usize) -> bool) -> Vec<[Vec3; 3]> {
        let world = self.world(pose);
        let mut triangles = Vec::new();
        for Surface { node, primitive, positions } in self.surfaces(pose, &world) {
            if primitive.topology == Topology::Triangles && include(node) {
                let mirrored = self.nodes[node].skin.is_none() && world[node].matrix3.determinant() < 0.0;
                let order = if mirrored { [0, 2, 1] } else { [0, 1, 2] };
                triangles.extend(primitive.indices.chunks_exact(3).map(|t| order.map(|i| positions[t[i] as usize])));
            }
        }
        triangles
    }

    /// Each primitive with its vertices in the model's space. `world` is that of `pose`.
    #[doc(hidden)]
    pub fn surfaces<'a>(&'a self, pose: &'a Pose, world: &'a [Affine3A]) -> impl Iterator<Item = Surface<'a>> {
        let meshes = self.nodes.iter().enumerate().filter_map(|(index, node)| Some((index, node.mesh?, node.skin)));
        meshes.flat_map(move |(node, mesh, skin)| {
            let palette: Option<Vec<Affine3A>> = skin.map(|skin| {
                let skin = &self.skins[skin];
                skin.joints.iter().zip(&skin.inverse_binds).map(|(&joint, &bind)| world[joint] * bind).collect()
            });
            self.meshes[mesh].primitives.iter().map(move |primitive| {
                let mut positions = morphed(primitive, &pose.morph_weights[node]);
                match &palette {
                    Some(palette) => skin_in_place(&mut positions, primitive, palette),
                    None => positions.iter_mut().for_each(|p| *p = world[node].transform_point3(*p)),
                }
                Surface { node, primitive, positions }
            })
        })
    }
}

pub struct Surface<'a> {
    pub node: usize,
    pub primitive: &'a Primitive,
    pub positions: Vec<Vec3>,
}

fn morphed(primitive: &Primitive, weights: &[f32]) -> Vec<Vec3> {
    let mut positions = primitive.positions.clone();
    for (morph, &weight) in primitive.morphs.iter().zip(weights).filter(|(_, weight)| **weight != 0.0) {
        positions.iter_mut().zip(&morph.positions).for_each(|(position, offset)| *position += *offset * weight);
    }
    positions
}

fn skin_in_place(positions: &mut [Vec3], primitive: &Primitive, palette: &[Affine3A]) {
    for ((position, joints), weights) in positions.iter_mut().zip(&primitive.joints).zip(&primitive.weights) {
        *position = (0..4).map(|i| palette[usize::from(joints[i])].transform_point3(*position) * weights[i]).sum();
    }
}
