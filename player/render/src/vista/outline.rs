//! A mask as a field of distances, which gives a clean edge at any size and a rim of even width.

use backlot_assets::Pixels;
use fyrox::graphics::gpu_texture::{GpuTexture, PixelKind};
use fyrox::graphics::server::GraphicsServer;
use glam::UVec2;

use crate::gpu::{self, Result};

const SIDE: usize = 256;

/// The distance inward from a mask's edge, as a share of its side, top row first.
#[derive(PartialEq)]
pub struct Outline(Vec<f32>);

impl Outline {
    /// The inside is where the image is white and opaque.
    pub fn new(image: &Pixels) -> Self {
        let cover: Vec<f32> = (0..SIDE * SIDE).map(|at| covered(image, at % SIDE, at / SIDE) - 0.5).collect();
        let mut distances = vec![SIDE as f32; cover.len()];
        let (root_2, root_5) = (2f32.sqrt(), 5f32.sqrt());
        let earlier: [(isize, isize, f32); 8] = [
            (-1, 0, 1.0),
            (0, -1, 1.0),
            (-1, -1, root_2),
            (1, -1, root_2),
            (-2, -1, root_5),
            (2, -1, root_5),
            (-1, -2, root_5),
            (1, -2, root_5),
        ];
        // Down the image and back up, each texel learns from the neighbours that came before it.
        for way in [1, -1] {
            for at in (0..cover.len()).map(|step| if way > 0 { step } else { cover.len() - 1 - step }) {
                for (x, y, length) in earlier {
                    let moved = |from: usize, by: isize| from.checked_add_signed(by * way).filter(|&to| to < SIDE);
                    let Some((x, y)) = moved(at % SIDE, x).zip(moved(at / SIDE, y)) else { continue };
                    let (here, other) = (cover[at], cover[y * SIDE + x]);
                    let through = match (here > 0.0) == (other > 0.0) {
                        true => distances[y * SIDE + x] + length,
                        false => length * here / (here - other),
                    };
                    distances[at] = distances[at].min(through.abs());
                }
            }
        }
        Self(distances.iter().zip(cover).map(|(distance, cover)| distance.copysign(cover) / SIDE as f32).collect())
    }

    pub(super) fn upload(&self, server: &dyn GraphicsServer) -> Result<GpuTexture> {
        gpu::texture(server, PixelKind::R32F, UVec2::splat(SIDE as u32), &self.0)
    }
}

impl std::fmt::Debug for Outline {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Outline").finish_non_exhaustive()
    }
}

/// The mean over the pixels under a texel.
fn covered(image: &Pixels, x: usize, y: usize) -> f32 {
    let under = |at: usize, pixels: u32| at * pixels as usize / SIDE..((at + 1) * pixels as usize).div_ceil(SIDE);
    let (columns, rows) = (under(x, image.width), under(y, image.height));
    let count = (columns.len() * rows.len()).max(1) as f32;
    let starts = rows.flat_map(|row| columns.clone().map(move |column| 4 * (row * image.width as usize + column)));
    let pixels = starts.filter_map(|start| image.rgba.get(start..start + 4));
    pixels.map(|pixel| f32::from(pixel[1]) * f32::from(pixel[3])).sum::<f32>() / (255.0 * 255.0 * count)
}
