//! Writes moves into the document: drags, dropping to the floor, and models let go over a view.

use backlot_authoring::{Address, Document, Value};
use backlot_timeline::RoleKind;
use glam::{Vec2, Vec3};

use super::gizmo::{Change, Pull, Tool};
use super::movable::Movable;
use crate::viewport::looking::eye::Ray;
use crate::viewport::stage::scenery::corners;
use crate::viewport::stage::{Owner, Stage};
use crate::{Cargo, Keying, Outcome, Session};

/// Metres that an actor sliding over the floor can climb or drop at once.
const STEP: f32 = 0.6;
/// The share of a picture that is clear of its edges.
const CLEAR: f32 = 0.75;

/// A drag of the selection.
pub(crate) struct Haul {
    pub pull: Pull,
    pub change: Option<Change>,
    movables: Vec<Movable>,
    /// For what slides over the floor: its metres above it, and how far it has risen so far.
    footing: Option<(f32, f32)>,
}

impl Haul {
    /// `pull` is given the origin of the last thing selected. `None` if nothing selected can be moved in that way.
    pub fn new(session: &mut Session, pull: impl FnOnce(Vec3) -> Pull, on_floor: bool) -> Option<Self> {
        // Keys go to the playhead, which must stand still meanwhile.
        session.pause();
        let stage = session.stage()?;
        let mut movables: Vec<_> = session.movables(&stage).collect();
        let origin = movables.last()?.origin;
        let pull = pull(origin);
        movables.retain(|movable| movable.takes(pull.gizmo.tool));
        let height = on_floor.then(|| stage.floor(origin + Vec3::Y * STEP)).flatten().map(|floor| origin.y - floor);
        let footing = height.filter(|height| height.abs() < STEP).map(|height| (height, 0.0));
        (!movables.is_empty()).then_some(Self { pull, change: None, movables, footing })
    }

    pub fn label(&self) -> &'static str {
        match self.pull.gizmo.tool {
            _ if self.movables.iter().all(|movable| movable.always_keyed) => "Pose",
            Tool::Move => "Move",
            Tool::Rotate => "Rotate",
            Tool::Scale => "Scale",
        }
    }

    /// `inverted` turns snapping the other way from the toolbar's.
    pub fn to(&mut self, session: &mut Session, pixel: Vec2, inverted: bool) -> Outcome {
        let choices = session.viewport.choices;
        let Some(mut change) = self.pull.to(pixel, (choices.snaps != inverted).then_some(choices.steps)) else {
            return Ok(());
        };
        if let (Change::Shift(shift), Some((height, risen)), Some(last)) =
            (&mut change, &mut self.footing, self.movables.last())
        {
            let floor = session.stage().and_then(|stage| stage.floor(last.origin + *shift + Vec3::Y * (*risen + STEP)));
            *risen = floor.map_or(*risen, |floor| floor + *height - last.origin.y);
            shift.y = *risen;
        }
        let writes = writes_of(session, self.movables.iter().map(|movable| (change, movable)))?;
        self.change = Some(change);
        let keying = session.keying();
        session.preview(|document| apply(document, keying, writes))
    }
}

/// A value to set, and whether it must become a key.
type Write = (Address, Value, bool);

/// Refuses them all if one is on a locked track, which may be so while the thing itself is free.
fn writes_of<'a>(session: &Session, changes: impl Iterator<Item = (Change, &'a Movable)>) -> Outcome<Vec<Write>> {
    let mut writes = Vec::new();
    for (change, movable) in changes {
        for (address, value) in movable.values(change) {
            session.refuse_if_locked(&address)?;
            writes.push((address, value, movable.always_keyed));
        }
    }
    Ok(writes)
}

fn apply(document: &mut Document, keying: Keying, writes: Vec<Write>) -> Outcome {
    writes.into_iter().try_for_each(|(address, value, always_keyed)| {
        let had_keys = document.is_keyed(&address);
        keying.set(document, &address, value.clone())?;
        if always_keyed && !had_keys && !document.is_keyed(&address) {
            document.set_key(&address, keying.time_of(document, &address), value)?;
        }
        Ok(())
    })
}

