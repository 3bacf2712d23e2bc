//! One of the game's own nodes, playing a role.

use backlot_timeline::acting::{Limb, Placement, Switch};
use backlot_timeline::{Role, RoleFrame, RoleKind, Transform};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::Mesh;
use fyrox::scene::node::Node;

use super::mount::Mount;
use super::rivals::Rivals;
use super::skeleton::{self, Fit};
use super::{show, space};
use crate::Error;

pub(crate) struct Borrowed {
    pub node: Handle<Node>,
    pub is_kept: bool,
    role: Role,
    /// `None` for a set that stands still, which stays where the game has it.
    mount: Option<Mount>,
    fit: Fit,
    joints: Vec<Shared<Transform>>,
    morphs: Vec<Shared<f32>>,
    /// The joints that the cutscene hides and shows.
    switches: Vec<Shared<bool>>,
    /// Whether the node showed, and whether it will afterwards.
    shows: [bool; 2],
    rivals: Rivals,
    /// Whether each `written` is up to date.
    is_tracking: bool,
}

/// Something of a node's that both the game and the cutscene set.
struct Shared<T> {
    /// Into the frame's list.
    index: usize,
    node: Handle<Node>,
    /// The game's: what a blend leads to, and what is put back.
    own: T,
    written: T,
}

impl<T: Copy + PartialEq> Shared<T> {
    fn new(index: usize, node: Handle<Node>, own: T) -> Self {
        Self { index, node, own, written: own }
    }

    /// Whatever is not as we left it is the game's live value.
    fn notice(&mut self, now: T) {
        if now != self.written {
            self.own = now;
        }
    }
}

impl Borrowed {
    /// It changes nothing yet, so that roles which share a node all see it as the game had it.
    pub fn new(role: &Role, node: Handle<Node>, graph: &Graph) -> Result<Self, Error> {
        let (rig, performance) = (role.rig(), &role.part().performance);
        let (nodes, moved) = (skeleton::find(rig, node, graph), moved_joints(role));
        let missing = (0..rig.len())
            .filter(|&joint| moved[joint] && nodes[joint].is_none() && !skeleton::holds_scale(role, joint));
        let joints: Vec<_> = missing.map(|joint| rig.names()[joint].clone()).collect();
        if !joints.is_empty() {
            return Err(Error::NodeLacksJoints { role: role.name().into(), node: graph[node].name_owned(), joints });
        }

        let is_actor = role.kind() == RoleKind::Actor;
        let top = (0..rig.len()).filter(|&joint| rig.parents()[joint].is_none()).find_map(|joint| nodes[joint]);
        let model = top.map_or(node, |top| graph[top].parent());
        let mount = match is_actor {
            true => Some(Mount::of_actor(node, model, graph)),
            false => travels(role).then(|| Mount::new(node, node, model, graph)),
        };
        // A level's other nodes are the game's affair, and so is a prop that it has hung from another joint. The rest of
        // an actor's pose is the cutscene's.
        let is_in_place = |joint: usize| {
            let parent = rig.parents()[joint].map_or(Some(model), |parent| nodes[parent]);
            nodes[joint].zip(parent).is_none_or(|(node, parent)| graph[node].parent() == parent)
        };
        let driven = (0..rig.len()).filter(|&joint| moved[joint] || (is_actor && is_in_place(joint)));
        let joint = |joint: usize| nodes[joint].map(|node| Shared::new(joint, node, space::local(&graph[node])));
        let joints: Vec<_> = driven.filter_map(joint).collect();
        let morph = |(index, &(joint, morph)): (usize, &(usize, usize))| {
            let node = nodes[joint]?;
            Some(Shared::new(index, node, graph[node].cast::<Mesh>()?.blend_shapes().get(morph)?.weight))
        };
        let switch =
            |(joint, _): &(usize, Switch)| nodes[*joint].map(|it| Shared::new(*joint, it, graph[it].visibility()));
        let carriers = mount.iter().flat_map(|mount| {
            let above = graph[mount.carrier].parent();
            space::ancestry(graph, mount.model).map(|(node, _)| node).take_while(move |node| *node != above)
        });
        let character = mount.as_ref().filter(|_| is_actor).map(|mount| mount.carrier);
        Ok(Self {
            node,
            is_kept: false,
            role: role.clone(),
            fit: Fit::new(role, &nodes, model, graph),
            morphs: role.morphs().iter().enumerate().filter_map(morph).collect(),
            switches: performance.shown.iter().filter_map(switch).collect(),
            shows: [graph[node].visibility(); 2],
            rivals: Rivals::new(carriers.chain(joints.iter().map(|joint| joint.node)), character, graph),
            is_tracking: true,
            mount,
            joints,
        })
    }

