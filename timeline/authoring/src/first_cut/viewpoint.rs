//! Judges one place for a camera, against the set and against simple stand-ins for the actors.

use glam::{Mat3, Vec2, Vec3};

use super::company::Performer;
use crate::starter::location::Location;

/// Metres kept between a camera and anything else.
const CLEARANCE: f32 = 0.3;

#[derive(Clone, Copy)]
pub(super) struct Viewpoint {
    pub eye: Vec3,
    pub aim: Vec3,
    /// Where `aim` sits, from (0, 0) at the picture's top left.
    pub screen: Vec2,
    pub focal_length: f32,
    pub aspect: f32,
}

impl Viewpoint {
    /// Metres across and up the picture, at a depth of one.
    fn extent(&self) -> Vec2 {
        Vec2::new(1.0, 1.0 / self.aspect) * 36.0 / self.focal_length
    }

    fn axes(&self) -> Mat3 {
        let level = |back: Vec3| {
            let right = Vec3::Y.cross(back).normalize_or(Vec3::X);
            Mat3::from_cols(right, back.cross(right), back)
        };
        let direct = level((self.eye - self.aim).normalize_or(Vec3::Z));
        level((direct * ((self.screen - 0.5) * self.extent() * Vec2::new(1.0, -1.0)).extend(1.0)).normalize())
    }

    /// The place in the picture, with the depth as Z.
    pub fn project(&self, point: Vec3) -> Vec3 {
        let seen = self.axes().transpose() * (point - self.eye);
        (0.5 + Vec2::new(seen.x, -seen.y) / (self.extent() * (-seen.z).max(1e-4))).extend(-seen.z)
    }

    /// The share of the picture's width that a length takes at a depth.
    pub fn share(&self, length: f32, depth: f32) -> f32 {
        length / (self.extent().x * depth.max(1e-4))
    }

    /// Directions spread over the picture, each one metre deep.
    fn sight_lines(&self) -> impl Iterator<Item = Vec3> + use<> {
        let (axes, half) = (self.axes(), self.extent() / 2.0);
        let points = [-0.9, -0.6, -0.3, 0.0, 0.3, 0.6, 0.9].map(|x| [-0.75, -0.1, 0.7].map(|y| Vec2::new(x, y)));
        points.into_iter().flatten().map(move |point| axes * (point * half).extend(-1.0))
    }

    pub fn has_room(&self, location: Option<&Location>, company: &[Performer]) -> bool {
        let is_outside = |performer: &Performer| {
            let nearest =
                performer.foot().with_y(self.eye.y.clamp(performer.foot().y, performer.foot().y + performer.height()));
            nearest.distance(self.eye) > 1.3 * performer.radius() + CLEARANCE
        };
        let ways = Vec3::AXES
            .into_iter()
            .flat_map(|axis| [axis, -axis])
            .chain(self.sight_lines().step_by(2).map(Vec3::normalize));
        let mut probes = ways.map(|way| self.eye + way * CLEARANCE);
        company.iter().all(is_outside)
            && location.is_none_or(|location| probes.all(|probe| location.is_clear(self.eye, probe)))
    }

    /// Whether the whole of someone's face is in the picture, with nothing in front of it.
    pub fn sees(&self, subject: &Performer, location: Option<&Location>, company: &[Performer]) -> bool {
        let (face, axes) = (subject.face(), self.axes());
        let place = self.project(face);
        let offsets = [Vec3::ZERO, Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y];
        let mut points = offsets.map(|way| face + axes * way * 0.8 * subject.head_radius()).into_iter();
        let is_clear = |point: Vec3| {
            let mut others = company.iter().filter(|other| other.role != subject.role);
            !others.any(|other| stands_between(other, self.eye, point))
                && location.is_none_or(|location| location.is_clear(point, self.eye))
        };
        place.z > 0.0 && (place.truncate() - 0.5).abs().max_element() < 0.44 && points.all(is_clear)
    }

    /// The share of the picture in which the set stands in front of a depth. The floor does not count.
    pub fn clutter(&self, location: &Location, depth: f32) -> f32 {
        let is_in_front = |way: &Vec3| {
            let hit = location.look(self.eye, *way);
            hit.is_some_and(|hit| {
                hit.distance < depth * way.length() && (hit.normal.y < 0.9 || hit.point.y > self.aim.y - 0.25 * depth)
            })
        };
        self.sight_lines().filter(is_in_front).count() as f32 / self.sight_lines().count() as f32
    }

    /// From 0 to 1: how well the set fills the picture. Depth and variety are better than a near, flat wall.
    pub fn backdrop(&self, location: &Location) -> f32 {
        let (distance, mut facings, mut total) = (self.eye.distance(self.aim), Vec::<Vec3>::new(), 0.0);
        for way in self.sight_lines() {
            total += match location.look(self.eye, way) {
                Some(hit) if hit.front => {
                    let is_new = facings.iter().all(|known| known.dot(hit.normal) < 0.95);
                    facings.extend(is_new.then_some(hit.normal));
                    0.6 + 0.4 * ((hit.distance - distance) / 6.0).clamp(0.0, 1.0)
                }
                Some(_) => 0.0,
                None if way.y > 0.0 => 0.5,
                None => 0.1,
            };
        }
        0.8 * total / self.sight_lines().count() as f32 + 0.2 * (facings.len() as f32 / 5.0).min(1.0)
    }

    /// How much of the picture's width someone takes who stands nearer than a depth.
    pub fn intrusion(&self, performer: &Performer, depth: f32) -> f32 {
        let place = self.project(performer.face());
        let half = self.share(performer.radius(), place.z);
        let width = (place.x + half).min(1.0) - (place.x - half).max(0.0);
        if place.z > 0.0 && place.z < depth { width.max(0.0) } else { 0.0 }
    }
}

/// A performer is a head on an upright cylinder.
fn stands_between(performer: &Performer, eye: Vec3, point: Vec3) -> bool {
    let (way, face) = (point - eye, performer.face());
    let nearest = |to: Vec3, way_flat: Vec3| {
        eye + way * ((to - eye).dot(way_flat) / way_flat.length_squared().max(1e-9)).clamp(0.0, 1.0)
    };
    let passing = nearest(face, way.with_y(0.0));
    let [aside, above] = [(passing - face).with_y(0.0).length(), passing.y - face.y];
    let half = performer.head_height() / 2.0;
    above < half && aside < 1.05 * if above > -half { performer.head_radius() } else { performer.radius() }
}
