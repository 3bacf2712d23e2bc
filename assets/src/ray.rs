//! Ray queries against still triangles.

use std::time::Duration;

use glam::{Vec3, Vec3A};
use obvhs::BvhBuildParams;
use obvhs::aabb::Aabb;
use obvhs::bvh2::Bvh2;
use obvhs::bvh2::builder::build_bvh2;
use obvhs::ray::{Ray, RayHit};

/// How far past its edges a triangle is hit, as a share of its size, so that no ray slips between neighbours.
const OVERLAP: f32 = 1e-5;

/// Triangles arranged for rays. Both sides of a triangle are hit.
pub struct RayScene {
    tree: Bvh2,
    /// In the tree's order, each with its place in the caller's list.
    triangles: Vec<([Vec3; 3], usize)>,
}

/// Where a ray met a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    pub distance: f32,
    pub point: Vec3,
    /// The triangle's own, of unit length and turned toward the ray's origin.
    pub normal: Vec3,
    /// Whether the ray met the counter-clockwise side.
    pub front: bool,
    /// Its place among the triangles given.
    pub triangle: usize,
}

impl RayScene {
    /// Triangles with no area are never hit.
    pub fn new(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Self {
        let solid: Vec<_> = triangles.into_iter().zip(0..).filter(|(corners, _)| normal(corners).is_some()).collect();
        if solid.is_empty() {
            return Self { tree: Bvh2::default(), triangles: solid };
        }
        let boxes: Vec<_> = solid.iter().map(|(corners, _)| Facet::padded_box(corners)).collect();
        let tree = build_bvh2(&boxes, BvhBuildParams::fast_build(), &mut Duration::default());
        let triangles = tree.primitive_indices.iter().map(|&index| solid[index as usize]).collect();
        Self { tree, triangles }
    }

    /// The nearest hit within `reach` metres. `direction` need not have unit length; if it has none, nothing is hit.
    pub fn closest(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        let (ray, direction) = self.ray(origin, direction, reach)?;
        let mut hit = RayHit::none();
        if !self.tree.ray_traverse(ray, &mut hit, |_, index| self.distance(index, origin, direction)) {
            return None;
        }
        let (corners, triangle) = self.triangles[hit.primitive_id as usize];
        let outward = normal(&corners)?;
        let front = outward.dot(direction) < 0.0;
        let normal = if front { outward } else { -outward };
        Some(Hit { distance: hit.t, point: origin + direction * hit.t, normal, front, triangle })
    }

    /// Whether anything is hit within `reach` metres. Faster than [`closest`](Self::closest).
    pub fn blocked(&self, origin: Vec3, direction: Vec3, reach: f32) -> bool {
        self.ray(origin, direction, reach).is_some_and(|(ray, direction)| {
            !self.tree.ray_traverse_miss(ray, |_, index| self.distance(index, origin, direction))
        })
    }

    fn distance(&self, index: usize, origin: Vec3, direction: Vec3) -> f32 {
        Facet::new(self.triangles[index].0).distance(origin.into(), direction.into())
    }

    fn ray(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<(Ray, Vec3)> {
        let direction = direction.try_normalize().filter(|_| origin.is_finite() && !self.triangles.is_empty())?;
        // Arrays, because obvhs may be built on another release of glam.
        Some((Ray::new(origin.to_array().into(), direction.to_array().into(), 0.0, reach), direction))
    }
}

fn normal([a, b, c]: &[Vec3; 3]) -> Option<Vec3> {
    (*b - *a).cross(*c - *a).try_normalize()
}

/// A triangle as rays meet it, here and in the baker.
pub struct Facet {
    corner: Vec3A,
    edges: [Vec3A; 2],
}

impl Facet {
    #[inline]
    pub fn new(corners: [Vec3; 3]) -> Self {
        let [a, b, c] = corners.map(Vec3A::from);
        Self { corner: a, edges: [b - a, c - a] }
    }

    /// Padded, or a ray that runs exactly along a face of the box would miss it.
    pub fn padded_box([a, b, c]: &[Vec3; 3]) -> Aabb {
        let (min, max) = (a.min(*b).min(*c), a.max(*b).max(*c));
        let pad = (max - min).max_element() * OVERLAP + min.abs().max(max.abs()).max_element() * 1e-6;
        Aabb::new((min - pad).to_array().into(), (max + pad).to_array().into())
    }

    /// Möller and Trumbore's test. Infinite for a miss.
    #[inline(always)]
    pub fn distance(&self, origin: Vec3A, direction: Vec3A) -> f32 {
        let ([ab, ac], from_a) = (self.edges, origin - self.corner);
        let (p, q) = (direction.cross(ac), from_a.cross(ab));
        let scale = ab.dot(p).recip();
        let (u, v, distance) = (from_a.dot(p) * scale, direction.dot(q) * scale, ac.dot(q) * scale);
        let is_met = (u >= -OVERLAP) & (v >= -OVERLAP) & (u + v <= 1.0 + OVERLAP) & (distance >= 0.0);
        if is_met { distance } else { f32::INFINITY }
    }
}
