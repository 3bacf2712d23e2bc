//! Points that stand for the surfaces in a cell.

use glam::{Vec2, Vec3};

use super::octree::{Branch, Space};
use super::polygon::Polygon;
use crate::sampling;
use crate::scene::{Colors, Scene, Triangle};

/// For a surface that crosses one of a cell's octants.
const SURFELS_AN_OCTANT: usize = 4;
const COLORS_A_SURFEL: usize = 4;
const BURIAL_RAYS: usize = 8;
const FEWEST_BACKS: usize = 3;

#[derive(Clone, Copy)]
pub struct Surfel {
    /// Just off the surface, where rays can start.
    pub point: Vec3,
    pub normal: Vec3,
    pub area: f32,
    pub colors: Colors,
    pub slot: Slot,
}

/// Which patch of a region a surface belongs to: by the way it faces, whether it glows, and its octant.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot(pub u8);

impl Slot {
    /// The slots of surfaces that do not glow, as bits.
    pub const DULL: u128 = (1 << 48) - 1;

    pub fn new(triangle: &Triangle, normal: Vec3, octant: usize) -> Self {
        let axis = normal.abs().max_position();
        Self((48 * usize::from(triangle.glows) + 16 * axis + 8 * usize::from(normal[axis] < 0.0) + octant) as u8)
    }
}

struct Fragment<'a> {
    slot: Slot,
    triangle: &'a Triangle,
    normal: Vec3,
    polygon: Polygon,
    area: f32,
}

/// Every slot that has any surface gets one at least, however thin the sliver.
pub fn scatter(scene: &Scene, space: Space, branch: &Branch) -> Vec<Surfel> {
    let mut fragments = Vec::new();
    let octants: [_; 8] = std::array::from_fn(|octant| space.bounds(branch.cell.child(octant)));
    for triangle in branch.triangles.iter().map(|&index| &scene.triangles[index as usize]) {
        for (octant, bounds) in octants.iter().enumerate() {
            let Some(polygon) = Polygon::clipped(triangle.corners, bounds) else { continue };
            let (sides, area) = ([triangle.normal, -triangle.normal], polygon.area());
            for normal in sides.into_iter().take(1 + usize::from(triangle.is_double_sided)).filter(|_| area > 0.0) {
                fragments.push(Fragment { slot: Slot::new(triangle, normal, octant), triangle, normal, polygon, area });
            }
        }
    }
    fragments.sort_by_key(|fragment| fragment.slot);

    let mut surfels = Vec::new();
    for fragments in fragments.chunk_by(|a, b| a.slot == b.slot) {
        let area: f32 = fragments.iter().map(|fragment| fragment.area).sum();
        let crossings = area / (space.side(branch.cell) / 2.0).powi(2);
        let count = ((crossings * SURFELS_AN_OCTANT as f32).round() as usize).clamp(1, SURFELS_AN_OCTANT);
        let (mut rest, mut before) = (fragments, 0.0);
        let spot = |place: Vec2| {
            while rest.len() > 1 && place.x * area >= before + rest[0].area {
                (before, rest) = (before + rest[0].area, &rest[1..]);
            }
            let point = rest[0].polygon.point(place.with_x(place.x * area - before));
            scene.colors(rest[0].triangle, point).map(|colors| (point, rest[0].normal, colors))
        };
        let spots: Vec<_> = sampling::lattice(count * COLORS_A_SURFEL).map(spot).collect();
        for spots in spots.chunks(COLORS_A_SURFEL) {
            let solid = || spots.iter().flatten();
            let found = solid().count();
            let Some(&(point, normal, middle)) = solid().nth(found / 2) else { continue };
            let mean =
                |part: fn(&Colors) -> Vec3| solid().map(|(.., colors)| part(colors)).sum::<Vec3>() / found as f32;
            surfels.push(Surfel {
                point: point + normal * space.clearance(point),
                normal,
                area: area * found as f32 / (count * COLORS_A_SURFEL) as f32,
                colors: Colors { albedo: mean(|colors| colors.albedo), glow: mean(|colors| colors.glow), ..middle },
                slot: fragments[0].slot,
            });
        }
    }
    surfels
}

impl Surfel {
    /// Whether it is inside something, as a floor is under a crate.
    pub fn is_buried(&self, scene: &Scene, space: Space) -> bool {
        let directions = sampling::lattice(BURIAL_RAYS).map(|point| sampling::cosine_weighted(self.normal, point));
        sees_backs(scene, space, self.point, directions, 2)
    }
}

/// Whether some rays meet the backs of one-sided triangles, and at most `spared` get away. Fronts that are near prove
/// nothing, since solids overlap. Two-sided triangles may be a room seen from within, so their backs count only when
/// they are near and no ray meets anything else.
pub fn sees_backs(scene: &Scene, space: Space, from: Vec3, rays: impl Iterator<Item = Vec3>, spared: usize) -> bool {
    let (mut backs, mut doubtful, mut fronts, mut open) = (0, 0, 0, 0);
    for direction in rays {
        match scene.closest(from, direction, f32::INFINITY) {
            Some(hit) if !hit.is_front && !hit.triangle.is_double_sided => backs += 1,
            Some(hit) if hit.distance < 2.0 * space.finest && hit.is_front => fronts += 1,
            Some(hit) if hit.distance < 2.0 * space.finest => doubtful += 1,
            _ => open += 1,
        }
        if open > spared {
            return false;
        }
    }
    backs >= FEWEST_BACKS || (doubtful > 0 && fronts + open == 0)
}
