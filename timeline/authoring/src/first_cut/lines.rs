//! Turns speeches into `[[lines]]`, and keeps each line's name through changes to the script.

use std::collections::HashSet;
use std::path::PathBuf;

use super::ledger::Ledger;
use super::screenplay::{Opening, Passage, Speech, plain};
use super::stored_path;
use super::writing::Writer;
use crate::compiler::recordings;
use crate::document::align_items;
use crate::supervisor::subtitles::letters;
use crate::{Address, Document, Problem, Value};

/// Seconds of the establishing move before the first line.
pub(super) const LEAD_IN: f64 = 3.5;
/// Letters: two rows of a subtitle.
const LONGEST: f64 = 84.0;
/// Letters a second, and the least seconds, for which a subtitle outlasts a quick voice.
const READING_SPEED: f64 = 19.0;
const SHORTEST: f64 = 1.0;
/// The likeness from which a line is another, reworded.
const ALIKE: f64 = 0.55;

/// One line of the cutscene: a speech, or a subtitle's worth of a long one.
#[derive(Clone)]
pub(super) struct Beat {
    pub name: String,
    /// As the cutscene names them.
    pub speaker: String,
    pub text: String,
    pub direction: String,
    pub opening: Opening,
    pub is_off_screen: bool,
    pub voice: Option<PathBuf>,
}

/// A line of the document that the last first cut wrote.
pub(super) struct Scripted<'a> {
    pub name: String,
    pub voice: Option<PathBuf>,
    speaker: String,
    /// As it is now, perhaps edited.
    text: String,
    ledger: &'a Ledger,
}

fn key(name: &str) -> String {
    format!("line {name}")
}

fn identity(speaker: &str, text: &str) -> Value {
    format!("{}: {text}", plain(speaker)).into()
}

fn list() -> Address {
    Address::default().key("lines")
}

fn written(document: &Document) -> &[Value] {
    document.root().items("lines")
}

fn name_of(line: &Value) -> Option<&str> {
    line.get("name")?.as_text()
}

impl<'a> Scripted<'a> {
    pub fn all(document: &Document, ledger: &'a Ledger, language: &str) -> Vec<Self> {
        let read = |line: &Value| {
            let name = name_of(line).filter(|name| ledger.knows(&key(name)))?.into();
            let text = |field| line.get(field).and_then(|value| value.get(language).unwrap_or(value).as_text());
            let voice =
                text("voice").map(|file| crate::paths::real(&document.file(file))).filter(|file| file.is_file());
            let [speaker, text] = ["speaker", "text"].map(|field| text(field).unwrap_or_default().into());
            Some(Self { name, voice, speaker, text, ledger })
        };
        written(document).iter().filter_map(read).collect()
    }

    /// Whether the script had these very words for it.
    pub fn is(&self, speech: &Speech) -> bool {
        self.ledger.wrote(&key(&self.name), &identity(&speech.speaker, &speech.text()))
    }

    fn says(&self, beat: &Beat) -> bool {
        self.ledger.wrote(&key(&self.name), &identity(&beat.speaker, &beat.text))
    }
}

/// The speaker and the first words, as in `knight_who_goes_there`.
pub(super) fn name_for(speaker: &str, text: &str) -> String {
    const MOST_WORDS: usize = 3;
    let words = text.split_whitespace().map(plain).filter(|word| !word.is_empty()).take(MOST_WORDS);
    let words: Vec<String> = words.map(|word| word.chars().take(12).collect()).collect();
    format!("{}_{}", plain(speaker), if words.is_empty() { "line".into() } else { words.join("_") })
}

/// The beats of a speech, with no names yet. One that has a voice stays whole.
pub(super) fn beats(speech: &Speech, speaker: &str, voice: Option<PathBuf>) -> Vec<Beat> {
    let whole = [Passage { direction: speech.passages[0].direction.clone(), text: speech.text() }];
    let mut beats = Vec::new();
    for passage in if voice.is_some() { &whole[..] } else { &speech.passages } {
        let parts = if voice.is_some() { vec![&*passage.text] } else { subtitles(&passage.text) };
        for (index, text) in parts.into_iter().enumerate() {
            beats.push(Beat {
                name: String::new(),
                speaker: speaker.into(),
                text: text.into(),
                direction: if index == 0 { passage.direction.clone() } else { String::new() },
                opening: if beats.is_empty() { speech.opening.clone() } else { Opening::None },
                is_off_screen: speech.is_off_screen,
                voice: voice.clone(),
            });
        }
    }
    beats
}

