//! Everything as it stands at one moment, for rays to be cast at.

use std::cell::OnceCell;

use backlot_assets::Bounds;
use backlot_timeline::{Cutscene, Frame, RoleKind, Time, evaluate};
use glam::{Affine3A, Vec3};

use super::shape::{Figure, Piece};

pub(crate) struct Stage<'a> {
    cutscene: &'a Cutscene,
    figures: &'a [Figure],
    pub frame: Frame,
    /// For each role, a ball that holds it, to spare posing those that no ray comes near.
    reaches: Vec<Ball>,
    /// For each role, where its pieces are. `None` for one that is hidden.
    poses: Vec<OnceCell<Vec<Option<Placement>>>>,
    faces: Vec<OnceCell<Ball>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Ball {
    pub centre: Vec3,
    pub radius: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub to_world: Affine3A,
    to_rest: Affine3A,
}

#[derive(Clone, Copy)]
pub(super) struct Contact {
    pub role: usize,
    piece: usize,
    /// Of the role's model.
    pub node: usize,
    pub point: Vec3,
    /// Turned toward where the ray came from.
    pub normal: Vec3,
    pub distance: f32,
    /// The ray's whole length.
    pub reach: f32,
    pub is_front: bool,
    pub is_two_sided: bool,
}

impl Ball {
    fn meets(self, from: Vec3, to: Vec3) -> bool {
        let way = to - from;
        let share = ((self.centre - from).dot(way) / way.length_squared().max(1e-20)).clamp(0.0, 1.0);
        (from + way * share).distance(self.centre) <= self.radius
    }
}

impl<'a> Stage<'a> {
    pub fn new(cutscene: &'a Cutscene, figures: &'a [Figure], time: Time) -> Self {
        let mut frame = Frame::default();
        evaluate(cutscene, time, &mut frame);
        let poses = figures.iter().map(|_| OnceCell::new()).collect();
        let mut stage =
            Self { cutscene, figures, frame, reaches: Vec::new(), poses, faces: vec![OnceCell::new(); figures.len()] };
        stage.reaches = (0..figures.len()).map(|role| stage.reach(role)).collect();
        stage
    }

    fn reach(&self, index: usize) -> Ball {
        let (role, frame) = (&self.cutscene.roles()[index], &self.frame.roles[index]);
        let diagonal = role.bounds()[0].distance(role.bounds()[1]) * frame.transform.scale.abs().max_element();
        match self.figures[index].landmarks.head {
            _ if role.rig().is_empty() => {
                Ball { centre: frame.transform.transform_point(role.middle()), radius: 0.51 * diagonal }
            }
            // A clip may carry a body far from its origin, but not from its head.
            Some(head) if role.kind() == RoleKind::Actor => {
                Ball { centre: frame.joint_matrix(role.rig(), head).translation.into(), radius: 1.5 * diagonal }
            }
            _ => Ball { centre: Vec3::ZERO, radius: f32::INFINITY },
        }
    }

    /// From the model's space at rest to the world, for what a joint carries.
    pub fn carry(&self, role: usize, joint: Option<usize>) -> Affine3A {
        let (rig, frame) = (self.cutscene.roles()[role].rig(), &self.frame.roles[role]);
        let carried = |joint| frame.joint_matrix(rig, joint) * self.figures[role].shape.unposed[joint];
        joint.map_or_else(|| frame.transform.to_affine(), carried)
    }

    fn pose(&self, role: usize) -> &[Option<Placement>] {
        self.poses[role].get_or_init(|| {
            let (rig, frame) = (self.cutscene.roles()[role].rig(), &self.frame.roles[role]);
            // Each joint in the world, and whether it is hidden. Parents come first.
            let (top, mut joints) = ((frame.transform.to_affine(), !frame.visible), Vec::<(Affine3A, bool)>::new());
            for (joint, parent) in rig.parents().iter().enumerate() {
                let (above, is_hidden) = parent.map_or(top, |parent| joints[parent]);
                joints.push((above * frame.pose[joint].to_affine(), is_hidden || frame.hidden[joint]));
            }
            let place = |piece: &Piece| {
                let carried = |joint: usize| joints[joint].0 * self.figures[role].shape.unposed[joint];
                let to_world = piece.build.joint.map_or(top.0, carried);
                let (to_rest, is_hidden) =
                    (to_world.inverse(), piece.build.holder.map_or(top.1, |joint| joints[joint].1));
                (!is_hidden && to_rest.is_finite()).then_some(Placement { to_world, to_rest })
            };
            self.figures[role].shape.pieces.iter().map(place).collect()
        })
    }

    /// The pieces of a role that show.
    pub fn pieces(&self, role: usize) -> impl Iterator<Item = (&'a Piece, &Placement)> {
        let pieces = self.figures[role].shape.pieces.iter().zip(self.pose(role));
        pieces.filter_map(|(piece, placement)| Some((piece, placement.as_ref()?)))
    }

    /// Metres, at rest.
    pub fn height(&self, role: usize) -> f32 {
        let [low, high] = self.cutscene.roles()[role].bounds();
        (high.y - low.y) * self.frame.roles[role].transform.scale.y.abs()
    }

