//! What the game reads and waits for: payloads, `[[holds]]`, `[values]` and `[playback]`.

use std::sync::Arc;

use backlot_timeline::compiled::{Nested, ValueTrack};
use backlot_timeline::{Cast, Datum, Hold, Playback, RoleKind, Time, Until};

use crate::Problem;
use crate::read::Reader;
use crate::schema::{Kind, Literal, Property};
use crate::tracks::camera::Filming;
use crate::tracks::cues::{self, Cue};

pub(crate) const PAYLOAD: Property = Property::new(
    "payload",
    Kind::Named(&Kind::OneOf(&[Kind::Text, Kind::Number, Kind::Bool, Kind::Vec3])),
    "What goes with it, under names of your own.",
);

pub(crate) const AFTER: Property = Property::new(
    "after",
    Kind::Choice(&["restore", "keep"]),
    "In a game, whether it is put back at the end or stays as the cutscene leaves it.",
)
.default(Literal::Text("restore"));

const HOLD: &[Property] = &[
    Property::new("at", Kind::Time, "Where the playhead waits. Events at this moment fire as it arrives.").required(),
    Property::new("name", Kind::Text, "What the game knows it by."),
    Property::new("until", Kind::Choice(&["button", "game"]), "What lets it go on.").default(Literal::Text("button")),
];

const PLAYBACK: &[Property] = &[
    Property::new("blend_in", Kind::Duration, "From the game's camera and poses, as the cutscene starts.")
        .default(Literal::Number(0.0)),
    Property::new("blend_out", Kind::Duration, "Back to them, after the last frame.").default(Literal::Number(0.0)),
    Property::new("skippable", Kind::Bool, "Whether holding the skip button ends it.").default(Literal::Bool(true)),
    Property::new("skip_time", Kind::Duration, "How long that button must be held.").default(Literal::Number(1.0)),
    Property::new("once", Kind::Bool, "Its triggers start it only the first time.").default(Literal::Bool(true)),
];

pub(crate) const PROPERTIES: &[Property] = &[
    Property::new("holds", Kind::List(&Kind::Table(HOLD)), "Moments at which a game waits, while idles go on."),
    Property::new(
        "values",
        Kind::Named(&Kind::OneOf(&[Kind::Number, Kind::Bool, Kind::Vec3, Kind::Color, Kind::Text])),
        "What the game reads, under names of your own. Text, `true` and `false` change in steps.",
    )
    .keyed(),
    Property::new("playback", Kind::Table(PLAYBACK), "How the cutscene meets the game around it."),
];

impl Cue for Hold {
    const TABLE: &str = "holds";
    const IF_OUTSIDE: &str = "this hold is never reached";

    fn at(&self) -> Time {
        self.at
    }

    fn moved(mut self, at: Time) -> Self {
        self.at = at;
        self
    }

    fn carried(nested: &Nested, filming: &Filming) -> Vec<Self> {
        cues::carry(nested.cutscene.holds(), nested, filming)
    }
}

pub(crate) fn holds(top: &Reader, filming: &Filming) -> Arc<[Hold]> {
    let mut times = std::collections::HashSet::new();
    let mut holds = cues::compile(top, filming, |hold| {
        let at = hold.get("at").time()?;
        if !times.insert(at) {
            hold.get("at").error(format!("there is already a hold at {at}"));
        }
        let until = if hold.get("until").text()? == "game" { Until::Game } else { Until::Button };
        Some(Hold::new(at, hold.get("name").text().unwrap_or_default().into(), until))
    })
    .to_vec();
    // A nested cutscene's may fall on one of ours, which comes first.
    holds.dedup_by_key(|hold| hold.at);
    holds.into()
}

pub(crate) fn payload(event: &Reader) -> Vec<(String, Datum)> {
    event.get("payload").entries().filter_map(|(name, entry)| Some((name.into(), datum(&entry)?))).collect()
}

fn datum(reader: &Reader) -> Option<Datum> {
    (reader.bool().map(Datum::Bool))
        .or_else(|| reader.number().map(Datum::Number))
        .or_else(|| reader.vec3().map(Datum::Vector))
        .or_else(|| Some(Datum::Text(reader.value()?.as_text()?.into())))
}

pub(crate) fn values(top: &Reader) -> Arc<[(String, ValueTrack)]> {
    let values = top.get("values");
    values.memo((), || values.entries().filter_map(|(name, value)| Some((name.into(), track(name, &value)?))).collect())
}

fn track(name: &str, value: &Reader) -> Option<ValueTrack> {
    if !value.is_keyed() {
        return Some(ValueTrack::Steps(vec![(Time::ZERO, datum(value)?)]));
    }
    let keys = value.keys();
    let steps = keys.iter().map(|key| Some((key.at, datum(&key.value)?))).collect::<Option<Vec<_>>>()?;
    let first = &steps.first()?.1;
    let differs = |(_, other): &(Time, Datum)| std::mem::discriminant(other) != std::mem::discriminant(first);
    if let Some(odd) = steps.iter().position(differs) {
        let problem = Problem::error(format!("the keys of `{name}` are of different kinds"));
        keys[odd].value.report(problem.with_help(format!("the first is {first}, and this one is {}", steps[odd].1)));
        return None;
    }
    match first {
        Datum::Number(_) => value.curve().map(ValueTrack::Number),
        Datum::Vector(_) => value.curve().map(ValueTrack::Vector),
        _ => Some(ValueTrack::Steps(steps)),
    }
}

pub(crate) fn playback(top: &Reader, cast: &Cast, filming: &Filming) -> Arc<Playback> {
    let (table, mut playback) = (top.get("playback"), Playback::default());
    let [blend_in, blend_out, skip_time] =
        ["blend_in", "blend_out", "skip_time"].map(|key| table.get(key).time().unwrap_or_default());
    let [skippable, once] = ["skippable", "once"].map(|key| table.get(key).bool().unwrap_or(true));
    (playback.blend_in, playback.blend_out, playback.skip_time) = (blend_in, blend_out, skip_time);
    (playback.skippable, playback.once) = (skippable, once);

    let is_kept = |(_, role): &(&str, Reader)| role.get("after").text() == Some("keep");
    playback.kept.extend(top.get("actors").entries().filter(is_kept).map(|(name, _)| name.to_owned()));
    for (set, _) in top.get("sets").entries().filter(is_kept) {
        let is_of_set =
            |name: &&str| name.strip_prefix(set).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
        let sets = cast.roles().iter().filter(|role| role.kind() == RoleKind::Set).map(|role| role.name());
        playback.kept.extend(sets.filter(is_of_set).map(String::from));
    }
    for nested in &filming.nested {
        playback.kept.extend(nested.cutscene.playback().kept.iter().map(|role| format!("{}/{role}", nested.name)));
    }
    Arc::new(playback)
}
