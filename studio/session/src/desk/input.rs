//! Hands the window's pointer and keys to whatever they are for.

use std::time::Instant;

use glam::Vec2;

use super::dock::Divider;
use super::{Desk, Grip, bars, tabs};
use crate::canvas::{Button, Motion, Pointer, Rect};
use crate::{Chord, Command, Panel, Session};

/// A press that moves less than this is a click.
pub(super) const SLACK: f32 = 6.0;

impl Desk {
    pub(super) fn divider_at(&self, point: Vec2) -> Option<&Divider> {
        self.dividers.iter().find(|divider| divider.rect.inset(-2.0, -2.0).contains(point))
    }

    fn button_at(&self, point: Vec2) -> Option<(Rect, Command)> {
        let region = self.regions.iter().rfind(|region| region.rect.contains(point))?;
        Some((region.rect, region.click.clone()?))
    }
}

impl Session {
    /// Positions are from the window's top left, as it was last viewed.
    pub fn window_pointer(&mut self, pointer: Pointer) {
        self.desk.pointer = (pointer.motion != Motion::Leave).then_some(pointer.position);
        self.desk.still_since = (pointer.motion == Motion::Move).then(Instant::now);
        self.desk.shows_tooltip = false;
        match (self.desk.grip.clone(), pointer.motion) {
            (_, Motion::Cancel) => {
                self.desk.grip = None;
                self.cancel_drag();
            }
            (Some(grip), _) => self.go_on_with(grip, pointer),
            (None, Motion::Press { button, clicks }) => {
                self.retire_notice();
                self.desk.grip = Some(self.press(pointer, button, clicks));
            }
            (None, _) => self.hover(pointer),
        }
        self.grant_requests();
    }

    /// Whether keys are free to act: no text is being typed, and no menu or dialog is open.
    pub fn has_keys(&self) -> bool {
        self.desk.typing.is_none() && self.desk.menus.is_empty() && self.desk.dialogs.is_empty()
    }

    /// No key reaches an action while text is typed, or while a menu or a dialog is open.
    pub fn window_key(&mut self, chord: &Chord, is_repeat: bool) {
        (self.desk.still_since, self.desk.shows_tooltip) = (None, false);
        if self.desk.typing.is_some() {
            self.typing_key(&chord.key, chord.modifiers.shift);
        } else if !self.desk.menus.is_empty() {
            self.menu_key(&chord.key);
        } else if !self.desk.dialogs.is_empty() {
            self.dialog_key(chord);
        } else if chord.key == "Escape" && matches!(self.desk.grip, Some(Grip::Tab { .. })) {
            self.desk.grip = None;
        } else {
            self.desk.origin = self.desk.place_of(self.active_panel()).unwrap_or_default().min;
            self.retire_notice();
            self.press_key(chord, is_repeat);
        }
        self.grant_requests();
    }

    fn hover(&mut self, pointer: Pointer) {
        let at = pointer.position;
        if matches!(pointer.motion, Motion::Wheel(_)) {
            self.finish_typing(false);
        }
        if !self.desk.menus.is_empty() {
            if !self.menu_pointer(&pointer) && self.desk.open_title.is_some() {
                self.open_title_at(at);
            }
        } else {
            self.dialog_pointer(&pointer);
        }
        let is_free = self.desk.hover().is_some() && self.desk.divider_at(at).is_none();
        match self.desk.panel_at(at).filter(|_| is_free) {
            Some((panel, _)) => self.pass_to(panel, pointer),
            None => self.leave_panel(),
        }
    }

    fn press(&mut self, pointer: Pointer, button: Button, clicks: u8) -> Grip {
        let (at, spent) = (pointer.position, Grip::Spent { from: pointer.position });
        self.finish_typing(false);
        if !self.desk.menus.is_empty() {
            if self.menu_pointer(&pointer) {
                return Grip::Spent { from: Vec2::NEG_INFINITY };
            }
            self.close_menus();
            return spent;
        }
        self.desk.origin = Vec2::ZERO;
        if let Some((rect, _)) = self.desk.button_at(at).filter(|_| button == Button::Left) {
            return Grip::Button(rect);
        }
        if !self.desk.dialogs.is_empty() {
            self.dialog_pointer(&pointer);
            return Grip::Dialog;
        }
        if let Some(divider) = self.desk.divider_at(at) {
            return Grip::Divider(divider.clone());
        }
        if let Some((panel, _)) = self.desk.panel_at(at) {
            self.pass_to(panel, pointer);
            return Grip::Panel(panel, button);
        }
        let tab = self.desk.areas.iter().flat_map(|area| tabs::places(self, area)).find(|(_, rect)| rect.contains(at));
        match (tab, button) {
            (Some((panel, rect)), Button::Right) => self.open_menu(tabs::menu(self, panel), rect),
            (Some((panel, _)), _) if clicks == 2 => _ = tabs::maximize(self, panel),
            (Some((panel, _)), _) => {
                _ = self.show(panel);
                return Grip::Tab { panel, from: at };
            }
            (None, _) => self.open_title_at(at),
        }
        spent
    }

    fn go_on_with(&mut self, grip: Grip, pointer: Pointer) {
        let (at, is_release) = (pointer.position, matches!(pointer.motion, Motion::Release(_)));
        if is_release && !matches!(grip, Grip::Panel(_, button) if pointer.motion != Motion::Release(button)) {
            self.desk.grip = None;
        }
        match grip {
            Grip::Panel(panel, _) => self.pass_to(panel, pointer),
            Grip::Divider(divider) if pointer.motion == Motion::Move => self.desk.dock.drag(&divider, at),
            Grip::Button(pressed) if is_release => {
                self.desk.button_at(at).filter(|(rect, _)| *rect == pressed).inspect(|(_, click)| click.run(self));
            }
            Grip::Tab { panel, from } if is_release && from.distance(at) > SLACK => {
                if let Some((beside, side, _)) = tabs::landing(&self.desk.areas, at) {
                    self.desk.dock.place(panel, beside, side);
                }
            }
            Grip::Dialog => self.dialog_pointer(&pointer),
            Grip::Spent { from } if from.distance(at) > SLACK => self.hover(pointer),
            _ => {}
        }
    }

    fn pass_to(&mut self, panel: Panel, pointer: Pointer) {
        if panel != self.active_panel() {
            self.leave_panel();
        }
        self.desk.origin = self.desk.place_of(panel).unwrap_or_default().min;
        self.pointer(panel, Pointer { position: pointer.position - self.desk.origin, ..pointer });
    }

    fn leave_panel(&mut self) {
        if let Some(position) = self.pointer_in(self.active_panel()) {
            self.pointer(self.active_panel(), Pointer::new(Motion::Leave, position));
        }
    }

    fn open_title_at(&mut self, point: Vec2) {
        let title = bars::titles().into_iter().find(|(_, rect)| rect.contains(point));
        if let Some((menu, rect)) = title.filter(|(menu, _)| self.desk.open_title != Some(*menu)) {
            self.open_menu(bars::items(self, menu), rect);
            self.desk.open_title = Some(menu);
        }
    }
}
