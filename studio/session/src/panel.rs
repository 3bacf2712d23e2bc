//! The panels, and how the pointer reaches them.

use std::collections::HashMap;
use std::path::PathBuf;

use glam::Vec2;

use crate::canvas::{Button, Cursor, Drawing, Icon, Motion, Pointer, Rect, Region, icon, palette};
use crate::{Outcome, Session};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Panel {
    #[default]
    Viewport,
    Timeline,
    Curves,
    Outliner,
    Inspector,
    Browser,
    Problems,
    Events,
}

/// What is dragged out of the browser, or dropped on the window. Paths are absolute.
#[derive(Clone, Debug, PartialEq)]
pub enum Cargo {
    Model(PathBuf),
    /// A clip, and the model that it is in.
    Clip {
        model: PathBuf,
        name: String,
    },
    Sound(PathBuf),
    Cutscene(PathBuf),
}

impl Panel {
    pub const ALL: [Self; 8] = [
        Self::Viewport,
        Self::Timeline,
        Self::Curves,
        Self::Outliner,
        Self::Inspector,
        Self::Browser,
        Self::Problems,
        Self::Events,
    ];

    pub const fn icon(self) -> Icon {
        match self {
            Self::Viewport => icon::CAMERA,
            Self::Timeline => icon::TRACKS,
            Self::Curves => icon::CURVE,
            Self::Outliner => icon::LIST,
            Self::Inspector => icon::SLIDERS,
            Self::Browser => icon::FOLDER,
            Self::Problems => icon::WARNING,
            Self::Events => icon::EVENT,
        }
    }

    fn behaviour(self) -> Behaviour {
        match self {
            Self::Viewport => crate::viewport::BEHAVIOUR,
            Self::Timeline => crate::tracks::BEHAVIOUR,
            Self::Curves => crate::curves::BEHAVIOUR,
            Self::Outliner => crate::outliner::BEHAVIOUR,
            Self::Inspector => crate::inspector::BEHAVIOUR,
            Self::Browser => crate::browser::BEHAVIOUR,
            Self::Problems => crate::problems::BEHAVIOUR,
            Self::Events => crate::event_log::BEHAVIOUR,
        }
    }
}

pub(crate) struct Behaviour {
    /// Covers the whole of the given size.
    pub draw: fn(&mut Session, Vec2) -> Drawing,
    pub pointer: fn(&mut Session, &Pointer) -> Outcome,
    /// Takes what is dropped at a point. If it answers false, the thing is added as the Add menu would add it.
    pub receive: fn(&mut Session, &Cargo, Vec2) -> Outcome<bool>,
}

impl Behaviour {
    /// For a panel that has no use of its own for what is dropped on it.
    pub const fn new(draw: fn(&mut Session, Vec2) -> Drawing, pointer: fn(&mut Session, &Pointer) -> Outcome) -> Self {
        Self { draw, pointer, receive: |_, _, _| Ok(false) }
    }
}

/// Where the pointer is and what it holds.
#[derive(Default)]
pub(crate) struct Pointing {
    panel: Panel,
    position: Option<Vec2>,
    grip: Option<Grip>,
    /// Each panel's, as last drawn.
    regions: HashMap<Panel, Vec<Region>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Grip {
    Drag(Button),
    /// A button's region, which is clicked if the release comes inside it.
    Button(Rect),
    /// A drag that was given up, until its button is let go.
    Cancelled,
}

impl Session {
    /// The panel that the pointer is in, or was in last.
    pub fn active_panel(&self) -> Panel {
        self.pointing.panel
    }

    /// Where the pointer is, if it is in this panel or dragging from it.
    pub fn pointer_in(&self, panel: Panel) -> Option<Vec2> {
        self.pointing.position.filter(|_| self.pointing.panel == panel)
    }

    pub fn is_dragging(&self) -> bool {
        matches!(self.pointing.grip, Some(Grip::Drag(_)))
    }

    pub fn draw(&mut self, panel: Panel, size: Vec2) -> Drawing {
        let mut drawing = (panel.behaviour().draw)(self, size);
        let hovered = self.pointer_in(panel).filter(|_| !self.is_dragging()).and_then(|at| drawing.region_at(at));
        if let Some(&Region { rect, cursor, ref click, .. }) = hovered {
            let is_button = click.is_some();
            drawing.cursor = cursor.unwrap_or(if is_button { Cursor::Arrow } else { drawing.cursor });
            if is_button {
                drawing.clip(None);
                drawing.rounded(rect, 4.0, palette::HOVER);
            }
        }
        self.pointing.regions.insert(panel, drawing.regions.clone());
        drawing
    }

    /// Positions refer to the panel as it was last drawn.
    pub fn pointer(&mut self, panel: Panel, pointer: Pointer) {
        if pointer.motion == Motion::Cancel {
            self.cancel_drag();
            return;
        }
        self.pointing.panel = panel;
        self.pointing.position = (pointer.motion != Motion::Leave).then_some(pointer.position);
        let regions = self.pointing.regions.get(&panel).map_or(&[][..], Vec::as_slice);
        let region = regions.iter().rfind(|region| region.rect.contains(pointer.position));
        let button = region.and_then(|region| Some((region.rect, region.click.clone()?)));
        match (self.pointing.grip, pointer.motion, button) {
            (None, Motion::Press { button: Button::Left, .. }, Some((rect, _))) => {
                self.pointing.grip = Some(Grip::Button(rect));
            }
            (Some(Grip::Button(pressed)), Motion::Release(Button::Left), button) => {
                self.pointing.grip = None;
                button.filter(|(rect, _)| *rect == pressed).inspect(|(_, click)| click.run(self));
            }
            (Some(Grip::Cancelled), Motion::Release(_), _) => self.pointing.grip = None,
            (None | Some(Grip::Cancelled), Motion::Press { button, .. }, _) => {
                self.pointing.grip = Some(Grip::Drag(button));
                self.deliver(pointer);
            }
            (Some(Grip::Drag(held)), Motion::Release(button), _) if button == held => {
                self.pointing.grip = None;
                self.deliver(pointer);
            }
            (None | Some(Grip::Drag(_)), Motion::Move | Motion::Wheel(_) | Motion::Leave, _) => self.deliver(pointer),
            _ => {}
        }
    }

    /// Offers what was dropped to the panel under it, and says whether the panel took it.
    pub fn offer(&mut self, cargo: &Cargo, panel: Panel, position: Vec2) -> Outcome<bool> {
        (panel.behaviour().receive)(self, cargo, position)
    }

    /// Gives up the drag under way and whatever it was showing. Says whether there was one.
    pub fn cancel_drag(&mut self) -> bool {
        let was_dragging = self.is_dragging();
        if was_dragging {
            self.pointing.grip = Some(Grip::Cancelled);
            self.deliver(Pointer::new(Motion::Cancel, self.pointing.position.unwrap_or_default()));
            self.cancel();
        }
        was_dragging
    }

    fn deliver(&mut self, pointer: Pointer) {
        let outcome = (self.pointing.panel.behaviour().pointer)(self, &pointer);
        if outcome.is_err() || pointer.motion != Motion::Move || self.is_dragging() {
            self.report(outcome);
        }
    }
}
