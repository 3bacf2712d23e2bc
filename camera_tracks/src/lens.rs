//! A lens on a sensor, at one moment.

use serde::{Deserialize, Serialize};

/// A lens at one moment. The sensor's width is fitted to the picture's. The default is 35 mm on full frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lens {
    /// Millimetres.
    pub focal_length: f32,
    /// Millimetres.
    pub sensor_width: f32,
    /// Metres to the near clip plane.
    pub near: f32,
    /// Metres to the far clip plane.
    pub far: f32,
    /// `None` keeps everything sharp.
    pub f_stop: Option<f32>,
    /// Metres along the view axis to the plane of focus.
    pub focus_distance: f32,
}

impl Default for Lens {
    fn default() -> Self {
        Self { focal_length: 35.0, sensor_width: 36.0, near: 0.1, far: 1000.0, f_stop: None, focus_distance: 10.0 }
    }
}

impl Lens {
    /// Half the picture's width at a distance of one metre.
    pub fn half_width(&self) -> f32 {
        self.sensor_width / (2.0 * self.focal_length)
    }

    /// Radians.
    pub fn horizontal_fov(&self) -> f32 {
        2.0 * self.half_width().atan()
    }
}
