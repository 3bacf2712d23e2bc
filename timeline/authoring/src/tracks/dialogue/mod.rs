//! `languages`, `[[lines]]`, `[subtitles]` and the actors' mouths.

mod languages;
pub(crate) mod lips;
mod style;

use std::collections::HashSet;
use std::sync::Arc;

use backlot_camera_tracks::Curve;
use backlot_timeline::compiled::{Bus, Dialogue, Nested, Place};
use backlot_timeline::{Line, RoleKind, Sound, Subject, Time};

use crate::compiler::recordings;
use crate::nearest::misspelling_of;
use crate::read::Reader;
use crate::schema::{FileKind, Kind, Literal, Property, Referent};
use crate::tracks::acting::Casting;
use crate::tracks::camera::Filming;
use crate::tracks::sound;
use crate::{Address, Document, Problem, Value};
pub(crate) use languages::Tongue;

/// For a line with no voice: seconds to notice it, the least that it stays, and letters read a second.
const GLANCE: f64 = 0.5;
const SHORTEST: f64 = 1.2;
const READING_SPEED: f64 = 16.0;

const VOICE: Kind = Kind::File(FileKind::Sound);
const WORDS: Kind = Kind::OneOf(&[Kind::Text, Kind::Named(&Kind::Text)]);

const LINE: &[Property] = &[
    Property::new("at", Kind::Time, "When it starts. Slow motion does not move it.").required(),
    Property::new("name", Kind::Text, "What other times hang on, as in `\"greet.end + 6f\"`."),
    Property::new("speaker", Kind::Reference(Referent::Entry("actors")), "An actor, whose mouth moves, or anyone else."),
    Property::new("text", WORDS, "Its subtitle, or one for each language.").translated(),
    Property::new("voice", Kind::OneOf(&[VOICE, Kind::Named(&VOICE)]), "Its sound file, or one for each language.").translated(),
    Property::new(
        "length",
        Kind::OneOf(&[Kind::Duration, Kind::Named(&Kind::Duration)]),
        "How long it lasts, or that for each language, but never less than its voice. With neither, long enough to read.",
    )
    .translated(),
    Property::new("gain", Kind::Number, "Multiplies the voice.").range(0.0, 100.0).default(Literal::Number(1.0)),
    Property::new("placed", Kind::Bool, "The voice comes from where the speaker is.").default(Literal::Bool(false)),
    Property::new("off_screen", Kind::Bool, "The speaker is not meant to be seen.").default(Literal::Bool(false)),
    Property::new("only", Kind::List(&Kind::Text), "The languages that have this line. All, if left out."),
];

pub(crate) const PROPERTIES: &[Property] = &[
    Property::new(
        "languages",
        Kind::List(&Kind::Text),
        "Tags such as `en`. The first stands in for whatever another lacks. Those of the lines, if left out.",
    ),
    Property::new("lines", Kind::List(&Kind::Table(LINE)), "Dialogue: who says what, and when."),
    style::SUBTITLES,
];

/// How long a line lasts, given its `length`. Unless that decides, it is whole frames, so that what hangs on its end
/// is on a frame too.
pub(crate) fn length(line: &Value, written: Option<Time>, tongue: &Tongue, document: &Document) -> Time {
    let (rate, said) = (document.frame_rate(), |key| tongue.pick(line.get(key)).and_then(Value::as_text));
    let whole = |length: Time| rate.time_of(rate.frames_in(Time::ZERO..length).end);
    let voice = said("voice").and_then(|file| recordings::measure(&document.file(file)).ok()).map(|voice| voice.length);
    match (voice, written) {
        _ if !tongue.has(line) => Time::ZERO,
        (_, Some(written)) if voice.is_none_or(|voice| voice <= written) => written.max(Time::ZERO),
        (Some(voice), _) => whole(voice),
        (None, _) => {
            // A Chinese, Japanese or Korean character takes as long to read as two or three letters.
            let weight =
                |letter| if matches!(letter, '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}') { 2.5 } else { 1.0 };
            let letters: f64 = said("text").unwrap_or_default().chars().map(weight).sum();
            whole(Time::from_seconds((GLANCE + letters / READING_SPEED).max(SHORTEST)))
        }
    }
}

impl Document {
    /// How long each of `lines` lasts in the document's language. `None` for one that this language does not have.
    #[doc(hidden)]
    pub fn line_lengths(&self) -> Vec<Option<Time>> {
        let (tongue, list) = (Tongue::of(self), Address::default().key("lines"));
        let measure = |(index, line): (usize, &Value)| {
            let place = list.index(index).key("length");
            let written = tongue.length(line).and_then(|_| self.time(&tongue.entry(self, place)));
            tongue.has(line).then(|| length(line, written, &tongue, self))
        };
        self.root().items("lines").iter().enumerate().map(measure).collect()
    }
}

