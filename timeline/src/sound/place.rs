//! Sounds that come from somewhere, and are heard from the camera.

use backlot_camera_tracks::{Curve, Ease};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Cutscene, Frame, Sound, Subject};

/// The pan of a sound that is straight to one side. The far ear always hears some of it.
const WIDEST_PAN: f32 = 0.9;
/// Metres. Nearer than this, a sound moves to the middle instead of flipping from ear to ear.
const HEAD: f32 = 0.5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Place {
    /// Its role is an index into [`Cutscene::roles`].
    pub on: Option<Subject>,
    /// In the world, or from the subject along its axes.
    pub position: Curve<Vec3>,
    /// Metres within which it is at full level. Beyond, its level falls as the inverse of the distance.
    pub near: f32,
    /// Metres at which it has faded to nothing, from half as far.
    pub reach: Option<f32>,
}

impl Place {
    pub(super) fn is_valid(&self) -> bool {
        let is_distance = |metres: f32| metres.is_finite() && metres > 0.0;
        self.position.validate().is_ok() && is_distance(self.near) && self.reach.is_none_or(is_distance)
    }
}

impl Sound {
    /// Where it is in a frame of `cutscene`. `None` for one that is not placed.
    #[doc(hidden)]
    pub fn location(&self, cutscene: &Cutscene, frame: &Frame) -> Option<Vec3> {
        let place = self.shaping.place.as_ref()?;
        let position = place.position.sample(self.on_curves(frame.time));
        let Some(Subject { role, joint }) = place.on else { return Some(frame.origin.transform_point(position)) };
        let (role, posed) = (cutscene.roles().get(role)?, frame.roles.get(role)?);
        Some(match joint {
            Some(joint) if joint >= role.rig().len().min(posed.pose.len()) => return None,
            Some(joint) => {
                let joint = posed.joint_world(role.rig(), joint);
                joint.translation + joint.rotation * position
            }
            None => posed.transform.transform_point(role.middle()) + posed.transform.rotation * position,
        })
    }

    /// The gain and the pan that its place gives it, as the frame's camera hears it.
    #[doc(hidden)]
    pub fn perspective(&self, cutscene: &Cutscene, frame: &Frame) -> Option<[f32; 2]> {
        let (place, camera) = (self.shaping.place.as_ref()?, &frame.camera);
        let toward = camera.rotation.inverse() * (self.location(cutscene, frame)? - camera.position);
        let distance = toward.length();
        let left = place.reach.map_or(1.0, |reach| (2.0 - 2.0 * distance / reach).clamp(0.0, 1.0));
        let gain = place.near / distance.max(place.near) * Ease::Smooth.apply(left.into()) as f32;
        Some([gain, WIDEST_PAN * toward.x / distance.max(HEAD)]).filter(|heard| heard.iter().all(|n| n.is_finite()))
    }
}
