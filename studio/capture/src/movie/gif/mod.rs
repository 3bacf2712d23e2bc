//! A looping GIF from lossless frames.

mod palette;

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use image::ImageFormat;

use super::Segment;
use crate::{Cause, Settings};
use palette::{Palette, UNCHANGED};

/// Hundredths of a second. Browsers show a frame that asks for less for a whole tenth.
const SHORTEST_DELAY: u64 = 2;

pub(super) fn write(file: &Path, settings: &Settings, segments: &[Segment]) -> Result<(), Cause> {
    let (width, height) = (settings.width as u16, settings.height as u16);
    let mut encoder = Encoder::new(BufWriter::new(File::create(file)?), width, height, &[])?;
    encoder.set_repeat(Repeat::Infinite)?;
    let (mut palette, mut shown): (Option<Palette>, Vec<u8>) = (None, Vec::new());
    let (mut frames, mut shown_until) = (0, 0);
    for segment in segments {
        let end = frames + segment.frames;
        for (_, packet) in segment.pictures(settings.frame_rate)?.1 {
            frames += 1;
            // Each delay ends on the hundredth nearest the frame's true end, so that the length does not drift.
            let delay = settings.samples_in(frames, 100).saturating_sub(shown_until);
            if delay < SHORTEST_DELAY && palette.is_some() {
                continue;
            }
            let delay = delay.max(SHORTEST_DELAY);
            shown_until += delay;

            let picture = image::load_from_memory_with_format(packet.data().unwrap_or_default(), ImageFormat::Png);
            let picture = picture.map_err(|_| segment.cut_short())?.into_rgb8();
            if picture.dimensions() != (settings.width, settings.height) {
                return Err(segment.cut_short());
            }
            let pixels = picture.as_raw().as_chunks().0;
            let kept = palette.take().and_then(|mut palette| palette.suits(pixels).then_some(palette));
            if kept.is_none() {
                shown = vec![UNCHANGED; pixels.len()];
            }
            let palette = palette.insert(kept.unwrap_or_else(|| Palette::choose(pixels)));
            let changes = palette.dither(pixels, width.into()).zip(&mut shown);
            let changes = changes.map(|(new, old)| if std::mem::replace(old, new) == new { UNCHANGED } else { new });
            encoder.write_frame(&Frame {
                buffer: changes.collect::<Vec<_>>().into(),
                palette: Some(palette.table()),
                transparent: Some(UNCHANGED),
                dispose: DisposalMethod::Keep,
                delay: delay.min(u16::MAX.into()) as u16,
                width,
                height,
                ..Frame::default()
            })?;
        }
        if frames != end {
            return Err(segment.cut_short());
        }
    }
    encoder.into_inner()?.into_inner().map_err(|error| Cause::Io(error.into_error()))?;
    Ok(())
}

impl From<EncodingError> for Cause {
    fn from(error: EncodingError) -> Self {
        match error {
            EncodingError::Io(error) => Self::Io(error),
            other => Self::Encoder(other.to_string()),
        }
    }
}
