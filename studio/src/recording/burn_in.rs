//! The shot's name and the timecode, written on the frames of a review copy.

use std::sync::Arc;

use backlot_render::{Fonts, Overlay, TextStyle};
use backlot_timeline::{Cutscene, FrameRate};
use glam::Vec2;

use super::{Slate, timecode};

/// From the picture's edges, as a share of it.
const INSET: f32 = 0.01;

pub struct BurnIn {
    slates: Vec<Slate>,
    rate: FrameRate,
    fonts: Fonts,
    style: Arc<TextStyle>,
}

impl BurnIn {
    pub fn new(cutscene: &Cutscene) -> Self {
        let mut style = TextStyle::default();
        (style.size, style.width, style.background) = (0.036, 0.45, [0, 0, 0, 170]);
        let (rate, fonts) = (cutscene.frame_rate(), Fonts::new(cutscene.language()));
        Self { slates: Slate::all(cutscene), rate, fonts, style: style.into() }
    }

    /// In the top corners, clear of subtitles.
    pub fn overlays(&self, frame: i64) -> impl Iterator<Item = Overlay> {
        let shot = self.slates.iter().rfind(|slate| slate.frames.start <= frame).map(|slate| (slate.label(), 0.0));
        let time = (format!("{}   {frame:04}", timecode(self.rate, frame)), 1.0);
        shot.into_iter().chain([time]).map(|(text, side)| {
            let mut overlay = Overlay::text(text, self.style.clone(), &self.fonts);
            overlay.pivot = Vec2::new(side, 0.0);
            overlay.position = INSET + overlay.pivot * (1.0 - 2.0 * INSET);
            overlay
        })
    }
}
