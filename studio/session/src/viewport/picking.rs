//! What can be clicked in a view, and which of it is under the pointer.

use backlot_authoring::Address;
use glam::{Quat, Vec2, Vec3};

use super::looking::eye::{Eye, nearest_on_line};
use super::moving::gizmo::{Gizmo, Handle, Tool};
use super::moving::movable::Movable;
use super::stage::path::{HANDLES, Path, RailSpot};
use super::stage::{Owner, Stage};
use super::{Pane, PaneKind};
use crate::Session;

/// Pixels within which each is caught.
const RAIL_CATCH: f32 = 6.0;
const BADGE_CATCH: f32 = 13.0;
const POINT_CATCH: f32 = 8.0;
const POINT_CATCH_ON_GIZMO: f32 = 4.5;

/// A place in the world that stands for something with no surface to click on.
pub(super) struct Marker {
    pub address: Address,
    pub position: Vec3,
    pub kind: MarkerKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum MarkerKind {
    /// An icon, for a camera, a light or anything else that has no model.
    Badge(Owner),
    /// Each of these four is tied by a line to the place given.
    Aim(Vec3),
    Focus(Vec3),
    Handle(Vec3),
    Joint(Option<Vec3>),
    Point(usize),
    Key,
}

/// A path that is drawn, and whose it is.
pub(super) struct Shown {
    pub own: Address,
    pub path: Path,
    pub is_selected: bool,
}

/// All that a view shows beyond its picture.
#[derive(Default)]
pub(super) struct Marks {
    pub has_brackets: bool,
    /// Later ones lie over earlier ones.
    pub markers: Vec<Marker>,
    pub paths: Vec<Shown>,
    pub gizmo: Option<Gizmo>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Pick {
    Handle(Handle),
    Marker(Address),
    /// The rail's owner and table, and the metres along it.
    Rail(Address, Address, f64),
}

impl Session {
    /// The shot view is kept clean: it marks only what is selected, and nothing while it plays.
    pub(super) fn marks(&self, pane: &Pane) -> Marks {
        let (mut marks, is_free) = (Marks::default(), pane.kind == PaneKind::Free);
        let is_marked = self.viewport.choices.shows_markers && self.viewport.pilot.is_none();
        let Some(stage) = self.stage().filter(|_| is_marked && (is_free || !self.is_playing())) else { return marks };
        let selected: Vec<_> = self.selection().iter().filter_map(|address| Some(stage.owner(address)?.0)).collect();
        let mut parts = Vec::new();
        for owner in stage.owners() {
            let is_selected = selected.contains(&owner);
            let is_wanted = is_selected || (is_free && !matches!(owner, Owner::Role(_)));
            let is_own_camera = pane.camera.is_some_and(|camera| owner == Owner::Camera(camera));
            let Some(own) = is_wanted.then(|| stage.address(owner)).flatten() else { continue };
            let position = stage.transform(owner).translation;
            match owner {
                Owner::Camera(_) if is_own_camera => {}
                Owner::Role(role) => parts.extend(self.joint_markers(&stage, role, &own)),
                _ => marks.markers.push(Marker { address: own.clone(), position, kind: MarkerKind::Badge(owner) }),
            }
            if let Some((address, point)) = is_selected.then(|| stage.focus(owner, &own)).flatten() {
                let from = if is_own_camera { point } else { position };
                parts.push(Marker { address, position: point, kind: MarkerKind::Focus(from) });
            }
            let aim = stage.property(&own, "aim");
            if let Some(point) = (is_selected && stage.has(&aim)).then(|| stage.vector(&aim)).flatten() {
                let from = if is_own_camera { point } else { position };
                parts.push(Marker { address: aim, position: point, kind: MarkerKind::Aim(from) });
            }
            for path in stage.paths(owner, &own, is_selected).into_iter().filter(|_| !is_own_camera) {
                if is_selected {
                    parts.extend(self.path_markers(&stage, &path));
                }
                marks.paths.push(Shown { own: own.clone(), path, is_selected });
            }
        }
        marks.markers.extend(parts);
        // An actor's own gizmo and box would hide the joints that are being posed.
        let is_posing = marks.markers.iter().any(|marker| matches!(marker.kind, MarkerKind::Joint(_)));
        let is_whole =
            |address: &Address| stage.is_actor(address) && stage.owner(address).is_some_and(|(_, own)| own == *address);
        let has_gizmo = !(is_posing && self.selection().last().is_some_and(is_whole));
        Marks { has_brackets: !is_posing, gizmo: self.gizmo(&stage, pane).filter(|_| has_gizmo), ..marks }
    }

