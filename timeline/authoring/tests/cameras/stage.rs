//! A folder with a figure in it, and ways to measure what a camera sees.

use std::path::PathBuf;

use backlot_assets::{Channel, Clip, Mesh, Model, Node, Primitive, Property, write_glb};
use backlot_authoring::{Compilation, Compiler, Document, export};
use backlot_timeline::{CameraFrame, Cutscene, Frame, Time, evaluate};
use glam::{Quat, Vec2, Vec3};
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

/// Walks along +X at 1.4 m/s from the origin, facing that way.
pub const WALKER: &str = r#"
[actors.hero]
model = "figure.glb"
position = [{ at = 0, value = [0, 0, 0], ease = "linear" }, { at = 10, value = [14, 0, 0] }]
rotation = [0, 90, 0]
"#;

pub struct Stage(TempDir);

impl Stage {
    pub fn new() -> Self {
        let stage = Self(TempDir::new().unwrap());
        std::fs::write(stage.path("figure.glb"), write_glb(&figure()).unwrap()).unwrap();
        stage
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Ten seconds at 24 fps.
    pub fn write(&self, name: &str, body: &str) -> Document {
        std::fs::write(self.path(name), format!("format = 1\nfps = 24\nduration = 10\n{body}")).unwrap();
        Document::open(self.path(name)).unwrap()
    }

    pub fn compile(&self, body: &str) -> Compilation {
        Compiler::default().compile(&self.write("scene.cut.toml", body))
    }

    /// The source and its export. There must be no problem, not even a warning.
    #[track_caller]
    pub fn film(&self, body: &str) -> [Film; 2] {
        let compilation = self.compile(body);
        assert!(compilation.problems.is_empty(), "{:#?}", compilation.problems);
        let source = compilation.cutscene.unwrap();
        let bytes = export(&source, self.0.path(), self.0.path(), 1e-4).unwrap().bytes;
        [Film(source), Film(Cutscene::from_bytes(&bytes).unwrap())]
    }
}

#[track_caller]
pub fn film(body: &str) -> [Film; 2] {
    Stage::new().film(body)
}

/// 0.6 m wide and 1.8 m tall. Its `head` is at 1.5 m, with axes unlike the figure's, and turns 90° left in `look`.
fn figure() -> Model {
    let mut primitive = Primitive::default();
    primitive.positions = vec![Vec3::new(-0.3, 0.0, -0.1), Vec3::new(0.3, 0.0, 0.1), Vec3::new(0.0, 1.8, 0.0)];
    primitive.indices = vec![0, 1, 2];
    let (mut mesh, mut body, mut head) = (Mesh::default(), Node::default(), Node::default());
    mesh.primitives.push(primitive);
    (body.name, body.named, body.mesh) = ("body".into(), true, Some(0));
    (head.name, head.named, head.parent) = ("head".into(), true, Some(0));
    (head.rest.translation, head.rest.rotation) = (Vec3::Y * 1.5, Quat::from_rotation_z(1.0));
    let turned = Quat::from_rotation_y(90_f32.to_radians()) * head.rest.rotation;
    let values = [head.rest.rotation, turned].into_iter().flat_map(|turn| turn.to_array()).collect();
    let mut clip = Clip::default();
    clip.name = "look".into();
    clip.channels.push(Channel::linear(1, Property::Rotation, vec![0.0, 1.0], values));
    let mut model = Model::default();
    (model.nodes, model.meshes, model.clips) = (vec![body, head], vec![mesh], vec![clip]);
    model
}

pub struct Film(pub Cutscene);

impl Film {
    pub fn frame(&self, seconds: f64) -> Frame {
        let mut frame = Frame::default();
        evaluate(&self.0, Time::from_seconds(seconds), &mut frame);
        frame
    }

    pub fn camera(&self, seconds: f64) -> CameraFrame {
        self.frame(seconds).camera
    }

    pub fn name(&self, seconds: f64) -> &str {
        self.0.camera_name(self.camera(seconds).camera)
    }

    pub fn forward(&self, seconds: f64) -> Vec3 {
        self.camera(seconds).rotation * Vec3::NEG_Z
    }

    /// Degrees between each frame and the next.
    pub fn turns(&self) -> impl Iterator<Item = f32> {
        let rotation = |frame: u32| self.camera(f64::from(frame) / 24.0).rotation.as_dquat().normalize();
        (0..240).map(move |frame| {
            (2.0 * rotation(frame).dot(rotation(frame + 1)).abs().min(1.0).acos()).to_degrees() as f32
        })
    }

    /// Where a point lands in a picture 1920 pixels wide, by the pinhole formula.
    pub fn pixel(&self, seconds: f64, point: Vec3) -> Vec2 {
        let camera = self.camera(seconds);
        let seen = camera.rotation.inverse() * (point - camera.position);
        assert!(seen.z < 0.0, "{point} is behind the camera");
        let on_sensor = Vec2::new(seen.x, -seen.y) / -seen.z * camera.lens.focal_length;
        let height = 1920.0 / self.0.framing().aspect.unwrap_or(16.0 / 9.0);
        Vec2::new(960.0, height / 2.0) + on_sensor / camera.lens.sensor_width * 1920.0
    }
}

/// Every frame's time.
pub fn frames() -> impl Iterator<Item = f64> {
    (0..240).map(|frame| f64::from(frame) / 24.0)
}

/// Where [`WALKER`] is, at a height.
pub fn walker(seconds: f64, height: f32) -> Vec3 {
    Vec3::new(1.4 * seconds as f32, height, 0.0)
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() }
}

#[track_caller]
pub fn assert_near(found: impl Into<f64>, expected: f64, tolerance: f64) {
    let found = found.into();
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected} within {tolerance}");
}

#[track_caller]
pub fn assert_at(found: Vec3, expected: impl Into<Vec3>) {
    let expected = expected.into();
    assert!(found.distance(expected) < 1e-3, "found {found}, expected {expected}");
}

#[track_caller]
pub fn assert_pixel(found: Vec2, expected: [f32; 2]) {
    assert!(found.distance(expected.into()) < 0.05, "found {found}, expected {expected:?}");
}
