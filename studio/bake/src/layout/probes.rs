//! The probes at the corners of regions. Regions that are open to each other share them, so light has no seams.

use std::cmp::Reverse;
use std::ops::Range;

use backlot_assets::bounce::Place;
use glam::{IVec3, Vec3};

use super::groups::Groups;
use super::octree::{Octree, Space, octant};
use super::regions::Region;
use crate::Progress;
use crate::scene::Scene;

pub struct Probes {
    /// Each region's eight.
    pub corners: Vec<[u32; 8]>,
    /// Where each looks from: its corner or, if a wall hides that from its regions, their nearest point.
    pub anchors: Vec<Vec3>,
    /// A probe on the side of a larger cell takes the value that the cell has there. Those of the largest come first.
    pub ties: Vec<(usize, Place)>,
}

/// A region's corner.
struct Claim {
    at: IVec3,
    region: usize,
    corner: usize,
}

struct Probe {
    at: IVec3,
    claims: Vec<usize>,
    anchor: Vec3,
    tie: Option<Place>,
}

impl Probes {
    /// `regions_of` has a range for each branch.
    pub fn new(
        scene: &Scene,
        octree: &Octree,
        (regions, regions_of): (&[Region], &[Range<usize>]),
        progress: &Progress,
        cost: f32,
    ) -> Option<Self> {
        let claim = |index: usize| Claim {
            at: regions[index / 8].cell.corner(index % 8),
            region: index / 8,
            corner: index % 8,
        };
        let mut claims: Vec<_> =
            (0..8 * regions.len()).filter(|index| !regions[index / 8].is_blind()).map(claim).collect();
        claims.sort_by_key(|claim| claim.at.to_array());
        let sites: Vec<_> = claims.chunk_by(|a, b| a.at == b.at).collect();
        let found = progress.map(cost, sites.len(), |site| share(scene, octree, regions, regions_of, sites[site]))?;
        let mut found: Vec<_> = found.into_iter().flatten().collect();
        lend(&mut found, regions, octree.space);
        found.sort_by_cached_key(|probe| probe.claims.iter().min().copied());

        let mut corners = vec![[0; 8]; regions.len()];
        for (probe, number) in found.iter().zip(0..) {
            probe.claims.iter().for_each(|&claim| corners.as_flattened_mut()[claim] = number);
        }
        let mut ties: Vec<_> =
            found.iter().enumerate().filter_map(|(number, probe)| Some((number, probe.tie?))).collect();
        ties.sort_by_key(|(_, place)| Reverse(regions[place.region].cell.side));
        Some(Self { corners, anchors: found.iter().map(|probe| probe.anchor).collect(), ties })
    }
}

/// The probes for the claims at one point.
fn share(
    scene: &Scene,
    octree: &Octree,
    regions: &[Region],
    regions_of: &[Range<usize>],
    claims: &[Claim],
) -> Vec<Probe> {
    let (space, at) = (octree.space, claims[0].at);
    let view = |region: usize| (&regions[region], regions[region].nearest(space, at));
    let views: Vec<_> = claims.iter().map(|claim| view(claim.region)).collect();
    let are_open = |a: (&Region, Vec3), b: (&Region, Vec3)| a.1 == b.1 || a.0.touches(b.0) || scene.sees(a.1, b.1);
    let mut groups = Groups::new(claims.len());
    for (a, b) in (0..claims.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        groups.join_if(a, b, || views[a].0.cell.min != views[b].0.cell.min && are_open(views[a], views[b]));
    }

    let cell_of = |leaf: usize| octree.branches[leaf].cell;
    let around = (0..8).filter_map(|index| octree.leaf_at(at - octant(index)));
    let mut larger: Vec<_> = around.filter(|&leaf| at % cell_of(leaf).side != IVec3::ZERO).collect();
    larger.sort_by_key(|&leaf| (Reverse(cell_of(leaf).side), leaf));
    larger.dedup();
    let larger: Vec<_> = larger
        .into_iter()
        .flat_map(|leaf| regions_of[leaf].clone())
        .filter(|&at| !regions[at].is_blind())
        .map(|at| (at, view(at)))
        .collect();

    let probe = |leader: usize| {
        let members = || (0..claims.len()).filter(|&member| groups.leader(member) == leader);
        let away = |member: &usize| views[*member].1.distance_squared(space.point(at));
        let nearest = members().min_by(|a, b| away(a).total_cmp(&away(b)))?;
        let tie = larger.iter().find(|(_, other)| members().any(|member| are_open(views[member], *other)));
        Some(Probe {
            at,
            claims: members().map(|member| 8 * claims[member].region + claims[member].corner).collect(),
            anchor: views[nearest].1,
            tie: tie.map(|&(region, (Region { cell, .. }, _))| Place {
                region,
                within: (at - cell.min).as_vec3() / cell.side as f32,
            }),
        })
    };
    (0..claims.len()).filter_map(probe).collect()
}

/// Gives each blind region the nearest probes that others have at its corners. `probes` are in order of place.
fn lend(probes: &mut Vec<Probe>, regions: &[Region], space: Space) {
    let mut unlit: Option<Probe> = None;
    for (index, region) in regions.iter().enumerate().filter(|(_, region)| region.is_blind()) {
        let middle = space.bounds(region.cell).center();
        let nearest: [Option<usize>; 8] = std::array::from_fn(|corner| {
            let at = region.cell.corner(corner);
            let first = probes.partition_point(|probe| probe.at.to_array() < at.to_array());
            let away = |probe: &usize| probes[*probe].anchor.distance_squared(middle);
            (first..probes.len()).take_while(|&probe| probes[probe].at == at).min_by(|a, b| away(a).total_cmp(&away(b)))
        });
        for corner in 0..8 {
            let lender = match [0, 1, 2, 4, 3, 5, 6, 7].into_iter().find_map(|flipped: usize| nearest[corner ^ flipped])
            {
                Some(probe) => &mut probes[probe],
                None => {
                    unlit.get_or_insert(Probe { at: region.cell.min, claims: Vec::new(), anchor: middle, tie: None })
                }
            };
            lender.claims.push(8 * index + corner);
        }
    }
    probes.extend(unlit);
}
