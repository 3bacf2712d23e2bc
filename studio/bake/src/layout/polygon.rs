//! The part of a triangle that is inside a box.

use backlot_assets::Bounds;
use glam::{Vec2, Vec3};

/// Each of a box's sides adds a corner at most; the rest is for rounding.
const MOST_CORNERS: usize = 12;

#[derive(Clone, Copy)]
pub struct Polygon {
    corners: [Vec3; MOST_CORNERS],
    count: usize,
}

impl Polygon {
    pub fn clipped([a, b, c]: [Vec3; 3], bounds: &Bounds) -> Option<Self> {
        let (min, max) = (a.min(b).min(c), a.max(b).max(c));
        if min.cmpgt(bounds.max).any() || max.cmplt(bounds.min).any() {
            return None;
        }
        let mut polygon = Self { corners: [a; MOST_CORNERS], count: 3 };
        (polygon.corners[1], polygon.corners[2]) = (b, c);
        for axis in 0..3 {
            if min[axis] < bounds.min[axis] {
                polygon = polygon.kept(|corner| corner[axis] - bounds.min[axis]);
            }
            if max[axis] > bounds.max[axis] {
                polygon = polygon.kept(|corner| bounds.max[axis] - corner[axis]);
            }
        }
        (polygon.count >= 3).then_some(polygon)
    }

    /// The part where `depth` is not negative.
    fn kept(&self, depth: impl Fn(Vec3) -> f32) -> Self {
        let mut kept = Self { count: 0, ..*self };
        for index in 0..self.count {
            let (from, to) = (self.corners[index], self.corners[(index + 1) % self.count]);
            let (here, there) = (depth(from), depth(to));
            let crossing = ((here < 0.0) != (there < 0.0)).then(|| from.lerp(to, here / (here - there)));
            for corner in (here >= 0.0).then_some(from).into_iter().chain(crossing).take(MOST_CORNERS - kept.count) {
                kept.corners[kept.count] = corner;
                kept.count += 1;
            }
        }
        kept
    }

    fn fan(&self) -> impl Iterator<Item = ([Vec3; 3], f32)> {
        let first = self.corners[0];
        let blade =
            move |pair: &[Vec3]| ([first, pair[0], pair[1]], (pair[0] - first).cross(pair[1] - first).length() / 2.0);
        self.corners[1..self.count].windows(2).map(blade)
    }

    pub fn area(&self) -> f32 {
        self.fan().map(|(_, area)| area).sum()
    }

    pub fn middle(&self) -> Vec3 {
        self.corners[..self.count].iter().sum::<Vec3>() / self.count as f32
    }

    /// The point that has `place.x` of area before it. `place.y` is from 0 to 1.
    pub fn point(&self, mut place: Vec2) -> Vec3 {
        for ([a, b, c], area) in self.fan() {
            if place.x < area {
                return a.lerp(b.lerp(c, place.y), (place.x / area).max(0.0).sqrt());
            }
            place.x -= area;
        }
        self.middle()
    }
}
