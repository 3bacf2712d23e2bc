//! `[[sounds]]` and `[buses.NAME]`.

use std::ops::Range;
use std::sync::Arc;

use backlot_camera_tracks::Curve;
use backlot_timeline::compiled::{Bus, Mix, Nested, Place};
use backlot_timeline::{Sound, Time};

use crate::Problem;
use crate::read::Reader;
use crate::schema::{FileKind, Kind, Literal, Property, Referent, choice};
use crate::tracks::acting::Casting;
use crate::tracks::camera::Filming;

const BUSES: [&str; 3] = [Bus::EFFECTS, Bus::MUSIC, Bus::VOICE];
/// What music is multiplied by under speech, unless its bus says otherwise: about 9 dB down.
const MUSIC_DUCK: f64 = 0.35;
/// Metres.
pub(crate) const NEAR: f64 = 3.0;

const NONE: Literal = Literal::Text("0s");
const NO: Literal = Literal::Bool(false);

const fn gain(help: &'static str) -> Property {
    Property::new("gain", Kind::Number, help).keyed().range(0.0, 100.0).default(Literal::Number(1.0))
}

const SOUND: &[Property] = &[
    Property::new("at", Kind::Time, "When it starts. A time before zero cuts off its beginning.").required(),
    Property::new("file", Kind::File(FileKind::Sound), "WAV, Ogg Vorbis, MP3 or FLAC.").required(),
    gain("Multiplies the samples: 0.5 is about 6 dB quieter. Its keys are in the cutscene's time."),
    Property::new("pan", Kind::Number, "From -1, which is left, to 1.")
        .keyed()
        .range(-1.0, 1.0)
        .default(Literal::Number(0.0)),
    Property::new(
        "bus",
        Kind::OneOf(&[Kind::Choice(&BUSES), Kind::Reference(Referent::Entry("buses"))]),
        "What it is mixed through.",
    )
    .default(Literal::Text(Bus::EFFECTS)),
    Property::new("length", Kind::Duration, "How long it plays. Once through if left out, or for a loop to the end.")
        .above(0.0),
    Property::new("offset", Kind::Duration, "How far into the trimmed file it starts; loops are still whole.")
        .default(NONE),
    Property::new("from", Kind::Duration, "Trims the file's start.").default(NONE),
    Property::new("to", Kind::Duration, "Trims the file's end, in the file's own time.").above(0.0),
    Property::new("loop", Kind::Bool, "It goes round from `to` to `from`.").default(NO),
    Property::new("idle", Kind::Bool, "It plays on while the playhead waits on a hold. So by default for a loop."),
    Property::new("fade_in", Kind::Duration, "How long it takes to rise from silence.").default(NONE),
    Property::new("fade_out", Kind::Duration, "How long it takes to die away, ending as it does.").default(NONE),
    Property::new("on", Kind::Reference(Referent::Target), "What it comes from. The camera hears it from there."),
    Property::new("position", Kind::Vec3, "Where it comes from: in the world, or measured from `on`.")
        .keyed()
        .unit("m"),
    Property::new("near", Kind::Number, "Within this it is at full level. Beyond, it halves as the distance doubles.")
        .unit("m")
        .above(0.0)
        .default(Literal::Number(NEAR)),
    Property::new("reach", Kind::Number, "The distance at which it has faded to nothing.").unit("m").above(0.0),
];

const BUS: &[Property] = &[
    gain("Multiplies every sound on it."),
    Property::new(
        "duck",
        Kind::Number,
        "What it is multiplied by under speech. 0.35 for `music` if left out, and otherwise 1.",
    )
    .range(0.0, 1.0),
    Property::new("attack", Kind::Duration, "How long before the speech it starts to go down.")
        .default(Literal::Text("0.25s")),
    Property::new("release", Kind::Duration, "How long it takes to come up again.").default(Literal::Text("0.6s")),
];

