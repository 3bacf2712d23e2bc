//! A cutscene's treatment as a picture takes it, with the files and shaders that it names.

mod kit;
mod own;

use backlot_timeline::treatment::Treatment;
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use glam::Affine3A;

pub use kit::{Kit, KitItem};
pub(crate) use own::{OwnShaders, Running, VALUES};

use crate::Setup;

/// The default changes nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Styling {
    pub frame: Treatment,
    pub kit: Kit,
    /// The node of each role that the frame counts.
    pub roles: Vec<Handle<Node>>,
    /// From the cutscene's space to the scene's.
    pub origin: Affine3A,
    /// The same moment in the shot that the frame's transition is leaving.
    pub outgoing: Option<Box<Setup>>,
}

impl Setup {
    /// That of the shot which a dissolve or a wipe is leaving, if one is under way.
    pub(crate) fn outgoing(&self) -> Option<Self> {
        let Self { framing, exposure, quality, channel, .. } = *self;
        Some(Self { framing, exposure, quality, channel, ..Self::clone(self.styling.outgoing.as_ref()?) })
    }
}
