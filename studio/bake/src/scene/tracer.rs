//! Rays against triangles, some of which have holes.

use std::time::Duration;

use glam::{Vec3, Vec3A};
use obvhs::BvhBuildParams;
use obvhs::aabb::Aabb;
use obvhs::cwbvh::CwBvh;
use obvhs::cwbvh::builder::build_cwbvh;
use obvhs::ray::{Ray, RayHit};

use super::Triangle;

/// How far past its edges a triangle is hit, as a share of its size, so that no ray slips between neighbours.
const OVERLAP: f32 = 1e-5;

/// Unlike `backlot_assets::RayScene`, which answers a few rays soon, it is built for millions.
pub struct Tracer {
    tree: CwBvh,
    /// In the tree's order.
    targets: Vec<Target>,
}

struct Target {
    corner: Vec3A,
    edges: [Vec3A; 2],
    triangle: u32,
    has_holes: bool,
}

impl Tracer {
    pub fn new(triangles: &[Triangle]) -> Self {
        let padded_box = |Triangle { corners: [a, b, c], .. }: &Triangle| {
            let (min, max) = (a.min(*b).min(*c), a.max(*b).max(*c));
            let pad = (max - min).max_element() * OVERLAP + min.abs().max(max.abs()).max_element() * 1e-6;
            // Arrays, because obvhs is built on another release of glam.
            Aabb::new((min - pad).to_array().into(), (max + pad).to_array().into())
        };
        let boxes: Vec<_> = triangles.iter().map(padded_box).collect();
        let tree = build_cwbvh(&boxes, BvhBuildParams::medium_build(), &mut Duration::default());
        let target = |&triangle: &u32| {
            let Triangle { corners, has_holes, .. } = triangles[triangle as usize];
            let [a, b, c] = corners.map(Vec3A::from);
            Target { corner: a, edges: [b - a, c - a], triangle, has_holes }
        };
        Self { targets: tree.primitive_indices.iter().map(target).collect(), tree }
    }

    /// The triangle and its distance. `stops` says whether one that has holes is solid at a distance.
    pub fn closest(
        &self,
        origin: Vec3,
        direction: Vec3,
        reach: f32,
        stops: impl Fn(usize, f32) -> bool,
    ) -> Option<(usize, f32)> {
        let (mut hit, line) = (RayHit::none(), (origin.into(), direction.into()));
        let distance = |ray: &Ray, index: usize| self.targets[index].distance(line, ray.tmax, &stops);
        let is_hit = self.tree.ray_traverse(ray(origin, direction, reach), &mut hit, distance);
        is_hit.then(|| (self.targets[hit.primitive_id as usize].triangle as usize, hit.t))
    }

    pub fn is_open(&self, origin: Vec3, direction: Vec3, reach: f32, stops: impl Fn(usize, f32) -> bool) -> bool {
        let line = (origin.into(), direction.into());
        let distance = |_: &Ray, index: usize| self.targets[index].distance(line, reach, &stops);
        self.tree.ray_traverse_miss(ray(origin, direction, reach), distance)
    }
}

fn ray(origin: Vec3, direction: Vec3, reach: f32) -> Ray {
    Ray::new(origin.to_array().into(), direction.to_array().into(), 0.0, reach)
}

impl Target {
    /// Möller and Trumbore's test. Infinite for a miss.
    #[inline(always)]
    fn distance(&self, (origin, direction): (Vec3A, Vec3A), reach: f32, stops: &impl Fn(usize, f32) -> bool) -> f32 {
        let ([ab, ac], from_a) = (self.edges, origin - self.corner);
        let (p, q) = (direction.cross(ac), from_a.cross(ab));
        let scale = ab.dot(p).recip();
        let (u, v, distance) = (from_a.dot(p) * scale, direction.dot(q) * scale, ac.dot(q) * scale);
        let is_met =
            (u >= -OVERLAP) & (v >= -OVERLAP) & (u + v <= 1.0 + OVERLAP) & (distance >= 0.0) & (distance < reach);
        if is_met && (!self.has_holes || stops(self.triangle as usize, distance)) { distance } else { f32::INFINITY }
    }
}
