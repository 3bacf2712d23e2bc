//! `[stars]`.

use backlot_timeline::compiled::air::StarsTrack;

use super::{SEED, number, seed};
use crate::read::Reader;
use crate::schema::{Kind, Literal, Property};

pub(crate) const STARS: &[Property] = &[
    Property::new("count", Kind::Integer, "Over the whole sky.")
        .range(0.0, StarsTrack::MOST as f64)
        .default(Literal::Number(16000.0)),
    Property::new("brightness", Kind::Number, "In the picture, whatever the exposure. A bright sky hides them.")
        .keyed()
        .at_least(0.0)
        .default(Literal::Number(1.0)),
    Property::new("twinkle", Kind::Number, "How deeply they flicker.")
        .keyed()
        .range(0.0, 1.0)
        .default(Literal::Number(0.4)),
    Property::new(
        "depth",
        Kind::Number,
        "How far the field reaches. A camera that moves a part of this sees parallax.",
    )
    .unit("m")
    .at_least(0.001)
    .default(Literal::Number(100_000.0)),
    Property::new("rotation", Kind::Vec3, "Pitch, yaw and roll of the whole field.")
        .keyed()
        .unit("°")
        .default(Literal::Vector(&[0.0; 3])),
    SEED,
];

pub(super) fn read(stars: &Reader) -> Option<StarsTrack> {
    Some(StarsTrack {
        count: stars.get("count").index()? as u32,
        seed: seed(stars)?,
        brightness: stars.get("brightness").curve()?,
        twinkle: stars.get("twinkle").curve()?,
        depth: number(stars, "depth")?,
        rotation: stars.get("rotation").curve()?,
    })
}
