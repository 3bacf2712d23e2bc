//! The planes by which a shader tells a cell's regions apart.

use backlot_assets::bounce::{Grid, Node};
use glam::{Vec3, Vec4};

use super::octree::{Cell, Space};
use super::surfels::Surfel;
use crate::scene::Scene;

const MOST_CANDIDATES: usize = 32;

/// A point, and the number of the group that it is in.
type Known = (Vec3, usize);

pub struct Partition {
    pub nodes: Vec<Node>,
    /// Each region's.
    pub labels: Vec<usize>,
    /// The groups that have surfaces in the cell. Where the planes cannot part two groups, such a one gets the space.
    surfaced: Vec<usize>,
}

fn is_in_front(plane: Vec4, point: Vec3) -> bool {
    plane.truncate().dot(point) > plane.w
}

/// Those of the cell's surfaces, each moved into the middle of its wall so that bumps stay on their own side.
pub fn planes(scene: &Scene, space: Space, cell: Cell, surfels: &[Surfel]) -> Vec<Vec4> {
    let side = space.side(cell);
    let mut flats: Vec<(&Surfel, f32)> = Vec::new();
    for surfel in surfels {
        let is_level = |other: &Surfel| {
            other.normal.dot(surfel.normal) > 0.995 && other.normal.dot(surfel.point - other.point).abs() < 0.01 * side
        };
        match flats.iter_mut().find(|(other, _)| is_level(other)) {
            Some((_, area)) => *area += surfel.area,
            None => flats.push((surfel, surfel.area)),
        }
    }
    flats.sort_by(|a, b| b.1.total_cmp(&a.1));
    let planes = |(&Surfel { point, normal, .. }, _): (&Surfel, f32)| {
        let clearance = space.clearance(point);
        let far_side = scene.closest(point - 2.0 * clearance * normal, -normal, side).filter(|hit| !hit.is_front);
        let depths = far_side.map(|hit| (hit.distance + clearance) / 2.0).into_iter().chain([0.0]);
        depths.map(move |depth| normal.extend(normal.dot(point) - clearance - depth))
    };
    flats.into_iter().take(MOST_CANDIDATES).flat_map(planes).collect()
}

impl Partition {
    /// Of planes that do equally well, the first is taken.
    pub fn new(known: Vec<Known>, surfaced: Vec<usize>, planes: &[Vec4]) -> Self {
        let mut partition = Self { nodes: vec![Node::Region(0)], labels: Vec::new(), surfaced };
        partition.divide(0, known, planes, Grid::MOST_PLANES);
        partition
    }

    pub fn region_at(&self, point: Vec3) -> usize {
        let mut node = 0;
        loop {
            node = match self.nodes[node] {
                Node::Plane(plane, first) => first as usize + usize::from(is_in_front(plane, point)),
                Node::Region(region) | Node::Octants(region) => return region as usize,
            }
        }
    }

    fn divide(&mut self, node: usize, known: Vec<Known>, planes: &[Vec4], depth: u32) {
        let counts = tally(known.iter());
        let left = |plane: &Vec4| {
            let side = |is_front| tally(known.iter().filter(|(point, _)| is_in_front(*plane, *point) == is_front));
            (*plane, disorder(&side(false)) + disorder(&side(true)))
        };
        let before = disorder(&counts);
        let tried = planes.iter().filter(|_| depth > 0 && before > 0.0).map(left);
        match tried.filter(|(_, after)| *after < before - 1e-3).min_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((plane, _)) => {
                let first = self.nodes.len();
                self.nodes[node] = Node::Plane(plane, first as u32);
                self.nodes.resize(first + 2, Node::Region(0));
                let (front, behind) = known.into_iter().partition(|(point, _)| is_in_front(plane, *point));
                self.divide(first, behind, planes, depth - 1);
                self.divide(first + 1, front, planes, depth - 1);
            }
            None => {
                let claim = |label: &usize| (counts[*label] > 0 && self.surfaced.contains(label), counts[*label]);
                let label = (0..counts.len()).max_by_key(claim).unwrap_or(0);
                let region = self.labels.iter().position(|&known| known == label).unwrap_or(self.labels.len());
                self.labels.extend((region == self.labels.len()).then_some(label));
                self.nodes[node] = Node::Region(region as u32);
            }
        }
    }
}

/// How many points each group has.
fn tally<'a>(known: impl Iterator<Item = &'a Known>) -> Vec<u32> {
    let mut counts = Vec::new();
    for &(_, label) in known {
        counts.resize(counts.len().max(label + 1), 0);
        counts[label] += 1;
    }
    counts
}

/// The entropy of a point's group, times the number of points.
fn disorder(counts: &[u32]) -> f32 {
    let all = counts.iter().sum::<u32>() as f32;
    counts.iter().filter(|&&count| count > 0).map(|&count| count as f32 * (all / count as f32).ln()).sum()
}
