//! A floating-point picture of every direction: an HDRI.

use std::f32::consts::{PI, TAU};
use std::io::Cursor;
use std::path::Path;

use glam::{UVec2, Vec2, Vec3};
use image::{ImageFormat, ImageReader};

use crate::error::{damaged, require, unsupported};
use crate::{Error, ErrorKind, limits, read_file};

/// Pixels across. A wider file is averaged down to this.
const WIDEST: u32 = 4096;
/// Pixels across the copy that [`Panorama::radiance`] reads.
const COARSE: u32 = 128;
/// So that sums of many pixels stay finite.
const BRIGHTEST: f32 = 1e12;

/// Linear radiance by longitude and latitude, top row first. Its middle is toward +X, and +Z is to the right of that,
/// as in Blender and three.js.
pub struct Panorama {
    size: UVec2,
    pixels: Vec<Vec3>,
    coarse: Vec<Vec3>,
}

impl Panorama {
    /// Reads a Radiance `.hdr` or an OpenEXR file.
    pub fn load(path: &Path) -> Result<Self, Error> {
        Self::decode(&read_file(path)?).map_err(|error| error.in_file(path))
    }

    fn decode(bytes: &[u8]) -> Result<Self, Error> {
        let format = match image::guess_format(bytes) {
            Ok(ImageFormat::OpenExr) => ImageFormat::OpenExr,
            _ if bytes.starts_with(b"#?") => ImageFormat::Hdr,
            _ => return Err(unsupported!("this is not a Radiance .hdr or an OpenEXR image")),
        };
        let reader = || ImageReader::with_format(Cursor::new(bytes), format);
        let broken = |error: image::ImageError| damaged!("the image is cut short or damaged: {error}");
        let size = UVec2::from(reader().into_dimensions().map_err(broken)?);
        if size.x > limits::IMAGE_SIDE || size.y > limits::IMAGE_SIDE / 2 {
            let (most, UVec2 { x, y }) = (limits::IMAGE_SIDE, size);
            let message = format!("{x} by {y} pixels are more than the limit of {most} by {}", most / 2);
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        require!(size.min_element() > 0, "the image has no pixels");
        // No real panorama packs this well, and a header alone must not be able to ask for gigabytes.
        require!(size.element_product() as usize <= (1 << 22) + bytes.len() * 256, "the image is cut short");
        let mut reader = reader();
        reader.no_limits();
        let image = reader.decode().map_err(broken)?.into_rgb32f();
        let sane = |value: f32| if value.is_nan() { 0.0 } else { value.clamp(0.0, BRIGHTEST) };
        let whole =
            Self { size, pixels: image.pixels().map(|pixel| pixel.0.map(sane).into()).collect(), coarse: vec![] };
        let coarse = whole.averaged(COARSE);
        Ok(match size.x > WIDEST {
            true => Self { size: size_for(WIDEST), pixels: whole.averaged(WIDEST), coarse },
            false => Self { coarse, ..whole },
        })
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    pub fn pixels(&self) -> &[Vec3] {
        &self.pixels
    }

    /// The mean radiance within about 3° of a direction of length 1, so that a few thousand rays find a small sun.
    pub fn radiance(&self, direction: Vec3) -> Vec3 {
        let size = size_for(COARSE);
        let place = Vec2::new(direction.z.atan2(direction.x) / TAU + 0.5, direction.y.clamp(-1.0, 1.0).acos() / PI);
        let pixel = (place * size.as_vec2()).as_uvec2().min(size - 1);
        self.coarse[(pixel.y * size.x + pixel.x) as usize]
    }

    /// The direction through the middle of each pixel of a panorama that is `width` across and half as high.
    pub fn directions(width: u32) -> impl Iterator<Item = Vec3> {
        let step = TAU / width as f32;
        (0..width / 2).flat_map(move |row| {
            let down = Vec2::from_angle((row as f32 + 0.5) * step);
            (0..width).map(move |column| {
                let around = Vec2::from_angle((column as f32 + 0.5) * step - PI) * down.y;
                Vec3::new(around.x, down.x, around.y)
            })
        })
    }

    /// The pixels of a copy that is `width` across and half as high, each the mean of what it covers.
    pub fn averaged(&self, width: u32) -> Vec<Vec3> {
        let size = size_for(width);
        let columns: Vec<_> = (0..size.x).map(|column| shares(column, size.x, self.size.x)).collect();
        let mut pixels = vec![Vec3::ZERO; size.element_product() as usize];
        for (row, averaged) in (0..).zip(pixels.chunks_mut(size.x as usize)) {
            for (source, height) in shares(row, size.y, self.size.y) {
                let source = &self.pixels[source * self.size.x as usize..];
                for (pixel, column) in averaged.iter_mut().zip(&columns) {
                    *pixel += column.iter().map(|&(at, width)| source[at] * width).sum::<Vec3>() * height;
                }
            }
        }
        pixels
    }
}

/// The same picture, not one that is equal: a frame compares its sky with the last one's.
impl PartialEq for Panorama {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl std::fmt::Debug for Panorama {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Panorama").field("size", &self.size).finish_non_exhaustive()
    }
}

fn size_for(width: u32) -> UVec2 {
    UVec2::new(width, width / 2).max(UVec2::ONE)
}

/// Which of `many` pixels lie under the one at `index` of `few`, and how much of it each covers.
fn shares(index: u32, few: u32, many: u32) -> Vec<(usize, f32)> {
    let (start, end) = (index * many, (index + 1) * many);
    let covered = |at: u32| (end.min((at + 1) * few) - start.max(at * few)) as f32 / many as f32;
    (start / few..end.div_ceil(few)).map(|at| (at as usize, covered(at))).collect()
}