    fn joint_markers(&self, stage: &Stage, role: usize, own: &Address) -> Vec<Marker> {
        let is_posed = |address| stage.joint(address).is_some_and(|(posed, _)| posed == role);
        let is_shown = self.viewport.choices.shows_joints || self.selection().iter().any(is_posed);
        let (frame, role) = (&stage.frame.roles[role], &stage.cutscene.roles()[role]);
        let place = |joint| Vec3::from(frame.joint_matrix(role.rig(), joint).translation);
        let marker = |&(joint, above): &(usize, Option<usize>)| Marker {
            address: own.key("nodes").key(&role.rig().names()[joint]),
            position: place(joint),
            kind: MarkerKind::Joint(above.map(place)),
        };
        let skeleton = is_shown.then(|| stage.scenery.skeleton(role)).flatten();
        skeleton.into_iter().flat_map(|skeleton| &skeleton.joints).map(marker).collect()
    }

    /// A selected point shows its handles.
    fn path_markers(&self, stage: &Stage, path: &Path) -> Vec<Marker> {
        let spots: Vec<_> =
            self.selection().iter().filter_map(RailSpot::of).filter(|it| it.rail == path.address).collect();
        let mut markers = Vec::new();
        for (index, (address, position)) in stage.points(path).into_iter().enumerate() {
            if spots.iter().any(|spot| spot.point == index) {
                let tips = HANDLES.iter().zip(path.handles(index)).filter_map(|(name, tip)| Some((name, tip?)));
                let kind = MarkerKind::Handle(position);
                markers.extend(tips.map(|(name, position)| Marker { address: address.key(name), position, kind }));
            }
            let kind = if path.dolly().is_some() { MarkerKind::Point(index) } else { MarkerKind::Key };
            markers.push(Marker { address, position, kind });
        }
        markers
    }

    /// At the last thing selected that the tool can work on.
    fn gizmo(&self, stage: &Stage, pane: &Pane) -> Option<Gizmo> {
        let (tool, eye) = (self.viewport.choices.tool, pane.eye());
        let movable = self.movables(stage).rfind(|movable| movable.takes(tool))?;
        // Scale is along a thing's own axes, and a joint bends about its own.
        let is_own =
            self.viewport.choices.own_axes || tool == Tool::Scale || (tool == Tool::Rotate && movable.always_keyed);
        let axes = if is_own { movable.axes } else { Quat::IDENTITY };
        (eye.depth(movable.origin) > 0.05).then_some(Gizmo { tool, origin: movable.origin, axes, eye })
    }

    /// The selection, without what is locked.
    pub(super) fn movables<'a>(&'a self, stage: &'a Stage) -> impl DoubleEndedIterator<Item = Movable> + 'a {
        self.selection()
            .iter()
            .filter(|address| !self.is_locked(address))
            .filter_map(|address| Movable::of(stage, address))
    }

    /// The pixel at which a handle of the gizmo can be taken hold of.
    pub fn handle_position(&self, kind: PaneKind, handle: Handle) -> Option<Vec2> {
        let gizmo = self.marks(&self.pane(kind)?).gizmo?;
        let (_, line) = gizmo.outlines().into_iter().find(|(other, _)| *other == handle)?;
        let middle = line.iter().sum::<Vec2>() / line.len() as f32;
        [middle].into_iter().chain(line).find(|&pixel| gizmo.handle_at(pixel) == Some(handle))
    }
}

impl Marks {
    /// A marker wins over an arrow that crosses it, or a joint beside the selected one could not be reached.
    pub fn pick(&self, pane: &Pane, pixel: Vec2) -> Option<Pick> {
        let eye = pane.eye();
        let handle = self.gizmo.and_then(|gizmo| gizmo.handle_at(pixel));
        let near = self.markers.iter().rev().filter_map(|marker| {
            let distance = eye.project(marker.position)?.distance(pixel);
            let rank = match (marker.kind, handle) {
                (MarkerKind::Badge(_), Some(_)) => None,
                // A point that lies on a badge goes first.
                (MarkerKind::Badge(_), None) => (distance <= BADGE_CATCH).then_some(distance + POINT_CATCH),
                (_, Some(_)) => (distance <= POINT_CATCH_ON_GIZMO).then_some(distance),
                (_, None) => (distance <= POINT_CATCH).then_some(distance),
            };
            Some((rank?, marker))
        });
        let marker = near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, marker)| Pick::Marker(marker.address.clone()));
        marker.or(handle.map(Pick::Handle)).or_else(|| self.rail_at(&eye, pixel))
    }

    fn rail_at(&self, eye: &Eye, pixel: Vec2) -> Option<Pick> {
        let mut best = (RAIL_CATCH, None);
        for Shown { own, path, .. } in &self.paths {
            for ends in path.line().windows(2) {
                let Some(line) = eye.project_line(ends[0].1, ends[1].1) else { continue };
                let (distance, share) = nearest_on_line(pixel, line);
                if distance < best.0 {
                    let along = ends[0].0 + (ends[1].0 - ends[0].0) * f64::from(share);
                    best = (distance, Some(Pick::Rail(own.clone(), path.address.clone(), along)));
                }
            }
        }
        best.1
    }
}
