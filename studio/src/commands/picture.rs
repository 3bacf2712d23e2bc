//! What the commands that draw share: their size and quality, and the way to a file.

use std::str::FromStr;

use backlot_capture::{Pixels, Recorder};
use backlot_render::Setup;
use backlot_timeline::Cutscene;
use glam::UVec2;

use crate::failure::Failure;
use crate::graphics::{Graphics, Offscreen};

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

/// Gives the picture that was last exposed to the recorder: as radiance, or developed into `picture`.
pub fn record_picture(
    graphics: &mut Graphics,
    setup: &Setup,
    picture: &Offscreen,
    recorder: &mut Recorder,
    frame: i64,
) -> Result<(), Failure> {
    let (pipeline, mut gpu) = graphics.parts();
    if recorder.format().pixels() == Some(Pixels::Linear) {
        return Ok(recorder.write_linear_frame(frame, pipeline.radiance(setup, picture.size)?, Vec::new())?);
    }
    pipeline.develop(&mut gpu, setup, &picture.buffer, picture.viewport())?;
    Ok(recorder.write_frame(frame, picture.pixels()?)?)
}
