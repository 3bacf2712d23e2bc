//! Reads SubRip and WebVTT, which differ too little to need a reader each.

use backlot_timeline::Time;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{Format, markup};

/// Bytes. A feature film's subtitles are a hundredth of this.
const LARGEST: usize = 16 << 20;

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Captions {
    /// In order of time.
    pub cues: Vec<Caption>,
    /// What it was read as, such as `windows-1251`.
    pub encoding: &'static str,
    /// Whether that was judged from the letters, and so may be wrong.
    pub is_guess: bool,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Caption {
    pub at: Time,
    pub end: Time,
    /// Without markup, and never empty.
    pub text: String,
    /// A WebVTT cue's identifier, unless that is a number.
    pub name: Option<String>,
    pub speaker: Option<String>,
}

/// The messages leave the file's name to the caller.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SubtitleError {
    #[error("`{0}` is not an encoding such as windows-1251 or shift_jis")]
    UnknownEncoding(String),
    #[error("it is not text in {0}")]
    NotText(&'static str),
    #[error("it is larger than the limit of {} MiB", LARGEST >> 20)]
    TooLarge,
    #[error("it has no subtitles; SRT and WebVTT have rows such as `00:00:01,000 --> 00:00:03,000`")]
    NoCues,
    /// The line counts from 1.
    #[error("line {line}: {cause}")]
    Cue { line: usize, cause: String },
}

/// Reads either format. Without an `encoding`, text that is not Unicode is judged by its letters and by `language`.
pub fn read(bytes: &[u8], language: &str, encoding: Option<&str>) -> Result<Captions, SubtitleError> {
    if bytes.len() > LARGEST {
        return Err(SubtitleError::TooLarge);
    }
    let named =
        |label: &str| Encoding::for_label(label.as_bytes()).ok_or_else(|| SubtitleError::UnknownEncoding(label.into()));
    let known = encoding.map(named).transpose()?.or_else(|| unicode(bytes));
    let (text, encoding, is_damaged) = known.unwrap_or_else(|| guess(bytes, language)).decode(bytes);
    let text = text.trim_end_matches(['\0', '\u{1a}']);
    if is_damaged || text.contains('\0') {
        return Err(SubtitleError::NotText(encoding.name()));
    }
    let mut cues = cues(&text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))?;
    cues.sort_by_key(|cue| cue.at);
    match cues.is_empty() {
        true => Err(SubtitleError::NoCues),
        false => Ok(Captions { cues, encoding: encoding.name(), is_guess: known.is_none() }),
    }
}

fn unicode(bytes: &[u8]) -> Option<&'static Encoding> {
    // Both formats start with an ASCII character, so the zero beside it gives UTF-16 away.
    Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or(match bytes {
        [1..=127, 0, ..] => Some(UTF_16LE),
        [0, 1..=127, ..] => Some(UTF_16BE),
        _ => str::from_utf8(bytes).is_ok().then_some(UTF_8),
    })
}

fn guess(bytes: &[u8], language: &str) -> &'static Encoding {
    // The detector takes its hint as a country's domain.
    let language = language.to_lowercase().replace('_', "-");
    let country = match (language.as_str(), language.split('-').next().unwrap_or_default()) {
        ("zh-tw" | "zh-hk" | "zh-hant", _) => Some("tw"),
        (_, "zh") => Some("cn"),
        (_, "ja") => Some("jp"),
        (_, "ko") => Some("kr"),
        (_, "ar" | "fa" | "ur") => Some("sa"),
        (_, "he") => Some("il"),
        (_, "el") => Some("gr"),
        (_, "cs") => Some("cz"),
        (_, "vi") => Some("vn"),
        (_, "ru" | "uk" | "be" | "bg" | "mk") => Some("ru"),
        (_, "en" | "de" | "fr" | "es" | "it" | "pt" | "nl" | "sv" | "da" | "no" | "fi") => Some("de"),
        (_, same @ ("pl" | "hu" | "ro" | "sk" | "hr" | "tr" | "th" | "lt" | "lv")) => Some(same),
        _ => None,
    };
    let mut detector = chardetng::EncodingDetector::new();
    detector.feed(bytes, true);
    detector.guess(country.map(str::as_bytes), false)
}

