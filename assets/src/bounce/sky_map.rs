//! A sky as a source of bounce light: its mean radiance, and its pattern apart from that.

use std::f32::consts::TAU;

use glam::{DVec3, Vec2, Vec3};

use super::{FACES, Stance, face_cosines};

const COLUMNS: usize = 64;
const ROWS: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub struct SkyMap {
    pub mean: Vec3,
    /// Radiance over the mean, in [`Self::BINS`] bins of equal solid angle.
    pub pattern: Vec<Vec3>,
    pub stance: Stance,
}

impl SkyMap {
    pub const BINS: usize = COLUMNS * ROWS;

    pub fn new(radiance: impl Fn(Vec3) -> Vec3) -> Self {
        let usable = |value: Vec3| if value.is_finite() { value.max(Vec3::ZERO) } else { Vec3::ZERO };
        let mut pattern: Vec<_> = (0..Self::BINS).map(|bin| usable(radiance(Self::direction(bin)))).collect();
        let mean = (pattern.iter().map(|value| value.as_dvec3()).sum::<DVec3>() / Self::BINS as f64).as_vec3();
        // To eight bits, so that a change of brightness or tint leaves the pattern, and so the bake, as it was.
        let rounded = |share: f32| f32::from_bits((share.to_bits() + 0x4000) & !0x7fff);
        let mut faces = [Vec3::ZERO; FACES];
        for (bin, value) in pattern.iter_mut().enumerate() {
            *value = Vec3::select(mean.cmpgt(Vec3::ZERO), *value / mean, Vec3::ONE).map(rounded);
            for (face, cosine) in face_cosines(Self::direction(bin)) {
                faces[face] += *value * (4.0 * cosine / Self::BINS as f32);
            }
        }
        Self { mean, pattern, stance: Stance::of_sky(faces) }
    }

    /// The middle of a bin.
    pub fn direction(bin: usize) -> Vec3 {
        let rise = (2 * (bin / COLUMNS) + 1) as f32 / ROWS as f32 - 1.0;
        let around = Vec2::from_angle(TAU * (((bin % COLUMNS) as f32 + 0.5) / COLUMNS as f32 - 0.5));
        (Vec3::new(around.x, 0.0, around.y) * (1.0 - rise * rise).sqrt()).with_y(rise)
    }

    #[inline]
    pub fn bin(direction: Vec3) -> usize {
        let row = ((direction.y + 1.0) * (ROWS / 2) as f32) as usize;
        let column = ((direction.z.atan2(direction.x) / TAU + 0.5) * COLUMNS as f32) as usize;
        row.min(ROWS - 1) * COLUMNS + column.min(COLUMNS - 1)
    }
}
