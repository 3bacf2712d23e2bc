//! The courtyard, its gate and its sun.

use backlot_player::glam::{Quat, Vec3, vec3};
use backlot_player::{Error, Library};
use fyrox::core::color::Color;
use fyrox::core::pool::Handle;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::collider::{Collider, ColliderBuilder, ColliderShape};
use fyrox::scene::graph::Graph;
use fyrox::scene::light::BaseLightBuilder;
use fyrox::scene::light::directional::{DirectionalLight, DirectionalLightBuilder};
use fyrox::scene::node::Node;
use fyrox::scene::rigidbody::{RigidBody, RigidBodyBuilder, RigidBodyType};
use fyrox::scene::transform::TransformBuilder;

/// The Z at which the hero has left by the gate.
pub const OUTSIDE: f32 = -5.8;

/// Opposite corners of the floor, the walls, the lantern and the fountain.
const SOLIDS: [[Vec3; 2]; 8] = [
    [vec3(-8.0, -1.0, -12.0), vec3(7.0, 0.0, 10.0)],
    [vec3(-8.0, 0.0, -6.3), vec3(-0.9, 3.0, -4.4)],
    [vec3(0.9, 0.0, -6.3), vec3(7.0, 3.0, -4.4)],
    [vec3(-8.0, 0.0, -5.0), vec3(-6.8, 3.0, 10.0)],
    [vec3(5.8, 0.0, -5.0), vec3(7.0, 3.0, 10.0)],
    [vec3(-8.0, 0.0, 5.0), vec3(7.0, 3.0, 10.0)],
    [vec3(0.6, 0.0, -0.15), vec3(1.1, 2.0, 0.35)],
    [vec3(2.3, 0.0, -2.2), vec3(4.3, 2.0, -0.2)],
];

#[derive(Debug)]
pub struct Level {
    pub courtyard: Handle<Node>,
    /// The game never moves it. The cutscene raises it, and its collider with it.
    pub gate: Handle<RigidBody>,
    pub sun: Handle<DirectionalLight>,
}

impl Level {
    pub fn new(library: &mut Library, graph: &mut Graph) -> Result<Self, Error> {
        let walls =
            SOLIDS.into_iter().fold(BaseBuilder::new(), |walls, corners| walls.with_child(solid(corners, graph)));
        RigidBodyBuilder::new(walls).with_body_type(RigidBodyType::Static).build(graph);

        let gate = placed(vec3(0.0, 0.0, -4.9), Quat::IDENTITY)
            .with_child(library.spawn("data/portcullis.obj", graph)?)
            .with_child(solid([vec3(-0.9, 0.0, -0.05), vec3(0.9, 2.5, 0.05)], graph));
        let gate = RigidBodyBuilder::new(gate).with_body_type(RigidBodyType::KinematicPositionBased).build(graph);

        let evening = placed(Vec3::ZERO, Quat::from_rotation_arc(Vec3::NEG_Y, vec3(7.0, -3.7, -5.6).normalize()));
        let sun = BaseLightBuilder::new(evening).with_color(Color::opaque(255, 208, 156)).with_intensity(4.0);
        let sun = DirectionalLightBuilder::new(sun).build(graph);
        Ok(Self { courtyard: library.spawn("data/courtyard.glb", graph)?, gate, sun })
    }
}

pub fn placed(position: Vec3, rotation: Quat) -> BaseBuilder {
    let transform = TransformBuilder::new().with_local_position(position.into()).with_local_rotation(rotation.into());
    BaseBuilder::new().with_local_transform(transform.build())
}

fn solid([least, most]: [Vec3; 2], graph: &mut Graph) -> Handle<Collider> {
    let half = (most - least) / 2.0;
    let shape = ColliderShape::cuboid(half.x, half.y, half.z);
    ColliderBuilder::new(placed(least + half, Quat::IDENTITY)).with_shape(shape).build(graph)
}
