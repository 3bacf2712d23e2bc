//! Menus that are open.

use glam::{Vec2, vec2};

use crate::canvas::{Drawing, Motion, Pointer, ROW_HEIGHT, Rect, Scroll, icon, palette, text_width};
use crate::dialogs::Picker;
use crate::{Command, Item, Session};

const LONGEST: usize = 26;
const MARGIN: f32 = 5.0;
const DIVIDER_HEIGHT: f32 = 9.0;

pub(super) struct Popup {
    pub rect: Rect,
    items: Vec<Item>,
    lit: Option<usize>,
    scroll: Scroll,
    /// Where the first row is, as scrolled.
    top: f32,
    /// The letters that led to the lit row, in lower case.
    typed: String,
}

fn height_of(item: &Item) -> f32 {
    if item.label.is_empty() { DIVIDER_HEIGHT } else { ROW_HEIGHT }
}

fn is_live(item: &Item) -> bool {
    item.command.is_some() || !item.children.is_empty()
}

/// Whether a list, such as a model's clips, is better searched than shown as a menu.
pub(super) fn is_long(items: &[Item]) -> bool {
    items.len() > LONGEST && items.iter().all(|item| item.children.is_empty())
}

impl Popup {
    /// At the first of `corners` where it fits in the window, or else pushed in from the first. A corner is given the
    /// menu's size.
    fn new(mut items: Vec<Item>, window: Vec2, least_width: f32, corners: impl Fn(Vec2) -> [Vec2; 2]) -> Self {
        for item in items.iter_mut().filter(|item| is_long(&item.children)) {
            let children = std::mem::take(&mut item.children);
            item.command = Some(Command::new(move |session| session.offer_menu(children.clone(), None)));
            item.label.push('…');
        }
        let width = |item: &Item| text_width(&item.label, 13.0) + text_width(&item.note, 12.0) + 72.0;
        let width = items.iter().map(width).fold(least_width.max(140.0), f32::max).min(560.0);
        let size = vec2(width, items.iter().map(height_of).sum::<f32>() + 2.0 * MARGIN).min(window);
        let corners = corners(size);
        let fitting =
            corners.into_iter().find(|corner| corner.min_element() >= 0.0 && (*corner + size).cmple(window).all());
        let min = fitting.unwrap_or(corners[0]).min(window - size).max(Vec2::ZERO).round();
        let (rect, top) = (Rect { min, max: min + size }, min.y + MARGIN);
        Self { rect, items, lit: None, scroll: Scroll::default(), top, typed: String::new() }
    }

    fn rows(&self) -> impl Iterator<Item = Rect> {
        let mut rest = Rect::new(self.rect.min.x + MARGIN, self.top, self.rect.width() - 2.0 * MARGIN, 1e6);
        self.items.iter().map(move |item| rest.cut_top(height_of(item)))
    }

    pub fn draw(&mut self) -> Drawing {
        let (mut drawing, inside) = (Drawing::default(), self.rect.inset(0.0, MARGIN));
        self.top = self.scroll.fit(inside, self.items.iter().map(height_of).sum());
        drawing.card(self.rect, palette::BAR);
        drawing.clip(Some(inside));
        for (index, (item, mut row)) in self.items.iter().zip(self.rows()).enumerate() {
            if item.label.is_empty() {
                drawing.rect(row.inset(4.0, 4.0), palette::LINE);
                continue;
            }
            if self.lit == Some(index) {
                drawing.rounded(row, 4.0, palette::SELECTED);
            }
            let (color, dim) =
                if is_live(item) { (palette::TEXT, palette::DIM) } else { (palette::DISABLED, palette::DISABLED) };
            let (mark, end) = (row.cut_left(28.0).center(), row.cut_right(8.0).center());
            match item.icon {
                _ if item.checked => drawing.icon(icon::CHECK, mark, palette::ACCENT),
                Some(icon) => drawing.icon(icon, mark, dim),
                None => {}
            }
            if !item.children.is_empty() {
                drawing.icon(icon::FOLDED, end - Vec2::X * 6.0, dim);
            }
            drawing.text(row, &item.label, color);
            row.cut_left(text_width(&item.label, 13.0) + 8.0);
            drawing.text(row, &item.note, dim.text().sized(12.0).right());
        }
        self.scroll.draw(&mut drawing);
        drawing
    }

