//! From an OBJ's faces to triangles with normals.

use std::cell::LazyCell;
use std::collections::HashMap;

use glam::{Vec2, Vec3};

use super::statements::{ABSENT, Face, ObjFile, Object, Part};
use crate::formats::polygons::{area_normal, triangulate};
use crate::formats::weld::{Corner, Present, Welder};
use crate::{Primitive, Topology};

/// For a position and a smoothing group.
type SmoothNormals = HashMap<(u32, u32), Vec3>;

pub(super) struct Builder<'a> {
    file: &'a ObjFile,
    welder: Welder,
    /// The positions around the face at hand.
    outline: Vec<Vec3>,
}

impl<'a> Builder<'a> {
    pub fn new(file: &'a ObjFile) -> Self {
        Self { file, welder: Welder::new(file.positions.len()), outline: Vec::new() }
    }

    /// One for each part.
    pub fn primitives(&mut self, object: &Object) -> Vec<Primitive> {
        let smooth = self.smooth_normals(object);
        object.parts.iter().map(|part| self.primitive(part, &smooth)).collect()
    }

    fn trace(&mut self, corners: &[[u32; 3]]) {
        self.outline.clear();
        self.outline.extend(corners.iter().map(|corner| self.file.positions[corner[0] as usize]));
    }

    /// Each face counts by its angle at the vertex, so that how it was divided does not matter.
    fn smooth_normals(&mut self, object: &Object) -> SmoothNormals {
        let mut sums = SmoothNormals::new();
        for (face, corners) in object.parts.iter().filter(|part| part.topology == Topology::Triangles).flat_map(faces) {
            if face.smoothing_group != 0 && corners.iter().any(|corner| corner[2] == ABSENT) {
                self.trace(corners);
                let (normal, count) = (area_normal(&self.outline).normalize_or_zero(), corners.len());
                for (index, corner) in corners.iter().enumerate() {
                    let edge =
                        |step: usize| (self.outline[(index + step) % count] - self.outline[index]).normalize_or_zero();
                    let angle = edge(1).dot(edge(count - 1)).clamp(-1.0, 1.0).acos();
                    *sums.entry((corner[0], face.smoothing_group)).or_default() += normal * angle;
                }
            }
        }
        sums
    }

    fn primitive(&mut self, part: &Part, smooth: &SmoothNormals) -> Primitive {
        let file = self.file;
        let corner = |[point, uv, normal]: [u32; 3], fallback: &dyn Fn(u32) -> Vec3| Corner {
            point,
            normal: file.normals.get(normal as usize).copied().unwrap_or_else(|| fallback(point)),
            uvs: [file.uvs.get(uv as usize).copied().unwrap_or_default(), Vec2::ZERO],
            color: file.colors.get(point as usize).unwrap_or(&Vec3::ONE).extend(1.0),
        };
        let unlit = |indices: &[u32; 3]| corner(*indices, &|_| Vec3::ZERO);
        match part.topology {
            Topology::Points => part.corners.iter().for_each(|point| self.welder.add(unlit(point))),
            Topology::Lines => {
                let ends = faces(part).flat_map(|(_, corners)| corners.windows(2)).flatten();
                ends.for_each(|end| self.welder.add(unlit(end)));
            }
            Topology::Triangles => {
                for (face, corners) in faces(part) {
                    self.trace(corners);
                    let flat = LazyCell::new(|| area_normal(&self.outline).normalize_or_zero());
                    let made_normal =
                        |point| smooth.get(&(point, face.smoothing_group)).map_or_else(|| *flat, |sum| *sum);
                    triangulate(&self.outline, |triangle| {
                        triangle.into_iter().for_each(|index| self.welder.add(corner(corners[index], &made_normal)));
                    });
                }
            }
        }
        let present = Present {
            normals: part.topology == Topology::Triangles,
            uvs: [part.corners.iter().any(|corner| corner[1] != ABSENT), false],
            colors: !file.colors.is_empty(),
        };
        Primitive { topology: part.topology, ..self.welder.finish(present, |point| file.positions[point]).0 }
    }
}

fn faces(part: &Part) -> impl Iterator<Item = (&Face, &[[u32; 3]])> {
    part.faces.iter().scan(&part.corners[..], |rest, face| Some((face, rest.split_off(..face.corners as usize)?)))
}
