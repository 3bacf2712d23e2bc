//! The parts of a cell between which light cannot pass.

use backlot_assets::bounce::Node;
use glam::{IVec3, Vec3};

use super::groups::Groups;
use super::octree::{Branch, Cell, Space};
use super::partition::{Partition, planes};
use super::surfels::{self, Surfel, sees_backs};
use crate::sampling;
use crate::scene::Scene;

/// A cell's corners, the middles of its edges and sides, and its own. Neighbours have some of them in common.
const POSTS: usize = 27;
const ALL_POSTS: u32 = (1 << POSTS) - 1;
const MOST_REGIONS: usize = 8;
/// A crevice that holds no post is a region if it has this much surface, as a share of a side of the cell.
const LEAST_CREVICE: f32 = 0.1;
/// How many of the nearest posts, and then of the nearest surfels, a surfel looks for.
const LOOKS: usize = 6;

pub struct Region {
    pub cell: Cell,
    /// Which are in it, as bits.
    posts: u32,
    pub surfels: Vec<Surfel>,
}

/// The regions of a cell, and the planes that tell them apart. Its nodes number both from 0.
pub struct Division {
    pub regions: Vec<Region>,
    pub nodes: Vec<Node>,
}

fn post(cell: Cell, index: usize) -> IVec3 {
    cell.min + IVec3::new(index as i32 % 3, index as i32 / 3 % 3, index as i32 / 9) * (cell.side / 2)
}

impl Region {
    fn posts(&self) -> impl Iterator<Item = IVec3> {
        (0..POSTS).filter(|index| self.posts >> index & 1 != 0).map(|index| post(self.cell, index))
    }

    fn has_post(&self, at: IVec3) -> bool {
        let (offset, half) = (at - self.cell.min, self.cell.side / 2);
        let is_post = offset % half == IVec3::ZERO && offset.min_element() >= 0 && offset.max_element() <= 2 * half;
        is_post && self.posts >> (offset / half).dot(IVec3::new(1, 3, 9)) & 1 != 0
    }

    /// Whether all that is known of it lies inside solids. A sliver of it may still show.
    pub fn is_blind(&self) -> bool {
        self.posts == 0 && self.surfels.is_empty()
    }

    pub fn touches(&self, other: &Self) -> bool {
        self.posts().any(|at| other.has_post(at))
    }

    /// Its known point that is nearest to `at`.
    pub fn nearest(&self, space: Space, at: IVec3) -> Vec3 {
        let target = space.point(at);
        if self.has_post(at) {
            return target;
        }
        let points = self.posts().map(|at| space.point(at)).chain(self.surfels.iter().map(|surfel| surfel.point));
        points.min_by(|a, b| a.distance_squared(target).total_cmp(&b.distance_squared(target))).unwrap_or(target)
    }
}

impl Division {
    pub fn new(scene: &Scene, space: Space, branch: &Branch) -> Self {
        let cell = branch.cell;
        let whole =
            |posts, surfels| Self { regions: vec![Region { cell, posts, surfels }], nodes: vec![Node::Region(0)] };
        if branch.triangles.is_empty() {
            return whole(ALL_POSTS, Vec::new());
        }
        let scattered = surfels::scatter(scene, space, branch);
        let surfels: Vec<_> = scattered.iter().filter(|surfel| !surfel.is_buried(scene, space)).copied().collect();
        let posts = (0..POSTS).map(|index| space.point(post(cell, index)));
        let points: Vec<_> = posts.chain(surfels.iter().map(|surfel| surfel.point)).collect();
        let labels = label(scene, space, cell, &points, &surfels);
        let posts_of = |label| (0..POSTS).filter(|&index| labels[index] == Some(label)).map(|index| 1 << index).sum();
        match labels.iter().flatten().max() {
            None => return whole(0, surfels),
            Some(0) => return whole(posts_of(0), surfels),
            Some(_) => {}
        }

        let known: Vec<_> = points.iter().zip(&labels).filter_map(|(point, label)| Some((*point, (*label)?))).collect();
        let surfaced = labels[POSTS..].iter().flatten().copied().collect();
        let partition = Partition::new(known, surfaced, &planes(scene, space, cell, &scattered));
        let region = |&label: &usize| Region { cell, posts: posts_of(label), surfels: Vec::new() };
        let mut regions: Vec<_> = partition.labels.iter().map(region).collect();
        for (surfel, label) in surfels.iter().zip(&labels[POSTS..]) {
            let region = partition.region_at(surfel.point);
            // One that the planes put on the wrong side would bring its light with it.
            if label.is_none_or(|label| label == partition.labels[region]) {
                regions[region].surfels.push(*surfel);
            }
        }
        Self { regions, nodes: partition.nodes }
    }
}

/// Numbers the groups of posts and surfels that see each other. Those inside walls, and small crevices, get none.
fn label(scene: &Scene, space: Space, cell: Cell, points: &[Vec3], surfels: &[Surfel]) -> Vec<Option<usize>> {
    let groups = connect(scene, points, surfels);
    let mut areas = vec![0.0; points.len()];
    surfels.iter().zip(POSTS..).for_each(|(surfel, index)| areas[groups.leader(index)] += surfel.area);
    // What pokes through the ground has a little surface there too, and must not make a region of the underside.
    let largest = areas.iter().copied().fold(0.0, f32::max);
    let is_kept = |&leader: &usize| match leader {
        // A dome that only grazes the cell holds no post either, but has all of its surface.
        POSTS.. => areas[leader] >= largest.min(LEAST_CREVICE * space.side(cell).powi(2)),
        _ => {
            let (rays, spared) =
                (sampling::lattice(12).map(sampling::any_direction), if areas[leader] > 0.5 * largest { 1 } else { 8 });
            !sees_backs(scene, space, points[leader], rays, spared)
        }
    };
    let mut leaders: Vec<_> =
        (0..points.len()).filter(|&index| groups.leader(index) == index).filter(is_kept).collect();
    leaders.sort_by(|&a, &b| (a >= POSTS).cmp(&(b >= POSTS)).then(areas[b].total_cmp(&areas[a])));
    leaders.truncate(MOST_REGIONS);
    (0..points.len()).map(|index| leaders.iter().position(|&leader| leader == groups.leader(index))).collect()
}

fn connect(scene: &Scene, points: &[Vec3], surfels: &[Surfel]) -> Groups {
    let mut groups = Groups::new(points.len());
    let mut join = |a: usize, b: usize| groups.join_if(a, b, || scene.sees(points[a], points[b]));
    for (index, step) in (0..POSTS).flat_map(|index| [1, 3, 9].map(|step| (index, step))) {
        if index / step % 3 < 2 {
            join(index, index + step);
        }
    }
    let nearest = |index: usize, others: std::ops::Range<usize>| {
        let offset = |other: usize| points[other] - points[index];
        let is_ahead = |other: &usize| *other != index && offset(*other).dot(surfels[index - POSTS].normal) > -1e-4;
        let mut others: Vec<_> = others.filter(is_ahead).map(|other| (offset(other).length_squared(), other)).collect();
        others.sort_by(|a, b| a.0.total_cmp(&b.0));
        others.into_iter().take(LOOKS).map(|(_, other)| other)
    };
    let lost: Vec<_> = (POSTS..points.len()).filter(|&at| !nearest(at, 0..POSTS).any(|post| join(at, post))).collect();
    for index in lost {
        nearest(index, POSTS..points.len()).for_each(|other| _ = join(index, other));
    }
    groups
}
