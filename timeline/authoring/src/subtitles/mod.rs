//! SubRip and WebVTT files, in and out.
//!
//! ```no_run
//! use backlot_authoring::{Document, subtitles};
//!
//! let mut document = Document::open("intro.cut.toml")?;
//! let captions = subtitles::read(&std::fs::read("intro.ru.srt")?, "ru", None)?;
//! document.import_subtitles(&captions.cues, "ru")?;
//! document.save()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod import;
mod markup;
mod parse;

use std::fmt::Write;
use std::path::Path;

use backlot_timeline::{Cutscene, Time};

pub use import::Imported;
pub use parse::{Caption, Captions, SubtitleError, read};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    Srt,
    WebVtt,
}

impl Format {
    /// By the extension, `.srt` or `.vtt`.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "srt" => Some(Self::Srt),
            "vtt" => Some(Self::WebVtt),
            _ => None,
        }
    }
}

/// The lines of the cutscene's present language, as the text of a file.
pub fn write(cutscene: &Cutscene, format: Format) -> String {
    let mut out = String::from(if format == Format::WebVtt { "WEBVTT\n\n" } else { "" });
    let shown = cutscene.lines().iter().filter(|line| !line.text.trim().is_empty());
    for (number, line) in (1..).zip(shown) {
        let span = cutscene.trim(line.at..line.end);
        let [at, end] = [span.start, span.end].map(|time| timestamp(time, format));
        let text = markup::escape(&line.subtitle(), format);
        let is_identifier =
            !line.name.is_empty() && line.name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        let is_keyword = ["NOTE", "STYLE", "REGION"].contains(&&*line.name);
        let title = if format == Format::WebVtt && is_identifier && !is_keyword {
            line.name.clone()
        } else {
            number.to_string()
        };
        let voice = match format == Format::WebVtt && !line.speaker.trim().is_empty() {
            true => format!("<v {}>", markup::escape(&line.speaker.replace(char::is_control, " "), format)),
            false => String::new(),
        };
        _ = write!(out, "{title}\n{at} --> {end}\n{voice}{text}\n\n");
    }
    out
}

fn timestamp(time: Time, format: Format) -> String {
    let (milliseconds, point) =
        ((time.seconds() * 1000.0).round() as i64, if format == Format::Srt { ',' } else { '.' });
    let seconds = milliseconds / 1000;
    format!("{:02}:{:02}:{:02}{point}{:03}", seconds / 3600, seconds / 60 % 60, seconds % 60, milliseconds % 1000)
}

/// The language in a name such as `intro.pt-BR.srt` or `intro-ru.srt`: its last part, if that has the shape of a tag.
pub fn language_in_name(path: &Path) -> Option<&str> {
    let stem = path.file_stem()?.to_str()?;
    let is_tag = |tag: &&str| {
        let (language, region) = tag.split_once(['-', '_']).unwrap_or((tag, "XX"));
        language.len() == 2
            && language.bytes().all(|letter| letter.is_ascii_lowercase())
            && region.starts_with(|letter: char| letter.is_ascii_uppercase())
            && (2..=4).contains(&region.len())
            && region.bytes().all(|letter| letter.is_ascii_alphabetic())
    };
    let tails = stem.match_indices(['.', '-', '_']).map(|(mark, _)| &stem[mark + 1..]);
    [stem].into_iter().chain(tails).find(is_tag)
}
