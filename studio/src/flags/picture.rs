//! The values of `--size` and `--quality`.

use std::str::FromStr;

use backlot_render::Setup;
use backlot_timeline::Cutscene;
use glam::UVec2;

/// Every graphics card can draw this many pixels each way.
const LARGEST_SIDE: u32 = 8192;

#[derive(Clone, Copy, Debug)]
pub struct Size(pub UVec2);

impl Size {
    /// With an even height, as video needs.
    pub fn at_aspect_of(cutscene: &Cutscene, width: u32) -> Self {
        let pairs = (width as f32 / cutscene.framing().composed_aspect() / 2.0).round() as u32;
        Self(UVec2::new(width, (2 * pairs).clamp(2, LARGEST_SIDE)))
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=LARGEST_SIDE).contains(side));
        let sides =
            text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
        sides.map(Self).ok_or(format!("expected a width and a height from 1 to {LARGEST_SIDE}, such as 1280x720"))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Quality {
    /// Textures and simple light, for blocking
    Draft,
    /// What the game shows
    #[default]
    Preview,
    /// Adds anti-aliasing and motion blur
    Final,
}

impl Quality {
    pub fn applied_to(self, setup: &Setup) -> Setup {
        let mut setup = setup.clone();
        setup.quality =
            if self == Self::Draft { backlot_render::Quality::Draft } else { backlot_render::Quality::Preview };
        setup
    }
}
