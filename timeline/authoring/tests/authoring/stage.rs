//! A folder with a few small models in it, and a source that uses most of the format.

use std::fs;
use std::path::{Path, PathBuf};

use backlot_assets::{Channel, Clip, Mesh, Model, Node, Primitive, Property, write_glb};
use backlot_authoring::{Compilation, Compiler, Document};
use backlot_timeline::{Cutscene, Frame, Time, evaluate};
use glam::{Quat, Vec3};
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

pub const HEADER: &str = "format = 1\nfps = 30\nduration = \"4s\"\n";

pub const SCENE: &str = r##"# A scene.
format = 1
fps = 30
duration = "4s"

[sets.room]
model = "art/room.glb"

# The lead.
[actors.hero]
model = "art/Figure.glb"
position = [
  # Enters.
  { at = "0s", value = [-2.0, 0.0, 0.0], ease = "linear" },
  { at = "60f", value = [0.0, 0.0, 0.0] },  # on the mark
]
clips = [{ at = 0, clip = "Walk", length = "2.2s" }, { at = "1.8s", clip = "Idle", length = "2.2s" }]

[cameras.crane]
aim = "hero/head"

[cameras.crane.rail]
points = [[-3, 2, 3], [0, 2, 4], [2, 1, 3]]

[cameras.close]
position = [0, 1.5, 2]
aim = "hero"
focal_length = [{ at = "2s", value = 35 }, { at = "00:00:04:00", value = 50, ease = "step" }]

[lights.key]
kind = "spot"
position = [1, 2.5, 1]
aim = "hero/head"
intensity = [{ at = 0, value = 0, tangent = 3 }, { at = 1, value = 20 }]
color = "#ffe8c8"

[sky]
kind = "gradient"

[look]
exposure = [{ at = 0, value = -2 }, { at = 1, value = 0 }]

[[shots]]
at = "0s"
camera = "crane"

# The reveal.
[[shots]]
at = "2s"
camera = "close"
blend = "0.5s"

[[sounds]]
at = "1s"
file = "art/voice.wav"

[[events]]
at = "3s"
name = "arrived"
essential = true

[[markers]]
at = "2s"
name = "reveal"
"##;

/// More for [`SCENE`], so that damage reaches the rarer kinds of track too.
pub const FLOURISHES: &str = r#"
[actors.rival]
model = "art/Figure.glb"
scale = [{ at = 0, value = 1 }, { at = 2, value = [1, 2, 1] }]
visible = [{ at = 0, value = true }, { at = 3.5, value = false }]
clips = [{ at = 0, clip = 0, length = 4, speed = 0.5, from = 0.25, offset = 0.1, reverse = true }]
layers = [{ clips = [{ at = 1, clip = "Idle" }], blend = "additive", mask = "spine", weight = 0.5 }]
nodes.spine = { rotation = [{ at = 0, value = [0, 0, 0] }, { at = 4, value = [20, 0, 0] }] }
look_at = { target = [{ at = 0, value = "hero" }, { at = 2, value = [1, 2, 3] }], head = "head", limit = [60, 40] }
ik = [{ joint = "head", target = [0.3, 1.2, 0.3], weight = 0.5 }]

[actors.hat]
model = "art/Figure.glb"
hide = "head"
attach = [{ at = 0, to = "hero/head" }, { at = 2, to = "rival/head", blend = 0.5 }]

[cameras.chase]
follow = { target = "rival", offset = [0, 2, -3], damping = 0.4 }
group = { subjects = ["hero", "rival/head"], fill = 0.5 }
handheld = { angle = 1, seed = 3 }
impacts = [{ at = 1, length = 0.5 }]
f_stop = 2
focus = "room/room"

[[shots]]
at = 2.1
camera = "chase"
blend = 1
fade_out = 0.5
"#;

pub struct Stage(TempDir);

impl Stage {
    pub fn new() -> Self {
        let stage = Self(TempDir::new().unwrap());
        stage.write("art/Figure.glb", write_glb(&figure(1.0)).unwrap());
        stage.write("art/room.glb", write_glb(&room(Vec3::new(-4.0, 0.0, -5.0), Vec3::new(4.0, 3.0, 5.0))).unwrap());
        stage.write("art/voice.wav", wav(1.0, |_| 0.25));
        stage
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }

