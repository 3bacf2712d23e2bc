//! The inspector's picture.

use backlot_authoring::schema::{Kind, Slot};
use backlot_authoring::{Address, Problem, Value};
use glam::Vec2;

use super::fields::{self, Field};
use super::rows::{self, Row, kind_of};
use super::{choices, color, fresh, menus, subject, switches, writing};
use crate::canvas::{BAR_HEIGHT, Color, Cursor, Drawing, Rect, Region, icon, palette, text_width, wrap};
use crate::paths::name_of;
use crate::places::{label_of, names_in, outward};
use crate::problems::mark_of;
use crate::{Command, Panel, Session};

const ROW: f32 = 26.0;
const INDENT: f32 = 10.0;
const PROBLEM_LINE: f32 = 16.0;

pub(super) fn draw(session: &mut Session, size: Vec2) -> Drawing {
    let (mut drawing, mut body, subject) = (Drawing::default(), Rect::of_size(size), subject(session));
    heading(session, &mut drawing, body.cut_top(BAR_HEIGHT), &subject);
    drawing.rect(body, palette::PANEL);
    let (rows, body) = (rows::rows(session, &subject), body.inset(0.0, 4.0));
    let mut problems: Vec<Option<Problem>> = vec![None; rows.len() + 1];
    for problem in session.problems().iter().filter(|problem| problem.address.is_within(&subject)) {
        let row = rows.iter().rposition(|row| problem.address.is_within(&row.address));
        if row.is_some() || problem.address == subject {
            problems[row.map_or(0, |row| row + 1)].get_or_insert_with(|| problem.clone());
        }
    }
    let width = body.width() - 12.0;
    let room = |problem: &Option<Problem>| {
        problem.as_ref().map_or(0.0, |one| wrap(&one.message, 11.0, width - 34.0).len() as f32 * PROBLEM_LINE + 6.0)
    };
    let heights: Vec<_> =
        problems.iter().enumerate().map(|(index, problem)| room(problem) + if index > 0 { ROW } else { 0.0 }).collect();
    follow(session, subject, &rows, &heights);
    let mut rest = Rect::new(4.0, session.inspector.scroll.fit(body, heights.iter().sum()), width, 1e7);
    let (mut fields, mut shown) = (Vec::new(), Vec::new());
    drawing.clip(Some(body));
    for (index, (height, problem)) in heights.into_iter().zip(&problems).enumerate() {
        let mut rect = rest.cut_top(height);
        if rect.intersection(body).is_empty() {
            continue;
        }
        if let Some(row) = index.checked_sub(1).map(|row| &rows[row]) {
            shown.push((row.address.clone(), rect));
            draw_row(session, &mut drawing, row, rect.cut_top(ROW), &mut fields);
        }
        if let Some(problem) = problem {
            let (icon, color) = mark_of(problem);
            drawing.icon(icon, rect.cut_left(30.0).cut_top(PROBLEM_LINE).center(), color);
            drawing.paragraph(Rect { max: rect.max - Vec2::X * 4.0, ..rect }, &problem.message, color.text().small());
        }
    }
    (session.inspector.fields, session.inspector.shown) = (fields, shown);
    session.inspector.scroll.draw(&mut drawing);
    drawing.cursor = if session.inspector.drag.is_some() { Cursor::Sideways } else { Cursor::Arrow };
    drawing
}

/// Another kind of thing starts at the top; another of the same kind keeps the place, so that they can be compared.
fn follow(session: &mut Session, subject: Address, rows: &[Row], heights: &[f32]) {
    let inspector = &mut session.inspector;
    if (names_in(&inspector.subject).next(), inspector.subject.steps().len())
        != (names_in(&subject).next(), subject.steps().len())
    {
        inspector.scroll = Default::default();
    }
    inspector.subject = subject;
    if let Some(row) =
        inspector.wanted.take().and_then(|wanted| rows.iter().rposition(|row| wanted.is_within(&row.address)))
    {
        let top: f32 = heights[..=row].iter().sum();
        inspector.scroll.reveal(top..top + heights[row + 1] + 2.0 * ROW);
    }
}

/// The way down to what is shown, each step a button.
fn heading(session: &Session, drawing: &mut Drawing, mut bar: Rect, subject: &Address) {
    let (document, table) = (session.document(), names_in(subject).next().unwrap_or_default());
    drawing.toolbar(session, bar, &[]);
    for id in ["edit.auto_key", "edit.key"] {
        bar.cut_right(3.0);
        drawing.action(session, bar.cut_right(26.0).inset(0.0, 3.0), id);
    }
    drawing.icon(icon::of_table(table), bar.cut_left(28.0).center() + Vec2::X * 3.0, palette::of_table(table));
    let is_crumb = |outer: &&Address| {
        *outer == subject
            || (outer.steps().len() > 1 && !matches!(crate::places::kind_at(document, outer), Some(Kind::Named(_))))
    };
    let crumbs: Vec<_> = outward(subject).filter(is_crumb).collect();
    for (left, &crumb) in crumbs.iter().enumerate().rev() {
        let (label, target) = (label_of(document, crumb), crumb.clone());
        if left == 0 {
            let others = writing::peers(session).len().saturating_sub(1);
            let label = if others > 0 { format!("{label} and {others} more") } else { label };
            return drawing.text(bar.inset(4.0, 0.0), label, palette::BRIGHT.text().bold());
        }
        let rect =
            bar.cut_left((text_width(&label, 13.0) + 8.0).min(bar.width() / (left as f32 + 0.7))).inset(0.0, 3.0);
        drawing.text(rect, label, palette::DIM.text().centered());
        drawing.button(rect, crumb.to_string(), selecting(target));
        drawing.icon(icon::FOLDED, bar.cut_left(10.0).center(), palette::DISABLED);
    }
}

