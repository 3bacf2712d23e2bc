//! Where each light's shadow tiles look. Sizes and places move in coarse steps, so that shadows do not crawl as the
//! camera moves and most tiles stay as they are from one frame to the next.

use backlot_assets::LightKind;
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Quat, Vec2, Vec3, Vec3Swizzles, Vec4};

use crate::Lamp;
use crate::bounds::Bounds;
use crate::view::View;

pub(crate) const CASCADES: usize = 4;
pub(super) const SUN_TILE: u32 = 1536;
const LAMP_TILE: u32 = 768;

/// How far the nearer cascades reach past the first visible surface, in metres, behind a 35 mm lens.
const REACHES: [f32; CASCADES - 1] = [7.0, 20.0, 60.0];
/// A cascade moves in steps of this share of its width.
const STRIDE: f32 = 1.0 / 8.0;
/// Texels kept at a tile's edge for the filter and for the step off the surface.
const BORDER: f32 = 8.0;
/// A spot with a wider cone, in radians from its axis, gets a point light's six tiles.
const WIDEST_SPOT: f32 = 1.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ShadowKind {
    Sun,
    Spot,
    Point,
}

/// `Shadow` in lighting.glsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ShadowBlock {
    matrix: Mat4,
    tiles: Vec4,
    cascades: [Vec4; CASCADES],
}

/// One light's tiles, side by side in the atlas.
pub(crate) struct Row {
    pub kind: ShadowKind,
    /// Whether its light has a size.
    pub is_soft: bool,
    pub block: ShadowBlock,
    /// The row's lowest texel.
    pub(super) foot: u32,
    pub(super) tile_size: u32,
    /// From the world to each tile's clip space.
    pub(super) tiles: Vec<Mat4>,
}

/// What a shadow has to cover.
pub(super) struct Coverage<'a> {
    pub view: &'a View,
    pub scene: Bounds,
    /// Metres from the camera to the nearest thing that it may see.
    pub nearest: f32,
}

impl Row {
    pub(super) fn new(lamp: &Lamp, foot: u32, coverage: &Coverage) -> Self {
        let facing = Mat4::from_quat(Quat::from_rotation_arc(lamp.direction, Vec3::Z));
        match lamp.light.kind {
            LightKind::Sun => Self::sun(lamp, facing, foot, coverage),
            LightKind::Spot { outer, .. } if outer <= WIDEST_SPOT => {
                Self::lamp(ShadowKind::Spot, lamp, &[facing], outer.tan().max(0.01), foot, coverage)
            }
            _ => {
                let face = |index: usize| {
                    let [ahead, across, up] = [0, 1, 2].map(|step| Vec4::AXES[(index / 2 + step) % 3]);
                    Mat4::from_cols(across, up, if index.is_multiple_of(2) { ahead } else { -ahead }, Vec4::W)
                        .transpose()
                };
                Self::lamp(ShadowKind::Point, lamp, &[0, 1, 2, 3, 4, 5].map(face), 1.0, foot, coverage)
            }
        }
    }

    /// `faces` turn the world so that a tile looks down +Z. `slope` is the tangent of half of what each must see.
    fn lamp(kind: ShadowKind, lamp: &Lamp, faces: &[Mat4], slope: f32, foot: u32, coverage: &Coverage) -> Self {
        let size = LAMP_TILE as f32;
        let slope = slope * size / (size - 2.0 * BORDER);
        let far =
            rounded_up(lamp.light.range.unwrap_or(f32::MAX).min(coverage.scene.farthest_from(lamp.position)), 1.0);
        let near = (far / 128.0).min(0.1);
        let depth = Vec2::new(far, -far * near) / (far - near);
        let projection = Mat4::from_cols(
            Vec4::X / slope,
            Vec4::Y / slope,
            Vec4::new(0.0, 0.0, 2.0 * depth.x - 1.0, 1.0),
            Vec4::Z * (2.0 * depth.y),
        );
        let from_lamp = Mat4::from_translation(-lamp.position);
        let block = ShadowBlock {
            matrix: faces[0] * from_lamp,
            tiles: Vec4::new(foot as f32, size, 2.0 * slope / size, 0.0),
            cascades: [depth.extend(0.0).extend(0.0); CASCADES],
        };
        let tiles = faces.iter().map(|face| projection * *face * from_lamp).collect();
        Self { kind, is_soft: lamp.radius > 0.0, block, foot, tile_size: LAMP_TILE, tiles }
    }

