//! Whether the live camera is in a set or an actor.

use glam::Vec3;

use super::Concern;
use super::notebook::{Notebook, Remark};
use super::shape::Piece;
use super::shoot::{Shoot, is_dark};
use super::stage::{Contact, Stage};
use backlot_timeline::Time;

/// How often the time between two frames is halved, to tell a passage from a jump or a corner that was gone round.
const HALVINGS: u32 = 6;
/// Metres: the way between two frames is followed in steps of about this, or in four.
const STRIDE: f32 = 0.2;
/// Metres: a two-sided shell that is wider than this every way is a room, unless its wall was passed.
const THICKEST: f32 = 1.5;
/// Metres to the far side of the largest solid.
const DEEPEST: f32 = 50.0;

#[derive(Default)]
pub(super) struct Watch {
    /// The role whose front the camera went through, for as long as it stays inside.
    entered: Option<usize>,
}

impl Watch {
    pub fn frame(&mut self, shoot: &Shoot, frame: i64, before: Option<&Stage>, stage: &Stage, notebook: &mut Notebook) {
        let entered = self.entered.take().filter(|_| before.is_some());
        if is_dark(stage) {
            return;
        }
        let (camera, operator) = (&stage.frame.camera, shoot.operator(stage.frame.camera.camera));
        let mount = operator.and_then(|operator| operator.anchors.get(operator.camera.setup().rig.mount?));
        let wearer = mount.map(|anchor| shoot.subject(anchor).role).filter(|&role| shoot.is_actor(role));
        // A view through someone's eyes is from inside a head, which does not show from there.
        let counts = |role: usize, piece: &Piece| Some(role) != wearer || piece.build.is_two_sided;

        let passed = before.and_then(|before| passage(shoot, before, stage, HALVINGS, 0.0, &counts));
        let entered = passed.filter(|contact| contact.is_front).map(|contact| contact.role).or(entered);
        let around = enclosure(stage, entered, &counts);
        self.entered = around.map(|contact| contact.role);
        let grazed = near_plane(shoot, stage, &counts);

        let name = shoot.cutscene.camera_name(camera.camera);
        let mut flag = |contact: Contact, from: i64, how_bad: f32, words: &dyn Fn(String) -> [String; 2]| {
            let topic = Concern::Collision.about(camera.camera, contact.role);
            notebook.flag(topic, from..frame + 1, shoot.patience(0.0, 0.25), how_bad, || {
                let [fault, fix] = words(shoot.describe(&contact));
                Remark { address: shoot.camera_address(camera.camera), fault, fix }
            });
        };
        if let Some(contact) = passed {
            // Where it is inside in one of the two frames, the other is clean.
            let is_leaving = !contact.is_front && around.is_none() && entered.is_some();
            if !is_leaving {
                flag(contact, frame - i64::from(around.is_none()), 2.0, &|what| {
                    let fix = format!("lead it round {}, or cut away before then", point_text(contact.point));
                    [format!("camera `{name}` passes through {what}"), fix]
                });
            }
        }
        if let Some(contact) = around {
            flag(contact, frame, 1.0, &|what| {
                let way_out = contact.point - contact.normal * 2.0 * camera.lens.near;
                [
                    format!("camera `{name}` is inside {what}"),
                    format!("the nearest way out is at {}", point_text(way_out)),
                ]
            });
        }
        if let Some(contact) = grazed {
            flag(contact, frame, 0.0, &|what| {
                let fix = format!("move it away from {}, or lower its `near`", point_text(contact.point));
                [format!("the near plane of camera `{name}` cuts into {what}"), fix]
            });
        }
    }
}

pub(super) fn point_text(point: Vec3) -> String {
    format!("[{}]", point.to_array().map(|number| ((number * 100.0).round() / 100.0 + 0.0).to_string()).join(", "))
}

/// What the camera goes through between two moments. `whole` is the longest way that it has been seen to go.
fn passage(
    shoot: &Shoot,
    from: &Stage,
    to: &Stage,
    halvings: u32,
    whole: f32,
    counts: &impl Fn(usize, &Piece) -> bool,
) -> Option<Contact> {
    let [start, end] = [from, to].map(|stage| stage.frame.camera.position);
    let contact = to.sweep(from, start, end, counts);
    let whole = whole.max(contact.map_or(start.distance(end), |contact| contact.reach));
    if halvings == 0 {
        // What is still this long after all the halving is a jump, which goes through nothing.
        return contact.filter(|contact| contact.reach < whole / 2.0);
    }
    if contact.is_none() && (start.distance(end) < STRIDE || halvings + 2 <= HALVINGS) {
        return None;
    }
    let middle = shoot.stage(Time::from_ticks(from.frame.time.ticks().midpoint(to.frame.time.ticks())));
    let half = |from, to| passage(shoot, from, to, halvings - 1, whole, counts);
    half(from, &middle).or_else(|| half(&middle, to))
}

/// The nearest wall of the solid that the camera is in: one whose backs it sees nearly every way. One way may be
/// open, as walls often have no underside.
fn enclosure(stage: &Stage, entered: Option<usize>, counts: &impl Fn(usize, &Piece) -> bool) -> Option<Contact> {
    let (eye, mut backs, mut open) = (stage.frame.camera.position, Vec::new(), 0);
    let mut thinnest = f32::INFINITY;
    // Off the axes, so as not to run along the seams of a level that is built on a grid.
    for axis in [Vec3::new(0.03, 1.0, 0.05), Vec3::new(1.0, 0.02, 0.07), Vec3::new(0.06, 0.04, 1.0)] {
        let mut across = 0.0;
        for way in [-axis, axis] {
            let back = stage.touch(eye, eye + way * DEEPEST, counts).filter(|contact| !contact.is_front);
            across += back.map_or(f32::INFINITY, |back| back.distance);
            open += usize::from(back.is_none());
            backs.extend(back);
            if open > 1 {
                return None;
            }
        }
        thinnest = thinnest.min(across);
    }
    let nearest = backs.into_iter().min_by(|a, b| a.distance.total_cmp(&b.distance))?;
    (!nearest.is_two_sided || thinnest < THICKEST || entered == Some(nearest.role)).then_some(nearest)
}

/// What reaches into the pyramid between the camera and its near plane, and so is cut open in the picture.
fn near_plane(shoot: &Shoot, stage: &Stage, counts: &impl Fn(usize, &Piece) -> bool) -> Option<Contact> {
    let (camera, aspect) = (&stage.frame.camera, shoot.cutscene.framing().composed_aspect());
    let half = Vec3::new(camera.lens.half_width(), camera.lens.half_width() / aspect, -1.0) * camera.lens.near;
    let corner = |(x, y)| camera.position + camera.rotation * (half * Vec3::new(x, y, 1.0));
    let [a, b, c, d] = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(corner);
    let eye = camera.position;
    let edges = [(eye, a), (eye, b), (eye, c), (eye, d), (a, b), (b, c), (c, d), (d, a), (a, c), (b, d)];
    edges.into_iter().find_map(|(from, to)| stage.touch(from, to, counts))
}
