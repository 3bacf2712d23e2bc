//! What the mouse does.

use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    pub motion: Motion,
    /// Outside the panel when a drag has left it.
    pub position: Vec2,
    pub modifiers: Modifiers,
}

/// From a press until its release, every event goes to the panel that was pressed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    /// `clicks` is 2 for the second press of a double click.
    Press {
        button: Button,
        clicks: u8,
    },
    /// With or without a button held.
    Move,
    Release(Button),
    /// In notches; away from the user and to the left are positive.
    Wheel(Vec2),
    Leave,
    /// The drag is given up, as by Escape. No release follows.
    Cancel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Middle,
    Right,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Modifiers {
    pub control: bool,
    pub shift: bool,
    pub alt: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cursor {
    #[default]
    Arrow,
    Hand,
    Sideways,
    UpDown,
    Cross,
    Text,
    Grabbing,
}

impl Pointer {
    pub fn new(motion: Motion, position: Vec2) -> Self {
        Self { motion, position, modifiers: Modifiers::default() }
    }
}
