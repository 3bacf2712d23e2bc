//! The flags that decide what a recording holds.

use crate::flags::{LanguageFlag, Quality, Size};

#[derive(Clone, Default, clap::Args)]
pub struct PictureFlags {
    /// The picture's size [default: 1920 wide, at the cutscene's aspect]
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    /// How well to draw
    #[arg(long, value_enum, default_value_t)]
    pub quality: Quality,
    /// Sub-frames in each frame of final quality [default: 16]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=4096))]
    pub samples: Option<u32>,
    /// Motion blur at final quality, from 0 (none) to 360 (a whole frame) [default: the cutscene's, or 180]
    #[arg(long, value_name = "DEGREES", value_parser = shutter_angle, allow_negative_numbers = true)]
    pub shutter: Option<f32>,
    /// See everything through this camera, in place of the edit
    #[arg(long, value_name = "NAME")]
    pub camera: Option<String>,
    #[command(flatten)]
    pub language: LanguageFlag,
}

#[derive(Clone, Default, clap::Args)]
pub struct Flags {
    #[command(flatten)]
    pub picture: PictureFlags,
    /// The video's codec [default: h264 in an .mp4, prores in a .mov, vp9 in a .webm]
    #[arg(long, value_enum)]
    pub codec: Option<Codec>,
    /// The constant rate factor: lower is better and larger [default: 16 for h264, 18 for h265, 22 for vp9]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=51))]
    pub crf: Option<u8>,
    /// The sound's samples a second [default: 48000]
    #[arg(long, value_name = "HZ", value_parser = clap::value_parser!(u32).range(8000..=192_000))]
    pub sample_rate: Option<u32>,
    /// Further channels of an .exr, separated by commas
    #[arg(long, value_enum, value_delimiter = ',')]
    pub passes: Vec<Pass>,
    /// Where the subtitles go [default: burnt in, unless the cutscene hides them]
    #[arg(long, value_name = "HOW", value_enum)]
    pub subtitles: Option<Subtitles>,
    /// Write the shot's name and the timecode on each frame, for a review copy
    #[arg(long)]
    pub burn_in: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Subtitles {
    /// In the picture
    Burn,
    /// As a track that a player can switch off
    Track,
    /// Nowhere
    #[value(alias = "none")]
    Off,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Codec {
    #[value(alias = "avc")]
    H264,
    #[value(alias = "hevc")]
    H265,
    Prores,
    Vp9,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Pass {
    /// Z: metres along the view's axis
    Depth,
    /// N.X, N.Y and N.Z, in world space
    #[value(alias = "normal")]
    Normals,
}

impl From<Codec> for backlot_capture::Codec {
    fn from(codec: Codec) -> Self {
        match codec {
            Codec::H264 => Self::H264,
            Codec::H265 => Self::H265,
            Codec::Prores => Self::ProRes,
            Codec::Vp9 => Self::Vp9,
        }
    }
}

fn shutter_angle(text: &str) -> Result<f32, String> {
    let degrees = text.trim().trim_end_matches('°').parse().ok();
    degrees.filter(|degrees| (0.0..=360.0).contains(degrees)).ok_or("expected degrees from 0 to 360".into())
}