fn selecting(address: Address) -> Command {
    Command::new(move |session| {
        session.select([address.clone()]);
        Ok(())
    })
}

fn draw_row(session: &Session, drawing: &mut Drawing, row: &Row, mut rect: Rect, fields: &mut Vec<Field>) {
    let (address, is_written) = (row.address.clone(), session.document().get(&row.address).is_some());
    let is_hovered = session.pointer_in(Panel::Inspector).is_some_and(|at| rect.contains(at));
    if session.is_selected(&address) {
        drawing.rounded(rect, 4.0, palette::SELECTED.faded(0.6));
    } else if row.section.is_some() && is_written && row.depth == 0 {
        drawing.rounded(rect.inset(0.0, 1.0), 4.0, palette::BAR);
    }
    let (more, key) = (rect.cut_right(16.0).inset(0.0, 2.0), rect.cut_right(22.0).inset(1.0, 2.0));
    let menu = Command::new(move |session| session.offer_menu(menus::of_row(session, &address), Some(more)));
    drawing.icon_button(more, icon::MORE, if is_hovered { palette::DIM } else { Color::default() }, "More", menu);
    let mut name = if row.section.is_some() { rect } else { rect.cut_left((rect.width() * 0.39).round()) };
    name.cut_left(INDENT * row.depth as f32);
    let help = row.slot.map_or_else(|| "The format has no such property.".into(), help_of);
    let fold = name.cut_left(16.0);
    let label = rows::label(session, row);
    drawing.text(name.inset(2.0, 0.0), &label, if is_written { palette::TEXT } else { palette::DIM });
    drawing.hint(name, format!("{label}: {help}"));
    let Some(slot) = row.slot else { return };
    let rival = writing::rivals_of(session.document(), &row.address).pop().filter(|_| !is_written);
    match (row.section, rival) {
        (Some(is_open), _) => section(session, drawing, row, (fold, name, key), is_open, help),
        (None, Some(rival)) => {
            let (address, rect, rival) =
                (row.address.clone(), rect.inset(0.0, 2.0), label_of(session.document(), &rival));
            drawing.text(rect.inset(6.0, 0.0), format!("Set by {rival}"), palette::DISABLED);
            let offer = move |session: &mut Session| session.offer_menu(menus::instead(session, &address), Some(rect));
            drawing.button(rect, format!("Click to use {label} in place of {rival}"), Command::new(offer));
        }
        (None, None) => {
            editor(session, drawing, &row.address, slot, rect.inset(0.0, 2.0), fields);
            key_button(session, drawing, &row.address, key, slot);
        }
    }
}

fn help_of(slot: Slot) -> String {
    let property = slot.property();
    let unit = if property.unit.is_empty() { String::new() } else { format!(" ({})", property.unit) };
    format!("{}{unit}", property.help.replace('`', ""))
}

fn section(
    session: &Session,
    drawing: &mut Drawing,
    row: &Row,
    (fold, name, end): (Rect, Rect, Rect),
    is_open: bool,
    help: String,
) {
    let (value, address) = (session.document().get(&row.address), row.address.clone());
    let empty = Value::table([]);
    let value = value.or(row.slot.is_some_and(rows::is_shader_parameters).then_some(&empty));
    let is_table = row.slot.is_some_and(|slot| matches!(kind_of(slot, value), Kind::Table(_)));
    let add = Command::new(move |session| fresh::add_to(session, &address));
    if value.is_none() || !is_table {
        drawing.icon_button(end, icon::PLUS, palette::DIM, if is_table { "Add this" } else { "Add one" }, add.clone());
    }
    let Some(value) = value else { return drawing.button(Rect { min: fold.min, ..name }, help, add) };
    let count = value.as_list().map(<[_]>::len).or(value.as_table().map(|table| table.len())).filter(|_| !is_table);
    let at = session.document().time(&row.address.key("at")).map(|at| session.format_time(at));
    let note = count.map(|count| count.to_string()).or(at).unwrap_or_default();
    drawing.text(name.inset(6.0, 0.0), note, palette::DIM.text().small().right());
    drawing.icon(if is_open { icon::OPENED } else { icon::FOLDED }, fold.center() + Vec2::X, palette::DIM);
    let address = row.address.clone();
    let toggle = Command::new(move |session| {
        session.inspector.opened.insert(address.clone(), !is_open);
        Ok(())
    });
    drawing.button(Rect { min: fold.min, ..name }, help, toggle);
}

