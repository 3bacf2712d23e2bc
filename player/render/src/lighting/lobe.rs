//! The table of how much light the GGX lobe reflects in all.

use std::f32::consts::TAU;

use fyrox::graphics::gpu_texture::{GpuTexture, PixelKind};
use fyrox::graphics::server::GraphicsServer;
use glam::{UVec2, Vec2, Vec3};
use half::f16;

use crate::gpu::{self, Result};

const SIZE: usize = 32;
const SAMPLES: u32 = 256;

/// The cosine of the view angle runs across the table, and roughness up it.
pub(crate) fn albedo_table(server: &dyn GraphicsServer) -> Result<GpuTexture> {
    let centre = |texel: usize| (texel as f32 + 0.5) / SIZE as f32;
    let texels: Vec<f16> = (0..SIZE * SIZE)
        .flat_map(|texel| albedo(centre(texel % SIZE), centre(texel / SIZE)).to_array().map(f16::from_f32))
        .collect();
    gpu::texture(server, PixelKind::RG16F, UVec2::splat(SIZE as u32), &texels)
}

/// The factors of f0 and f90, by sampling halfway vectors from the GGX distribution.
fn albedo(facing: f32, roughness: f32) -> Vec2 {
    let alpha_squared = roughness.powi(4);
    let to_eye = Vec3::new((1.0 - facing * facing).sqrt(), 0.0, facing);
    let stretched = |cosine: f32| (cosine * cosine * (1.0 - alpha_squared) + alpha_squared).sqrt();
    let sample = |index: u32| {
        let share = (index as f32 + 0.5) / SAMPLES as f32;
        let aligned_squared = (1.0 - share) / (1.0 + (alpha_squared - 1.0) * share);
        let around = Vec2::from_angle(TAU * index.reverse_bits() as f32 / u32::MAX as f32);
        let halfway = (around * (1.0 - aligned_squared).max(0.0).sqrt()).extend(aligned_squared.sqrt());
        let incidence = to_eye.dot(halfway).max(0.0);
        let lit = (2.0 * incidence * halfway.z - facing).max(0.0);
        let weight = 2.0 * lit * incidence / (halfway.z * (lit * stretched(facing) + facing * stretched(lit)));
        let grazing = (1.0 - incidence).powi(5);
        Vec2::new(1.0 - grazing, grazing) * weight
    };
    (0..SAMPLES).map(sample).sum::<Vec2>() / SAMPLES as f32
}
