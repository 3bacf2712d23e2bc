//! The viewer in a window.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use backlot_session::canvas::{Button, Drawing, Layer, Motion, Pointer, Rect, palette};
use fyrox::dpi::LogicalSize;
use fyrox::event::WindowEvent;
use fyrox::window::WindowAttributes;
use glam::{UVec2, Vec2};

use super::Stand;
use super::sidebar::{self, Sidebar};
use crate::failure::Failure;
use crate::graphics::window::{self, App, Next};
use crate::graphics::{Display, Graphics};
use crate::ui::{Input, Interface, Monitor, Request};
use crate::watch::Watch;
use crate::{messages, project};

pub const HELP: &str = "Drag to orbit, right-drag to pan, scroll to move closer. F frames the model and Space plays.";
const PICTURE: u64 = 1;
/// How long a moving picture may take before its resolution drops.
const BUDGET: Duration = Duration::from_millis(60);

pub fn open(file: &Path, stand: Stand, size: UVec2) -> Result<(), Failure> {
    let attributes = WindowAttributes::default()
        .with_title(format!("{} - Backlot viewer", file.file_name().unwrap_or_default().display()))
        .with_inner_size(LogicalSize::new(size.x, size.y));
    window::run(&Display::visible()?, attributes, |graphics, waker| {
        let mut viewer = Viewer {
            file: file.into(),
            sidebar: Sidebar::new(&stand),
            stand,
            interface: Interface::new(graphics)?,
            monitor: Monitor::new(graphics)?,
            watch: Watch::new(move || waker.wake()),
            view: Rect::default(),
            pressed: None,
            pointer: Vec2::ZERO,
            revision: 0,
            was_playing: false,
            is_closing: false,
        };
        viewer.lay_out(graphics);
        viewer.frame();
        viewer.watch_files();
        Ok(viewer)
    })
}

struct Viewer {
    file: PathBuf,
    stand: Stand,
    sidebar: Sidebar,
    interface: Interface,
    monitor: Monitor,
    watch: Watch,
    /// Where the picture is.
    view: Rect,
    /// The button that is down, and whether it went down on the picture.
    pressed: Option<(Button, bool)>,
    pointer: Vec2,
    /// Counts the changes to the stand that its setup does not show.
    revision: u64,
    was_playing: bool,
    is_closing: bool,
}

impl Viewer {
    fn frame(&mut self) {
        self.stand.frame(self.view.width().max(1.0) / self.view.height().max(1.0));
    }

    fn watch_files(&mut self) {
        self.watch.add(self.stand.model.files.iter().chain(&self.stand.model.missing_files).map(PathBuf::as_path));
    }

    /// After a failure the last good version stays.
    fn reload(&mut self) {
        match project::load_model(&self.file) {
            Ok(model) => self.stand.replace(Arc::new(model)),
            Err(error) => return messages::error(error),
        }
        self.sidebar.describe(&self.stand);
        self.revision += 1;
        self.watch_files();
    }

    fn point(&mut self, pointer: &Pointer) {
        let motion = pointer.position - std::mem::replace(&mut self.pointer, pointer.position);
        let is_on_picture = self.pressed.map_or(self.view.contains(pointer.position), |(_, on_picture)| on_picture);
        match (pointer.motion, self.pressed) {
            (Motion::Press { button, .. }, None) => self.pressed = Some((button, is_on_picture)),
            (Motion::Release(_) | Motion::Cancel, _) => self.pressed = None,
            (Motion::Move, Some((Button::Left, true))) if !pointer.modifiers.shift => self.stand.camera.orbit(motion),
            (Motion::Move, Some((_, true))) => self.stand.camera.pan(motion, self.view.width()),
            (Motion::Wheel(notches), _) if is_on_picture => self.stand.camera.dolly(notches.y),
            _ => {}
        }
        self.sidebar.pointer(
            &mut self.stand,
            &if is_on_picture { Pointer { motion: Motion::Leave, ..*pointer } } else { *pointer },
        );
        self.revision += u64::from(matches!(self.pressed, Some((_, false))));
    }

    fn lay_out(&mut self, graphics: &Graphics) {
        self.view = Rect::of_size(self.interface.fit(graphics, 1.0));
        let side = self.view.cut_right(sidebar::WIDTH);
        let (mut view, mut rest) = (Drawing::default(), self.view);
        view.picture(self.view, PICTURE);
        view.text(rest.cut_bottom(30.0), HELP, palette::TEXT.faded(0.7).text().sized(12.0).centered());
        let layer = |rect, drawing: Drawing| Layer { rect, origin: Vec2::ZERO, shapes: Arc::new(drawing.shapes) };
        self.interface.show(&[layer(self.view, view), layer(side, self.sidebar.draw(&self.stand, side))]);
    }

    fn request(&self) -> Request {
        let size = (self.view.size() * self.interface.scale()).round().as_uvec2().max(UVec2::ONE);
        Request { setup: self.stand.setup(), size, has_grid: false, revision: self.revision }
    }
}

impl App for Viewer {
    fn event(&mut self, _: &mut Graphics, event: &WindowEvent) {
        match self.interface.event(event) {
            Some(Input::Pointer(pointer)) => self.point(&pointer),
            Some(Input::Key { chord, is_repeat: false }) => match chord.key.as_str() {
                "F" => self.frame(),
                "Space" => self.sidebar.is_playing = !self.sidebar.is_playing,
                "Escape" => self.is_closing = true,
                _ => {}
            },
            _ => self.is_closing |= *event == WindowEvent::CloseRequested,
        }
    }

    fn update(&mut self, graphics: &mut Graphics, elapsed: Duration) -> Result<Next, Failure> {
        if !self.watch.changes().is_empty() {
            self.reload();
        }
        self.sidebar.is_playing &= self.stand.clip_length() > 0.0;
        // The time before playback began was spent asleep.
        if std::mem::replace(&mut self.was_playing, self.sidebar.is_playing) && self.sidebar.is_playing {
            self.stand.seconds = (self.stand.seconds + elapsed.as_secs_f32()) % self.stand.clip_length();
            self.revision += 1;
        }
        self.lay_out(graphics);
        let now = Instant::now();
        Ok(match self.monitor.due(&self.request(), now) {
            _ if self.is_closing => Next::Close,
            due if self.sidebar.is_playing || self.interface.is_stale() || due.is_some_and(|due| due <= now) => {
                Next::Draw
            }
            due => Next::Sleep(due.into_iter().chain(self.watch.due()).min()),
        })
    }

    fn draw(&mut self, graphics: &mut Graphics) -> Result<(), Failure> {
        let (request, now) = (self.request(), Instant::now());
        if self.monitor.due(&request, now).is_some_and(|due| due <= now) {
            let picture = self.monitor.draw(graphics, self.stand.show()?.0, request, BUDGET)?;
            self.interface.pictures.set(PICTURE, picture);
        }
        self.interface.draw(graphics)
    }
}
