//! From TOML to values, and to where each one is in the text.

use std::ops::Range;
use std::sync::Arc;

use toml_edit::{Item, TableLike};

use super::{Table, Value};

/// Where a value is written. Its children are in the order of the value's own.
#[derive(Debug, Default)]
pub(super) struct Spot {
    pub form: Form,
    /// The last part of the key that names it; empty for a list's item.
    pub key: Range<usize>,
    /// An inline value or a table's header; empty for the other forms.
    pub span: Range<usize>,
    pub children: Vec<Spot>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Form {
    /// After `=` or inside brackets.
    #[default]
    Inline,
    /// The document itself.
    Top,
    /// `[table]`, or one `[[table]]`.
    Header,
    /// A list of `[[table]]`.
    Headers,
    /// A table that only other tables' headers name.
    Implied,
    /// A table that only dotted keys name.
    Dotted,
}

pub(super) struct SyntaxError {
    pub message: String,
    pub span: Range<usize>,
}

pub(super) fn parse(text: &str) -> Result<(Value, Spot), SyntaxError> {
    let read = |text: &str| toml_edit::Document::parse(text).map(|toml| table(toml.as_table(), Form::Top, 0..0));
    read(text).or_else(|_| read(&with_paths_mended(text))).map_err(|error| {
        let span = error.span().unwrap_or(0..0);
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
        let message = match error.message().trim() {
            "duplicate key" => format!("`{}` is given twice", &text[span.clone()]),
            _ if text.trim_start().starts_with('{') => "this is JSON, as a .gltf model is, and not a cutscene".into(),
            message => {
                let cause = lookalike(text, &span).unwrap_or_else(|| message.replace('\n', ", "));
                format!("this is not valid TOML: {cause}")
            }
        };
        SyntaxError { message, span }
    })
}

/// Text pasted from a web page or a word processor has characters that only look like TOML's.
fn lookalike(text: &str, span: &Range<usize>) -> Option<String> {
    let around = text.floor_char_boundary(span.start.saturating_sub(1))..text.ceil_char_boundary(span.end + 1);
    text[around].chars().find_map(|found| {
        let (what, plain) = match found {
            '“' | '”' | '„' | '‘' | '’' => ("a curly quote", "`\"`"),
            '−' | '–' | '—' => ("a dash", "`-`"),
            '\u{200b}' | '\u{feff}' => ("an invisible character", "nothing"),
            _ if found.is_whitespace() && !found.is_ascii() => ("a special space", "a plain one"),
            _ => return None,
        };
        Some(format!("there is {what} (U+{:04X}) where {plain} belongs", u32::from(found)))
    })
}

fn table(toml: &dyn TableLike, form: Form, span: Range<usize>) -> (Value, Spot) {
    let (mut entries, mut children) = (Vec::new(), Vec::new());
    for (name, entry) in toml.iter() {
        let Some((value, spot)) = item(entry) else { continue };
        entries.push((name.into(), value));
        children.push(Spot { key: toml.key(name).and_then(|key| key.span()).unwrap_or(0..0), ..spot });
    }
    (Value::Table(Arc::new(Table(entries))), Spot { form, key: 0..0, span, children })
}

fn list(items: impl Iterator<Item = (Value, Spot)>, form: Form, span: Range<usize>) -> (Value, Spot) {
    let (values, children) = items.unzip();
    (Value::List(Arc::new(values)), Spot { form, key: 0..0, span, children })
}

fn item(toml: &Item) -> Option<(Value, Spot)> {
    let with_header = |toml: &toml_edit::Table| table(toml, Form::Header, toml.span().unwrap_or(0..0));
    Some(match toml {
        Item::None => return None,
        Item::Value(toml) => inline(toml),
        Item::Table(toml) if toml.is_dotted() => table(toml, Form::Dotted, 0..0),
        Item::Table(toml) if toml.is_implicit() => table(toml, Form::Implied, 0..0),
        Item::Table(toml) => with_header(toml),
        Item::ArrayOfTables(tables) => list(tables.iter().map(with_header), Form::Headers, 0..0),
    })
}

fn inline(toml: &toml_edit::Value) -> (Value, Spot) {
    use toml_edit::Value as Toml;
    let span = toml.span().unwrap_or(0..0);
    let value = match toml {
        Toml::Array(items) => return list(items.iter().map(inline), Form::Inline, span),
        Toml::InlineTable(toml) if toml.is_dotted() => return table(toml, Form::Dotted, 0..0),
        Toml::InlineTable(toml) => return table(toml, Form::Inline, span),
        Toml::String(text) => text.value().as_str().into(),
        Toml::Integer(number) => Value::Number(*number.value() as f64),
        Toml::Float(number) => Value::Number(*number.value()),
        Toml::Boolean(flag) => Value::Bool(*flag.value()),
        Toml::Datetime(moment) => moment.value().to_string().into(),
    };
    (value, Spot { span, ..Spot::default() })
}

/// A Windows path pasted between double quotes is not valid TOML, but it can only mean one thing. This turns its
/// backslashes into slashes, which leaves every byte's position as it was.
fn with_paths_mended(text: &str) -> String {
    let is_broken_path = |inside: &str| {
        let has_extension = inside.rsplit_once('.').is_some_and(|(_, end)| end.chars().all(char::is_alphanumeric));
        has_extension && inside.contains('\\') && format!("\"{inside}\"").parse::<toml_edit::Value>().is_err()
    };
    let mend = |line: &str| {
        let pieces = line.split('"').enumerate();
        let mended = pieces.map(|(index, piece)| match index % 2 == 1 && is_broken_path(piece) {
            true => piece.replace('\\', "/"),
            false => piece.into(),
        });
        mended.collect::<Vec<_>>().join("\"")
    };
    text.split_inclusive('\n').map(mend).collect()
}
