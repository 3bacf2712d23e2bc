//! Where light is worked out and kept: patches on the surfaces, and probes at the corners of cells.

mod groups;
mod octree;
mod partition;
mod polygon;
mod probes;
mod regions;
mod surfels;

use std::ops::Range;

use backlot_assets::Bounds;
use backlot_assets::bounce::{Grid, Node, Place};
use glam::{Vec3, Vec3A};

use self::octree::Octree;
use self::probes::Probes;
use self::regions::{Division, Region};
use self::surfels::Slot;
pub use self::surfels::Surfel;
use crate::plan::Stage;
use crate::scene::{Hit, Scene};
use crate::{LAYOUT_COST, Progress};

pub struct Layout {
    pub grid: Grid,
    pub patches: Vec<Patch>,
    /// See [`Probes`] for these two.
    pub anchors: Vec<Vec3>,
    pub ties: Vec<(usize, Place)>,
    surfels: Vec<Surfel>,
    /// For each region, its first patch and the slots of its patches as bits.
    slots: Vec<(usize, u128)>,
}

/// Surfaces that face one way in an eighth of a region. They have one radiance.
pub struct Patch {
    pub place: Place,
    /// The mean, which is shorter than 1 where the surface curves.
    pub normal: Vec3,
    pub area: f32,
    /// Its area as a share of a side of its cell.
    pub cover: f32,
    pub albedo: Vec3A,
    surfels: Range<usize>,
}

impl Layout {
    pub fn new(scene: &Scene, stage: &Stage, progress: &Progress) -> Option<Self> {
        let octree = Octree::new(scene, stage, progress, 0.25 * LAYOUT_COST)?;
        let (space, leaves) = (octree.space, octree.leaves());
        let divide = |leaf: usize| Division::new(scene, space, &octree.branches[leaves[leaf]]);
        let divisions = progress.map(0.65 * LAYOUT_COST, leaves.len(), divide)?;

        let mut nodes: Vec<_> =
            octree.branches.iter().map(|at| Node::Octants(at.children.unwrap_or(0) as u32)).collect();
        let (mut regions, mut regions_of) = (Vec::new(), vec![0..0; nodes.len()]);
        for (leaf, division) in leaves.into_iter().zip(divisions) {
            // The division's first node takes the leaf's place, and the rest go at the end.
            let (nodes_before, regions_before) = (nodes.len() as u32 - 1, regions.len());
            let renumbered = |node: &Node| match *node {
                Node::Plane(plane, first) => Node::Plane(plane, first + nodes_before),
                Node::Region(region) | Node::Octants(region) => Node::Region(region + regions_before as u32),
            };
            let mut own: Vec<_> = division.nodes.iter().map(renumbered).collect();
            nodes[leaf] = own.remove(0);
            nodes.extend(own);
            regions.extend(division.regions);
            regions_of[leaf] = regions_before..regions.len();
        }
        let Probes { corners, anchors, ties } =
            Probes::new(scene, &octree, (&regions, &regions_of), progress, 0.1 * LAYOUT_COST)?;

        let (origin, size, finest) = (space.origin, space.side(octree.branches[0].cell), space.finest);
        let grid = Grid { origin, size, finest, nodes, regions: corners, probes: anchors.len() };
        let mut layout = Self { grid, patches: Vec::new(), anchors, ties, surfels: Vec::new(), slots: Vec::new() };
        regions.iter().for_each(|region| layout.add_patches(region, space.bounds(region.cell)));
        Some(layout)
    }

    fn add_patches(&mut self, region: &Region, cell: Bounds) {
        let (first, mut slots) = (self.patches.len(), 0);
        for surfels in region.surfels.chunk_by(|a, b| a.slot == b.slot) {
            let area = surfels.iter().map(|surfel| surfel.area).sum::<f32>().max(f32::MIN_POSITIVE);
            let mean = |part: fn(&Surfel) -> Vec3| surfels.iter().map(|at| part(at) * (at.area / area)).sum::<Vec3>();
            let within = ((mean(|surfel| surfel.point) - cell.min) / cell.size()).clamp(Vec3::ZERO, Vec3::ONE);
            self.patches.push(Patch {
                place: Place { region: self.slots.len(), within },
                normal: mean(|surfel| surfel.normal),
                area,
                cover: area / cell.size().x.powi(2),
                albedo: mean(|surfel| surfel.colors.albedo).into(),
                surfels: self.surfels.len()..self.surfels.len() + surfels.len(),
            });
            self.surfels.extend(surfels);
            slots |= 1 << surfels[0].slot.0;
        }
        self.slots.push((first, slots));
    }

    pub fn surfels(&self, patch: &Patch) -> &[Surfel] {
        &self.surfels[patch.surfels.clone()]
    }

    /// The radiance of a patch's own glow, as far as that is on `dimmer`.
    pub fn glow(&self, patch: &Patch, dimmer: Option<u8>) -> Vec3A {
        let surfels = self.surfels(patch).iter().filter(|surfel| surfel.colors.dimmer == dimmer);
        surfels.map(|surfel| Vec3A::from(surfel.colors.glow) * (surfel.area / patch.area)).sum()
    }

    /// The patch that a ray has met, or the most like it in its region. The back of a one-sided triangle has none.
    pub fn patch_at(&self, hit: &Hit) -> Option<usize> {
        let normal = hit.normal()?;
        let Place { region, within } = self.grid.locate(hit.point, normal);
        let Slot(slot) = Slot::new(hit.triangle, normal, within.cmpge(Vec3::splat(0.5)).bitmask() as usize);
        let (first, slots) = self.slots[region];
        let wanted = [1 << slot, 0xff << (slot & !7), Slot::DULL];
        let found = wanted.into_iter().map(|wanted| wanted & slots).find(|found| *found != 0)?;
        Some(first + (slots & !found & (found - 1)).count_ones() as usize)
    }
}
