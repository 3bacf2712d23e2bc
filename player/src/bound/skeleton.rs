//! Finding a rig's joints among the game's nodes, and fitting poses to them.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use backlot_timeline::{Rig, Role, Transform};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::{Mat3, Quat, Vec3};

use super::space;

/// For each joint, its node below `root`.
///
/// Our loaders number the nodes that have no name or share one, and Fyrox's do not. Those are told apart by their
/// parents, their children and where they stand.
pub(super) fn find(rig: &Rig, root: Handle<Node>, graph: &Graph) -> Vec<Option<Handle<Node>>> {
    let mut by_name = HashMap::<&str, Vec<Handle<Node>>>::new();
    graph.traverse_iter(root).skip(1).for_each(|(handle, node)| by_name.entry(node.name()).or_default().push(handle));
    let mut first_child = vec![None; rig.len()];
    for (joint, parent) in rig.parents().iter().enumerate().rev() {
        parent.iter().for_each(|&parent| first_child[parent] = Some(rig.names()[joint].as_str()));
    }
    let (mut found, mut taken) = (Vec::<Option<Handle<Node>>>::new(), HashSet::new());
    for (joint, name) in rig.names().iter().enumerate() {
        let parent = rig.parents()[joint].map_or(Some(root), |parent| found[parent]);
        let unnumbered = match name.rsplit_once('_') {
            _ if !rig.named()[joint] => Some(""),
            Some((stem, number)) if number.parse::<u32>().is_ok() => Some(stem),
            _ => None,
        };
        let is_in_place = |handle: Handle<Node>| Some(graph[handle].parent()) == parent;
        let free = |name: &str| by_name.get(name).into_iter().flatten().copied().filter(|it| !taken.contains(it));
        let mut candidates: Vec<_> = free(name).collect();
        if let Some(name) = unnumbered.filter(|_| candidates.is_empty()) {
            candidates.extend(free(name).filter(|&it| is_in_place(it) || parent == Some(root)));
        }
        let unlikeness = |&handle: &Handle<Node>| {
            let has_child = graph[handle].children().iter().any(|&it| Some(graph[it].name()) == first_child[joint]);
            let distance = space::local(&graph[handle]).translation.distance(rig.rest()[joint].translation);
            (!is_in_place(handle), !has_child, distance.to_bits())
        };
        let best = candidates.into_iter().min_by_key(unlikeness);
        taken.extend(best);
        found.push(best);
    }
    found
}

fn is_fbx(role: &Role) -> bool {
    Path::new(role.model()).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("fbx"))
}

/// Our FBX loader moves a scale that children do not inherit to a nameless child, which Fyrox's copy lacks.
pub(super) fn holds_scale(role: &Role, joint: usize) -> bool {
    is_fbx(role) && !role.rig().named()[joint] && role.rig().parents()[joint].is_some()
}

/// From our poses of a model to those of Fyrox's copy. They differ only for an FBX, which we turn to metres and +Y up
/// and Fyrox leaves in the file's units and axes.
#[derive(Clone, Debug)]
pub(super) struct Fit {
    is_needed: bool,
    /// Metres in one of the nodes' units.
    unit: f32,
    /// What Fyrox's topmost joints have over ours.
    turn: Quat,
    size: f32,
    /// For each joint, the child that [holds its scale](holds_scale) and has no node.
    scalers: Vec<Option<usize>>,
}