pub(crate) const PROPERTIES: &[Property] = &[
    Property::new("sounds", Kind::List(&Kind::Table(SOUND)), "Music, ambience and effects."),
    Property::new(
        "buses",
        Kind::Named(&Kind::Table(BUS)),
        "Groups of sounds. `effects`, `music` and `voice` are always there.",
    ),
];

/// The document's own sounds, its `voices` and the sounds of nested cutscenes, in order of time, and their buses.
pub(crate) fn compile(
    top: &Reader,
    casting: &Casting,
    filming: &Filming,
    voices: Vec<Sound>,
) -> (Arc<[Sound]>, Arc<Mix>) {
    let mut sounds: Vec<_> = top.get("sounds").items().filter_map(|item| sound(&item, casting, filming)).collect();
    sounds.extend(voices);
    let mut first_role = casting.cast().roles().len();
    for nested in &filming.nested {
        sounds.extend(carried(nested, filming, first_role));
        first_role += nested.cutscene.roles().len();
    }
    sounds.retain(|sound| (-Time::LIMIT..=top.duration()).contains(&sound.at));
    sounds.sort_by_key(|sound| sound.at);
    let mix = mix(top, &sounds, filming);
    (sounds.into(), Arc::new(mix))
}

fn sound(item: &Reader, casting: &Casting, filming: &Filming) -> Option<Sound> {
    let (file, place, bus) = (item.get("file").sound(), place(item, casting), item.get("bus"));
    if bus.is_set() {
        bus.pick("bus", BUSES.into_iter().chain(item.root().get("buses").entries().map(|(name, _)| name)));
    }
    let time = |key| item.get(key).time();
    let (written, (file, recording)) = (time("at")?, file?);
    let mut sound = Sound::new(written, file.relative, item.get("gain").curve()?);
    sound.at = filming.playhead_of(written);
    (sound.from, sound.to, sound.offset) = (time("from")?, time("to"), time("offset")?);
    (sound.loops, sound.bus) = (item.get("loop").bool()?, bus.text()?.into());
    sound.idle = item.get("idle").bool().unwrap_or(sound.loops);

    let lap = sound.to.unwrap_or(Time::LIMIT).min(recording.length) - sound.from;
    let rest = if sound.loops && lap > Time::ZERO { Time::LIMIT } else { lap - sound.offset };
    if rest <= Time::ZERO {
        let key = ["offset", "from", "to", "file"].into_iter().find(|key| item.get(key).is_set())?;
        item.get(key).warning(format!("this sound is never heard: nothing is left of a file of {}", recording.length));
        return None;
    }
    // A loop's fade needs an end to lead to.
    let open = if sound.loops { (item.duration() - sound.at).clamp(Time::ZERO, Time::LIMIT) } else { rest };
    sound.length = time("length").unwrap_or(open).min(rest);
    if time("length").is_some() {
        sound.trim(sound.at..sound.at + sound.length);
    }
    let shaping = &mut sound.shaping;
    (shaping.pan, shaping.place, shaping.lap) = (item.get("pan").curve()?, place, lap);
    (shaping.fade_in, shaping.fade_out) = (time("fade_in")?, time("fade_out")?);

    if sound.at > item.duration() {
        let problem = Problem::warning(format!("this sound is never heard: it is at {written}, outside the cutscene"));
        item.get("at").report(problem.with_help(format!("the cutscene runs from 0s to {}", item.duration())));
    } else if sound.at < Time::ZERO && sound.at + sound.length <= Time::ZERO {
        item.get("at")
            .warning(format!("this sound is never heard: it lasts {} and is over before the start", sound.length));
    }
    Some(sound)
}

fn place(item: &Reader, casting: &Casting) -> Option<Place> {
    let (on, position) = (item.get("on"), item.get("position"));
    if !on.is_set() && !position.is_set() {
        for key in ["near", "reach"].into_iter().filter(|key| item.get(key).is_set()) {
            item.get(key)
                .report(Problem::warning(format!("`{key}` has no effect without `on` or `position`")).on_key());
        }
        return None;
    }
    let metres = |key| item.get(key).number().map(|metres| metres as f32);
    Some(Place {
        on: casting.target(&on),
        position: position.curve().unwrap_or_default(),
        near: metres("near")?,
        reach: metres("reach"),
    })
}

