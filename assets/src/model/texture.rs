//! Images, kept encoded until something draws them.

use std::io::Cursor;
use std::sync::Arc;

use image::{ImageFormat, ImageReader};

use crate::error::{damaged, require, unsupported};
use crate::{Error, ErrorKind, limits};

/// A picture file that materials use.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Image {
    /// The file's path, or a name within the model, for messages.
    pub name: String,
    /// The file's bytes.
    pub encoded: Arc<[u8]>,
}

/// Eight-bit RGBA, top row first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pixels {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

impl Pixels {
    /// The magenta and grey checks that stand in for a missing colour texture.
    pub fn placeholder() -> Self {
        let color =
            |i: u32| if (i % 64 / 8 + i / 64 / 8).is_multiple_of(2) { [255, 0, 255, 255] } else { [96, 96, 96, 255] };
        Self { width: 64, height: 64, rgba: (0..64 * 64).flat_map(color).collect() }
    }
}

impl Image {
    /// From the bytes of a PNG, JPEG, WebP, TGA, BMP, TIFF or GIF file.
    pub fn new(name: impl Into<String>, encoded: impl Into<Arc<[u8]>>) -> Self {
        Self { name: name.into(), encoded: encoded.into() }
    }

    /// Encodes as PNG. Fails when the size is zero or does not match the bytes.
    #[doc(hidden)]
    pub fn from_pixels(name: impl Into<String>, pixels: &Pixels) -> Result<Self, Error> {
        let Pixels { width, height, rgba } = pixels;
        let expected = u128::from(*width) * u128::from(*height) * 4;
        require!(rgba.len() as u128 == expected, "{} bytes are not {width} by {height} pixels", rgba.len());
        let mut png = Cursor::new(Vec::new());
        image::write_buffer_with_format(&mut png, rgba, *width, *height, image::ColorType::Rgba8, ImageFormat::Png)
            .map_err(|error| damaged!("{error}"))?;
        Ok(Self::new(name, png.into_inner()))
    }

    #[doc(hidden)]
    pub fn decode(&self) -> Result<Pixels, Error> {
        self.stated_size()?;
        let image = self.reader()?.decode().map_err(|error| self.undecodable(error))?.into_rgba8();
        Ok(Pixels { width: image.width(), height: image.height(), rgba: image.into_raw() })
    }

    /// Width and height, or why the image cannot be used. Every image of a loaded model has passed this.
    ///
    /// PNG, JPEG and WebP are not decoded: it checks their headers, that they are not cut short, and PNG's checksums.
    /// The other formats have nothing to check but are cheap to decode.
    pub fn size(&self) -> Result<[u32; 2], Error> {
        let whole = match self.format() {
            Some(ImageFormat::Png) => png_is_whole(&self.encoded),
            Some(ImageFormat::Jpeg) => jpeg_is_whole(&self.encoded),
            Some(ImageFormat::WebP) => self.encoded[4..]
                .first_chunk()
                .is_some_and(|length| u32::from_le_bytes(*length) as usize + 7 <= self.encoded.len()),
            _ => return self.decode().map(|pixels| [pixels.width, pixels.height]),
        };
        if whole { self.stated_size() } else { Err(damaged!("the image is cut short or damaged").in_file(&self.name)) }
    }

    pub(crate) fn stated_size(&self) -> Result<[u32; 2], Error> {
        let (width, height) = self.reader()?.into_dimensions().map_err(|error| self.undecodable(error))?;
        if width.max(height) > limits::IMAGE_SIDE {
            let message =
                format!("{width} by {height} pixels are more than the limit of {} a side", limits::IMAGE_SIDE);
            return Err(Error::new(ErrorKind::TooLarge, message).in_file(&self.name));
        }
        if width.min(height) == 0 {
            return Err(damaged!("the image has no pixels").in_file(&self.name));
        }
        Ok([width, height])
    }

    pub(crate) fn format(&self) -> Option<ImageFormat> {
        // TGA has no signature: go by its colour map and image type fields.
        let tga = matches!(*self.encoded, [_, 0 | 1, 1..=3 | 9..=11, ..]).then_some(ImageFormat::Tga);
        image::guess_format(&self.encoded).ok().filter(|format| format.reading_enabled()).or(tga)
    }

    fn reader(&self) -> Result<ImageReader<Cursor<&[u8]>>, Error> {
        let Some(format) = self.format() else {
            let error = match &*self.encoded {
                [0xab, b'K', b'T', b'X', ..] => unsupported!("KTX images are not read; convert it to PNG"),
                [b'D', b'D', b'S', b' ', ..] => unsupported!("DDS images are not read; convert it to PNG"),
                [b'8', b'B', b'P', b'S', ..] => unsupported!("Photoshop files are not read; export it as PNG"),
                _ => unsupported!("this is not a PNG, JPEG, WebP, TGA, BMP, TIFF or GIF image"),
            };
            return Err(error.in_file(&self.name));
        };
        let mut reader = ImageReader::with_format(Cursor::new(&*self.encoded), format);
        let mut allowed = image::Limits::default();
        allowed.max_alloc = Some(u64::from(limits::IMAGE_SIDE).pow(2) * 8);
        reader.limits(allowed);
        Ok(reader)
    }

    fn undecodable(&self, error: image::ImageError) -> Error {
        damaged!("the image is cut short or damaged: {}", error.to_string().trim_end()).in_file(&self.name)
    }
}

/// One channel, from 0 to 1.
pub fn srgb_to_linear(srgb: f32) -> f32 {
    if srgb <= 0.04045 { srgb / 12.92 } else { ((srgb + 0.055) / 1.055).powf(2.4) }
}

/// The inverse of [`srgb_to_linear`].
pub fn linear_to_srgb(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}

fn png_is_whole(bytes: &[u8]) -> bool {
    let mut rest = &bytes[8..];
    while let Some((length, after)) = rest.split_first_chunk() {
        let Some((chunk, after)) = after.split_at_checked(u32::from_be_bytes(*length) as usize + 4) else { break };
        let Some((sum, after)) = after.split_first_chunk() else { break };
        // Decoders skip a damaged chunk that is optional, which a lower-case name marks.
        if chunk[0].is_ascii_uppercase() && crc32fast::hash(chunk) != u32::from_be_bytes(*sum) {
            break;
        }
        if chunk == b"IEND" {
            return true;
        }
        rest = after;
    }
    false
}

/// Steps over the header segments, since a thumbnail in one has an end marker of its own.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    let mut rest = &bytes[2..];
    while let [0xff, 0xc0..=0xd9 | 0xdb..=0xfe, high, low, ..] = *rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).rev().any(|marker| marker == [0xff, 0xd9])
}
