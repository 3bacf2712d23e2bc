//! Bloom, vignette, grain and the colour table, in `[look]`.

use std::sync::Arc;

use backlot_assets::Lut;
use backlot_timeline::treatment::FilmTrack;

use super::dial;
use crate::read::Reader;
use crate::schema::{FileKind, Kind, Property};

pub(crate) const BLOOM: Property =
    dial("bloom", [0.0, 0.0, 1.0], "The share of light that the lens scatters into a glow. 0.1 is a good start.");
pub(crate) const BLOOM_SIZE: Property =
    dial("bloom_size", [0.001, 0.1, 1.0], "How far the glow reaches, as a share of the picture's height.");
pub(crate) const BLOOM_THRESHOLD: Property =
    dial("bloom_threshold", [0.0, 0.0, 1e4], "Only light above this glows. 1 is about white.");
pub(crate) const VIGNETTE: Property = dial("vignette", [0.0, 0.0, 1.0], "The share of light that the corners lose.");
pub(crate) const VIGNETTE_START: Property =
    dial("vignette_start", [0.0, 0.25, 0.99], "The share of the way to the corners at which the darkening starts.");
pub(crate) const GRAIN: Property = dial("grain", [0.0, 0.0, 4.0], "Film grain. 0.2 is fine, and 1 is coarse stock.");
pub(crate) const GRAIN_SIZE: Property =
    dial("grain_size", [0.1, 1.5, 64.0], "A grain's width, in a picture 1,080 high.").unit("px");
pub(crate) const LUT: Property =
    Property::new("lut", Kind::File(FileKind::Lut), "A `.cube` table that grades the picture's sRGB colours.");
pub(crate) const LUT_STRENGTH: Property = dial("lut_strength", [0.0, 1.0, 1.0], "How much of the grade shows.");

pub(super) fn read(look: &Reader) -> Option<FilmTrack> {
    let is_used = ["bloom", "vignette", "grain", "lut"].iter().any(|name| look.get(name).is_set());
    is_used.then(|| FilmTrack::read(look))
}

pub(super) fn lut(look: &Reader) -> Option<Arc<str>> {
    let place = look.get("lut");
    place.memo((), || {
        let file = place.file()?;
        Lut::load(&file.path).map(|_| file.relative.into()).map_err(|error| place.error(error.to_string())).ok()
    })
}
