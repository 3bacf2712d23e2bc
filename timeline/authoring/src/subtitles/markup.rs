//! From a cue's tags and entities to plain text, and back to text that no player takes for markup.

use super::Format;

/// SubRip has no escapes. This invisible letter breaks up whatever looks like markup, and reading drops it.
pub(super) const JOINER: char = '\u{2060}';
const TAGS: [&str; 11] = ["b", "i", "u", "s", "c", "v", "font", "lang", "ruby", "rt", "br"];
/// Bytes. Anything longer is text.
const LONGEST_TAG: usize = 256;

/// The words, and the speaker of the first `<v>`. What is not a known tag is text.
pub(super) fn strip(text: &str, format: Format) -> (String, Option<String>) {
    let (mut plain, mut speaker, mut is_ruby, mut rest) = (String::new(), None, false, text);
    while let Some(letter) = rest.chars().next() {
        let up_to = |last: u8| rest.bytes().take(LONGEST_TAG).position(|byte| byte == last).map(|end| &rest[1..end]);
        let mut taken = letter.len_utf8();
        match letter {
            '<' => match up_to(b'>').and_then(|tag| Some((tag, tag_name(tag)?))) {
                Some((tag, name)) => {
                    match (name.as_str(), tag.starts_with('/')) {
                        ("v", false) if speaker.is_none() => {
                            speaker = tag.split_once([' ', '\t']).map(|(_, name)| strip(name, format).0);
                        }
                        ("rt" | "ruby", closes) => is_ruby = name == "rt" && !closes,
                        ("br", _) => plain.push('\n'),
                        _ => {}
                    }
                    taken = tag.len() + 2;
                }
                None => plain.push(letter),
            },
            // Styles that came with a conversion from SubStation Alpha.
            '{' if format == Format::Srt && rest.starts_with("{\\") && up_to(b'}').is_some() => {
                taken = up_to(b'}').unwrap_or_default().len() + 2;
            }
            '&' if !is_ruby => match up_to(b';').and_then(|name| Some((name, entity(name)?))) {
                Some((name, letter)) => {
                    plain.push(letter);
                    taken = name.len() + 2;
                }
                None => plain.push(letter),
            },
            JOINER | '\u{feff}' => {}
            _ if is_ruby => {}
            _ => plain.push(letter),
        }
        rest = &rest[taken..];
    }
    (rows(&plain), speaker.filter(|speaker| !speaker.is_empty()))
}

/// In lower case, and empty for a karaoke timestamp.
fn tag_name(tag: &str) -> Option<String> {
    if tag.contains(':') && tag.bytes().all(|byte| byte.is_ascii_digit() || b":.".contains(&byte)) {
        return Some(String::new());
    }
    let name = tag.strip_prefix('/').unwrap_or(tag).split([' ', '\t', '.', '/']).next()?.to_ascii_lowercase();
    TAGS.contains(&&*name).then_some(name)
}

fn entity(name: &str) -> Option<char> {
    let Some(number) = name.strip_prefix('#') else {
        let known = [
            ("amp", '&'),
            ("lt", '<'),
            ("gt", '>'),
            ("quot", '"'),
            ("apos", '\''),
            ("nbsp", '\u{a0}'),
            ("lrm", '\u{200e}'),
            ("rlm", '\u{200f}'),
        ];
        return known.into_iter().find(|(known, _)| *known == name).map(|(_, letter)| letter);
    };
    let code = number.strip_prefix(['x', 'X']).map_or_else(|| number.parse(), |hex| u32::from_str_radix(hex, 16));
    char::from_u32(code.ok()?)
}

/// Trimmed, with no control characters, and none of them empty: an empty one would end the cue.
fn rows(text: &str) -> String {
    let rows = text.split(['\n', '\r']).map(|row| row.replace('\t', " ").replace(char::is_control, ""));
    rows.filter(|row| !row.trim().is_empty()).map(|row| row.trim().to_owned()).collect::<Vec<_>>().join("\n")
}

pub(super) fn escape(text: &str, format: Format) -> String {
    let text = rows(text);
    if format == Format::WebVtt {
        return text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    }
    let mut escaped = String::new();
    for (index, letter) in text.char_indices() {
        escaped.push(letter);
        let after = &text[index + letter.len_utf8()..];
        let opens = match letter {
            '<' | '&' => after.starts_with(|next: char| next.is_ascii_alphanumeric() || "/#".contains(next)),
            '{' => true,
            '\\' => after.starts_with(['N', 'n', 'h']),
            '-' => after.starts_with('>'),
            _ => false,
        };
        escaped.extend(opens.then_some(JOINER));
    }
    escaped
}
