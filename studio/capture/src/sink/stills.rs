//! One PNG, JPEG or EXR file a frame.

use std::fs;
use std::io::Cursor;

use exr::prelude::{AnyChannel, AnyChannels, Encoding, FlatSamples, Image, WritableImage};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

use super::{Layer, Picture, Sink};
use crate::naming::Name;
use crate::staging::Folders;
use crate::{Cause, Format, Settings};

const JPEG_QUALITY: u8 = 88;

pub(super) struct Stills {
    pub(super) format: Format,
    pub(super) folders: Folders,
    pub(super) name: Name,
    pub(super) settings: Settings,
}

impl Sink for Stills {
    fn frames_kept(&self) -> i64 {
        let file = |frame: &i64| self.folders.ready.join(self.name.of_frame(*frame));
        let is_whole = |frame: &i64| file(frame).metadata().is_ok_and(|file| file.len() > 0);
        self.settings.own_frames().take_while(is_whole).count() as i64
    }

    fn write(&mut self, frame: i64, picture: &Picture) -> Result<(), Cause> {
        let Settings { width, height, .. } = self.settings;
        let bytes = match picture {
            Picture::Srgb(rgba) => eight_bit(self.format, rgba, width, height),
            Picture::Linear(rgba, layers) => exr(rgba, layers, width as usize, height as usize),
        }?;
        // Under its own name a frame is whole, whenever the process is killed.
        let growing = self.folders.work.join("frame");
        fs::write(&growing, bytes)?;
        Ok(fs::rename(growing, self.folders.ready.join(self.name.of_frame(frame)))?)
    }

    fn finish(self: Box<Self>) -> Result<(), Cause> {
        Ok(())
    }
}

fn eight_bit(format: Format, rgba: &[u8], width: u32, height: u32) -> Result<Vec<u8>, Cause> {
    let mut rgb = Vec::with_capacity(rgba.len() / 4 * 3);
    for pixel in rgba.chunks_exact(4) {
        rgb.extend_from_slice(&pixel[..3]);
    }
    let (mut bytes, color) = (Vec::new(), ExtendedColorType::Rgb8);
    let written = if format == Format::Jpeg {
        JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY).write_image(&rgb, width, height, color)
    } else {
        let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Fast, FilterType::Adaptive);
        encoder.write_image(&rgb, width, height, color)
    };
    written.map_err(|error| Cause::Encoder(error.to_string()))?;
    Ok(bytes)
}

/// ZIP scan lines in order: lossless, read by every compositor, and the same bytes on every run.
fn exr(rgba: &[f32], layers: &[Layer], width: usize, height: usize) -> Result<Vec<u8>, Cause> {
    let colors = ["R", "G", "B"].into_iter().enumerate();
    let colors = colors.map(|(index, name)| (name, rgba.chunks_exact(4).map(|pixel| pixel[index]).collect()));
    let channels = colors.chain(layers.iter().map(|layer| (layer.name, layer.values.clone())));
    let channels = channels.map(|(name, values)| AnyChannel::new(name, FlatSamples::F32(values)));
    let channels = AnyChannels::sort(channels.collect());
    let mut bytes = Cursor::new(Vec::new());
    Image::from_encoded_channels((width, height), Encoding::SMALL_LOSSLESS, channels)
        .write()
        .non_parallel()
        .to_buffered(&mut bytes)
        .map_err(|error| Cause::Encoder(error.to_string()))?;
    Ok(bytes.into_inner())
}