    /// Lights the next row that does anything, going down or up and round.
    fn step(&mut self, down: bool) {
        let count = self.items.len();
        let from = self.lit.unwrap_or(if down { count - 1 } else { 0 });
        let mut order = (1..=count).map(|step| (from + if down { step } else { count - step }) % count);
        self.typed.clear();
        self.light(order.find(|&index| is_live(&self.items[index])));
    }

    /// Lights the row that starts with what has been typed, or else the next that starts with this letter.
    fn spell(&mut self, letter: &str) {
        let (count, letter) = (self.items.len(), letter.to_lowercase());
        let find = |start: &str, from: usize| {
            let fits = |item: &Item| is_live(item) && item.label.to_lowercase().starts_with(start);
            (from..from + count).map(|index| index % count).find(|&index| fits(&self.items[index]))
        };
        let (word, next) = (self.typed.clone() + &letter, self.lit.map_or(0, |lit| lit + 1));
        let longer = self.lit.filter(|_| !self.typed.is_empty()).and_then(|lit| find(&word, lit));
        let found = longer.or_else(|| find(&letter, next));
        self.typed = if longer.is_some() { word } else { letter };
        self.light(found.or(self.lit));
    }

    fn light(&mut self, row: Option<usize>) {
        self.lit = row;
        if let Some(row) = self.lit.and_then(|lit| self.rows().nth(lit)) {
            self.scroll.reveal(row.min.y - self.top..row.max.y - self.top);
        }
    }
}

impl Session {
    /// Under `rect`, which is in the window's terms, or over it where there is no room.
    pub(super) fn open_menu(&mut self, items: Vec<Item>, rect: Rect) {
        self.close_menus();
        let corners = |size: Vec2| [vec2(rect.min.x, rect.max.y + 2.0), vec2(rect.min.x, rect.min.y - size.y - 2.0)];
        if !items.is_empty() {
            self.desk.menus.push(Popup::new(items, self.desk.size, rect.width(), corners));
        }
    }

    pub(super) fn search_among(&mut self, mut items: Vec<Item>) {
        items.retain(|item| !item.label.is_empty());
        self.open(Picker::new("Type to narrow the list", items));
    }

    pub(super) fn close_menus(&mut self) {
        self.desk.menus.clear();
        self.desk.open_title = None;
    }

    /// Says whether the pointer is over a menu.
    pub(super) fn menu_pointer(&mut self, pointer: &Pointer) -> bool {
        let Some(depth) = self.desk.menus.iter().rposition(|menu| menu.rect.contains(pointer.position)) else {
            return false;
        };
        let menu = &mut self.desk.menus[depth];
        if menu.scroll.pointer(pointer) {
            return true;
        }
        let lit = menu.rows().position(|row| row.contains(pointer.position)).filter(|&row| is_live(&menu.items[row]));
        if std::mem::replace(&mut menu.lit, lit) != lit {
            self.desk.menus.truncate(depth + 1);
            self.open_submenu();
        }
        if matches!(pointer.motion, Motion::Release(_)) && depth + 1 == self.desk.menus.len() {
            self.choose_lit();
        }
        true
    }

    pub(super) fn menu_key(&mut self, key: &str) {
        let depth = self.desk.menus.len();
        match (key, self.desk.menus.last_mut()) {
            ("Up" | "Down", Some(menu)) => menu.step(key == "Down"),
            ("Left" | "Escape", _) if depth > 1 => self.desk.menus.truncate(depth - 1),
            ("Escape", _) => self.close_menus(),
            ("Right" | "Enter" | "Space", _) => match self.open_submenu() {
                Some(submenu) => submenu.step(true),
                None if key != "Right" => self.choose_lit(),
                None => {}
            },
            (_, Some(menu)) if key.chars().count() == 1 => menu.spell(key),
            _ => {}
        }
    }

    fn open_submenu(&mut self) -> Option<&mut Popup> {
        let menu = self.desk.menus.last()?;
        let lit = menu.lit.filter(|&lit| !menu.items[lit].children.is_empty())?;
        let row = menu.rows().nth(lit)?;
        let corners = |size: Vec2| [row.max.x, row.min.x - size.x].map(|x| vec2(x, row.min.y - MARGIN));
        let submenu = Popup::new(menu.items[lit].children.clone(), self.desk.size, 0.0, corners);
        self.desk.menus.push(submenu);
        self.desk.menus.last_mut()
    }

    fn choose_lit(&mut self) {
        if let Some(command) = self.desk.menus.last().and_then(|menu| menu.items[menu.lit?].command.clone()) {
            self.close_menus();
            command.run(self);
        }
    }
}
