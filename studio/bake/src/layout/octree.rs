//! Cells: small where surfaces meet or face each other, and large over open ground and in the air.

use backlot_assets::Bounds;
use backlot_assets::bounce::Grid;
use glam::{BVec3, IVec3, Vec3};

use super::polygon::Polygon;
use crate::plan::Stage;
use crate::scene::Scene;
use crate::{Progress, sampling};

/// Metres: the side of the smallest cells, unless the scene is tiny or vast.
const FINEST: f32 = 0.2;
/// Open ground is divided until this many cells span the scene. A tiny scene has cells that are no larger.
const FEWEST_ACROSS: f32 = 24.0;
/// Metres from the focus at which cells are twice as large.
const FOCUS_REACH: f32 = 12.0;
/// Surfaces whose normals have this cosine count as one.
const FLAT: f32 = 0.9;
const RAYS_A_CORNER: usize = 6;

/// Whole numbers count halves of the smallest cell's side, so that every cell's middle has them too.
#[derive(Clone, Copy)]
pub struct Space {
    pub origin: Vec3,
    pub finest: f32,
}

#[derive(Clone, Copy)]
pub struct Cell {
    pub min: IVec3,
    pub side: i32,
}

pub struct Branch {
    pub cell: Cell,
    /// The first of eight branches.
    pub children: Option<usize>,
    /// Those that reach into it, until it has children.
    pub triangles: Vec<u32>,
    /// Metres: the larger, the sooner it is divided.
    need: f32,
}

pub struct Octree {
    pub space: Space,
    pub branches: Vec<Branch>,
}

/// From a number whose bits are X, Y and Z.
pub fn octant(index: usize) -> IVec3 {
    IVec3::from(BVec3::new(index & 1 != 0, index & 2 != 0, index & 4 != 0))
}

impl Space {
    pub fn point(&self, at: IVec3) -> Vec3 {
        self.origin + at.as_vec3() * (self.finest / 2.0)
    }

    pub fn side(&self, cell: Cell) -> f32 {
        cell.side as f32 * (self.finest / 2.0)
    }

    pub fn bounds(&self, cell: Cell) -> Bounds {
        Bounds { min: self.point(cell.min), max: self.point(cell.min + cell.side) }
    }

    /// How far off a surface a ray must start so as not to meet it.
    pub fn clearance(&self, point: Vec3) -> f32 {
        0.005 * self.finest + 4e-6 * point.abs().max_element()
    }
}

impl Cell {
    pub fn child(self, index: usize) -> Self {
        Self { min: self.min + octant(index) * (self.side / 2), side: self.side / 2 }
    }

    pub fn corner(self, index: usize) -> IVec3 {
        self.min + octant(index) * self.side
    }
}

impl Octree {
    pub fn new(scene: &Scene, stage: &Stage, progress: &Progress, cost: f32) -> Option<Self> {
        let (focus, most_cells) = (&stage.focus[..], stage.most_cells());
        let extent = scene.bounds.size().max_element();
        let reach = 1.5 * extent;
        let finest =
            (FINEST.min(extent / FEWEST_ACROSS) / stage.detail.sqrt()).max(reach / (1 << Grid::DEEPEST) as f32);
        let side = 2 * ((reach / finest) as u32).next_power_of_two().min(1 << Grid::DEEPEST) as i32;
        // Walls stand at round numbers, and must not lie in the sides of cells.
        let offset = Vec3::new(0.3719, 0.2837, 0.4423) * finest;
        let space = Space { origin: scene.bounds.center() + offset - side as f32 * finest / 4.0, finest };
        let (cell, triangles) = (Cell { min: IVec3::ZERO, side }, (0..scene.triangles.len() as u32).collect());
        let mut branches = vec![Branch { cell, children: None, triangles, need: f32::INFINITY }];

        let (mut cells, least_need) = (1, 1.3 * finest);
        loop {
            let is_due = |branch: &Branch| branch.children.is_none() && branch.need > least_need;
            let mut due: Vec<_> = (0..branches.len()).filter(|&index| is_due(&branches[index])).collect();
            due.sort_by(|&a, &b| branches[b].need.total_cmp(&branches[a].need));
            let Some(most) = due.first().map(|&index| branches[index].need) else { break };
            due.retain(|&index| branches[index].need >= 0.7 * most);
            due.truncate((most_cells - cells) / 7);
            if due.is_empty() {
                break;
            }
            let children = progress.map(cost * (7 * due.len()) as f32 / most_cells as f32, 8 * due.len(), |child| {
                let parent = &branches[due[child / 8]];
                Branch::new(scene, space, parent.cell.child(child % 8), &parent.triangles, focus)
            })?;
            for (order, &parent) in due.iter().enumerate() {
                (branches[parent].children, branches[parent].triangles) =
                    (Some(branches.len() + 8 * order), Vec::new());
            }
            branches.extend(children);
            cells += 7 * due.len();
        }
        progress.advance(cost * (most_cells - cells) as f32 / most_cells as f32)?;
        Some(Self { space, branches })
    }

