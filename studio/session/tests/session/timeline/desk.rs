//! A designer at one panel, who finds things by what is drawn and works by pointer and keys.

use std::path::PathBuf;

use backlot_authoring::{Address, Compiler, Document, Value};
use backlot_session::canvas::{Button, Drawing, Modifiers, Motion, Pointer, Rect};
use backlot_session::{Item, Panel, Request, Session};
use backlot_timeline::{Frame, Time, evaluate};
use glam::{Vec2, vec2};

pub const SHIFT: Modifiers = Modifiers { control: false, shift: true, alt: false };
pub const CONTROL: Modifiers = Modifiers { control: true, shift: false, alt: false };
pub const ALT: Modifiers = Modifiers { control: false, shift: false, alt: true };

pub const SCENE: &str = r#"format = 1
fps = 20
duration = "10s"

[actors.fox]
model = "fox.glb"
position = [
  { at = "0s", value = [0, 0, -4], ease = "linear" },
  { at = "5s", value = [0, 0, 0] },  # she stops here
]
clips = [
  { at = "0s", clip = "Walk", length = "5s" },
  { at = "6s", clip = "Idle", length = "4s" },
]

[cameras.crane]
aim = [0, 1, -20]

[cameras.crane.rail]
points = [[0, 2, 0], [4, 2, 0], [20, 2, 0]]

[cameras.close]
position = [0, 1, 3]
focal_length = [
  { at = "20f", value = 30 },
  { at = "00:00:04:00", value = 50 },
  { at = 7, value = 40 },
]

[lights.lamp]
kind = "point"
intensity = [
  { at = "2s", value = 0 },
  { at = "4s", value = 4 },
  { at = "8s", value = 12 },
]

[[shots]]
at = "0s"
camera = "crane"

[[shots]]
at = "60f"
camera = "close"

[[shots]]
at = "7s"
camera = "crane"

[[sounds]]
at = "5s"
file = "chime.ogg"
gain = [{ at = "5s", value = 1 }, { at = "6s", value = 0.5 }]

[[events]]
at = "9s"
name = "lit"
"#;

pub struct Desk {
    pub session: Session,
    pub panel: Panel,
    pub size: Vec2,
    pub modifiers: Modifiers,
}

pub fn demo_folder() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../assets/demo")
}

pub fn address(text: &str) -> Address {
    text.parse().unwrap()
}

#[track_caller]
pub fn assert_near(found: impl Into<f64>, wanted: f64, tolerance: f64) {
    let found = found.into();
    assert!((found - wanted).abs() <= tolerance, "{found} is not within {tolerance} of {wanted}");
}

impl Desk {
    pub fn new() -> Self {
        Self::with(SCENE)
    }

    pub fn with(text: &str) -> Self {
        let document = Document::parse(text, demo_folder().join("test.cut.toml")).unwrap();
        let session = Session::new(document, Compiler::default());
        Self { session, panel: Panel::Timeline, size: vec2(1300.0, 600.0), modifiers: Modifiers::default() }
    }

    /// The curve editor, with this selected.
    pub fn plotting(mut self, selected: &str) -> Self {
        self.panel = Panel::Curves;
        self.session.select([address(selected)]);
        self
    }

    pub fn draw(&mut self) -> Drawing {
        self.session.draw(self.panel, self.size)
    }

    #[track_caller]
    pub fn find(&mut self, label: &str) -> Rect {
        let found = self.draw().texts().find(|(text, _)| *text == label).map(|(_, rect)| rect);
        found.unwrap_or_else(|| panic!("`{label}` is not drawn"))
    }

    pub fn shows(&mut self, part: &str) -> bool {
        self.draw().texts().any(|(text, _)| text.contains(part))
    }

    /// Read off the ruler, whose figures stand 5 pixels to the right of their lines.
    pub fn x(&mut self, seconds: f64) -> f32 {
        let drawing = self.draw();
        let figures = drawing.texts().filter(|(_, rect)| rect.min.x > 100.0 && rect.min.y > 30.0 && rect.max.y < 58.0);
        let figures: Vec<_> = figures
            .filter(|(_, rect)| rect.width() == 90.0)
            .filter_map(|(text, rect)| Some((text.strip_suffix('s')?.parse::<f64>().ok()?, rect.min.x - 5.0)))
            .collect();
        let (first, last) = (figures[0], figures[figures.len() - 1]);
        first.1 + (last.1 - first.1) * ((seconds - first.0) / (last.0 - first.0)) as f32
    }

    /// A moment in the row with this name.
    #[track_caller]
    pub fn at(&mut self, row: &str, seconds: f64) -> Vec2 {
        let name = self.draw().texts().find(|(text, rect)| *text == row && rect.min.x < 100.0).map(|(_, rect)| rect);
        vec2(self.x(seconds), name.unwrap_or_else(|| panic!("there is no row `{row}`")).center().y)
    }

    pub fn on_ruler(&mut self, seconds: f64) -> Vec2 {
        vec2(self.x(seconds), 50.0)
    }

    /// A moment and a value in the curve editor, read off its figures, which are level with their lines.
    pub fn on_plot(&mut self, seconds: f64, value: f64) -> Vec2 {
        let drawing = self.draw();
        let figures = drawing.texts().filter(|(_, rect)| rect.width() == 47.0 && rect.min.y > 57.0);
        let figures: Vec<_> = figures
            .filter_map(|(text, rect)| Some((text.split(' ').next()?.parse::<f64>().ok()?, rect.center().y)))
            .collect();
        let (first, last) = (figures[0], figures[figures.len() - 1]);
        vec2(self.x(seconds), first.1 + (last.1 - first.1) * ((value - first.0) / (last.0 - first.0)) as f32)
    }

