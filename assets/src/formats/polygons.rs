//! Faces with any number of corners.

use glam::{Vec2, Vec3};

/// Corner tests allowed for each corner of a face. It bounds the time on a tangled face, which gets a fan instead.
const EFFORT: usize = 2_000;

/// Along the normal of the counter-clockwise side, with twice the face's area as its length.
pub(crate) fn area_normal(corners: &[Vec3]) -> Vec3 {
    corners.windows(2).skip(1).map(|edge| (edge[0] - corners[0]).cross(edge[1] - corners[0])).sum()
}

/// Calls `emit` with the corners of each triangle. Concave faces are cut by clipping ears.
pub(crate) fn triangulate(corners: &[Vec3], mut emit: impl FnMut([usize; 3])) {
    let count = corners.len();
    if count == 3 {
        return emit([0, 1, 2]);
    }
    let normal = area_normal(corners).normalize_or(Vec3::Z);
    let fan_holds =
        || corners.windows(2).skip(1).all(|e| (e[0] - corners[0]).cross(e[1] - corners[0]).dot(normal) >= 0.0);
    if fan_holds() {
        return (2..count).for_each(|corner| emit([0, corner - 1, corner]));
    }
    let (u, v) = normal.any_orthonormal_pair();
    let flat: Vec<_> = corners.iter().map(|&c| Vec2::new((c - corners[0]).dot(u), (c - corners[0]).dot(v))).collect();
    let mut ring: Vec<_> = (0..count).collect();
    let (mut at, mut misses, mut effort) = (0, 0, count * EFFORT);
    while ring.len() > 3 && misses < ring.len() && effort > ring.len() {
        effort -= ring.len();
        let ear = [0, 1, 2].map(|step| ring[(at + step) % ring.len()]);
        if is_ear(ear.map(|corner| flat[corner]), ring.iter().map(|&corner| flat[corner])) {
            emit(ear);
            ring.remove((at + 1) % ring.len());
            misses = 0;
        } else {
            misses += 1;
        }
        at = (at + 1) % ring.len();
    }
    (2..ring.len()).for_each(|corner| emit([ring[0], ring[corner - 1], ring[corner]]));
}

fn is_ear([a, b, c]: [Vec2; 3], mut others: impl Iterator<Item = Vec2>) -> bool {
    let left_of = |from: Vec2, to: Vec2, point: Vec2| (to - from).perp_dot(point - from) >= 0.0;
    let inside = |p: Vec2| ![a, b, c].contains(&p) && left_of(a, b, p) && left_of(b, c, p) && left_of(c, a, p);
    (b - a).perp_dot(c - b) > 0.0 && !others.any(inside)
}
