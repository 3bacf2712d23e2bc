//! The list of everything in the cutscene.

use std::collections::HashSet;

use backlot_authoring::schema::{self, Kind};
use backlot_authoring::{Address, Document, Step, Value};
use glam::Vec2;

use crate::canvas::{BAR_HEIGHT, Button, Drawing, Motion, Pointer, ROW_HEIGHT, Rect, Scroll, icon, palette};
use crate::desk::{Typing, bars};
use crate::dialogs::picker::rank;
use crate::editing::renaming::{own_name, renaming};
use crate::panel::Behaviour;
use crate::places::{label_of, names_in};
use crate::{Action, Command, Item, Menu, Outcome, Panel, Session, owner_of};

pub(crate) const BEHAVIOUR: Behaviour = Behaviour::new(draw, pointer);

pub(crate) const ACTIONS: &[Action] =
    &[Action::new("edit.find", "Find in the outliner", find).menu(Menu::Edit).keys(&["Ctrl+F"]).icon(icon::SEARCH)];

#[derive(Default)]
pub(crate) struct Outliner {
    search: String,
    folded: HashSet<Address>,
    scroll: Scroll,
    /// As last drawn.
    shown: Vec<(Row, Rect)>,
    /// The selection that was last brought into view.
    followed: Option<Address>,
}

#[derive(Clone)]
struct Row {
    address: Address,
    depth: u8,
    /// How many things it heads, if it is only a heading.
    heads: Option<usize>,
}

fn members(document: &Document, holder: &Address) -> Vec<Address> {
    match document.get(holder) {
        Some(Value::Table(table)) => table.iter().map(|(name, _)| holder.key(name)).collect(),
        Some(Value::List(items)) => (0..items.len()).map(|index| holder.index(index)).collect(),
        _ => Vec::new(),
    }
}

/// Tables that have no effect, and so no row, until they are added.
const ADDED: [&str; 3] = ["stars", "fog", "first_cut"];

fn rows(session: &Session) -> Vec<Row> {
    let (document, Outliner { search, folded, .. }) = (session.document(), &session.outliner);
    let is_found = |address: &Address| search.is_empty() || rank(&label_of(document, address), search).is_some();
    let row = |address, depth| Row { address, depth, heads: None };
    let tops = schema::properties().iter().map(|property| (Address::default().key(property.name), property.kind));
    let singles = tops.clone().filter(|(_, kind)| matches!(kind, Kind::Table(_))).map(|(address, _)| address);
    let is_to_add = |address: &Address| {
        document.get(address).is_none() && ADDED.iter().any(|name| *address == Address::default().key(name))
    };
    let singles = singles.filter(|address| !is_to_add(address));
    let mut rows: Vec<_> =
        [Address::default()].into_iter().chain(singles).filter(is_found).map(|address| row(address, 0)).collect();
    for (holder, _) in tops.filter(|(_, kind)| matches!(kind, Kind::Named(_) | Kind::List(_))) {
        let with_pieces = |member: Address| {
            let pieces = members(document, &member.key("pieces")).into_iter().map(|piece| row(piece, 2));
            [row(member, 1)].into_iter().chain(pieces)
        };
        let inner: Vec<_> =
            members(document, &holder).into_iter().flat_map(with_pieces).filter(|row| is_found(&row.address)).collect();
        let is_open = !folded.contains(&holder) || !search.is_empty();
        rows.extend((!inner.is_empty()).then(|| Row { heads: Some(inner.len()), ..row(holder, 0) }));
        rows.extend(inner.into_iter().filter(|_| is_open));
    }
    rows
}

fn search_field(width: f32) -> Rect {
    Rect::new(6.0, 3.0, width - 40.0, 23.0)
}

fn draw(session: &mut Session, size: Vec2) -> Drawing {
    let (mut drawing, mut body, rows) = (Drawing::default(), Rect::of_size(size), rows(session));
    let mut bar = body.cut_top(BAR_HEIGHT);
    drawing.toolbar(session, bar, &[]);
    drawing.search_field(search_field(size.x), &session.outliner.search, Command::new(find));
    let plus = bar.cut_right(32.0).inset(3.0, 3.0);
    let add = move |session: &mut Session| session.offer_menu(bars::items(session, Menu::Add), Some(plus));
    drawing.icon_button(plus, icon::PLUS, palette::TEXT, "Add something", Command::new(add));
    drawing.rect(body, palette::PANEL);
    if rows.is_empty() {
        drawing.empty_state(body, icon::SEARCH, "Nothing matches", "");
    }
    let (owner, outliner) = (session.selected_owner(), &mut session.outliner);
    if std::mem::replace(&mut outliner.followed, owner.clone()) != owner {
        let index = rows.iter().position(|row| Some(&row.address) == owner.as_ref());
        index.into_iter().for_each(|index| outliner.scroll.reveal_row(index, ROW_HEIGHT));
    }
    let body = body.inset(0.0, 3.0);
    outliner.shown =
        outliner.scroll.rows(body, rows.len(), ROW_HEIGHT).map(|(index, rect)| (rows[index].clone(), rect)).collect();
    drawing.clip(Some(body));
    let owners: HashSet<_> = session.selection().iter().map(owner_of).collect();
    for (row, rect) in &session.outliner.shown {
        draw_row(session, &mut drawing, row, rect.inset(4.0, 0.0), owners.contains(&row.address));
    }
    session.outliner.scroll.draw(&mut drawing);
    drawing
}

