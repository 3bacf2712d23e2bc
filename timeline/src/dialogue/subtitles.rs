use glam::{Vec3, Vec4};
use serde::{Deserialize, Serialize};

/// How subtitles are drawn. Colours are linear RGB.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SubtitleStyle {
    /// Whether they are drawn unless a game or a command says otherwise.
    pub shown: bool,
    /// Files, in order of preference, named as a [`Sound`](crate::Sound)'s is.
    pub fonts: Vec<String>,
    /// An em, as a share of the picture's shorter side.
    pub size: f32,
    /// The longest row, as a share of the picture's width.
    pub width: f32,
    /// The room below the last row, as a share of the picture's height.
    pub margin: f32,
    pub color: Vec3,
    /// Ems.
    pub outline: f32,
    pub outline_color: Vec3,
    /// The colour and opacity of the box behind the text.
    pub background: Vec4,
}

impl Default for SubtitleStyle {
    fn default() -> Self {
        Self {
            shown: true,
            fonts: Vec::new(),
            size: Self::SIZE as f32,
            width: Self::WIDTH as f32,
            margin: Self::MARGIN as f32,
            color: Vec3::ONE,
            outline: Self::OUTLINE as f32,
            outline_color: Vec3::ZERO,
            background: Vec4::ZERO,
        }
    }
}

#[doc(hidden)]
impl SubtitleStyle {
    pub const SIZE: f64 = 0.05;
    pub const WIDTH: f64 = 0.8;
    pub const MARGIN: f64 = 0.05;
    pub const OUTLINE: f64 = 0.09;

    pub(super) fn is_valid(&self) -> bool {
        [self.size, self.width, self.margin, self.outline].iter().all(|share| (0.0..=1.0).contains(share))
            && self.color.is_finite()
            && self.outline_color.is_finite()
            && self.background.is_finite()
    }
}
