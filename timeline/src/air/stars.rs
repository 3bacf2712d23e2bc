//! The field of stars.

use backlot_camera_tracks::{Curve, euler_degrees};
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::{are_valid, share};
use crate::Clocks;

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stars {
    /// Over the whole sky.
    pub count: u32,
    pub seed: u64,
    pub brightness: f32,
    /// From 0 to 1.
    pub twinkle: f32,
    /// Metres to the farthest star that shows parallax.
    pub depth: f32,
    pub rotation: Quat,
    /// The clock that they twinkle by, which runs on through holds.
    pub seconds: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StarsTrack {
    pub count: u32,
    pub seed: u64,
    pub brightness: Curve<f32>,
    pub twinkle: Curve<f32>,
    pub depth: f32,
    /// Pitch, yaw and roll in degrees.
    pub rotation: Curve<Vec3>,
}

impl StarsTrack {
    pub const MOST: u32 = 200_000;

    pub(super) fn evaluate(&self, clocks: Clocks) -> Option<Stars> {
        let seconds = clocks.playhead.seconds();
        let brightness = self.brightness.sample(seconds);
        (brightness > 0.0 && self.count > 0).then(|| Stars {
            count: self.count,
            seed: self.seed,
            brightness,
            twinkle: share(&self.twinkle, seconds),
            depth: self.depth,
            rotation: euler_degrees(self.rotation.sample(seconds)),
            seconds: clocks.ambient().seconds(),
        })
    }

    pub(super) fn is_valid(&self) -> bool {
        self.count <= Self::MOST
            && self.depth.is_normal()
            && are_valid([&self.brightness, &self.twinkle])
            && are_valid([&self.rotation])
    }
}
