//! The depth buffer, read back as metres.

use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::ReadTarget;
use glam::UVec2;

use crate::film::Plate;
use crate::gpu::Result;
use crate::view::View;

impl Plate {
    /// For a screen that has the picture in its middle, top row first.
    pub(crate) fn distances(&self, view: &View, screen: UVec2) -> Result<Vec<f32>> {
        let depths = self.depth.buffer.read_pixels(ReadTarget::Depth).filter(|_| self.depth.size == view.size);
        let depths = depths.ok_or_else(|| FrameworkError::Custom("no picture of that size has been exposed".into()))?;
        let (corner, width) = ((screen.max(view.size) - view.size) / 2, screen.x.max(1) as usize);
        let mut distances = vec![f32::INFINITY; width * screen.y as usize];
        let rows = distances.chunks_mut(width).skip(corner.y as usize);
        for (row, depths) in rows.zip(depths.as_chunks().0.chunks(view.size.x as usize).rev()) {
            let depths = depths.iter().map(|&bytes| f32::from_ne_bytes(bytes));
            for (distance, depth) in row[corner.x as usize..].iter_mut().zip(depths).filter(|(_, depth)| *depth < 1.0) {
                *distance = 1.0 / (1.0 / view.far + (1.0 / view.near - 1.0 / view.far) * (1.0 - depth));
            }
        }
        Ok(distances)
    }
}
