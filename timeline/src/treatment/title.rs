//! Words and logos over the picture.

use std::sync::Arc;

use backlot_camera_tracks::Ease;
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::keyed::keyed;
use crate::Time;

/// What stays the same about a title.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub text: String,
    pub font: Option<Arc<str>>,
    /// Shown in place of the text.
    pub image: Option<Arc<str>>,
    /// The height of the letters or of the image, as a share of the picture's shorter side.
    pub size: f32,
    pub align: Alignment,
    /// The share of the picture's width at which lines break.
    pub wrap: f32,
    /// Added between letters, as a share of their height.
    pub spacing: f32,
    /// Linear RGB, as the next is.
    pub color: Vec3,
    /// What covers the picture behind it.
    pub background: Option<Vec3>,
    /// The width of a dark edge, as a share of the letters' height.
    pub outline: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Alignment {
    Left,
    Centre,
    Right,
}

keyed! {
    Placing, PlacingTrack {
        /// From (0, 0) at the picture's top left to (1, 1) at its bottom right.
        position: Vec2 = -100.0, 100.0;
        scale: f32 = 0.0, 100.0;
        opacity: f32 = 0.0, 1.0;
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Title {
    pub card: Arc<Card>,
    /// Its opacity includes the fades.
    pub placing: Placing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TitleTrack {
    pub at: Time,
    pub length: Time,
    pub fade_in: Time,
    pub fade_out: Time,
    pub card: Arc<Card>,
    pub placing: PlacingTrack,
}

impl TitleTrack {
    pub(super) fn sample(&self, time: Time, is_active: bool) -> Title {
        let (gone, left) = (time - self.at, self.at + self.length - time);
        let is_up = is_active && gone >= Time::ZERO && left > Time::ZERO;
        let shown = if is_up { gone.share_of(self.fade_in).min(left.share_of(self.fade_out)) } else { 0.0 };
        let mut placing = self.placing.sample(time.seconds());
        placing.opacity *= Ease::Smooth.apply(shown) as f32;
        Title { card: self.card.clone(), placing }
    }

    pub(super) fn is_valid(&self) -> bool {
        let Card { size, wrap, spacing, color, background, outline, .. } = *self.card;
        [self.at, self.length, self.fade_in, self.fade_out].into_iter().all(Time::is_within_limit)
            && [size, wrap, spacing.abs(), outline].iter().all(|share| (0.0..=2.0).contains(share))
            && color.is_finite()
            && background.is_none_or(Vec3::is_finite)
            && self.placing.validate().is_ok()
    }
}