    pub fn document(&self, text: &str) -> Document {
        Document::parse(text, self.path("scene.cut.toml")).unwrap()
    }

    pub fn compile(&self, text: &str) -> Compilation {
        Compiler::default().compile(&self.document(text))
    }

    pub fn cutscene(&self, text: &str) -> Cutscene {
        clean(self.compile(text))
    }
}

/// The cutscene, which must have come without so much as a warning.
#[track_caller]
pub fn clean(compilation: Compilation) -> Cutscene {
    assert_eq!(compilation.problems.iter().map(ToString::to_string).collect::<Vec<_>>(), [""; 0]);
    compilation.cutscene.unwrap()
}

/// A header, `tables` and a camera.
pub fn source(tables: &str) -> String {
    format!("{HEADER}{tables}\n[cameras.main]\n")
}

pub fn frame_at(cutscene: &Cutscene, seconds: f64) -> Frame {
    let mut frame = Frame::default();
    evaluate(cutscene, Time::from_seconds(seconds), &mut frame);
    frame
}

/// A mono file of `signal(seconds)`, at 8 kHz.
pub fn wav(seconds: f64, signal: impl Fn(f64) -> f64) -> Vec<u8> {
    let count = (seconds * 8000.0).round() as u32;
    let header =
        [36 + 2 * count, 0x4556_4157, 0x2074_6d66, 16, 0x1_0001, 8000, 16_000, 0x10_0002, 0x6174_6164, 2 * count];
    let samples = (0..count).flat_map(|index| ((signal(f64::from(index) / 8000.0) * 32767.0) as i16).to_le_bytes());
    b"RIFF".iter().copied().chain(header.into_iter().flat_map(u32::to_le_bytes)).chain(samples).collect()
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() }
}

/// A box 1.8 `units` tall with a `head` at 1.5, which nods in `Walk` and shakes in `Idle`.
pub fn figure(units: f32) -> Model {
    let mut model = boxed("body", Vec3::new(-0.3, 0.0, -0.2) * units, Vec3::new(0.3, 1.8, 0.2) * units, false);
    for (name, parent, height) in [("spine", 0, 1.0), ("head", 1, 0.5)] {
        let mut node = Node::default();
        (node.name, node.named, node.parent) = (name.into(), true, Some(parent));
        node.rest.translation.y = height * units;
        model.nodes.push(node);
    }
    for (name, axis) in [("Walk", Vec3::X), ("Idle", Vec3::Z)] {
        let times: Vec<f32> = (0..=30).map(|key| key as f32 / 30.0).collect();
        let turn = |time: &f32| Quat::from_axis_angle(axis, 0.3 * (time * std::f32::consts::TAU).sin()).to_array();
        let values = times.iter().flat_map(turn).collect();
        let mut clip = Clip::default();
        (clip.name, clip.duration) = (name.into(), 1.0);
        clip.channels.push(Channel::linear(1, Property::Rotation, times, values));
        model.clips.push(clip);
    }
    model
}

/// A closed box that faces inward.
pub fn room(min: Vec3, max: Vec3) -> Model {
    boxed("room", min, max, true)
}

pub fn boxed(name: &str, min: Vec3, max: Vec3, inward: bool) -> Model {
    let mut primitive = Primitive::default();
    let corner = |bits: u32| min + (max - min) * Vec3::from_array([1, 2, 4].map(|bit| f32::from(bits & bit > 0)));
    primitive.positions = (0..8).map(corner).collect();
    for [a, b, c, d] in [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]] {
        primitive.indices.extend(if inward { [a, c, b, a, d, c] } else { [a, b, c, a, c, d] });
    }
    let (mut model, mut mesh, mut node) = (Model::default(), Mesh::default(), Node::default());
    mesh.primitives.push(primitive);
    (node.name, node.named, node.mesh) = (name.into(), true, Some(0));
    (model.meshes, model.nodes) = (vec![mesh], vec![node]);
    model
}