/// Halves a text until each part fits: at the end of a sentence if it can, or else at a comma or a space.
fn subtitles(text: &str) -> Vec<&str> {
    if letters(text) <= LONGEST {
        return vec![text];
    }
    let pairs = text.char_indices().zip(text.chars().skip(1));
    let cost = |&((at, letter), next): &((usize, char), char)| {
        let penalty = match (letter, next) {
            ('.' | '!' | '?' | '…', ' ') | ('。' | '！' | '？', _) => 0.0,
            (',' | ';' | ':' | '—', ' ') | ('、' | '，', _) => 0.3,
            (_, ' ') => 0.5,
            _ => 2.0,
        };
        penalty + (at as f64 / text.len() as f64 - 0.5).abs()
    };
    let Some(((at, letter), _)) = pairs.min_by(|a, b| cost(a).total_cmp(&cost(b))) else { return vec![text] };
    let (first, second) = text.split_at(at + letter.len_utf8());
    [first, second].into_iter().flat_map(|half| subtitles(half.trim())).collect()
}

/// Gives each beat the name of the line that it was, or a new one. Lines that the designer deleted are dropped, and
/// returned.
pub(super) fn name(beats: &mut Vec<Beat>, earlier: &[Scripted], document: &Document, ledger: &Ledger) -> Vec<Beat> {
    let now: Vec<_> = beats.iter().map(|beat| identity(&beat.speaker, &beat.text)).collect();
    let as_scripted =
        |line: &Scripted| beats.iter().position(|beat| line.says(beat)).map_or(false.into(), |at| now[at].clone());
    let aligned = align_items(&earlier.iter().map(as_scripted).collect::<Vec<_>>(), &now);
    let mut was: Vec<Option<usize>> = vec![None; beats.len()];
    let mut pair = |fit: &dyn Fn(usize, usize) -> Option<f64>| {
        for index in 0..beats.len() {
            if was[index].is_none() {
                let fits = (0..earlier.len()).filter_map(|old| Some((fit(index, old)?, old)));
                let free = fits.filter(|(_, old)| !was.contains(&Some(*old)));
                was[index] = free.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, old)| old);
            }
        }
    };
    let is_theirs = |index: usize, old: usize| plain(&beats[index].speaker) == plain(&earlier[old].speaker);
    let is_gone = |old: usize| !beats.iter().any(|beat| earlier[old].says(beat));
    let gone: Vec<_> = (0..earlier.len()).map(is_gone).collect();
    // Unchanged, moved, reworded, and rewritten in its place.
    pair(&|index, old| (aligned[index] == Some(old) && earlier[old].says(&beats[index])).then_some(0.0));
    pair(&|index, old| earlier[old].says(&beats[index]).then_some(0.0));
    pair(&|index, old| {
        let likeness = || strsim::sorensen_dice(&beats[index].text, &earlier[old].text);
        (gone[old] && is_theirs(index, old)).then(likeness).filter(|&likeness| likeness >= ALIKE)
    });
    pair(&|index, old| (aligned[index] == Some(old) && is_theirs(index, old)).then_some(0.0));

    let lists = ["lines", "markers", "shots"].map(|list| document.root().items(list));
    let mut taken: HashSet<String> = lists.into_iter().flatten().filter_map(name_of).map(str::to_owned).collect();
    let (mut kept, mut deleted) = (Vec::new(), Vec::new());
    for ((mut beat, old), identity) in beats.drain(..).zip(was).zip(now) {
        let stem = name_for(&beat.speaker, &beat.text);
        let mut fresh = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}_{number}")));
        let is_free = |name: &String| {
            (!ledger.knows(&key(name)) || ledger.wrote(&key(name), &identity)) && taken.insert(name.clone())
        };
        beat.name = old.map(|old| earlier[old].name.clone()).or_else(|| fresh.find(is_free)).unwrap_or_default();
        if old.is_none() && ledger.knows(&key(&beat.name)) { deleted.push(beat) } else { kept.push(beat) }
    }
    *beats = kept;
    deleted
}

