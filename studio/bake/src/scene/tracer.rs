//! Rays against triangles, some of which have holes.

use std::time::Duration;

use backlot_assets::Facet;
use glam::{Vec3, Vec3A};
use obvhs::BvhBuildParams;
use obvhs::cwbvh::CwBvh;
use obvhs::cwbvh::builder::build_cwbvh;
use obvhs::ray::{Ray, RayHit};

use super::Triangle;

/// Unlike `backlot_assets::RayScene`, which answers a few rays soon, it is built for millions.
pub struct Tracer {
    tree: CwBvh,
    /// In the tree's order.
    targets: Vec<Target>,
}

struct Target {
    facet: Facet,
    triangle: u32,
    has_holes: bool,
}

impl Tracer {
    pub fn new(triangles: &[Triangle]) -> Self {
        let boxes: Vec<_> = triangles.iter().map(|triangle| Facet::padded_box(&triangle.corners)).collect();
        let tree = build_cwbvh(&boxes, BvhBuildParams::medium_build(), &mut Duration::default());
        let target = |&triangle: &u32| {
            let Triangle { corners, has_holes, .. } = triangles[triangle as usize];
            Target { facet: Facet::new(corners), triangle, has_holes }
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

/// Through arrays, because obvhs is built on another release of glam.
fn ray(origin: Vec3, direction: Vec3, reach: f32) -> Ray {
    Ray::new(origin.to_array().into(), direction.to_array().into(), 0.0, reach)
}

impl Target {
    /// Infinite for a miss.
    #[inline(always)]
    fn distance(&self, (origin, direction): (Vec3A, Vec3A), reach: f32, stops: &impl Fn(usize, f32) -> bool) -> f32 {
        let distance = self.facet.distance(origin, direction);
        let is_met = distance < reach && (!self.has_holes || stops(self.triangle as usize, distance));
        if is_met { distance } else { f32::INFINITY }
    }
}
