//! `languages`, and the values that are written once for each.

use std::collections::HashSet;

use backlot_timeline::Cutscene;

use crate::read::Reader;
use crate::{Address, Document, Problem, Value};

/// The language that a document is being read in, and the one that stands in for what that lacks.
#[derive(Clone, PartialEq)]
pub(crate) struct Tongue {
    pub own: String,
    first: String,
}

impl Tongue {
    pub fn of(document: &Document) -> Self {
        Self {
            own: document.language().into(),
            first: document.languages().first().copied().unwrap_or_default().into(),
        }
    }

    /// A value, or this language's entry in a table of them.
    pub fn pick<'a>(&self, value: Option<&'a Value>) -> Option<&'a Value> {
        match value? {
            table @ Value::Table(_) => table.get(self.key_in(table)),
            value => Some(value),
        }
    }

    /// As [`Self::pick`].
    pub fn read<'a>(&self, value: &Reader<'a>) -> Reader<'a> {
        match value.value() {
            Some(table @ Value::Table(_)) => value.get(self.key_in(table)),
            _ => value.clone(),
        }
    }

    /// The address of what [`Self::pick`] gives.
    pub fn entry(&self, document: &Document, address: Address) -> Address {
        match document.get(&address) {
            Some(table @ Value::Table(_)) => address.key(self.key_in(table)),
            _ => address,
        }
    }

    fn key_in(&self, table: &Value) -> &str {
        if table.get(&self.own).is_some() { &self.own } else { &self.first }
    }

    /// A line's `length`. The first language's does not stand in for one that has a voice of its own.
    pub fn length<'a>(&self, line: &'a Value) -> Option<&'a Value> {
        let is_dubbed = line.get("voice").is_some_and(|voice| voice.get(&self.own).is_some());
        match line.get("length")? {
            table @ Value::Table(_) if is_dubbed => table.get(&self.own),
            length => self.pick(Some(length)),
        }
    }

    /// Whether a line is said in this language at all.
    pub fn has(&self, line: &Value) -> bool {
        let only = line.get("only").and_then(Value::as_list);
        only.is_none_or(|only| only.iter().any(|language| language.as_text() == Some(&self.own)))
    }
}

impl Document {
    /// The tags in `languages`, or without that key those that the lines have, in the order of the file.
    pub fn languages(&self) -> Vec<&str> {
        let list = |name| self.root().get(name).and_then(Value::as_list);
        let mut languages: Vec<&str> = match list("languages") {
            Some(listed) => listed.iter().filter_map(Value::as_text).collect(),
            None => {
                let lines = list("lines").unwrap_or_default().iter();
                let tables = lines.flat_map(|line| ["text", "voice"].map(|key| line.get(key)?.as_table())).flatten();
                tables.flat_map(|table| table.iter()).map(|(language, _)| language).collect()
            }
        };
        let mut seen = HashSet::new();
        languages.retain(|language| seen.insert(*language));
        languages
    }

    /// The language in which its times are read and written: the first, unless another was set. Empty if it has none.
    pub fn language(&self) -> &str {
        let languages = self.languages();
        let chosen = languages.iter().find(|language| self.language.as_deref() == Some(**language));
        chosen.or(languages.first()).copied().unwrap_or_default()
    }

    /// Chooses the [`language`](Self::language). This is no edit: it is not saved, and the document stays
    /// equal to what it was.
    pub fn set_language(&mut self, language: &str) {
        self.language = Some(language.into());
    }

    /// Gives what a value that may be written for each language is in this one, or else in the first.
    #[doc(hidden)]
    pub fn translator(&self) -> impl Fn(Option<&Value>) -> Option<&Value> + use<> {
        let tongue = Tongue::of(self);
        move |value| tongue.pick(value)
    }

    /// The address itself, or where there is a table of languages, that of this language's entry.
    pub(crate) fn own_entry(&self, address: &Address) -> Address {
        match self.get(address) {
            Some(Value::Table(_)) if self.slot(address).is_some_and(|slot| slot.property().translated) => {
                address.key(self.language())
            }
            _ => address.clone(),
        }
    }
}

/// Checks the tags, and that no value is written for a language which the document does not have.
pub(super) fn check(top: &Reader) {
    let (known, list) = (top.document().languages(), top.get("languages"));
    if known.len() > Cutscene::MOST_LANGUAGES {
        list.error(format!("there are {} languages; the limit is {}", known.len(), Cutscene::MOST_LANGUAGES));
    }
    let check_tag = |tag: &str, place: &Reader| {
        if tag.is_empty() || !tag.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter)) {
            let problem = Problem::error(format!("`{}` is not a language's tag", tag.escape_debug()));
            place.report(problem.with_help("write one such as `en` or `pt-BR`"));
        }
    };
    let mut seen = HashSet::new();
    for (tag, item) in list.items().filter_map(|item| Some((item.text()?, item))) {
        check_tag(tag, &item);
        if !seen.insert(tag.to_lowercase().replace('_', "-")) {
            item.error(format!("the language `{tag}` is listed twice"));
        }
    }
    let subtitles = top.get("subtitles");
    let lines = top.get("lines").items().flat_map(|line| ["text", "voice", "length"].map(|key| line.get(key)));
    let speakers = subtitles.get("speakers").entries().map(|(_, name)| name);
    let titles = top.get("titles").items().flat_map(|title| ["text", "font"].map(|key| title.get(key)));
    for (language, entry) in
        lines.chain(titles).chain(speakers).chain([subtitles.get("font")]).flat_map(|table| table.entries())
    {
        if !known.contains(&language) {
            entry.unknown("language", language, &known);
        } else if !list.is_set() {
            check_tag(language, &entry);
        }
    }
    for only in top.get("lines").items().flat_map(|line| line.get("only").items()) {
        only.pick("language", &known);
    }
}
