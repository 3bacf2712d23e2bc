//! What else would move the game's nodes while a cutscene has them: physics, animation players and state machines.

use std::collections::HashSet;

use fyrox::core::algebra::{Isometry3, Vector3};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::animation::AnimationPlayer;
use fyrox::scene::animation::absm::AnimationBlendingStateMachine as Machine;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};

use super::space;

/// Each as the game had it.
#[derive(Debug, Default)]
pub(super) struct Rivals {
    /// With their linear and angular velocities.
    bodies: Vec<(Handle<Node>, RigidBodyType, [Vector3<f32>; 2])>,
    /// With whether each applies its own pose.
    players: Vec<(Handle<Node>, bool)>,
    machines: Vec<(Handle<Node>, Handle<AnimationPlayer>)>,
}

fn part<T: fyrox::scene::node::NodeTrait>(graph: &mut Graph, node: Handle<Node>) -> Option<&mut T> {
    graph.try_get_node_mut(node).ok()?.cast_mut()
}

impl Rivals {
    /// The bodies among the nodes that are `moved`, and whatever animates the nodes at or below `character`.
    pub fn new(moved: impl Iterator<Item = Handle<Node>>, character: Option<Handle<Node>>, graph: &Graph) -> Self {
        let body = |node: Handle<Node>| {
            let body = graph[node].cast::<RigidBody>().filter(|body| body.body_type() != RigidBodyType::Static)?;
            Some((node, body.body_type(), [body.lin_vel(), body.ang_vel()]))
        };
        let mut rivals = Self { bodies: moved.filter_map(body).collect(), ..Self::default() };
        let Some(character) = character else { return rivals };
        let player = |(handle, node): (_, &Node)| Some((handle, node.cast::<AnimationPlayer>()?.is_auto_apply()));
        rivals.players = graph.traverse_iter(character).filter_map(player).collect();
        let players: HashSet<_> = rivals.players.iter().map(|(player, _)| *player).collect();
        if !players.is_empty() {
            let machine = |(handle, node): (_, &Node)| Some((handle, node.cast::<Machine>()?.animation_player()));
            let machines = graph.pair_iter().filter_map(machine);
            rivals.machines = machines.filter(|(_, player)| players.contains(&player.transmute())).collect();
        }
        rivals
    }

    /// Bodies follow their nodes. Animation stops, unless a blend needs its live pose.
    pub fn overrule(&self, is_blending: bool, graph: &mut Graph) {
        for &(node, ..) in &self.bodies {
            if let Some(body) = part::<RigidBody>(graph, node)
                && body.body_type() != RigidBodyType::KinematicPositionBased
            {
                body.set_body_type(RigidBodyType::KinematicPositionBased);
            }
        }
        self.animate(is_blending, graph);
    }

    /// Tells physics where the bodies' nodes are. Fyrox passes on no move of less than a millimetre a frame.
    pub fn follow(&self, graph: &mut Graph) {
        for &(node, ..) in &self.bodies {
            let place = space::world(graph, node);
            let place =
                Isometry3::from_parts(Vector3::from(place.translation).into(), place.rotation.normalize().into());
            part::<RigidBody>(graph, node).into_iter().for_each(|body| body.set_next_kinematic_position(place));
        }
    }

    /// A body that is kept starts from rest.
    pub fn release(&self, is_kept: bool, graph: &mut Graph) {
        for &(node, kind, velocities) in &self.bodies {
            if let Some(body) = part::<RigidBody>(graph, node) {
                let [linear, angular] = if is_kept { [Vector3::zeros(); 2] } else { velocities };
                body.set_body_type(kind);
                body.set_lin_vel(linear);
                body.set_ang_vel(angular);
                body.wake_up();
            }
        }
        self.follow(graph);
        self.animate(true, graph);
    }

    /// Disabling these nodes would hide any that are below them.
    fn animate(&self, runs: bool, graph: &mut Graph) {
        for &(node, applies) in &self.players {
            part::<AnimationPlayer>(graph, node).into_iter().for_each(|player| player.set_auto_apply(runs && applies));
        }
        for &(node, player) in &self.machines {
            let player = if runs { player } else { Handle::NONE };
            part::<Machine>(graph, node).into_iter().for_each(|machine| machine.set_animation_player(player));
        }
    }
}
