//! Moving one of the game's characters as a whole.

use backlot_timeline::Transform;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};

use super::space::{ancestry, local, mix, set_local, world};

/// Three nodes, each at or below the one before, share the work as a character controller would.
#[derive(Debug)]
pub(super) struct Mount {
    /// It is moved: the rigid body that carries the bound node, or else that node.
    pub carrier: Handle<Node>,
    /// It is turned: the bound node.
    turned: Handle<Node>,
    /// It is scaled, and ends up where the role is: the parent of the topmost joints.
    pub model: Handle<Node>,
    /// Of those three, as the game had them.
    saved: [Transform; 3],
    /// Where the model is in the world when the game has it.
    pub own: Transform,
}

impl Mount {
    pub fn of_actor(node: Handle<Node>, model: Handle<Node>, graph: &Graph) -> Self {
        let moves =
            |node: &Node| node.cast::<RigidBody>().is_some_and(|body| body.body_type() != RigidBodyType::Static);
        // A body further up is something that the actor stands on or rides in.
        let body = ancestry(graph, node).take(3).find(|(_, node)| moves(node));
        Self::new(body.map_or(node, |(body, _)| body), node, model, graph)
    }

    pub fn new(carrier: Handle<Node>, turned: Handle<Node>, model: Handle<Node>, graph: &Graph) -> Self {
        let saved = [carrier, turned, model].map(|node| local(&graph[node]));
        Self { carrier, turned, model, saved, own: world(graph, model) }
    }

    pub fn blend(&self, role: &Transform, weight: f32, graph: &mut Graph) {
        self.put(&if weight < 1.0 { mix(&self.own, role, weight) } else { *role }, graph);
    }

    /// Puts the model at a place in the world.
    pub fn put(&self, place: &Transform, graph: &mut Graph) {
        adjust(graph, self.model, |own, parent| own.scale = place.scale / parent.scale);
        let turn = place.rotation * world(graph, self.model).rotation.inverse();
        adjust(graph, self.turned, |own, parent| {
            own.rotation = (parent.rotation.inverse() * turn * parent.rotation * own.rotation).normalize();
        });
        let shift = place.translation - world(graph, self.model).translation;
        if graph.is_valid_handle(self.model) {
            adjust(graph, self.carrier, |own, parent| {
                own.translation += parent.rotation.inverse() * shift / parent.scale
            });
        }
    }

    pub fn restore(&self, graph: &mut Graph) {
        for (node, saved) in [self.carrier, self.turned, self.model].into_iter().zip(&self.saved) {
            graph.try_get_node_mut(node).into_iter().for_each(|node| set_local(node, saved));
        }
    }
}

/// `change` is given the node's own transform and its parent's in the world. A parent with no size changes nothing.
fn adjust(graph: &mut Graph, handle: Handle<Node>, change: impl FnOnce(&mut Transform, &Transform)) {
    let Ok(node) = graph.try_get_node(handle) else { return };
    let mut own = local(node);
    change(&mut own, &world(graph, node.parent()));
    if own.is_finite() {
        set_local(&mut graph[handle], &own);
    }
}