/// When a nested cutscene plays, on the outer playhead's clock.
pub(crate) fn played(Nested { placement, .. }: &Nested, filming: &Filming) -> Range<Time> {
    filming.playhead_of(placement.at)..filming.playhead_of(placement.outer_end())
}

/// When something that starts at `inner` in a nested cutscene starts in the outer one, even before the part that plays.
pub(crate) fn outer_start(inner: Time, Nested { placement, .. }: &Nested, filming: &Filming) -> Time {
    let early = || filming.playhead_of(placement.at) - (placement.offset - inner);
    placement.outer_time(inner).map_or_else(early, |at| filming.playhead_of(at))
}

/// A sound that starts before the part that is played is joined in its middle, and none outlasts that part.
fn carried(nested: &Nested, filming: &Filming, first_role: usize) -> Vec<Sound> {
    let parts = nested.cutscene.parts();
    let carry = |inner: &Sound| {
        let mut sound = inner.clone();
        let bus = parts.mix.buses.iter().find(|bus| bus.name == inner.bus);
        let action = parts.coverage.action(inner.at.into()).playhead;
        sound
            .shaping
            .gains
            .extend(bus.filter(|bus| bus.gain.as_constant() != Some(1.0)).map(|bus| (bus.gain.clone(), action)));
        if let Some(on) = sound.shaping.place.as_mut().and_then(|place| place.on.as_mut()) {
            on.role += first_role;
        }
        sound.at = outer_start(inner.at, nested, filming);
        sound.trim(played(nested, filming));
        sound
    };
    parts.sounds.iter().filter(|sound| sound.at < nested.placement.end).map(carry).collect()
}

fn mix(top: &Reader, sounds: &[Sound], filming: &Filming) -> Mix {
    let read = |name: &str, table: Reader| {
        // As a sound's `bus` is read.
        let name = choice(&BUSES, name).unwrap_or(name);
        let duck = table.get("duck").number().unwrap_or(if name == Bus::MUSIC { MUSIC_DUCK } else { 1.0 });
        if name == Bus::VOICE && table.get("duck").is_set() {
            table.get("duck").report(Problem::error("the bus `voice` cannot make room for itself").on_key());
        }
        let (attack, release) = (table.get("attack").time()?, table.get("release").time()?);
        Some(Bus { name: name.into(), gain: table.get("gain").curve()?, duck: duck as f32, attack, release })
    };
    let mut buses: Vec<_> = top.get("buses").entries().filter_map(|(name, table)| read(name, table)).collect();
    // A nested cutscene's gains went with its sounds, and its ducking holds unless this one has its own.
    let inner = filming.nested.iter().flat_map(|nested| &nested.cutscene.parts().mix.buses);
    let inner = inner.map(|bus| Bus { gain: Curve::constant(1.0), ..bus.clone() });
    for bus in inner.chain(read(Bus::MUSIC, top.get("buses").get(Bus::MUSIC))) {
        if buses.iter().all(|known| known.name != bus.name) {
            buses.push(bus);
        }
    }
    buses.retain(|bus| sounds.iter().any(|sound| sound.bus == bus.name));

    let mut spans: Vec<_> = sounds.iter().filter(|sound| sound.bus == Bus::VOICE).map(Sound::span).collect();
    spans.retain(|span| !span.is_empty() && !buses.is_empty());
    spans.sort_by_key(|span| span.start);
    let mut speech: Vec<Range<Time>> = Vec::new();
    for span in spans {
        match speech.last_mut().filter(|last| span.start <= last.end) {
            Some(last) => last.end = last.end.max(span.end),
            None => speech.push(span),
        }
    }
    Mix { buses, speech }
}
