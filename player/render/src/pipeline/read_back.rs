//! The exposed picture as numbers. Both are for a screen of the size that it was exposed for, top row first.

use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::ReadTarget;
use glam::{UVec2, Vec4};

use super::Pipeline;
use crate::Setup;
use crate::view::View;

impl Pipeline {
    /// Scene-linear RGBA, before exposure and the tone curve.
    pub fn radiance(&self, setup: &Setup, screen: UVec2) -> Result<Vec<f32>, FrameworkError> {
        let exposed = self.film.read(&self.plate).ok_or_else(not_exposed)?;
        let unexposed = |pixel: &Vec4| pixel.truncate().lerp(setup.fade.truncate(), setup.fade.w) / setup.gain();
        let pixels: Vec<_> = exposed.iter().map(|pixel| unexposed(pixel).extend(1.0)).collect();
        Ok(bytemuck::cast_slice(&centred(&pixels, self.plate.radiance.size, screen, Vec4::W)?).to_vec())
    }

    /// Metres along the view's axis to the last sample's opaque surfaces: infinite where there is none.
    pub fn distances(&self, setup: &Setup, screen: UVec2) -> Result<Vec<f32>, FrameworkError> {
        let (view, depth) = (View::new(setup, screen), &self.plate.depth);
        let bytes = depth.buffer.read_pixels(ReadTarget::Depth).filter(|_| depth.size == view.size);
        let (depths, lens): (Vec<f32>, _) =
            (bytemuck::pod_collect_to_vec(&bytes.ok_or_else(not_exposed)?), view.lens());
        let metres = |depth: f32| if depth < 1.0 { 1.0 / (lens.z + lens.w * (1.0 - depth)) } else { f32::INFINITY };
        centred(&Vec::from_iter(depths.into_iter().map(metres)), view.size, screen, f32::INFINITY)
    }
}

/// Turns a picture whose bottom row is first the other way up, between bars.
fn centred<T: Copy>(pixels: &[T], picture: UVec2, screen: UVec2, bar: T) -> Result<Vec<T>, FrameworkError> {
    let corner = screen.checked_sub(picture).ok_or_else(not_exposed)? / 2;
    let mut whole = vec![bar; screen.x as usize * screen.y as usize];
    let rows = whole.chunks_mut(screen.x as usize).skip(corner.y as usize);
    for (row, exposed) in rows.zip(pixels.chunks(picture.x as usize).rev()) {
        row[corner.x as usize..][..exposed.len()].copy_from_slice(exposed);
    }
    Ok(whole)
}

fn not_exposed() -> FrameworkError {
    FrameworkError::Custom("no picture of that size has been exposed".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_is_read_top_row_first_between_its_bars() {
        let picture = |screen| centred(&[1, 2, 3, 4], UVec2::splat(2), screen, 0).ok();
        assert_eq!(picture(UVec2::new(4, 2)).unwrap(), [0, 3, 4, 0, 0, 1, 2, 0]);
        assert_eq!(picture(UVec2::new(2, 4)).unwrap(), [0, 0, 3, 4, 1, 2, 0, 0]);
        assert_eq!(picture(UVec2::new(0, 2)), None);
    }
}
