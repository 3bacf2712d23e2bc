//! `[[sounds]]`, `[[events]]` and `[[markers]]`.

use std::collections::HashSet;
use std::sync::Arc;

use backlot_timeline::compiled::Nested;
use backlot_timeline::{Event, Marker, Sound, Time};

use crate::Problem;
use crate::camera::Filming;
use crate::read::Reader;
use crate::schema::{FileKind, Kind, Literal, Property};

const SOUND: &[Property] = &[
    Property::new("at", Kind::Time, "When it starts. A time before zero cuts off its beginning.").required(),
    Property::new("file", Kind::File(FileKind::Sound), "The sound file.").required(),
    Property::new(
        "gain",
        Kind::Number,
        "Multiplies the samples: 0.5 is about 6 dB quieter. Its keys are in the cutscene's time.",
    )
    .keyed()
    .range(0.0, 100.0)
    .default(Literal::Number(1.0)),
];

const EVENT: &[Property] = &[
    Property::new("at", Kind::Time, "When it fires, from zero up to the very end.").required(),
    Property::new("name", Kind::Text, "What the game is told.").required(),
    Property::new("essential", Kind::Bool, "It also fires when the scene is skipped.").default(Literal::Bool(false)),
];

const MARKER: &[Property] = &[
    Property::new("at", Kind::Time, "The moment.").required(),
    Property::new("name", Kind::Text, "No two markers have the same.").required(),
];

pub(crate) const PROPERTIES: &[Property] = &[
    Property::new("sounds", Kind::List(&Kind::Table(SOUND)), "Sound files, each played once."),
    Property::new(
        "events",
        Kind::List(&Kind::Table(EVENT)),
        "Signals to the game. Simultaneous ones fire in the file's order.",
    ),
    Property::new("markers", Kind::List(&Kind::Table(MARKER)), "Named moments, which a game can seek to."),
];

/// Something that happens at a moment.
trait Cue: Clone + Send + Sync + 'static {
    const TABLE: &str;
    /// What it means to lie outside the cutscene.
    const IF_OUTSIDE: &str;

    fn at(&self) -> Time;

    fn moved(self, at: Time) -> Self;

    fn earliest() -> Time {
        Time::ZERO
    }

    /// Those of a nested cutscene that carry over to the outer one, on its playhead's clock.
    fn carried(nested: &Nested, filming: &Filming) -> Vec<Self>;
}

impl Cue for Sound {
    const TABLE: &str = "sounds";
    const IF_OUTSIDE: &str = "this sound is never heard";

    fn at(&self) -> Time {
        self.at
    }

    fn moved(mut self, at: Time) -> Self {
        self.at = at;
        self
    }

    fn earliest() -> Time {
        -Time::LIMIT
    }

    /// A sound that starts before the part that is played is joined in its middle, and none outlasts that part.
    fn carried(Nested { cutscene, placement, .. }: &Nested, filming: &Filming) -> Vec<Self> {
        let played = filming.playhead_of(placement.at)..filming.playhead_of(placement.outer_end());
        let carry = |sound: &Self| {
            let early = played.start - (placement.offset - sound.at);
            let mut sound =
                sound.clone().moved(placement.outer_time(sound.at).map_or(early, |at| filming.playhead_of(at)));
            sound.trim(played.clone());
            sound
        };
        cutscene.sounds().iter().filter(|sound| sound.at < placement.end).map(carry).collect()
    }
}

impl Cue for Event {
    const TABLE: &str = "events";
    const IF_OUTSIDE: &str = "this event never fires";

    fn at(&self) -> Time {
        self.at
    }

    fn moved(mut self, at: Time) -> Self {
        self.at = at;
        self
    }

    /// One at a trimmed end belongs to the part that follows, or a cutscene split in two would fire it twice.
    fn carried(Nested { cutscene, placement, .. }: &Nested, filming: &Filming) -> Vec<Self> {
        let is_kept = |event: &&Self| event.at < placement.end || placement.end == cutscene.duration();
        let carry = |event: &Self| Some(event.clone().moved(filming.playhead_of(placement.outer_time(event.at)?)));
        cutscene.events().iter().filter(is_kept).filter_map(carry).collect()
    }
}

impl Cue for Marker {
    const TABLE: &str = "markers";
    const IF_OUTSIDE: &str = "this marker is never reached";

    fn at(&self) -> Time {
        self.at
    }

    fn moved(mut self, at: Time) -> Self {
        self.at = at;
        self
    }

    fn carried(_: &Nested, _: &Filming) -> Vec<Self> {
        Vec::new()
    }
}

pub(crate) fn sounds(top: &Reader, filming: &Filming) -> Arc<[Sound]> {
    compile(top, filming, |sound| {
        let (file, gain) = (sound.get("file").sound(), sound.get("gain").curve());
        let (at, (file, length)) = (sound.get("at").time()?, file?);
        if let Some(length) = length.filter(|&length| at < Time::ZERO && at + length <= Time::ZERO) {
            sound
                .get("at")
                .warning(format!("this sound is never heard: it lasts {length} and is over before the start"));
        }
        Some(Sound::new(at, file.relative, gain?))
    })
}

pub(crate) fn events(top: &Reader, filming: &Filming) -> Arc<[Event]> {
    compile(top, filming, |event| {
        Some(Event::new(event.get("at").time()?, event.get("name").text()?.into(), event.get("essential").bool()?))
    })
}

pub(crate) fn markers(top: &Reader, filming: &Filming) -> Arc<[Marker]> {
    let mut names = HashSet::new();
    compile(top, filming, |marker| {
        let name = marker.get("name").text()?;
        if !names.insert(name.to_owned()) {
            marker.get("name").error(format!("there is already a marker called `{name}`"));
        }
        Some(Marker::new(marker.get("at").time()?, name.into()))
    })
}

/// The document's own cues and then those of nested cutscenes, on the playhead's clock and in order of time.
fn compile<C: Cue>(top: &Reader, filming: &Filming, mut read: impl FnMut(&Reader) -> Option<C>) -> Arc<[C]> {
    let (list, duration) = (top.get(C::TABLE), top.duration());
    let written: Arc<Vec<Option<C>>> = list.memo((), || Arc::new(list.items().map(|item| read(&item)).collect()));
    let mut cues = Vec::with_capacity(written.len());
    for (index, cue) in written.iter().enumerate() {
        let Some(cue) = cue.clone() else { continue };
        let at = filming.playhead_of(cue.at());
        if !(C::earliest()..=duration).contains(&at) {
            let problem = Problem::warning(format!("{}: it is at {}, outside the cutscene", C::IF_OUTSIDE, cue.at()));
            let help = match filming.coverage.action(duration.into()).playhead {
                end if end == duration => format!("the cutscene runs from 0s to {duration}"),
                end => format!("with `action_speed`, the action runs from 0s to {end}"),
            };
            list.item(index).get("at").report(problem.with_help(help));
        }
        cues.push(cue.moved(at));
    }
    for nested in &filming.nested {
        cues.extend(C::carried(nested, filming));
    }
    cues.retain(|cue| (C::earliest()..=duration).contains(&cue.at()));
    cues.sort_by_key(C::at);
    cues.into()
}
