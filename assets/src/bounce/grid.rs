//! Where the probes are: an octree whose cells are cut into regions along the walls that cross them.

use glam::{Vec3, Vec4};

/// A region has eight probes, one for each corner of its cell. Regions on the two sides of a wall have different
/// ones, which is what keeps light from leaking through a wall that is thinner than a cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    /// The least corner of the cube that it covers.
    pub origin: Vec3,
    pub size: f32,
    /// The side of the smallest cell that it may have.
    pub finest: f32,
    /// The root comes first.
    pub nodes: Vec<Node>,
    /// Each one's probes, X changing fastest. Probes are numbered in the order in which they first appear here.
    pub regions: Vec<[u32; 8]>,
    pub probes: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Node {
    /// The first of eight nodes, X changing fastest.
    Octants(u32),
    /// A normal with its distance from the world's origin, and the first of two nodes: behind it, then in front.
    Plane(Vec4, u32),
    Region(u32),
}

/// A point within a region.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub region: usize,
    /// From 0 to 1 across the cell.
    pub within: Vec3,
}

impl Grid {
    /// How often the cube may be halved. A shader's floats then still have eight bits within a cell.
    pub const DEEPEST: u32 = 16;
    /// How many planes may lie between a cell and one of its regions.
    pub const MOST_PLANES: u32 = 5;

    /// How far a point is lifted off its surface to tell which side of a plane it is on.
    pub fn lift(&self) -> f32 {
        0.02 * self.finest
    }

    /// `bounceLight` in the renderer's bounce.glsl takes the same way.
    #[inline]
    pub fn locate(&self, point: Vec3, normal: Vec3) -> Place {
        let lifted = point + normal * self.lift();
        let mut within = ((point - self.origin) / self.size).clamp(Vec3::ZERO, Vec3::splat(1.0 - f32::EPSILON));
        let mut node = 0;
        loop {
            node = match self.nodes[node as usize] {
                Node::Octants(first) => {
                    let upper = within.cmpge(Vec3::splat(0.5));
                    within = 2.0 * within - Vec3::from(upper);
                    first + upper.bitmask()
                }
                Node::Plane(plane, first) => first + u32::from(plane.truncate().dot(lifted) > plane.w),
                Node::Region(region) => return Place { region: region as usize, within },
            }
        }
    }
}

impl Place {
    /// Trilinear, for a patch: it covers an area, over which all eight probes have a part in its light.
    #[inline]
    pub fn patch_weights(&self) -> [f32; 8] {
        let sides = [1.0 - self.within, self.within];
        std::array::from_fn(|corner| sides[corner & 1].x * sides[corner >> 1 & 1].y * sides[corner >> 2].z)
    }

    /// The weight of each of the region's probes. Only the four of one tetrahedron have any, which halves a pixel's work.
    #[inline]
    pub fn weights(&self) -> [f32; 8] {
        let mut axes = [0, 1, 2];
        axes.sort_by(|&a, &b| self.within[b].total_cmp(&self.within[a]));
        let (mut weights, mut corner, mut left) = ([0.0; 8], 0, 1.0);
        for axis in axes {
            weights[corner] = left - self.within[axis];
            (corner, left) = (corner | 1 << axis, self.within[axis]);
        }
        weights[corner] = left;
        weights
    }
}

/// The three faces of a probe that see along a direction, each with its cosine.
#[inline]
pub fn face_cosines(direction: Vec3) -> [(usize, f32); 3] {
    [0, 1, 2].map(|axis| (2 * axis + usize::from(direction[axis] < 0.0), direction[axis].abs()))
}

/// The three faces of a probe that light a surface, with their shares. A face that is nearly edge on gets none, which
/// spares most walls and floors two thirds of the work.
#[inline]
pub fn face_shares(normal: Vec3) -> [(usize, f32); 3] {
    let shares = (normal * normal - 0.01).max(Vec3::ZERO);
    let shares = shares / shares.element_sum().max(1e-6);
    [0, 1, 2].map(|axis| (2 * axis + usize::from(normal[axis] < 0.0), shares[axis]))
}
