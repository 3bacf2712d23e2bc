//! A long list, narrowed by typing: the command palette, or an actor's joints.

use glam::{Vec2, vec2};

use super::{Dialog, Then, on};
use crate::canvas::{Drawing, Field, Rect, Scroll, icon, palette};
use crate::{Action, Chord, Command, Item, Menu, Outcome, Session, actions};

const ROW: f32 = 28.0;

pub(crate) const ACTIONS: &[Action] = &[Action::new("window.commands", "Find a command…", open_palette)
    .menu(Menu::Window)
    .starts_group()
    .keys(&["Ctrl+P", "F3"])
    .icon(icon::SEARCH)];

fn open_palette(session: &mut Session) -> Outcome {
    let item = |action: &Action| Item { label: action.full_label(), ..Item::action(session, action.id) };
    let items = actions().filter(|action| action.id != "window.commands").map(item).collect();
    session.open(Picker::new("Type to find a command", items));
    Ok(())
}

pub(crate) struct Picker {
    advice: &'static str,
    items: Vec<Item>,
    search: String,
    /// Indices of `items`, best first.
    found: Vec<usize>,
    lit: usize,
    scroll: Scroll,
}

/// How well a label answers a search, lower being better: every word must be in it, and best at the start of a word.
pub(crate) fn rank(label: &str, search: &str) -> Option<usize> {
    let label = label.to_lowercase();
    let starts_word = |at: usize| !label[..at].ends_with(char::is_alphanumeric);
    let cost = |word: &str| label.match_indices(word).map(|(at, _)| if starts_word(at) { 0 } else { 1000 }).min();
    let costs: Option<Vec<usize>> = search.to_lowercase().split_whitespace().map(cost).collect();
    costs.map(|costs| if costs.is_empty() { 0 } else { costs.iter().sum::<usize>() + label.chars().count() })
}

impl Picker {
    pub fn new(advice: &'static str, items: Vec<Item>) -> Self {
        let mut picker =
            Self { advice, items, search: String::new(), found: Vec::new(), lit: 0, scroll: Scroll::default() };
        picker.typed("");
        picker
    }

    fn choose(row: Option<usize>) -> Command {
        on(move |picker: &mut Self, session| {
            let item = picker.found.get(row.unwrap_or(picker.lit)).map(|&index| &picker.items[index]);
            let command = item.and_then(|item| item.command.as_ref()).inspect(|command| command.run(session));
            Ok(if command.is_some() { Then::Close } else { Then::Stay })
        })
    }
}

impl Dialog for Picker {
    fn title(&self) -> &str {
        ""
    }

    fn size(&self) -> Vec2 {
        vec2(560.0, 62.0 + 13.0 * ROW)
    }

    fn draw(&mut self, _: &Session, drawing: &mut Drawing, mut body: Rect) {
        drawing.well(body.cut_top(32.0), true);
        body.cut_top(6.0);
        let advice = format!("{}; Up and Down choose, Enter takes it", self.advice);
        drawing.text(body.cut_bottom(24.0).inset(6.0, 0.0), advice, palette::DIM.text().small());
        if self.found.is_empty() {
            return drawing.empty_state(body, icon::SEARCH, "Nothing matches", "");
        }
        drawing.clip(Some(body));
        for (row, mut rect) in self.scroll.rows(body, self.found.len(), ROW) {
            let item = &self.items[self.found[row]];
            if row == self.lit {
                drawing.rounded(rect, 4.0, palette::SELECTED);
            }
            drawing.button(rect, "", Self::choose(Some(row)));
            let (mark, color) =
                (rect.cut_left(32.0), item.command.as_ref().map_or(palette::DISABLED, |_| palette::TEXT));
            if let Some(icon) = if item.checked { Some(icon::CHECK) } else { item.icon } {
                drawing.icon(icon, mark.center(), color);
            }
            drawing.text(rect.cut_right(130.0).inset(8.0, 0.0), &item.note, palette::DIM.text().sized(12.0).right());
            drawing.text(rect, &item.label, color);
        }
        self.scroll.draw(drawing);
    }

    fn answers(&self) -> Vec<(String, Command)> {
        vec![(String::new(), Self::choose(None))]
    }

    fn field(&self, mut body: Rect) -> Option<Field> {
        Some(Field { rect: body.cut_top(32.0), text: self.search.clone(), is_selected: false })
    }

    fn typed(&mut self, text: &str) {
        let ranked = |(index, item): (usize, &Item)| Some((item.command.is_none(), rank(&item.label, text)?, index));
        let mut found: Vec<_> = self.items.iter().enumerate().filter_map(ranked).collect();
        found.sort_unstable();
        self.found = found.into_iter().map(|(.., index)| index).collect();
        (self.search, self.lit, self.scroll) = (text.into(), 0, Scroll::default());
    }

    fn key(&self, chord: &Chord) -> Option<Command> {
        let step = step_of(chord)?;
        Some(on(move |picker: &mut Self, _| {
            picker.lit = picker.lit.saturating_add_signed(step).min(picker.found.len().saturating_sub(1));
            picker.scroll.reveal_row(picker.lit, ROW);
            Ok(Then::Stay)
        }))
    }

    fn scroll(&mut self) -> Option<&mut Scroll> {
        Some(&mut self.scroll)
    }
}

/// How many rows down a key moves.
pub(super) fn step_of(chord: &Chord) -> Option<isize> {
    [("Up", -1), ("Down", 1), ("PageUp", -10), ("PageDown", 10)]
        .into_iter()
        .find(|(key, _)| *key == chord.key)
        .map(|(_, step)| step)
}
