//! `[particles.NAME]`.

use std::sync::Arc;

use backlot_camera_tracks::{Curve, Ease, Key};
use backlot_timeline::compiled::air::{Burst, Emitter, Flight};
use backlot_timeline::{Cast, ParticleKind, Subject, Time};
use glam::Vec3;

use super::{SEED, number, seed};
use crate::Problem;
use crate::read::Reader;
use crate::schema::{FileKind, Kind, Literal, Property, Referent};
use crate::tracks::acting::{Casting, action_end};

/// The path of an emitter that is carried is sampled at every frame, or at this many moments if that is fewer.
const MOST_SAMPLES: f64 = 20_000.0;
/// Metres from a straight line within which a sample of that path is left out.
const PATH_TOLERANCE: f32 = 0.002;

const fn amount(name: &'static str, unit: &'static str, help: &'static str) -> Property {
    Property::new(name, Kind::Number, help).unit(unit).at_least(0.0)
}

const BURST: &[Property] = &[
    Property::new("at", Kind::Time, "When they are thrown.").required(),
    Property::new("count", Kind::Integer, "How many.").range(0.0, Emitter::MOST as f64).default(Literal::Number(100.0)),
];

pub(super) const EMITTER: &[Property] = &[
    Property::new("kind", Kind::Choice(&["sparks", "smoke", "dust"]), "How they look. It fills in what is left out.")
        .default(Literal::Text("sparks")),
    Property::new("position", Kind::Vec3, "Where they are born.").keyed().unit("m").default(Literal::Vector(&[0.0; 3])),
    Property::new("on", Kind::Reference(Referent::Target), "Carries the emitter; `position` is then along its axes."),
    Property::new("scale", Kind::Scale, "The sides of the box that they are born in.").keyed().unit("m"),
    amount("rate", "1/s", "Births a second. 0 if left out when there are `bursts`.").keyed(),
    Property::new("bursts", Kind::List(&Kind::Table(BURST)), "Many born at once."),
    Property::new("lifetime", Kind::Duration, "How long the longest lived last.").range(0.001, 3600.0),
    Property::new("direction", Kind::Vec3, "The way that they leave.")
        .keyed()
        .default(Literal::Vector(&[0.0, 1.0, 0.0])),
    amount("spread", "°", "How far from `direction` they may leave. 180 is every way.").keyed().range(0.0, 180.0),
    amount("speed", "m/s", "Of the fastest, at birth.").keyed(),
    amount("variation", "", "How far below the full speed, size and lifetime one may be.")
        .range(0.0, 1.0)
        .default(Literal::Number(0.5)),
    Property::new("gravity", Kind::Number, "Pulls them down. Below 0, they rise.").unit("m/s²"),
    amount("drag", "1/s", "How fast they slow to the wind's velocity."),
    Property::new("wind", Kind::Vec3, "The air's velocity.").unit("m/s").default(Literal::Vector(&[0.0; 3])),
    amount("turbulence", "m", "How far they wander from their path."),
    amount("size", "m", "Across the largest, at birth.").keyed(),
    amount("growth", "", "The size at death over that at birth."),
    Property::new("color", Kind::Color, "At birth.").keyed(),
    Property::new("end_color", Kind::Color, "At death. The same as `color`, if only that is given.").keyed(),
    amount("opacity", "", "At their densest.").keyed().range(0.0, 1.0),
    amount("glow", "", "Multiplies the colour to give the radiance that they emit.").keyed(),
    Property::new("image", Kind::File(FileKind::Image), "Drawn in place of the kind's own shape."),
    SEED,
];

/// What a kind gives the properties that are left out. docs/sky.md lists them.
struct Habits {
    kind: ParticleKind,
    area: Vec3,
    rate: f32,
    lifetime: f32,
    spread: f32,
    speed: f32,
    flight: Flight,
    size: f32,
    growth: f32,
    colors: [Vec3; 2],
    opacity: f32,
    glow: f32,
}

const SPARKS: Habits = Habits {
    kind: ParticleKind::Sparks,
    area: Vec3::ZERO,
    rate: 150.0,
    lifetime: 1.4,
    spread: 30.0,
    speed: 6.0,
    flight: Flight { gravity: 9.8, drag: 0.8, wind: Vec3::ZERO, turbulence: 0.1 },
    size: 0.014,
    growth: 0.5,
    colors: [Vec3::new(1.0, 0.42, 0.08), Vec3::new(0.6, 0.06, 0.005)],
    opacity: 1.0,
    glow: 8.0,
};

const SMOKE: Habits = Habits {
    kind: ParticleKind::Smoke,
    area: Vec3::splat(0.15),
    rate: 14.0,
    lifetime: 5.0,
    spread: 15.0,
    speed: 1.0,
    flight: Flight { gravity: -0.6, drag: 0.8, wind: Vec3::ZERO, turbulence: 0.35 },
    size: 0.45,
    growth: 5.0,
    colors: [Vec3::splat(0.45), Vec3::splat(0.65)],
    opacity: 0.6,
    glow: 0.0,
};

