//! One PNG or EXR file a frame.

use std::fs;
use std::io::Cursor;
use std::path::PathBuf;

use exr::prelude::{Encoding, Image, SpecificChannels, Vec2, WritableImage};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

use super::{Picture, Sink};
use crate::naming::Name;
use crate::{Cause, Settings};

pub(super) struct Stills {
    pub(super) folder: PathBuf,
    pub(super) name: Name,
    pub(super) settings: Settings,
}

impl Sink for Stills {
    fn write(&mut self, frame: i64, picture: &Picture) -> Result<(), Cause> {
        let Settings { width, height, .. } = self.settings;
        let bytes = match picture {
            Picture::Srgb(rgba) => png(rgba, width, height),
            Picture::Linear(rgba) => exr(rgba, width as usize, height as usize),
        }?;
        Ok(fs::write(self.folder.join(self.name.of_frame(frame)), bytes)?)
    }

    fn finish(self: Box<Self>) -> Result<(), Cause> {
        Ok(())
    }
}

fn png(rgba: &[u8], width: u32, height: u32) -> Result<Vec<u8>, Cause> {
    let mut rgb = Vec::with_capacity(rgba.len() / 4 * 3);
    for pixel in rgba.chunks_exact(4) {
        rgb.extend_from_slice(&pixel[..3]);
    }
    let mut bytes = Vec::new();
    PngEncoder::new_with_quality(&mut bytes, CompressionType::Fast, FilterType::Adaptive)
        .write_image(&rgb, width, height, ExtendedColorType::Rgb8)
        .map_err(|error| Cause::Encoder(error.to_string()))?;
    Ok(bytes)
}

/// ZIP scan lines in order: lossless, read by every compositor, and the same bytes on every run.
fn exr(rgba: &[f32], width: usize, height: usize) -> Result<Vec<u8>, Cause> {
    let channels = SpecificChannels::rgb(|Vec2(x, y): Vec2<usize>| {
        let pixel = &rgba[(y * width + x) * 4..];
        (pixel[0], pixel[1], pixel[2])
    });
    let mut bytes = Cursor::new(Vec::new());
    Image::from_encoded_channels((width, height), Encoding::SMALL_LOSSLESS, channels)
        .write()
        .non_parallel()
        .to_buffered(&mut bytes)
        .map_err(|error| Cause::Encoder(error.to_string()))?;
    Ok(bytes.into_inner())
}
