//! Fyrox's fonts have little beyond Latin-1. Other letters come from the system's, where fontconfig can name one.

use std::collections::HashSet;
use std::process::Command;
use std::sync::{LazyLock, Mutex};

use fyrox::gui::font::{BUILT_IN_BOLD, BUILT_IN_FONT, Font, FontResource};

/// The letters that have been looked for, and the files that have been read.
static TRIED: LazyLock<Mutex<HashSet<String>>> = LazyLock::new(Mutex::default);

pub fn font(bold: bool) -> FontResource {
    if bold { BUILT_IN_BOLD.resource() } else { BUILT_IN_FONT.resource() }
}

/// Finds fonts for a text's letters. Neither built-in font may be borrowed meanwhile.
pub fn cover(text: &str) {
    let is_new = |what: String| TRIED.lock().is_ok_and(|mut tried| tried.insert(what));
    for letter in text.chars().filter(|letter| *letter > 'ÿ' && is_new(letter.to_string())) {
        let has =
            |font: &FontResource| font.data_ref().inner.as_ref().is_some_and(|font| font.chars().contains_key(&letter));
        let fallbacks = font(false).data_ref().fallbacks.clone();
        if has(&font(false)) || fallbacks.iter().flatten().any(has) {
            continue;
        }
        let bytes = file_with(letter).filter(|file| is_new(file.clone())).and_then(|file| std::fs::read(file).ok());
        let Some(Ok(found)) = bytes.map(|bytes| Font::from_memory(bytes, 1024, Default::default(), Vec::new())) else {
            continue;
        };
        let found = FontResource::new_embedded(found);
        for resource in [font(false), font(true)] {
            let mut font = resource.data_ref();
            font.fallbacks.push(Some(found.clone()));
            // The text box may have drawn some as boxes already.
            font.atlases.values_mut().for_each(|atlas| atlas.char_map.retain(|letter, _| *letter <= 'ÿ'));
        }
    }
}

fn file_with(letter: char) -> Option<String> {
    let pattern = format!("sans-serif:charset={:x}", u32::from(letter));
    String::from_utf8(Command::new("fc-match").args(["--format=%{file}", &pattern]).output().ok()?.stdout).ok()
}
