//! Small, bright things: a bulb, the wall behind a torch, the sun in a photographed sky.
//!
//! Rays that go out blindly meet them seldom and by chance, which would leave blotches. So their light is taken out of
//! what those rays see, and brought by rays that are aimed.

use std::f32::consts::PI;

use backlot_assets::bounce::{SkyMap, face_cosines};
use glam::{Vec3, Vec3A};

use super::Faces;
use crate::layout::Layout;
use crate::plan::Lighting;
use crate::sampling;
use crate::scene::Scene;

/// How many times brighter than the mean a beacon is, at least.
const CONTRAST: f32 = 4.0;
/// Beacons that give a smaller share of the light than this are not worth their rays.
const LEAST_SHARE: f32 = 0.05;
const MOST: usize = 128;
/// A level may have many lamps and bulbs that never change.
const MOST_STEADY: usize = 1024;
const RAYS_A_PATCH: usize = 8;
const RAYS_A_PROBE: usize = 16;

pub struct Beacons(Vec<Beacon>);

struct Beacon {
    /// For a bin of the sky, its direction.
    point: Vec3A,
    /// `None` for a bin of the sky.
    normal: Option<Vec3A>,
    /// Or the solid angle.
    area: f32,
    /// The sum of its radiance's channels, and their shares.
    brightness: f32,
    color: Vec3A,
}

impl Beacons {
    /// `radiance` has a value for each patch, then for each bin of the sky. Only one of the two kinds is lit.
    pub fn take(layout: &Layout, radiance: &mut [Vec3A], lighting: &Lighting) -> Self {
        let (radiance, bins) = radiance.split_at_mut(layout.patches.len());
        let of_patch = |index: usize| {
            let (patch, surfels) = (&layout.patches[index], layout.surfels(&layout.patches[index]));
            (surfels[surfels.len() / 2].point, Some(patch.normal), patch.area)
        };
        match lighting {
            Lighting::Sky(_) => {
                let of_bin = |bin| (SkyMap::direction(bin), None, 4.0 * PI / SkyMap::BINS as f32);
                Self::brightest(&mut bins[..SkyMap::BINS], MOST, of_bin)
            }
            Lighting::Steady(_) | Lighting::Glow(_) => Self::brightest(radiance, MOST_STEADY, of_patch),
            Lighting::Lamp(_) => Self::brightest(radiance, MOST, of_patch),
        }
    }

    fn brightest(radiance: &mut [Vec3A], most: usize, shape: impl Fn(usize) -> (Vec3, Option<Vec3>, f32)) -> Self {
        let brightness: Vec<_> = radiance.iter().map(|radiance| radiance.element_sum()).collect();
        let sum =
            |part: &dyn Fn(f32) -> f32| brightness.iter().zip(0..).map(|(at, index)| part(*at) * shape(index).2).sum();
        let (power, area): (f32, f32) = (sum(&|brightness| brightness), sum(&|_| 1.0));
        let mut ranked = brightness.clone();
        let outshone =
            if ranked.len() > most { *ranked.select_nth_unstable_by(most, |a, b| b.total_cmp(a)).1 } else { 0.0 };
        let level = outshone.max(CONTRAST * power / area);
        if sum(&|brightness| (brightness - level).max(0.0)) <= LEAST_SHARE * power {
            return Self(Vec::new());
        }
        let beacon = |index: usize| {
            let ((point, normal, area), color) = (shape(index), radiance[index] / brightness[index]);
            radiance[index] = color * level;
            Beacon {
                point: point.into(),
                normal: normal.map(Into::into),
                area,
                brightness: brightness[index] - level,
                color,
            }
        };
        Self((0..brightness.len()).filter(|&index| brightness[index] > level).map(beacon).collect())
    }

    /// Irradiance over pi.
    pub fn on_patch(&self, scene: &Scene, layout: &Layout, index: usize) -> Vec3A {
        let (patch, mut sum) = (&layout.patches[index], Vec3A::ZERO);
        let (surfels, normal) = (layout.surfels(patch), Vec3A::from(patch.normal));
        let middle = surfels.iter().map(|surfel| surfel.point).sum::<Vec3>() / surfels.len() as f32;
        let facing = |toward: Vec3A| normal.dot(toward).max(0.0);
        self.choose(middle, facing, RAYS_A_PATCH, index, |ray, beacon, light| {
            if beacon.is_seen(scene, surfels[ray % surfels.len()].point) {
                sum += light;
            }
        });
        sum
    }

    pub fn add_to_probe(&self, scene: &Scene, anchor: Vec3, seed: usize, faces: &mut Faces) {
        let cast = |_, beacon: &Beacon, light: Vec3A| {
            if beacon.is_seen(scene, anchor) {
                for (face, cosine) in face_cosines(beacon.seen_from(anchor.into()).0.into()) {
                    faces[face] += light * cosine;
                }
            }
        };
        self.choose(anchor, |_| 1.0, RAYS_A_PROBE, seed, cast);
    }

    /// Picks a beacon for each ray, likelier by the light that it would give, and says how much the ray stands for.
    fn choose(
        &self,
        point: Vec3,
        facing: impl Fn(Vec3A) -> f32,
        rays: usize,
        seed: usize,
        mut cast: impl FnMut(usize, &Beacon, Vec3A),
    ) {
        let mut total = 0.0;
        let so_far = |beacon: &Beacon| {
            let (toward, light) = beacon.seen_from(point.into());
            total += light * facing(toward);
            total
        };
        let sums: Vec<f32> = self.0.iter().map(so_far).collect();
        let (share, offset) = (total / rays as f32, sampling::random(seed));
        for ray in (0..rays).filter(|_| share > 0.0) {
            let beacon = &self.0[sums.partition_point(|sum| *sum <= (ray as f32 + offset) * share).min(sums.len() - 1)];
            cast(ray, beacon, beacon.color * share);
        }
    }
}

impl Beacon {
    /// The way to it, and the brightness of the irradiance over pi on a surface that faces it.
    fn seen_from(&self, point: Vec3A) -> (Vec3A, f32) {
        let Some(normal) = self.normal else { return (self.point, self.brightness * self.area / PI) };
        let (offset, squared) = (self.point - point, self.point.distance_squared(point));
        let toward = offset * (squared + 1e-18).sqrt().recip();
        // As a disc, which stays finite up close.
        (toward, self.brightness * (-normal.dot(toward)).max(0.0) * self.area / (PI * squared + self.area))
    }

    fn is_seen(&self, scene: &Scene, from: Vec3) -> bool {
        match self.normal {
            Some(_) => scene.sees(from, self.point.into()),
            None => scene.is_open(from, self.point.into(), f32::INFINITY),
        }
    }
}
