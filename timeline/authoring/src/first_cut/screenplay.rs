//! Reads the dialogue out of a screenplay in Fountain, or out of plain `NAME: line` text.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::Problem;

/// Bytes: five feature films.
const LARGEST: usize = 1 << 20;
const TITLE_KEYS: [&str; 11] = [
    "title",
    "credit",
    "author",
    "authors",
    "source",
    "draft date",
    "date",
    "contact",
    "copyright",
    "notes",
    "revision",
];
const HEADINGS: [&str; 6] = ["int", "ext", "est", "int./ext", "int/ext", "i/e"];
const UNSEEN: [&str; 6] = ["vo", "os", "oc", "offscreen", "voiceover", "off"];

/// What is said in a script, and by whom.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Screenplay {
    pub(super) path: PathBuf,
    pub(super) speeches: Vec<Speech>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Speech {
    pub speaker: String,
    /// Of the speaker's name, from 1.
    pub line: usize,
    pub column: usize,
    pub is_off_screen: bool,
    /// From a note such as `[[voice: hello.wav]]`.
    pub voice: Option<String>,
    pub opening: Opening,
    /// Never empty once the script is read.
    pub passages: Vec<Passage>,
}

/// What comes between a speech and the one before.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Opening {
    #[default]
    None,
    Action,
    /// With its heading.
    Scene(String),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Passage {
    /// The parentheticals before it, in lower case.
    pub direction: String,
    pub text: String,
}

/// A line of the file, without its notes.
#[derive(Default)]
struct Row {
    text: String,
    voice: Option<String>,
    /// It held a note, so being empty does not make it a break between paragraphs.
    is_annotated: bool,
}

impl Screenplay {
    /// Reads UTF-8, UTF-16 or Windows-1252.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Problem> {
        let path = path.as_ref();
        let refuse = |why: &str| Problem::error(format!("{}: {why}", path.display())).in_file(path);
        let bytes = backlot_assets::read_file(path).map_err(|error| Problem::error(error.to_string()).in_file(path))?;
        if bytes.len() > LARGEST {
            return Err(refuse(&format!("a script may have at most {} MiB", LARGEST >> 20)));
        }
        let text = backlot_assets::decode_text(&bytes);
        if text.trim_end_matches('\0').contains(['\0', '\x1b'])
            || ["%PDF", "{\\rtf", "<?xml"].iter().any(|mark| text.starts_with(mark))
        {
            return Err(refuse("this is not plain text").with_help("save the script as Fountain or as text"));
        }
        let rows = rows(&text).map_err(|(line, mark)| Problem {
            line,
            column: 1,
            ..Problem::error(format!("the `{mark}` on this line is never closed")).in_file(path)
        })?;
        let body = title_page(&rows);
        let cues = (body..rows.len()).filter(|&at| is_cue(&rows, at) && labelled(&rows[at + 1].text).is_none()).count();
        let labels = rows[body..].iter().filter(|row| labelled(&row.text).is_some()).count();
        let is_named_so = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("fountain"));
        let speeches = speeches(&rows, body, cues > 0 && (is_named_so || cues >= labels));
        if speeches.is_empty() {
            let help = "write `NAME: line`, or as in Fountain a name in capitals with its words on the next line";
            return Err(refuse("there is no dialogue in it").with_help(help));
        }
        Ok(Self { path: path.into(), speeches })
    }

    /// As the script first writes each, in order of appearance. Those who are only ever heard are left out.
    pub fn speakers(&self) -> Vec<&str> {
        let mut speakers: Vec<&str> = Vec::new();
        for speech in self.speeches.iter().filter(|speech| !speech.is_off_screen) {
            if speakers.iter().all(|known| plain(known) != plain(&speech.speaker)) {
                speakers.push(&speech.speaker);
            }
        }
        speakers
    }

    /// Whether a speaker of a script is the actor of this name: `OLD MAN` is `old_man`.
    pub fn is_played_by(speaker: &str, actor: &str) -> bool {
        plain(speaker) == plain(actor)
    }
}

impl Speech {
    pub fn text(&self) -> String {
        self.passages.iter().map(|passage| &*passage.text).collect::<Vec<_>>().join(" ")
    }

