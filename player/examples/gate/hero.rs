//! The fox, made as Fyrox characters usually are: a rigid body carries a model, a state machine and a camera.

use std::f32::consts::PI;

use backlot_player::glam::{Quat, Vec2, Vec3};
use backlot_player::{Error, Library};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::resource::model::{ModelResource, ModelResourceExtension};
use fyrox::scene::animation::absm::prelude::*;
use fyrox::scene::animation::prelude::*;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::camera::{Camera, CameraBuilder, PerspectiveProjection, Projection};
use fyrox::scene::collider::{ColliderBuilder, ColliderShape};
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use fyrox::scene::rigidbody::{RigidBody, RigidBodyBuilder};

use super::level::placed;

/// Metres a second.
const SPEED: f32 = 1.6;
/// The speed at which the clip `Walk` keeps her feet planted.
const CLIP_SPEED: f32 = 0.8;

#[derive(Debug)]
pub struct Hero {
    body: Handle<RigidBody>,
    pub model: Handle<Node>,
    machine: Handle<AnimationBlendingStateMachine>,
    pub camera: Handle<Camera>,
}

impl Hero {
    /// Fyrox's glTF loader drops vertex colours, so only the `clips` come from it.
    pub fn new(library: &mut Library, clips: &ModelResource, graph: &mut Graph) -> Result<Self, Error> {
        let model = library.spawn("data/fox.glb", graph)?;
        graph[model].local_transform_mut().set_rotation(Quat::from_rotation_y(PI).into());
        let machine = animate(model, clips, graph);

        let capsule = ColliderBuilder::new(placed(Vec3::Y * 0.7, Quat::IDENTITY));
        let capsule = capsule.with_shape(ColliderShape::capsule_y(0.4, 0.3)).with_friction(0.0).build(graph);
        let over_the_shoulder =
            placed(Vec3::new(0.0, 1.9, 3.6), Quat::from_rotation_y(PI) * Quat::from_rotation_x(0.12));
        let lens = Projection::Perspective(PerspectiveProjection { fov: 0.85, z_near: 0.1, z_far: 200.0 });
        let camera = CameraBuilder::new(over_the_shoulder).with_projection(lens).build(graph);
        let carried =
            placed(Vec3::new(-0.3, 0.0, 1.0), Quat::IDENTITY).with_child(model).with_child(capsule).with_child(camera);
        let body = RigidBodyBuilder::new(carried).with_locked_rotations(true).with_can_sleep(false).build(graph);
        Ok(Self { body, model, machine, camera })
    }

    pub fn position(&self, graph: &Graph) -> Vec3 {
        (**graph[self.body].local_transform().position()).into()
    }

    pub fn walk(&self, stick: Vec2, dt: f32, graph: &mut Graph) {
        let (way, body) = (Vec3::new(stick.x, 0.0, -stick.y), &mut graph[self.body]);
        body.set_lin_vel((way * SPEED).with_y(body.lin_vel().y).into());
        let walks = stick.length() > 0.1;
        let machine = graph[self.machine].machine_mut().get_value_mut_silent();
        machine.set_parameter("walks", Parameter::Rule(walks)).set_parameter("stands", Parameter::Rule(!walks));
        if walks {
            let model = graph[self.model].local_transform_mut();
            let facing =
                Quat::from(**model.rotation()).rotate_towards(Quat::from_rotation_y(way.x.atan2(way.z)), 10.0 * dt);
            model.set_rotation(facing.into());
        }
    }
}

fn animate(model: Handle<Node>, clips: &ModelResource, graph: &mut Graph) -> Handle<AnimationBlendingStateMachine> {
    let (mut animations, mut layer) = (AnimationContainer::new(), MachineLayer::new());
    let retargeted = clips.retarget_animations_directly(model, graph);
    let [idle, walk] = [("Idle", 1.0), ("Walk", SPEED / CLIP_SPEED)].map(|(name, speed)| {
        let mut clip = retargeted.iter().find(|clip| clip.name() == name).cloned().unwrap_or_default();
        clip.set_enabled(true).set_loop(true).set_speed(speed);
        let pose = layer.add_node(PoseNode::make_play_animation(animations.add(clip)));
        layer.add_state(State::new(name, pose))
    });
    layer.add_transition(Transition::new("Set off", idle, walk, 0.15, "walks"));
    layer.add_transition(Transition::new("Stop", walk, idle, 0.2, "stands"));
    layer.set_entry_state(idle);
    let mut machine = Machine::new();
    machine.layers_mut()[0] = layer;

    let player = AnimationPlayerBuilder::new(BaseBuilder::new()).with_animations(animations).build(graph);
    graph.link_nodes(player, model);
    let node = AnimationBlendingStateMachineBuilder::new(BaseBuilder::new()).with_machine(machine);
    node.with_animation_player(player.transmute()).build(graph)
}
