//! Draws the window, as layers.

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::{Vec2, vec2};

use super::bars::{self, MENU_BAR_HEIGHT, STATUS_BAR_HEIGHT};
use super::dock::Area;
use super::input::SLACK;
use super::{Grip, tabs};
use crate::canvas::{Cursor, Drawing, Field, Layer, Rect, Region, Shape, View, palette, text_width, wrap};
use crate::{Panel, Session};

const TOOLTIP_DELAY: Duration = Duration::from_millis(500);
/// How far a card's shadow reaches.
const SHADOW: f32 = 12.0;

/// A panel's last drawing, and what it depended on.
pub(super) struct Drawn {
    from: (u64, Vec2, Option<Vec2>),
    shapes: Arc<Vec<Shape>>,
    regions: Vec<Region>,
    cursor: Cursor,
}

impl Session {
    /// Everything in a window of this size. A panel is drawn again only if it may have changed.
    pub fn view(&mut self, size: Vec2) -> View {
        self.grant_requests();
        let (mut view, mut rest) = (View::default(), Rect::of_size(size));
        let (top, bottom) = (rest.cut_top(MENU_BAR_HEIGHT), rest.cut_bottom(STATUS_BAR_HEIGHT));
        (self.desk.size, self.desk.regions) = (size, Vec::new());
        self.arrange_panels();
        let mut seams = Drawing::default();
        self.desk.dividers.iter().for_each(|divider| seams.rect(divider.rect.inset(-1.0, -1.0), palette::SEAM));
        let mut drawings =
            vec![(rest, seams), (top, bars::menu_bar(self, top)), (bottom, bars::status_bar(self, bottom))];
        let strip = |area: &Area| ({ area.rect }.cut_top(tabs::TAB_HEIGHT), tabs::draw(self, area));
        drawings.extend(self.desk.areas.iter().map(strip));
        let is_free = self.desk.dialogs.is_empty();
        drawings.into_iter().for_each(|(rect, drawing)| self.add_layer(&mut view, rect, drawing, is_free));
        for panel in Panel::ALL {
            self.add_panel(&mut view, panel);
        }
        for (rect, drawing, is_top) in self.draw_dialogs(size) {
            self.add_layer(&mut view, rect, drawing, is_top);
        }
        let menus: Vec<_> = self.desk.menus.iter_mut().map(|menu| (menu.rect, menu.draw())).collect();
        for (rect, drawing) in menus.into_iter().chain(self.field_outline()).chain(self.landing()).chain(self.tooltip())
        {
            self.add_layer(&mut view, rect.inset(-SHADOW, -SHADOW), drawing, false);
        }
        let typed = self.desk.typing.as_ref().map(|typing| Field {
            rect: typing.rect,
            text: typing.text.clone(),
            is_selected: true,
        });
        view.field = typed.or_else(|| self.desk.dialogs.last()?.field().filter(|_| self.desk.menus.is_empty()));
        view.cursor = self.cursor(view.field.as_ref());
        view
    }

    /// Finds the panels' places, as they will next be drawn.
    pub(crate) fn arrange_panels(&mut self) {
        let mut rect = Rect::of_size(self.desk.size);
        rect.cut_top(MENU_BAR_HEIGHT);
        rect.cut_bottom(STATUS_BAR_HEIGHT);
        (self.desk.areas, self.desk.dividers) = match self.desk.maximized {
            Some(front) => (vec![Area { rect, panels: vec![front], front }], Vec::new()),
            None => self.desk.dock.arrange(rect),
        };
    }

    pub(super) fn attend_to_tooltip(&mut self, now: Instant) -> Option<Instant> {
        let due = self.desk.still_since.filter(|_| self.hint().is_some())? + TOOLTIP_DELAY;
        self.desk.shows_tooltip = due <= now;
        (due > now).then_some(due)
    }

    fn add_layer(&mut self, view: &mut View, rect: Rect, mut drawing: Drawing, answers: bool) {
        if answers {
            let hovered = self.desk.pointer.filter(|_| self.desk.menus.is_empty()).and_then(|at| drawing.region_at(at));
            if let Some(&Region { rect, click: Some(_), .. }) = hovered {
                drawing.rounded(rect, 4.0, palette::HOVER);
            }
            self.desk.regions.append(&mut drawing.regions);
        }
        let rect = rect.intersection(Rect::of_size(self.desk.size));
        view.layers.push(Layer { rect, origin: Vec2::ZERO, shapes: Arc::new(drawing.shapes) });
    }

