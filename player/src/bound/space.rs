//! Reading and writing the transforms of nodes that the game made.

use backlot_timeline::Transform;
use fyrox::core::algebra::{Quaternion, UnitQuaternion, Vector3};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::{Quat, Vec3};

use super::place;

/// Fyrox's FBX loader keeps a node's pre-rotation, post-rotation and pivots apart from its own transform.
fn has_pivots(node: &Node) -> bool {
    let local = node.local_transform();
    let offsets = [local.rotation_offset(), local.rotation_pivot(), local.scaling_offset(), local.scaling_pivot()];
    [local.pre_rotation(), local.post_rotation()].iter().any(|turn| turn.w != 1.0 || turn.imag() != Vector3::zeros())
        || offsets.iter().any(|offset| ***offset != Vector3::zeros())
}

/// A node's whole transform relative to its parent, pivots included.
pub(super) fn local(node: &Node) -> Transform {
    let local = node.local_transform();
    let (rotation, scale) = (Quat::from(**local.rotation()), Vec3::from(**local.scale()));
    if !has_pivots(node) {
        return Transform { translation: Vec3::from(**local.position()), rotation, scale };
    }
    let rotation = Quat::from(**local.pre_rotation()) * rotation * Quat::from(**local.post_rotation()).inverse();
    Transform { translation: shift(node), rotation, scale }
}

/// The reverse of [`local`].
pub(super) fn set_local(node: &mut Node, wanted: &Transform) {
    if !has_pivots(node) {
        return place(node, wanted);
    }
    let local = node.local_transform_mut();
    let rotation = Quat::from(**local.pre_rotation()).inverse() * wanted.rotation * Quat::from(**local.post_rotation());
    local.set_rotation(UnitQuaternion::new_normalize(Quaternion::from(rotation))).set_scale(wanted.scale.into());
    local.set_position(Vector3::zeros());
    let position = wanted.translation - shift(node);
    node.local_transform_mut().set_position(position.into());
}

fn shift(node: &Node) -> Vec3 {
    let matrix = node.local_transform().matrix();
    Vec3::new(matrix.m14, matrix.m24, matrix.m34)
}

/// The node, its parent and so on.
pub(super) fn ancestry(graph: &Graph, from: Handle<Node>) -> impl Iterator<Item = (Handle<Node>, &Node)> {
    let pair = |handle| Some((handle, graph.try_get_node(handle).ok()?));
    std::iter::successors(pair(from), move |(_, node)| pair(node.parent()))
}

/// From the local transforms as they are now: Fyrox's global ones are a frame old. Shear is left out.
pub(super) fn world(graph: &Graph, node: Handle<Node>) -> Transform {
    ancestry(graph, node).fold(Transform::IDENTITY, |below, (_, node)| local(node).holding(&below))
}

pub(super) fn mix(from: &Transform, to: &Transform, share: f32) -> Transform {
    Transform {
        translation: from.translation.lerp(to.translation, share),
        rotation: from.rotation.slerp(to.rotation, share).normalize(),
        scale: from.scale.lerp(to.scale, share),
    }
}
