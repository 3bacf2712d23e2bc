//! `[decals.NAME]`.

use backlot_timeline::compiled::air::DecalTrack;

use crate::read::Reader;
use crate::schema::{FileKind, Kind, Literal, Property};

pub(super) const DECAL: &[Property] = &[
    Property::new("image", Kind::File(FileKind::Image), "What it paints. A ragged blot if left out."),
    Property::new("position", Kind::Vec3, "The centre of its box.")
        .keyed()
        .unit("m")
        .default(Literal::Vector(&[0.0; 3])),
    Property::new("rotation", Kind::Vec3, "Pitch, yaw and roll. It paints down its -Y; a pitch of 90 suits a wall.")
        .keyed()
        .unit("°")
        .default(Literal::Vector(&[0.0; 3])),
    Property::new("scale", Kind::Scale, "The image's width, the box's depth and the image's height.")
        .keyed()
        .unit("m")
        .default(Literal::Number(1.0)),
    Property::new("color", Kind::Color, "Multiplies the image.").keyed().default(Literal::Vector(&[1.0; 3])),
    Property::new("opacity", Kind::Number, "Multiplies the image's alpha.")
        .keyed()
        .range(0.0, 1.0)
        .default(Literal::Number(1.0)),
    Property::new("glow", Kind::Number, "Multiplies its colour to give the radiance that it emits.")
        .keyed()
        .at_least(0.0)
        .default(Literal::Number(0.0)),
];

pub(super) fn read(decal: &Reader) -> Option<DecalTrack> {
    Some(DecalTrack {
        image: decal.get("image").image().map(Into::into),
        position: decal.get("position").curve()?,
        rotation: decal.get("rotation").curve()?,
        scale: decal.get("scale").curve()?,
        color: decal.get("color").curve()?,
        opacity: decal.get("opacity").curve()?,
        glow: decal.get("glow").curve()?,
    })
}
