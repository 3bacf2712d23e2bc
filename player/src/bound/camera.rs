//! The cutscene's camera in the graph, standing in for the game's.

use backlot_camera_tracks::View;
use backlot_render::{Setup, Shading};
use backlot_timeline::{Fit, Framing, Lens, Transform};
use fyrox::core::math::Rect;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::camera::{Camera, CameraBuilder, PerspectiveProjection, Projection};
use fyrox::scene::collider::BitMask;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::{Quat, Vec2, Vec3};

use super::{place, remove, space};

/// Fyrox's cameras look down +Z.
pub(crate) const ABOUT_TURN: Quat = Quat::from_xyzw(0.0, 1.0, 0.0, 0.0);

pub(crate) struct BoundCamera {
    pub node: Handle<Node>,
    pub shading: Option<Shading>,
    /// What draws the overlays on a stock picture.
    pub overlaying: Option<Shading>,
    /// The game's cameras that were drawing to the screen.
    relieved: Vec<Handle<Node>>,
    /// The one that blends lead from and back to.
    gameplay: Option<Handle<Node>>,
    /// Which way round the blend is turning, so that it cannot change sides while the two cameras move.
    way: Quat,
}

impl BoundCamera {
    pub fn new(gameplay: Option<Handle<Node>>, graph: &mut Graph) -> Self {
        let on_screen = |node: &Node| {
            node.cast::<Camera>().is_some_and(|camera| camera.is_enabled() && camera.render_target().is_none())
        };
        let relieved: Vec<_> =
            graph.pair_iter().filter(|(_, node)| on_screen(node)).map(|(handle, _)| handle).collect();
        switch(graph, &relieved, false);
        let gameplay = gameplay.or_else(|| relieved.iter().copied().find(|&it| graph[it].is_globally_enabled()));
        let mut own = CameraBuilder::new(BaseBuilder::new().with_name("Backlot camera"));
        // Under stock shading the picture keeps the game's grade.
        if let Some(game) = gameplay.and_then(|it| camera_at(graph, it)) {
            own = own.with_exposure(game.exposure()).with_hdr_adaptation_speed(game.hdr_adaptation_speed());
            own = own.with_color_grading_enabled(game.color_grading_enabled());
            own = game.color_grading_lut().into_iter().fold(own, CameraBuilder::with_color_grading_lut);
            own = game.environment_map().into_iter().fold(own, CameraBuilder::with_environment);
        }
        Self {
            node: graph.add_node(own.build_node()),
            shading: None,
            overlaying: None,
            relieved,
            gameplay,
            way: Quat::IDENTITY,
        }
    }

    pub fn has_gameplay_camera(&self) -> bool {
        self.gameplay.is_some()
    }

    /// Takes a setup part of the way to the game's camera as that is now. At a weight of 0 it is that camera's view.
    pub fn blend(&mut self, setup: &mut Setup, weight: f32, graph: &Graph) {
        let screen = self.screen_aspect(graph);
        let game = self.gameplay.filter(|_| weight < 1.0).and_then(|it| view_of(it, screen, &setup.lens, graph));
        let Some(from) = game else { return self.way = Quat::IDENTITY };
        let picture = setup.framing.picture(screen, &setup.lens);
        let to = View::new(setup.position, setup.rotation, setup.lens);
        let turn = from.turn_to(&to);
        self.way = if turn.dot(self.way) < 0.0 { -turn } else { turn };
        View { position: setup.position, rotation: setup.rotation, lens: setup.lens, .. } =
            from.blend(&to, weight, self.way);

        // Black bars slide in, and the lens zooms from the game's angle of view.
        let mix = |game: f32, own: f32| game + (own - game) * weight;
        let half_width = mix(from.lens.half_width(), (picture.vertical_fov / 2.0).tan() * picture.aspect);
        setup.lens.focal_length = setup.lens.sensor_width / (2.0 * half_width);
        setup.framing = Framing::new(Some(mix(screen, picture.aspect)), Fit::Letterbox);
        setup.fade.w *= weight;
    }

    fn screen_aspect(&self, graph: &Graph) -> f32 {
        screen_aspect(self.gameplay.into_iter().chain([self.node]), graph)
    }

    pub fn apply(&self, setup: &Setup, graph: &mut Graph) {
        let screen = self.screen_aspect(graph);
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
        let picture = setup.framing.picture(screen, &setup.lens);
        let (fov, z_near, z_far) = (picture.vertical_fov, setup.lens.near, setup.lens.far);
        camera.set_projection(Projection::Perspective(PerspectiveProjection { fov, z_near, z_far }));
        // Our shading draws its own black bars.
        let size = if self.shading.is_some() { Vec2::ONE } else { picture.size };
        camera.set_viewport(Rect::new((1.0 - size.x) / 2.0, (1.0 - size.y) / 2.0, size.x, size.y));
    }

    pub fn remove(&self, graph: &mut Graph) {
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

fn camera_at(graph: &Graph, node: Handle<Node>) -> Option<&Camera> {
    graph.try_get_node(node).ok()?.cast()
}

/// From the first of these cameras that the scene has given a projection, or else 16:9.
pub(crate) fn screen_aspect(cameras: impl IntoIterator<Item = Handle<Node>>, graph: &Graph) -> f32 {
    let aspect = |camera: &Camera| {
        let (projection, viewport) = (camera.projection_matrix(), camera.viewport());
        let aspect = projection.m22 / projection.m11 * viewport.h() / viewport.w();
        (projection.m44 == 0.0 && aspect.is_normal()).then_some(aspect)
    };
    cameras.into_iter().find_map(|it| aspect(camera_at(graph, it)?)).unwrap_or(16.0 / 9.0)
}

/// What one of the game's perspective cameras sees now, on the sensor of `like`.
pub(crate) fn view_of(camera: Handle<Node>, screen_aspect: f32, like: &Lens, graph: &Graph) -> Option<View> {
    let Projection::Perspective(projection) = camera_at(graph, camera)?.projection() else { return None };
    let mut lens = *like;
    lens.focal_length = like.sensor_width / (2.0 * (projection.fov / 2.0).tan() * screen_aspect);
    (lens.near, lens.far, lens.f_stop) = (projection.z_near, projection.z_far, None);
    let place = space::world(graph, camera);
    Some(View::new(place.translation, (place.rotation * ABOUT_TURN).normalize(), lens))
}