    fn add_panel(&mut self, view: &mut View, panel: Panel) {
        let Some(rect) = self.desk.place_of(panel) else { return };
        let from = (self.revision(), rect.size(), self.pointer_in(panel));
        if self.desk.drawn.get(&panel).is_none_or(|drawn| drawn.from != from) {
            let Drawing { shapes, regions, cursor, .. } = self.draw(panel, rect.size());
            self.desk.drawn.insert(panel, Drawn { from, shapes: Arc::new(shapes), regions, cursor });
        }
        view.layers.push(Layer { rect, origin: rect.min, shapes: self.desk.drawn[&panel].shapes.clone() });
    }

    fn cursor(&self, field: Option<&Field>) -> Cursor {
        let of_panel = |panel| self.desk.drawn.get(&panel).map(|drawn: &Drawn| drawn.cursor);
        let across = |stacked| if stacked { Cursor::UpDown } else { Cursor::Sideways };
        let cursor = match (&self.desk.grip, self.desk.hover()) {
            (Some(Grip::Panel(panel, _)), _) => of_panel(*panel),
            (Some(Grip::Divider(divider)), _) => Some(across(divider.stacked)),
            _ if field.zip(self.desk.pointer).is_some_and(|(field, at)| field.rect.contains(at)) => Some(Cursor::Text),
            (_, Some(at)) => match self.desk.divider_at(at) {
                Some(divider) => Some(across(divider.stacked)),
                None => self.desk.panel_at(at).and_then(|(panel, _)| of_panel(panel)),
            },
            _ => None,
        };
        cursor.unwrap_or_default()
    }

    fn hint(&self) -> Option<&str> {
        let desk = &self.desk;
        let at = desk.pointer.filter(|_| desk.grip.is_none() && desk.menus.is_empty() && desk.typing.is_none())?;
        let (regions, at) = match desk.hover().and_then(|at| desk.panel_at(at)) {
            Some((panel, at)) => (&desk.drawn.get(&panel)?.regions, at),
            None => (&desk.regions, at),
        };
        regions
            .iter()
            .rfind(|region| region.rect.contains(at))
            .map(|region| &*region.hint)
            .filter(|hint| !hint.is_empty())
    }

    fn tooltip(&self) -> Option<(Rect, Drawing)> {
        let text = self.carried().or_else(|| self.hint().filter(|_| self.desk.shows_tooltip).map(str::to_owned))?;
        let (lines, at) = (wrap(&text, 12.0, 380.0), self.desk.pointer?);
        let width = lines.iter().map(|line| text_width(line, 12.0)).fold(0.0, f32::max);
        let size = vec2(width + 14.0, lines.len() as f32 * 17.0 + 10.0);
        let below = if at.y + 22.0 + size.y > self.desk.size.y { -size.y - 10.0 } else { 22.0 };
        let min = (at + vec2(4.0, below)).min(self.desk.size - size - 4.0).max(Vec2::ZERO).round();
        let (rect, mut drawing) = (Rect { min, max: min + size }, Drawing::default());
        drawing.card(rect, palette::SEAM);
        let mut rest = rect.inset(0.0, 5.0).moved(Vec2::X * 8.0);
        lines.into_iter().for_each(|line| drawing.text(rest.cut_top(17.0), line, palette::TEXT.text().sized(12.0)));
        Some((rect, drawing))
    }

    fn field_outline(&self) -> Option<(Rect, Drawing)> {
        let (rect, mut drawing) = (self.desk.typing.as_ref()?.rect, Drawing::default());
        drawing.well(rect, true);
        Some((rect, drawing))
    }

    /// Where the tab that is being dragged would go.
    fn landing(&self) -> Option<(Rect, Drawing)> {
        let Some(Grip::Tab { from, .. }) = self.desk.grip else { return None };
        let at = self.desk.pointer.filter(|at| at.distance(from) > SLACK)?;
        let ((_, _, rect), mut drawing) = (tabs::landing(&self.desk.areas, at)?, Drawing::default());
        drawing.rect(rect, palette::ACCENT.faded(0.2));
        drawing.outline(rect, palette::ACCENT);
        Some((rect, drawing))
    }
}
