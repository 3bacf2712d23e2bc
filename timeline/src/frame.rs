//! Everything that a player needs to show one moment.

use backlot_camera_tracks::Lens;
use glam::{Quat, Vec3, Vec4};

use crate::{RoleFrame, Time, Transform};

/// What [`evaluate`](crate::evaluate) fills. Keep one and reuse it, so that nothing is allocated.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// The playhead.
    pub time: Time,
    pub camera: CameraFrame,
    /// One for each of [`Cutscene::roles`](crate::Cutscene::roles).
    pub roles: Vec<RoleFrame>,
    /// One for each of [`Cutscene::lights`](crate::Cutscene::lights).
    pub lights: Vec<LightFrame>,
    /// An index into [`Cutscene::worlds`](crate::Cutscene::worlds), if it has any. What is not in it is hidden or off.
    pub world: Option<usize>,
    #[doc(hidden)]
    pub vistas: Vec<crate::vista::VistaFrame>,
    #[doc(hidden)]
    pub sky: Sky,
    #[doc(hidden)]
    pub air: crate::Air,
    pub look: Look,
    #[doc(hidden)]
    pub treatment: crate::treatment::Treatment,
    /// Where [`Frame::move_to`] has put the cutscene's origin.
    #[doc(hidden)]
    pub origin: Transform,
}

impl Frame {
    /// Takes a frame that was just evaluated from the cutscene's space to the world's. `origin` has no scale.
    #[doc(hidden)]
    pub fn move_to(&mut self, origin: &Transform) {
        if *origin == Transform::IDENTITY {
            return;
        }
        self.origin = *origin;
        let roles = self.roles.iter_mut().map(|role| (&mut role.transform.translation, &mut role.transform.rotation));
        let lights = self.lights.iter_mut().map(|light| (&mut light.position, &mut light.rotation));
        let camera = (&mut self.camera.position, &mut self.camera.rotation);
        for (position, rotation) in roles.chain(lights).chain([camera]) {
            (*position, *rotation) = (origin.transform_point(*position), origin.rotation * *rotation);
        }
        self.air.move_to(origin);
        self.vistas.iter_mut().for_each(|vista| vista.move_to(origin));
    }
}

/// The view, after cuts and blends.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CameraFrame {
    /// An index for [`Cutscene::camera_name`](crate::Cutscene::camera_name). In a blend, the camera being blended to.
    pub camera: usize,
    /// An index into [`Cutscene::shots`](crate::Cutscene::shots).
    pub shot: usize,
    pub position: Vec3,
    /// The camera looks down its -Z.
    pub rotation: Quat,
    pub lens: Lens,
    /// A linear RGB colour laid over the picture, and its opacity.
    pub fade: Vec4,
}

/// A light at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LightFrame {
    pub position: Vec3,
    /// The light shines down its -Z.
    pub rotation: Quat,
    /// Linear RGB.
    pub color: Vec3,
    /// Lux for a sun, candela otherwise.
    pub intensity: f32,
    /// Metres, beyond which a point or spot gives no light.
    pub range: Option<f32>,
    /// Radians from a spot's axis at which it starts to fade.
    pub inner_angle: f32,
    /// Radians from a spot's axis at which it is gone.
    pub outer_angle: f32,
    /// Metres for a point or a spot, and radians for a sun. It softens shadows and widens highlights.
    pub radius: f32,
    pub shadows: bool,
}

/// What is seen, and gives light, where there is no geometry. Colours are radiance in linear RGB.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Sky {
    #[default]
    None,
    Uniform {
        color: Vec3,
    },
    Gradient {
        zenith: Vec3,
        horizon: Vec3,
        ground: Vec3,
    },
    /// The panorama in the file that [`Cutscene::hdri`](crate::Cutscene::hdri) names.
    Hdri {
        intensity: f32,
        /// Radians about Y.
        turn: f32,
    },
    Atmosphere(crate::Daytime),
}

/// The curve from exposed radiance to what a screen can show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Tone {
    /// Khronos PBR Neutral.
    #[default]
    Neutral,
    Agx,
    /// Whatever is over 1 is cut off.
    Clip,
}

/// How the picture is exposed and developed at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Look {
    /// Stops: each one doubles the brightness.
    pub exposure: f32,
    pub tone: Tone,
    /// Whether light bounces.
    pub gi: bool,
    /// Degrees: the share of a frame, out of 360, over which a recording of final quality blurs motion.
    pub shutter_angle: f32,
}
