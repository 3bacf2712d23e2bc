//! Puts the free view where it shows something.

use std::f32::consts::FRAC_PI_4;

use backlot_assets::Bounds;
use backlot_authoring::Address;
use backlot_timeline::RoleKind;
use glam::{Vec2, Vec3};

use super::eye::Ray;
use crate::viewport::moving::movable::Movable;
use crate::viewport::stage::scenery::corners;
use crate::viewport::stage::{Owner, Stage};
use crate::viewport::{FreeCamera, Layout, PaneKind};
use crate::{Outcome, Session};

impl Stage<'_> {
    /// Behind and above the shot's camera, since a level seen whole from outside may be all roof.
    pub fn overview(&self) -> FreeCamera {
        let mut free = FreeCamera::default();
        if !self.has_camera() {
            // Most stages are built around the origin, and are best seen from a person's distance.
            let has_floor = self.floor(Vec3::Y * 2.0).is_some_and(|height| height > -2.0);
            let is_here = |bounds: &Bounds| match self.has_actors() {
                true => bounds.min.length().max(bounds.max.length()) < 8.0,
                false => has_floor,
            };
            self.everything()
                .filter(|bounds| !is_here(bounds))
                .inspect(|bounds| free.frame(bounds.min, bounds.max, 1.0));
            return free;
        }
        let view = self.frame.camera;
        let shot = FreeCamera::at(view.position, view.rotation, view.lens.focus_distance.clamp(1.0, 50.0));
        let behind = |swing: Vec2| {
            let mut free = FreeCamera { pitch: shot.pitch.clamp(-0.45, -0.15), ..shot };
            free.position = shot.pivot() - free.forward() * free.distance;
            free.orbit(swing);
            free.dolly(-4.0);
            self.clear_of_sets(free)
        };
        let swings = [Vec2::new(-70.0, 20.0), Vec2::new(70.0, 20.0), Vec2::new(-70.0, 0.0), Vec2::new(70.0, 0.0)];
        swings.map(behind).into_iter().rev().max_by(|a, b| a.distance.total_cmp(&b.distance)).unwrap_or(shot)
    }

    /// Brought nearer until no set stands between it and its pivot.
    fn clear_of_sets(&self, mut free: FreeCamera) -> FreeCamera {
        let (pivot, back) = (free.pivot(), -free.forward());
        let wall = self.cast_on_sets(Ray { origin: pivot + back * free.distance * 0.15, direction: back });
        free.distance = wall.map_or(free.distance, |wall| free.distance.min(wall.distance(pivot) * 0.9));
        free.position = pivot + back * free.distance;
        free
    }

    /// Swung round as little as gives a clear line to its pivot. Where there is none, it comes closer.
    fn in_sight(&self, free: FreeCamera) -> FreeCamera {
        let tried = [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0].map(|eighths| {
            let mut swung = FreeCamera { yaw: free.yaw + eighths * FRAC_PI_4, ..free };
            swung.position = free.pivot() - swung.forward() * free.distance;
            self.clear_of_sets(swung)
        });
        let best = tried.into_iter().rev().max_by(|a, b| a.distance.total_cmp(&b.distance));
        best.filter(|best| best.distance > free.distance / 3.0).unwrap_or(free)
    }

    fn has_actors(&self) -> bool {
        self.cutscene.roles().iter().any(|role| role.kind() == RoleKind::Actor)
    }

    /// The actors, or with none the sets.
    fn everything(&self) -> Option<Bounds> {
        let of_kind = |kind: RoleKind| {
            let roles = self.cutscene.roles().iter().zip(&self.frame.roles);
            Bounds::around(roles.filter(|(role, _)| role.kind() == kind).flat_map(|(role, frame)| corners(role, frame)))
        };
        of_kind(RoleKind::Actor).or_else(|| of_kind(RoleKind::Set))
    }

    /// What must be in view for something to count as framed.
    fn extent(&self, address: &Address) -> Vec<Vec3> {
        let Some((owner, own)) = self.owner(address) else { return Vec::new() };
        let around = |point: Vec3, reach: f32| vec![point - reach, point + reach];
        if let Some(part) = Movable::of(self, address).filter(|_| *address != own) {
            return around(part.origin, if self.joint(address).is_some() { 0.4 } else { 1.5 });
        }
        if let Owner::Role(role) = owner {
            return corners(&self.cutscene.roles()[role], &self.frame.roles[role]).into();
        }
        let paths = self.paths(owner, &own, true);
        let points = paths.iter().flat_map(|path| self.points(path)).map(|(_, point)| point);
        points.chain(around(self.transform(owner).translation, 1.5)).collect()
    }
}

/// With nothing selected, it frames the whole cast. A point or a joint gives way to what it is part of if it is framed
/// already, or if the view stands on it, as it does on a point that has just been laid.
pub(crate) fn frame_selection(session: &mut Session) -> Outcome {
    session.refresh_viewport();
    if session.viewport.choices.layout == Layout::Shot {
        session.viewport.choices.layout = Layout::Free;
    }
    let stage = session.stage().ok_or("There is nothing to frame")?;
    let aspect = session.pane(PaneKind::Free).map_or(1.0, |pane| pane.composed().width() / pane.screen.height());
    let before = session.viewport.free;
    let framing = |addresses: &[Address]| {
        let selected = Bounds::around(addresses.iter().flat_map(|address| stage.extent(address)));
        let (bounds, mut free) = (selected.or_else(|| stage.everything())?, before);
        free.frame(bounds.min, bounds.max, aspect);
        let is_cast = addresses.last().is_none_or(|address| stage.is_actor(address)) && stage.has_actors();
        Some(if is_cast { stage.in_sight(free) } else { free })
    };
    let mut free = framing(session.selection()).ok_or("There is nothing to frame")?;
    if [free.position, free.pivot()].iter().any(|place| place.distance(before.position) < 0.01) {
        let wholes: Vec<_> = session.selection().iter().filter_map(|address| Some(stage.owner(address)?.1)).collect();
        free = framing(&wholes).unwrap_or(free);
    }
    session.set_free_camera(free);
    Ok(())
}
