//! Gamepads, plugged in at any time. With none, or no way to ask for them, nothing is said.

use std::sync::mpsc::{Receiver, Sender, channel};

use backlot_session::Session;
use backlot_session::viewport::{Pad, PadAxis, PadButton, PadEvent, Sticks};
use gilrs::{Axis, Button, EventType, Gilrs};

use crate::graphics::window::Waker;

pub(super) struct Gamepad {
    events: Receiver<PadEvent>,
    pad: Pad,
}

impl Gamepad {
    /// A thread sleeps on the devices, so that an idle window need not poll them.
    pub fn listen(waker: Waker) -> Self {
        let (sender, events) = channel();
        _ = std::thread::Builder::new().name("gamepads".into()).spawn(move || forward(&sender, &waker));
        Self { events, pad: Pad::default() }
    }

    /// Acts on the buttons that were pressed, and gives the sticks as they now stand.
    pub fn poll(&mut self, session: &mut Session) -> Sticks {
        self.events.try_iter().for_each(|event| self.pad.take(session, event));
        self.pad.sticks()
    }
}

fn forward(sender: &Sender<PadEvent>, waker: &Waker) {
    let Ok(mut gilrs) = Gilrs::new() else { return };
    loop {
        let Some(event) = gilrs.next_event_blocking(None) else {
            // Woken with nothing to report. A device that keeps doing so must not spin a core.
            std::thread::sleep(std::time::Duration::from_millis(4));
            continue;
        };
        if let Some(event) = translate(event.event, || gilrs.gamepad(event.id).name().into()) {
            if sender.send(event).is_err() {
                return;
            }
            waker.wake();
        }
    }
}

fn translate(event: EventType, name: impl FnOnce() -> String) -> Option<PadEvent> {
    Some(match event {
        EventType::Connected => PadEvent::Connected(name()),
        EventType::Disconnected => PadEvent::Disconnected,
        EventType::AxisChanged(Axis::LeftStickX, value, _) => PadEvent::Moved(PadAxis::Sideways, value),
        EventType::AxisChanged(Axis::LeftStickY, value, _) => PadEvent::Moved(PadAxis::Ahead, value),
        EventType::AxisChanged(Axis::RightStickX, value, _) => PadEvent::Moved(PadAxis::Pan, value),
        EventType::AxisChanged(Axis::RightStickY, value, _) => PadEvent::Moved(PadAxis::Tilt, value),
        EventType::ButtonChanged(Button::RightTrigger2, value, _) => PadEvent::Moved(PadAxis::Rise, value),
        EventType::ButtonChanged(Button::LeftTrigger2, value, _) => PadEvent::Moved(PadAxis::Sink, value),
        EventType::ButtonChanged(Button::RightTrigger, value, _) => PadEvent::Moved(PadAxis::ZoomIn, value),
        EventType::ButtonChanged(Button::LeftTrigger, value, _) => PadEvent::Moved(PadAxis::ZoomOut, value),
        EventType::ButtonPressed(button, _) => PadEvent::Pressed(match button {
            Button::South => PadButton::South,
            Button::East => PadButton::East,
            Button::West => PadButton::West,
            Button::North => PadButton::North,
            Button::Start => PadButton::Start,
            Button::Select => PadButton::Select,
            Button::DPadUp => PadButton::Up,
            Button::DPadDown => PadButton::Down,
            Button::DPadLeft => PadButton::Left,
            Button::DPadRight => PadButton::Right,
            _ => return None,
        }),
        _ => return None,
    })
}
