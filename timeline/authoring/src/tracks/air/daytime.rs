//! The keys of `[sky]` that an atmosphere has.

use backlot_timeline::compiled::air::DaytimeTrack;

use crate::Problem;
use crate::read::Reader;
use crate::schema::{Kind, Literal, Property};

pub(crate) const HAZE: Property =
    Property::new("haze", Kind::Number, "An atmosphere's dust: 1 is a clear day, 10 a dull one.")
        .keyed()
        .range(0.0, DaytimeTrack::HAZIEST as f64)
        .default(Literal::Number(1.0));

pub(crate) const NIGHT: Property =
    Property::new("night", Kind::Color, "An atmosphere's radiance once the sun has gone.")
        .keyed()
        .default(Literal::Vector(&[0.0002, 0.0004, 0.001]));

pub(crate) const DISC: Property =
    Property::new("disc", Kind::Number, "How wide an atmosphere's sun is drawn. Ours is 0.53.")
        .keyed()
        .unit("°")
        .range(0.0, 30.0)
        .default(Literal::Number(1.0));

pub(crate) const USED: &[&str] = &["kind", "intensity", "ground", "haze", "night", "disc"];

pub(crate) fn read(sky: &Reader) -> Option<DaytimeTrack> {
    Some(DaytimeTrack {
        disc: sky.get("disc").curve()?,
        haze: sky.get("haze").curve()?,
        ground: sky.get("ground").curve()?,
        night: sky.get("night").curve()?,
        intensity: sky.get("intensity").curve()?,
    })
}

pub(super) fn warn_if_sunless(top: &Reader) {
    let (kind, mut lights) = (top.get("sky").get("kind"), top.get("lights").entries());
    let may_be_sun = |light: &Reader| light.get("kind").text().is_none_or(|kind| kind == "sun");
    if kind.text() == Some("atmosphere") && !top.get("cutscenes").is_set() && !lights.any(|(_, it)| may_be_sun(&it)) {
        let problem = Problem::warning("the atmosphere has no sun, so it is always night");
        kind.report(problem.with_help("add a light with `kind = \"sun\"`"));
    }
}