    /// `weight` is the frame's share against the game's own pose.
    pub fn apply(&mut self, frame: &RoleFrame, weight: f32, graph: &mut Graph) {
        let visible = self.shows_in(frame);
        let Ok(node) = graph.try_get_node_mut(self.node) else { return };
        show(node, visible);
        let is_blending = weight < 1.0;
        let is_tracking = std::mem::replace(&mut self.is_tracking, is_blending);
        self.rivals.overrule(is_blending, graph);
        if let Some(mount) = &self.mount {
            mount.blend(&self.fit.model(&frame.transform), weight, graph);
        }
        for joint in &mut self.joints {
            let Ok(node) = graph.try_get_node_mut(joint.node) else { continue };
            let posed = self.fit.joint(self.role.rig(), joint.index, &frame.pose);
            if is_tracking {
                joint.notice(space::local(node));
            }
            if is_blending {
                space::set_local(node, &space::mix(&joint.own, &posed, weight));
                joint.written = space::local(node);
            } else {
                space::set_local(node, &posed);
            }
        }
        for morph in &mut self.morphs {
            let Some(now) = morph_weight(graph, morph.node, self.role.morphs()[morph.index].1) else { continue };
            if is_tracking {
                morph.notice(*now);
            }
            *now = morph.own * (1.0 - weight) + frame.morph_weights[morph.index] * 100.0 * weight;
            morph.written = *now;
        }
        for switch in &self.switches {
            graph.try_get_node_mut(switch.node).into_iter().for_each(|node| show(node, !frame.hidden[switch.index]));
        }
        self.rivals.follow(graph);
    }

    /// A node that the game hides stays hidden, unless the source keys it.
    fn shows_in(&self, frame: &RoleFrame) -> bool {
        frame.visible && (self.shows[0] || !self.role.part().performance.visible.flips.is_empty())
    }

    /// Another role has the node for now.
    pub fn stand_by(&mut self) {
        self.is_tracking = false;
    }

    /// Makes a frame the game's own.
    pub fn keep(&mut self, frame: &RoleFrame) {
        (self.is_kept, self.shows[1]) = (true, self.shows_in(frame));
        if let Some(mount) = &mut self.mount {
            mount.own = self.fit.model(&frame.transform);
        }
        for joint in &mut self.joints {
            joint.own = self.fit.joint(self.role.rig(), joint.index, &frame.pose);
        }
        self.morphs.iter_mut().for_each(|morph| morph.own = frame.morph_weights[morph.index] * 100.0);
        self.switches.iter_mut().for_each(|switch| switch.own = !frame.hidden[switch.index]);
    }

    /// Of roles that share a node, only the one that `leads` may leave it hidden.
    pub fn put_back(&self, leads: bool, graph: &mut Graph) {
        if let Some(mount) = &self.mount {
            // From the same start, a kept role comes to rest on the very same numbers however it was watched.
            mount.restore(graph);
            if self.is_kept {
                mount.put(&mount.own, graph);
            }
        }
        for joint in &self.joints {
            let Ok(node) = graph.try_get_node_mut(joint.node) else { continue };
            if !self.is_tracking || space::local(node) == joint.written {
                space::set_local(node, &joint.own);
            }
        }
        for morph in &self.morphs {
            morph_weight(graph, morph.node, self.role.morphs()[morph.index].1)
                .into_iter()
                .for_each(|it| *it = morph.own);
        }
        let switches = self.switches.iter().map(|switch| (switch.node, switch.own));
        for (node, visible) in switches.chain([(self.node, self.shows[usize::from(leads)])]) {
            graph.try_get_node_mut(node).into_iter().for_each(|node| show(node, visible));
        }
        self.rivals.release(self.is_kept, graph);
    }
}

/// From 0 to 100.
fn morph_weight(graph: &mut Graph, node: Handle<Node>, morph: usize) -> Option<&mut f32> {
    Some(&mut graph.try_get_node_mut(node).ok()?.cast_mut::<Mesh>()?.blend_shapes_mut().get_mut(morph)?.weight)
}

/// For each joint, whether the cutscene does anything to it. The game's model may lack the others.
fn moved_joints(role: &Role) -> Vec<bool> {
    let (part, mut moved) = (role.part(), vec![false; role.rig().len()]);
    let performance = &part.performance;
    let played = part.clips.iter().flat_map(|clip| &clip.joints).map(|&joint| joint as usize);
    let keyed = performance.joints.iter().map(|keys| keys.joint);
    let morphed = performance.morphs.iter().map(|(morph, _)| part.morphs[*morph].0);
    let switched = performance.shown.iter().filter(|(_, switch)| !switch.flips.is_empty()).map(|(joint, _)| *joint);
    let swivels =
        performance.gaze.iter().flat_map(|gaze| &gaze.swivels).flat_map(|swivel| swivel.joints.iter().copied());
    let legs = performance.footing.iter().flat_map(|footing| &footing.feet).map(|foot| &foot.leg);
    let limbs = performance.reaches.iter().map(|reach| &reach.limb).chain(legs);
    let bent = limbs.flat_map(|limb: &Limb| [limb.upper, limb.middle, limb.end]);
    played.chain(keyed).chain(morphed).chain(switched).chain(swivels).chain(bent).for_each(|joint| moved[joint] = true);
    moved
}

/// Whether a set moves as a whole.
fn travels(role: &Role) -> bool {
    let is_keyed =
        |it: &Placement| [&it.position, &it.rotation, &it.scale].iter().any(|curve| curve.as_constant().is_none());
    let performance = &role.part().performance;
    is_keyed(&performance.placement) || performance.within.as_ref().is_some_and(is_keyed)
}

/// Whether a set's piece does more than stand there.
pub(super) fn changes(role: &Role) -> bool {
    travels(role) || !role.part().performance.visible.flips.is_empty() || moved_joints(role).contains(&true)
}
