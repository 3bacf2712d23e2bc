//! The studio's window: a session, joined to the screen, the disk and the speakers.

use std::sync::Arc;
use std::time::{Duration, Instant};

use backlot_audio::{Soundtrack, Speakers};
use backlot_session::Session;
use backlot_session::canvas::{Motion, Pointer};
use backlot_timeline::{Clocks, Cutscene};
use fyrox::event::{KeyEvent, WindowEvent};
use fyrox::keyboard::PhysicalKey;
use glam::UVec2;

use super::viewport::Viewport;
use super::{Input, Interface};
use crate::failure::Failure;
use crate::graphics::Graphics;
use crate::graphics::window::{App, Next, Waker};
use crate::watch::Watch;

/// Pixels across, before the screen's scale.
const THUMBNAIL_SIZE: f32 = 96.0;

pub struct Studio {
    session: Session,
    interface: Interface,
    viewport: Viewport,
    watch: Watch,
    sound: Sound,
    /// The cutscene that the watch and the sound were last brought up to.
    followed: Option<Arc<Cutscene>>,
    /// Of many moves between two frames only the last matters, and each may cost a compilation.
    last_move: Option<Pointer>,
    was_playing: bool,
    /// The panels are shown once without the viewport, whose shaders can take seconds to compile.
    has_shown_panels: bool,
    title: String,
}

#[derive(Default)]
struct Sound {
    track: Soundtrack,
    /// Opened when there is first something to hear, and tried only once.
    speakers: Option<Option<Speakers>>,
}

impl Studio {
    pub fn new(session: Session, graphics: &mut Graphics, waker: Waker) -> Result<Self, Failure> {
        Ok(Self {
            session,
            interface: Interface::new(graphics)?,
            viewport: Viewport::new(graphics, waker.clone())?,
            watch: Watch::new(move || waker.wake()),
            sound: Sound::default(),
            followed: None,
            last_move: None,
            was_playing: false,
            has_shown_panels: false,
            title: String::new(),
        })
    }

    fn flush_move(&mut self) {
        if let Some(pointer) = self.last_move.take() {
            self.session.window_pointer(pointer);
        }
    }

    fn lay_out(&mut self, graphics: &Graphics) {
        let size = self.interface.fit(graphics, self.session.zoom());
        let view = self.session.view(size);
        self.interface.show(&view.layers);
        self.interface.show_field(view.field);
        self.interface.show_cursor(graphics, view.cursor);
    }

    fn follow_files(&mut self) {
        let changed = self.watch.changes();
        if !changed.is_empty() {
            changed.iter().for_each(|file| self.viewport.forget(file));
            self.session.files_changed(&changed);
        }
        let cutscene = self.session.cutscene().cloned();
        let is_new = cutscene.as_ref().map(Arc::as_ptr) != self.followed.as_ref().map(Arc::as_ptr);
        if let Some(cutscene) = cutscene.as_ref().filter(|_| is_new) {
            // A file that cannot be read is among the problems, and the last good sound plays on.
            if let Ok(track) = self.sound.track.reload(cutscene, self.session.document().folder()) {
                self.sound.track = track;
            }
        }
        self.followed = cutscene;
        self.watch.add(self.session.files().iter().map(|file| file.as_path()).chain(self.viewport.files()));
    }

    /// Draws one, and says whether it had to.
    fn make_thumbnail(&mut self, graphics: &mut Graphics) -> bool {
        let Some(wanted) = self.session.wanted_thumbnail() else { return false };
        let size = UVec2::splat((THUMBNAIL_SIZE * self.interface.scale()) as u32);
        let picture = self.viewport.thumbnail(&mut self.session, graphics, &wanted.model, wanted.clip.as_deref(), size);
        picture.iter().for_each(|picture| self.interface.pictures.set(wanted.picture, picture));
        self.session.thumbnail_done(wanted, picture.is_ok());
        true
    }

    /// Says when it must be called again.
    fn sound(&mut self) -> Option<Instant> {
        let (Sound { track, speakers }, sounding) = (&mut self.sound, self.session.sounding(Instant::now()));
        if speakers.is_none() && sounding.speed != 0.0 && !track.is_empty() {
            let opened = Speakers::open().map_err(|error| self.session.say(format!("Playing without sound: {error}")));
            *speakers = Some(opened.ok());
        }
        speakers.as_mut()?.as_mut()?.follow(track, Clocks::new(sounding.time, sounding.held), sounding.speed);
        sounding.until
    }
}

impl App for Studio {
    fn event(&mut self, graphics: &mut Graphics, event: &WindowEvent) {
        let input = self.interface.event(event);
        if let Some(Input::Pointer(pointer @ Pointer { motion: Motion::Move, .. })) = input {
            self.last_move = Some(pointer);
            return;
        }
        self.flush_move();
        if let WindowEvent::KeyboardInput {
            event: KeyEvent { physical_key: PhysicalKey::Code(key), state, .. }, ..
        } = event
            && (!state.is_pressed() || self.session.has_keys())
            && self.viewport.key(&mut self.session, *key, state.is_pressed())
        {
            return;
        }
        match (input, event) {
            (Some(Input::Pointer(pointer)), _) => self.session.window_pointer(pointer),
            (Some(Input::Key { chord, is_repeat }), _) => self.session.window_key(&chord, is_repeat),
            (Some(Input::Typed(text)), _) => self.session.window_text(&text),
            (None, WindowEvent::DroppedFile(file)) => self.session.drop_file(file),
            (None, WindowEvent::CloseRequested) => _ = self.session.run("file.quit"),
            _ => return,
        }
        // The next event may be for a menu or a field that this one opened.
        self.lay_out(graphics);
    }

    fn mouse_moved(&mut self, delta: (f64, f64)) {
        self.viewport.mouse_moved(&mut self.session, delta);
    }

    fn update(&mut self, graphics: &mut Graphics, elapsed: Duration) -> Result<Next, Failure> {
        self.flush_move();
        // The time before playback began was spent asleep.
        if std::mem::replace(&mut self.was_playing, self.session.is_playing()) {
            self.session.advance(elapsed);
        }
        self.follow_files();
        let grain_end = self.sound();
        let due = self.session.attend(Instant::now());
        if self.session.has_quit() {
            return Ok(Next::Close);
        }
        self.lay_out(graphics);
        let revision = self.session.revision();
        let next = self.viewport.update(&mut self.session, graphics, elapsed, self.interface.scale());
        if (!self.interface.is_stale() && self.make_thumbnail(graphics)) || self.session.revision() != revision {
            self.lay_out(graphics);
        }
        let title = format!("{} - Backlot", self.session.title());
        if title != self.title {
            graphics.window.set_title(&title);
            self.title = title;
        }
        Ok(match next {
            Next::Sleep(sharpening) if !self.interface.is_stale() && !self.session.is_playing() => {
                Next::Sleep([due, grain_end, sharpening, self.watch.due()].into_iter().flatten().min())
            }
            _ => Next::Draw,
        })
    }

    fn draw(&mut self, graphics: &mut Graphics) -> Result<(), Failure> {
        let (scale, began) = (self.interface.scale(), Instant::now());
        if self.has_shown_panels {
            self.viewport.render(&mut self.session, graphics, &mut self.interface.pictures, scale)?;
        }
        self.has_shown_panels |= self.interface.is_stale();
        self.interface.draw(graphics)?;
        self.interface.was_busy(began.elapsed());
        Ok(())
    }
}