impl Fit {
    /// `model` is the parent of the topmost joints' nodes.
    pub fn new(role: &Role, nodes: &[Option<Handle<Node>>], model: Handle<Node>, graph: &Graph) -> Self {
        let (rig, scalers) = (role.rig(), vec![None; nodes.len()]);
        let mut fit = Self { is_needed: is_fbx(role), unit: 1.0, turn: Quat::IDENTITY, size: 1.0, scalers };
        if !fit.is_needed {
            return fit;
        }
        for joint in (0..rig.len()).filter(|&joint| nodes[joint].is_none() && holds_scale(role, joint)) {
            rig.parents()[joint].into_iter().for_each(|parent| fit.scalers[parent] = Some(joint));
        }
        let rests: Vec<_> = (0..rig.len()).map(|joint| fit.inheriting(rig, joint, rig.rest())).collect();
        let theirs: Vec<_> = nodes.iter().map(|node| Some(rest_of(&graph[(*node)?]))).collect();
        let pairs = || (0..rig.len()).filter_map(|joint| Some((joint, rests[joint], theirs[joint]?)));
        let is_top = |joint: usize| rig.parents()[joint].is_none();
        let ratio = |ours: f32, theirs: f32| Some(ours / theirs).filter(|ratio| ratio.is_normal());
        // Cameras and lights are turned by more than the axes are, so the top with most below it is asked.
        let below = |top: usize| (0..rig.len()).filter(|&joint| rig.ancestry(joint).any(|it| it == top)).count();
        if let Some((_, ours, theirs)) = pairs().filter(|it| is_top(it.0)).max_by_key(|it| below(it.0)) {
            fit.turn = onto_axes(theirs.rotation * ours.rotation.inverse());
            fit.size = ratio(theirs.scale.length(), ours.scale.length()).unwrap_or(1.0);
        }
        // The median, since the two loaders disagree about the odd node.
        let lengths = |of_tops: bool| {
            let lengths = pairs().filter(|it| is_top(it.0) == of_tops && it.1.translation.length() > 1e-5);
            let mut ratios: Vec<_> = lengths
                .filter_map(|(_, ours, theirs)| ratio(ours.translation.length(), theirs.translation.length()))
                .collect();
            ratios.sort_by(f32::total_cmp);
            ratios.get(ratios.len() / 2).copied()
        };
        // With nothing to measure, the game is trusted to have scaled its copy to metres.
        let unit = lengths(false).or_else(|| Some(lengths(true)? * fit.size));
        fit.unit = unit.unwrap_or_else(|| space::world(graph, model).scale.x.abs() * fit.size);
        fit
    }

    /// A joint's transform in a skeleton where every scale is inherited.
    fn inheriting(&self, rig: &Rig, joint: usize, pose: &[Transform]) -> Transform {
        let scale = |joint: Option<usize>| joint.and_then(|it| self.scalers[it]).map_or(Vec3::ONE, |it| pose[it].scale);
        let (own, above) = (pose[joint], scale(rig.parents()[joint]).max(Vec3::splat(1e-6)));
        Transform { translation: own.translation / above, scale: own.scale * scale(Some(joint)) / above, ..own }
    }

    pub fn joint(&self, rig: &Rig, joint: usize, pose: &[Transform]) -> Transform {
        if !self.is_needed {
            return pose[joint];
        }
        let pose = self.inheriting(rig, joint, pose);
        let (turn, size) = if rig.parents()[joint].is_none() { (self.turn, self.size) } else { (Quat::IDENTITY, 1.0) };
        let translation = turn * pose.translation * (size / self.unit);
        Transform { translation, rotation: turn * pose.rotation, scale: pose.scale * size }
    }

    /// Where the parent of the topmost joints must be, for a role that is here.
    pub fn model(&self, role: &Transform) -> Transform {
        let scale = Vec3::splat(self.unit / self.size);
        role.holding(&Transform { translation: Vec3::ZERO, rotation: self.turn.inverse(), scale })
    }
}

/// The nearest turn that takes axes to axes, as a change of convention does.
fn onto_axes(turn: Quat) -> Quat {
    let snapped = Mat3::from_cols_array(&Mat3::from_quat(turn).to_cols_array().map(f32::round));
    if snapped * snapped.transpose() == Mat3::IDENTITY { Quat::from_mat3(&snapped) } else { Quat::IDENTITY }
}

/// As its file has it, since an animation may have moved the node itself.
fn rest_of(node: &Node) -> Transform {
    let original = node.resource().and_then(|resource| {
        let state = resource.state();
        state.data_ref()?.get_scene().graph.try_get_node(node.original_handle_in_resource()).ok().map(space::local)
    });
    original.unwrap_or_else(|| space::local(node))
}