    pub fn send(&mut self, motion: Motion, position: Vec2) {
        if !self.session.is_dragging() {
            self.draw();
        }
        self.session.pointer(self.panel, Pointer { motion, position, modifiers: self.modifiers });
    }

    /// Presses, and moves in several steps without letting go.
    pub fn pull(&mut self, from: Vec2, to: Vec2) {
        self.send(Motion::Press { button: Button::Left, clicks: 1 }, from);
        (1..=3).for_each(|step| self.send(Motion::Move, from.lerp(to, step as f32 / 3.0)));
    }

    pub fn drag(&mut self, from: Vec2, to: Vec2) {
        self.pull(from, to);
        self.send(Motion::Release(Button::Left), to);
    }

    #[track_caller]
    pub fn drag_in(&mut self, row: &str, from: f64, to: f64) {
        let (from, to) = (self.at(row, from), self.at(row, to));
        self.drag(from, to);
    }

    pub fn click(&mut self, at: Vec2) {
        self.drag(at, at);
    }

    pub fn click_in(&mut self, row: &str, seconds: f64) {
        self.drag_in(row, seconds, seconds);
    }

    pub fn double_click(&mut self, at: Vec2) {
        self.click(at);
        self.send(Motion::Press { button: Button::Left, clicks: 2 }, at);
        self.send(Motion::Release(Button::Left), at);
    }

    pub fn right_click(&mut self, at: Vec2) {
        self.send(Motion::Press { button: Button::Right, clicks: 1 }, at);
        self.send(Motion::Release(Button::Right), at);
    }

    /// The button in a row whose tooltip starts like this.
    #[track_caller]
    pub fn press_button(&mut self, row: &str, hint: &str) {
        let name = vec2(60.0, self.at(row, 0.0).y);
        self.send(Motion::Move, name);
        let regions = self.draw().regions;
        let button = regions
            .iter()
            .find(|region| region.hint.starts_with(hint) && (region.rect.center().y - name.y).abs() < 6.0);
        self.click(button.unwrap().rect.center());
    }

    pub fn scrub_to(&mut self, seconds: f64) {
        let at = self.on_ruler(seconds);
        self.click(at);
    }

    pub fn key(&mut self, chord: &str) {
        assert!(self.session.press_key(&chord.parse().unwrap(), false), "{chord} does nothing");
    }

    /// Follows a path of labels through the menu that has just opened.
    #[track_caller]
    pub fn choose(&mut self, path: &[&str]) {
        let Some(Request::Menu { items, .. }) = self.session.take_request() else { panic!("no menu is open") };
        let child =
            |item: Item, label: &&str| item.children.into_iter().find(|child| child.label == *label).expect(label);
        path.iter().fold(Item::submenu("", items), child).command.unwrap().run(&mut self.session);
    }

    #[track_caller]
    pub fn answer(&mut self, text: &str) {
        let Some(Request::Text { then, .. }) = self.session.take_request() else { panic!("nothing is asked") };
        _ = then.give(&mut self.session, text);
    }

    pub fn text(&self) -> String {
        self.session.document().edited_text()
    }

    /// The lines that [`SCENE`] does not have.
    pub fn new_lines(&self) -> Vec<String> {
        self.text()
            .lines()
            .filter(|line| !SCENE.lines().any(|old| old == *line))
            .map(|line| line.trim().into())
            .collect()
    }

    /// A field of each item in a list, in seconds.
    pub fn times(&self, list: &str, field: &str) -> Vec<f64> {
        let (document, list) = (self.session.document(), address(list));
        let count = document.get(&list).and_then(Value::as_list).map_or(0, <[_]>::len);
        (0..count).map(|index| document.time(&list.index(index).key(field)).unwrap_or_default().seconds()).collect()
    }

    pub fn number(&self, at: &str) -> f64 {
        self.session.document().get(&address(at)).and_then(Value::as_number).expect(at)
    }

    pub fn selected(&self) -> Vec<String> {
        self.session.selection().iter().map(Address::to_string).collect()
    }

    pub fn notice(&self) -> &str {
        self.session.notice().map_or("", |notice| &notice.text)
    }

    #[track_caller]
    pub fn frame(&self, seconds: f64) -> Frame {
        assert!(self.session.problems().iter().all(|problem| !problem.is_error()), "{:?}", self.session.problems());
        let mut frame = Frame::default();
        evaluate(self.session.cutscene().unwrap(), Time::from_seconds(seconds), &mut frame);
        frame
    }

    pub fn camera(&self, seconds: f64) -> &str {
        self.session.cutscene().unwrap().camera_name(self.frame(seconds).camera.camera)
    }
}

/// The largest difference between the fox's joints in two frames, in radians and metres.
pub fn pose_gap(a: &Frame, b: &Frame) -> f32 {
    let joints = a.roles[0].pose.iter().zip(&b.roles[0].pose);
    let gaps = joints.map(|(a, b)| {
        2.0 * (a.rotation - b.rotation).length().min((a.rotation + b.rotation).length())
            + a.translation.distance(b.translation)
    });
    gaps.fold(0.0, f32::max)
}
