//! Carrying light from its source, between the patches, and into the probes.
//!
//! Rays are traced once and kept, so that a further source costs only sums.

mod beacons;
mod denoise;
mod direct;
mod fit;
mod links;

use std::f32::consts::PI;

use backlot_assets::bounce::FACES;
use glam::{Vec3, Vec3A};
use rayon::prelude::*;

use self::beacons::Beacons;
use self::links::Links;
use crate::Progress;
use crate::layout::Layout;
use crate::plan::Lighting;
use crate::scene::Scene;

const MOST_BOUNCES: usize = 64;
/// Bouncing stops when one adds this share of a patch's light, on average. The rest is extrapolated.
const SETTLED: f32 = 0.004;

/// Irradiance over pi on each of a probe's faces.
type Faces = [Vec3A; FACES];

pub struct Transport {
    scene: Scene,
    pub layout: Layout,
    links: Links,
}

impl Transport {
    pub fn new(scene: Scene, layout: Layout, cells: usize, progress: &Progress) -> Option<Self> {
        Some(Self { links: Links::trace(&scene, &layout, cells, progress)?, scene, layout })
    }

    /// What the probes hold under one lighting: all of its light but what comes straight from a lamp.
    pub fn light(&self, lighting: &Lighting) -> Vec<Vec3> {
        let Self { scene, layout, links } = self;
        let patches = &layout.patches;
        // By what a ray can end on, as `Links` numbers them.
        let mut radiance = vec![Vec3A::ZERO; links.ends()];
        let mut glow = |dimmer| radiance.iter_mut().zip(patches).for_each(|(own, at)| *own = layout.glow(at, dimmer));
        match lighting {
            Lighting::Steady(_) => glow(None),
            Lighting::Glow(dimmer) => glow(Some(*dimmer)),
            Lighting::Sky(sky) => {
                radiance[patches.len()..].iter_mut().zip(&sky.pattern).for_each(|(bin, value)| *bin = (*value).into())
            }
            Lighting::Lamp(_) => {}
        }
        for lamp in lighting.lamps() {
            for ((radiance, patch), lux) in radiance.iter_mut().zip(patches).zip(direct::lux(scene, layout, lamp)) {
                *radiance += patch.albedo * lux / PI;
            }
        }

        let beacons = Beacons::take(layout, &mut radiance, lighting);
        let shone: Vec<_> = (0..patches.len()).into_par_iter().map(|at| beacons.on_patch(scene, layout, at)).collect();
        let on_patches = |radiance: &[Vec3A]| -> Vec<_> {
            shone.par_iter().enumerate().map(|(patch, shone)| *shone + links.on_patch(patch, radiance)).collect()
        };
        let bounced = self.bounced(&on_patches(&radiance));
        radiance.iter_mut().zip(bounced).for_each(|(radiance, bounced)| *radiance += bounced);

        let on_probe = |probe: usize| {
            let Some(mut faces) = links.on_probe(probe, &radiance) else { return Faces::default() };
            beacons.add_to_probe(scene, layout.anchors[probe], probe, &mut faces);
            faces
        };
        let probes = (0..layout.anchors.len()).into_par_iter().map(on_probe).collect();
        // Squares of raw values could overflow.
        let scale = radiance.iter().map(|value| value.element_sum()).fold(1e-20, f32::max).recip();
        let variances: Vec<_> =
            (0..patches.len()).into_par_iter().map(|at| links.variance(at, &radiance, scale)).collect();
        let wanted = denoise::smoothed(layout, on_patches(&radiance), &variances, scale);
        fit::to_patches(layout, probes, &wanted).as_flattened().iter().map(|&face| face.into()).collect()
    }

    /// The radiance that patches come to have from `first`, their irradiance over pi, and from all its bounces.
    fn bounced(&self, first: &[Vec3A]) -> Vec<Vec3A> {
        let patches = &self.layout.patches;
        let power = |light: &[Vec3A]| patches.iter().zip(light).map(|(at, light)| *light * at.cover).sum::<Vec3A>();
        let mut total: Vec<_> = patches.iter().zip(first).map(|(patch, light)| patch.albedo * *light).collect();
        let mut last = total.clone();
        last.resize(self.links.ends(), Vec3A::ZERO);
        let (mut next, mut kept) = (last.clone(), Vec3A::ZERO);
        for _ in 0..MOST_BOUNCES {
            next.par_iter_mut().zip(patches).enumerate().for_each(|(index, (next, patch))| {
                *next = patch.albedo * self.links.roughly_on_patch(index, &last);
            });
            kept = (power(&next) / power(&last).max(Vec3A::splat(f32::MIN_POSITIVE))).min(Vec3A::splat(0.99));
            std::mem::swap(&mut last, &mut next);
            let (mut growth, mut lit) = (0.0, 0.0);
            for (total, last) in total.iter_mut().zip(&last) {
                *total += *last;
                if total.max_element() > 0.0 {
                    (growth, lit) = (growth + last.max_element() / total.max_element(), lit + 1.0);
                }
            }
            if growth <= SETTLED * lit {
                break;
            }
        }
        // Each further bounce would keep the same share of the one before.
        total.iter_mut().zip(&last).for_each(|(total, last)| *total += *last * kept / (1.0 - kept));
        total
    }
}