/// The dialogue in the document's language, and the sounds of its voices.
pub(crate) fn compile(top: &Reader, casting: &Casting, filming: &Filming) -> (Arc<Dialogue>, Vec<Sound>) {
    languages::check(top);
    let (tongue, mut names) = (Tongue::of(top.document()), HashSet::new());
    let (mut lines, mut voices) = (Vec::new(), Vec::new());
    for (index, item) in top.get("lines").items().enumerate() {
        if let Some(name) = item.get("name").text().filter(|name| !names.insert(*name)) {
            item.get("name").error(format!("there is already a line called `{name}`"));
        }
        let Some((mut line, voice)) = line(&item, &tongue, casting) else { continue };
        line.source = Some(index);
        lines.push(line);
        voices.extend(voice);
    }
    let speakers: HashSet<_> = lines.iter().filter_map(|line| line.role).collect();
    let mouths = casting.mouths(top, |role| speakers.contains(&role));
    let mut style = style::compile(&top.get("subtitles"), &tongue);
    let mut first_role = casting.cast().roles().len();
    for nested in &filming.nested {
        lines.extend(carried(nested, filming, first_role));
        first_role += nested.cutscene.roles().len();
        let inner = nested.cutscene.subtitle_style();
        let fonts: Vec<_> = inner.fonts.iter().filter(|font| !style.fonts.contains(font)).cloned().collect();
        style.fonts.extend(fonts);
    }
    lines.retain(|line| line.at < top.duration() && line.end > Time::ZERO);
    lines.sort_by_key(|line| line.at);
    if lines.is_empty() {
        return (Arc::default(), Vec::new());
    }
    (Arc::new(Dialogue { lines, mouths, style }), voices)
}

fn line(item: &Reader, tongue: &Tongue, casting: &Casting) -> Option<(Line, Option<Sound>)> {
    let table = item.value().filter(|table| tongue.has(table))?;
    let (mut line, recording) = (Line::default(), tongue.read(&item.get("voice")).sound());
    let written = tongue.length(table).and_then(|length| crate::document::read_time(length, item.frame_rate()));
    line.at = item.get("at").time()?;
    line.end = (line.at + length(table, written, tongue, item.document())).min(Time::LIMIT);
    [line.name, line.speaker] = ["name", "speaker"].map(|key| item.get(key).text().unwrap_or_default().into());
    line.text = tongue.read(&item.get("text")).text().unwrap_or_default().replace("\r\n", "\n");
    line.off_screen = item.get("off_screen").bool()?;
    line.label = style::label(&item.root().get("subtitles"), &line.speaker, tongue);
    line.role = speaker(item, &line, casting);
    warn_if_cut_off(item, &line, recording.as_ref().map(|(_, recording)| recording.length), tongue);

    let Some((file, recording)) = recording else {
        line.openings = line.role.map(|_| lips::mimed(&line.text, line.end - line.at)).unwrap_or_default();
        return Some((line, None));
    };
    line.openings = line.role.map(|_| recording.openings.clone()).unwrap_or_default();
    line.voice = Some(file.relative.clone());
    let mut voice = Sound::new(line.at, file.relative, Curve::constant(item.get("gain").number()? as f32));
    (voice.length, voice.shaping.lap, voice.bus) = (recording.length, recording.length, Bus::VOICE.into());
    if item.get("placed").bool()? {
        let on = line.role.map(|role| Subject { role, joint: None });
        voice.shaping.place =
            on.map(|on| Place { on: Some(on), position: Curve::default(), near: sound::NEAR as f32, reach: None });
        if on.is_none() {
            item.get("placed").warning("this voice has no place: its `speaker` is not an actor");
        }
    }
    Some((line, Some(voice)))
}

fn speaker(item: &Reader, line: &Line, casting: &Casting) -> Option<usize> {
    let roles = casting.cast().roles();
    let role = roles.iter().position(|role| role.kind() == RoleKind::Actor && role.name() == line.speaker);
    let actors = item.root().get("actors");
    if !line.speaker.is_empty()
        && !line.off_screen
        && !actors.get(&line.speaker).is_set()
        && let Some(meant) = misspelling_of(&line.speaker, actors.entries().map(|(name, _)| name))
    {
        let problem = Problem::warning(format!("no mouth moves: the speaker `{}` is not an actor", line.speaker));
        item.get("speaker")
            .report(problem.with_help(format!("did you mean `{meant}`? If not, add `off_screen = true`")));
    }
    role
}

fn warn_if_cut_off(item: &Reader, line: &Line, voice: Option<Time>, tongue: &Tongue) {
    let (duration, end) = (item.duration(), voice.map_or(line.end, |voice| line.at + voice));
    let fault = match () {
        _ if line.at >= duration || line.end <= Time::ZERO => "never said",
        _ if end > duration => "cut off",
        _ => return,
    };
    let language = if tongue.own.is_empty() { String::new() } else { format!(" in `{}`", tongue.own) };
    let message =
        format!("this line is {fault}{language}: it runs from {} to {end}, and the cutscene to {duration}", line.at);
    let name = if line.name.is_empty() { "NAME" } else { &line.name };
    item.get("at")
        .report(Problem::warning(message).with_help(format!("`duration = \"{name}.end + 1s\"` makes room for it")));
}

/// A nested cutscene's lines, as far as they are in the part of it that plays.
fn carried(nested: &Nested, filming: &Filming, first_role: usize) -> Vec<Line> {
    let played = sound::played(nested, filming);
    let carry = |inner: &Line| {
        let (at, mut line) = (sound::outer_start(inner.at, nested, filming), inner.clone());
        (line.at, line.end) = (at.max(played.start), (at + (inner.end - inner.at)).min(played.end).min(Time::LIMIT));
        let missed = ((line.at - at).seconds() * Line::OPENINGS_A_SECOND).round() as usize;
        line.openings = inner.openings.get(missed..).unwrap_or_default().into();
        (line.role, line.source) = (inner.role.map(|role| first_role + role), None);
        (line.at < line.end).then_some(line)
    };
    nested.cutscene.lines().iter().filter(|line| line.at < nested.placement.end).filter_map(carry).collect()
}
