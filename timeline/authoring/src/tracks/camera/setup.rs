//! Everything that a camera, or one take of it, may say.

use backlot_camera_tracks::{Framing, Setup};

use super::subjects::{SUBJECT, Subjects, TARGET};
use super::takes::Take;
use super::{CLOCK, aim, optics, rail, rig, shake};
use crate::schema::{Kind, Literal, Property};

pub(super) const SETUP: &[Property] = &[
    Property::new("position", Kind::Vec3, "Where the camera, or its crane, stands.")
        .keyed()
        .unit("m")
        .default(Literal::Vector(&[0.0; 3])),
    Property::new("rail", Kind::Table(rail::RAIL), "In place of `position`: a path and its timing."),
    Property::new("follow", Kind::Table(rig::FOLLOW), "In place of `position`: keeps beside a target."),
    Property::new("orbit", Kind::Table(rig::ORBIT), "In place of `position`: circles a target."),
    Property::new("crane", Kind::Table(rig::CRANE), "An arm on top of the position, rail, follow or orbit."),
    Property::new(
        "mount",
        SUBJECT,
        "The camera rides on this: `position`, `rail` and `rotation` are in its space, which faces +Z.",
    ),
    Property::new("rotation", Kind::Vec3, "Pitch, yaw and roll. A camera looks down its -Z.")
        .keyed()
        .unit("°")
        .default(Literal::Vector(&[0.0; 3])),
    Property::new(
        "aim",
        TARGET,
        "In place of `rotation`: a point, an actor or a joint. Keys pan from one to the next.",
    )
    .keyed()
    .unit("m"),
    Property::new("aim_rail", Kind::Table(rail::RAIL), "In place of `aim`: a point that rides a rail of its own."),
    Property::new(
        "aim_along_rail",
        Kind::OneOf(&[Kind::Bool, Kind::Number]),
        "In place of `aim`: looks down its own rail, or at the place this much further along it.",
    )
    .unit("m")
    .at_least(0.0),
    Property::new("group", Kind::Table(aim::GROUP), "In place of `aim`: keeps several subjects in the picture."),
    Property::new("aim_offset", Kind::Vec3, "Added to what is aimed at, in world space.")
        .keyed()
        .unit("m")
        .default(Literal::Vector(&[0.0; 3])),
    Property::new(
        "screen",
        Kind::OneOf(&[Kind::Vec2, Kind::Choice(aim::PLACES)]),
        "Where the subject sits: `[0, 0]` is the top left and `[1, 1]` the bottom right. The names are on the thirds.",
    )
    .keyed()
    .range(-1.0, 2.0)
    .default(Literal::Text("center")),
    Property::new("headroom", Kind::Number, "The share of the picture's height above the top of the subject.")
        .range(-1.0, 1.0),
    rig::DAMPING,
    rig::LOOK_AHEAD,
    Property::new("roll", Kind::Number, "Tilts the horizon, on top of `rotation` and the rail's roll.")
        .keyed()
        .unit("°")
        .default(Literal::Number(0.0)),
    Property::new("focal_length", Kind::Number, "The sensor's width is fitted to the picture's.")
        .keyed()
        .unit("mm")
        .range(0.1, 100_000.0)
        .default(Literal::Number(35.0)),
    Property::new("sensor", Kind::OneOf(&[Kind::Number, Kind::Choice(optics::SENSORS)]), "Its width, or a format.")
        .unit("mm")
        .range(0.1, 1000.0)
        .default(Literal::Text("full_frame")),
    Property::new(
        "dolly_zoom",
        Kind::OneOf(&[Kind::Bool, Kind::Table(optics::DOLLY_ZOOM)]),
        "Zooms so that the subject keeps its size as the camera moves.",
    ),
    Property::new("f_stop", Kind::Number, "A lower one blurs more. With none, everything is sharp.")
        .keyed()
        .range(0.1, 1000.0),
    Property::new(
        "focus",
        TARGET,
        "What is sharp; by default, what is aimed at. Keys pull focus from one to the next.",
    )
    .keyed()
    .unit("m"),
    Property::new("focus_distance", Kind::Number, "In place of `focus`: the distance along the view.")
        .keyed()
        .unit("m")
        .above(0.0),
    Property::new("near", Kind::Number, "Nothing closer is drawn.")
        .keyed()
        .unit("m")
        .at_least(0.0001)
        .default(Literal::Number(0.1)),
    Property::new("far", Kind::Number, "Nothing further away is drawn.")
        .keyed()
        .unit("m")
        .above(0.0)
        .default(Literal::Number(1000.0)),
    Property::new("handheld", Kind::Table(shake::HANDHELD), "The drift and tremor of a camera that is carried."),
    Property::new("impacts", Kind::List(&Kind::Table(shake::IMPACT)), "Jolts that die away."),
    CLOCK,
];

/// `duration` is in seconds of the camera's own clock.
pub(super) fn read(take: &Take, subjects: &Subjects, framing: Framing, duration: f64) -> Setup {
    let mut setup = Setup::default();
    (setup.rig, setup.aim) = (rig::read(take, subjects, duration), aim::read(take, subjects, duration));
    (setup.optics, setup.shake) = (optics::read(take, subjects), shake::read(take));
    (setup.roll, setup.framing) = (take.get("roll").curve().unwrap_or_default(), framing);
    setup
}
