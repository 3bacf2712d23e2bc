//! Text as editors save it.

use std::borrow::Cow;
use std::str::FromStr;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Result, damaged};

/// Reads UTF-8 or UTF-16, with or without a byte order mark, and anything else as Windows-1252.
/// Line ends are left as they are.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    if let Some((encoding, mark)) = Encoding::for_bom(bytes) {
        return encoding.decode_without_bom_handling(&bytes[mark..]).0;
    }
    // Every text format read here starts with ASCII, so zero bytes give UTF-16 away.
    let encoding = match bytes {
        [1..=255, 0, 1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, 0, 1..=255, ..] => UTF_16BE,
        _ => match std::str::from_utf8(bytes) {
            Ok(text) => return Cow::Borrowed(text),
            Err(_) => WINDOWS_1252,
        },
    };
    encoding.decode_without_bom_handling(bytes).0
}

/// The lines, trimmed and numbered from 1, whether they end in LF, CRLF or CR.
pub(crate) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let end = if text.trim_end().contains('\n') { '\n' } else { '\r' };
    (1..).zip(text.split(end).map(trimmed))
}

fn trimmed(line: &str) -> &str {
    match line.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] => line,
        _ => line.trim_matches(|c: char| c.is_whitespace() || c == '\0' || c == '\x1a'),
    }
}

/// A line's first word and the rest.
pub(crate) fn keyword(line: &str) -> (&str, &str) {
    let (first, rest) =
        line.split_at(line.bytes().position(|byte| byte == b' ' || byte == b'\t').unwrap_or(line.len()));
    (first, rest.trim_ascii_start())
}

/// A finite number. A decimal comma is accepted, since spaces separate the numbers of every format read here.
pub(crate) fn number<T: FromStr + Into<f64> + Copy>(word: &str) -> Result<T> {
    let parsed = word.parse::<T>().or_else(|_| word.replacen(',', ".", 1).replace('−', "-").parse());
    match parsed {
        Ok(value) if value.into().abs() <= f32::MAX.into() => Ok(value),
        Err(_) if !word.contains('#') && !word.contains("nan(") => Err(damaged!("{} is not a number", quoted(word))),
        // The rest are how Microsoft's C library prints them.
        _ => Err(damaged!("{} is NaN or infinite", quoted(word))),
    }
}

/// For messages, cut short in case it is a megabyte of noise.
pub(crate) fn quoted(word: &str) -> String {
    format!("{:?}", word.chars().take(40).collect::<String>())
}
