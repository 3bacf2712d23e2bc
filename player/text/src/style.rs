use crate::Font;

/// How text looks. Colours are sRGB with straight alpha.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Style {
    /// In order of preference. The typesetter's other fonts, and then the system's, supply what they lack.
    #[doc(hidden)]
    pub fonts: Vec<Font>,
    /// Pixels in an em.
    pub size: f32,
    /// Pixels after which a row wraps.
    pub width: f32,
    pub align: Align,
    /// Ems from one row to the next.
    pub line_height: f32,
    /// Ems added between letters.
    pub spacing: f32,
    pub color: [u8; 4],
    /// Ems.
    pub outline: f32,
    pub outline_color: [u8; 4],
    /// Of the box behind the text.
    pub background: [u8; 4],
    /// Ems between the text and the sides of its box. There is half as much above and below.
    pub padding: f32,
}

/// Where rows that are shorter than the longest stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Align {
    Left,
    #[default]
    Center,
    Right,
}

impl Default for Style {
    /// Plain white, and never wrapped.
    fn default() -> Self {
        Self {
            fonts: Vec::new(),
            size: 32.0,
            width: f32::INFINITY,
            align: Align::Center,
            line_height: 1.3,
            spacing: 0.0,
            color: [255; 4],
            outline: 0.0,
            outline_color: [0, 0, 0, 255],
            background: [0; 4],
            padding: 0.4,
        }
    }
}
