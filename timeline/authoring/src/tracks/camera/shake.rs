//! Handheld shake and impacts.

use backlot_camera_tracks::{Handheld, Impact, Shake};

use super::takes::Take;
use crate::read::Reader;
use crate::schema::{Kind, Literal, Property};

const SEED: Property = Property::new("seed", Kind::Integer, "Another number gives another shake of the same kind.");

pub(super) const HANDHELD: &[Property] = &[
    Property::new("angle", Kind::Number, "The most that the camera turns.")
        .keyed()
        .unit("°")
        .range(0.0, 90.0)
        .default(Literal::Number(0.5)),
    Property::new("distance", Kind::Number, "The most that the camera moves.")
        .keyed()
        .unit("m")
        .at_least(0.0)
        .default(Literal::Number(0.01)),
    Property::new("frequency", Kind::Number, "Sways a second.")
        .unit("Hz")
        .range(0.0, 100.0)
        .above(0.0)
        .default(Literal::Number(0.5)),
    SEED.default(Literal::Number(0.0)),
];

pub(super) const IMPACT: &[Property] = &[
    Property::new("at", Kind::Time, "When it hits.").required(),
    Property::new("length", Kind::Duration, "Until the camera is still again.")
        .above(0.0)
        .default(Literal::Text("0.6s")),
    Property::new("angle", Kind::Number, "The most that the camera turns.")
        .unit("°")
        .range(0.0, 90.0)
        .default(Literal::Number(2.0)),
    Property::new("distance", Kind::Number, "The most that the camera moves.")
        .unit("m")
        .at_least(0.0)
        .default(Literal::Number(0.03)),
    Property::new("frequency", Kind::Number, "Swings a second.")
        .unit("Hz")
        .range(0.0, 100.0)
        .above(0.0)
        .default(Literal::Number(7.0)),
    SEED,
];

pub(super) fn read(take: &Take) -> Shake {
    let impacts = take.get("impacts").items().enumerate().filter_map(|(index, item)| impact(&item, index));
    let mut shake = Shake::default();
    shake.handheld = Some(take.get("handheld")).filter(Reader::is_set).as_ref().and_then(handheld);
    shake.impacts = impacts.collect();
    shake
}

fn handheld(table: &Reader) -> Option<Handheld> {
    let mut handheld = Handheld::default();
    handheld.angle = table.get("angle").curve()?;
    handheld.distance = table.get("distance").curve()?;
    handheld.frequency = table.get("frequency").number()? as f32;
    handheld.seed = table.get("seed").index()? as u32;
    Some(handheld)
}

/// With no seed, each in the list has its own.
fn impact(table: &Reader, index: usize) -> Option<Impact> {
    let number = |name| table.get(name).number().map(|number| number as f32);
    let mut impact = Impact::new(table.get("at").time()?.seconds());
    impact.length = table.get("length").time()?.seconds();
    impact.angle = number("angle")?;
    impact.distance = number("distance")?;
    impact.frequency = number("frequency")?;
    impact.seed = table.get("seed").index().unwrap_or(index) as u32;
    Some(impact)
}
