//! The viewport, worked by pointer and keys in a yard whose every measure is known.

mod badges;
mod focus;
mod gizmos;
mod looking;
mod piloting;
mod posing;
mod rails;
mod sharpness;

use std::time::Duration;

use backlot_authoring::{Address, Compiler, Document};
use backlot_session::canvas::{Button, Drawing, Modifiers, Motion, Pointer};
use backlot_session::viewport::{Eye, FreeCamera, Handle, Pane, PaneKind, Sticks};
use backlot_session::{Panel, Session};
use backlot_timeline::{CameraFrame, Time};
use glam::{Quat, Vec2, Vec3, vec2, vec3};
use tempfile::TempDir;

const SIZE: Vec2 = vec2(1200.0, 730.0);
const FOX: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/demo/fox.glb");
/// A floor at 1 m, with a platform 0.4 m higher from x = 3 on.
const YARD: &str = "v -9 1 -9\nv -9 1 9\nv 3 1 9\nv 3 1 -9\nf 1 2 3 4\n\
                    v 3 1.4 -9\nv 3 1.4 9\nv 9 1.4 9\nv 9 1.4 -9\nf 5 6 7 8\n";
/// A metre each way, standing on its origin.
const CRATE: &str = "v -.5 0 -.5\nv .5 0 -.5\nv .5 0 .5\nv -.5 0 .5\nv -.5 1 -.5\nv .5 1 -.5\nv .5 1 .5\nv -.5 1 .5\n\
                     f 1 2 3 4\nf 8 7 6 5\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\n";
const HEAD: &str = "format = 1\nfps = 30\nduration = \"4s\"\n\n[sets.yard]\nmodel = \"yard.obj\"\n\n";
const BOX: &str = "[actors.box]\nmodel = \"crate.obj\"\nposition = [0, 1, 0]  # on the floor\n\n";
const STILL: &str = "[cameras.still]\nposition = [-2, 2, 4]\nrotation = [0, 0, 0]\n\n";

struct Yard {
    session: Session,
    modifiers: Modifiers,
    /// Holds the models.
    _folder: TempDir,
}

fn address(text: &str) -> Address {
    text.parse().unwrap()
}

#[track_caller]
fn assert_near(found: Vec3, expected: Vec3, within: f32) {
    assert!(found.distance(expected) <= within, "{found} is not within {within} of {expected}");
}

fn looking(from: Vec3, at: Vec3) -> FreeCamera {
    FreeCamera::at(from, Quat::look_at_rh(from, at, Vec3::Y).inverse(), from.distance(at))
}

impl Yard {
    /// In the free view alone, from the front, the right and above.
    fn new(tables: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join("yard.obj"), YARD).unwrap();
        std::fs::write(folder.path().join("crate.obj"), CRATE).unwrap();
        std::fs::copy(FOX, folder.path().join("fox.glb")).unwrap();
        let document =
            Document::parse(HEAD.to_owned() + &tables.concat(), folder.path().join("yard.cut.toml")).unwrap();
        let session = Session::new(document, Compiler::default());
        let mut yard = Self { session, modifiers: Modifiers::default(), _folder: folder };
        yard.assert_sound();
        yard.key("1");
        yard.session.set_free_camera(looking(vec3(5.0, 7.0, 10.0), vec3(0.0, 1.0, 0.0)));
        yard.draw();
        yard
    }

    #[track_caller]
    fn assert_sound(&self) {
        assert!(!self.session.problems().iter().any(|problem| problem.is_error()), "{:?}", self.session.problems());
    }

    fn draw(&mut self) -> Drawing {
        self.session.draw(Panel::Viewport, SIZE)
    }

    fn pane(&self) -> Pane {
        self.session.panes()[0]
    }

    fn eye(&self) -> Eye {
        self.pane().eye()
    }

    fn pixel(&self, point: Vec3) -> Vec2 {
        self.eye().project(point).unwrap()
    }

    fn send(&mut self, motion: Motion, position: Vec2) {
        self.session.pointer(Panel::Viewport, Pointer { motion, position, modifiers: self.modifiers });
        self.draw();
    }

    fn press(&mut self, button: Button, at: Vec2) {
        self.send(Motion::Move, at);
        self.send(Motion::Press { button, clicks: 1 }, at);
    }

    fn click(&mut self, point: Vec3) {
        let at = self.pixel(point);
        self.press(Button::Left, at);
        self.send(Motion::Release(Button::Left), at);
    }

    fn double_click(&mut self, point: Vec3) {
        self.click(point);
        let at = self.pixel(point);
        self.send(Motion::Press { button: Button::Left, clicks: 2 }, at);
        self.send(Motion::Release(Button::Left), at);
    }

    fn drag_with(&mut self, button: Button, from: Vec2, to: Vec2) {
        self.press(button, from);
        (1..=8).for_each(|step| self.send(Motion::Move, from.lerp(to, step as f32 / 8.0)));
        self.send(Motion::Release(button), to);
    }

    fn drag(&mut self, from: Vec3, to: Vec3) {
        self.drag_with(Button::Left, self.pixel(from), self.pixel(to));
    }

    fn handle(&self, handle: Handle) -> Vec2 {
        self.session.handle_position(PaneKind::Free, handle).unwrap()
    }

    /// Drags an arrow of the gizmo at `origin` by some metres, from a place on it.
    fn pull(&mut self, origin: Vec3, axis: Vec3, metres: f32) {
        let reach = 50.0 / self.pixel(origin + axis * 0.1).distance(self.pixel(origin)) * 0.1;
        self.drag(origin + axis * reach, origin + axis * (reach + metres));
    }

    fn key(&mut self, keys: &str) -> bool {
        let taken = self.session.press_key(&keys.parse().unwrap(), false);
        self.draw();
        taken
    }

    /// As the window does for each picture.
    fn pass(&mut self, seconds: f64, sticks: Sticks) {
        self.session.advance(Duration::from_secs_f64(seconds));
        self.session.steer(Duration::from_secs_f64(seconds), sticks);
    }

    fn seek(&mut self, seconds: f64) {
        self.session.seek(Time::from_seconds(seconds));
        self.draw();
    }

    fn shot_at(&mut self, seconds: f64) -> CameraFrame {
        self.seek(seconds);
        self.session.frame().camera
    }

    fn vector(&self, at: &str) -> Vec3 {
        let value = self.session.value(&address(at)).unwrap_or_else(|| panic!("no {at} in\n{}", self.text()));
        Vec3::from_slice(&value.as_list().unwrap().iter().map(|it| it.as_number().unwrap() as f32).collect::<Vec<_>>())
    }

    fn count(&self, list: &str) -> usize {
        self.session.document().get(&address(list)).and_then(|list| list.as_list()).map_or(0, <[_]>::len)
    }

    fn selected(&self) -> Vec<String> {
        self.session.selection().iter().map(Address::to_string).collect()
    }

    fn text(&self) -> String {
        self.session.document().edited_text()
    }
}
