//! Makes a file's cues the text of a document's lines in one language.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use backlot_timeline::Time;

use super::Caption;
use crate::document::write_time;
use crate::{Address, Document, EditError, Value};

/// The files count in milliseconds.
const ROUNDING: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 1000);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported {
    /// Lines that were there, and now have a cue's text.
    pub matched: usize,
    pub added: usize,
    /// Lines that the file has nothing for, and which stay as they were.
    pub missed: usize,
    /// The new duration, if the cutscene had to grow.
    pub duration: Option<Time>,
}

/// A line of the document, as it is in the language being imported.
struct Existing {
    table: Value,
    at: Time,
    end: Time,
    /// It has no name, voice or anchor, so it is no more than a subtitle and may give way to the file's timing.
    is_loose: bool,
    is_matched: bool,
}

impl Document {
    /// Gives each cue to the line that it names or is said at the same time as, and makes new lines of the rest.
    /// `language` is added if it is new. It may be empty if the document has none.
    #[doc(hidden)]
    pub fn import_subtitles(&mut self, cues: &[Caption], language: &str) -> Result<Imported, EditError> {
        let (top, mut edited, rate) = (Address::default(), self.clone(), self.frame_rate());
        let mut languages: Vec<String> = self.languages().into_iter().map(String::from).collect();
        let known = languages.iter().find(|known| known.eq_ignore_ascii_case(language) || language.is_empty()).cloned();
        let language = known.as_deref().unwrap_or(language);
        if known.is_none() && !language.is_empty() {
            let brought: HashSet<&str> = cues.iter().map(|cue| &*cue.text).collect();
            let mut texts = self.root().items("lines").iter().filter_map(|line| line.get("text")?.as_text());
            if languages.is_empty() && texts.any(|text| !brought.contains(text)) {
                return Err(EditError::NoLanguage);
            }
            languages.push(language.into());
            edited.set(&top.key("languages"), Value::list(languages.iter().map(String::as_str)))?;
        }
        edited.set_language(language);
        let (mut lines, mut report) = (edited.existing_lines(), Imported::default());
        let translation = Translation { language, languages: &languages };
        let matches = matches(cues, &mut lines);
        let mut added = Vec::new();
        for (cue, line) in cues.iter().zip(matches) {
            let length = |from: Time| write_time(cue.end - from, None, rate);
            let Some(line) = line.map(|line| &mut lines[line]) else {
                added.push((cue.at, translation.new_line(cue, write_time(cue.at, None, rate), length(cue.at), self)));
                continue;
            };
            let named = cue.speaker.as_deref().or(line.table.get("speaker").and_then(Value::as_text));
            let text = without_label(&cue.text, named, self);
            translation.set(&mut line.table, "text", text.into());
            if !is_same(cue.end, line.end) && line.table.get("voice").is_none() && cue.end > line.at {
                translation.set(&mut line.table, "length", length(line.at));
            }
            translation.admit(&mut line.table, true);
            report.matched += 1;
        }
        report.added = added.len();
        let (mut all, mut added) = (Vec::new(), added.into_iter().peekable());
        for mut line in lines {
            all.extend(std::iter::from_fn(|| added.next_if(|(at, _)| *at < line.at)).map(|(_, line)| line));
            match (line.is_matched, line.is_loose) {
                (false, true) if !translation.admit(&mut line.table, false) => continue,
                (false, false) => report.missed += 1,
                _ => {}
            }
            all.push(line.table);
        }
        edited.set(&top.key("lines"), Value::list(all.into_iter().chain(added.map(|(_, line)| line))))?;
        let (end, duration) = (cues.iter().map(|cue| cue.end).max().unwrap_or_default(), top.key("duration"));
        if edited.time(&duration).is_some_and(|duration| duration + ROUNDING < end) {
            report.duration = Some(rate.time_of(rate.frames_in(Time::ZERO..end).end).min(Time::LIMIT));
            edited.set_time(&duration, report.duration.unwrap_or(end))?;
        }
        self.root = edited.root;
        Ok(report)
    }

    fn existing_lines(&self) -> Vec<Existing> {
        let list = Address::default().key("lines");
        let tables = self.root().items("lines");
        let read = |(index, (table, length)): (usize, (&Value, Option<Time>))| {
            let start = list.index(index).key("at");
            let at = self.time(&start).unwrap_or_default();
            let is_loose =
                ["name", "voice"].iter().all(|key| table.get(key).is_none()) && self.anchor(&start).is_none();
            Existing { table: table.clone(), at, end: at + length.unwrap_or_default(), is_loose, is_matched: false }
        };
        tables.iter().zip(self.line_lengths()).enumerate().map(read).collect()
    }
}

fn is_same(a: Time, b: Time) -> bool {
    (a - b).max(b - a) < ROUNDING
}

