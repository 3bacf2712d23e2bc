//! A cutscene's light in the graph.

use backlot_assets::{Light as Physical, LightKind as PhysicalKind};
use backlot_render::Lamp;
use backlot_timeline::{Light, LightFrame, LightKind, Transform};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::Vec3;

use super::{place, remove};

pub(crate) struct BoundLight {
    kind: LightKind,
    node: Handle<Node>,
}

impl BoundLight {
    pub fn new(light: &Light, graph: &mut Graph) -> Self {
        let base = BaseBuilder::new().with_name(&light.name).with_cast_shadows(light.shadows);
        Self { kind: light.kind, node: graph.add_node(Lamp::node(&physical(light.kind, &LightFrame::default()), base)) }
    }

    pub fn apply(&self, frame: &LightFrame, exposure: f32, graph: &mut Graph) {
        if let Ok(node) = graph.try_get_node_mut(self.node) {
            place(
                node,
                &Transform { translation: frame.position, rotation: frame.rotation * Lamp::TURN, scale: Vec3::ONE },
            );
            Lamp::set(node, &physical(self.kind, frame), exposure);
        }
    }

    pub fn remove(self, graph: &mut Graph) {
        remove(graph, self.node);
    }
}

fn physical(kind: LightKind, frame: &LightFrame) -> Physical {
    let kind = match kind {
        LightKind::Sun => PhysicalKind::Sun,
        LightKind::Spot => PhysicalKind::Spot { inner: frame.inner_angle, outer: frame.outer_angle },
        _ => PhysicalKind::Point,
    };
    let mut light = Physical::new(kind, frame.color, frame.intensity);
    light.range = frame.range;
    light
}
