//! A cloud in its own space, whose unit is its size, as field.glsl takes it.

use backlot_timeline::compiled::air::Luck;
use backlot_timeline::{Cloud, CloudShape};
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Quat, Vec2, Vec3, Vec4};

use crate::air::Sitting;
use crate::air::block::rows;

/// Rows of rays in a picture of one sample, and in one of several.
const PREVIEW_ROWS: u32 = 200;
const FINAL_ROWS: u32 = 360;
/// With smaller blocks, clouds would take most of a small picture's time.
const LEAST_PREVIEW_BLOCK: u32 = 3;
/// Units a second at which the billows, and the detail on them, climb through the cloud.
const BILLOW_CLIMB: f64 = 0.004;
const DETAIL_CLIMB: f64 = 0.007;
/// A layer's shadow is sharpest within this many units of the eye.
const SHARP_SHADOW: f32 = 1.5;
/// The sine of the lowest sun that a layer's shadow follows.
const LOWEST_SUN: f32 = 0.1;
/// Extinction a metre by the air between the eye and a layer, without haze and for each unit of it.
const AIR: f32 = 3e-5;
const HAZE: f32 = 2.5e-5;

pub(crate) struct Volume<'a> {
    pub cloud: &'a Cloud,
    /// A box's half sides, or an inner radius and a thickness.
    extent: Vec3,
    rotation: Quat,
    drift: Vec3,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct CloudBlock {
    rows: [Vec4; 3],
    extent: Vec4,
    weather_shift: Vec4,
    billow_shift: Vec4,
    detail_shift: Vec4,
    texturing: Vec4,
    albedo: Vec4,
    sunlights: [Vec4; 2],
    sampling: Vec4,
    tile: Mat4,
}

impl<'a> Volume<'a> {
    pub fn new(cloud: &'a Cloud) -> Self {
        let drift = (cloud.drift / f64::from(cloud.size)).as_vec3();
        let (extent, turn, drift) = match cloud.shape {
            CloudShape::Box { sides } => (sides / 2.0, Vec3::ZERO, drift),
            CloudShape::Shell { radius, thickness } => {
                let turn = Vec3::new(-drift.y, drift.x, drift.z) * cloud.size / radius;
                (Vec3::new(radius, thickness, 0.0), turn, Vec3::ZERO)
            }
            CloudShape::Layer { thickness } => (Vec3::Y * thickness, Vec3::ZERO, drift),
            _ => Default::default(),
        };
        Self { cloud, extent: extent / cloud.size, rotation: cloud.rotation * Quat::from_scaled_axis(turn), drift }
    }

    pub fn is_layer(&self) -> bool {
        matches!(self.cloud.shape, CloudShape::Layer { .. })
    }

    pub fn is_shell(&self) -> bool {
        matches!(self.cloud.shape, CloudShape::Shell { .. })
    }

    fn to_world(&self) -> Mat4 {
        Mat4::from_scale_rotation_translation(Vec3::splat(self.cloud.size), self.rotation, self.cloud.position)
    }

    pub fn to_cloud(&self) -> Mat4 {
        self.seen_from(Vec3::ZERO)
    }

    /// From the world, with another origin.
    fn seen_from(&self, origin: Vec3) -> Mat4 {
        let turn = Mat4::from_quat(self.rotation.inverse()) * Mat4::from_scale(Vec3::splat(1.0 / self.cloud.size));
        turn * Mat4::from_translation(origin - self.cloud.position)
    }

    /// Half the sides of the box around it. A layer has none.
    fn half_sides(&self) -> Option<Vec3> {
        let around = if self.is_shell() { Vec3::splat(self.extent.x + self.extent.y) } else { self.extent };
        (!self.is_layer()).then_some(around)
    }

    /// From a cube of -1 to 1 to the box around it in the world.
    pub fn bounds(&self) -> Option<Mat4> {
        self.half_sides().map(|half| self.to_world() * Mat4::from_scale(half))
    }

    /// In the world: of its base and of its top.
    pub fn heights(&self) -> [f32; 2] {
        let within = self.half_sides().map_or([0.0, self.extent.y], |half| [-half.y, half.y]);
        within.map(|height| self.cloud.position.y + height * self.cloud.size)
    }