/// The line for each cue: by name, else by its start, else by sharing most of its time with it.
fn matches(cues: &[Caption], lines: &mut [Existing]) -> Vec<Option<usize>> {
    let mut found = vec![None; cues.len()];
    let mut pair = |fits: &dyn Fn(&Caption, &Existing) -> bool| {
        for (cue, found) in cues.iter().zip(&mut found).filter(|(_, found)| found.is_none()) {
            *found = lines.iter().position(|line| !line.is_matched && fits(cue, line));
            found.iter().for_each(|&line| lines[line].is_matched = true);
        }
    };
    pair(&|cue, line| cue.name.is_some() && cue.name.as_deref() == line.table.get("name").and_then(Value::as_text));
    pair(&|cue, line| is_same(cue.at, line.at));
    pair(&|cue, line| {
        let shared = cue.end.min(line.end) - cue.at.max(line.at);
        !line.is_loose && shared * 2 > (cue.end - cue.at).min(line.end - line.at).max(Time::ZERO)
    });
    found
}

/// Without the name that `[subtitles]` put before it when it was written out, which would otherwise be there twice.
fn without_label<'a>(text: &'a str, speaker: Option<&str>, document: &Document) -> &'a str {
    let speakers = document.root().get("subtitles").and_then(|table| table.get("speakers"));
    let is_labelled =
        speaker.zip(speakers).is_some_and(|(speaker, all)| all.as_bool() == Some(true) || all.get(speaker).is_some());
    let is_name = |label: &str| label.split_whitespace().count() <= 3 && !label.contains(['.', ',', '!', '?']);
    text.split_once(": ").filter(|(label, _)| is_labelled && is_name(label)).map_or(text, |(_, words)| words)
}

struct Translation<'a> {
    language: &'a str,
    languages: &'a [String],
}

impl Translation<'_> {
    fn new_line(&self, cue: &Caption, at: Value, length: Value, document: &Document) -> Value {
        let actors = document.root().get("actors").and_then(Value::as_table);
        let speaker = cue.speaker.as_deref().map(|speaker| {
            let mut actors = actors.iter().flat_map(|actors| actors.iter()).map(|(name, _)| name);
            ("speaker", actors.find(|name| name.eq_ignore_ascii_case(speaker)).unwrap_or(speaker).into())
        });
        let mut line = Value::table([("at", at)].into_iter().chain(speaker));
        self.set(&mut line, "text", cue.text.as_str().into());
        put(&mut line, "length", Some(length));
        put(&mut line, "only", (self.languages.len() > 1).then(|| Value::list([self.language])));
        line
    }

    /// Writes this language's value, and leaves the others' as they were.
    fn set(&self, line: &mut Value, key: &str, value: Value) {
        let before = line.get(key).cloned();
        let mut all = match before {
            Some(table @ Value::Table(_)) => table,
            _ if self.languages.len() < 2 => return put(line, key, Some(value)),
            // One value served every language, and the first's stands in for the rest.
            _ if self.languages[0] != self.language => Value::table(before.map(|one| (&*self.languages[0], one))),
            _ => Value::table(self.languages.iter().filter_map(|language| Some((&**language, before.clone()?)))),
        };
        put(&mut all, self.language, Some(value));
        put(line, key, Some(all));
    }

    /// Lets a line into this language, or leaves it out. Says whether any language still has it.
    fn admit(&self, line: &mut Value, is_in: bool) -> bool {
        let only: Option<HashSet<_>> =
            line.get("only").and_then(Value::as_list).map(|only| only.iter().filter_map(Value::as_text).collect());
        let has = |language: &&str| {
            if *language == self.language { is_in } else { only.as_ref().is_none_or(|only| only.contains(language)) }
        };
        let kept: Vec<_> = self.languages.iter().map(String::as_str).filter(has).collect();
        put(line, "only", (kept.len() < self.languages.len()).then(|| Value::list(kept.iter().copied())));
        !kept.is_empty()
    }
}

/// `None` takes the entry out.
fn put(table: &mut Value, key: &str, value: Option<Value>) {
    match (table, value) {
        (Value::Table(table), Some(value)) => Arc::make_mut(table).set(key.into(), value),
        (Value::Table(table), None) => Arc::make_mut(table).0.retain(|(name, _)| &**name != key),
        _ => {}
    }
}

/// `12 lines matched, 3 added`
impl fmt::Display for Imported {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{} {} matched, {} added",
            self.matched,
            if self.matched == 1 { "line" } else { "lines" },
            self.added
        )?;
        if self.missed > 0 {
            write!(out, ", {} not in the file", self.missed)?;
        }
        self.duration.iter().try_for_each(|duration| write!(out, "; the cutscene now lasts {duration}"))
    }
}
