//! A game's scene with no window, stepped as Fyrox's engine steps it.

use backlot_player::{Ending, Library, Player, Reel, Signal, Staging};
use backlot_tests::demo;
use fyrox::core::algebra::Vector2;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::Scene;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::camera::{Camera, CameraBuilder, PerspectiveProjection, Projection};
use fyrox::scene::node::Node;
use fyrox::scene::transform::TransformBuilder;
use glam::{Mat4, Quat, Vec3};

/// Exact in `f32` and in ticks.
pub const DT: f32 = 1.0 / 32.0;

pub struct World {
    pub scene: Scene,
    pub camera: Handle<Camera>,
    pub signals: Vec<Signal>,
}

/// Two seconds long. Paths start at the demo's folder.
pub fn reel(tables: &str) -> Reel {
    let cutscene = crate::compile(&demo(""), &format!("format = 1\nfps = 32\nduration = 2\n{tables}"));
    Library::default().prepare(cutscene, demo("")).unwrap()
}

pub fn placed(position: Vec3, rotation: Quat) -> BaseBuilder {
    let transform = TransformBuilder::new().with_local_position(position.into()).with_local_rotation(rotation.into());
    BaseBuilder::new().with_local_transform(transform.build())
}

#[track_caller]
pub fn assert_near(found: Vec3, expected: Vec3, within: f32) {
    assert!(found.distance(expected) <= within, "{found} is not within {within} of {expected}");
}

impl World {
    pub fn new() -> Self {
        fyrox::core::log::Log::enable_writing_to_stdout(false);
        let mut scene = Scene::new();
        let lens = Projection::Perspective(PerspectiveProjection { fov: 1.2, z_near: 0.2, z_far: 300.0 });
        let camera = CameraBuilder::new(placed(Vec3::new(0.0, 3.0, -8.0), Quat::from_rotation_y(0.4)));
        let camera = camera.with_projection(lens).build(&mut scene.graph);
        let mut world = Self { scene, camera, signals: Vec::new() };
        world.pass(0.0);
        world
    }

    pub fn start(&mut self, reel: &Reel, staging: &Staging) -> Player {
        Player::start(reel, staging, &mut self.scene.graph).unwrap_or_else(|error| panic!("{error}"))
    }

    /// The engine's part of a frame, on a 4:3 screen.
    pub fn pass(&mut self, dt: f32) {
        self.scene.graph.update(Vector2::new(800.0, 600.0), dt, Default::default());
    }

    pub fn step(&mut self, player: &mut Player, dt: f32) {
        player.update(dt, &mut self.scene.graph);
        self.signals.extend(player.signals());
        self.pass(dt);
    }

    pub fn run(&mut self, player: &mut Player, seconds: f32) {
        (0..(seconds / DT).round() as usize).for_each(|_| self.step(player, DT));
    }

    /// Passes through holds.
    pub fn finish(&mut self, player: &mut Player) {
        for _ in 0..1000 {
            player.release();
            self.step(player, DT);
            if player.is_finished() {
                return;
            }
        }
        panic!("it never finished");
    }

    /// As the frame is drawn.
    pub fn matrix<T>(&self, node: Handle<T>) -> Mat4 {
        self.scene.graph[node.transmute::<Node>()].global_transform().into()
    }

    pub fn position<T>(&self, node: Handle<T>) -> Vec3 {
        self.matrix(node).w_axis.truncate()
    }

    #[track_caller]
    pub fn below(&self, root: Handle<Node>, name: &str) -> Handle<Node> {
        self.scene.graph.find_by_name(root, name).unwrap_or_else(|| panic!("no node {name}")).0
    }

    /// The one camera that draws.
    #[track_caller]
    pub fn eye(&self) -> &Camera {
        let cameras = self.scene.graph.linear_iter().filter_map(|node| node.cast::<Camera>());
        let enabled: Vec<_> = cameras.filter(|camera| camera.is_enabled()).collect();
        assert_eq!(enabled.len(), 1);
        enabled[0]
    }

    pub fn events(&self) -> Vec<&str> {
        self.signals
            .iter()
            .filter_map(|it| if let Signal::Event(event) = it { Some(&*event.name) } else { None })
            .collect()
    }

    pub fn endings(&self) -> Vec<Ending> {
        self.signals
            .iter()
            .filter_map(|it| if let Signal::Finished(ending) = it { Some(*ending) } else { None })
            .collect()
    }
}
