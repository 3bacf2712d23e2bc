//! Which way a camera looks, and where its subject sits in the picture.

use backlot_camera_tracks::{Aim, Curve, Key, Sight, Tangent, Target, Tracking};
use glam::{Vec2, Vec3};

use super::subjects::{Purpose, SUBJECT, Subjects};
use super::takes::Take;
use super::{rail, rig};
use crate::Problem;
use crate::read::{KeyReader, Reader};
use crate::schema::{Kind, Literal, Property};

/// A camera has one of these.
pub(super) const AIMS: &[&str] = &["aim", "aim_rail", "aim_along_rail", "group", "rotation"];
/// These need something to be tracked.
const OF_TRACKING: &[&str] = &["aim_offset", "screen", "headroom", "damping", "look_ahead"];

/// Row by row, on the lines of thirds.
pub(super) const PLACES: &[&str] =
    &["upper_left", "upper", "upper_right", "left", "center", "right", "lower_left", "lower", "lower_right"];

pub(super) const GROUP: &[Property] = &[
    Property::new("subjects", Kind::List(&SUBJECT), "The actors and joints to keep in the picture.").required(),
    Property::new("fill", Kind::Number, "The share of the picture that they span.")
        .keyed()
        .range(0.05, 2.0)
        .default(Literal::Number(0.8)),
    Property::new(
        "by",
        Kind::Choice(&["zoom", "move", "aim"]),
        "Fits them by focal length, by moving along the line of sight, or only aims at their middle.",
    )
    .default(Literal::Text("zoom")),
    Property::new(
        "radius",
        Kind::Number,
        "The room kept around each, in its model's units. From the model's size if left out.",
    )
    .unit("m")
    .at_least(0.0),
];

/// The property that says what is tracked. A follow or an orbit looks at its own target unless told otherwise.
pub(super) fn source<'a>(take: &Take<'a>) -> Option<(&'static str, Reader<'a>)> {
    let chosen = take.one_of(AIMS).map(|name| (name, take.get(name)));
    let rig = || ["follow", "orbit"].map(|name| take.get(name)).into_iter().find(Reader::is_set);
    chosen.or_else(|| Some(("aim", rig()?.get("target"))))
}

pub(super) fn read(take: &Take, subjects: &Subjects, duration: f64) -> Aim {
    let Some((name, written)) = source(take).filter(|(name, _)| *name != "rotation") else {
        take.idle(OF_TRACKING, "on a camera that aims at nothing");
        let rotation = take.get("rotation");
        // An actor faces +Z and a camera -Z.
        let forwards = (take.get("mount").is_set() && !rotation.is_set()).then(|| (Vec3::Y * 180.0).into());
        return Aim::Rotation(forwards.or_else(|| rotation.curve()).unwrap_or_default());
    };
    let headroom = take.get("headroom").number().filter(|_| name == "aim").map(|share| share as f32);
    if name != "aim" {
        take.idle(&["headroom"], &format!("with `{name}`"));
    }
    let sight = match name {
        "aim_rail" => rail::dolly(&written, duration).map(|dolly| Sight::Target(Target::Rail(Box::new(dolly)))),
        "aim_along_rail" => along_rail(take, &written),
        "group" => group(&written, subjects).map(Sight::Target),
        _ => subjects
            .target(&written, if headroom.is_some() { Purpose::Headroom } else { Purpose::Aim })
            .map(Sight::Target),
    };
    let tracking = |sight| {
        let mut tracking = Tracking::new(sight);
        tracking.offset = take.get("aim_offset").curve().unwrap_or_default();
        tracking.screen = screen(&take.get("screen"), headroom).unwrap_or_default();
        tracking.lag = rig::lag(|name| take.get(name));
        tracking
    };
    sight.map(tracking).map(Aim::from).unwrap_or_default()
}

fn along_rail(take: &Take, written: &Reader) -> Option<Sight> {
    if !take.get("rail").is_set() {
        written.report(Problem::error("`aim_along_rail` needs the camera to have a `rail`").on_key());
    }
    take.idle(&["aim_offset"], "with `aim_along_rail`");
    Some(Sight::AlongRail(written.number().unwrap_or_default() as f32))
}

fn group(table: &Reader, subjects: &Subjects) -> Option<Target> {
    let (list, purpose) =
        (table.get("subjects"), Purpose::Group(table.get("radius").number().map(|radius| radius as f32)));
    if list.value()?.as_list()?.is_empty() {
        list.error("a group needs at least one subject");
        return None;
    }
    let members: Vec<_> = list.items().map(|name| subjects.subject(&name, purpose)).collect();
    members.into_iter().collect::<Option<_>>().map(Target::Group)
}

/// Headroom takes the place of the height.
fn screen(written: &Reader, headroom: Option<f32>) -> Option<Curve<Vec2>> {
    let place = |value: &Reader| {
        let named = || {
            let index = PLACES.iter().position(|&name| value.text() == Some(name))?;
            Some(Vec2::new((index % 3 + 2) as f32, (index / 3 + 2) as f32) / 6.0)
        };
        value.vec2().or_else(named).map(|place| place.with_y(headroom.unwrap_or(place.y)))
    };
    if !written.is_keyed() {
        return place(written).map(Curve::constant);
    }
    let level = |mut tangent: Tangent<Vec2>| {
        tangent.slope = tangent.slope.map(|slope| if headroom.is_some() { slope.with_y(0.0) } else { slope });
        tangent
    };
    let key = |key: &KeyReader| {
        let [arrive, leave] = key.read().map_or([Tangent::AUTO; 2], |read| [read.in_tangent, read.out_tangent]);
        Some(
            Key::new(key.at.seconds(), place(&key.value)?)
                .with_ease(key.ease)
                .with_tangents(level(arrive), level(leave)),
        )
    };
    Curve::from_keys(written.keys().iter().map(key).collect::<Option<Vec<_>>>()?).ok()
}