fn name_place(row: &Row, mut rect: Rect) -> Rect {
    rect.cut_left(26.0 + 14.0 * f32::from(row.depth));
    rect
}

fn draw_row(session: &Session, drawing: &mut Drawing, row: &Row, rect: Rect, holds_selection: bool) {
    let (document, address, table) =
        (session.document(), &row.address, names_in(&row.address).next().unwrap_or_default());
    if session.is_selected(address) || (*address == Address::default() && session.selection().is_empty()) {
        drawing.rounded(rect, 4.0, palette::SELECTED);
    } else if holds_selection {
        drawing.rounded(rect, 4.0, palette::SELECTED.faded(0.45));
    } else if session.pointer_in(Panel::Outliner).is_some_and(|at| rect.contains(at)) {
        drawing.rounded(rect, 4.0, palette::HOVER);
    }
    let mut name = name_place(row, rect);
    let mark = Vec2::new(name.min.x - 13.0, rect.center().y);
    name.cut_right(6.0);
    if let Some(count) = row.heads {
        drawing.icon(
            if session.outliner.folded.contains(address) { icon::FOLDED } else { icon::OPENED },
            mark,
            palette::DIM,
        );
        drawing.text(name, count.to_string(), palette::DISABLED.text().small().right());
        return drawing.text(name, label_of(document, address), palette::DIM);
    }
    drawing.icon(icon::of_table(table), mark, palette::of_table(table));
    let problems = session.problems().iter().filter(|problem| owner_of(&problem.address) == *address);
    if let Some(worst) = problems.max_by_key(|problem| problem.severity) {
        let (icon, color) = crate::problems::mark_of(worst);
        drawing.icon(icon, name.cut_right(18.0).center(), color);
        drawing.hint(rect, &worst.message);
    }
    if let (Some((_, Step::Index(_))), Some(at)) = (address.split_last(), document.time(&address.key("at"))) {
        drawing.text(name.cut_right(64.0), session.format_time(at), palette::DIM.text().small().right());
    }
    drawing.text(name, label_of(document, address), palette::TEXT);
}

fn pointer(session: &mut Session, pointer: &Pointer) -> Outcome {
    let (false, Motion::Press { button, clicks }) = (session.outliner.scroll.pointer(pointer), pointer.motion) else {
        return Ok(());
    };
    let under =
        session.outliner.shown.iter().find(|(_, rect)| rect.contains(pointer.position)).map(|(row, _)| row.clone());
    match (under, button) {
        _ if pointer.position.y < BAR_HEIGHT => {}
        (None | Some(Row { heads: Some(_), .. }), Button::Right) => {
            return session.offer_menu(bars::items(session, Menu::Add), None);
        }
        (None, _) => session.select([]),
        (Some(Row { address, heads: Some(_), .. }), _) => {
            if !session.outliner.folded.remove(&address) {
                session.outliner.folded.insert(address);
            }
        }
        (Some(Row { address, .. }), _) if address == Address::default() => session.select([]),
        (Some(Row { address, .. }), Button::Right) => {
            if !session.is_selected(&address) {
                session.select([address]);
            }
            let ids = ["edit.rename", "edit.duplicate", "edit.copy", "edit.paste", "", "view.frame", "", "edit.delete"];
            return session.offer_menu(ids.map(|id| Item::action(session, id)).into(), None);
        }
        (Some(Row { address, .. }), _) if pointer.modifiers.control => session.toggle_selected(address),
        (Some(Row { address, .. }), _) if pointer.modifiers.shift => extend_to(session, &address),
        (Some(Row { address, .. }), _) if clicks == 2 && session.rename_in_outliner(&address) => {}
        (Some(Row { address, .. }), _) if names_in(&address).eq(["languages"]) => {
            session.set_language(&label_of(session.document(), &address));
            session.select([address]);
        }
        (Some(Row { address, .. }), _) => session.go_to(&address, clicks == 2),
    }
    Ok(())
}

/// Selects from the last thing selected to this one.
fn extend_to(session: &mut Session, address: &Address) {
    let rows: Vec<_> = rows(session).into_iter().filter(|row| row.heads.is_none()).map(|row| row.address).collect();
    let index_of = |wanted: &Address| rows.iter().position(|row| row == wanted);
    let to = index_of(address).unwrap_or_default();
    let from = session.selected_owner().as_ref().and_then(index_of).unwrap_or(to);
    session.select(rows[from.min(to)..=from.max(to)].iter().cloned());
}

fn find(session: &mut Session) -> Outcome {
    session.show(Panel::Outliner)?;
    session.arrange_panels();
    let field = search_field(session.place_of(Panel::Outliner).unwrap_or_default().width());
    let search = Typing::search(field, session.outliner.search.clone(), |session| &mut session.outliner.search);
    session.start_typing(search.within(Panel::Outliner));
    Ok(())
}

impl Session {
    /// Says whether the thing has a name, and a row in view to type it over.
    pub(crate) fn rename_in_outliner(&mut self, address: &Address) -> bool {
        let shown = self.outliner.shown.iter().find(|(row, rect)| row.address == *address && rect.min.y >= BAR_HEIGHT);
        let place =
            shown.filter(|_| self.place_of(Panel::Outliner).is_some()).map(|(row, rect)| name_place(row, *rect));
        let typing = place.zip(own_name(self.document(), address)).map(|(rect, name)| {
            Typing::new(rect.moved(Vec2::X * -3.0), name, renaming(address.clone())).within(Panel::Outliner)
        });
        typing.map(|typing| self.start_typing(typing)).is_some()
    }
}
