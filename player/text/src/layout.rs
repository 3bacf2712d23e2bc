//! Shapes text and breaks it into rows.

use cosmic_text::{Attrs, Buffer, CacheKeyFlags, FontSystem, Metrics, PhysicalGlyph, Shaping, Wrap};

use crate::{Align, Style};

/// More than fits any screen legibly. The rest of a text is left out.
const MOST_LETTERS: usize = 4000;
/// Pixels each way.
const LARGEST: f32 = 6000.0;
const LARGEST_EM: f32 = 2000.0;

/// Glyphs, placed from the top left of a box of `size` pixels.
pub(crate) struct Block {
    pub glyphs: Vec<PhysicalGlyph>,
    pub size: [i32; 2],
    /// Pixels.
    pub em: f32,
}

pub(crate) fn set(fonts: &mut FontSystem, text: &str, attrs: Attrs, style: &Style, right_to_left: bool) -> Block {
    let em = within(style.size, 1.0, LARGEST_EM);
    let mut attrs = attrs.cache_key_flags(CacheKeyFlags::DISABLE_HINTING);
    if style.spacing != 0.0 {
        attrs = attrs.letter_spacing(within(style.spacing, -0.5, 4.0));
    }
    let mut buffer = Buffer::new_empty(Metrics::new(em, em * within(style.line_height, 0.5, 4.0)));
    buffer.set_wrap(Wrap::WordOrGlyph);
    buffer.set_text(&paragraphs(text, right_to_left), &attrs, Shaping::Advanced, Some(cosmic_text::Align::Left));
    let mut rows_at = |width: f32| {
        buffer.set_size(Some(width), None);
        buffer.shape_until_scroll(fonts, false);
        buffer.layout_runs().count()
    };
    // The narrowest width that needs no more rows evens them out, so that no word is left alone on the last.
    let mut wide = within(style.width, em, LARGEST);
    let rows = rows_at(wide);
    if rows > rows_at(LARGEST) {
        let mut narrow = wide / 2.0;
        while wide - narrow > em / 2.0 {
            let middle = narrow.midpoint(wide);
            *(if rows_at(middle) > rows { &mut narrow } else { &mut wide }) = middle;
        }
    }
    rows_at(wide);

    let runs = || buffer.layout_runs().take_while(|run| run.line_top < LARGEST);
    let width = runs().map(|run| run.line_w).fold(0.0, f32::max).min(LARGEST).ceil();
    let height = runs().last().map_or(0.0, |run| run.line_top + run.line_height).min(LARGEST).ceil();
    let share = match style.align {
        Align::Left => 0.0,
        Align::Center => 0.5,
        Align::Right => 1.0,
    };
    let mut glyphs = Vec::new();
    for run in runs() {
        let corner = ((width - run.line_w) * share, run.line_y.round());
        glyphs.extend(run.glyphs.iter().map(|glyph| glyph.physical(corner, 1.0)));
    }
    Block { glyphs, size: [width as i32, height as i32], em }
}

/// With one kind of line end and no other control characters, which fonts would show as boxes.
fn paragraphs(text: &str, right_to_left: bool) -> String {
    let text: String = text.replace("\r\n", "\n").chars().take(MOST_LETTERS).collect();
    let mark = if right_to_left { "\u{200f}" } else { "" };
    let clean = |row: &str| {
        let row: String = row.replace('\t', " ").chars().filter(|letter| !letter.is_control()).collect();
        // A row in another script altogether, as when a translation is missing, keeps its own direction.
        let has_own_script = row.chars().any(|letter| ('\u{590}'..='\u{8ff}').contains(&letter));
        format!("{}{}", if has_own_script { mark } else { "" }, row.trim())
    };
    text.trim().split(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']).map(clean).collect::<Vec<_>>().join("\n")
}

/// NaN gives `least`.
pub(crate) fn within(number: f32, least: f32, most: f32) -> f32 {
    number.max(least).min(most)
}
