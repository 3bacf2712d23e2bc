//! What every key of a keyed property may hold.

use backlot_camera_tracks::Ease;

use super::{Kind, Literal, Property};

const TANGENT: Kind = Kind::OneOf(&[Kind::Choice(&["auto", "flat"]), Kind::Number, Kind::Vec3, Kind::Vec2]);

/// The kind of `value` is that of the property which the key belongs to.
pub const KEY: &[Property] = &[
    Property::new("at", Kind::Time, "When the property has this value.").required(),
    Property::new("value", Kind::OneOf(&[]), "Written as the property's constant would be.").required(),
    Property::new("ease", Kind::Choice(Ease::NAMES), "The way from this key to the next.")
        .default(Literal::Text("smooth")),
    Property::new("tangent", TANGENT, "The slope of a smooth curve at this key, in the property's units a second.")
        .default(Literal::Text("auto")),
    Property::new("in_tangent", TANGENT, "The slope on arriving, where it differs from `tangent`."),
    Property::new("out_tangent", TANGENT, "The slope on leaving, where it differs from `tangent`."),
    Property::new(
        "in_weight",
        Kind::Number,
        "How far back the slope reaches, as a share of the time from the key before. A third if left out.",
    )
    .range(0.0, 1.0),
    Property::new(
        "out_weight",
        Kind::Number,
        "How far on the slope reaches, as a share of the time to the next key. A third if left out.",
    )
    .range(0.0, 1.0),
];
