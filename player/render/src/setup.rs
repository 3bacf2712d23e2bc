//! What a picture needs beyond the scene's own nodes.

use std::sync::Arc;

use backlot_camera_tracks::{Framing, Lens};
use backlot_timeline::{Air, Tone};
use glam::{Quat, Vec3, Vec4};

use crate::{AirImage, Bounce, Overlay, Scenery, Sky, Stations, Styling, Vista};

/// The camera and the look of one picture.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Setup {
    /// The camera's, in the scene.
    pub position: Vec3,
    /// The camera looks down its -Z.
    pub rotation: Quat,
    /// With an f-stop, it gives depth of field.
    pub lens: Lens,
    /// How the picture fits a screen of another shape.
    pub framing: Framing,
    /// Stops. At 0, a radiance of 1 is about white.
    pub exposure: f32,
    /// The curve from exposed radiance to the screen.
    pub tone: Tone,
    /// Linear colour and opacity, laid over the finished picture.
    pub fade: Vec4,
    /// Draft is for machines that are too slow for the rest.
    pub quality: Quality,

    #[doc(hidden)]
    pub channel: Channel,
    #[doc(hidden)]
    pub sky: Sky,
    #[doc(hidden)]
    pub scenery: Scenery,
    #[doc(hidden)]
    pub stations: Stations,
    #[doc(hidden)]
    pub vistas: Vec<Vista>,
    #[doc(hidden)]
    pub world: Option<usize>,
    /// The same moment in each world that a portal shows.
    #[doc(hidden)]
    pub other_worlds: Vec<Setup>,
    #[doc(hidden)]
    pub air: Air,
    /// By their paths as the cutscene stores them.
    #[doc(hidden)]
    pub air_images: Vec<(String, Arc<AirImage>)>,
    #[doc(hidden)]
    pub styling: Styling,
    /// Drawn last, in order.
    #[doc(hidden)]
    pub overlays: Vec<Overlay>,
    #[doc(hidden)]
    pub bounce: Option<Bounce>,
}

/// How much of the pipeline runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Quality {
    /// Textures and diffuse light, with no shadows or effects.
    Draft,
    /// Everything, as a game shows it.
    #[default]
    Preview,
}

/// What surfaces show: the lit picture, or one of the things that it is made from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Channel {
    #[default]
    Lit,
    /// Only what comes straight from the lights, and what glows.
    Direct,
    /// Only the rest: the sky's light, bounce light and reflections.
    Bounce,
    /// The lit picture, with a colour for each band of exposure.
    FalseColor,
    Wireframe,
    BaseColor,
    /// In world space, after the normal map.
    Normals,
    Metallic,
    Roughness,
    Occlusion,
    Emissive,
}

impl Channel {
    /// Whether it shows light, and not a property of surfaces.
    pub(crate) fn is_light(self) -> bool {
        matches!(self, Self::Lit | Self::Direct | Self::Bounce | Self::FalseColor)
    }
}

impl Setup {
    /// What radiance is multiplied by. Everything is drawn already exposed, so that daylight fits in half floats.
    pub(crate) fn gain(&self) -> f32 {
        if self.channel.is_light() { self.exposure.clamp(-60.0, 60.0).exp2() } else { 1.0 }
    }

    /// Whether shadows, occlusion and highlights are left out.
    pub(crate) fn is_plain(&self) -> bool {
        self.quality == Quality::Draft || !self.channel.is_light()
    }
}
