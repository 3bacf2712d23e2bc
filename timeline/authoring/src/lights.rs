//! `[lights.NAME]`.

use backlot_timeline::compiled::{Direction, LightTrack};
use backlot_timeline::{Light, LightKind, Subject};

use crate::Problem;
use crate::acting::Casting;
use crate::read::Reader;
use crate::schema::{Kind, Literal, Property, Referent};

const LIGHT: &[Property] = &[
    Property::new("kind", Kind::Choice(&["sun", "point", "spot"]), "A sun's rays are parallel; a spot has a cone.")
        .required(),
    Property::new("intensity", Kind::Number, "Lux for a sun, candela for a point or a spot.")
        .keyed()
        .at_least(0.0)
        .default(Literal::Number(1.0)),
    Property::new("color", Kind::Color, "Multiplies the intensity.").keyed().default(Literal::Vector(&[1.0; 3])),
    Property::new("position", Kind::Vec3, "Where it is. For a sun it only sets the direction toward `aim`.")
        .keyed()
        .unit("m")
        .default(Literal::Vector(&[0.0; 3])),
    Property::new(
        "aim",
        Kind::OneOf(&[Kind::Vec3, Kind::Reference(Referent::Target)]),
        "What a sun or a spot shines toward. Keys must all be points.",
    )
    .keyed()
    .unit("m")
    .default(Literal::Vector(&[0.0; 3])),
    Property::new("rotation", Kind::Vec3, "Pitch, yaw and roll, in place of `aim`. A light shines down its -Z.")
        .keyed()
        .unit("°"),
    Property::new("range", Kind::Number, "A point or a spot gives no light beyond this. No limit if left out.")
        .keyed()
        .unit("m")
        .above(0.0),
    Property::new("outer_angle", Kind::Number, "From a spot's axis to the edge of its light.")
        .keyed()
        .unit("°")
        .range(0.0, 90.0)
        .above(0.0)
        .default(Literal::Number(45.0)),
    Property::new(
        "inner_angle",
        Kind::Number,
        "From a spot's axis to where it starts to fade. Three quarters of `outer_angle` if left out.",
    )
    .keyed()
    .unit("°")
    .range(0.0, 90.0),
    Property::new("shadows", Kind::Bool, "Whether it casts shadows.").default(Literal::Bool(true)),
];

pub(crate) const PROPERTIES: &[Property] =
    &[Property::new("lights", Kind::Named(&Kind::Table(LIGHT)), "Suns, points and spots.")];

pub(crate) fn compile(top: &Reader, casting: &Casting) -> Vec<Light> {
    let light = |(name, light): (&str, Reader)| {
        let aim = light.get("aim");
        let subject = aim.text().and_then(|_| casting.target(&aim));
        light.memo(subject, || read(name, &light, subject))
    };
    top.get("lights").entries().filter_map(light).collect()
}

fn read(name: &str, light: &Reader, subject: Option<Subject>) -> Option<Light> {
    let curve = |name| light.get(name).curve();
    let track = LightTrack {
        position: light.get("position").curve().unwrap_or_default(),
        direction: direction(light, subject),
        color: light.get("color").curve().unwrap_or_default(),
        intensity: curve("intensity").unwrap_or_default(),
        range: curve("range"),
        inner_angle: curve("inner_angle"),
        outer_angle: curve("outer_angle").unwrap_or(90.0.into()),
    };
    let kind_name = light.get("kind").text()?;
    let (kind, idle): (_, &[&str]) = match kind_name {
        "sun" => (LightKind::Sun, &["range", "inner_angle", "outer_angle"]),
        "point" => (LightKind::Point, &["rotation", "inner_angle", "outer_angle"]),
        _ => (LightKind::Spot, &[]),
    };
    for name in idle.iter().filter(|name| light.get(name).is_set()) {
        light.get(name).report(Problem::warning(format!("`{name}` has no effect on a {kind_name} light")).on_key());
    }
    if kind != LightKind::Point {
        check_beam(light, kind, &track);
    }
    Some(Light::new(name.into(), kind, light.get("shadows").bool()?, track))
}

fn direction(light: &Reader, subject: Option<Subject>) -> Direction {
    let (aim, rotation) = (light.get("aim"), light.get("rotation"));
    if aim.is_set() && rotation.is_set() {
        rotation.report(Problem::error("a light has `aim` or `rotation`, not both").on_key());
    }
    for key in aim.keys().iter().filter(|key| key.value.text().is_some()) {
        let problem = Problem::error("the keys of a light's `aim` must be points");
        key.value.report(problem.with_help("to follow an actor, write `aim = \"actor\"` with no keys"));
    }
    match (subject, rotation.curve()) {
        (Some(subject), _) => Direction::Subject(subject),
        (None, Some(angles)) => Direction::Rotation(angles),
        (None, None) => Direction::Point(aim.curve().unwrap_or_default()),
    }
}

fn check_beam(light: &Reader, kind: LightKind, track: &LightTrack) {
    let (position, aim) = (light.get("position"), light.get("aim"));
    if aim.is_set() && aim.vec3().is_some() && aim.vec3() == position.vec3() {
        let problem = Problem::warning("the light aims at its own position, so it shines along -Z");
        aim.report(problem.with_help("move `position` away from `aim`"));
    }
    let inner = track.inner_angle.as_ref().and_then(|angle| angle.as_constant());
    if let (LightKind::Spot, Some(inner), Some(outer)) = (kind, inner, track.outer_angle.as_constant())
        && inner > outer
    {
        light
            .get("inner_angle")
            .warning(format!("the inner angle is wider than the outer, {outer}°, and is cut to it"));
    }
}
