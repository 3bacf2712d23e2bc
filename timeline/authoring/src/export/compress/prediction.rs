//! Chooses how each lane is predicted. This changes the size of the file, never the motion.

use backlot_timeline::acting::packed::{LAG_UNIT, LINK_UNIT, MOST_LINKS, PackedBlock, step_size};
use glam::{DMat3, DVec3};

/// How many lanes back a link is looked for.
const REACH: usize = 64;
/// What a link costs to store, with a margin for fitting noise.
const LINK_BITS: f64 = 24.0;
/// Rough bits for each bit of a stored factor.
const LAG_BITS: f64 = 2.0;

pub(super) fn fit(block: &mut PackedBlock) {
    let units: Vec<f64> = block.grades[1..].iter().map(|&grade| step_size(grade).into()).collect();
    let bits =
        |misses: &[f64]| misses.iter().zip(&units).map(|(miss, unit)| (0.7 + miss.abs() / unit).log2()).sum::<f64>();
    let mut all_misses: Vec<Vec<f64>> = Vec::new();
    for lane in &mut block.lanes {
        if lane.moves[1..].iter().all(|&moved| moved == 0) {
            all_misses.push(Vec::new());
            continue;
        }
        let moves: Vec<f64> =
            lane.moves[1..].iter().zip(&units).map(|(&moved, unit)| f64::from(moved) * unit).collect();
        let rough = lags(&moves, &weights(&moves, &units), 2);
        let weights_now = weights(&missed(&moves, rough), &units);
        let cost = |lags: &[i32; 3]| {
            let stored: f64 = lags.iter().map(|lag| f64::from(2 * lag.abs() + 1).log2()).sum();
            bits(&missed(&moves, *lags)) + LAG_BITS * stored
        };
        let choices = [[0; 3], [16, 0, 0], lags(&moves, &weights_now, 1), rough, lags(&moves, &weights_now, 3)];
        let costs = choices.iter().map(|lags| (cost(lags), *lags));
        lane.lags = costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(rough, |(_, lags)| lags);

        let own = missed(&moves, lane.lags);
        let mut left = own.clone();
        while lane.links.len() < MOST_LINKS {
            let Some((back, factor)) = best_link(&left, &weights(&left, &units), &all_misses) else { break };
            let (other, scale) = (&all_misses[all_misses.len() - back], f64::from(factor as f32 * LINK_UNIT));
            let linked: Vec<f64> = left.iter().zip(other).map(|(miss, other)| miss - scale * other).collect();
            if bits(&linked) + LINK_BITS >= bits(&left) {
                break;
            }
            lane.links.push((back, factor));
            left = linked;
        }
        all_misses.push(own);
    }
}

/// Bits grow as the logarithm of a miss, so the fit should care less where misses are large anyway.
fn weights(misses: &[f64], units: &[f64]) -> Vec<f64> {
    let weight = |key: usize| {
        let near = &misses[key.saturating_sub(2)..(key + 3).min(misses.len())];
        1.0 / (units[key].powi(2) + near.iter().map(|miss| miss * miss).sum::<f64>() / near.len() as f64)
    };
    (0..misses.len()).map(weight).collect()
}

fn past(moves: &[f64], key: usize) -> DVec3 {
    DVec3::from([1, 2, 3].map(|back| key.checked_sub(back).map_or(0.0, |key| moves[key])))
}

fn missed(moves: &[f64], lags: [i32; 3]) -> Vec<f64> {
    let lags = DVec3::from(lags.map(f64::from)) * f64::from(LAG_UNIT);
    (0..moves.len()).map(|key| moves[key] - past(moves, key).dot(lags)).collect()
}

/// Weighted least squares over the last `order` moves.
fn lags(moves: &[f64], weights: &[f64], order: usize) -> [i32; 3] {
    let used = DVec3::from([0, 1, 2].map(|lag| f64::from(u8::from(lag < order))));
    let (mut normal, mut right) = (DMat3::from_diagonal(DVec3::splat(1e-3)), DVec3::ZERO);
    for (key, weight) in weights.iter().enumerate() {
        let past = past(moves, key) * used;
        normal += DMat3::from_cols(past * past.x, past * past.y, past * past.z) * *weight;
        right += past * moves[key] * *weight;
    }
    // Rounding the sum, rather than the first factor, keeps a steady motion predicted.
    let fitted = (normal.inverse() * right / f64::from(LAG_UNIT)).to_array().map(|lag| lag.clamp(-64.0, 64.0));
    let [second, third] = [fitted[1], fitted[2]].map(|lag| lag.round() as i32);
    [fitted.iter().sum::<f64>().round() as i32 - second - third, second, third]
}

/// The earlier lane that explains most of `misses`: how far back it is, and its factor.
fn best_link(misses: &[f64], weights: &[f64], earlier: &[Vec<f64>]) -> Option<(usize, i32)> {
    let fits = earlier.iter().rev().take(REACH).enumerate().filter_map(|(skipped, other)| {
        let (mut together, mut alone) = (0.0, 0.0);
        for ((miss, other), weight) in misses.iter().zip(other).zip(weights) {
            together += miss * other * weight;
            alone += other * other * weight;
        }
        let factor = (together / alone / f64::from(LINK_UNIT)).round().clamp(-65536.0, 65536.0) as i32;
        (factor != 0).then_some((together * together / alone, skipped + 1, factor))
    });
    fits.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, back, factor)| (back, factor))
}
