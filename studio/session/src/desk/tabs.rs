//! The strip of tabs over each part of the window, and the Window menu.

use glam::Vec2;

use super::dock::{Area, Dock, Side};
use crate::canvas::{Drawing, Rect, palette, text_width};
use crate::{Action, Item, Menu, Outcome, Panel, Session};

pub(super) const TAB_HEIGHT: f32 = 28.0;

const fn showing(id: &'static str, label: &'static str, run: fn(&mut Session) -> Outcome, panel: Panel) -> Action {
    Action::new(id, label, run).menu(Menu::Window).icon(panel.icon())
}

pub(crate) const ACTIONS: &[Action] = &[
    showing("window.viewport", "Viewport", |session| session.show(Panel::Viewport), Panel::Viewport).keys(&["Alt+1"]),
    showing("window.timeline", "Timeline", |session| session.show(Panel::Timeline), Panel::Timeline).keys(&["Alt+2"]),
    showing("window.curves", "Curves", |session| session.show(Panel::Curves), Panel::Curves).keys(&["Alt+3"]),
    showing("window.outliner", "Outliner", |session| session.show(Panel::Outliner), Panel::Outliner).keys(&["Alt+4"]),
    showing("window.inspector", "Inspector", |session| session.show(Panel::Inspector), Panel::Inspector)
        .keys(&["Alt+5"]),
    showing("window.browser", "Browser", |session| session.show(Panel::Browser), Panel::Browser).keys(&["Alt+6"]),
    showing("window.problems", "Problems", |session| session.show(Panel::Problems), Panel::Problems).keys(&["Alt+7"]),
    showing("window.events", "Events", |session| session.show(Panel::Events), Panel::Events).keys(&["Alt+8"]),
    Action::new("window.maximize", "Maximise the panel", |session| maximize(session, session.active_panel()))
        .menu(Menu::Window)
        .starts_group()
        .keys(&["Ctrl+Space"])
        .checked(|session| session.desk.maximized.is_some()),
    Action::new("window.reset", "Reset the layout", |session| {
        (session.desk.dock, session.desk.maximized) = (Dock::default(), None);
        Ok(())
    })
    .menu(Menu::Window),
    Action::new("window.larger", "Larger interface", |session| zoom(session, session.zoom() + 0.125))
        .menu(Menu::Window)
        .starts_group()
        .keys(&["Ctrl+="]),
    Action::new("window.smaller", "Smaller interface", |session| zoom(session, session.zoom() - 0.125))
        .menu(Menu::Window)
        .keys(&["Ctrl+-"]),
    Action::new("window.actual_size", "Usual size of interface", |session| zoom(session, 1.0))
        .menu(Menu::Window)
        .keys(&["Ctrl+0"]),
];

impl Session {
    /// Brings a panel to the front, opening it if it was closed.
    pub(crate) fn show(&mut self, panel: Panel) -> Outcome {
        self.desk.dock.show(panel);
        self.desk.maximized.take_if(|maximized| *maximized != panel);
        Ok(())
    }

    /// The user's scale for the interface, on top of the screen's.
    pub fn zoom(&self) -> f32 {
        self.desk.zoom.unwrap_or(1.0).clamp(0.75, 3.0)
    }
}

fn zoom(session: &mut Session, zoom: f32) -> Outcome {
    session.desk.zoom = Some(zoom);
    session.say(format!("Interface at {}%", session.zoom() * 100.0));
    Ok(())
}

pub(super) fn maximize(session: &mut Session, panel: Panel) -> Outcome {
    session.desk.maximized = session.desk.maximized.xor(Some(panel));
    Ok(())
}

pub(super) fn menu(session: &Session, panel: Panel) -> Vec<Item> {
    let close = move |session: &mut Session| {
        session.desk.dock.close(panel);
        session.desk.maximized = None;
        Ok(())
    };
    vec![
        Item::new("Maximise", move |session| maximize(session, panel)).checked(session.desk.maximized.is_some()),
        Item::new("Close", close),
        Item::divider(),
        Item::action(session, "window.reset"),
    ]
}

fn label(session: &Session, panel: Panel) -> String {
    match session.problems().len() {
        count @ 1.. if panel == Panel::Problems => format!("Problems ({count})"),
        _ => format!("{panel:?}"),
    }
}

/// Where there is too little room, the tabs behind keep only their icons.
pub(super) fn places(session: &Session, area: &Area) -> Vec<(Panel, Rect)> {
    let width = |panel| text_width(&label(session, panel), 13.0) + 42.0;
    let fits = area.panels.iter().map(|&panel| width(panel)).sum::<f32>() <= area.rect.width();
    let mut rest = { area.rect }.cut_top(TAB_HEIGHT);
    let place = |&panel: &Panel| (panel, rest.cut_left(if fits || panel == area.front { width(panel) } else { 34.0 }));
    area.panels.iter().map(place).collect()
}

pub(super) fn draw(session: &Session, area: &Area) -> Drawing {
    let mut drawing = Drawing::default();
    drawing.rect({ area.rect }.cut_top(TAB_HEIGHT), palette::WELL);
    for (panel, mut rect) in places(session, area) {
        let is_hovered = session.desk.hover().is_some_and(|at| rect.contains(at));
        let color = if panel == area.front || is_hovered { palette::TEXT } else { palette::DIM };
        if panel == area.front {
            drawing.rect(rect, palette::PANEL);
        }
        drawing.hint(rect, format!("{panel:?}: drag to move it, double-click to maximise"));
        drawing.icon(panel.icon(), rect.cut_left(32.0).center() + Vec2::X, color);
        drawing.text(rect, label(session, panel), color);
    }
    drawing
}

/// Where a tab that is let go at a point would go, and the part of the window that it would take.
pub(super) fn landing(areas: &[Area], at: Vec2) -> Option<(Panel, Side, Rect)> {
    let area = areas.iter().find(|area| area.rect.contains(at))?;
    let (mut rect, half) = (area.rect, area.rect.size() / 2.0);
    let from_middle = (at - rect.center()) / half;
    let (side, rect) = match from_middle.abs() {
        off if off.max_element() < 0.45 || at.y < rect.min.y + TAB_HEIGHT => (Side::Among, rect),
        off if off.x > off.y && from_middle.x < 0.0 => (Side::Left, rect.cut_left(half.x)),
        off if off.x > off.y => (Side::Right, rect.cut_right(half.x)),
        _ if from_middle.y < 0.0 => (Side::Above, rect.cut_top(half.y)),
        _ => (Side::Below, rect.cut_bottom(half.y)),
    };
    Some((area.front, side, rect))
}
