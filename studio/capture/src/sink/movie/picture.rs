//! The video track: sRGB code values to limited-range BT.709, tagged as such.

use ffmpeg_next::format::Pixel;
use ffmpeg_next::format::context::Output;
use ffmpeg_next::software::scaling::{self, Flags};
use ffmpeg_next::{Rational, color, encoder, ffi, frame, threading};

use super::track::{Track, find_encoder};
use super::{Recipe, dictionary};
use crate::{Cause, Settings};

/// Short enough to scrub in an editor.
const SECONDS_BETWEEN_KEY_FRAMES: u32 = 2;

pub(super) struct PictureTrack {
    encoder: encoder::video::Encoder,
    track: Track,
    converter: scaling::Context,
    rgba: frame::Video,
}

impl PictureTrack {
    pub(super) fn add(output: &mut Output, recipe: &Recipe, settings: &Settings) -> Result<Self, Cause> {
        let Settings { width, height, frame_rate: (numerator, denominator), .. } = *settings;
        let rate = Rational(numerator as i32, denominator as i32);
        let (codec, encoder) = find_encoder(recipe.video_encoder, output)?;
        let mut encoder = encoder.video()?;
        encoder.set_width(width);
        encoder.set_height(height);
        encoder.set_aspect_ratio((1, 1));
        encoder.set_format(recipe.pixel);
        encoder.set_time_base(rate.invert());
        encoder.set_frame_rate(Some(rate));
        encoder.set_gop(numerator.div_ceil(denominator) * SECONDS_BETWEEN_KEY_FRAMES);
        encoder.set_colorspace(color::Space::BT709);
        encoder.set_color_primaries(color::Primaries::BT709);
        encoder.set_color_transfer_characteristic(color::TransferCharacteristic::BT709);
        encoder.set_color_range(color::Range::MPEG);
        encoder.set_threading(threading::Config::kind(threading::Type::Frame));
        let encoder = encoder.open_as_with(codec, dictionary(recipe.video_options)).map_err(|error| {
            Cause::Encoder(format!("{} refuses {width}x{height} at {rate} fps ({error})", recipe.video_encoder))
        })?;

        let mut stream = output.add_stream_with(&encoder)?;
        stream.set_time_base(rate.invert());
        stream.set_avg_frame_rate(rate);
        let track = Track { index: stream.index(), time_base: rate.invert() };
        let converter = bt709_converter(width, height, recipe.pixel)?;
        Ok(Self { encoder, track, converter, rgba: frame::Video::new(Pixel::RGBA, width, height) })
    }

    pub(super) fn write(&mut self, output: &mut Output, index: i64, rgba: &[u8]) -> Result<(), Cause> {
        let (row_length, stride) = (self.rgba.width() as usize * 4, self.rgba.stride(0));
        for (to, from) in self.rgba.data_mut(0).chunks_mut(stride).zip(rgba.chunks_exact(row_length)) {
            to[..row_length].copy_from_slice(from);
        }
        // A new frame each time, since the encoder may still hold the last one.
        let mut converted = frame::Video::empty();
        self.converter.run(&self.rgba, &mut converted)?;
        converted.set_pts(Some(index));
        self.encoder.send_frame(&converted)?;
        self.track.drain(&mut self.encoder, output)
    }

    pub(super) fn finish(&mut self, output: &mut Output) -> Result<(), Cause> {
        self.encoder.send_eof()?;
        self.track.drain(&mut self.encoder, output)
    }
}

/// swscale assumes BT.601 unless told, and ffmpeg-next has no safe call for telling it.
#[allow(unsafe_code)]
fn bt709_converter(width: u32, height: u32, pixel: Pixel) -> Result<scaling::Context, Cause> {
    const UNITY: i32 = 1 << 16;
    let flags = Flags::BILINEAR | Flags::ACCURATE_RND | Flags::FULL_CHR_H_INP;
    let mut converter = scaling::Context::get(Pixel::RGBA, width, height, pixel, width, height, flags)?;
    // SAFETY: the context is live and not shared, and the coefficients are a static table of FFmpeg's.
    let status = unsafe {
        let bt709 = ffi::sws_getCoefficients(ffi::SWS_CS_ITU709);
        ffi::sws_setColorspaceDetails(converter.as_mut_ptr(), bt709, 1, bt709, 0, 0, UNITY, UNITY)
    };
    if status < 0 { Err(Cause::Encoder("FFmpeg cannot convert to BT.709".into())) } else { Ok(converter) }
}
