//! The one or two views that the panel is divided into.

use backlot_timeline::{Fit, Framing, Lens};
use glam::{Quat, Vec2, Vec3, Vec4, vec2};

use super::eye::Eye;
use crate::Session;
use crate::canvas::{BAR_HEIGHT, Rect};
use crate::viewport::Layout;

/// The strip above a shot, for its name.
pub(crate) const SLATE_HEIGHT: f32 = 28.0;

/// As a number, it is that of the pane's picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PaneKind {
    Free,
    Shot,
}

/// A view, and the camera that its picture is to be drawn with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pane {
    pub kind: PaneKind,
    pub rect: Rect,
    /// The part of `rect` that the picture fills.
    pub screen: Rect,
    pub position: Vec3,
    pub rotation: Quat,
    pub lens: Lens,
    pub framing: Framing,
    pub fade: Vec4,
    /// The cutscene's camera that it looks through.
    pub(crate) camera: Option<usize>,
}

impl Pane {
    pub fn eye(&self) -> Eye {
        Eye::new(self.position, self.rotation, &self.lens, self.framing, self.screen.center(), self.screen.size())
    }

    /// What the lens's own width and the cutscene's aspect take in.
    pub(crate) fn composed(&self) -> Rect {
        let width = 2.0 * self.lens.half_width() / self.eye().pixel_at(self.position + self.eye().forward());
        Rect::around(self.screen.center(), vec2(width, width / self.framing.composed_aspect()))
    }

    /// The screen without any black bars.
    pub(crate) fn picture(&self) -> Rect {
        let share = self.framing.picture(self.screen.width() / self.screen.height(), &self.lens).size;
        Rect::around(self.screen.center(), self.screen.size() * share)
    }
}

impl Session {
    /// As the panel was last drawn. There are none until the document has compiled.
    pub fn panes(&self) -> Vec<Pane> {
        let mut rest = Rect::of_size(self.viewport.size);
        rest.cut_top(BAR_HEIGHT);
        let layout = match (self.viewport.choices.layout, &self.viewport.pilot) {
            (_, Some(_)) => Layout::Shot,
            (layout, None) => layout,
        };
        let panes = match layout {
            Layout::Free => [self.free_pane(rest), None],
            Layout::Shot => [None, self.shot_pane(rest)],
            Layout::Both => {
                let (cut, length): (fn(&mut Rect, f32) -> Rect, _) = match rest.width() > rest.height() * 1.2 {
                    true => (Rect::cut_right, rest.width()),
                    false => (Rect::cut_bottom, rest.height()),
                };
                let shot = cut(&mut rest, (length / 2.0).round());
                // The seam between them.
                cut(&mut rest, 1.0);
                [self.free_pane(rest), self.shot_pane(shot)]
            }
        };
        panes.into_iter().flatten().filter(|pane| pane.screen.size().min_element() >= 8.0).collect()
    }

    pub(crate) fn pane(&self, kind: PaneKind) -> Option<Pane> {
        self.panes().into_iter().find(|pane| pane.kind == kind)
    }

    pub(crate) fn pane_at(&self, pixel: Vec2) -> Option<Pane> {
        self.panes().into_iter().find(|pane| pane.rect.contains(pixel))
    }

    fn free_pane(&self, rect: Rect) -> Option<Pane> {
        let free = &self.viewport.free;
        self.cutscene().map(|cutscene| Pane {
            kind: PaneKind::Free,
            rect,
            screen: rect,
            position: free.position,
            rotation: free.rotation(),
            lens: free.lens(),
            // It sees all that a camera made from it would, whatever the panel's shape.
            framing: Framing::new(Some(cutscene.framing().composed_aspect()), Fit::Expand),
            fade: Vec4::ZERO,
            camera: None,
        })
    }

    fn shot_pane(&self, rect: Rect) -> Option<Pane> {
        let (stage, viewport) = (self.stage()?, &self.viewport);
        let locked = viewport.pilot.as_ref().map(|pilot| &pilot.camera).or(viewport.through.as_ref());
        let mut view = locked.and_then(|name| stage.camera_named(name)).map_or(stage.frame.camera, |it| stage.view(it));
        if let Some(body) = viewport.pilot.as_ref().map(|pilot| pilot.body) {
            (view.position, view.rotation) = (body.position, body.rotation());
            view.lens.focal_length = body.focal_length * view.lens.sensor_width / body.lens().sensor_width;
        }
        let framing = stage.cutscene.framing();
        let aspect = viewport.choices.screen.unwrap_or(framing.composed_aspect());
        let mut room = rect;
        room.cut_top(SLATE_HEIGHT);
        let height = room.height().min(room.width() / aspect);
        let size = vec2(height * aspect, height).round();
        let corner = (rect.center() - size / 2.0).round().max(room.min);
        Some(Pane {
            kind: PaneKind::Shot,
            rect,
            screen: Rect { min: corner, max: corner + size },
            position: view.position,
            rotation: view.rotation,
            lens: view.lens,
            framing,
            fade: view.fade,
            camera: Some(view.camera),
        })
    }
}