/// A cue is known by its row of times, so a missing number or blank row loses nothing.
fn cues(text: &str) -> Result<Vec<Caption>, SubtitleError> {
    let format = if text.trim_start().starts_with("WEBVTT") { Format::WebVtt } else { Format::Srt };
    let rows: Vec<_> = text.split('\n').map(|row| row.trim_start_matches('\u{feff}').trim()).collect();
    let is_number = |row: &str| !row.is_empty() && row.bytes().all(|byte| byte.is_ascii_digit());
    let starts: Vec<_> = (0..rows.len()).filter(|&row| is_timing(rows[row])).collect();
    let mut cues = Vec::new();
    for (index, &start) in starts.iter().enumerate() {
        let [at, end] = span(rows[start]).map_err(|cause| SubtitleError::Cue { line: start + 1, cause })?;
        let mut body = &rows[start + 1..starts.get(index + 1).copied().unwrap_or(rows.len())];
        // The next cue's number, unless it is all that this cue says.
        if index + 1 < starts.len()
            && let [before @ .., last] = body
            && is_number(last)
            && !before.is_empty()
        {
            body = before;
        }
        // A blank row ends a cue in WebVTT, where notes may follow. In SubRip, people leave them inside one.
        if format == Format::WebVtt {
            body = body.split(|row| row.is_empty()).next().unwrap_or_default();
        }
        let title = match rows[..start] {
            [.., "", title] if format == Format::WebVtt && !title.is_empty() && !is_number(title) => Some(title.into()),
            _ => None,
        };
        let (text, speaker) = markup::strip(&body.join("\n"), format);
        cues.extend((!text.is_empty() && end > at).then_some(Caption { at, end, text, name: title, speaker }));
    }
    Ok(cues)
}

/// Whether a row is meant as a cue's times, even if they are wrong.
fn is_timing(row: &str) -> bool {
    let clock = |text: &str| text.starts_with(|letter: char| letter.is_ascii_digit()) && text.contains([':', '：']);
    let after_clock = row.trim_start_matches(|letter: char| letter.is_ascii_digit() || ":.,".contains(letter));
    let has_two_clocks = row.len() - after_clock.len() >= 10 && row.matches(':').count() == 4;
    match row.split_once("->") {
        Some((before, after)) => clock(before.trim_start_matches('-')) || (clock(after.trim()) && before.contains(':')),
        None => clock(row) && has_two_clocks && !row.contains(char::is_alphabetic) && !row.contains(markup::JOINER),
    }
}

fn span(row: &str) -> Result<[Time; 2], String> {
    let shown: String = row.chars().take(60).flat_map(char::escape_debug).collect();
    let read = || {
        let (at, rest) = row.split_once("->")?;
        // After the times come WebVTT's settings or SubRip's coordinates.
        let end = rest.split(char::is_alphabetic).next()?;
        Some([timestamp(at.trim_end_matches(['-', ' ']))?, timestamp(end)?])
    };
    match read() {
        None => Err(format!("`{shown}` is not two times such as `00:00:01,000 --> 00:00:03,000`")),
        Some([_, end]) if !end.is_within_limit() => Err(format!("`{shown}` is beyond the limit of 24 hours")),
        Some([at, end]) if end < at => Err(format!("`{shown}` ends before it starts")),
        Some(span) => Ok(span),
    }
}

/// `HH:MM:SS,mmm`. The hours and the fraction may be left out, and the comma may be a point.
fn timestamp(text: &str) -> Option<Time> {
    let (clock, fraction) = text.split_once([',', '.']).unwrap_or((text, "0"));
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let whole = |field: &str| Some(field.trim()).filter(|field| is_digits(field))?.parse::<u32>().ok().map(f64::from);
    let seconds = match clock.split(':').map(whole).collect::<Option<Vec<_>>>()?[..] {
        [minutes, seconds] if seconds < 60.0 => minutes * 60.0 + seconds,
        [hours, minutes, seconds] if minutes < 60.0 && seconds < 60.0 => (hours * 60.0 + minutes) * 60.0 + seconds,
        _ => return None,
    };
    let fraction: f64 = format!("0.{}", Some(fraction.trim()).filter(|digits| is_digits(digits))?).parse().ok()?;
    Some(Time::from_seconds(seconds + fraction))
}
