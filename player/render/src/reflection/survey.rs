//! The still surfaces around a station, unlit, on the six faces of a cube.

use std::f32::consts::FRAC_PI_2;

use fyrox::core::color::Color;
use fyrox::core::math::Rect;
use fyrox::graphics::framebuffer::{Attachment, ReadTarget};
use fyrox::graphics::gpu_texture::{GpuTexture, PixelKind};
use glam::{Mat4, UVec2, Vec3, Vec4};

use super::room::Room;
use crate::bounds::Bounds;
use crate::gpu::{Gpu, Result, Target};
use crate::surface::{Draws, Pass, PassKind, Surfaces};

/// All that a survey depends on.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Subject {
    pub station: Vec3,
    /// Texels along a face.
    pub side: u32,
    /// Of the poses of everything that is still.
    pub scenery: u64,
}

pub(super) struct Survey {
    pub subject: Subject,
    pub albedo: GpuTexture,
    pub shape: GpuTexture,
    pub glow: GpuTexture,
    pub room: Room,
}

/// Across, up and back: the axes of the camera that sees a face. relight.glsl and merge.glsl follow them.
fn axes(face: usize) -> [Vec3; 3] {
    let [ahead, across, up] = [0, 1, 2].map(|step| Vec3::AXES[(face / 2 + step) % 3]);
    if face.is_multiple_of(2) { [-across, up, -ahead] } else { [across, up, ahead] }
}

impl Survey {
    pub fn take(gpu: &mut Gpu, surfaces: &Surfaces, draws: &Draws, subject: Subject) -> Result<Self> {
        let Subject { station, side, .. } = subject;
        let size = UVec2::new(6 * side, side);
        let layer = |kind| gpu.server.create_2d_render_target("Backlot survey", kind, size.x as usize, side as usize);
        let (albedo, shape, glow) =
            (layer(PixelKind::RGBA16F)?, layer(PixelKind::RGBA32F)?, layer(PixelKind::RGBA32F)?);
        let colors = [&albedo, &shape, &glow].map(|layer| Attachment::color(layer.clone()));
        let buffer = gpu.server.create_frame_buffer(Some(Attachment::depth(layer(PixelKind::D32F)?)), colors.into())?;
        let target = Target { buffer, texture: albedo.clone(), size };
        target.buffer.clear(target.viewport(), Some(Color::from_rgba(0, 0, 0, 0)), Some(1.0), None);

        let still = draws.surveyed().fold(Bounds::EMPTY, |all, draw| all.union(draw.bounds));
        let far = still.farthest_from(station).max(1e-3) * 1.01;
        let projection = Mat4::perspective_rh_gl(FRAC_PI_2, 1.0, (far / 1000.0).min(0.1), far);
        for face in 0..6 {
            let [across, up, back] = axes(face).map(|axis| axis.extend(0.0));
            let to_clip =
                projection * Mat4::from_cols(across, up, back, Vec4::W).transpose() * Mat4::from_translation(-station);
            let viewport = Rect::new(face as i32 * side as i32, 0, side as i32, side as i32);
            let pass = Pass { viewport, eye: station.extend(1.0), ..Pass::new(PassKind::Survey, &target, to_clip) };
            surfaces.draw(gpu, draws, &pass)?;
        }

        let shapes: Vec<Vec4> =
            bytemuck::pod_collect_to_vec(&target.buffer.read_pixels(ReadTarget::Color(1)).unwrap_or_default());
        let seen = (0..).zip(shapes).filter(|(_, shape)| shape.w > 0.0).map(|(index, shape): (u32, Vec4)| {
            let ([across, up, back], texel) =
                (axes((index % size.x / side) as usize), UVec2::new(index % side, index / size.x));
            let slope = (texel.as_vec2() + 0.5) / side as f32 * 2.0 - 1.0;
            ((across * slope.x + up * slope.y - back).normalize() * shape.w, shape.truncate())
        });
        let room = Room::around(&seen.collect::<Vec<_>>(), (side * side) as usize);
        Ok(Self { subject, albedo, shape, glow, room })
    }
}
