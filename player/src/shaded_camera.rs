//! Backlot's shading between cutscenes.

use backlot_render::{Setup, Shading};
use backlot_timeline::{Clocks, Frame, Framing, RoleKind};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::collider::BitMask;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;

use crate::bound::{screen_aspect, view_of};
use crate::staging::Naming;
use crate::{Reel, Staging, picture};

/// Metres between the places from which reflections are surveyed.
const STRIDE: f32 = 2.0;

/// One of the game's own cameras, drawn as cutscenes are, so that a blend into one changes nothing but the view.
#[derive(Debug)]
pub struct ShadedCamera {
    node: Handle<Node>,
    shading: Shading,
    render_mask: BitMask,
    /// The sky, the exposure and the rest of the look. The view in it is replaced by the camera's.
    setup: Setup,
}

impl ShadedCamera {
    /// With the sky, the bounce light and the exposure of a reel's first frame, staged as it will be.
    pub fn new<T>(camera: Handle<T>, shading: &Shading, reel: &Reel, staging: &Staging, graph: &mut Graph) -> Self {
        let (node, mut frame, mut setup) = (camera.transmute(), Frame::default(), Setup::default());
        picture::evaluate(reel.cutscene(), Clocks::default(), None, &staging.origin, &mut frame);
        // They would hang still.
        frame.air.particles.clear();
        picture::describe(reel, &frame, &mut setup);
        let actors = reel.cutscene().roles().iter().filter(|role| role.kind() == RoleKind::Actor);
        setup.scenery.movers.extend(actors.filter_map(|role| Some(Naming::closest(&staging.bound, role)?.1)));
        (setup.framing, setup.fade, setup.lens.f_stop) = (Framing::default(), glam::Vec4::ZERO, None);
        // The stock picture is painted over, so it need not draw any mesh.
        let mask = |node: &mut Node| std::mem::replace(&mut *node.render_mask, BitMask(0));
        let render_mask = graph.try_get_node_mut(node).map_or(BitMask(u32::MAX), mask);
        Self { node, shading: shading.clone(), render_mask, setup }
    }

    /// Call it once a frame, after moving the camera.
    pub fn update(&mut self, graph: &Graph) {
        let screen = screen_aspect([self.node], graph);
        if let Some(view) = view_of(self.node, screen, &self.setup.lens, graph) {
            (self.setup.position, self.setup.rotation, self.setup.lens) = (view.position, view.rotation, view.lens);
            // Surveying reflections is costly, so the camera fades from one place to the next as it travels.
            let stations = &mut self.setup.stations;
            if view.position.distance(stations.places[1]) > STRIDE {
                let has_jumped = view.position.distance(stations.camera) > STRIDE;
                stations.places = [if has_jumped { view.position } else { stations.places[1] }, view.position];
            }
            (stations.camera, stations.share) = (view.position, view.position.distance(stations.places[1]) / STRIDE);
            self.shading.film(&graph[self.node], &self.setup);
        }
    }

    /// Gives the camera back to stock shading.
    pub fn remove(self, graph: &mut Graph) {
        if let Ok(node) = graph.try_get_node_mut(self.node) {
            *node.render_mask = self.render_mask;
            self.shading.release(node);
        }
    }
}
