//! The whole window: bars, docked panels, menus, dialogs and tooltips.

pub(crate) mod bars;
pub(crate) mod dock;
mod input;
mod menu;
pub(crate) mod tabs;
mod typing;
mod view;

use std::collections::HashMap;
use std::time::Instant;

use glam::Vec2;

use crate::canvas::{Button, Rect, Region};
use crate::dialogs::{self, Open};
use crate::{Menu, Panel, Request, Session};
use dock::{Area, Divider, Dock};
pub(crate) use typing::Typing;

#[derive(Default)]
pub(crate) struct Desk {
    pub dock: Dock,
    pub zoom: Option<f32>,
    /// Bottom first. Only the top one answers.
    pub dialogs: Vec<Open>,
    pub typing: Option<Typing>,
    maximized: Option<Panel>,
    menus: Vec<menu::Popup>,
    /// The menu bar's menu that is open.
    open_title: Option<Menu>,
    size: Vec2,
    pointer: Option<Vec2>,
    grip: Option<Grip>,
    /// Since when the pointer has been still. A click or a key takes a tooltip away until it moves again.
    still_since: Option<Instant>,
    shows_tooltip: bool,
    /// The top left of what the pointer last pressed, which requests measure from.
    origin: Vec2,
    /// As last drawn.
    areas: Vec<Area>,
    dividers: Vec<Divider>,
    regions: Vec<Region>,
    drawn: HashMap<Panel, view::Drawn>,
}

/// What a press took hold of.
#[derive(Clone)]
enum Grip {
    Panel(Panel, Button),
    Button(Rect),
    Divider(Divider),
    Tab {
        panel: Panel,
        from: Vec2,
    },
    Dialog,
    /// The press opened a menu, or closed something. Its release does nothing unless the pointer has gone elsewhere.
    Spent {
        from: Vec2,
    },
}

impl Desk {
    /// Where the pointer is, unless it is busy or something lies over the panels.
    fn hover(&self) -> Option<Vec2> {
        self.pointer.filter(|_| self.grip.is_none() && self.menus.is_empty() && self.dialogs.is_empty())
    }

    pub fn is_at_rest(&self) -> bool {
        self.grip.is_none()
    }

    /// Where a panel is, below its tabs, if it shows.
    pub fn place_of(&self, panel: Panel) -> Option<Rect> {
        let mut rect = self.areas.iter().find(|area| area.front == panel)?.rect;
        rect.cut_top(tabs::TAB_HEIGHT);
        Some(rect)
    }

    pub fn panel_at(&self, point: Vec2) -> Option<(Panel, Vec2)> {
        Panel::ALL.into_iter().find_map(|panel| {
            self.place_of(panel).filter(|place| place.contains(point)).map(|place| (panel, point - place.min))
        })
    }
}

impl Session {
    /// Where a panel is in the window, if it shows.
    pub fn place_of(&self, panel: Panel) -> Option<Rect> {
        self.desk.place_of(panel)
    }

    /// Does whatever is due by the clock, and says when to call again.
    pub fn attend(&mut self, now: Instant) -> Option<Instant> {
        [
            self.attend_to_tooltip(now),
            self.attend_to_storage(now),
            self.attend_to_job(now),
            self.attend_to_supervisor(now),
        ]
        .into_iter()
        .flatten()
        .min()
    }

    fn grant_requests(&mut self) {
        while let Some(request) = self.take_request() {
            let origin = self.desk.origin;
            match request {
                Request::Menu { items, .. } if menu::is_long(&items) => self.search_among(items),
                Request::Menu { items, under } => {
                    let at_pointer = Rect::around(self.desk.pointer.unwrap_or(origin) + Vec2::X, Vec2::ZERO);
                    self.open_menu(items, under.map_or(at_pointer, |rect| rect.moved(origin)));
                }
                Request::Text { text, over: Some(rect), then, .. } => self.start_typing(Typing::new(rect, text, then)),
                Request::Text { title, text, over: None, then } => self.open(dialogs::Prompt { title, text, then }),
                Request::Question { title, text, answers } => self.open(dialogs::Question { title, text, answers }),
                Request::File(choice) => self.open(dialogs::Files::new(choice, self)),
            }
            self.touch();
        }
    }
}
