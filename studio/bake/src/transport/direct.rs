//! The light that comes straight from a lamp to each patch.

use std::f32::consts::TAU;

use backlot_assets::LightKind;
use glam::{Vec3, Vec3A};
use rayon::prelude::*;

use crate::layout::{Layout, Patch, Surfel};
use crate::plan::Lamp;
use crate::sampling;
use crate::scene::Scene;

/// A few points cannot measure the light on a patch that is close to a lamp or larger than its beam. Counting the
/// lamp's own rays can, wherever enough of them land.
const LAMP_RAYS: usize = 1 << 15;
const ENOUGH_RAYS: u32 = 32;

pub fn lux(scene: &Scene, layout: &Layout, lamp: &Lamp) -> Vec<Vec3A> {
    let on_patch = |patch: &Patch| {
        let surfels = layout.surfels(patch);
        surfels.iter().map(|surfel| on_surfel(scene, lamp, surfel)).sum::<f32>() / surfels.len() as f32
    };
    let mut shares: Vec<_> = layout.patches.par_iter().map(on_patch).collect();
    if lamp.light.kind != LightKind::Sun && lamp.casts_shadows {
        for ((share, patch), (rays, flux)) in shares.iter_mut().zip(&layout.patches).zip(landings(scene, layout, lamp))
        {
            if rays >= ENOUGH_RAYS {
                *share = flux / patch.area;
            }
        }
    }
    let output = Vec3A::from(lamp.light.color * lamp.light.intensity);
    shares.into_iter().map(|share| output * share).collect()
}

/// For an output of 1.
fn on_surfel(scene: &Scene, lamp: &Lamp, surfel: &Surfel) -> f32 {
    let (toward, distance, strength) = if lamp.light.kind == LightKind::Sun {
        (-lamp.direction, f32::INFINITY, 1.0)
    } else {
        let (toward, distance) = (lamp.position - surfel.point).normalize_and_length();
        // A surfel cannot take more than the half of the light that comes its way.
        (toward, distance, beam(lamp, -toward, distance) / (distance * distance + surfel.area / TAU))
    };
    let lux = strength * surfel.normal.dot(toward);
    if lux > 0.0 && (!lamp.casts_shadows || scene.is_open(surfel.point, toward, distance)) { lux } else { 0.0 }
}

/// What a spot's cone and a lamp's range leave of its light, as `incoming` in the renderer has it.
fn beam(lamp: &Lamp, direction: Vec3, distance: f32) -> f32 {
    let cone = match lamp.light.kind {
        LightKind::Spot { inner, outer } => {
            ((direction.dot(lamp.direction) - outer.cos()) / (inner.cos() - outer.cos()).max(1e-5)).clamp(0.0, 1.0)
        }
        _ => 1.0,
    };
    cone * cone * lamp.light.range.map_or(1.0, |range| (1.0 - (distance / range.max(1e-6)).powi(4)).max(0.0))
}

/// For each patch, how many of the lamp's rays land on it and the flux that they bring.
fn landings(scene: &Scene, layout: &Layout, lamp: &Lamp) -> Vec<(u32, f32)> {
    let least = if let LightKind::Spot { outer, .. } = lamp.light.kind { outer.cos() } else { -1.0 };
    let solid_angle = TAU * (1.0 - least) / LAMP_RAYS as f32;
    let land = |point| {
        let direction = sampling::within_cone(lamp.direction, least, point);
        let hit = scene.closest(lamp.position, direction, f32::INFINITY)?;
        Some((layout.patch_at(&hit)?, solid_angle * beam(lamp, direction, hit.distance)))
    };
    let points: Vec<_> = sampling::lattice(LAMP_RAYS).collect();
    let mut landings = vec![(0, 0.0); layout.patches.len()];
    for (patch, flux) in points.into_par_iter().filter_map(land).collect::<Vec<_>>() {
        landings[patch] = (landings[patch].0 + 1, landings[patch].1 + flux);
    }
    landings
}
