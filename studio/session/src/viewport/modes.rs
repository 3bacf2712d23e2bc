//! Ways to see what a picture is made from.

use crate::Session;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Lit,
    Direct,
    Bounce,
    Albedo,
    Normals,
    FalseColor,
}

impl Mode {
    /// Each with its name in a menu.
    pub(super) const ALL: [(&str, Self); 6] = [
        ("Lit", Self::Lit),
        ("Direct light", Self::Direct),
        ("Bounce light", Self::Bounce),
        ("Albedo", Self::Albedo),
        ("Normals", Self::Normals),
        ("False-colour exposure", Self::FalseColor),
    ];

    pub(super) fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    pub(super) fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()].1
    }
}

impl Session {
    pub fn view_mode(&self) -> Mode {
        self.viewport.choices.mode
    }
}
