//! `[[events]]` and `[[markers]]`.

use std::collections::HashSet;
use std::sync::Arc;

use backlot_timeline::compiled::Nested;
use backlot_timeline::{Event, Marker, Time};

use crate::Problem;
use crate::read::Reader;
use crate::schema::{Kind, Literal, Property};
use crate::tracks::camera::Filming;

const EVENT: &[Property] = &[
    Property::new("at", Kind::Time, "When it fires, from zero up to the very end.").required(),
    Property::new("name", Kind::Text, "What the game is told.").required(),
    Property::new("essential", Kind::Bool, "It also fires when the scene is skipped.").default(Literal::Bool(false)),
    crate::tracks::gameplay::PAYLOAD,
];

const MARKER: &[Property] = &[
    Property::new("at", Kind::Time, "The moment.").required(),
    Property::new("name", Kind::Text, "No two markers have the same.").required(),
];

pub(crate) const PROPERTIES: &[Property] = &[
    Property::new(
        "events",
        Kind::List(&Kind::Table(EVENT)),
        "Signals to the game. Simultaneous ones fire in the file's order.",
    ),
    Property::new("markers", Kind::List(&Kind::Table(MARKER)), "Named moments, to seek to or to hang other times on."),
];

/// Something that happens at a moment.
pub(crate) trait Cue: Clone + Send + Sync + 'static {
    const TABLE: &str;
    /// What it means to lie outside the cutscene.
    const IF_OUTSIDE: &str;

    fn at(&self) -> Time;

    fn moved(self, at: Time) -> Self;

    /// Those of a nested cutscene that carry over to the outer one, on its playhead's clock.
    fn carried(nested: &Nested, filming: &Filming) -> Vec<Self>;
}

/// One at a trimmed end belongs to the part that follows, or a cutscene split in two would have it twice.
pub(crate) fn carry<C: Cue>(cues: &[C], Nested { cutscene, placement, .. }: &Nested, filming: &Filming) -> Vec<C> {
    let is_kept = |cue: &&C| cue.at() < placement.end || placement.end == cutscene.duration();
    let moved = |cue: &C| Some(cue.clone().moved(filming.playhead_of(placement.outer_time(cue.at())?)));
    cues.iter().filter(is_kept).filter_map(moved).collect()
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

    fn carried(nested: &Nested, filming: &Filming) -> Vec<Self> {
        carry(nested.cutscene.events(), nested, filming)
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

pub(crate) fn events(top: &Reader, filming: &Filming) -> Arc<[Event]> {
    compile(top, filming, |event| {
        let mut read =
            Event::new(event.get("at").time()?, event.get("name").text()?.into(), event.get("essential").bool()?);
        read.payload = crate::tracks::gameplay::payload(event);
        Some(read)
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
pub(crate) fn compile<C: Cue>(top: &Reader, filming: &Filming, mut read: impl FnMut(&Reader) -> Option<C>) -> Arc<[C]> {
    let (list, duration) = (top.get(C::TABLE), top.duration());
    let written: Arc<Vec<Option<C>>> = list.memo((), || Arc::new(list.items().map(|item| read(&item)).collect()));
    let mut cues = Vec::with_capacity(written.len());
    for (index, cue) in written.iter().enumerate() {
        let Some(cue) = cue.clone() else { continue };
        let at = filming.playhead_of(cue.at());
        if !(Time::ZERO..=duration).contains(&at) {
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
    cues.retain(|cue| (Time::ZERO..=duration).contains(&cue.at()));
    cues.sort_by_key(C::at);
    cues.into()
}
