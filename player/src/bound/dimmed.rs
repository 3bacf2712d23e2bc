//! The game's own lights, giving way to the cutscene's.

use backlot_assets::Light;
use backlot_render::Lamp;
use fyrox::core::pool::Handle;
use fyrox::graph::{SceneGraph, SceneGraphNode};
use fyrox::scene::graph::Graph;
use fyrox::scene::light::BaseLight;
use fyrox::scene::node::Node;

/// One light, as the game had it.
pub(crate) struct Dimmed {
    node: Handle<Node>,
    intensity: f32,
    /// A light from one of our models has these beside its stock values.
    exact: Option<Light>,
}

impl Dimmed {
    /// Every light at or below these nodes.
    pub fn below(roots: &[Handle<Node>], graph: &Graph) -> Vec<Self> {
        let light = |(handle, node): (Handle<Node>, &Node)| {
            let is_ours = node.properties.iter().any(|property| property.name.starts_with("backlot."));
            let exact = Lamp::of(node).filter(|_| is_ours).map(|lamp| lamp.light);
            Some(Self { node: handle, intensity: node.component_ref::<BaseLight>()?.intensity(), exact })
        };
        let roots = roots.iter().filter(|&&root| graph.is_valid_handle(root));
        roots.flat_map(|&root| graph.traverse_iter(root)).filter_map(light).collect()
    }

    /// A share of 1 puts it back.
    pub fn shine(&self, share: f32, graph: &mut Graph) {
        let Ok(node) = graph.try_get_node_mut(self.node) else { return };
        if let Some(mut light) = self.exact {
            light.intensity *= share;
            Lamp::set(node, &light, 0.0);
        } else if let Some(light) = node.component_mut::<BaseLight>() {
            light.set_intensity(self.intensity * share);
        }
    }
}
