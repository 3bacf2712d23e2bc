//! Lights a conversation: the sun if it reaches the actors or else a key lamp, and a fill from the other side.

use glam::Vec3;

use super::blocking::{middle, tallest, turned};
use super::coverage::Crew;
use super::rounded;
use crate::Value;
use crate::starter::location::Location;

/// Lux on the actors. With π, white is exactly white.
const KEY: f32 = 2.6;
const FILL: f32 = 0.9;

pub(super) fn lights(location: Option<&Location>, crew: &Crew) -> Value {
    let height = tallest(crew.company);
    let centre = middle(crew.company) + Vec3::Y * 0.7 * height;
    let toward =
        |side: f32, up: f32| turned(crew.front, side) * up.to_radians().cos() + Vec3::Y * up.to_radians().sin();
    let reaches = |from: Vec3| {
        location.is_none_or(|location| crew.company.iter().all(|performer| location.is_clear(performer.face(), from)))
    };
    let lamp = |side: f32, lux: f32, color: &str, shadows: bool| {
        let places =
            [2.6, 2.0, 1.5, 1.0].into_iter().flat_map(|reach| [32.0, 15.0].map(|up| toward(side, up) * reach * height));
        // Short of a wall, which it would burn.
        let place =
            places.into_iter().find(|way| reaches(centre + *way * 1.3)).unwrap_or(toward(0.0, 10.0) * 0.7 * height);
        Value::table([
            ("kind", "point".into()),
            ("intensity", ((lux * place.length_squared() * 10.0).round().max(1.0) / 10.0).into()),
            ("color", color.into()),
            ("position", rounded(centre + place).into()),
            ("shadows", shadows.into()),
        ])
    };
    let mut suns = [-35.0, 35.0, -60.0, 60.0, 0.0]
        .into_iter()
        .flat_map(|side| [40.0, 55.0, 70.0].map(|up| (side, toward(side, up))));
    let open = suns.find(|(_, way)| reaches(centre + *way * 1e4));
    let (side, way) = open.unwrap_or((-35.0, toward(-35.0, 40.0)));
    let sun = Value::table([
        ("kind", "sun".into()),
        ("intensity", KEY.into()),
        ("color", "#fff2e0".into()),
        ("position", rounded(centre + way * 4.0 * height).into()),
        ("aim", rounded(centre).into()),
    ]);
    let key = open.is_none().then(|| ("key", lamp(side, 0.8 * KEY, "#ffeedd", true)));
    let fill = ("fill", lamp(if side > 0.0 { -50.0 } else { 50.0 }, FILL, "#e4ecff", false));
    Value::table([("sun", sun)].into_iter().chain(key).chain([fill]))
}
