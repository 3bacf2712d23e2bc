//! The event loop of a visible window. It sleeps until there is something to do.

use std::time::{Duration, Instant};

use fyrox::application::ApplicationHandler;
use fyrox::event::{DeviceEvent, DeviceId, WindowEvent};
use fyrox::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use fyrox::window::{WindowAttributes, WindowId};

use super::{Display, Graphics};
use crate::failure::Failure;

/// Frames are never drawn closer together than this, for displays with no refresh to wait for.
const SHORTEST_FRAME: Duration = Duration::from_millis(6);

/// What a window wants after an update.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// A new picture, and another update after it.
    Draw,
    /// Nothing until an event, or until the given time.
    Sleep(Option<Instant>),
    Close,
}

pub trait App {
    /// Includes the request to close, which takes effect only when `update` says so.
    fn event(&mut self, graphics: &mut Graphics, event: &WindowEvent);

    /// Raw motion, which goes on at the screen's edge.
    fn mouse_moved(&mut self, _delta: (f64, f64)) {}

    /// Called after each batch of events, with the time since the last call.
    fn update(&mut self, graphics: &mut Graphics, elapsed: Duration) -> Result<Next, Failure>;

    /// Fills the whole back buffer.
    fn draw(&mut self, graphics: &mut Graphics) -> Result<(), Failure>;
}

/// Lets another thread cause an update.
#[derive(Clone)]
pub struct Waker(EventLoopProxy<()>);

impl Waker {
    pub fn wake(&self) {
        // An error means that the window has closed.
        let _ = self.0.send_event(());
    }
}

/// Opens a window and runs the app that `start` makes, until it closes.
pub fn run<A: App>(
    display: &Display,
    attributes: WindowAttributes,
    start: impl FnOnce(&mut Graphics, Waker) -> Result<A, Failure>,
) -> Result<(), Failure> {
    let event_loop = display.event_loop()?;
    let waker = Waker(event_loop.create_proxy());
    let start = Some(move |event_loop: &ActiveEventLoop| {
        let mut graphics = Graphics::new(event_loop, attributes)?;
        Ok((start(&mut graphics, waker)?, graphics))
    });
    let mut shell = Shell { start, running: None, updated: Instant::now(), drawn: Instant::now(), outcome: Ok(()) };
    event_loop.run_app(&mut shell).map_err(|error| Failure::input(format!("the display failed: {error}")))?;
    shell.outcome
}

struct Shell<A, F> {
    start: Option<F>,
    running: Option<(A, Graphics)>,
    updated: Instant,
    drawn: Instant,
    outcome: Result<(), Failure>,
}

impl<A: App, F> Shell<A, F> {
    fn fail(&mut self, event_loop: &ActiveEventLoop, failure: Failure) {
        self.outcome = Err(failure);
        event_loop.exit();
    }

    fn draw(&mut self) -> Result<(), Failure> {
        let Some((app, graphics)) = self.running.as_mut().filter(|(_, graphics)| graphics.size().min_element() > 0)
        else {
            return Ok(());
        };
        std::thread::sleep(SHORTEST_FRAME.saturating_sub(self.drawn.elapsed()));
        // The caches drop what has gone unused for a while. A long sleep must not count as that.
        let unused = std::mem::replace(&mut self.drawn, Instant::now()).elapsed().as_secs_f32().min(0.1);
        graphics.textures.update(unused);
        graphics.geometry.update(unused);
        app.draw(graphics)?;
        graphics.window.pre_present_notify();
        Ok(graphics.server.swap_buffers()?)
    }
}

impl<A: App, F: FnOnce(&ActiveEventLoop) -> Result<(A, Graphics), Failure>> ApplicationHandler for Shell<A, F> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match self.start.take().map(|start| start(event_loop)) {
            Some(Ok(running)) => (self.running, self.updated) = (Some(running), Instant::now()),
            Some(Err(failure)) => self.fail(event_loop, failure),
            None => {}
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((app, graphics)) = &mut self.running else { return };
        if let WindowEvent::Resized(size) = event {
            graphics.server.set_frame_size(size.into());
            graphics.window.request_redraw();
        }
        if event != WindowEvent::RedrawRequested {
            app.event(graphics, &event);
        } else if let Err(failure) = self.draw() {
            self.fail(event_loop, failure);
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some((app, _)), DeviceEvent::MouseMotion { delta }) = (&mut self.running, event) {
            app.mouse_moved(delta);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some((app, graphics)) = &mut self.running else { return };
        let now = Instant::now();
        match app.update(graphics, now - std::mem::replace(&mut self.updated, now)) {
            Ok(Next::Draw) => {
                graphics.window.request_redraw();
                // A hidden window gets no redraw, but its clock and its sound go on.
                event_loop.set_control_flow(ControlFlow::wait_duration(Duration::from_millis(50)));
            }
            Ok(Next::Sleep(until)) => {
                event_loop.set_control_flow(until.map_or(ControlFlow::Wait, ControlFlow::WaitUntil))
            }
            Ok(Next::Close) => event_loop.exit(),
            Err(failure) => self.fail(event_loop, failure),
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.running = None;
    }
}
