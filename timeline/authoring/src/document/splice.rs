//! Replacements in a text, and the lines around them.

use std::cmp::Reverse;
use std::ops::Range;

/// Every position is one in the original text, which ends with a line ending.
pub(super) struct Splices<'a> {
    pub text: &'a str,
    list: Vec<(Range<usize>, String)>,
}

impl<'a> Splices<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, list: Vec::new() }
    }

    pub fn replace(&mut self, range: Range<usize>, with: impl Into<String>) {
        self.list.push((range, with.into()));
    }

    /// Insertions at one position come out in the order in which they were made.
    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    pub fn delete(&mut self, range: Range<usize>) {
        self.replace(range, "");
    }

    /// New lines end with `newline`. A replacement within what is deleted goes with it.
    pub fn apply(mut self, newline: &str) -> String {
        self.list.sort_by_key(|(range, _)| (range.start, !range.is_empty(), Reverse(range.end)));
        let (mut out, mut copied) = (String::with_capacity(self.text.len()), 0);
        for (range, with) in self.list {
            if range.start < copied && !range.is_empty() {
                continue;
            }
            out += &self.text[copied..range.start.max(copied)];
            out += &with.replace('\n', newline);
            copied = copied.max(range.end);
        }
        out + &self.text[copied..]
    }

    pub fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    /// Past the line ending.
    pub fn line_end(&self, at: usize) -> usize {
        self.text[at..].find('\n').map_or(self.text.len(), |end| at + end + 1)
    }

    /// What is on the line before `at`.
    pub fn before(&self, at: usize) -> &'a str {
        &self.text[self.line_start(at)..at]
    }

    /// The start of the line at `at`, or of the comments directly above it.
    pub fn with_comments(&self, at: usize) -> usize {
        self.climb(self.line_start(at), |line| line.starts_with('#'))
    }

    /// As [`with_comments`](Self::with_comments), and the empty lines above those.
    pub fn with_gap(&self, at: usize) -> usize {
        self.climb(self.with_comments(at), str::is_empty)
    }

    fn climb(&self, mut start: usize, belongs: impl Fn(&str) -> bool) -> usize {
        while start > 0 && belongs(self.before(start - 1).trim()) {
            start = self.line_start(start - 1);
        }
        start
    }

    /// The parts of the dotted key in `range`, without the spaces and brackets around them.
    pub fn key_parts(&self, range: Range<usize>) -> Vec<Range<usize>> {
        let (mut parts, mut start, mut quote, mut escaped) = (Vec::new(), None, None, false);
        for (offset, letter) in self.text[range.clone()].char_indices().chain([(range.len(), '.')]) {
            let at = range.start + offset;
            match quote {
                Some(_) if escaped => escaped = false,
                Some('"') if letter == '\\' => escaped = true,
                Some(open) => quote = Some(open).filter(|open| *open != letter),
                None if ".[] \t".contains(letter) => parts.extend(start.take().map(|start| start..at)),
                None => (start, quote) = (start.or(Some(at)), Some(letter).filter(|letter| "\"'".contains(*letter))),
            }
        }
        parts
    }
}
