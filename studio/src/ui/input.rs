//! The window's events, in the terms of a canvas.

use std::time::{Duration, Instant};

use backlot_session::Chord;
use backlot_session::canvas::{Button, Cursor, Modifiers, Motion, Pointer};
use fyrox::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use fyrox::keyboard::{Key, PhysicalKey};
use fyrox::platform::modifier_supplement::KeyEventExtModifierSupplement;
use fyrox::window::CursorIcon;
use glam::{Vec2, vec2};

const DOUBLE_CLICK: Duration = Duration::from_millis(400);
/// Of a touchpad's scrolling.
const PIXELS_A_NOTCH: f32 = 50.0;

pub enum Input {
    /// From the window's top left.
    Pointer(Pointer),
    Key {
        chord: Chord,
        is_repeat: bool,
    },
    /// All that the text field now holds.
    Typed(String),
}

#[derive(Default)]
pub(super) struct Devices {
    pub position: Vec2,
    modifiers: Modifiers,
    held: Vec<Button>,
    first_click: Option<(Button, Vec2, Instant)>,
}

impl Devices {
    pub fn is_dragging(&self) -> bool {
        !self.held.is_empty()
    }

    /// Events carry no time, so a slow frame between two clicks would part a double click.
    pub fn discount(&mut self, busy: Duration) {
        self.first_click.iter_mut().for_each(|(.., time)| *time += busy);
    }

    pub fn read(&mut self, event: &WindowEvent, scale: f32) -> Option<Input> {
        let motion = match event {
            WindowEvent::ModifiersChanged(modifiers) => {
                let state = modifiers.state();
                let control = state.control_key() || (cfg!(target_os = "macos") && state.super_key());
                self.modifiers = Modifiers { control, shift: state.shift_key(), alt: state.alt_key() };
                // A drag snaps, or stops snapping, without waiting for the mouse.
                self.is_dragging().then_some(Motion::Move)?
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if event.state.is_pressed() => {
                let chord = Chord { modifiers: self.modifiers, ..name_of(event)?.parse().ok()? };
                return Some(Input::Key { chord, is_repeat: event.repeat });
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.position = vec2(position.x as f32, position.y as f32) / scale;
                Motion::Move
            }
            WindowEvent::CursorLeft { .. } if !self.is_dragging() => Motion::Leave,
            WindowEvent::Focused(false) if self.is_dragging() => {
                self.held.clear();
                Motion::Cancel
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(x, y), .. } => Motion::Wheel(vec2(*x, *y)),
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
                Motion::Wheel(vec2(pixels.x as f32, pixels.y as f32) / scale / PIXELS_A_NOTCH)
            }
            WindowEvent::MouseInput { state, button, .. } => self.click(*button, state.is_pressed())?,
            _ => return None,
        };
        Some(Input::Pointer(Pointer { motion, position: self.position, modifiers: self.modifiers }))
    }

    fn click(&mut self, button: MouseButton, is_pressed: bool) -> Option<Motion> {
        let button = match button {
            MouseButton::Left => Button::Left,
            MouseButton::Middle => Button::Middle,
            MouseButton::Right => Button::Right,
            _ => return None,
        };
        self.held.retain(|held| *held != button);
        if !is_pressed {
            return Some(Motion::Release(button));
        }
        self.held.push(button);
        let is_second = self.first_click.take().is_some_and(|(first, position, time)| {
            first == button && position.distance(self.position) < 4.0 && time.elapsed() < DOUBLE_CLICK
        });
        self.first_click = (!is_second).then(|| (button, self.position, Instant::now()));
        Some(Motion::Press { button, clicks: if is_second { 2 } else { 1 } })
    }
}

/// On a keyboard with another alphabet, a key goes by the Latin letter in its place.
fn name_of(event: &KeyEvent) -> Option<String> {
    match (event.key_without_modifiers(), event.physical_key) {
        (Key::Named(name), _) => Some(format!("{name:?}").trim_start_matches("Arrow").into()),
        (Key::Character(text), _) if text.is_ascii() => Some(text.into()),
        (_, PhysicalKey::Code(code)) => Some(format!("{code:?}").strip_prefix("Key")?.into()),
        _ => None,
    }
}

pub(super) fn icon_of(cursor: Cursor) -> CursorIcon {
    match cursor {
        Cursor::Arrow => CursorIcon::Default,
        Cursor::Hand => CursorIcon::Pointer,
        Cursor::Sideways => CursorIcon::EwResize,
        Cursor::UpDown => CursorIcon::NsResize,
        Cursor::Cross => CursorIcon::Crosshair,
        Cursor::Text => CursorIcon::Text,
        Cursor::Grabbing => CursorIcon::Grabbing,
    }
}
