//! What the rays from each patch and probe end on.

use backlot_assets::bounce::{FACES, SkyMap, face_cosines};
use glam::{Quat, Vec3, Vec3A};

use super::Faces;
use crate::layout::Layout;
use crate::scene::Scene;
use crate::{Progress, TRACING_COST, sampling};

/// Rays from patches for each cell that the volume may have, as far as each patch then has between the fewest and
/// the most.
const PATCH_RAYS: usize = 360;
const FEWEST_A_PATCH: usize = 32;
const MOST_A_PATCH: usize = 384;
/// And the same for probes.
const PROBE_RAYS: usize = 160;
const FEWEST_A_PROBE: usize = 128;
const MOST_A_PROBE: usize = 384;
/// Neighbouring probes look along differently turned fans, so that their errors do not line up.
const FANS: usize = 16;

/// An end is a patch, or after those a bin of the sky, or last of all something black.
pub struct Links {
    of_patches: Vec<Box<[u32]>>,
    /// Empty for a probe that is tied.
    of_probes: Vec<Box<[u32]>>,
    fans: Vec<Fan>,
}

struct Fan {
    directions: Vec<Vec3>,
    /// For each direction, the three faces that it lights and its share of their light.
    shares: Vec<[(u8, f32); 3]>,
}

impl Fan {
    fn new(seed: usize, rays: usize) -> Self {
        let [x, y, z] = [0, 1, 2].map(|part| sampling::random(3 * seed + part));
        let turn = Quat::from_axis_angle(sampling::any_direction((x, y).into()), z * std::f32::consts::TAU);
        let directions: Vec<_> = sampling::lattice(rays).map(|at| turn * sampling::any_direction(at)).collect();
        let mut sums = [0.0; FACES];
        directions.iter().copied().flat_map(face_cosines).for_each(|(face, cosine)| sums[face] += cosine);
        let shares =
            directions.iter().map(|&way| face_cosines(way).map(|(face, cosine)| (face as u8, cosine / sums[face])));
        Self { shares: shares.collect(), directions }
    }
}

impl Links {
    pub fn trace(scene: &Scene, layout: &Layout, cells: usize, progress: &Progress) -> Option<Self> {
        let patches = &layout.patches;
        let end = |origin: Vec3, direction: Vec3| match scene.closest(origin, direction, f32::INFINITY) {
            Some(hit) => layout.patch_at(&hit).unwrap_or(patches.len() + SkyMap::BINS) as u32,
            None => (patches.len() + SkyMap::bin(direction)) as u32,
        };

        let share = |index: usize| (4.0 * patches[index].cover).min(1.0);
        let most = (cells * PATCH_RAYS) as f32 / (0..patches.len()).map(share).sum::<f32>();
        let of_patches = progress.map(0.6 * TRACING_COST, patches.len(), |index| {
            let count = (most.min(MOST_A_PATCH as f32) * share(index)) as usize;
            let count = count.max(1).next_multiple_of(FEWEST_A_PATCH);
            let surfels = layout.surfels(&patches[index]);
            let ray = |(ray, point): (usize, _)| {
                // Not in turn, or each surfel would get the directions of one quarter of the square.
                let surfel = &surfels[(ray + ray / 4 + ray / 16) % surfels.len()];
                end(surfel.point, sampling::cosine_weighted(surfel.normal, point))
            };
            // Neighbours take turns at one sequence, so that their rays fill each other's gaps.
            sampling::square(index / 4).skip(index % 4 * count).take(count).enumerate().map(ray).collect()
        })?;

        let rays = (cells * PROBE_RAYS / (layout.anchors.len() - layout.ties.len()).max(1))
            .clamp(FEWEST_A_PROBE, MOST_A_PROBE);
        let fans: Vec<_> = (0..FANS).map(|seed| Fan::new(seed, rays)).collect();
        let mut is_tied = vec![false; layout.anchors.len()];
        layout.ties.iter().for_each(|&(probe, _)| is_tied[probe] = true);
        let of_probes = progress.map(0.4 * TRACING_COST, is_tied.len(), |probe| {
            let directions = fans[probe % FANS].directions.iter().filter(|_| !is_tied[probe]);
            directions.map(|&direction| end(layout.anchors[probe], direction)).collect()
        })?;
        Some(Self { of_patches, of_probes, fans })
    }

    pub fn ends(&self) -> usize {
        self.of_patches.len() + SkyMap::BINS + 1
    }

    /// Irradiance over pi. `radiance` has a value for each end.
    pub fn on_patch(&self, patch: usize, radiance: &[Vec3A]) -> Vec3A {
        mean(&self.of_patches[patch], radiance)
    }

    /// Of the sum of the channels of [`Self::on_patch`] times `scale`, had its rays been chosen at random.
    pub fn variance(&self, patch: usize, radiance: &[Vec3A], scale: f32) -> f32 {
        let ends = &self.of_patches[patch];
        let values = ends.iter().map(|&end| radiance[end as usize].element_sum() * scale);
        let (sum, squares) = values.fold((0.0, 0.0), |(sum, squares), value| (sum + value, squares + value * value));
        let count = ends.len() as f32;
        (squares - sum * sum / count).max(0.0) / (count * count)
    }

    /// From a few rays, which is enough for light that has already spread.
    pub fn roughly_on_patch(&self, patch: usize, radiance: &[Vec3A]) -> Vec3A {
        mean(&self.of_patches[patch][..FEWEST_A_PATCH], radiance)
    }

    /// `None` for a probe that is tied.
    pub fn on_probe(&self, probe: usize, radiance: &[Vec3A]) -> Option<Faces> {
        let (ends, mut faces) = (&self.of_probes[probe], Faces::default());
        for (&end, shares) in ends.iter().zip(&self.fans[probe % FANS].shares) {
            shares.iter().for_each(|&(face, share)| faces[usize::from(face)] += radiance[end as usize] * share);
        }
        (!ends.is_empty()).then_some(faces)
    }
}

fn mean(ends: &[u32], radiance: &[Vec3A]) -> Vec3A {
    ends.iter().map(|&end| radiance[end as usize]).sum::<Vec3A>() / ends.len() as f32
}
