//! The controls that every panel draws alike.

use std::path::Path;

use glam::{Vec2, vec2};

use super::{Color, Drawing, Icon, Rect, Style, icon, palette, text_width, wrap};
use crate::{Action, Command, Item, Session};

pub const BAR_HEIGHT: f32 = 30.0;
pub const ROW_HEIGHT: f32 = 24.0;
const TOOL_WIDTH: f32 = 26.0;

/// One thing on a toolbar.
pub enum Tool {
    /// The action with this id, as its icon, or its label if it has none.
    Action(&'static str),
    /// The same, with the label beside the icon.
    Labelled(&'static str),
    /// A button that opens a menu.
    Menu {
        label: String,
        hint: &'static str,
        items: fn(&Session) -> Vec<Item>,
    },
    Label(String),
    Divider,
    /// Takes an equal share of the spare width.
    Spring,
}

impl Tool {
    fn width(&self) -> f32 {
        let action = |id: &str, labelled: bool| match Action::find(id) {
            Some(Action { icon: Some(_), .. }) if !labelled => TOOL_WIDTH,
            Some(action) => text_width(action.short_label(), 13.0) + if action.icon.is_some() { 36.0 } else { 16.0 },
            None => 0.0,
        };
        match self {
            Self::Action(id) => action(id, false),
            Self::Labelled(id) => action(id, true),
            Self::Menu { label, .. } => text_width(label, 13.0) + 30.0,
            Self::Label(text) => text_width(text, 13.0) + 12.0,
            Self::Divider => 9.0,
            Self::Spring => 0.0,
        }
    }
}

impl Drawing {
    /// Fills `rect`, which should be [`BAR_HEIGHT`] high, with a bar of tools.
    pub fn toolbar(&mut self, session: &Session, rect: Rect, tools: &[Tool]) {
        let mut rest = rect;
        self.rect(rest.cut_bottom(1.0), palette::SEAM);
        self.rect(rest, palette::PANEL);
        self.tools(session, rest.inset(4.0, 0.0), tools);
    }

    /// Lays out tools from the left of `rect`, on no background.
    pub fn tools(&mut self, session: &Session, rect: Rect, tools: &[Tool]) {
        let mut rest = Rect::new(rect.min.x, (rect.center().y - 12.0).round(), rect.width(), 24.0);
        let spare = (rest.width() - tools.iter().map(|tool| tool.width() + 1.0).sum::<f32>()).max(0.0);
        let spring = (spare / tools.iter().filter(|tool| matches!(tool, Tool::Spring)).count().max(1) as f32).floor();
        for tool in tools {
            let width = if let Tool::Spring = tool { spring } else { tool.width() };
            if width > rest.width() {
                break;
            }
            let mut place = rest.cut_left(width);
            rest.cut_left(1.0);
            match tool {
                Tool::Action(id) | Tool::Labelled(id) => self.action(session, place, id),
                &Tool::Menu { ref label, hint, items } => {
                    let open = move |session: &mut Session| session.offer_menu(items(session), Some(place));
                    self.button(place, hint, Command::new(open));
                    self.icon(icon::OPENED, place.cut_right(22.0).center(), palette::DIM);
                    self.text(Rect { min: place.min + vec2(8.0, 0.0), ..place }, label, palette::TEXT);
                }
                Tool::Label(text) => self.text(place, text, palette::DIM.text().centered()),
                Tool::Divider => self.rect(place.inset(4.0, 4.0), palette::LINE),
                Tool::Spring => {}
            }
        }
    }

    /// A button for the action with this id, with its state, tooltip and keys. The label shows if there is room.
    pub fn action(&mut self, session: &Session, rect: Rect, id: &str) {
        let Some(action) = Action::find(id) else { return };
        let (enabled, checked) = (action.is_enabled(session), action.is_checked(session) == Some(true));
        if checked {
            self.rounded(rect, 4.0, palette::SELECTED);
        }
        let color = match (enabled, checked) {
            (false, _) => palette::DISABLED,
            (true, true) => palette::BRIGHT,
            (true, false) => palette::TEXT,
        };
        let label = if action.icon.is_none() || rect.width() > 40.0 { action.short_label() } else { "" };
        self.caption(rect, action.icon, label, color);
        match enabled {
            true => self.button(rect, session.hint_of(action), action.command()),
            false => self.hint(rect, session.hint_of(action)),
        }
    }

    pub fn icon_button(&mut self, rect: Rect, icon: Icon, color: Color, hint: impl Into<String>, click: Command) {
        self.icon(icon, rect.center(), color);
        self.button(rect, hint, click);
    }

    /// A raised button with a label.
    pub fn push_button(&mut self, rect: Rect, icon: Option<Icon>, label: &str, click: Command) {
        self.rounded(rect, 4.0, palette::CONTROL);
        self.caption(rect, icon, label, palette::TEXT);
        self.button(rect, "", click);
    }

    /// The ground of a menu, a tooltip or a dialog, with its edge and its shadow.
    pub fn card(&mut self, rect: Rect, color: Color) {
        for reach in [2.0, 5.0, 8.0] {
            self.rounded(rect.inset(-reach, -reach).moved(Vec2::Y * 3.0), 6.0 + reach, Color::hex(0).faded(0.09));
        }
        self.rounded(rect, 6.0, palette::LINE);
        self.rounded(rect.inset(1.0, 1.0), 5.0, color);
    }

    /// The box that a drag selects with.
    pub fn marquee(&mut self, rect: Rect) {
        self.rect(rect, palette::ACCENT.faded(0.1));
        self.outline(rect, palette::ACCENT);
    }

    /// The ground of a field or a list.
    pub fn well(&mut self, rect: Rect, has_keyboard: bool) {
        if has_keyboard {
            self.rounded(rect, 4.0, palette::ACCENT);
        }
        self.rounded(if has_keyboard { rect.inset(1.0, 1.0) } else { rect }, 3.0, palette::WELL);
    }

    /// Shows what is being searched for. `start` opens it for typing.
    pub fn search_field(&mut self, mut rect: Rect, search: &str, start: Command) {
        self.well(rect, false);
        self.button(rect, "Search; Escape clears it", start);
        self.icon(
            icon::SEARCH,
            rect.cut_left(26.0).center(),
            if search.is_empty() { palette::DISABLED } else { palette::ACCENT },
        );
        match search.is_empty() {
            true => self.text(rect, "Search", palette::DISABLED),
            false => self.text(rect, search, palette::BRIGHT),
        }
    }

    /// As many lines as fit, from the top of `rect`.
    pub fn paragraph(&mut self, mut rect: Rect, text: &str, style: Style) {
        let height = style.size + 5.0;
        for line in wrap(text, style.size, rect.width()).into_iter().take((rect.height() / height) as usize) {
            self.text(rect.cut_top(height), line, style);
        }
    }

    /// A path that is too long loses its beginning.
    pub fn path(&mut self, rect: Rect, path: &Path, style: Style) {
        let whole = path.display().to_string();
        let mut ends =
            whole.char_indices().map(|(at, _)| if at == 0 { whole.clone() } else { format!("…{}", &whole[at..]) });
        self.text(rect, ends.find(|end| text_width(end, style.size) <= rect.width()).unwrap_or_default(), style);
    }

    /// What a panel with nothing to show says instead: what is missing, and how to get it.
    pub fn empty_state(&mut self, rect: Rect, icon: Icon, title: &str, advice: &str) {
        let middle = rect.center().round();
        let line = |y: f32| Rect::around(middle + Vec2::Y * y, vec2(rect.width() - 16.0, 18.0));
        if rect.height() > 110.0 {
            icon.draw(self, middle - Vec2::Y * 32.0, 32.0, palette::DISABLED);
        }
        self.text(line(0.0), title, palette::TEXT.text().centered());
        for (index, advice) in advice.lines().enumerate() {
            self.text(line(20.0 + 16.0 * index as f32), advice, palette::DIM.text().sized(12.0).centered());
        }
    }

    fn caption(&mut self, mut rect: Rect, icon: Option<Icon>, label: &str, color: Color) {
        match icon {
            Some(icon) if label.is_empty() => self.icon(icon, rect.center(), color),
            Some(icon) => {
                rect.cut_left(((rect.width() - text_width(label, 13.0) - 24.0) / 2.0).max(2.0));
                self.icon(icon, rect.cut_left(20.0).center(), color);
                rect.cut_left(3.0);
                self.text(rect, label, color);
            }
            None => self.text(rect, label, color.text().centered()),
        }
    }
}