impl Writer<'_> {
    /// Puts the script's lines in its order, each of the designer's own after the line that it followed.
    pub fn lines(&mut self, beats: &[Beat], deleted: &[Beat]) -> Result<(), Problem> {
        let (old, earlier) = (written(self.document).to_vec(), self.earlier);
        let is_scripted = |line: &Value| name_of(line).is_some_and(|name| earlier.iter().any(|known| known == name));
        let own_after = |from: usize| old[from..].iter().take_while(|line| !is_scripted(line)).cloned();
        let mut lines: Vec<_> = own_after(0).collect();
        let mut places = Vec::new();
        for beat in beats {
            let found = old.iter().position(|line| name_of(line) == Some(&beat.name));
            places.push(lines.len());
            lines.push(found.map_or_else(|| Value::table([("name", beat.name.as_str().into())]), |at| old[at].clone()));
            lines.extend(found.into_iter().flat_map(|at| own_after(at + 1)));
        }
        let is_cut = |line: &Value| is_scripted(line) && beats.iter().all(|beat| name_of(line) != Some(&beat.name));
        lines.extend((0..old.len()).filter(|&at| is_cut(&old[at])).flat_map(|at| own_after(at + 1)));
        self.document.set(&list(), Value::list(lines))?;
        for (index, (beat, place)) in beats.iter().zip(places).enumerate() {
            let before = index.checked_sub(1).map(|before| &beats[before]);
            self.write_line(beat, before, &list().index(place))?;
        }
        for beat in beats.iter().chain(deleted) {
            self.ledger.record(&key(&beat.name), &identity(&beat.speaker, &beat.text));
        }
        self.ledger.kept += deleted.len();
        Ok(())
    }

    fn write_line(&mut self, beat: &Beat, before: Option<&Beat>, line: &Address) -> Result<(), Problem> {
        let (name, at, earlier) = (&beat.name, line.key("at"), self.earlier);
        // A pause that the designer changed stays, after whichever line now comes before it.
        let followed = earlier.iter().position(|old| old == name).and_then(|place| earlier.get(place.checked_sub(1)?));
        let pause = followed
            .and_then(|old| self.document.get(&at)?.as_text()?.strip_prefix(&format!("{old}.end")).map(str::to_owned));
        if let Some(pause) = pause.filter(|_| !self.ledger.is_untouched(self.document, &format!("{name} at"), &at)) {
            self.document
                .set(&at, before.map_or(format!("{LEAD_IN}s"), |before| format!("{}.end{pause}", before.name)))?;
        }
        let start = before
            .map_or(format!("{LEAD_IN}s"), |before| format!("{}.end + {}s", before.name, pause_before(beat, before)));
        let spoken = beat.voice.as_deref().map(recordings::measure).transpose().map_err(Problem::error)?;
        let reading = (letters(&beat.text) / READING_SPEED).max(SHORTEST);
        let length =
            spoken.filter(|spoken| spoken.length.seconds() < reading).map(|_| format!("{:.1}s", reading + 0.05));
        let fields: [(&str, bool, Option<Value>); 6] = [
            ("at", false, Some(start.into())),
            ("speaker", false, Some(beat.speaker.as_str().into())),
            ("text", true, Some(beat.text.as_str().into())),
            ("voice", true, beat.voice.as_ref().map(|file| stored_path(self.document, file).into())),
            ("length", true, length.map(Value::from)),
            ("off_screen", false, beat.is_off_screen.then_some(true.into())),
        ];
        for (field, is_by_language, value) in fields {
            let (key, whole) = (format!("{name} {field}"), line.key(field));
            let is_table = is_by_language && self.document.get(&whole).is_none_or(|value| value.as_table().is_some());
            let address = if is_table { whole.key(self.language) } else { whole.clone() };
            let is_rewritten = field == "text"
                && value.as_ref().is_some_and(|text| self.ledger.knows(&key) && !self.ledger.wrote(&key, text));
            if is_rewritten
                && !self.ledger.is_untouched(self.document, &key, &address)
                && self.document.get(&address) != value.as_ref()
            {
                self.notes.push(format!(
                    "The line `{name}` was reworded both here and in the script; it keeps the words that it has here"
                ));
            } else if is_rewritten
                && self.document.get(&whole).and_then(Value::as_table).is_some_and(|texts| texts.len() > 1)
            {
                self.notes.push(format!("The line `{name}` has new words; its translations are of the old ones"));
            }
            self.ledger.set(self.document, &key, &address, value)?;
            if self.document.get(&whole).and_then(Value::as_table).is_some_and(|table| table.is_empty()) {
                self.document.remove(&whole)?;
            }
        }
        Ok(())
    }
}

/// Seconds.
fn pause_before(beat: &Beat, before: &Beat) -> f64 {
    let is_slow = beat
        .direction
        .split(|letter: char| !letter.is_alphabetic())
        .any(|word| ["beat", "pause", "pauses"].contains(&word));
    match beat.opening {
        Opening::Scene(_) => 2.5,
        Opening::Action => 1.5,
        Opening::None if is_slow => 1.0,
        Opening::None if beat.speaker == before.speaker => 0.3,
        Opening::None => 0.4,
    }
}
