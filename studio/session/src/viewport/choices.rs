//! What the toolbar sets. None of it is in the file.

use super::moving::gizmo::{Steps, Tool};
use crate::Session;

#[derive(Clone, Copy)]
pub(super) struct Choices {
    pub layout: Layout,
    pub is_draft: bool,
    pub mode: Mode,
    pub tool: Tool,
    pub own_axes: bool,
    pub snaps: bool,
    pub steps: Steps,
    pub shows_joints: bool,
    pub shows_markers: bool,
    pub thirds: bool,
    pub safe_areas: bool,
    /// The aspect to mask the shot down to.
    pub letterbox: Option<f32>,
    /// The aspect of the screen that the shot is tried on, in place of the one it was composed for.
    pub screen: Option<f32>,
    /// Seconds.
    pub smoothing: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Free,
    Shot,
    Both,
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            layout: Layout::Both,
            is_draft: false,
            mode: Mode::Lit,
            tool: Tool::Move,
            own_axes: false,
            snaps: false,
            steps: Steps { metres: 0.25, degrees: 15.0, scale: 0.1 },
            shows_joints: false,
            shows_markers: true,
            thirds: false,
            safe_areas: false,
            letterbox: None,
            screen: None,
            smoothing: 0.3,
        }
    }
}

/// A way to see what a picture is made from.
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
    /// In the order of the enum, each with its name in a menu.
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
    /// Whether the pictures are to be drawn with no shadows or effects.
    pub fn is_draft(&self) -> bool {
        self.viewport.choices.is_draft
    }

    pub fn view_mode(&self) -> Mode {
        self.viewport.choices.mode
    }
}
