//! The studio's real window, under Xvfb.

mod baking;
mod making;
mod running;
mod viewport;

use std::path::{Path, PathBuf};
use std::process::Command;

use backlot_authoring::{Compiler, Document};
use backlot_session::canvas::{Button, Motion, Pointer, Rect, View};
use backlot_session::{Panel, Session, Surroundings};
use backlot_tests::{Running, Screen, demo, eventually};
use glam::{Vec2, vec2};
use tempfile::TempDir;

const WINDOW: Vec2 = vec2(1280.0, 800.0);

/// Someone at the studio's window. They cannot read pixels, so a session of their own, in a folder of its own, is given
/// the same input and tells them where things are. Only what the real studio writes is judged.
struct User {
    studio: Running,
    screen: Screen,
    folder: TempDir,
    understudy: Session,
}

fn backlot(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_backlot"));
    command.current_dir(folder.join("real")).env("XDG_CACHE_HOME", folder.join("cache"));
    command.env("XDG_CONFIG_HOME", folder.join("config")).env("MESA_SHADER_CACHE_DIR", env!("CARGO_TARGET_TMPDIR"));
    command
}

fn open_window(screen: &Screen, folder: &Path) -> Running {
    let studio = Running::start(screen.show(backlot(folder).args(["studio", "scene.cut.toml", "--size", "1280x800"])));
    screen.focus("scene.cut.toml");
    studio
}

impl User {
    /// Opens a source that lies beside the demo's assets.
    fn new(source: &str) -> Self {
        let (folder, screen) = (tempfile::tempdir().unwrap(), Screen::new(WINDOW.x as u32, WINDOW.y as u32));
        for side in ["real", "understudy"].map(|side| folder.path().join(side)) {
            std::fs::create_dir(&side).unwrap();
            for name in ["courtyard.glb", "fox.glb", "chime.ogg"] {
                std::fs::copy(demo(name), side.join(name)).unwrap();
            }
            std::fs::write(side.join("scene.cut.toml"), source).unwrap();
        }
        let document = Document::open(folder.path().join("understudy/scene.cut.toml")).unwrap();
        let mut understudy = Session::new(document, Compiler::default());
        understudy.settle_in(Surroundings {
            cache: folder.path().join("spare"),
            keymap: None,
            program: PathBuf::new(),
        });
        Self { studio: open_window(&screen, folder.path()), screen, folder, understudy }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join("real").join(name)
    }

    fn view(&mut self) -> View {
        self.understudy.view(WINDOW)
    }

    #[track_caller]
    fn find(&mut self, panel: Option<Panel>, wanted: &str) -> Vec2 {
        let view = self.view();
        let part = panel.map_or(Rect::of_size(WINDOW), |panel| self.understudy.place_of(panel).unwrap());
        let found = view.texts().find(|(text, rect)| *text == wanted && part.contains(rect.center()));
        found
            .unwrap_or_else(|| panic!("no `{wanted}` in {:?}", view.texts().map(|(text, _)| text).collect::<Vec<_>>()))
            .1
            .center()
    }

    fn rehearse(&mut self, motions: &[(Motion, Vec2)]) {
        for &(motion, at) in motions {
            self.view();
            self.understudy.window_pointer(Pointer::new(motion, at));
        }
    }

    fn drag(&mut self, from: Vec2, to: Vec2) {
        let (from, to, button) = (from.round(), to.round(), Button::Left);
        let press = Motion::Press { button, clicks: 1 };
        self.rehearse(&[(Motion::Move, from), (press, from), (Motion::Move, to), (Motion::Release(button), to)]);
        self.screen
            .xdotool(&format!("mousemove {} {} mousedown 1 mousemove {} {} mouseup 1", from.x, from.y, to.x, to.y));
    }

    fn double_click(&mut self, at: Vec2) {
        let (at, button) = (at.round(), Button::Left);
        let click = |clicks| [(Motion::Press { button, clicks }, at), (Motion::Release(button), at)];
        self.rehearse(&[&[(Motion::Move, at)][..], &click(1), &click(2)].concat());
        self.screen.xdotool(&format!("mousemove {} {} click --repeat 2 --delay 1 1", at.x, at.y));
    }

    #[track_caller]
    fn click(&mut self, panel: Option<Panel>, text: &str) {
        let at = self.find(panel, text);
        self.drag(at, at);
    }

    fn keys(&mut self, chords: &str) {
        for chord in chords.split(' ') {
            self.view();
            self.understudy.window_key(&chord.parse().unwrap(), false);
            let (held, key) =
                chord.rsplit_once('+').map_or((String::new(), chord), |(held, key)| (format!("{held}+"), key));
            let key = if key == "Enter" {
                "Return".into()
            } else if key.len() == 1 {
                key.to_lowercase()
            } else {
                key.into()
            };
            self.screen.xdotool(&format!("key {}{key}", held.to_lowercase()));
        }
    }

    /// Types and presses Enter. `FOLDER` stands for the one that the files are in.
    fn enter(&mut self, text: &str) {
        let within = |side| text.replace("FOLDER", self.folder.path().join(side).to_str().unwrap());
        let (real, rehearsed) = (within("real"), within("understudy"));
        self.view();
        self.understudy.window_text(&rehearsed);
        assert!(self.screen.show(Command::new("xdotool").args(["type", "--", &real])).status().unwrap().success());
        self.keys("Enter");
    }

    /// Types into a row of the inspector.
    #[track_caller]
    fn fill(&mut self, label: &str, text: &str) {
        let at = self.find(Some(Panel::Inspector), label).with_x(WINDOW.x - 66.0);
        self.drag(at, at);
        self.enter(text);
    }

    #[track_caller]
    fn wait_for_title(&self, title: &str) {
        let is_shown = || self.screen.xdotool("getwindowfocus -f getwindowname") == format!("{title} - Backlot");
        eventually(&format!("the title is {title}"), || is_shown().then_some(()));
    }

    #[track_caller]
    fn wait_for_file(&self, name: &str) -> Vec<u8> {
        eventually(&format!("{name} is written"), || std::fs::read(self.path(name)).ok())
    }
}
