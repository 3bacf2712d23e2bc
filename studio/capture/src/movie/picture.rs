//! Encoding frames: sRGB code values to limited-range BT.709, tagged as such.

use std::path::PathBuf;

use ffmpeg_next::format::context::Output;
use ffmpeg_next::format::{self, Pixel};
use ffmpeg_next::software::scaling::{self, Flags};
use ffmpeg_next::{Rational, color, encoder, ffi, frame, threading};

use super::track::{Track, find_encoder};
use super::{Options, Segment, dictionary, url};
use crate::{Cause, Codec, Settings};

/// Short enough to scrub in an editor.
const SECONDS_BETWEEN_KEY_FRAMES: u32 = 2;
/// Each holds frames of its own, and no more are needed to keep up with the drawing.
const MOST_THREADS: usize = 8;
/// Each packet goes to the disk as it comes, so that a killed process loses only what is still in the encoder.
const AT_ONCE: Options = &[("cluster_size_limit", "0"), ("flush_packets", "1")];

/// FFmpeg's name for the encoder, the pixels that it takes and its options.
fn recipe(codec: Codec) -> (&'static str, Pixel, Options) {
    match codec {
        // Adaptive quantisation mode 3 keeps dark gradients from banding. Closed groups let an editor cut at any key frame.
        Codec::H264 => {
            ("libx264", Pixel::YUV420P, &[("preset", "veryfast"), ("crf", "16"), ("aq-mode", "3"), ("flags", "+cgop")])
        }
        // Segments must have the same headers on any machine, and no frame may refer to one past a key frame.
        Codec::H265 => (
            "libx265",
            Pixel::YUV420P,
            &[("preset", "veryfast"), ("crf", "18"), ("x265-params", "log-level=none:info=0:open-gop=0:aq-mode=3")],
        ),
        Codec::ProRes => ("prores_ks", Pixel::YUV422P10LE, &[("profile", "hq"), ("vendor", "apl0")]),
        Codec::Vp9 => (
            "libvpx-vp9",
            Pixel::YUV420P,
            &[("crf", "22"), ("b", "0"), ("deadline", "good"), ("cpu-used", "4"), ("row-mt", "1")],
        ),
        Codec::Lossless => ("png", Pixel::RGB24, &[("compression_level", "1"), ("pred", "sub")]),
    }
}

pub(crate) struct SegmentWriter {
    path: PathBuf,
    output: Output,
    encoder: encoder::video::Encoder,
    track: Track,
    converter: scaling::Context,
    rgba: frame::Video,
    frames: i64,
}

impl SegmentWriter {
    pub(crate) fn create(path: PathBuf, codec: Codec, settings: &Settings) -> Result<Self, Cause> {
        let Settings { width, height, frame_rate: (numerator, denominator), .. } = *settings;
        let (rate, (name, pixel, options)) = (Rational(numerator as i32, denominator as i32), recipe(codec));
        let mut output = format::output_as(&url(&path)?, "matroska")?;
        let (codec, encoder) = find_encoder(name)?;
        let mut encoder = encoder.video()?;
        encoder.set_width(width);
        encoder.set_height(height);
        encoder.set_aspect_ratio((1, 1));
        encoder.set_format(pixel);
        encoder.set_time_base(rate.invert());
        encoder.set_frame_rate(Some(rate));
        encoder.set_gop(numerator.div_ceil(denominator) * SECONDS_BETWEEN_KEY_FRAMES);
        let mut threads = threading::Config::kind(threading::Type::Frame);
        threads.count = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
        encoder.set_threading(threads);
        if pixel != Pixel::RGB24 {
            encoder.set_colorspace(color::Space::BT709);
            encoder.set_color_primaries(color::Primaries::BT709);
            encoder.set_color_transfer_characteristic(color::TransferCharacteristic::BT709);
            encoder.set_color_range(color::Range::MPEG);
        }
        let mut options = dictionary(options);
        if let Some(factor) = settings.rate_factor {
            options.set("crf", &factor.to_string());
        }
        let encoder = encoder
            .open_as_with(codec, options)
            .map_err(|error| Cause::Encoder(format!("{name} refuses {width}x{height} at {rate} fps ({error})")))?;

        let mut stream = output.add_stream_with(&encoder)?;
        stream.set_time_base(rate.invert());
        stream.set_avg_frame_rate(rate);
        let track = Track { index: stream.index(), time_base: rate.invert() };
        output.write_header_with(dictionary(AT_ONCE))?;
        let (converter, rgba) = (bt709_converter(width, height, pixel)?, frame::Video::new(Pixel::RGBA, width, height));
        Ok(Self { path, output, encoder, track, converter, rgba, frames: 0 })
    }

    pub(crate) fn write(&mut self, rgba: &[u8]) -> Result<(), Cause> {
        let (row_length, stride) = (self.rgba.width() as usize * 4, self.rgba.stride(0));
        for (to, from) in self.rgba.data_mut(0).chunks_mut(stride).zip(rgba.chunks_exact(row_length)) {
            to[..row_length].copy_from_slice(from);
        }
        // A new frame each time, since the encoder may still hold the last one.
        let mut converted = frame::Video::empty();
        self.converter.run(&self.rgba, &mut converted)?;
        converted.set_pts(Some(self.frames));
        if converted.format() != Pixel::RGB24 {
            // ProRes takes its tags from each frame.
            converted.set_color_space(color::Space::BT709);
            converted.set_color_primaries(color::Primaries::BT709);
            converted.set_color_transfer_characteristic(color::TransferCharacteristic::BT709);
            converted.set_color_range(color::Range::MPEG);
        }
        self.frames += 1;
        self.encoder.send_frame(&converted)?;
        self.track.drain(&mut self.encoder, &mut self.output)
    }

    /// `None` if it has no frames.
    pub(crate) fn finish(mut self) -> Result<Option<Segment>, Cause> {
        if self.frames == 0 {
            return Ok(None);
        }
        self.encoder.send_eof()?;
        self.track.drain(&mut self.encoder, &mut self.output)?;
        self.output.write_trailer()?;
        Ok(Some(Segment { path: self.path, frames: self.frames, samples: 0 }))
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
    if status < 0 && pixel != Pixel::RGB24 {
        Err(Cause::Encoder("FFmpeg cannot convert to BT.709".into()))
    } else {
        Ok(converter)
    }
}
