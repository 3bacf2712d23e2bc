//! Evenly spread points and directions, all from fixed seeds.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

const UNIT: f32 = 1.0 / (1 << 24) as f32;

fn mixed(seed: usize) -> u64 {
    xxhash_rust::xxh3::xxh3_64(&(seed as u64).to_le_bytes())
}

/// From 0 up to 1.
pub fn random(seed: usize) -> f32 {
    (mixed(seed) >> 40) as f32 * UNIT
}

/// Sobol's points in the unit square: the first 2, 4, 8 and so on are each evenly spread.
pub fn square(seed: usize) -> impl Iterator<Item = Vec2> {
    let mixed = mixed(seed);
    let (mut across, mut up) = (mixed as u32, (mixed >> 32) as u32);
    let mut turns = [1 << 31; 32];
    (1..turns.len()).for_each(|bit| turns[bit] = turns[bit - 1] ^ (turns[bit - 1] >> 1));
    (1_u32..).map(move |index| {
        let point = Vec2::new((across >> 8) as f32, (up >> 8) as f32) * UNIT;
        across ^= 1 << 31 >> index.trailing_zeros();
        up ^= turns[index.trailing_zeros() as usize];
        point
    })
}

/// Likelier by the cosine to `axis`.
pub fn cosine_weighted(axis: Vec3, point: Vec2) -> Vec3 {
    around(axis, (1.0 - point.x).sqrt(), point.y)
}

/// Equally likely wherever the cosine to `axis` is above `least`.
pub fn within_cone(axis: Vec3, least: f32, point: Vec2) -> Vec3 {
    around(axis, 1.0 - point.x * (1.0 - least), point.y)
}

pub fn any_direction(point: Vec2) -> Vec3 {
    within_cone(Vec3::Y, -1.0, point)
}

fn around(axis: Vec3, cosine: f32, turns: f32) -> Vec3 {
    let (right, ahead) = axis.any_orthonormal_pair();
    let aside = Vec2::from_angle(TAU * turns) * (1.0 - cosine * cosine).max(0.0).sqrt();
    axis * cosine + right * aside.x + ahead * aside.y
}

/// A lattice of `count` points on the unit square, more even than [`square`]'s but only as a whole.
pub fn lattice(count: usize) -> impl Iterator<Item = Vec2> + Clone {
    const GOLDEN: f64 = 0.618_033_988_749_895;
    (0..count).map(move |at| Vec2::new((at as f32 + 0.5) / count as f32, (0.3 + at as f64 * GOLDEN).fract() as f32))
}