const DUST: Habits = Habits {
    kind: ParticleKind::Dust,
    area: Vec3::new(4.0, 3.0, 4.0),
    rate: 120.0,
    lifetime: 8.0,
    spread: 180.0,
    speed: 0.05,
    flight: Flight { gravity: 0.004, drag: 0.2, wind: Vec3::ZERO, turbulence: 0.15 },
    size: 0.012,
    growth: 1.0,
    colors: [Vec3::new(0.9, 0.85, 0.75); 2],
    opacity: 0.9,
    glow: 0.0,
};

pub(super) fn compile(emitter: &Reader, casting: &Casting) -> Option<Arc<Emitter>> {
    let (cast, carrier) = (casting.cast(), casting.target(&emitter.get("on")));
    let troupe = carrier.map_or(&[][..], |carrier| cast.troupe(carrier.role));
    let movers: Vec<_> = troupe.iter().map(|&role| cast.roles()[role].clone()).collect();
    let end = action_end(&emitter.root()).seconds();
    emitter.memo((carrier, movers, end), || {
        let mut track = read(emitter)?;
        if let Some(carrier) = carrier {
            track.position = carried(emitter, &track.position, cast, carrier, end)?;
        }
        Some(Arc::new(track))
    })
}

fn read(emitter: &Reader) -> Option<Emitter> {
    let habits = match emitter.get("kind").text()? {
        "sparks" => SPARKS,
        "smoke" => SMOKE,
        _ => DUST,
    };
    let image = emitter.get("image").image().map(Into::into);
    let burst = |it: Reader| Some(Burst { at: it.get("at").time()?.seconds(), count: it.get("count").index()? as u32 });
    let mut bursts: Vec<_> = emitter.get("bursts").items().filter_map(burst).collect();
    bursts.sort_by(|a, b| a.at.total_cmp(&b.at));
    let curve = |name, habit: f32| emitter.get(name).curve().unwrap_or(habit.into());
    let color = emitter.get("color").curve::<Vec3>();
    let track = Emitter {
        kind: habits.kind,
        image,
        seed: seed(emitter)?,
        position: emitter.get("position").curve()?,
        area: emitter.get("scale").curve().unwrap_or(habits.area.into()),
        direction: emitter.get("direction").curve()?,
        spread: curve("spread", habits.spread),
        speed: curve("speed", habits.speed),
        rate: curve("rate", if bursts.is_empty() { habits.rate } else { 0.0 }),
        bursts,
        lifetime: emitter.get("lifetime").time().map_or(habits.lifetime, |time| time.seconds() as f32),
        variation: number(emitter, "variation")?,
        flight: Flight {
            gravity: number(emitter, "gravity").unwrap_or(habits.flight.gravity),
            drag: number(emitter, "drag").unwrap_or(habits.flight.drag),
            wind: emitter.get("wind").vec3()?,
            turbulence: number(emitter, "turbulence").unwrap_or(habits.flight.turbulence),
        },
        size: curve("size", habits.size),
        growth: number(emitter, "growth").unwrap_or(habits.growth),
        end_color: emitter.get("end_color").curve().or(color.clone()).unwrap_or(habits.colors[1].into()),
        color: color.unwrap_or(habits.colors[0].into()),
        opacity: curve("opacity", habits.opacity),
        glow: curve("glow", habits.glow),
    };
    let (alive, most) = (track.most_alive(), Emitter::MOST);
    if alive > most {
        let problem = Problem::error(format!("up to {alive} particles would be alive at once; the limit is {most}"));
        emitter.report(problem.with_help("lower `rate`, `lifetime` or the bursts' `count`").on_key());
    }
    Some(track)
}

/// The emitter's way through the world, as keys, so that particles stay where they were born as their carrier goes on.
fn carried(emitter: &Reader, offset: &Curve<Vec3>, cast: &Cast, carrier: Subject, end: f64) -> Option<Curve<Vec3>> {
    let count = (emitter.frame_rate().frame_at(Time::from_seconds(end)) as f64).clamp(1.0, MOST_SAMPLES);
    let mut frames = Vec::new();
    let sample = |index: usize| {
        let at = end * index as f64 / count;
        cast.evaluate_role(carrier.role, Time::from_seconds(at).into(), &mut frames);
        let place = cast.locate(carrier, &frames) + cast.anchor(carrier, &frames).rotation * offset.sample(at);
        Key::new(at, place).with_ease(Ease::Linear)
    };
    let samples: Vec<_> = (0..=count as usize).map(sample).collect();
    let mut keys = vec![samples[0]];
    keep_bends(&samples, &mut keys);
    match samples.iter().all(|key| key.value == samples[0].value) {
        true => Some(samples[0].value.into()),
        false => Curve::from_keys(keys).ok(),
    }
}

/// Adds the samples after the first that a straight line would miss, and the last.
fn keep_bends(samples: &[Key<Vec3>], keys: &mut Vec<Key<Vec3>>) {
    let (first, last) = (samples[0], samples[samples.len() - 1]);
    let on_line = |at: f64| first.value.lerp(last.value, ((at - first.at) / (last.at - first.at)) as f32);
    if samples.len() <= 2 || samples.iter().all(|key| key.value.distance(on_line(key.at)) <= PATH_TOLERANCE) {
        return keys.push(last);
    }
    let middle = samples.len() / 2;
    keep_bends(&samples[..=middle], keys);
    keep_bends(&samples[middle..], keys);
}
