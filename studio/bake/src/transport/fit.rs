//! Bending the probes until the shader's blend of them gives each patch its own light.
//!
//! A probe sees the room from its corner, and a wall sees it from the wall. Richardson and Lucy's iteration closes the
//! gap by ratios, so no value turns negative and a dark corner counts as much as a bright one.

use backlot_assets::bounce::{FACES, face_shares};
use glam::Vec3A;
use rayon::prelude::*;

use super::Faces;
use crate::layout::Layout;

/// More would fit the patches' noise too.
const ROUNDS: usize = 4;
/// The weight of a probe's own view, where a flat surface through it has a weight of 1.
const OWN_WEIGHT: f32 = 0.04;
/// A probe's own view may brighten a patch by this share. One in a doorway sees far more than the wall beside it.
const LEEWAY: f32 = 0.01;
/// The most by which a patch asks for more light in one round.
const STEEPEST: f32 = 4.0;

/// `seen` is what the probes' own rays found, and `wanted` the patches' irradiance over pi.
pub fn to_patches(layout: &Layout, mut seen: Vec<Faces>, wanted: &[Vec3A]) -> Vec<Faces> {
    let tiny = Vec3A::splat(1e-30);
    let (weights, mut asked) = (spread(layout, |_| Vec3A::ONE), spread(layout, |patch| wanted[patch]));
    for (probe, face) in (0..seen.len()).flat_map(|probe| (0..FACES).map(move |face| (probe, face))) {
        let (weight, seen) = (weights[probe][face].x, &mut seen[probe][face]);
        if weight > 0.0 {
            let (mean, leeway) = (asked[probe][face] / weight, 1.0 + LEEWAY / weight.max(1e-6));
            *seen = seen.max(mean / leeway).min(mean * leeway);
        }
    }

    let mut probes = seen.clone();
    for _ in 0..ROUNDS {
        follow_ties(layout, &mut probes);
        let ratio = |(index, wanted): (usize, &Vec3A)| {
            ((*wanted + tiny) / (blend(layout, &probes, index) + tiny)).min(Vec3A::splat(STEEPEST))
        };
        let ratios: Vec<_> = wanted.par_iter().enumerate().map(ratio).collect();
        asked = spread(layout, |patch| ratios[patch]);
        for (probe, face) in (0..probes.len()).flat_map(|probe| (0..FACES).map(move |face| (probe, face))) {
            let sum = probes[probe][face] * asked[probe][face] + OWN_WEIGHT * seen[probe][face];
            probes[probe][face] = sum / (weights[probe][face] + OWN_WEIGHT);
        }
    }
    follow_ties(layout, &mut probes);
    probes
}

/// Each probe and face that a patch's light is blended from, with its share.
fn for_shares(layout: &Layout, patch: usize, mut visit: impl FnMut(usize, usize, f32)) {
    let patch = &layout.patches[patch];
    let (corners, weights) = (&layout.grid.regions[patch.place.region], patch.place.patch_weights());
    for (face, share) in face_shares(patch.normal.normalize_or_zero()).into_iter().filter(|(_, share)| *share > 0.0) {
        corners.iter().zip(weights).for_each(|(&probe, weight)| visit(probe as usize, face, weight * share));
    }
}

/// Adds each patch's value to the probes that light it, and a tied probe's sum to those that it follows.
pub fn spread(layout: &Layout, value: impl Fn(usize) -> Vec3A) -> Vec<Faces> {
    let mut sums = vec![Faces::default(); layout.anchors.len()];
    for (index, patch) in layout.patches.iter().enumerate() {
        let value = value(index) * patch.cover;
        for_shares(layout, index, |probe, face, share| sums[probe][face] += value * share);
    }
    for (tied, place) in layout.ties.iter().rev() {
        let values = sums[*tied];
        for (&probe, weight) in layout.grid.regions[place.region].iter().zip(place.weights()) {
            sums[probe as usize].iter_mut().zip(values).for_each(|(sum, value)| *sum += value * weight);
        }
    }
    sums
}

/// What the shader gives a patch.
pub fn blend(layout: &Layout, probes: &[Faces], patch: usize) -> Vec3A {
    let mut sum = Vec3A::ZERO;
    for_shares(layout, patch, |probe, face, share| sum += probes[probe][face] * share);
    sum
}

fn follow_ties(layout: &Layout, probes: &mut [Faces]) {
    for (tied, place) in &layout.ties {
        let mut values = Faces::default();
        for (&probe, weight) in layout.grid.regions[place.region].iter().zip(place.weights()) {
            values.iter_mut().zip(probes[probe as usize]).for_each(|(sum, value)| *sum += value * weight);
        }
        probes[*tied] = values;
    }
}
