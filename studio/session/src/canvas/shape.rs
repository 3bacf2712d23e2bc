//! The few things that a canvas can draw.

use glam::Vec2;

use super::{Color, Rect};

/// Later shapes lie over earlier ones. Everything but an upright edge is smoothed.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Rect {
        rect: Rect,
        radius: f32,
        color: Color,
    },
    Line {
        points: Vec<Vec2>,
        closed: bool,
        width: f32,
        color: Color,
    },
    /// Convex, wound either way.
    Polygon {
        points: Vec<Vec2>,
        color: Color,
    },
    /// One line, centred in the height of `rect` and cut short with an ellipsis at its width.
    Text {
        rect: Rect,
        text: String,
        style: Style,
    },
    /// A texture that the window keeps under this number. Nothing is drawn while it has none.
    Picture {
        rect: Rect,
        picture: u64,
    },
    /// Confines the shapes that follow, until the next clip.
    Clip(Option<Rect>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub color: Color,
    pub size: f32,
    pub align: Align,
    pub bold: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Center,
    Right,
}

impl Style {
    pub const fn small(self) -> Self {
        Self { size: 11.0, ..self }
    }

    pub const fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }

    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub const fn centered(self) -> Self {
        Self { align: Align::Center, ..self }
    }

    pub const fn right(self) -> Self {
        Self { align: Align::Right, ..self }
    }
}

impl Color {
    /// Ordinary text in this colour.
    pub const fn text(self) -> Style {
        Style { color: self, size: 13.0, align: Align::Left, bold: false }
    }
}

impl From<Color> for Style {
    fn from(color: Color) -> Self {
        color.text()
    }
}

/// A slightly generous estimate, for making room.
pub fn text_width(text: &str, size: f32) -> f32 {
    let width = |letter| match letter {
        'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' | '`' | '|' | '!' | ' ' => 0.28,
        'f' | 'r' | 't' | '(' | ')' | '[' | ']' | '-' | '/' | '°' => 0.4,
        'm' | 'w' | 'M' | 'W' | '%' | '@' | '…' => 0.92,
        'A'..='Z' => 0.68,
        '\u{2e80}'.. => 1.0,
        _ => 0.58,
    };
    (text.chars().map(width).sum::<f32>() * size).ceil()
}

/// Breaks text into lines, at its own line ends and wherever a word would pass `width`.
pub fn wrap(text: &str, size: f32, width: f32) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for word in paragraph.split_inclusive([' ', '/', '_']) {
            if !line.is_empty() && text_width(&line, size) + text_width(word.trim_end(), size) > width {
                lines.push(std::mem::take(&mut line));
            }
            line.push_str(word);
        }
        lines.push(line);
    }
    lines
}
