//! A skeleton drawn as bones, each a slim double pyramid from a joint to its child.

use backlot_assets::{Error, Material, Mesh, Model, Node, Primitive, Transform};
use glam::{Affine3A, Quat, Vec3, Vec4};

/// The pairs of joints that a bone joins.
pub fn bones(model: &Model) -> Vec<[usize; 2]> {
    let joints = model.joints();
    let above = |joint: usize| std::iter::successors(model.nodes[joint].parent, |&node| model.nodes[node].parent);
    joints.iter().filter_map(|&joint| Some([above(joint).find(|node| joints.contains(node))?, joint])).collect()
}

/// A model with one node for each of `count` bones, a metre long up its Y.
pub fn model(count: usize) -> Result<Model, Error> {
    let mut shape = Primitive::default();
    shape.positions = vec![Vec3::ZERO, Vec3::Y];
    shape.positions.extend([Vec3::X, Vec3::NEG_Z, Vec3::NEG_X, Vec3::Z].map(|out| out + Vec3::Y * 0.15));
    shape.indices =
        (0..4).flat_map(|side| [1, 2 + side, 2 + (side + 1) % 4, 0, 2 + (side + 1) % 4, 2 + side]).collect();
    shape.material = Some(0);
    let (mut model, mut mesh, mut material, mut node) =
        (Model::default(), Mesh::default(), Material::default(), Node::default());
    material.base_color = Vec4::new(1.0, 0.55, 0.12, 1.0);
    mesh.primitives.push(shape);
    node.mesh = Some(0);
    (model.nodes, model.meshes, model.materials) = (vec![node; count], vec![mesh], vec![material]);
    model.conform()
}

/// Where each bone is, given where the joints are. No bone is wider than `widest`.
pub fn places(bones: &[[usize; 2]], world: &[Affine3A], widest: f32) -> Vec<Transform> {
    let place = |ends: &[usize; 2]| {
        let [from, to] = ends.map(|joint| Vec3::from(world[joint].translation));
        let (direction, length) = (to - from).normalize_and_length();
        let width = (length * 0.12).min(widest);
        Transform {
            translation: from,
            rotation: Quat::from_rotation_arc(Vec3::Y, direction),
            scale: Vec3::new(width, length, width),
        }
    };
    bones.iter().map(place).collect()
}