    /// Around the head and what it wears, or else the top of whatever has no head, in the model's space at rest.
    pub fn head_bounds(&self, role: usize) -> Bounds {
        let (part, head) = (&self.cutscene.roles()[role], self.figures[role].landmarks.head);
        let is_of_head = |piece: &&Piece| {
            piece.build.joint.is_some_and(|joint| part.rig().ancestry(joint).any(|above| Some(above) == head))
        };
        let pieces = self.pieces(role).map(|(piece, _)| piece).filter(is_of_head);
        pieces.map(|piece| piece.bounds).reduce(Bounds::union).unwrap_or_else(|| {
            let [low, high] = part.bounds();
            let joint = head.map(|head| Vec3::from(part.rig().model_matrix(part.rig().rest(), head).translation));
            let half = Vec3::splat((high - low).max_element() / 12.0);
            let centre = joint.unwrap_or(part.middle().with_y((high.y - half.y).max(part.middle().y)));
            Bounds { min: centre - half, max: centre + half }
        })
    }

    pub fn face(&self, role: usize) -> Ball {
        *self.faces[role].get_or_init(|| self.find_face(role))
    }

    fn find_face(&self, role: usize) -> Ball {
        let (bounds, carry) = (self.head_bounds(role), self.carry(role, self.figures[role].landmarks.head));
        let radius = carry.transform_vector3(Vec3::X * bounds.size().truncate().min_element()).length() / 2.0;
        Ball { centre: carry.transform_point3(bounds.center()), radius }
    }

    /// The largest parts of a role.
    pub(super) fn body(&self, role: usize) -> Vec<Ball> {
        const MOST: usize = 6;
        let ball = |(piece, placement): (&Piece, &Placement)| Ball {
            centre: placement.to_world.transform_point3(piece.bounds.center()),
            radius: placement.to_world.transform_vector3(piece.bounds.size()).length() / 3.5,
        };
        let mut balls: Vec<_> = self.pieces(role).map(ball).collect();
        balls.sort_by(|a, b| b.radius.total_cmp(&a.radius));
        balls.truncate(MOST);
        balls
    }

    /// The first surface between two points, from either side.
    pub(super) fn touch(&self, from: Vec3, to: Vec3, counts: impl Fn(usize, &Piece) -> bool) -> Option<Contact> {
        self.cast(self, from, to, false, counts)
    }

    /// The first thing that hides `to` from an eye.
    pub(super) fn sight(&self, eye: Vec3, to: Vec3, except: Option<usize>) -> Option<Contact> {
        self.cast(self, eye, to, true, |role, piece| Some(role) != except && !piece.build.is_sheer)
    }

    /// The first surface that a point goes through between the moment `before` and this one. Each piece judges it
    /// in its own space, so a door that sweeps over a still point is met, and a car that carries it along is not.
    pub(super) fn sweep(
        &self,
        before: &Self,
        from: Vec3,
        to: Vec3,
        counts: impl Fn(usize, &Piece) -> bool,
    ) -> Option<Contact> {
        self.cast(before, from, to, false, counts)
    }

    /// Where a point on what was touched has come from, since the moment `before`.
    pub(super) fn drift(&self, before: &Self, contact: &Contact) -> Vec3 {
        let [then, now] = [before, self].map(|stage| stage.pose(contact.role)[contact.piece]);
        let moved = |(then, now): (Placement, Placement)| (then.to_world * now.to_rest).transform_point3(contact.point);
        then.zip(now).map_or(Vec3::ZERO, |both| contact.point - moved(both))
    }

    fn cast(
        &self,
        start: &Self,
        from: Vec3,
        to: Vec3,
        drawn: bool,
        counts: impl Fn(usize, &Piece) -> bool,
    ) -> Option<Contact> {
        let mut nearest: Option<Contact> = None;
        for (role, figure) in self.figures.iter().enumerate() {
            let carried = from + self.reaches[role].centre - start.reaches[role].centre;
            if !self.frame.roles[role].visible || !self.reaches[role].meets(carried, to) {
                continue;
            }
            let placements = start.pose(role).iter().zip(self.pose(role));
            for (index, (piece, placements)) in figure.shape.pieces.iter().zip(placements).enumerate() {
                let ((Some(then), Some(now)), true) = (placements, counts(role, piece)) else { continue };
                let (from, to) = (then.to_rest.transform_point3(from), now.to_rest.transform_point3(to));
                let Some(hit) = piece.hit(from, to, drawn) else { continue };
                let reach = now.to_world.transform_vector3(to - from).length();
                let distance = reach * hit.distance / from.distance(to);
                if nearest.is_none_or(|nearest| distance < nearest.distance) {
                    nearest = Some(Contact {
                        role,
                        piece: index,
                        node: piece.triangles[hit.triangle].1 as usize,
                        point: now.to_world.transform_point3(hit.point),
                        normal: (now.to_rest.matrix3.transpose() * hit.normal).normalize_or_zero(),
                        distance,
                        reach,
                        is_front: hit.front,
                        is_two_sided: piece.build.is_two_sided,
                    });
                }
            }
        }
        nearest
    }
}
