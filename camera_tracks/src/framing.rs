//! The shape of the picture, and what happens on a screen of another shape.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::error::in_range;
use crate::{Error, Lens};

/// The shape that shots are composed for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Framing {
    /// Width over height. With none, the picture fills any screen and keeps its width, whatever `fit` says.
    pub aspect: Option<f32>,
    pub fit: Fit,
}

/// How the composed picture meets a screen of another shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Fit {
    /// Exactly the composed picture, between black bars.
    #[default]
    Letterbox,
    /// All of the composed picture, and more of the world in place of bars.
    Expand,
    /// Nothing outside the composed picture, whose edges are cut off.
    Crop,
    /// The composed width, at any height.
    Width,
    /// The composed height, at any width.
    Height,
}

/// The part of a screen that shows the camera's view.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Picture {
    /// A centred share of the screen's width and height. The rest is black.
    pub size: Vec2,
    /// Radians, from the top of the picture to its bottom.
    pub vertical_fov: f32,
    /// The picture's width over its height.
    pub aspect: f32,
}

impl Framing {
    /// Composes for `aspect`, a width over a height, or with `None` for whatever the screen is.
    pub fn new(aspect: Option<f32>, fit: Fit) -> Self {
        Self { aspect, fit }
    }

    /// The aspect that subjects are placed for: 16:9 unless one is given.
    pub fn composed_aspect(&self) -> f32 {
        self.aspect.unwrap_or(16.0 / 9.0)
    }

    /// What a lens shows on a screen of this width over height.
    pub fn picture(&self, screen_aspect: f32, lens: &Lens) -> Picture {
        let composed = self.aspect.unwrap_or(screen_aspect);
        let (keeping_height, keeping_width) = (lens.half_width() / composed, lens.half_width() / screen_aspect);
        let (half_height, aspect) = match self.fit {
            Fit::Letterbox => (keeping_height, composed),
            Fit::Expand => (keeping_height.max(keeping_width), screen_aspect),
            Fit::Crop => (keeping_height.min(keeping_width), screen_aspect),
            Fit::Width => (keeping_width, screen_aspect),
            Fit::Height => (keeping_height, screen_aspect),
        };
        let size = Vec2::new(aspect / screen_aspect, screen_aspect / aspect).min(Vec2::ONE);
        Picture { size, vertical_fov: 2.0 * half_height.atan(), aspect }
    }

    /// Checks a framing that was deserialized.
    pub fn validate(&self) -> Result<(), Error> {
        in_range(self.aspect.is_none_or(|aspect| (0.01..=100.0).contains(&aspect)), "the aspect ratio")
    }
}

impl Picture {
    /// Where a point in the camera's space lands on the screen, from (0, 0) at the top left to (1, 1) at the bottom
    /// right. `None` if it is behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let half_height = -point.z * (self.vertical_fov / 2.0).tan();
        let from_centre = Vec2::new(point.x / self.aspect, -point.y) / half_height;
        (point.z < 0.0).then(|| 0.5 + 0.5 * from_centre * self.size)
    }
}
