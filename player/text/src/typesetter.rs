//! Chooses the fonts for a text.

use std::sync::Arc;

use cosmic_text::fontdb::{Database, ID, Source};
use cosmic_text::{Attrs, Family, FontSystem, SwashCache};

use crate::{Lettering, Style, ink, layout};

const RIGHT_TO_LEFT: [&str; 8] = ["ar", "dv", "fa", "he", "ps", "sd", "ur", "yi"];
/// The system's fonts that stand in when none was given that has a text's letters.
const USUAL_FAMILIES: [&str; 5] = ["Noto Sans", "Segoe UI", "Helvetica Neue", "DejaVu Sans", "Liberation Sans"];

/// A font that a [`Typesetter`] has taken in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Font(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is not a TrueType or OpenType font")]
#[non_exhaustive]
pub struct NotAFont;

/// Text that its own fonts cover looks the same on every machine. The system's are read only for text that they do not.
#[derive(Debug)]
pub struct Typesetter {
    faces: Vec<ID>,
    own: FontSystem,
    with_system: Option<FontSystem>,
    right_to_left: bool,
}

impl Default for Typesetter {
    fn default() -> Self {
        Self::new("")
    }
}

impl Typesetter {
    /// `language` is a tag such as `ja` or `pt-BR`. It decides between the regional forms of Chinese characters, and
    /// which way a row runs that starts with a foreign word.
    pub fn new(language: &str) -> Self {
        let tag = language.replace('_', "-").to_lowercase();
        let first = tag.split('-').next().unwrap_or_default();
        let has = |wanted: &str| tag.split('-').any(|part| part == wanted);
        let locale = match first {
            "zh" if has("hans") => first,
            "zh" if has("hk") || has("mo") => "zh-HK",
            "zh" if has("tw") || has("hant") => "zh-TW",
            _ => first,
        };
        Self {
            faces: Vec::new(),
            own: FontSystem::new_with_locale_and_db(locale.into(), Database::new()),
            with_system: None,
            right_to_left: RIGHT_TO_LEFT.contains(&first),
        }
    }

    /// Takes the bytes of a `.ttf`, an `.otf` or a `.ttc`, of which the first font is used.
    pub fn add_font(&mut self, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Font, NotAFont> {
        let mut ids = self.own.db_mut().load_font_source(Source::Binary(Arc::new(bytes))).into_iter();
        let id = ids.next().ok_or(NotAFont)?;
        ids.for_each(|other| self.own.db_mut().remove_face(other));
        let weight = self.own.db().face(id).ok_or(NotAFont)?.weight;
        if self.own.get_font(id, weight).is_none() {
            self.own.db_mut().remove_face(id);
            return Err(NotAFont);
        }
        self.faces.push(id);
        self.with_system = None;
        Ok(Font(self.faces.len() - 1))
    }

    /// The letters of `text` that none of the added fonts has, each once.
    pub fn missing(&mut self, text: &str) -> Vec<char> {
        let mut letters = letters(text);
        for face in self.faces.clone() {
            letters = self.lacks(face, &letters);
        }
        letters
    }

    /// Reads the system's fonts now if `text` will need them, so that drawing it does not have to.
    pub fn prepare(&mut self, text: &str, style: &Style) {
        if !self.missing(text).is_empty() {
            self.draw(text, &Style { size: 1.0, ..style.clone() });
        }
    }

    /// Empty text, or a machine with no font at all, gives an empty picture.
    pub fn draw(&mut self, text: &str, style: &Style) -> Lettering {
        let is_covered = self.missing(text).is_empty();
        let face = self.main_face(text, style, is_covered).and_then(|face| self.own.db().face(face)).cloned();
        let mut attrs = Attrs::new();
        if let Some((face, (family, _))) = face.as_ref().and_then(|face| Some((face, face.families.first()?))) {
            attrs = attrs.family(Family::Name(family)).weight(face.weight).style(face.style).stretch(face.stretch);
        }
        let fonts = match is_covered {
            true => &mut self.own,
            false => self.with_system.get_or_insert_with(|| with_system_fonts(&self.own)),
        };
        if fonts.db().is_empty() {
            return Lettering::default();
        }
        let block = layout::set(fonts, text, attrs, style, self.right_to_left);
        ink::draw(fonts, &mut SwashCache::new(), &block, style)
    }

    /// The font that has most of the letters. Of those that the style does not ask for, only one that completes the text.
    fn main_face(&mut self, text: &str, style: &Style, is_covered: bool) -> Option<ID> {
        let asked: Vec<_> = style.fonts.iter().filter_map(|font| self.faces.get(font.0).copied()).collect();
        let letters = letters(text);
        let has_some = asked.iter().any(|&face| self.lacks(face, &letters).len() < letters.len());
        let choices = if has_some || !is_covered { asked } else { self.faces.clone() };
        choices.into_iter().min_by_key(|&face| self.lacks(face, &letters).len())
    }

    fn lacks(&mut self, face: ID, letters: &[char]) -> Vec<char> {
        let weight = self.own.db().face(face).map(|face| face.weight).unwrap_or_default();
        let font = self.own.get_font(face, weight);
        let has = |letter: char| font.as_ref().is_some_and(|font| font.as_swash().charmap().map(letter) != 0);
        letters.iter().copied().filter(|&letter| !has(letter)).collect()
    }
}

fn with_system_fonts(own: &FontSystem) -> FontSystem {
    let mut fonts = own.db().clone();
    fonts.load_system_fonts();
    let is_there = |family: &&str| fonts.faces().any(|face| face.families.iter().any(|(name, _)| name == family));
    if let Some(family) = USUAL_FAMILIES.into_iter().find(is_there) {
        fonts.set_sans_serif_family(family);
    }
    FontSystem::new_with_locale_and_db(own.locale().into(), fonts)
}

/// Those that leave ink, sorted, each once.
fn letters(text: &str) -> Vec<char> {
    let is_mark = |letter| {
        matches!(letter, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
            || matches!(letter, '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
    };
    let inked = text.chars().filter(|&letter| !letter.is_whitespace() && !letter.is_control() && !is_mark(letter));
    let mut letters: Vec<_> = inked.collect();
    letters.sort_unstable();
    letters.dedup();
    letters
}

#[cfg(test)]
mod tests {
    use super::Typesetter;

    #[test]
    fn a_script_or_a_region_anywhere_in_the_tag_picks_the_chinese_forms() {
        let tags = ["zh", "zh-Hans-HK", "zh_TW", "zh-Hant", "zh-Hant-TW", "zh-Hant-HK", "ja-JP"];
        let locales = tags.map(|tag| Typesetter::new(tag).own.locale().to_owned());
        assert_eq!(locales, ["zh", "zh", "zh-TW", "zh-TW", "zh-TW", "zh-HK", "ja"]);
    }
}
