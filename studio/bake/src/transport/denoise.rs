//! Evening out the patches whose light rests on a few lucky rays, as under a small skylight.

use glam::Vec3A;
use rayon::prelude::*;

use super::fit::{blend, spread};
use crate::layout::Layout;

const MOST_PASSES: usize = 16;
/// About how many patches one pass averages.
const AVERAGED: f32 = 17.0;
/// The noise that may stay, as a share of the light.
const TOLERATED: f32 = 0.015;
/// A patch stays within this many standard deviations of its neighbourhood, so that real edges stay sharp.
const DEVIATIONS: f32 = 1.5;

/// `variances` are of the sums of the channels, times `scale`. Light spreads only by the probes that patches share, and
/// so never through a wall.
pub fn smoothed(layout: &Layout, mut light: Vec<Vec3A>, variances: &[f32], scale: f32) -> Vec<Vec3A> {
    let weights = spread(layout, |_| Vec3A::ONE);
    let blurred = |value: &dyn Fn(usize) -> Vec3A| -> Vec<Vec3A> {
        let mut probes = spread(layout, value);
        let sums = probes.as_flattened_mut().iter_mut().zip(weights.as_flattened());
        sums.for_each(|(sum, weight)| *sum /= weight.x.max(1e-30));
        (0..layout.patches.len()).into_par_iter().map(|patch| blend(layout, &probes, patch)).collect()
    };
    let (near, variances) = (blurred(&|patch| light[patch]), blurred(&|patch| Vec3A::splat(variances[patch])));
    let noise =
        |(near, variance): (&Vec3A, &Vec3A)| (variance.x / AVERAGED).sqrt() / (near.element_sum() * scale).max(1e-15);
    let noises: Vec<_> = near.iter().zip(&variances).map(noise).collect();
    let passes = |noise: f32| (noise / TOLERATED).powi(2);
    let most = noises.iter().map(|&noise| passes(noise)).fold(0.0, f32::max);
    for pass in 0..MOST_PASSES.min(most.ceil() as usize) {
        let next = blurred(&|patch| light[patch]);
        for (((light, next), near), &noise) in light.iter_mut().zip(next).zip(&near).zip(&noises) {
            let room = *near * (DEVIATIONS * noise);
            *light =
                light.lerp(next.max(*near - room).min(*near + room), (passes(noise) - pass as f32).clamp(0.0, 1.0));
        }
    }
    light
}
