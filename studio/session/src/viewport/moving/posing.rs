//! Which joints can be posed, and how a limb follows one that is dragged.

use backlot_assets::Model;
use backlot_timeline::acting::Limb;
use backlot_timeline::{Rig, RoleFrame, Transform};
use glam::{Quat, Vec3};

/// The shorter bone of an arm or a leg is at least this share of the longer. A collar bone is less.
const EVEN: f32 = 0.6;

/// The joints of a rig that move its skin.
#[derive(Clone, Debug)]
pub(crate) struct Skeleton {
    /// Each with the nearest such joint above it.
    pub joints: Vec<(usize, Option<usize>)>,
}

/// How a joint gets to where it is dragged.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reach {
    Limb(Limb),
    /// The joint above it turns.
    Swing {
        pivot: usize,
        end: usize,
    },
}

impl Skeleton {
    /// Leaves out the handles that rigs carry for other programs, which no vertex follows.
    pub fn new(model: &Model, rig: &Rig) -> Self {
        let mut used = vec![false; model.nodes.len()];
        for node in &model.nodes {
            let Some((mesh, skin)) = node.mesh.zip(node.skin) else { continue };
            for primitive in &model.meshes[mesh].primitives {
                for (joints, weights) in primitive.joints.iter().zip(&primitive.weights) {
                    let held = (0..4).filter(|&slot| weights[slot] > 0.0);
                    held.for_each(|slot| used[model.skins[skin].joints[usize::from(joints[slot])]] = true);
                }
            }
        }
        let all = model.joints();
        for (index, node) in model.nodes.iter().enumerate().rev() {
            used[index] |= model.skins.is_empty() && all.contains(&index);
            if let Some(parent) = node.parent.filter(|parent| all.contains(parent)) {
                used[parent] |= used[index];
            }
        }
        let is_used: Vec<_> = rig.names().iter().map(|name| model.node(name).is_some_and(|node| used[node])).collect();
        let above = |joint: usize| rig.ancestry(joint).skip(1).find(|&other| is_used[other]);
        Self { joints: (0..rig.len()).filter(|&joint| is_used[joint]).map(|joint| (joint, above(joint))).collect() }
    }

    /// `None` for a joint that branches from the body, such as the hips: it is moved itself.
    pub fn reach(&self, rig: &Rig, pose: &[Transform], end: usize) -> Option<Reach> {
        let above = |joint: usize| self.joints.iter().find(|(other, _)| *other == joint)?.1;
        let is_link = |joint: &usize| {
            above(*joint).is_some() && self.joints.iter().filter(|(_, above)| *above == Some(*joint)).count() == 1
        };
        let chain: Vec<_> = std::iter::successors(Some(end), |&joint| above(joint).filter(is_link)).collect();
        let place = |joint: usize| Vec3::from(rig.model_matrix(pose, joint).translation);
        let limbs = chain.windows(3).map(|three| {
            let [lower, upper] = [0, 1].map(|bone| place(three[bone]).distance(place(three[bone + 1])));
            (lower.min(upper), lower.max(upper), three[1], three[2])
        });
        let even = limbs.filter(|(shorter, longer, ..)| *shorter > longer * EVEN);
        match even.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((.., middle, upper)) => {
                let bend = (place(middle) - place(upper)).cross(place(end) - place(middle));
                let hinge = rig.model_matrix(pose, upper).inverse().transform_vector3(bend).normalize_or(Vec3::X);
                Some(Reach::Limb(Limb { upper, middle, end, hinge }))
            }
            None => chain.get(1).map(|&pivot| Reach::Swing { pivot, end }),
        }
    }
}

impl Reach {
    pub fn joints(self) -> Vec<usize> {
        match self {
            Self::Limb(limb) => vec![limb.upper, limb.middle],
            Self::Swing { pivot, .. } => vec![pivot],
        }
    }

    /// For each of its joints, the further turn about that joint's own axes which brings the end to a world point.
    pub fn turns(self, rig: &Rig, frame: &RoleFrame, goal: Vec3) -> Vec<Quat> {
        match self {
            Self::Limb(limb) => {
                let mut pose = frame.pose.clone();
                limb.reach(rig, &mut pose, frame.transform.to_affine().inverse().transform_point3(goal));
                self.joints()
                    .into_iter()
                    .map(|joint| frame.pose[joint].rotation.inverse() * pose[joint].rotation)
                    .collect()
            }
            Self::Swing { pivot, end } => {
                let to_pivot = frame.joint_matrix(rig, pivot).inverse();
                let ends = [frame.joint_matrix(rig, end).translation.into(), goal];
                let [from, to] = ends.map(|point| to_pivot.transform_point3(point).try_normalize());
                vec![from.zip(to).map_or(Quat::IDENTITY, |(from, to)| Quat::from_rotation_arc(from, to))]
            }
        }
    }
}
