//! The keyboard and every gamepad, as one stick and two buttons.

use backlot_player::Buttons;
use backlot_player::glam::Vec2;
use fyrox::engine::input::InputState;
use fyrox::keyboard::KeyCode;
use gilrs::{Axis, Button, Gilrs};

#[derive(Debug)]
pub struct Controls(Option<Gilrs>);

impl Controls {
    pub fn new() -> Self {
        Self(Gilrs::new().ok())
    }

    /// The stick's +Y is forward.
    pub fn read(&mut self, input: &InputState) -> (Vec2, Buttons) {
        use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, KeyA, KeyD, KeyS, KeyW};
        let push = |keys: [KeyCode; 2]| f32::from(keys.into_iter().any(|key| input.is_key_down(key)));
        let across = push([KeyD, ArrowRight]) - push([KeyA, ArrowLeft]);
        let mut stick = Vec2::new(across, push([KeyW, ArrowUp]) - push([KeyS, ArrowDown]));
        let mut buttons = Buttons::of_keyboard(input);
        if let Some(gilrs) = &mut self.0 {
            while gilrs.next_event().is_some() {}
            for (_, pad) in gilrs.gamepads() {
                stick += Vec2::new(pad.value(Axis::LeftStickX), pad.value(Axis::LeftStickY));
                buttons = buttons | Buttons::new(pad.is_pressed(Button::East), pad.is_pressed(Button::South));
            }
        }
        (stick.clamp_length_max(1.0), buttons)
    }
}
