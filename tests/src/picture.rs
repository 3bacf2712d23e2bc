//! Pictures read back by a decoder that is not ours.

use std::path::Path;

use glam::{Vec2, Vec3};
use image::{DynamicImage, Rgb32FImage};

/// An EXR's values as they are; an eight-bit picture's from 0 to 1, still encoded.
#[derive(PartialEq)]
pub struct Picture(Rgb32FImage);

impl From<DynamicImage> for Picture {
    fn from(image: DynamicImage) -> Self {
        Self(image.into_rgb32f())
    }
}

impl Picture {
    pub fn open(path: &Path) -> Self {
        image::open(path).unwrap_or_else(|error| panic!("{}: {error}", path.display())).into()
    }

    pub fn size(&self) -> Vec2 {
        Vec2::new(self.0.width() as f32, self.0.height() as f32)
    }

    /// From (0, 0) at the top left to (1, 1) at the bottom right.
    pub fn at(&self, x: f32, y: f32) -> Vec3 {
        let pixel = (Vec2::new(x, y) * self.size()).min(self.size() - 1.0);
        self.0.get_pixel(pixel.x as u32, pixel.y as u32).0.into()
    }

    pub fn centre(&self) -> Vec3 {
        self.at(0.5, 0.5)
    }

    pub fn pixels(&self) -> impl Iterator<Item = Vec3> {
        self.0.pixels().map(|pixel| pixel.0.into())
    }

    /// The centres of the pixels that pass a test, in pixels from the top left.
    pub fn places(&self, test: impl Fn(Vec3) -> bool) -> Vec<Vec2> {
        let passing = self.0.enumerate_pixels().filter(|(.., pixel)| test(pixel.0.into()));
        passing.map(|(x, y, _)| Vec2::new(x as f32, y as f32) + 0.5).collect()
    }

    /// The mean of [`places`](Self::places). NaN when there are none.
    pub fn centroid(&self, test: impl Fn(Vec3) -> bool) -> Vec2 {
        let places = self.places(test);
        places.iter().sum::<Vec2>() / places.len() as f32
    }

    /// The mean difference of a channel.
    pub fn distance(&self, other: &Self) -> f32 {
        assert_eq!(self.size(), other.size());
        let differences = self.pixels().zip(other.pixels()).map(|(ours, theirs)| (ours - theirs).abs().element_sum());
        differences.sum::<f32>() / (3.0 * self.size().element_product())
    }
}

/// The encoding of IEC 61966-2-1.
pub fn srgb(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { 12.92 * linear } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}
