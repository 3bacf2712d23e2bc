//! A set piece or an actor in the graph.

use std::sync::Arc;

use backlot_render::Instance;
use backlot_timeline::{Role, RoleFrame, Skinning};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::Mesh;
use fyrox::scene::node::Node;

use super::{place, remove, show};
use crate::library::Part;

pub(crate) struct BoundRole {
    role: Role,
    part: Part,
    instance: Instance,
}

impl BoundRole {
    pub fn new(role: &Role, part: &Part, graph: &mut Graph) -> Self {
        let instance = part.model.prefab.instantiate(graph, role.name(), graph.root());
        if role.skinning() == Skinning::DualQuaternion {
            instance.set_dual_quaternion(graph, true);
        }
        Self { role: role.clone(), part: part.clone(), instance }
    }

    /// Whether these nodes can show the role: its frames then write over all that the old role's did.
    pub fn fits(&self, role: &Role, part: &Part) -> bool {
        Arc::ptr_eq(&self.part.model, &part.model)
            && self.part.joints == part.joints
            && (self.role.name(), self.role.morphs(), self.role.skinning())
                == (role.name(), role.morphs(), role.skinning())
    }

    pub fn root(&self) -> Handle<Node> {
        self.instance.root
    }

    pub fn apply(&self, frame: &RoleFrame, graph: &mut Graph) {
        let Ok(root) = graph.try_get_node_mut(self.instance.root) else { return };
        place(root, &frame.transform);
        show(root, frame.visible);
        let node_of = |joint: usize| self.instance.nodes[self.part.joints[joint]];
        for (joint, (transform, &hidden)) in frame.pose.iter().zip(&frame.hidden).enumerate() {
            if let Ok(node) = graph.try_get_node_mut(node_of(joint)) {
                place(node, transform);
                show(node, !hidden);
            }
        }
        for (&(joint, morph), weight) in self.role.morphs().iter().zip(&frame.morph_weights) {
            let mesh = graph.try_get_node_mut(node_of(joint)).ok().and_then(|node| node.cast_mut::<Mesh>());
            if let Some(morph) = mesh.and_then(|mesh| mesh.blend_shapes_mut().get_mut(morph)) {
                morph.weight = weight * 100.0;
            }
        }
    }

    pub fn remove(self, graph: &mut Graph) {
        remove(graph, self.instance.root);
    }
}
