//! The box that stands in for a probe's surroundings, so that reflections slide over a surface as they should.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

/// Metres to a side that has no wall.
const OPEN: f32 = 500.0;
/// The cosine within which a surface faces along an axis.
const SQUARE: f32 = 0.985;
/// A wall fills at least this share of one face of a survey.
const SMALLEST_WALL: f32 = 0.03;
/// Of what faces the probe from one side, this share is nearer than the wall: furniture.
const CLUTTER: f32 = 0.7;

/// From the probe, along axes that are turned by `yaw` radians.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Room {
    pub min: Vec3,
    pub max: Vec3,
    pub yaw: f32,
}

impl Room {
    /// `seen` has each texel's point and normal. `face` is the number of texels in a face.
    pub fn around(seen: &[(Vec3, Vec3)], face: usize) -> Self {
        // Four times its angle, the normal of every wall of a box is the same.
        let twice = |way: Vec2| way.rotate(way);
        let agreed: Vec2 = seen.iter().map(|(_, normal)| twice(twice(normal.zx()))).sum();
        let yaw = if agreed.length() > SMALLEST_WALL * face as f32 { agreed.to_angle() / 4.0 } else { 0.0 };
        let wall = |axis: Vec3| {
            let outward = Quat::from_rotation_y(yaw) * axis;
            let facing = seen.iter().filter(|(_, normal)| normal.dot(outward) < -SQUARE);
            let mut distances: Vec<f32> = facing.map(|(point, _)| point.dot(outward)).collect();
            if (distances.len() as f32) < SMALLEST_WALL * face as f32 {
                return OPEN;
            }
            let rank = (distances.len() as f32 * CLUTTER) as usize;
            // A little beyond, so that what touches the wall is inside.
            distances.select_nth_unstable_by(rank, f32::total_cmp).1.max(0.0) * 1.002
        };
        Self { min: -Vec3::from(Vec3::AXES.map(|axis| wall(-axis))), max: Vec3::AXES.map(wall).into(), yaw }
    }

    pub fn lerp(self, other: Self, share: f32) -> Self {
        let yaw = self.yaw + (other.yaw - self.yaw) * share;
        Self { min: self.min.lerp(other.min, share), max: self.max.lerp(other.max, share), yaw }
    }
}
