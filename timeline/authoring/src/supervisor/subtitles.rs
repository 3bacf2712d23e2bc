//! Whether each line can be read, and is there in every language.

use backlot_timeline::Line;

use super::Concern;
use super::notebook::{Notebook, Remark};
use super::shoot::Shoot;
use crate::Value;

/// Seconds that it takes to notice a subtitle, however short it is.
const GLANCE: f64 = 0.5;
/// A Chinese, Japanese or Korean character takes as long to read as this many letters.
const IDEOGRAPH: f64 = 2.0;

/// A text's length in letters' worth of reading.
pub(crate) fn letters(text: &str) -> f64 {
    let weight = |letter: char| match letter {
        // Combining accents, and the vowel marks of Hebrew and Arabic.
        '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5c7}' | '\u{64b}'..='\u{65f}' => 0.0,
        '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' => IDEOGRAPH,
        _ => 1.0,
    };
    text.trim().chars().map(weight).sum()
}

/// How a message names a line.
pub(super) fn title(line: &Line) -> String {
    const MOST: usize = 32;
    let text = line.text.split_whitespace().collect::<Vec<_>>().join(" ");
    match text.char_indices().nth(MOST) {
        _ if text.is_empty() => "a line".into(),
        Some((end, _)) => format!("\"{}…\"", text[..end].trim_end()),
        None => format!("\"{text}\""),
    }
}

pub(super) fn check(shoot: &Shoot, notebook: &mut Notebook) {
    let (cutscene, mut showing) = (shoot.cutscene, None::<&Line>);
    for (index, line) in cutscene.lines().iter().enumerate() {
        let (shown, address) = (cutscene.trim(line.at..line.end), shoot.line_address(line));
        let mut note = |concern: Concern, during, fault, fix| {
            let topic = concern.about(None, line.role).detail(line.source.unwrap_or(usize::MAX - index));
            notebook.note(
                topic,
                cutscene.frame_rate().frames_in(during),
                Remark { address: address.clone(), fault, fix },
            );
        };
        let what = credited(line);
        if line.text.trim().is_empty() || shown.is_empty() {
            continue;
        }
        let (seconds, count) = ((shown.end - shown.start).seconds(), letters(&line.text));
        let needed = (count / shoot.settings.reading_speed).max(GLANCE);
        if seconds + 1e-6 < needed {
            let fault = format!("the subtitle {what} is too quick to read, {count} characters in {seconds:.2}s,");
            let fix = format!("give it a `length` of {:.1}s, or shorten the text", (needed * 10.0).ceil() / 10.0);
            note(Concern::FastSubtitle, shown.clone(), fault, fix);
        }
        if let Some(earlier) = showing {
            let both = shown.start..shown.end.min(earlier.end);
            if !cutscene.frame_rate().frames_in(both.clone()).is_empty() {
                let fault = format!("the subtitle {what} overlaps {}", title(earlier));
                let fix = format!("start it {} later, or anchor it to the other's end", earlier.end - line.at);
                note(Concern::SubtitleOverlap, both, fault, fix);
            }
        }
        showing = showing.filter(|earlier| earlier.end > line.end).or(Some(line));
    }
}

/// A line's title, with its speaker.
fn credited(line: &Line) -> String {
    if line.speaker.is_empty() { title(line) } else { format!("{} of `{}`", title(line), line.speaker) }
}

/// Finds each `text` and `voice` that is written for other languages only. A language in which no line has a voice is
/// subtitled rather than dubbed.
pub(super) fn check_languages(shoot: &Shoot, languages: &[&str], notebook: &mut Notebook) {
    let (cutscene, lines) = (shoot.cutscene, shoot.document.root().items("lines"));
    for &language in languages {
        let is_dubbed = lines.iter().any(|line| line.get("voice").is_some_and(|voice| voice.get(language).is_some()));
        for (line, written) in cutscene.lines().iter().filter_map(|line| Some((line, lines.get(line.source?)?))) {
            let is_said =
                written.get("only").and_then(Value::as_list).is_none_or(|only| only.contains(&language.into()));
            let is_lacking = |key: &&str| {
                let by_language = written.get(key).and_then(Value::as_table);
                is_said
                    && by_language.is_some_and(|table| table.get(language).is_none())
                    && (*key == "text" || is_dubbed)
            };
            let lacks: Vec<_> = ["text", "voice"].into_iter().filter(is_lacking).collect();
            if !lacks.is_empty() {
                let keys: Vec<_> = lacks.iter().map(|key| format!("`{key}.{language}`")).collect();
                let remark = Remark {
                    address: shoot.line_address(line),
                    fault: format!("the language `{language}` has no {} for {}", lacks.join(" or "), credited(line)),
                    fix: format!("add {}, or list the line's languages in `only`", keys.join(" and ")),
                };
                let frames = cutscene.frame_rate().frames_in(cutscene.trim(line.at..line.end));
                notebook.note(Concern::MissingLine.about(None, line.role), frames, remark);
            }
        }
    }
}
