//! The cutscene's camera in the graph, standing in for the game's.

use backlot_render::{Setup, Shading};
use backlot_timeline::Transform;
use fyrox::core::math::Rect;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::camera::{Camera, CameraBuilder, PerspectiveProjection, Projection};
use fyrox::scene::collider::BitMask;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::{Quat, Vec2, Vec3};

use super::{place, remove};

/// Fyrox's cameras look down +Z.
pub(crate) const ABOUT_TURN: Quat = Quat::from_xyzw(0.0, 1.0, 0.0, 0.0);

pub(crate) struct BoundCamera {
    pub node: Handle<Node>,
    pub shading: Option<Shading>,
    /// What draws the overlays on a stock picture.
    pub overlaying: Option<Shading>,
    /// The game's cameras that were drawing to the screen.
    relieved: Vec<Handle<Node>>,
}

impl BoundCamera {
    pub fn new(graph: &mut Graph) -> Self {
        let on_screen = |node: &Node| {
            node.cast::<Camera>().is_some_and(|camera| camera.is_enabled() && camera.render_target().is_none())
        };
        let relieved: Vec<_> =
            graph.pair_iter().filter(|(_, node)| on_screen(node)).map(|(handle, _)| handle).collect();
        switch(graph, &relieved, false);
        let node = graph.add_node(CameraBuilder::new(BaseBuilder::new().with_name("Backlot camera")).build_node());
        Self { node, shading: None, overlaying: None, relieved }
    }

    pub fn apply(&self, setup: &Setup, graph: &mut Graph) {
        let Ok(node) = graph.try_get_node_mut(self.node) else { return };
        place(
            node,
            &Transform { translation: setup.position, rotation: setup.rotation * ABOUT_TURN, scale: Vec3::ONE },
        );
        if let Some(shading) = &self.shading {
            shading.film(node, setup);
            // The stock picture is painted over, so it need not draw any mesh.
            *node.render_mask = BitMask(0);
        } else if let Some(shading) = &self.overlaying {
            shading.overlay(node, &setup.overlays);
        }
        let Some(camera) = node.cast_mut::<Camera>() else { return };
        let picture = setup.framing.picture(screen_aspect(camera), &setup.lens);
        let (fov, z_near, z_far) = (picture.vertical_fov, setup.lens.near, setup.lens.far);
        camera.set_projection(Projection::Perspective(PerspectiveProjection { fov, z_near, z_far }));
        // Our shading draws its own black bars.
        let size = if self.shading.is_some() { Vec2::ONE } else { picture.size };
        camera.set_viewport(Rect::new((1.0 - size.x) / 2.0, (1.0 - size.y) / 2.0, size.x, size.y));
    }

    pub fn remove(self, graph: &mut Graph) {
        if let (Some(shading), Ok(node)) =
            (self.shading.as_ref().or(self.overlaying.as_ref()), graph.try_get_node(self.node))
        {
            shading.release(node);
        }
        remove(graph, self.node);
        switch(graph, &self.relieved, true);
    }
}

fn switch(graph: &mut Graph, cameras: &[Handle<Node>], enabled: bool) {
    for &handle in cameras {
        if let Some(camera) = graph.try_get_node_mut(handle).ok().and_then(|node| node.cast_mut::<Camera>()) {
            camera.set_enabled(enabled);
        }
    }
}

/// From the projection that the scene's last update gave the camera; 16:9 before the first.
fn screen_aspect(camera: &Camera) -> f32 {
    let (projection, viewport) = (camera.projection_matrix(), camera.viewport());
    let aspect = projection.m22 / projection.m11 * viewport.h() / viewport.w();
    if projection.m44 == 0.0 && aspect.is_normal() { aspect } else { 16.0 / 9.0 }
}
