//! Compiles source text and reads joints out of its frames.

use std::path::{Path, PathBuf};

use backlot_assets::Model;
use backlot_authoring::{Compilation, Compiler, Document, Export, export};
use backlot_timeline::{Cutscene, Frame, RoleFrame, Time, Transform, evaluate};
use glam::Vec3;

use crate::figure::{block, figure, machine};

pub const KNIGHT: &str = "corpus/characters/kaykit/Knight.glb";
pub const MANNEQUIN: &str = "corpus/characters/quaternius_mannequin/AnimationLibrary_Godot_Standard.gltf";

#[track_caller]
pub fn assert_near(found: Vec3, expected: impl Into<Vec3>, within: f32) {
    let expected = expected.into();
    assert!(found.distance(expected) <= within, "{found} is not within {within} of {expected}");
}

/// Ten seconds of one actor, `a`.
pub fn actor(model: &str, keys: &str) -> Play {
    Stage::new().play(10.0, &format!("[actors.a]\nmodel = '{model}.glb'\n{keys}"))
}

pub fn shared(path: &str) -> String {
    let folder = PathBuf::from(std::env::var_os("BACKLOT_SHARED").expect("BACKLOT_SHARED is set"));
    folder.join(path).display().to_string()
}

/// A folder of models, and the cutscenes that use them.
pub struct Stage(tempfile::TempDir);

impl Stage {
    /// It has `machine.glb`, `figure.glb` and `block.glb`.
    pub fn new() -> Self {
        let stage = Self(tempfile::tempdir().unwrap());
        for (name, model) in [("machine.glb", machine()), ("figure.glb", figure()), ("block.glb", block())] {
            stage.add(name, &model);
        }
        stage
    }

    pub fn add(&self, name: &str, model: &Model) {
        std::fs::write(self.folder().join(name), backlot_assets::write_glb(model).unwrap()).unwrap();
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    pub fn document(&self, seconds: f64, body: &str) -> Document {
        let text =
            format!("format = 1\nfps = 30\nduration = {seconds}\n{body}\n[cameras.main]\nposition = [0, 1, 5]\n");
        Document::parse(text, self.folder().join("test.cut.toml")).unwrap()
    }

    pub fn check(&self, seconds: f64, body: &str) -> Compilation {
        Compiler::default().compile(&self.document(seconds, body))
    }

    pub fn play(&self, seconds: f64, body: &str) -> Play {
        let compilation = self.check(seconds, body);
        Play(compilation.cutscene.unwrap_or_else(|| panic!("{:#?}", compilation.problems)))
    }
}

pub struct Play(pub Cutscene);

impl Play {
    pub fn frame(&self, seconds: f64) -> Frame {
        let mut frame = Frame::default();
        evaluate(&self.0, Time::from_seconds(seconds), &mut frame);
        frame
    }

    pub fn index(&self, role: &str) -> usize {
        self.0.roles().iter().position(|known| known.name() == role).unwrap_or_else(|| panic!("no role `{role}`"))
    }

    pub fn role(&self, role: &str, seconds: f64) -> RoleFrame {
        self.frame(seconds).roles.swap_remove(self.index(role))
    }

    /// The world transform of `"role"` or `"role/joint"`.
    pub fn at(&self, path: &str, seconds: f64) -> Transform {
        let Some((role, joint)) = path.split_once('/') else { return self.role(path, seconds).transform };
        let rig = self.0.roles()[self.index(role)].rig();
        self.role(role, seconds).joint_world(rig, rig.joint(joint).unwrap())
    }

    pub fn place(&self, path: &str, seconds: f64) -> Vec3 {
        self.at(path, seconds).translation
    }

    /// Where its +Z points.
    pub fn facing(&self, path: &str, seconds: f64) -> Vec3 {
        self.at(path, seconds).rotation * Vec3::Z
    }

    pub fn export(&self, tolerance: f32) -> (Play, Export) {
        let export = export(&self.0, Path::new("."), Path::new("."), tolerance).unwrap();
        (Play(Cutscene::from_bytes(&export.bytes).unwrap()), export)
    }

    /// Metres, over points 3 cm from every joint along its axes, sampled `rate` times a second.
    pub fn furthest_from(&self, other: &Play, rate: f64) -> f32 {
        let mut worst = 0.0f32;
        for step in 0..=(self.0.duration().seconds() * rate) as u32 {
            let frames = [self, other].map(|play| play.frame(f64::from(step) / rate));
            for (index, role) in self.0.roles().iter().enumerate() {
                for joint in 0..role.rig().len() {
                    let [a, b] = frames.each_ref().map(|frame| frame.roles[index].joint_world(role.rig(), joint));
                    let off = |axis: Vec3| {
                        (a.translation - b.translation + (a.rotation * axis - b.rotation * axis) * 0.03).length()
                    };
                    worst = Vec3::AXES.map(off).into_iter().fold(worst, f32::max);
                }
            }
        }
        worst
    }
}