    /// The undivided branch that holds the half-step whose least corner is `at`.
    pub fn leaf_at(&self, at: IVec3) -> Option<usize> {
        if at.min_element() < 0 || at.max_element() >= self.branches[0].cell.side {
            return None;
        }
        let mut branch = 0;
        while let Branch { cell, children: Some(first), .. } = self.branches[branch] {
            branch = first + at.cmpge(cell.min + cell.side / 2).bitmask() as usize;
        }
        Some(branch)
    }

    /// Depth first, so that neighbours are near each other.
    pub fn leaves(&self) -> Vec<usize> {
        let (mut leaves, mut waiting) = (Vec::new(), vec![0]);
        while let Some(branch) = waiting.pop() {
            match self.branches[branch].children {
                Some(first) => waiting.extend((first..first + 8).rev()),
                None => leaves.push(branch),
            }
        }
        leaves
    }
}

/// A point on a surface, and that surface's normal.
type Spot = (Vec3, Vec3);

impl Branch {
    fn new(scene: &Scene, space: Space, cell: Cell, candidates: &[u32], focus: &[Bounds]) -> Self {
        let bounds = space.bounds(cell);
        let fragment = |&index: &u32| {
            let triangle = &scene.triangles[index as usize];
            let polygon = Polygon::clipped(triangle.corners, &bounds)?;
            Some((index, ((polygon.middle(), triangle.normal), polygon.area())))
        };
        let (triangles, fragments): (Vec<_>, Vec<_>) = candidates.iter().filter_map(fragment).unzip();
        let gap = |other: &Bounds| (other.min - bounds.max).max(bounds.min - other.max).max(Vec3::ZERO).length();
        let away = focus.iter().map(gap).reduce(f32::min).unwrap_or(0.0);
        let need = if cell.side > 2 { need(scene, &bounds, &fragments) / (1.0 + away / FOCUS_REACH) } else { 0.0 };
        Self { cell, children: None, triangles, need }
    }
}

/// Bounce light changes over about the distance to the next surface that is not part of the same flat.
fn need(scene: &Scene, bounds: &Bounds, fragments: &[(Spot, f32)]) -> f32 {
    let (side, middle) = (bounds.size().x, bounds.center());
    let largest = fragments.iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(spot, _)| *spot);
    let is_apart = |(base, up): Spot, (point, normal): Spot| {
        let (cosine, height) = (up.dot(normal), up.dot(point - base));
        let is_underside = cosine < -FLAT && height < 0.0;
        !is_underside && (cosine.abs() < FLAT || height.abs() > 0.2 * (side + point.distance(base)))
    };
    let apart = fragments.iter().filter(|(spot, _)| largest.is_some_and(|flat| is_apart(flat, *spot)));
    let own = 2.0 * apart.map(|(_, area)| area).sum::<f32>().sqrt();
    if own >= side {
        return side;
    }

    let look = |(ray, point): (usize, glam::Vec2)| {
        let corner = middle + (octant(ray % 8).as_vec3() - 0.5) * (0.9 * side);
        let hit = scene.closest(corner, sampling::any_direction(point), 8.0 * side)?;
        Some((hit.point, hit.normal()?))
    };
    let seen: Vec<Spot> = sampling::lattice(8 * RAYS_A_CORNER).enumerate().filter_map(look).collect();
    let nearest = seen.iter().min_by(|a, b| a.0.distance(middle).total_cmp(&b.0.distance(middle)));
    let Some(flat) = largest.or(nearest.copied()) else { return own };
    let nearness = |(point, _): &Spot| (side / point.distance(middle)).min(1.0);
    let facing = seen.iter().filter(|spot| is_apart(flat, **spot)).map(nearness).fold(0.0, f32::max);
    let is_large = side * FEWEST_ACROSS > scene.bounds.size().max_element();
    let open = if is_large { 0.25 * nearness(&flat) } else { 0.0 };
    // A cell that a surface nearly touches shares that surface's probes.
    let is_air = (flat.0 - middle).abs().max_element() > 0.8 * side;
    own.max(side * facing.max(open) * if is_air { 0.5 } else { 1.0 })
}