    /// `cue` is a name with any extensions, as in `KNIGHT (V.O.)`.
    fn new(cue: &str, row: &Row, index: usize, opening: Opening) -> Self {
        let cue = cue.trim().trim_start_matches('@').trim_end_matches('^');
        let (name, extensions) = cue.split_once('(').unwrap_or((cue, ""));
        let column = 1 + row.text.chars().take_while(|letter| letter.is_whitespace()).count();
        let mut speech = Self { speaker: unemphasised(name), line: index + 1, column, opening, ..Self::default() };
        extensions.split('(').for_each(|extension| speech.direct(extension));
        speech
    }

    fn direct(&mut self, direction: &str) {
        let direction = direction.trim().trim_end_matches(')').to_lowercase();
        if UNSEEN.contains(&&*plain(&direction)) {
            self.is_off_screen = true;
        } else if !["", "contd", "more"].contains(&&*plain(&direction)) {
            match self.passages.last_mut().filter(|passage| passage.text.is_empty()) {
                Some(passage) => passage.direction += &format!(" {direction}"),
                None => self.passages.push(Passage { direction, text: String::new() }),
            }
        }
    }

    fn say(&mut self, row: &str) {
        let mut row = row.trim();
        while let Some((direction, rest)) = row.strip_prefix('(').and_then(|inside| inside.split_once(')')) {
            self.direct(direction);
            row = rest.trim_start();
        }
        if self.passages.is_empty() {
            self.passages.push(Passage::default());
        }
        let words = unemphasised(row.trim_start_matches('~'));
        if let Some(Passage { text, .. }) = self.passages.last_mut().filter(|_| !words.is_empty()) {
            text.extend((!text.is_empty()).then_some(' '));
            text.push_str(&words);
        }
    }
}

