//! `cel`, of the whole look or of one role.

use backlot_timeline::treatment::CelTrack;

use super::dial;
use crate::read::Reader;
use crate::schema::{Kind, Literal, Property};

const fn color(name: &'static str, default: &'static [f64; 3], help: &'static str) -> Property {
    Property::new(name, Kind::Color, help).keyed().default(Literal::Vector(default))
}

const KEYS: &[Property] = &[
    dial("weight", [0.0, 1.0, 1.0], "0 is physical shading with no outline."),
    dial("bands", [2.0, 3.0, 16.0], "How many tones each light gives, the unlit one included."),
    dial("softness", [0.0, 0.03, 1.0], "The share of a band over which it turns into the next."),
    dial("specular", [0.0, 0.5, 100.0], "The brightness of the highlight, as a share of the light."),
    dial("specular_size", [0.0, 0.12, 1.0], "The highlight's size. On a rough material it is larger and fainter."),
    dial("rim", [0.0, 0.4, 100.0], "The brightness of the lit edge, as a share of the light."),
    dial("rim_width", [0.0, 0.3, 1.0], "How far in from the edge the rim reaches."),
    color("rim_color", &[1.0; 3], "Tints the rim."),
    dial("fill", [0.0, 0.15, 100.0], "The share of each light that reaches its shadows."),
    color("fill_color", &[0.6, 0.7, 1.0], "Tints the fill."),
    dial("outline", [0.0, 3.0, 64.0], "The outline's width, in a picture 1,080 high. 0 is none.").unit("px"),
    color("outline_color", &[0.01; 3], "The outline's colour, whatever the light.").range(0.0, 1.0),
];

pub(crate) const CEL: Property = Property::new("cel", Kind::Table(KEYS), "Cel shading, with outlines.");

pub(super) fn read(cel: &Reader) -> Option<CelTrack> {
    cel.is_set().then(|| CelTrack::read(cel))
}
