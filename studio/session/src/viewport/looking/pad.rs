//! What a gamepad's sticks and buttons mean.

use glam::{Vec2, Vec3};

use crate::Session;
use crate::viewport::Sticks;

/// The share of a stick's travel that a worn one may show at rest.
const DEAD: f32 = 0.08;

#[derive(Clone, Debug, PartialEq)]
pub enum PadEvent {
    /// With its name.
    Connected(String),
    Disconnected,
    Moved(PadAxis, f32),
    Pressed(PadButton),
}

/// The first four are the sticks, from -1 to 1 with right and up positive. The rest go from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadAxis {
    Sideways,
    Ahead,
    Pan,
    Tilt,
    Rise,
    Sink,
    ZoomIn,
    ZoomOut,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadButton {
    South,
    East,
    West,
    North,
    Start,
    Select,
    Up,
    Down,
    Left,
    Right,
}

/// Where each axis stands. All the pads that are plugged in act as one.
#[derive(Clone, Debug, Default)]
pub struct Pad([f32; 8]);

impl Pad {
    pub fn take(&mut self, session: &mut Session, event: PadEvent) {
        match event {
            PadEvent::Connected(name) => session.say(format!("{name} is connected: its sticks fly the view")),
            // A pad that is pulled out with its stick held over must not fly on.
            PadEvent::Disconnected => *self = Self::default(),
            PadEvent::Moved(axis, value) => {
                self.0[axis as usize] = if value.is_finite() { value.clamp(-1.0, 1.0) } else { 0.0 }
            }
            PadEvent::Pressed(_) if session.is_dragging() => {}
            PadEvent::Pressed(button) => press(session, button),
        }
    }

    /// Squared, so that the first half of a stick's travel is for slow moves.
    pub fn sticks(&self) -> Sticks {
        let shaped = |value: f32| ((value.abs() - DEAD).max(0.0) / (1.0 - DEAD)).powi(2).copysign(value);
        let [sideways, ahead, pan, tilt, rise, sink, zoom_in, zoom_out] = self.0.map(shaped);
        Sticks { travel: Vec3::new(sideways, rise - sink, ahead), look: Vec2::new(pan, tilt), zoom: zoom_in - zoom_out }
    }
}

fn press(session: &mut Session, button: PadButton) {
    session.run(match button {
        PadButton::South => "camera.add_point",
        PadButton::East => "camera.abandon",
        PadButton::West => "camera.keep",
        PadButton::North => "camera.pilot",
        PadButton::Start => "camera.record",
        PadButton::Select => "play.toggle",
        PadButton::Left => "play.back_ten",
        PadButton::Right => "play.on_ten",
        PadButton::Up => return session.change_speed(1.0),
        PadButton::Down => return session.change_speed(-1.0),
    });
}
