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
    /// The model's own light, which is off for as long as this one stands in for it.
    replaced: Option<Handle<Node>>,
}

impl BoundLight {
    /// `root_of` gives a role's node.
    pub fn new(light: &Light, root_of: impl Fn(usize) -> Handle<Node>, graph: &mut Graph) -> Self {
        let replaced = light.replaces().and_then(|(role, name)| lamp_under(root_of(role), name, graph));
        switch(replaced, false, graph);
        let base = BaseBuilder::new().with_name(&light.name).with_cast_shadows(light.shadows);
        let node = graph.add_node(Lamp::node(&physical(light.kind, &LightFrame::default()), base));
        Self { kind: light.kind, node, replaced }
    }

    /// Its node, and the light that it would give in a frame.
    pub fn lamp(&self, frame: &LightFrame) -> (Handle<Node>, Lamp) {
        let mut lamp = Lamp::new(physical(self.kind, frame), frame.position, frame.rotation * Vec3::NEG_Z);
        (lamp.shadows, lamp.radius) = (frame.shadows, frame.radius);
        (self.node, lamp)
    }

    pub fn apply(&self, frame: &LightFrame, exposure: f32, graph: &mut Graph) {
        if let Ok(node) = graph.try_get_node_mut(self.node) {
            place(
                node,
                &Transform { translation: frame.position, rotation: frame.rotation * Lamp::TURN, scale: Vec3::ONE },
            );
            Lamp::set(node, &physical(self.kind, frame), exposure);
            Lamp::set_radius(node, frame.radius);
            node.set_cast_shadows(frame.shadows);
        }
    }

    pub fn remove(self, graph: &mut Graph) {
        switch(self.replaced, true, graph);
        remove(graph, self.node);
    }
}

/// The light that is the node of this name, or its child.
fn lamp_under(root: Handle<Node>, name: &str, graph: &Graph) -> Option<Handle<Node>> {
    let (named, node) = graph.is_valid_handle(root).then(|| graph.find_by_name(root, name))??;
    let mut near = [named].into_iter().chain(node.children().iter().copied());
    near.find(|&handle| graph[handle].is_enabled() && Lamp::of(&graph[handle]).is_some())
}

fn switch(lamp: Option<Handle<Node>>, enabled: bool, graph: &mut Graph) {
    if let Some(node) = lamp.and_then(|lamp| graph.try_get_node_mut(lamp).ok()) {
        node.set_enabled(enabled);
    }
}

pub(crate) fn physical(kind: LightKind, frame: &LightFrame) -> Physical {
    let kind = match kind {
        LightKind::Sun => PhysicalKind::Sun,
        LightKind::Spot => PhysicalKind::Spot { inner: frame.inner_angle, outer: frame.outer_angle },
        _ => PhysicalKind::Point,
    };
    let mut light = Physical::new(kind, frame.color, frame.intensity);
    light.range = frame.range;
    light
}
