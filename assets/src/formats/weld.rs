//! Turns corners that index each attribute separately, as in OBJ and FBX, into vertices that the GPU can share.

use glam::{Vec2, Vec3, Vec4};

use crate::{Primitive, srgb_to_linear};

const NONE: u32 = u32::MAX;
/// Earlier vertices of a point that are compared. A cone's tip has thousands, and a missed match only costs memory.
const SEARCH: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Corner {
    /// Index into the file's positions.
    pub point: u32,
    pub normal: Vec3,
    /// With the origin at the bottom left, as both formats have it.
    pub uvs: [Vec2; 2],
    /// sRGB.
    pub color: Vec4,
}

/// Which of a corner's attributes the file really has.
#[derive(Clone, Copy)]
pub(crate) struct Present {
    pub normals: bool,
    pub uvs: [bool; 2],
    pub colors: bool,
}

pub(crate) struct Welder {
    /// For each point, the newest vertex made from it.
    newest: Vec<u32>,
    /// Each with the one made before it from the same point.
    vertices: Vec<(Corner, u32)>,
    indices: Vec<u32>,
}

impl Welder {
    pub fn new(points: usize) -> Self {
        Self { newest: vec![NONE; points], vertices: Vec::new(), indices: Vec::new() }
    }

    /// Makes room for so many more corners. The indices end up in the model, which would keep any room to spare.
    pub fn reserve(&mut self, corners: usize) {
        self.indices.reserve_exact(corners);
    }

    pub fn add(&mut self, corner: Corner) {
        let newest = &mut self.newest[corner.point as usize];
        let mut candidate = *newest;
        for _ in 0..SEARCH {
            match self.vertices.get(candidate as usize) {
                Some((vertex, _)) if *vertex == corner => return self.indices.push(candidate),
                Some((_, earlier)) => candidate = *earlier,
                None => break,
            }
        }
        self.vertices.push((corner, *newest));
        *newest = self.vertices.len() as u32 - 1;
        self.indices.push(*newest);
    }

    /// The corners added since the last call, and the point that each vertex came from.
    pub fn finish(&mut self, present: Present, position: impl Fn(usize) -> Vec3) -> (Primitive, Vec<u32>) {
        let corners = |wanted: bool| self.vertices[..if wanted { self.vertices.len() } else { 0 }].iter().map(|v| &v.0);
        let uvs = |set: usize| corners(present.uvs[set]).map(|c| Vec2::new(c.uvs[set].x, 1.0 - c.uvs[set].y)).collect();
        let primitive = Primitive {
            positions: corners(true).map(|corner| position(corner.point as usize)).collect(),
            normals: corners(present.normals).map(|corner| corner.normal).collect(),
            uvs: [uvs(0), uvs(1)],
            colors: corners(present.colors).map(|c| c.color.truncate().map(srgb_to_linear).extend(c.color.w)).collect(),
            indices: std::mem::take(&mut self.indices),
            ..Primitive::default()
        };
        let points: Vec<_> = self.vertices.drain(..).map(|(corner, _)| corner.point).collect();
        points.iter().for_each(|&point| self.newest[point as usize] = NONE);
        (primitive, points)
    }
}
