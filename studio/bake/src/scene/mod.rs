//! The still triangles of a stage, in the world and ready for rays.

mod finish;
mod tracer;

use std::collections::HashMap;
use std::sync::Arc;

use backlot_assets::{Alpha, Bounds, Topology};
use glam::Vec3;

pub use self::finish::Colors;
use self::finish::{Finish, Textures};
use self::tracer::Tracer;
use crate::plan::Piece;

pub struct Scene {
    pub triangles: Vec<Triangle>,
    pub bounds: Bounds,
    parts: Vec<Finish>,
    tracer: Tracer,
}

pub struct Triangle {
    pub corners: [Vec3; 3],
    pub normal: Vec3,
    pub is_double_sided: bool,
    pub glows: bool,
    has_holes: bool,
    part: u32,
    vertices: [u32; 3],
}

pub struct Hit<'a> {
    pub triangle: &'a Triangle,
    pub distance: f32,
    pub point: Vec3,
    pub is_front: bool,
}

impl Hit<'_> {
    /// That of the side that was hit, unless it is the back of a one-sided triangle.
    pub fn normal(&self) -> Option<Vec3> {
        let Triangle { normal, is_double_sided, .. } = *self.triangle;
        if self.is_front { Some(normal) } else { is_double_sided.then(|| -normal) }
    }
}

impl Scene {
    /// `None` if nothing in it stops light.
    pub fn new(pieces: &[Piece]) -> Option<Self> {
        let mut textures = HashMap::new();
        let (mut triangles, mut parts) = (Vec::new(), Vec::new());
        for piece in pieces {
            let textures = textures.entry(Arc::as_ptr(&piece.model)).or_insert_with(|| Textures::of(&piece.model));
            let world = piece.model.world(&piece.pose);
            for surface in piece.model.surfaces(&piece.pose, &world) {
                let primitive = surface.primitive;
                if primitive.topology != Topology::Triangles || !piece.shown[surface.node] {
                    continue;
                }
                let finish = Finish::new(piece.look(primitive.material), primitive, textures);
                if finish.is_clear() {
                    continue;
                }
                let is_mirrored = piece.model.nodes[surface.node].skin.is_none()
                    && (piece.transform * world[surface.node]).matrix3.determinant() < 0.0;
                for &[a, b, c] in primitive.indices.as_chunks().0 {
                    let vertices = if is_mirrored { [a, c, b] } else { [a, b, c] };
                    let corners = vertices.map(|at| piece.transform.transform_point3(surface.positions[at as usize]));
                    let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).try_normalize();
                    triangles.extend(normal.map(|normal| Triangle {
                        corners,
                        normal,
                        is_double_sided: finish.material.double_sided,
                        glows: finish.glows(),
                        has_holes: finish.material.alpha != Alpha::Opaque,
                        part: parts.len() as u32,
                        vertices,
                    }));
                }
                parts.push(finish);
            }
        }
        let bounds = Bounds::around(triangles.iter().flat_map(|triangle| triangle.corners))?;
        bounds.size().length().is_finite().then(|| Self { tracer: Tracer::new(&triangles), triangles, bounds, parts })
    }

    /// `None` in a hole.
    pub fn colors(&self, triangle: &Triangle, point: Vec3) -> Option<Colors> {
        self.parts[triangle.part as usize].colors(triangle.vertices, triangle.shares(point))
    }

    /// `direction` has a length of 1.
    pub fn closest(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<Hit<'_>> {
        let stops = |index, distance: f32| self.stops(index, origin + direction * distance);
        let (index, distance) = self.tracer.closest(origin, direction, reach, stops)?;
        let triangle = &self.triangles[index];
        let is_front = triangle.normal.dot(direction) < 0.0;
        Some(Hit { triangle, distance, point: origin + direction * distance, is_front })
    }

    pub fn is_open(&self, origin: Vec3, direction: Vec3, reach: f32) -> bool {
        let stops = |index, distance: f32| self.stops(index, origin + direction * distance);
        self.tracer.is_open(origin, direction, reach, stops)
    }

    pub fn sees(&self, from: Vec3, to: Vec3) -> bool {
        let (direction, distance) = (to - from).normalize_and_length();
        distance == 0.0 || self.is_open(from, direction, distance)
    }

    fn stops(&self, triangle: usize, point: Vec3) -> bool {
        self.colors(&self.triangles[triangle], point).is_some()
    }
}

impl Triangle {
    /// Each corner's share of a point.
    fn shares(&self, point: Vec3) -> Vec3 {
        let [a, b, c] = self.corners.map(|corner| corner - point);
        let areas = Vec3::from([b.cross(c), c.cross(a), a.cross(b)].map(|area| area.dot(self.normal).max(0.0)));
        areas / areas.element_sum().max(f32::MIN_POSITIVE)
    }
}
