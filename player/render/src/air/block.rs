//! The uniform block that air.glsl declares.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec4, Vec4Swizzles};

use super::clouds::MAX_TILES;
use super::{Sitting, fog};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct AirBlock {
    eye: Vec4,
    axes: [Vec4; 3],
    lens: Vec4,
    start: Vec4,
    to_sun: Vec4,
    sunlight: Vec4,
    fog: [Vec4; 3],
    cloud_mapping: Vec4,
    cloud_tiles: [[Vec4; 4]; MAX_TILES],
}

impl AirBlock {
    pub fn new(sitting: &Sitting) -> Self {
        let (view, sun) = (sitting.view, sitting.sun);
        let (gain, to_share) = (sitting.setup.gain(), 1.0 / view.size.as_vec2());
        let ([ahead, across, up], shift) = (view.rays(), 2.0 * view.jitter * to_share);
        let from_eye = |plane: Vec4| plane.xyz().extend(plane.dot(view.position.extend(1.0)));
        let nearest = sitting.volumes.last().map_or(Vec2::ZERO, |volume| volume.to_veil(sitting));
        let mut block = Self {
            eye: view.position.extend(gain),
            axes: [ahead - across * shift.x - up * shift.y, across, up].map(|axis| axis.extend(0.0)),
            lens: view.lens().with_xy(to_share),
            start: view.window.map_or(Vec4::W, |window| from_eye(window.plane)),
            to_sun: sun.toward.extend(sitting.shadowed as f32),
            sunlight: (sun.lux * gain).extend(0.0),
            fog: fog::uniforms(sitting),
            cloud_mapping: nearest.extend(0.0).extend(0.0),
            ..Self::zeroed()
        };
        for (slot, volume) in block.cloud_tiles.iter_mut().zip(sitting.casters()) {
            let [across, along, down] = rows(volume.tile(sitting).inverse() * volume.to_cloud());
            *slot = [across, along, down, Vec4::new(volume.is_layer().into(), volume.cloud.shadow, 0.0, 0.0)];
        }
        block
    }
}

/// Of an affine transform.
pub(super) fn rows(matrix: Mat4) -> [Vec4; 3] {
    [0, 1, 2].map(|row| matrix.row(row))
}
