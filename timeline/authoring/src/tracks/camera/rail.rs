//! A rail and its timing, for cameras and for anything else that rides one.

use backlot_camera_tracks::{Dolly, Pin, Rail, RailPoint, Travel};
use backlot_timeline::Time;

use crate::Problem;
use crate::read::Reader;
use crate::schema::{Kind, Literal, Property};

const POINT: &[Property] = &[
    Property::new("position", Kind::Vec3, "Where the rail passes.").unit("m").required(),
    Property::new("in_handle", Kind::Vec3, "The Bézier handle on the arriving side, relative to `position`.").unit("m"),
    Property::new("out_handle", Kind::Vec3, "The Bézier handle on the leaving side, relative to `position`.").unit("m"),
    Property::new("corner", Kind::Bool, "The rail changes direction at once here.").default(Literal::Bool(false)),
    Property::new("roll", Kind::Number, "The camera's roll here, eased from point to point.")
        .unit("°")
        .default(Literal::Number(0.0)),
];

const PIN: &[Property] = &[
    Property::new("at", Kind::Time, "When the point is reached.").required(),
    Property::new("point", Kind::Integer, "Counted from 0. On a closed rail the count goes on into further laps.")
        .required(),
];

pub(crate) const RAIL: &[Property] = &[
    Property::new(
        "points",
        Kind::List(&Kind::OneOf(&[Kind::Vec3, Kind::Table(POINT)])),
        "What the rail passes through.",
    )
    .unit("m")
    .required(),
    Property::new("closed", Kind::Bool, "The rail returns to its first point, and can be ridden for many laps.")
        .default(Literal::Bool(false)),
    Property::new(
        "speed",
        Kind::Number,
        "Distance is its integral from time 0. Negative is in reverse. With pins, it is scaled to meet them.",
    )
    .keyed()
    .unit("m/s"),
    Property::new("pins", Kind::List(&Kind::Table(PIN)), "Promises to be at a point at a time."),
];

/// Reads a [`RAIL`] table. `duration` is the seconds over which an untimed rail is covered.
pub(crate) fn dolly(table: &Reader, duration: f64) -> Option<Dolly> {
    let list = table.get("points");
    if list.value().and_then(|points| points.as_list()).is_some_and(<[_]>::is_empty) {
        list.error("a rail needs at least one point");
    }
    let closed = table.get("closed").bool();
    let pins = pins(&table.get("pins"), list.items().len(), closed == Some(true));
    let rail = Rail::new(list.items().map(|item| point(&item)).collect::<Option<Vec<_>>>()?, closed?).ok()?;
    let speed = table.get("speed");
    let curve = if speed.is_set() { Some(speed.curve()?) } else { None };
    let travel = Travel::new(&rail, curve, &pins?, duration).map_err(|error| table.error(error.to_string())).ok()?;

    if let Some(overrun) = travel.overrun(duration) {
        let (at, end) = (Time::from_seconds(overrun.at), if overrun.backwards { "start" } else { "end" });
        let frame = table.frame_rate().frame_at(at + Time::from_seconds(1e-6));
        let problem = Problem::warning(format!(
            "the speed curve runs off the rail's {end} at {at} (frame {frame}), and the move stops dead"
        ));
        let help =
            format!("the rail is {:.2} m long; slow down, or pin the arrival and end the curve at 0", rail.length());
        speed.report(problem.with_help(help).on_key());
    }
    for stall in travel.stalls() {
        let [from, to] = [stall.start, stall.end].map(Time::from_seconds);
        let problem = Problem::warning(format!("the speed is 0 from {from} to {to}, but the pins need a move"));
        speed.report(problem.with_help("the pins win, with an eased move").on_key());
    }
    Some(Dolly::new(rail, travel))
}

fn point(item: &Reader) -> Option<RailPoint> {
    if let Some(position) = item.vec3() {
        return Some(position.into());
    }
    let mut point = RailPoint::from(item.get("position").vec3()?);
    (point.in_handle, point.out_handle) = (item.get("in_handle").vec3(), item.get("out_handle").vec3());
    (point.corner, point.roll) = (item.get("corner").bool()?, item.get("roll").number()? as f32);
    Some(point)
}

fn pins(list: &Reader, points: usize, closed: bool) -> Option<Vec<Pin>> {
    let mut times = std::collections::HashSet::new();
    let mut pin = |item: Reader| {
        let (at, point) = (item.get("at").time()?, item.get("point").index()?);
        if !times.insert(at) {
            item.get("at").error(format!("there is already a pin at {at}"));
            return None;
        }
        if point >= points && points > 0 && !closed {
            let problem = Problem::error(format!("the rail has no point {point}"));
            item.get("point").report(problem.with_help(format!("its points are counted from 0 to {}", points - 1)));
            return None;
        }
        Some(Pin::new(at.seconds(), point))
    };
    // Every pin is read before any is given up on, so that all their problems are reported.
    let pins: Vec<_> = list.items().map(&mut pin).collect();
    pins.into_iter().collect()
}
