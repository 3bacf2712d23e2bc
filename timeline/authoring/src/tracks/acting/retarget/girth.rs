//! How far a stout model must hold its arms out, so that a slim performer's do not end up inside its body.

use backlot_assets::Primitive;
use glam::{Affine3A, Quat, Vec3};

use crate::tracks::acting::humanoid::{Humanoid, between};
use crate::tracks::acting::puppet::Puppet;

/// Half a wrist's thickness, as a share of the arm's length.
const WRIST: f32 = 0.1;
/// The share of the trunk's vertices that may stick out further, as buckles and capes do.
const OUTLIERS: f32 = 0.05;
/// A person's arms hang this many radians out already.
const NATURAL: f32 = 0.12;
const MOST: f32 = 0.7;

/// Radians, for an arm that hangs straight down. Zero for a model with no skin.
pub(super) fn arm_spread(puppet: &Puppet, body: &Humanoid, upright: Quat) -> f32 {
    let trunk = [vec![body.hips, body.chest], between(&puppet.rig, body.hips, body.chest)].concat();
    let [shoulder, elbow, wrist] = body.sides[0].arm.map(|joint| upright * puppet.rest_position(joint));
    let middle = (upright * puppet.rest_position(body.chest)).x;
    let (model, mut widths) = (&puppet.model, Vec::new());
    for (mesh, skin) in
        model.nodes.iter().filter_map(|node| Some((&model.meshes[node.mesh?], &model.skins[node.skin?])))
    {
        let in_trunk = |(&node, bind): (&usize, &Affine3A)| {
            puppet.joint_of(node).filter(|joint| trunk.contains(joint)).map(|joint| puppet.rest[joint] * *bind)
        };
        let skinning: Vec<_> = skin.joints.iter().zip(&skin.inverse_binds).map(in_trunk).collect();
        let points = mesh.primitives.iter().flat_map(|primitive| held_by(primitive, &skinning));
        widths.extend(points.map(|point| ((upright * point).x - middle).abs()));
    }
    widths.sort_by(|a, b| b.total_cmp(a));
    let Some(width) = widths.get((widths.len() as f32 * OUTLIERS) as usize) else { return 0.0 };
    let arm = shoulder.distance(elbow) + elbow.distance(wrist);
    let spread = ((width - (shoulder.x - middle)) / arm + WRIST).min(1.0).asin() - NATURAL;
    if spread > 0.0 { spread.min(MOST) } else { 0.0 }
}

/// At rest, the vertices whose heaviest joint has a matrix.
fn held_by(primitive: &Primitive, skinning: &[Option<Affine3A>]) -> impl Iterator<Item = Vec3> {
    let vertices = primitive.positions.iter().zip(primitive.joints.iter().zip(&primitive.weights));
    vertices.filter_map(|(&position, (joints, weights))| {
        Some(skinning.get(usize::from(joints[weights.max_position()]))?.as_ref()?.transform_point3(position))
    })
}
