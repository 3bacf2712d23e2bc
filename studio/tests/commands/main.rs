//! The `backlot` binary, run as a user runs it.

mod air;
mod bounce;
mod checking;
mod completing;
mod delivering;
mod exporting;
mod formats;
mod light;
mod packing;
mod playing;
mod portals;
mod recording;
mod reflections;
mod scripting;
mod starting;
mod subtitling;
mod surfaces;
mod treatment;
mod viewing;

use std::path::{Path, PathBuf};
use std::process::Command;

use backlot_assets::{Image, Model, Pixels};
use backlot_tests::shapes::{self, card, matte, model};
use backlot_tests::{Picture, Screen, eventually};
use glam::Vec3;
use tempfile::TempDir;

const HEADER: &str = "format = 1\nfps = 30\nduration = 2\n";
/// One metre at the origin is a quarter of the picture's width.
const CAMERA: &str = "cameras.main = { position = [0, 0, 4], focal_length = 36 }\n";
const WALL_OBJ: &str = "mtllib wall.mtl\nusemtl paint\nv -9 -9 0\nv 9 -9 0\nv 0 9 0\nvt 0 0\nf 1/1 2/1 3/1\n";

/// An empty working folder, on a machine with no display.
struct Desk(TempDir);

struct Outcome {
    status: Option<i32>,
    out: String,
    messages: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn model(&self, name: &str, model: Model) {
        shapes::save(model, &self.path(name));
    }

    fn png(&self, name: &str, size: [u32; 2], pixel: impl Fn(u32, u32) -> [u8; 4]) {
        self.write(name, image(size, pixel).encoded);
    }

    /// `wall.obj`, which fills the picture and has the colour of `paint.png`.
    fn painted_wall(&self, color: [u8; 4]) {
        self.png("paint.png", [1, 1], |_, _| color);
        self.write("wall.mtl", "newmtl paint\nKd 1 1 1\nKs 0 0 0\nmap_Kd paint.png\n");
        self.write("wall.obj", WALL_OBJ);
    }

    /// Compiled shaders are shared between tests.
    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_backlot"));
        command
            .args(words.split_whitespace())
            .current_dir(self.0.path())
            .env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    fn run(&self, words: &str) -> Outcome {
        Outcome::of(&mut self.command(words))
    }

    /// Returns its results.
    #[track_caller]
    fn succeed(&self, words: &str) -> String {
        let outcome = self.run(words);
        assert_eq!(outcome.status, Some(0), "backlot {words}: {}", outcome.messages);
        outcome.out
    }

    /// Returns its messages.
    #[track_caller]
    fn fail(&self, words: &str, status: i32) -> String {
        let outcome = self.run(words);
        assert_eq!((outcome.status, &*outcome.out), (Some(status), ""), "backlot {words}: {}", outcome.messages);
        assert!(outcome.messages.contains("error:"), "{}", outcome.messages);
        outcome.messages
    }

    fn picture(&self, name: &str) -> Picture {
        Picture::open(&self.path(name))
    }

    /// Renders a source, of which `tables` is all but the header.
    #[track_caller]
    fn render(&self, tables: &str, flags: &str, output: &str) -> Picture {
        self.write("scene.cut.toml", format!("{HEADER}{tables}"));
        self.succeed(&format!("render scene.cut.toml {flags} -o {output}"));
        self.picture(output)
    }
}

impl Outcome {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), out: text(output.stdout), messages: text(output.stderr) }
    }
}

fn image([width, height]: [u32; 2], pixel: impl Fn(u32, u32) -> [u8; 4]) -> Image {
    let rgba = (0..width * height).flat_map(|index| pixel(index % width, index / width)).collect();
    Image::from_pixels("image", &Pixels { width, height, rgba }).unwrap()
}

/// White and matte, and wider than the picture.
fn wall() -> Model {
    model([(card(Vec3::ZERO, 20.0), matte(Vec3::ONE))])
}

#[track_caller]
fn wait_for(screen: &Screen, color: Vec3, within: f32) {
    eventually(&format!("the window shows {color}"), || {
        screen.grab().centre().abs_diff_eq(color, within).then_some(())
    });
}

/// The radiance of a model at the origin, seen through [`CAMERA`] in a square picture.
#[track_caller]
fn radiance(model: Model, tables: &str) -> Picture {
    let desk = Desk::new();
    desk.model("model.glb", model);
    desk.render(&format!("{CAMERA}actors.it.model = 'model.glb'\n{tables}"), "--at 0 --size 129x129", "out.exr")
}

#[track_caller]
fn assert_near(measured: Vec3, expected: Vec3, share: f32) {
    let allowed = share * expected.max_element() + 1e-4;
    assert!(measured.abs_diff_eq(expected, allowed), "{measured} is not within {allowed} of {expected}");
}

/// Every file below a folder, by its path from there.
fn files_in(folder: &Path) -> Vec<String> {
    let entries = fyrox::walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    entries
        .filter(|entry| !entry.file_type().is_dir())
        .map(|entry| entry.path().strip_prefix(folder).unwrap().display().to_string())
        .collect()
}
