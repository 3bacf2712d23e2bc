//! The 3D view: looking around, picking, gizmos, rails, posing and piloting.
//!
//! The window draws the picture of each of [`Session::panes`]. Everything over those pictures is drawn here.

mod actions;
mod angles;
mod eye;
mod fixtures;
mod flight;
mod framing;
mod free_camera;
mod gestures;
mod gizmo;
mod icons;
mod laying;
mod menus;
mod modes;
mod movable;
mod overlay;
mod pad;
mod pane;
mod panel;
mod path;
mod picking;
mod pilot;
mod placing;
mod posing;
mod rails;
mod scenery;
mod sharpness;
mod stage;
mod steering;

use std::sync::Arc;

use backlot_timeline::Cutscene;
use glam::Vec2;

pub(crate) use actions::ACTIONS;
pub use eye::Eye;
pub use free_camera::FreeCamera;
pub use gizmo::Handle;
pub use modes::Mode;
pub use pad::{Pad, PadAxis, PadButton, PadEvent};
pub use pane::{Pane, PaneKind};
pub use sharpness::Sharpness;
pub use steering::{Heading, Sticks};

use crate::Session;
use crate::panel::Behaviour;

pub(crate) const BEHAVIOUR: Behaviour =
    Behaviour { draw: panel::draw, pointer: gestures::pointer, receive: placing::receive };

#[derive(Default)]
pub(crate) struct Viewport {
    size: Vec2,
    free: FreeCamera,
    /// Whether the free view has been put somewhere worth keeping.
    is_placed: bool,
    /// The camera that the shot view is locked to, in place of the edit.
    through: Option<String>,
    choices: Choices,
    gesture: Option<gestures::Gesture>,
    helm: steering::Helm,
    pilot: Option<pilot::Pilot>,
    scenery: scenery::Scenery,
    /// The compilation that the rest was last brought up to date with.
    seen: Option<Arc<Cutscene>>,
}

/// What the toolbar sets. None of it is in the file.
#[derive(Clone, Copy)]
struct Choices {
    layout: Layout,
    is_draft: bool,
    mode: Mode,
    tool: gizmo::Tool,
    own_axes: bool,
    snaps: bool,
    steps: gizmo::Steps,
    shows_joints: bool,
    shows_markers: bool,
    thirds: bool,
    safe_areas: bool,
    /// The aspect to mask the shot down to.
    letterbox: Option<f32>,
    /// The aspect of the screen that the shot is tried on, in place of the one it was composed for.
    screen: Option<f32>,
    /// Seconds.
    smoothing: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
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
            tool: gizmo::Tool::Move,
            own_axes: false,
            snaps: false,
            steps: gizmo::Steps { metres: 0.25, degrees: 15.0, scale: 0.1 },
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

impl Session {
    /// Whether the pictures are to be drawn with no shadows or effects.
    pub fn is_draft(&self) -> bool {
        self.viewport.choices.is_draft
    }

    pub fn free_camera(&self) -> FreeCamera {
        self.viewport.free
    }

    pub fn set_free_camera(&mut self, camera: FreeCamera) {
        self.refresh_viewport();
        (self.viewport.free, self.viewport.is_placed) = (camera, true);
        self.touch();
    }

    /// Catches up with a new compilation.
    fn refresh_viewport(&mut self) {
        let Some(cutscene) = self.cutscene().cloned() else { return };
        if self.viewport.seen.replace(cutscene.clone()).is_some_and(|seen| Arc::ptr_eq(&seen, &cutscene)) {
            return;
        }
        self.gather_scenery(&cutscene);
        let is_gone = |name: &str| (0..cutscene.camera_count()).all(|camera| cutscene.camera_name(camera) != name);
        self.viewport.through.take_if(|name| is_gone(name));
        self.viewport.pilot.take_if(|pilot| is_gone(&pilot.camera));
        if let (false, Some(stage)) = (self.viewport.is_placed, self.stage()) {
            (self.viewport.free, self.viewport.is_placed) = (stage.overview(), !cutscene.roles().is_empty());
        }
    }
}