    fn sun(lamp: &Lamp, facing: Mat4, foot: u32, coverage: &Coverage) -> Self {
        let Coverage { view, scene, nearest } = *coverage;
        let size = SUN_TILE as f32;
        let seen = scene.transformed(&facing);
        let step = rounded_up(seen.half_size().max_element(), 1.0) / 2.0;
        let (front, back) = (((seen.min.z / step).floor() - 1.0) * step, ((seen.max.z / step).ceil() + 1.0) * step);
        let matrix = Mat4::from_scale(Vec3::new(1.0, 1.0, 1.0 / (back - front)))
            * Mat4::from_translation(Vec3::Z * -front)
            * facing;

        let start = if nearest < 4.0 { 0.0 } else { rounded_up(nearest, 0.5) / 1.42 };
        let scale = (0.51 / view.slopes.x).clamp(1.0, 6.0).max(start / REACHES[0]);
        let end = view.far.min(rounded_up(scene.farthest_from(view.position), 0.5));
        let ends = REACHES.iter().map(|reach| (start + reach * scale).min(end)).chain([end]);
        let (whole_centre, whole_radius) = (seen.centre().xy(), seen.half_size().xy().max_element());

        let (mut cascades, mut tiles) = ([Vec4::ZERO; CASCADES], Vec::new());
        for (index, reach) in ends.enumerate() {
            let (ahead, radius) = sphere_around_slice(view.slopes.length_squared(), start, reach);
            let covers_scene = whole_radius <= radius;
            let centre = facing.transform_point3(view.position + view.forward() * ahead).xy();
            let (centre, radius) = if covers_scene { (whole_centre, whole_radius) } else { (centre, radius) };
            let width = rounded_up(2.0 * radius / (1.0 - STRIDE - 2.0 * BORDER / size), 0.25);
            let centre = (centre / (width * STRIDE)).round() * (width * STRIDE);
            let density = size / width;
            cascades[index..].fill((size / 2.0 - centre * density).extend(density).extend(0.0));
            let to_clip =
                Mat4::from_scale(Vec2::splat(2.0 / width).extend(2.0)) * Mat4::from_translation(-centre.extend(0.5));
            tiles.push(to_clip * matrix);
            if covers_scene || reach >= end {
                break;
            }
        }
        let block =
            ShadowBlock { matrix, tiles: Vec4::new(foot as f32, size, tiles.len() as f32, back - front), cascades };
        Self { kind: ShadowKind::Sun, is_soft: lamp.radius > 0.0, block, foot, tile_size: SUN_TILE, tiles }
    }
}

/// Up to the next power of two whose exponent is a multiple of `octaves`.
fn rounded_up(value: f32, octaves: f32) -> f32 {
    ((value.clamp(1e-6, 1e12).log2() / octaves).ceil() * octaves).exp2()
}

/// The distance ahead and the radius of the smallest sphere around a slice of a view. `spread` is the squared tangent
/// of the angle to the view's corner. A sphere is the same from every side, so a pan cannot change a cascade's size.
fn sphere_around_slice(spread: f32, start: f32, end: f32) -> (f32, f32) {
    let ahead = ((start + end) / 2.0 * (1.0 + spread)).min(end);
    (ahead, ((end - ahead).powi(2) + end * end * spread).sqrt())
}