impl Stage<'_> {
    /// The height of the first set below a point.
    pub fn floor(&self, above: Vec3) -> Option<f32> {
        self.cast_on_sets(Ray { origin: above, direction: Vec3::NEG_Y }).map(|point| point.y)
    }

    /// The metres that something must rise to rest on what is under it, or on what it has sunk into.
    fn rise(&self, address: &Address, origin: Vec3) -> f32 {
        let role = match self.owner(address) {
            Some((Owner::Role(role), own)) if own == *address => Some(role),
            _ => None,
        };
        let heights =
            role.map_or([origin.y; 8], |it| corners(&self.cutscene.roles()[it], &self.frame.roles[it]).map(|it| it.y));
        let (bottom, top) =
            (heights.into_iter().fold(f32::MAX, f32::min), heights.into_iter().fold(f32::MIN, f32::max));
        let from = origin.with_y(bottom.midpoint(top) + 0.001);
        let meet = |direction| {
            self.cast(Ray { origin: from, direction }, |other, it| {
                Some(other) != role && (it.kind() == RoleKind::Set || it.clips().next().is_none())
            })
        };
        meet(Vec3::NEG_Y).or_else(|| meet(Vec3::Y)).map_or(0.0, |(_, floor)| floor.y) - bottom
    }
}

pub(crate) fn drop_to_floor(session: &mut Session) -> Outcome {
    session.refresh_viewport();
    let stage = session.stage().ok_or("There is nothing to drop")?;
    let fall = |address: &Address| {
        let movable = Movable::of(&stage, address).filter(|movable| movable.takes(Tool::Move))?;
        Some((Change::Shift(Vec3::Y * stage.rise(address, movable.origin)), movable))
    };
    let falls: Vec<_> =
        session.selection().iter().filter(|address| !session.is_locked(address)).filter_map(fall).collect();
    if falls.is_empty() {
        return Err("Select something to drop to the floor".into());
    }
    let writes = writes_of(session, falls.iter().map(|(change, movable)| (*change, movable)))?;
    let keying = session.keying();
    session.edit("Drop to the floor", |document| apply(document, keying, writes))
}

impl Session {
    /// The ground in the middle of the view, where new things go. The horizon is too far for that.
    pub(crate) fn middle_of_view(&mut self) -> Vec3 {
        let view = self.view_in_use();
        let ground = self.panes().first().and_then(|pane| self.ground_at(pane.screen.center()));
        let is_near = |ground: &Vec3| ground.distance(view.position) < (view.distance * 3.0).max(30.0);
        // From inside a wall, the ground that is found lies far below the view.
        let is_ahead = |ground: &Vec3| (*ground - view.position).normalize_or_zero().dot(view.forward()) > 0.5;
        let below_pivot = || self.stage()?.floor(view.pivot());
        ground.filter(is_near).filter(is_ahead).unwrap_or_else(|| view.pivot().with_y(below_pivot().unwrap_or(0.0)))
    }

    /// A point near `subject`, moved across the picture until it is clear of the edges, and no nearer to the eye than
    /// halfway.
    pub(crate) fn brought_into_view(&self, point: Vec3, subject: Vec3) -> Vec3 {
        let Some(pane) = self.panes().into_iter().next() else { return point };
        let (eye, clear) = (pane.eye(), pane.picture().size() * CLEAR / 2.0);
        let depth = eye.depth(point).max(eye.depth(subject) / 2.0);
        let Some(pixel) = eye.project(point + eye.forward() * (depth - eye.depth(point))) else { return point };
        let ray = eye.ray(pixel.clamp(pane.screen.center() - clear, pane.screen.center() + clear));
        ray.at(depth / ray.direction.dot(eye.forward()))
    }

    /// Where a model that is let go at a pixel stands: on the floor there, or at the foot of the wall there.
    pub(crate) fn ground_at(&self, pixel: Vec2) -> Option<Vec3> {
        let (stage, ray) = (self.stage()?, self.pane_at(pixel)?.eye().ray(pixel));
        let Some(met) = stage.cast_on_sets(ray) else {
            let ground = ray.meet_plane(Vec3::ZERO, Vec3::Y);
            return Some(ground.unwrap_or_else(|| ray.at(self.viewport.free.distance).with_y(0.0)));
        };
        let before = ray.at(met.distance(ray.origin) * 0.999);
        Some(match stage.floor(before) {
            Some(floor) if floor < met.y - 0.05 => (met - ray.direction * 0.5).with_y(floor),
            _ => met,
        })
    }
}

/// A model goes on the floor under the pointer, and a clip to the actor under it.
pub(crate) fn receive(session: &mut Session, cargo: &Cargo, pixel: Vec2) -> Outcome<bool> {
    session.refresh_viewport();
    match (cargo, session.ground_at(pixel)) {
        (Cargo::Model(path), ground) => session.add_model(path, ground).map(|()| true),
        (Cargo::Clip { .. }, _) => {
            let under = session.stage().zip(session.pane_at(pixel)).and_then(|(stage, pane)| {
                let (role, _) = stage.cast(pane.eye().ray(pixel), |_, role| role.kind() == RoleKind::Actor)?;
                stage.address(Owner::Role(role))
            });
            under.into_iter().for_each(|actor| session.select([actor]));
            Ok(false)
        }
        _ => Ok(false),
    }
}
