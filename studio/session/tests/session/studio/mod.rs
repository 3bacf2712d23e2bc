//! The frame of the studio: the whole window, worked by pointer and keys.

mod adding;
mod editing;
mod files;
mod gameplay;
mod inspecting;
mod keys;
mod layout;
mod rows;
mod scripting;
mod treatment;
mod walking;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use backlot_authoring::{Address, Compiler, Document, Value};
use backlot_session::canvas::{Button, Motion, Pointer, Rect, View};
use backlot_session::{Panel, Session, Surroundings};
use backlot_timeline::Time;
use glam::{Vec2, vec2};
use tempfile::TempDir;

const DEMO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/demo");
/// Tall enough for a camera's whole inspector.
const WINDOW: Vec2 = vec2(1600.0, 1400.0);

const SCENE: &str = r#"# A comment, which must survive.
format = 1
fps = 10
duration = "8s"

[actors.fox]
model = "fox.glb"
position = [
  { at = "0s", value = [0, 0, 0], ease = "linear" },  # sets off
  { at = "4s", value = [4, 0, 0] },
]
clips = [{ at = "0s", clip = "Walk", length = "4s" }]

[cameras.wide]
position = [0, 1, 6]
aim = "fox/head"

[cameras.close]
position = [1, 1, 2]
focal_length = 50

[lights.lamp]
kind = "point"
intensity = 10
position = [0, 2, 0]

[[shots]]
at = "0s"
camera = "wide"

[[shots]]
at = "50f"
camera = "close"

[[events]]
at = "1s"
name = "bark"

[[events]]
at = "6s"
name = "gate"
essential = true
"#;

struct Studio {
    session: Session,
    folder: TempDir,
}

fn address(text: &str) -> Address {
    text.parse().unwrap()
}

impl Studio {
    fn new() -> Self {
        Self::of(SCENE)
    }

    fn of(source: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for file in ["fox.glb", "flame.glb", "chime.ogg"] {
            std::fs::copy(format!("{DEMO}/{file}"), folder.path().join(file)).unwrap();
        }
        std::fs::write(folder.path().join("scene.cut.toml"), source).unwrap();
        Self::in_folder(folder, "scene.cut.toml")
    }

    fn in_folder(folder: TempDir, file: &str) -> Self {
        let mut session = Session::new(Document::open(folder.path().join(file)).unwrap(), Compiler::default());
        let (cache, keymap) = (folder.path().join(".cache"), Some(folder.path().join(".config/keymap.json")));
        session.settle_in(Surroundings { cache, keymap, program: "backlot".into() });
        session.view(WINDOW);
        Self { session, folder }
    }

    /// As after a crash: the session is given no chance to tidy up.
    fn restart(self) -> Self {
        drop(self.session);
        Self::in_folder(self.folder, "scene.cut.toml")
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn on_disk(&self) -> String {
        std::fs::read_to_string(self.path("scene.cut.toml")).unwrap()
    }

    fn text(&self) -> String {
        self.session.document().edited_text()
    }

    fn get(&self, place: &str) -> Option<Value> {
        self.session.document().get(&address(place)).cloned()
    }

    fn notice(&self) -> &str {
        self.session.notice().map_or("", |notice| &notice.text)
    }

    #[track_caller]
    fn assert_sound(&self) {
        let errors: Vec<_> = self.session.problems().iter().filter(|problem| problem.is_error()).collect();
        assert!(errors.is_empty(), "{errors:#?}\n{}", self.text());
    }

    fn view(&mut self) -> View {
        self.session.view(WINDOW)
    }

    fn shows(&mut self, wanted: &str) -> bool {
        self.view().texts().any(|(text, _)| text.contains(wanted))
    }

    /// The topmost text that is exactly this, within a part of the window.
    #[track_caller]
    fn find_within(&mut self, part: Rect, wanted: &str) -> Rect {
        let view = self.view();
        let found = view.texts().find(|(text, rect)| *text == wanted && part.contains(rect.center()));
        found
            .unwrap_or_else(|| {
                panic!("no `{wanted}` among {:?}", view.texts().map(|(text, _)| text).collect::<Vec<_>>())
            })
            .1
    }

    #[track_caller]
    fn find(&mut self, wanted: &str) -> Vec2 {
        self.find_within(Rect::of_size(WINDOW), wanted).center()
    }

    #[track_caller]
    fn find_in(&mut self, panel: Panel, wanted: &str) -> Vec2 {
        self.view();
        let part = self.session.place_of(panel).unwrap();
        self.find_within(part, wanted).center()
    }

    fn send(&mut self, motion: Motion, at: Vec2) {
        self.session.window_pointer(Pointer::new(motion, at));
        self.view();
    }

    fn press(&mut self, button: Button, at: Vec2) {
        self.view();
        self.send(Motion::Move, at);
        self.send(Motion::Press { button, clicks: 1 }, at);
    }

    fn click_at(&mut self, at: Vec2) {
        self.drag(at, at);
    }

    fn drag(&mut self, from: Vec2, to: Vec2) {
        self.press(Button::Left, from);
        self.send(Motion::Move, to);
        self.send(Motion::Release(Button::Left), to);
    }

    #[track_caller]
    fn click(&mut self, text: &str) {
        let at = self.find(text);
        self.click_at(at);
    }

    #[track_caller]
    fn pick(&mut self, name: &str) {
        let at = self.find_in(Panel::Outliner, name);
        self.click_at(at);
    }

    fn keys(&mut self, chords: &str) {
        for chord in chords.split(' ') {
            self.session.window_key(&chord.parse().unwrap(), false);
            self.view();
        }
    }

    /// Types into the field that has the keyboard, and presses Enter.
    #[track_caller]
    fn enter(&mut self, text: &str) {
        assert!(self.view().field.is_some(), "nothing takes text");
        self.session.window_text(text);
        self.keys("Enter");
    }

    fn command(&mut self, search: &str) {
        self.keys("Ctrl+P");
        self.enter(search);
    }

    fn seek(&mut self, seconds: f64) {
        self.session.seek(Time::from_seconds(seconds));
    }

    fn select(&mut self, places: &[&str]) {
        self.session.select(places.iter().copied().map(address));
    }

    fn wait(&mut self, seconds: u64) {
        let now = Instant::now();
        (0..=seconds).for_each(|second| _ = self.session.attend(now + Duration::from_secs(second)));
    }

    /// The point in an inspector's row that is this far from the panel's right edge.
    #[track_caller]
    fn in_row(&mut self, label: &str, from_right: f32) -> Vec2 {
        vec2(WINDOW.x - from_right, self.find_in(Panel::Inspector, label).y)
    }

    /// A row's field, or its last.
    #[track_caller]
    fn field(&mut self, label: &str) -> Vec2 {
        self.in_row(label, 66.0)
    }

    #[track_caller]
    fn fill(&mut self, label: &str, text: &str) {
        let at = self.field(label);
        self.click_at(at);
        self.enter(text);
    }

    /// A row's key button, or a section's plus.
    #[track_caller]
    fn click_end(&mut self, label: &str) {
        let at = self.in_row(label, 35.0);
        self.click_at(at);
    }

    #[track_caller]
    fn row_menu(&mut self, label: &str, item: &str) {
        let at = self.in_row(label, 16.0);
        self.click_at(at);
        self.click(item);
    }
}
