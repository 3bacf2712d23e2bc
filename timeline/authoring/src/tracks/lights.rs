//! `[lights.NAME]`.

use backlot_timeline::compiled::camera::Coverage;
use backlot_timeline::compiled::{Direction, LightTrack};
use backlot_timeline::{Light, LightKind, Source, Subject};

use crate::Problem;
use crate::read::Reader;
use crate::schema::{Kind, Literal, Property, Referent};
use crate::tracks::acting::{Casting, switch};

const LIGHT: &[Property] = &[
    Property::new("kind", Kind::Choice(&["sun", "point", "spot"]), "A sun's rays are parallel; a spot has a cone."),
    Property::new("intensity", Kind::Number, "Lux for a sun, candela for a point or a spot.")
        .keyed()
        .at_least(0.0)
        .default(Literal::Number(1.0)),
    Property::new("color", Kind::Color, "Multiplies the intensity.").keyed().default(Literal::Vector(&[1.0; 3])),
    Property::new("temperature", Kind::Number, "Tints it as a glowing body: 1,900 is a flame, and 6,500 is white.")
        .keyed()
        .unit("K")
        .range(1000.0, 15_000.0),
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
    Property::new("shadows", Kind::Bool, "Whether it casts shadows.").keyed().default(Literal::Bool(true)),
    Property::new("radius", Kind::Number, "Of a point or a spot. Shadows soften with distance from what casts them.")
        .keyed()
        .unit("m")
        .range(0.0, 100.0)
        .default(Literal::Number(0.0)),
    Property::new("angle", Kind::Number, "How wide a sun looks, which softens its shadows likewise. Ours is 0.53.")
        .keyed()
        .unit("°")
        .range(0.0, 30.0)
        .default(Literal::Number(0.0)),
    Property::new(
        "mount",
        Kind::Reference(Referent::Target),
        "What carries it. `position` and `rotation` are then from there.",
    ),
    Property::new(
        "replaces",
        Kind::Reference(Referent::Target),
        "A model's own light, as `\"set/node\"`. This one is mounted there, and has its values where it gives none.",
    ),
    Property::new("shots", Kind::List(&Kind::Text), "It shines only in the shots of these names."),
    Property::new(
        "cameras",
        Kind::List(&Kind::Reference(Referent::Entry("cameras"))),
        "It shines only in the shots of these cameras, and in those that `shots` names.",
    ),
];

pub(crate) const PROPERTIES: &[Property] =
    &[Property::new("lights", Kind::Named(&Kind::Table(LIGHT)), "Suns, points and spots.")];

/// What a light depends on outside its own table.
#[derive(Clone, PartialEq)]
struct Ties {
    aim: Option<Subject>,
    mount: Option<Subject>,
    /// The model's light that it replaces, and the name of its node.
    own: Option<(backlot_assets::Light, String)>,
    shots: Option<Vec<bool>>,
}

pub(crate) fn compile(top: &Reader, casting: &Casting, coverage: &Coverage) -> Vec<Light> {
    let light = |(name, light): (&str, Reader)| {
        let (aim, mount, replaces) = (light.get("aim"), light.get("mount"), light.get("replaces"));
        if mount.is_set() && replaces.is_set() {
            mount.report(Problem::error("a light has `mount` or `replaces`, not both").on_key());
        }
        let mount = casting.target(if replaces.is_set() { &replaces } else { &mount });
        let own = if replaces.is_set() { Some(own_light(&replaces, casting, mount?)?) } else { None };
        let aim = aim.text().and_then(|_| casting.target(&aim));
        let ties = Ties { aim, mount, own, shots: shots(&light, coverage) };
        light.memo(ties.clone(), || read(name, &light, ties))
    };
    top.get("lights").entries().filter_map(light).collect()
}

fn own_light(place: &Reader, casting: &Casting, subject: Subject) -> Option<(backlot_assets::Light, String)> {
    let role = &casting.cast().roles()[subject.role];
    let lit = casting.model(subject.role).nodes.iter().filter_map(|node| Some((node.light?, &node.name)));
    let name = subject.joint.map(|joint| &role.rig().names()[joint]);
    let found = lit.clone().find(|(_, node)| Some(*node) == name);
    if found.is_none() {
        let names: Vec<_> = lit.take(8).map(|(_, node)| format!("\"{}/{node}\"", role.name())).collect();
        let help = match names.is_empty() {
            true => format!("the model of `{}` has no lights", role.name()),
            false => format!("the model has {}", names.join(", ")),
        };
        place.report(Problem::error(format!("`{}` is not a light", place.text()?)).with_help(help));
    }
    found.map(|(light, node)| (light, node.clone()))
}

