//! `[fog]`.

use backlot_timeline::compiled::air::FogTrack;

use crate::read::Reader;
use crate::schema::{Kind, Literal, Property};

pub(crate) const FOG: &[Property] = &[
    Property::new("density", Kind::Number, "The share of light that a metre of it stops, at `height`.")
        .keyed()
        .unit("1/m")
        .at_least(0.0)
        .default(Literal::Number(0.01)),
    Property::new("height", Kind::Number, "Where it has that density.").keyed().unit("m").default(Literal::Number(0.0)),
    Property::new("falloff", Kind::Number, "The climb over which it thins to 37%.")
        .keyed()
        .unit("m")
        .above(0.0)
        .default(Literal::Number(15.0)),
    Property::new("color", Kind::Color, "The share that it scatters of the sky's and the lights' light.")
        .keyed()
        .default(Literal::Vector(&[1.0; 3])),
    Property::new("glow", Kind::Color, "Radiance of its own, for fog of a set colour whatever the light.")
        .keyed()
        .default(Literal::Vector(&[0.0; 3])),
    Property::new(
        "forward",
        Kind::Number,
        "How much brighter it is toward a light. At 0 it is the same from all sides.",
    )
    .keyed()
    .range(-0.95, 0.95)
    .default(Literal::Number(0.5)),
    Property::new("scattering", Kind::Number, "Multiplies the lights' part, for strong shafts in thin fog.")
        .keyed()
        .at_least(0.0)
        .default(Literal::Number(1.0)),
    Property::new("shafts", Kind::Bool, "Whether lamps and shadows show in it. Without, the sun lights it everywhere.")
        .default(Literal::Bool(true)),
];

pub(super) fn read(fog: &Reader) -> Option<FogTrack> {
    Some(FogTrack {
        density: fog.get("density").curve()?,
        height: fog.get("height").curve()?,
        falloff: fog.get("falloff").curve()?,
        color: fog.get("color").curve()?,
        glow: fog.get("glow").curve()?,
        forward: fog.get("forward").curve()?,
        scattering: fog.get("scattering").curve()?,
        shafts: fog.get("shafts").bool()?,
    })
}
