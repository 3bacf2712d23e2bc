//! `[supervisor]`: what the project asks of a cutscene, and what it excuses.

use std::ops::Range;

use backlot_timeline::{Cutscene, Time};

use super::notebook::Note;
use super::{Concern, Finding};
use crate::document::read_time;
use crate::read::Reader;
use crate::schema::{Kind, Literal, Property, Referent};
use crate::tracks::camera::ratio;
use crate::{Address, Document, EditError, Problem, Value};

/// Characters a second. Broadcasters ask for 15 to 20.
const READING_SPEED: f64 = 21.0;

const WARNING: Kind = Kind::Choice(Concern::NAMES);

const SILENCE: &[Property] = &[
    Property::new("warning", Kind::OneOf(&[WARNING, Kind::List(&WARNING)]), "Which kinds. All, if left out."),
    Property::new("at", Kind::Time, "From when.").default(Literal::Text("0s")),
    Property::new("length", Kind::Duration, "For how long. To the end, if left out.").above(0.0),
    Property::new("camera", Kind::Reference(Referent::Entry("cameras")), "Only warnings about this camera."),
    Property::new("actor", Kind::Reference(Referent::Target), "Only warnings about this actor or set."),
    Property::new("reason", Kind::Text, "Why it is meant, for whoever reads the file."),
];

const SUPERVISOR: &[Property] = &[
    Property::new(
        "screens",
        Kind::List(&Kind::OneOf(&[Kind::Number, Kind::Text])),
        "The screen shapes on which subjects must stay in the picture, as `\"4:3\"` or `2.39`.",
    )
    .range(0.1, 10.0),
    Property::new("reading_speed", Kind::Number, "The most characters a second that a subtitle may ask for.")
        .range(1.0, 100.0)
        .default(Literal::Number(READING_SPEED)),
    Property::new("silence", Kind::List(&Kind::Table(SILENCE)), "Warnings that are not wanted, each for a time."),
];

pub(crate) const PROPERTIES: &[Property] =
    &[Property::new("supervisor", Kind::Table(SUPERVISOR), "What `backlot check` watches the cutscene for.")];

/// Reports what the schema cannot tell.
pub(crate) fn validate(top: &Reader, cameras: &[String], casting: &crate::tracks::acting::Casting) {
    let table = top.get("supervisor");
    for screen in table.get("screens").items() {
        if let Some(text) = screen.text().filter(|text| ratio(text).is_none()) {
            let problem = Problem::error(format!("`{text}` is not a screen shape between 1:10 and 10:1"));
            screen.report(problem.with_help("write `2.39` or `\"4:3\"`"));
        }
    }
    for silence in table.get("silence").items() {
        silence.get("camera").pick("camera", cameras);
        let actor = silence.get("actor");
        let is_nested =
            |name: &str| name.split_once('/').is_some_and(|(outer, _)| top.get("cutscenes").get(outer).is_set());
        if !actor.text().is_some_and(is_nested) && casting.target(&actor).is_some_and(|subject| subject.joint.is_some())
        {
            actor.error("a silence is for a whole actor, not a joint");
        }
    }
}

impl Document {
    /// Adds an entry to `supervisor.silence` for just this warning, and returns its address.
    #[doc(hidden)]
    pub fn silence(&mut self, finding: &Finding) -> Result<Address, EditError> {
        let (list, frames) = (Address::default().key("supervisor").key("silence"), &finding.frames);
        let mut fields = vec![
            ("warning", finding.concern.name().into()),
            ("at", format!("{}f", frames.start).into()),
            ("length", format!("{}f", frames.end - frames.start).into()),
        ];
        let names = [("camera", &finding.camera), ("actor", &finding.actor)];
        fields.extend(names.into_iter().filter_map(|(key, name)| Some((key, name.as_deref()?.into()))));
        let address = list.index(self.get(&list).and_then(Value::as_list).map_or(0, <[_]>::len));
        self.insert(&address, Value::table(fields)).map(|()| address)
    }
}

pub(super) struct Settings {
    /// Each as it is written, and as width over height.
    pub screens: Vec<(String, f32)>,
    pub reading_speed: f64,
    silences: Vec<(Range<i64>, Value)>,
}

impl Settings {
    /// The document has no anchors left.
    pub fn read(document: &Document, cutscene: &Cutscene) -> Self {
        let table = Address::default().key("supervisor");
        let list = |key| document.get(&table.key(key)).and_then(Value::as_list).unwrap_or_default();
        let screen = |screen: &Value| match screen {
            Value::Text(text) => Some((text.to_string(), ratio(text)? as f32)),
            other => other.as_number().map(|number| (format!("{number}:1"), number as f32)),
        };
        let silence = |silence: &Value| {
            let time = |key| read_time(silence.get(key)?, cutscene.frame_rate());
            let at = time("at").unwrap_or_default();
            let end = time("length").map_or(Time::LIMIT, |length| at + length);
            (cutscene.frame_rate().frames_in(at..end), silence.clone())
        };
        Self {
            screens: list("screens").iter().filter_map(screen).collect(),
            reading_speed: document
                .get(&table.key("reading_speed"))
                .and_then(Value::as_number)
                .unwrap_or(READING_SPEED),
            silences: list("silence").iter().map(silence).collect(),
        }
    }

    /// What is left of the notes once the silenced frames are taken out of them.
    pub fn unsilenced(&self, mut notes: Vec<Note>, cutscene: &Cutscene) -> Vec<Note> {
        for (quiet, silence) in &self.silences {
            let allows = |key: &str, name: Option<&str>| {
                let is_named = |written: &Value| {
                    let is_choice =
                        |text: &str| key == "warning" && crate::schema::choice(Concern::NAMES, text) == name;
                    written.as_text().is_some_and(|text| Some(text) == name || is_choice(text))
                };
                silence.get(key).is_none_or(|written| {
                    is_named(written) || written.as_list().is_some_and(|list| list.iter().any(is_named))
                })
            };
            let rest = |note: Note| {
                let applies = allows("warning", Some(note.topic.concern.name()))
                    && allows("camera", note.topic.camera.map(|camera| cutscene.camera_name(camera)))
                    && allows("actor", note.topic.role.map(|role| cutscene.roles()[role].name()));
                let Range { start, end } = note.frames;
                let parts = match applies && !quiet.is_empty() {
                    true => [start..end.min(quiet.start), start.max(quiet.end)..end],
                    false => [start..end, 0..0],
                };
                parts.into_iter().filter(|part| !part.is_empty()).map(move |frames| {
                    let mut part = note.clone();
                    part.frames = frames;
                    part
                })
            };
            notes = notes.into_iter().flat_map(rest).collect();
        }
        notes
    }
}