/// Whether it is on in each shot, if it is kept to some.
fn shots(light: &Reader, coverage: &Coverage) -> Option<Vec<bool>> {
    let (shots, cameras) = (light.get("shots"), light.get("cameras"));
    if !shots.is_set() && !cameras.is_set() {
        return None;
    }
    let named: Vec<_> =
        light.root().get("shots").items().filter_map(|shot| Some((shot.get("name").text()?, shot))).collect();
    let start = |item: Reader| {
        let (_, shot) = &named[item.pick("shot", named.iter().map(|(name, _)| name))?];
        let at = shot.get("at").time()?;
        Some(if shot.get("clock").text()? == "action" { coverage.clock.playhead_of(at) } else { at })
    };
    let starts: Vec<_> = shots.items().filter_map(start).collect();
    let cameras: Vec<_> =
        cameras.items().filter_map(|item| item.pick("camera", &coverage.names)).map(Source::Camera).collect();
    Some(coverage.shots().iter().map(|shot| starts.contains(&shot.at) || cameras.contains(&shot.source)).collect())
}

fn read(name: &str, light: &Reader, Ties { aim, mount, own, shots }: Ties) -> Option<Light> {
    let model = own.as_ref().map(|(model, _)| *model);
    let (own_kind, cone) = match model.map(|model| model.kind) {
        None => (None, None),
        Some(backlot_assets::LightKind::Sun) => (Some("sun"), None),
        Some(backlot_assets::LightKind::Spot { inner, outer }) => {
            (Some("spot"), Some([inner, outer].map(f32::to_degrees)))
        }
        Some(_) => (Some("point"), None),
    };
    let kind_name = if light.get("kind").is_set() { light.get("kind").text() } else { own_kind };
    let curve = |name, own: Option<f32>| match own {
        Some(own) if !light.get(name).is_set() => Some(own.into()),
        _ => light.get(name).curve(),
    };
    let color = model.filter(|_| !light.get("color").is_set() && !light.get("temperature").is_set());
    let track = LightTrack {
        mount,
        position: light.get("position").curve().unwrap_or_default(),
        direction: direction(light, aim, mount.is_some()),
        color: color.map(|model| model.color.into()).or_else(|| light.get("color").curve()).unwrap_or_default(),
        intensity: curve("intensity", model.map(|model| model.intensity)).unwrap_or_default(),
        range: curve("range", model.and_then(|model| model.range)),
        inner_angle: curve("inner_angle", cone.map(|cone| cone[0])),
        outer_angle: curve("outer_angle", cone.map(|cone| cone[1])).unwrap_or(90.0.into()),
        temperature: curve("temperature", None),
        size: curve(if kind_name == Some("sun") { "angle" } else { "radius" }, None).unwrap_or_default(),
        shadows: switch(&light.get("shadows")),
        shots,
    };
    if kind_name.is_none() && !light.get("kind").is_set() && light.value()?.as_table().is_some() {
        let problem = Problem::error(format!("`lights.{name}` has no `kind`")).on_key();
        light.report(problem.with_help("write \"sun\", \"point\" or \"spot\", or name a model's light in `replaces`"));
    }
    let kind_name = kind_name?;
    let (kind, idle): (_, &[&str]) = match kind_name {
        "sun" => (LightKind::Sun, &["range", "inner_angle", "outer_angle", "radius"]),
        "point" => (LightKind::Point, &["rotation", "inner_angle", "outer_angle", "angle"]),
        _ => (LightKind::Spot, &["angle"]),
    };
    for name in idle.iter().filter(|name| light.get(name).is_set()) {
        light.get(name).report(Problem::warning(format!("`{name}` has no effect on a {kind_name} light")).on_key());
    }
    if kind != LightKind::Point {
        check_beam(light, kind, &track);
    }
    let replaces = mount.zip(own).map(|(mount, (_, node))| (mount.role, node));
    Some(Light::new(name.into(), kind, replaces, track))
}

fn direction(light: &Reader, subject: Option<Subject>, is_mounted: bool) -> Direction {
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
        (None, None) if is_mounted && !aim.is_set() => Direction::Rotation(Default::default()),
        (None, None) => Direction::Point(aim.curve().unwrap_or_default()),
    }
}

fn check_beam(light: &Reader, kind: LightKind, track: &LightTrack) {
    let (position, aim) = (light.get("position"), light.get("aim"));
    if track.mount.is_none() && aim.is_set() && aim.vec3().is_some() && aim.vec3() == position.vec3() {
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