    /// Metres to its middle, by which clouds are put in order. A layer that the eye is in comes before all.
    pub fn remoteness(&self, eye: Vec3) -> f32 {
        let (at, thickness) = (self.seen_from(eye).w_axis.truncate(), self.extent.y);
        self.cloud.size
            * match self.cloud.shape {
                CloudShape::Box { .. } => at.length(),
                CloudShape::Shell { .. } => (at.length() - self.extent.x - thickness / 2.0).abs(),
                _ => (at.y - thickness / 2.0).abs().max(thickness / 2.0),
            }
    }

    /// The side of the square of pixels that shares a ray.
    pub fn block(&self, sitting: &Sitting) -> u32 {
        let usual = match sitting.sample.count {
            1 => sitting.block(PREVIEW_ROWS).max(LEAST_PREVIEW_BLOCK),
            _ => sitting.block(FINAL_ROWS),
        };
        self.cloud.block.map_or(usual, u32::from)
    }

    /// From pixels to places in its veil.
    pub fn to_veil(&self, sitting: &Sitting) -> Vec2 {
        let block = self.block(sitting);
        1.0 / (sitting.blocks(block) * block).as_vec2()
    }

    /// From its tile of shadow: -1 to 1 across the sun's rays, and 0 to 1 along them.
    pub fn tile(&self, sitting: &Sitting) -> Mat4 {
        let to_sun = self.rotation.inverse() * sitting.sun.toward;
        let [across, along, down, start] = match self.half_sides() {
            Some(half) => {
                let reach = 1.03 * if self.is_shell() { half.x } else { half.length() };
                let (across, along) = to_sun.any_orthonormal_pair();
                [across, along, -2.0 * to_sun, to_sun].map(|axis| axis * reach)
            }
            None => {
                let (eye, thickness) = (self.seen_from(sitting.view.position).w_axis.truncate(), self.extent.y);
                let is_below = to_sun.y < -LOWEST_SUN;
                let slant =
                    to_sun.with_y(0.0) / to_sun.y.abs().max(LOWEST_SUN) + Vec3::Y * if is_below { -1.0 } else { 1.0 };
                // About the level below the eye, in whole texels so that the shadow does not crawl as the eye moves.
                let level = eye.with_y(self.seen_from(sitting.view.position.with_y(0.0)).w_axis.y);
                let lit_side = if is_below { 0.0 } else { thickness };
                let texel = 2.0 * SHARP_SHADOW / super::TILE as f32;
                let centre = ((level + slant * (lit_side - level.y) * slant.y) / texel).round() * texel;
                [Vec3::X * SHARP_SHADOW, Vec3::Z * SHARP_SHADOW, -slant * thickness, centre.with_y(lit_side)]
            }
        };
        Mat4::from_cols(across.extend(0.0), along.extend(0.0), down.extend(0.0), start.extend(1.0))
    }

    pub(super) fn uniforms(&self, sitting: &Sitting) -> CloudBlock {
        let (cloud, atmosphere) = (self.cloud, sitting.atmosphere());
        let pattern = 16.0 * Luck::new(cloud.seed, 0).shares() - self.drift;
        let climbed = |rate: f64| pattern - Vec3::Y * (rate * cloud.age) as f32;
        let extinction = cloud.density * cloud.size;
        let sunlight = |height| (sitting.sun.lux_at(height, atmosphere) * sitting.setup.gain()).extend(0.0);
        let air = atmosphere.map_or(0.0, |atmosphere| AIR + HAZE * atmosphere.daylight().haze);
        let block = self.block(sitting) as f32;
        let within = -sitting.view.jitter * (block - 1.0);
        CloudBlock {
            rows: rows(self.seen_from(sitting.view.position)),
            extent: self.extent.extend(cloud.size),
            weather_shift: pattern.extend(cloud.coverage),
            billow_shift: climbed(BILLOW_CLIMB).extend(extinction * cloud.noise),
            detail_shift: climbed(DETAIL_CLIMB).extend(extinction * (1.0 - cloud.noise)),
            texturing: Vec4::X * (0.006 + cloud.softness * (0.05 + 0.2 * cloud.softness)),
            albedo: cloud.color.extend(0.0),
            sunlights: self.heights().map(sunlight),
            sampling: Vec4::new(within.x, air * cloud.size, block, within.y),
            tile: self.tile(sitting),
        }
    }
}
