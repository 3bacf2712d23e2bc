//! Panoramas, filtered for every roughness. environment.glsl has the layout.

use std::f32::consts::{PI, TAU};

use fyrox::core::math::Rect;
use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::gpu_texture::{GpuTexture, PixelKind};
use fyrox::graphics::server::GraphicsServer;
use glam::{UVec2, Vec2, Vec4};

use crate::gpu::{Result, Target, unit};
use crate::screen::{Screen, ScreenPass};

const LEVELS: u32 = 6;
/// As many as fit in the 16 KB that every driver allows a block.
const MOST_RAYS: usize = 1000;

/// `side` is that of the sharpest level, and a multiple of 8.
pub(crate) fn levels(server: &dyn GraphicsServer, kind: PixelKind, side: u32) -> Result<Target> {
    Target::color(server, kind, UVec2::new(side * 17 / 8, side))
}

/// Fills `levels` from a panorama that is `width` across. The widest lobes get `rays` rays a texel.
pub(crate) fn filter(
    server: &dyn GraphicsServer,
    screen: &Screen,
    panorama: &GpuTexture,
    width: u32,
    levels: &Target,
    rays: usize,
) -> Result<()> {
    let limit = format!("#define MOST_RAYS {MOST_RAYS}\n");
    let parts = [limit.as_str(), include_str!("panorama.glsl"), include_str!("prefilter.glsl")];
    let program = screen.on_demand(server, "Backlot prefilter", &parts)?;
    server.generate_mipmap(panorama);
    let inputs = [ResourceBinding::texture(panorama, &screen.panoramic, unit::SOURCE)];
    let mut left = 0;
    for level in 0..LEVELS {
        let side = (levels.size.y >> level.min(3)) as i32;
        let count = [1, rays / 4, rays / 2].get(level as usize).copied().unwrap_or(rays).min(MOST_RAYS);
        let mut settings = vec![Vec4::new(left as f32, side as f32, count as f32, 0.0)];
        settings.extend(lobe(level as f32 / (LEVELS - 1) as f32, count, width));
        settings.resize(1 + MOST_RAYS, Vec4::ZERO);
        let square = Rect::new(left, 0, side, side);
        screen.run(ScreenPass::within(&program, &levels.buffer, square).settings(&settings).inputs(&inputs))?;
        left += side;
    }
    Ok(())
}

/// Rays about +Z that follow the GGX distribution, each with the mipmap whose texels are as large as its share.
fn lobe(roughness: f32, count: usize, width: u32) -> impl Iterator<Item = Vec4> {
    const GOLDEN_TURN: f32 = 0.381_966;
    let alpha_squared = roughness.powi(4).max(1e-10);
    // Past this share of the distribution, rays go below the horizon.
    let above = 1.0 / (1.0 + alpha_squared);
    let texel = (TAU / width as f32).powi(2);
    (0..count).map(move |index| {
        let share = (index as f32 + 0.5) / count as f32 * above;
        let tangent_squared = alpha_squared * share / (1.0 - share);
        let around = Vec2::from_angle(TAU * (index as f32 * GOLDEN_TURN).fract());
        let ray = (around * 2.0 * tangent_squared.sqrt()).extend(1.0 - tangent_squared) / (1.0 + tangent_squared);
        let density =
            ((1.0 + tangent_squared) / (alpha_squared + tangent_squared)).powi(2) * alpha_squared / (4.0 * PI);
        ray.extend((0.5 * (above / (count as f32 * density * texel)).log2() + 0.25).max(0.0))
    })
}
