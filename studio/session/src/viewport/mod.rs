//! The 3D view: looking around, picking, gizmos, rails, posing and piloting.
//!
//! The window draws the picture of each of [`Session::panes`]. Everything over those pictures is drawn here.

mod actions;
mod choices;
mod filming;
mod gestures;
mod icons;
mod looking;
mod menus;
mod moving;
mod overlay;
mod panel;
mod picking;
mod stage;

use std::sync::Arc;

use backlot_timeline::Cutscene;
use glam::Vec2;

pub(crate) use actions::ACTIONS;
pub use choices::Mode;
pub(crate) use filming::laying::camera_from_view;
pub use looking::eye::Eye;
pub use looking::free_camera::FreeCamera;
pub use looking::pad::{Pad, PadAxis, PadButton, PadEvent};
pub use looking::pane::{Pane, PaneKind};
pub use looking::sharpness::Sharpness;
pub use looking::steering::{Heading, Sticks};
pub use moving::gizmo::Handle;

use self::choices::{Choices, Layout};
use self::filming::pilot::Pilot;
use self::looking::steering::Helm;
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

impl Session {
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
