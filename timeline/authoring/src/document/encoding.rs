//! Text as editors save it, and back to the same bytes.

use encoding_rs::WINDOWS_1252;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Encoding {
    units: Units,
    byte_order_mark: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Units {
    Utf8,
    Utf16Little,
    Utf16Big,
    Windows1252,
}

impl Encoding {
    pub fn utf8(byte_order_mark: bool) -> Self {
        Self { units: Units::Utf8, byte_order_mark }
    }

    /// The text without its byte order mark, or why the bytes are not text.
    pub fn decode(bytes: &[u8]) -> Result<(String, Self), &'static str> {
        let (units, mark) = match bytes {
            [0xEF, 0xBB, 0xBF, ..] => (Units::Utf8, 3),
            [0xFF, 0xFE, ..] => (Units::Utf16Little, 2),
            [0xFE, 0xFF, ..] => (Units::Utf16Big, 2),
            // TOML starts with an ASCII character, so the zero beside it gives the byte order away.
            [1..=127, 0, ..] => (Units::Utf16Little, 0),
            [0, 1..=127, ..] => (Units::Utf16Big, 0),
            _ if str::from_utf8(bytes).is_ok() => (Units::Utf8, 0),
            _ => (Units::Windows1252, 0),
        };
        let body = &bytes[mark..];
        let decoder = match units {
            Units::Utf8 => encoding_rs::UTF_8,
            Units::Utf16Little => encoding_rs::UTF_16LE,
            Units::Utf16Big => encoding_rs::UTF_16BE,
            Units::Windows1252 => WINDOWS_1252,
        };
        match decoder.decode_without_bom_handling_and_without_replacement(body) {
            Some(text) if !text.contains('\0') => Ok((text.into_owned(), Self { units, byte_order_mark: mark > 0 })),
            None if mark > 0 => Err("its text is cut short or damaged"),
            _ => Err("it is not a text file"),
        }
    }

    /// Text that Windows-1252 cannot hold is written as UTF-8.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let marked = if self.byte_order_mark { format!("\u{feff}{text}") } else { text.into() };
        match self.units {
            Units::Utf8 => marked.into_bytes(),
            Units::Utf16Little => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Units::Utf16Big => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Units::Windows1252 => match WINDOWS_1252.encode(text) {
                (bytes, _, false) => bytes.into_owned(),
                _ => marked.into_bytes(),
            },
        }
    }
}
