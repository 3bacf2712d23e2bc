//! A second reader, which knows only the layouts in docs/cut-format.md.

use std::collections::{BTreeMap, BTreeSet};

use backlot_timeline::compiled::{HEADER_BYTES, unpack};

const PAGE: &str = include_str!("../../../docs/cut-format.md");

#[derive(Debug)]
enum Layout {
    /// With a variant's fields, if it has any.
    Named(String, Option<Box<Layout>>),
    Fields(Vec<Layout>),
    Variants(Vec<Layout>),
    Curve(Box<Layout>),
    /// An option is stored as a list of none or one.
    List(Box<Layout>),
    Array(Box<Layout>, usize),
}

/// Last first.
struct Words(Vec<String>);

impl Words {
    fn of(text: &str) -> Self {
        let spaced =
            |letter: char| if "[]()|,:?*~".contains(letter) { format!(" {letter} ") } else { letter.to_string() };
        Self(text.chars().map(spaced).collect::<String>().split_whitespace().rev().map(String::from).collect())
    }

    fn takes(&mut self, word: &str) -> bool {
        self.0.pop_if(|next| *next == word).is_some()
    }

    /// Up to and including `close`.
    fn group(&mut self, close: &str) -> Layout {
        let mut parts = vec![self.field()];
        let between = if self.0.last().is_some_and(|next| next == "|") { "|" } else { "," };
        while self.takes(between) {
            parts.push(self.field());
        }
        assert!(self.takes(close), "{:?} follows {parts:?}", self.0.last());
        if between == "|" { Layout::Variants(parts) } else { Layout::Fields(parts) }
    }

    fn field(&mut self) -> Layout {
        if self.0.iter().nth_back(1).is_some_and(|next| next == ":") {
            self.0.truncate(self.0.len() - 2);
        }
        let mut layout = self.atom();
        loop {
            layout = if self.takes("?") {
                Layout::List(layout.into())
            } else if self.takes("*") {
                Layout::Array(layout.into(), self.0.pop().unwrap().parse().unwrap())
            } else {
                return layout;
            };
        }
    }

    fn atom(&mut self) -> Layout {
        let word = self.0.pop().unwrap();
        match word.as_str() {
            "~" => Layout::Curve(self.atom().into()),
            "[" => Layout::List(self.group("]").into()),
            "(" => self.group(")"),
            _ => Layout::Named(word, self.takes("(").then(|| self.group(")").into())),
        }
    }
}

fn documented() -> BTreeMap<&'static str, Layout> {
    let blocks = PAGE.split("```text\n").skip(1).filter_map(|rest| rest.split("```").next());
    let mut texts = Vec::<(&str, String)>::new();
    for line in blocks.flat_map(str::lines).filter_map(|line| line.split('#').next()) {
        match line.split_once('=') {
            Some((name, text)) => texts.push((name.trim(), text.into())),
            None => texts.last_mut().unwrap().1.push_str(line),
        }
    }
    texts.into_iter().map(|(name, text)| (name, Words::of(&format!("{text})")).group(")"))).collect()
}

struct Reader<'a> {
    layouts: &'a BTreeMap<&'static str, Layout>,
    unused: BTreeSet<&'static str>,
    rest: Vec<u8>,
}

impl Reader<'_> {
    fn whole(&mut self, name: &str, bytes: &[u8]) {
        self.rest = bytes.iter().rev().copied().collect();
        self.named(name, None);
        assert!(self.rest.is_empty(), "{name} has {} more bytes", self.rest.len());
    }

    fn uint(&mut self) -> usize {
        let byte = self.rest.pop().expect("the bytes end too soon");
        usize::from(byte & 0x7f) | if byte < 0x80 { 0 } else { self.uint() << 7 }
    }

    /// `item` is what `T` stands for.
    fn read(&mut self, layout: &Layout, item: Option<&Layout>) {
        match layout {
            Layout::Named(name, _) => self.named(name, item),
            Layout::Fields(fields) => fields.iter().for_each(|field| self.read(field, item)),
            Layout::Variants(variants) => {
                if let Layout::Named(_, Some(fields)) = &variants[self.uint()] {
                    self.read(fields, item);
                }
            }
            Layout::Curve(of) => self.named("Curve", Some(of)),
            Layout::List(of) => (0..self.uint()).for_each(|_| self.read(of, item)),
            Layout::Array(of, count) => (0..*count).for_each(|_| self.read(of, item)),
        }
    }

    fn named(&mut self, name: &str, item: Option<&Layout>) {
        let length = match name {
            "T" => return self.read(item.unwrap(), None),
            "uint" | "int" => {
                self.uint();
                0
            }
            "bool" | "u8" => 1,
            "f32" => 4,
            "f64" => 8,
            "bytes" | "string" => self.uint(),
            _ => {
                self.unused.remove(name);
                let layouts = self.layouts;
                return self.read(layouts.get(name).unwrap_or_else(|| panic!("{name} is not documented")), item);
            }
        };
        self.rest.truncate(self.rest.len().checked_sub(length).expect("the bytes end too soon"));
    }
}

#[test]
fn the_documented_layouts_read_the_sample_to_its_last_byte() {
    let (export, bounce) =
        (include_bytes!("../../../tests/formats/1/sample.cut"), include_bytes!("../../../tests/formats/1/sample.gi"));
    let layouts = documented();
    let mut reader = Reader { layouts: &layouts, unused: layouts.keys().copied().collect(), rest: Vec::new() };
    let mut rest = &export[HEADER_BYTES..];
    for section in unpack(export).unwrap() {
        reader.whole("Section", rest.split_off(..section.stored).unwrap());
        reader.whole(&section.name, &section.data);
    }
    reader.whole("Volumes", &miniz_oxide::inflate::decompress_to_vec(&bounce[16..]).unwrap());
    assert_eq!(Vec::from_iter(reader.unused), ["Flipbook"], "only what the sample lacks may go unread");
}
