//! The 3D view: looking around, picking, gizmos, rails, posing and piloting.
//!
//! The window draws the picture of each of [`Session::panes`]. Everything over those pictures is drawn here.

mod actions;
mod filming;
mod gestures;
mod icons;
mod looking;
mod menus;
mod modes;
mod moving;
mod overlay;
mod panel;
mod picking;
mod stage;

use std::sync::Arc;

use backlot_timeline::Cutscene;
use glam::Vec2;

pub(crate) use actions::ACTIONS;
pub use looking::eye::Eye;
pub use looking::free_camera::FreeCamera;
pub use looking::pad::{Pad, PadAxis, PadButton, PadEvent};
pub use looking::pane::{Pane, PaneKind};
pub use looking::sharpness::Sharpness;
pub use looking::steering::{Heading, Sticks};
pub use modes::Mode;
pub use moving::gizmo::Handle;

use self::filming::pilot::Pilot;
use self::looking::steering::Helm;
use self::moving::gizmo::{Steps, Tool};
use self::stage::scenery::Scenery;
use crate::Session;
use crate::panel::Behaviour;

pub(crate) const BEHAVIOUR: Behaviour =
    Behaviour { draw: panel::draw, pointer: gestures::pointer, receive: moving::placing::receive };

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
    helm: Helm,
    pilot: Option<Pilot>,
    scenery: Scenery,
    /// The compilation that the rest was last brought up to date with.
    seen: Option<Arc<Cutscene>>,
}

/// What the toolbar sets. None of it is in the file.
#[derive(Clone, Copy)]
struct Choices {
    layout: Layout,
    is_draft: bool,
    mode: Mode,
    tool: Tool,
    own_axes: bool,
    snaps: bool,
    steps: Steps,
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