fn key_button(session: &Session, drawing: &mut Drawing, address: &Address, rect: Rect, slot: Slot) {
    let (icon, color, hint) = match (session.document().is_keyed(address), session.key_here(address)) {
        _ if !slot.is_keyable() => return,
        (_, Some(_)) => (icon::KEY, palette::KEY, "Remove this key"),
        (true, None) => (icon::KEY_OUTLINE, palette::KEY, "Add a key here"),
        (false, None) => (icon::KEY_OUTLINE, palette::DISABLED, "Animate: add a key here"),
    };
    let address = address.clone();
    drawing.icon_button(rect, icon, color, hint, Command::new(move |session| writing::toggle_key(session, &address)));
}

fn editor(
    session: &Session,
    drawing: &mut Drawing,
    address: &Address,
    slot: Slot,
    mut rect: Rect,
    fields: &mut Vec<Field>,
) {
    let (value, place) = (session.value(address), address.clone());
    // What is not set and may be a name offers the names.
    let named = slot.kind(None).options().iter().find(|kind| value.is_none() && matches!(kind, Kind::Reference(_)));
    let kind = named.unwrap_or_else(|| kind_of(slot, value.as_ref()));
    let is_keyed = session.document().is_keyed(address);
    let color = if session.document().get(address).is_some() { palette::BRIGHT } else { palette::DIM };
    let ground = if is_keyed { palette::WELL.mix(palette::KEY, 0.12) } else { palette::WELL };
    match kind {
        Kind::Bool => {
            let state =
                value.map_or_else(|| switches::when_unset(session, address), |it| Some(it == Value::Bool(true)));
            let (is_on, tick) = (state == Some(true), rect.cut_left(22.0));
            drawing.rounded(tick.inset(3.0, 3.0), 3.0, if is_on { palette::PRIMARY } else { palette::CONTROL });
            if is_on {
                drawing.icon(icon::CHECK, tick.center(), palette::BRIGHT);
            } else if state.is_none() {
                drawing.rect(Rect::around(tick.center(), Vec2::new(8.0, 2.0)), palette::DIM);
                drawing.text(rect.inset(4.0, 0.0), "Automatic", palette::DIM);
            }
            return drawing.button(
                tick,
                "",
                Command::new(move |session| writing::set(session, &place, (!is_on).into())),
            );
        }
        Kind::Choice(_) | Kind::Reference(_) | Kind::File(_) => {
            let text = value.as_ref().map_or(fields::UNSET.into(), fields::text_of);
            drawing.rounded(
                rect,
                3.0,
                if is_keyed { palette::CONTROL.mix(palette::KEY, 0.12) } else { palette::CONTROL },
            );
            drawing.button(rect, &text, Command::new(move |session| choices::offer(session, &place, kind, Some(rect))));
            let is_file = matches!(kind, Kind::File(_));
            drawing.icon(
                if is_file { icon::FOLDER } else { icon::OPENED },
                rect.cut_right(24.0).center(),
                palette::DIM,
            );
            rect.cut_left(6.0);
            return drawing.text(rect, if is_file { name_of(text.as_ref()) } else { text }, color);
        }
        Kind::Color => {
            let swatch = rect.cut_left(34.0);
            drawing.rounded(swatch, 3.0, color::shown(session, address));
            drawing.button(swatch, "Choose a colour", Command::new(move |session| color::choose(session, &place)));
            rect.cut_left(3.0);
        }
        _ => {}
    }
    let count = match (kind, &value) {
        (Kind::Vec2 | Kind::Vec3 | Kind::Scale, Some(Value::List(items))) => items.len().clamp(1, 3),
        _ => 1,
    };
    for index in 0..count {
        let rect =
            rect.cut_left(((rect.width() + 2.0) / (count - index) as f32).round()).inset(1.0, 0.0).moved(Vec2::NEG_X);
        let field = Field { rect, address: address.clone(), kind, part: (count > 1).then_some(index) };
        drawing.rounded(rect, 3.0, ground);
        let (text, mut inside) = (field.shown(value.as_ref()), rect.inset(if count > 1 { 3.0 } else { 6.0 }, 0.0));
        if count > 1 {
            drawing.rect({ rect }.cut_left(2.0).inset(0.0, 4.0), palette::AXES[index].faded(0.8));
        } else if value.as_ref().is_some_and(|value| value.as_number().is_some()) && !slot.property().unit.is_empty() {
            let unit = slot.property().unit;
            drawing.text(
                inside.cut_right(text_width(unit, 11.0) + 2.0),
                unit,
                palette::DISABLED.text().small().right(),
            );
        }
        drawing.text(inside, text, if count > 1 { color.text().sized(12.0).centered() } else { color.text() });
        let cursor = Some(if field.can_drag() { Cursor::Sideways } else { Cursor::Text });
        drawing.region(Region { rect, cursor, ..Region::default() });
        fields.push(field);
    }
}
