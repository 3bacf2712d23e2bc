//! The menu bar and the status bar.

use glam::Vec2;

use crate::canvas::{Drawing, Rect, Tool, icon, palette, text_width};
use crate::{Command, Item, Menu, Panel, Session, actions};

pub(super) const MENU_BAR_HEIGHT: f32 = 34.0;
pub(super) const STATUS_BAR_HEIGHT: f32 = 26.0;

/// The menus that have anything in them, and where their names are.
pub(super) fn titles() -> Vec<(Menu, Rect)> {
    let mut rest = Rect::new(36.0, 5.0, f32::MAX, 24.0);
    let filled = Menu::ALL.into_iter().filter(|&menu| actions().any(|action| action.menu == Some(menu)));
    filled.map(|menu| (menu, rest.cut_left(text_width(&format!("{menu:?}"), 13.0) + 18.0))).collect()
}

pub(crate) fn items(session: &Session, menu: Menu) -> Vec<Item> {
    let mut items = Vec::new();
    for action in actions().filter(|action| action.menu == Some(menu)) {
        if action.starts_group && !items.is_empty() {
            items.push(Item::divider());
        }
        items.push(Item::action(session, action.id));
        if action.id == "file.open" {
            items.push(Item::submenu("Open recent", session.recent_items()));
        }
    }
    items
}

pub(super) fn menu_bar(session: &Session, mut rect: Rect) -> Drawing {
    let mut drawing = Drawing::default();
    drawing.rect(rect, palette::SEAM);
    drawing.icon(icon::SHOT, rect.cut_left(40.0).center(), palette::ACCENT);
    for (menu, place) in titles() {
        if session.desk.open_title == Some(menu) {
            drawing.rounded(place, 4.0, palette::CONTROL);
        } else if session.desk.hover().is_some_and(|at| place.contains(at)) {
            drawing.rounded(place, 4.0, palette::HOVER);
        }
        drawing.text(place, format!("{menu:?}"), palette::TEXT.text().centered());
        rect.min.x = place.max.x;
    }
    let tools = [
        Tool::Spring,
        Tool::Action("edit.undo"),
        Tool::Action("edit.redo"),
        Tool::Action("file.save"),
        Tool::Action("window.commands"),
        Tool::Divider,
        Tool::Labelled("file.record"),
        Tool::Labelled("file.export"),
    ];
    drawing.tools(session, rect.cut_right(310.0).inset(4.0, 0.0), &tools);
    drawing.text(rect, session.title(), palette::DIM.text().centered());
    drawing
}

pub(super) fn status_bar(session: &Session, mut rect: Rect) -> Drawing {
    let mut drawing = Drawing::default();
    drawing.rect(rect, palette::SEAM);
    rect = rect.inset(10.0, 2.0);
    let errors = session.problems().iter().filter(|problem| problem.is_error()).count();
    let counted = |count: usize, what: &str| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
    let (icon, color, summary) = match (errors, session.problems().len()) {
        (0, 0) => (icon::CHECK, palette::DIM, "No problems".into()),
        (0, warnings) => (icon::WARNING, palette::WARNING, counted(warnings, "warning")),
        _ if session.cutscene().is_none() => (icon::ERROR, palette::ERROR, counted(errors, "error")),
        _ => (icon::ERROR, palette::ERROR, format!("{}: showing the last good version", counted(errors, "error"))),
    };
    let mut place = rect.cut_right(text_width(&summary, 12.0) + 28.0);
    drawing.button(place, "Show the problems", Command::new(|session| session.show(Panel::Problems)));
    drawing.icon(icon, place.cut_left(24.0).center(), color);
    drawing.text(place, summary, color.text().sized(12.0));
    rect.cut_right(12.0);
    if let Some((text, share)) = session.job.as_ref().map(|job| job.progress()) {
        drawing.action(session, rect.cut_right(24.0), "file.stop");
        progress(&mut drawing, &mut rect, text, share.unwrap_or(0.0));
    }
    if let Some(baked) = session.baked {
        progress(&mut drawing, &mut rect, "Baking bounce light".into(), f32::from(baked) / 100.0);
    }
    if let Some(notice) = session.notice() {
        let color = if notice.is_refusal { palette::WARNING } else { palette::DIM };
        if notice.is_refusal {
            drawing.icon(icon::WARNING, rect.cut_left(22.0).center() - Vec2::X * 3.0, color);
        }
        drawing.text(rect, &notice.text, color.text().sized(12.0));
        drawing.hint(rect, &notice.text);
    }
    drawing
}

/// Takes its place from the right of `rect`.
fn progress(drawing: &mut Drawing, rect: &mut Rect, text: String, share: f32) {
    let mut bar = rect.cut_right(160.0).inset(6.0, 8.0);
    drawing.rounded(bar, 3.0, palette::CONTROL);
    drawing.rounded(bar.cut_left(bar.width() * share.max(0.04)), 3.0, palette::ACCENT);
    drawing.text(rect.cut_right(text_width(&text, 12.0) + 16.0), text, palette::TEXT.text().sized(12.0).right());
}
