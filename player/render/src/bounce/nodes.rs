//! A grid as the texels that bounce.glsl walks through. Every link is the number of a texel.
//!
//! | Texel | Holds |
//! |---|---|
//! | A divided cell | Minus how many such cells span the cube; a link to eight cells |
//! | An undivided cell | How many such cells span the cube; a link to a plane or a region |
//! | A plane, and one spare | `m` such that its second side is where `dot(m, within) >= 1`; a link to the two sides |
//! | A region, in two | Minus the first texels of four probes; those of the other four |
//!
//! The first texels are the cells that hold each point of a regular grid, which spares the first steps down.

use backlot_assets::bounce::{FACES, Grid, Node};
use glam::{BVec3, UVec3, Vec3, Vec4};

/// Cells along each side of that grid, as in bounce.glsl.
const TOP: u32 = 32;

pub fn texels(grid: &Grid) -> Vec<Vec4> {
    let mut table = Table { grid, texels: vec![Vec4::ZERO; TOP.pow(3) as usize] };
    table.cell(0, UVec3::ZERO, 1);
    table.texels
}

struct Table<'a> {
    grid: &'a Grid,
    texels: Vec<Vec4>,
}

impl Table<'_> {
    fn reserve(&mut self, count: usize) -> usize {
        self.texels.resize(self.texels.len() + count, Vec4::ZERO);
        self.texels.len() - count
    }

    /// The texel of the cell that is at `place` among `across` a side.
    fn cell(&mut self, node: u32, place: UVec3, across: u32) -> Vec4 {
        let texel = match self.grid.nodes[node as usize] {
            Node::Octants(first) => {
                let link = self.reserve(8);
                for octant in 0..8 {
                    let upper = UVec3::from(BVec3::from([1, 2, 4].map(|bit| octant & bit != 0)));
                    self.texels[link + octant] = self.cell(first + octant as u32, 2 * place + upper, 2 * across);
                }
                Vec4::new(-(across as f32), link as f32, 0.0, 0.0)
            }
            _ => {
                let (link, side) = (self.reserve(2), self.grid.size / across as f32);
                self.part(node, link, self.grid.origin + place.as_vec3() * side, side);
                Vec4::new(across as f32, link as f32, 0.0, 0.0)
            }
        };
        if across == TOP || texel.x > 0.0 {
            let count = TOP / across;
            let least = place * count;
            for (y, z) in (0..count).flat_map(|y| (0..count).map(move |z| (least.y + y, least.z + z))) {
                self.texels[((z * TOP + y) * TOP + least.x) as usize..][..count as usize].fill(texel);
            }
        }
        texel
    }

    /// Writes a plane or a region of the cell whose least corner is `min`.
    fn part(&mut self, node: u32, at: usize, min: Vec3, side: f32) {
        match self.grid.nodes[node as usize] {
            Node::Plane(plane, first) => {
                let (link, distance) = (self.reserve(4), (plane.w - plane.truncate().dot(min)) / side);
                let distance = distance.abs().max(1e-9).copysign(distance);
                self.texels[at] = (plane.truncate() / distance).extend(link as f32);
                let is_turned = u32::from(distance < 0.0);
                self.part(first + is_turned, link, min, side);
                self.part(first + 1 - is_turned, link + 2, min, side);
            }
            Node::Region(region) | Node::Octants(region) => {
                let probes = self.grid.regions[region as usize].map(|probe| (probe as usize * FACES) as f32);
                (self.texels[at], self.texels[at + 1]) = (-Vec4::from_slice(&probes), Vec4::from_slice(&probes[4..]));
            }
        }
    }
}