/// Letters and digits alone, in lower case.
pub(super) fn plain(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Without the boneyard and the notes. The error is the line of one that is not closed.
fn rows(text: &str) -> Result<Vec<Row>, (usize, &'static str)> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let (mut rows, mut rest) = (vec![Row::default()], text.trim_end_matches(['\0', '\x1a']));
    while let Some(letter) = rest.chars().next() {
        let marks = [("/*", "*/"), ("[[", "]]")].into_iter().find(|(open, _)| rest.starts_with(open));
        let number = rows.len();
        let row = &mut rows[number - 1];
        if let Some((open, close)) = marks {
            let (inside, after) = rest[2..].split_once(close).ok_or((number, open))?;
            let voice = inside.split_once(':').filter(|(key, _)| open == "[[" && plain(key) == "voice");
            (row.voice, row.is_annotated) = (voice.map(|(_, file)| file.trim().into()).or(row.voice.take()), true);
            rows.extend(inside.matches('\n').map(|_| Row { is_annotated: true, ..Row::default() }));
            rest = after;
            continue;
        }
        if letter == '\n' {
            rows.push(Row::default())
        } else {
            row.text.push(letter)
        }
        rest = &rest[letter.len_utf8()..];
    }
    Ok(rows)
}

impl Row {
    fn is_empty(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// In Fountain, two spaces keep a speech going over an empty line.
    fn is_break(&self) -> bool {
        self.is_empty() && !self.is_annotated && self.text != "  "
    }
}

/// How many rows it takes.
fn title_page(rows: &[Row]) -> usize {
    let is_key =
        |row: &Row| row.text.split_once(':').is_some_and(|(key, _)| TITLE_KEYS.contains(&&*key.trim().to_lowercase()));
    let start = rows.iter().take_while(|row| row.is_empty()).count();
    let page = rows[start..].iter().take_while(|row| !row.is_empty()).count();
    let speaker = |row: &Row| labelled(&row.text).filter(|_| !is_key(row)).map(|(cue, _)| plain(cue));
    let later: HashSet<_> = rows[start + page..].iter().filter_map(speaker).collect();
    let has_dialogue = rows[start..start + page].iter().filter_map(speaker).any(|name| later.contains(&name));
    match rows.get(start).is_some_and(is_key) {
        // Plain text may go straight on from its title to its first line.
        true if has_dialogue || rows[start + page..].iter().all(Row::is_empty) => {
            start + rows[start..].iter().take_while(|row| is_key(row)).count()
        }
        true => start + page,
        false => 0,
    }
}

fn heading(row: &str) -> Option<&str> {
    let (row, lower) = (row.trim(), row.trim().to_lowercase());
    let is_usual =
        HEADINGS.iter().any(|start| lower.strip_prefix(start).is_some_and(|rest| rest.starts_with(['.', ' '])));
    let forced = row.strip_prefix('.').filter(|rest| rest.starts_with(char::is_alphanumeric));
    forced.or(is_usual.then_some(row)).map(|heading| heading.split('#').next().unwrap_or(heading).trim())
}

/// Whether a row names a speaker in Fountain: in capitals or after `@`, with a break above and words below.
fn is_cue(rows: &[Row], index: usize) -> bool {
    let row = rows[index].text.trim();
    let name = row.split('(').next().unwrap_or(row).trim();
    let is_capitals = name.chars().any(char::is_uppercase) && !name.chars().any(char::is_lowercase);
    let is_name =
        is_capitals && heading(row).is_none() && !row.starts_with(['!', '>', '#', '=', '~']) && !name.contains(':');
    (is_name || row.starts_with('@'))
        && index.checked_sub(1).is_none_or(|above| rows[above].is_empty())
        && rows.get(index + 1).is_some_and(|below| !below.is_empty() || below.is_annotated)
}

/// The name and the words of `NAME: line`.
fn labelled(row: &str) -> Option<(&str, &str)> {
    const MOST_WORDS: usize = 4;
    let (cue, words) = row.trim().trim_start_matches(['-', '•', '–']).split_once([':', '：'])?;
    let name = cue.split('(').next()?.trim_matches(['*', '_', '@', ' ']);
    let is_transition = words.trim().is_empty() && (name.ends_with(" TO") || name.starts_with("FADE "));
    let is_name = name.starts_with(char::is_alphanumeric)
        && name.chars().any(char::is_alphabetic)
        && !name.contains([',', '!', '?']);
    let is_time = cue.ends_with(|letter: char| letter.is_ascii_digit())
        && words.starts_with(|letter: char| letter.is_ascii_digit());
    (is_name && !is_transition && !is_time && name.split_whitespace().count() <= MOST_WORDS && heading(row).is_none())
        .then_some((cue, words))
}

fn speeches(rows: &[Row], body: usize, is_fountain: bool) -> Vec<Speech> {
    let (mut speeches, mut opening, mut is_speaking) = (Vec::<Speech>::new(), Opening::None, false);
    for (index, row) in rows.iter().enumerate().skip(body) {
        let text = row.text.trim();
        let cue = if is_fountain { is_cue(rows, index).then_some((text, "")) } else { labelled(text) };
        let is_aside = !is_fountain && (text.starts_with(['#', '[']) || heading(text).is_some());
        if let Some((cue, words)) = cue {
            speeches.push(Speech::new(cue, row, index, std::mem::take(&mut opening)));
            speeches.last_mut().into_iter().for_each(|speech| speech.say(words));
            is_speaking = true;
        } else if row.is_break() {
            is_speaking = false;
        } else if let Some(speech) = speeches.last_mut().filter(|_| is_speaking && !is_aside) {
            speech.say(text);
        } else if let Some(heading) = heading(text) {
            (opening, is_speaking) = (Opening::Scene(heading.into()), false);
        } else if is_action(text) && opening == Opening::None {
            (opening, is_speaking) = (Opening::Action, false);
        }
        if let Some(speech) = speeches.last_mut().filter(|_| is_speaking) {
            speech.voice = row.voice.clone().or(speech.voice.take());
        }
    }
    speeches.iter_mut().for_each(|speech| speech.passages.retain(|passage| !passage.text.is_empty()));
    speeches.retain(|speech| !speech.passages.is_empty());
    speeches
}

/// Sections, synopses, page breaks and transitions take no time on the screen.
fn is_action(row: &str) -> bool {
    !row.is_empty() && !row.starts_with(['#', '=', '>']) && !row.ends_with("TO:")
}

/// Without the marks of bold, italics and underlining, and with single spaces. `\` keeps the mark after it.
fn unemphasised(text: &str) -> String {
    let (letters, mut kept): (Vec<char>, _) = (text.chars().collect(), String::new());
    for (at, &letter) in letters.iter().enumerate() {
        let [before, after] = [at.wrapping_sub(1), at + 1].map(|at| letters.get(at).copied());
        let is_escape = letter == '\\' && after.is_some_and(|next| "*_".contains(next));
        let both = |test: fn(char) -> bool| before.is_some_and(test) && after.is_some_and(test);
        let is_mark =
            "*_".contains(letter) && before != Some('\\') && !both(char::is_whitespace) && !both(char::is_alphanumeric);
        if !is_escape && !is_mark {
            kept.push(letter);
        }
    }
    kept.split_whitespace().collect::<Vec<_>>().join(" ")
}
