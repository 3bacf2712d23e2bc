//! The viewport's pictures, and the devices that steer it. What is drawn over the pictures is the session's.

mod floor;
mod gamepad;

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use backlot_session::viewport::{Heading, PaneKind};
use backlot_session::{Panel, Session};
use fyrox::dpi::PhysicalPosition;
use fyrox::keyboard::KeyCode;
use fyrox::window::CursorGrabMode;
use glam::{UVec2, Vec2};

use self::floor::Floor;
use self::gamepad::Gamepad;
use super::{Monitor, Pictures};
use crate::failure::Failure;
use crate::graphics::window::{Next, Waker};
use crate::graphics::{Graphics, Offscreen};
use crate::viewer::Stand;

/// A thumbnail shows a clip this far through, by when most have left the rest pose.
const TELLING_MOMENT: f32 = 0.4;

pub struct Viewport {
    floor: Floor,
    /// By [`PaneKind`].
    monitors: [Monitor; 2],
    gamepad: Gamepad,
    /// Where the pointer was, in the window's pixels, when it was hidden for a flight.
    held_pointer: Option<Vec2>,
    /// The last model that a thumbnail was made of, since its clips come next.
    stand: Option<Stand>,
}

impl Viewport {
    pub fn new(graphics: &mut Graphics, waker: Waker) -> Result<Self, Failure> {
        Ok(Self {
            floor: Floor::new(waker.clone()),
            monitors: [Monitor::new(graphics)?, Monitor::new(graphics)?],
            gamepad: Gamepad::listen(waker),
            held_pointer: None,
            stand: None,
        })
    }

    /// [`Next::Draw`] asks for [`Self::render`].
    pub fn update(&mut self, session: &mut Session, graphics: &mut Graphics, elapsed: Duration, scale: f32) -> Next {
        let sticks = self.gamepad.poll(session);
        let is_moving = session.steer(elapsed, sticks);
        let held = session.place_of(Panel::Viewport).zip(session.held_pointer());
        self.hold_pointer(graphics, held.map(|(panel, at)| (panel.min + at) * scale));
        self.floor.follow(session);
        let now = Instant::now();
        let due = session
            .panes()
            .into_iter()
            .filter_map(|pane| self.monitors[pane.kind as usize].due(&self.floor.request(session, &pane, scale)?, now));
        match due.chain(self.floor.due()).min() {
            due if is_moving || due.is_some_and(|due| due <= now) => Next::Draw,
            due => Next::Sleep(due),
        }
    }

    /// Draws the views that have changed, and sharpens those that have come to rest.
    pub fn render(
        &mut self,
        session: &mut Session,
        graphics: &mut Graphics,
        pictures: &mut Pictures,
        scale: f32,
    ) -> Result<(), Failure> {
        self.floor.follow(session);
        let faults = session.cutscene().map(|cutscene| graphics.pipeline.shader_faults(&*graphics.server, cutscene));
        session.set_shader_faults(faults.unwrap_or_default());
        let (panes, now) = (session.panes(), Instant::now());
        let requests = panes.iter().filter_map(|pane| Some((pane.kind, self.floor.request(session, pane, scale)?)));
        let is_due = |(kind, request): &(PaneKind, _)| {
            self.monitors[*kind as usize].due(request, now).is_some_and(|due| due <= now)
        };
        let requests: Vec<_> = requests.filter(is_due).collect();
        // The panels need the rest of a frame's time.
        let budget =
            Duration::from_secs_f64(0.75 / session.frame_rate().fps().clamp(24.0, 30.0) / requests.len().max(1) as f64);
        for (kind, request) in requests {
            let scene = self.floor.dress(&request);
            let picture = self.monitors[kind as usize].draw(graphics, scene, request, budget)?;
            pictures.set(kind as u64, picture);
        }
        Ok(())
    }

    /// Says whether the key was taken. The keys that fly are chosen by their places, whatever the layout.
    pub fn key(&mut self, session: &mut Session, key: KeyCode, is_down: bool) -> bool {
        let heading = match key {
            KeyCode::KeyW => Heading::Ahead,
            KeyCode::KeyS => Heading::Back,
            KeyCode::KeyA => Heading::Left,
            KeyCode::KeyD => Heading::Right,
            KeyCode::KeyE => Heading::Up,
            KeyCode::KeyQ => Heading::Down,
            KeyCode::ShiftLeft | KeyCode::ShiftRight => {
                session.hold(Heading::Faster, is_down);
                return false;
            }
            _ => return false,
        };
        session.hold(heading, is_down)
    }

    pub fn mouse_moved(&mut self, session: &mut Session, (x, y): (f64, f64)) {
        session.mouse_moved(Vec2::new(x as f32, y as f32));
    }

    /// Says that a file has changed on disk.
    pub fn forget(&mut self, file: &Path) {
        self.floor.forget(file);
    }

    /// What the models were made from.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.floor.files()
    }

    /// A model, or its pose in one of its clips, lit and framed as `backlot view` would.
    pub fn thumbnail(
        &mut self,
        session: &mut Session,
        graphics: &mut Graphics,
        model: &Path,
        clip: Option<&str>,
        size: UVec2,
    ) -> Result<Offscreen, Failure> {
        let model = session.model(model).map_err(Failure::input)?;
        self.stand.take_if(|stand| !Arc::ptr_eq(&stand.model, &model));
        let stand = self.stand.get_or_insert_with(|| Stand::new(model.clone()));
        stand.clip = clip.and_then(|name| model.clips.iter().position(|clip| clip.name == name));
        stand.seconds = stand.clip.map_or(0.0, |clip| model.clips[clip].duration * TELLING_MOMENT);
        let size = size.max(UVec2::ONE);
        stand.frame(size.x as f32 / size.y as f32);
        let (picture, (scene, setup)) = (Offscreen::new(&*graphics.server, size)?, stand.show()?);
        let (pipeline, mut gpu) = graphics.parts();
        pipeline.draw(&mut gpu, scene, &setup, &picture.buffer, picture.viewport())?;
        Ok(picture)
    }

    /// Hides the pointer while the view turns, and afterwards brings it back where it was.
    fn hold_pointer(&mut self, graphics: &Graphics, held: Option<Vec2>) {
        let window = &graphics.window;
        // Each system allows only some of this. With none of it, raw motion still turns the view.
        match (self.held_pointer, held) {
            (None, Some(_)) => {
                _ = window
                    .set_cursor_grab(CursorGrabMode::Locked)
                    .or_else(|_| window.set_cursor_grab(CursorGrabMode::Confined));
            }
            (Some(at), None) => {
                _ = window.set_cursor_position(PhysicalPosition::new(at.x, at.y));
                _ = window.set_cursor_grab(CursorGrabMode::None);
            }
            _ => return,
        }
        window.set_cursor_visible(held.is_none());
        self.held_pointer = held;
    }
}
