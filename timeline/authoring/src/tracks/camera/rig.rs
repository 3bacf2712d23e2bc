//! What carries a camera: a position, a rail, a follow or an orbit, with a crane or a mount.

use backlot_camera_tracks::{Base, Crane, Follow, Lag, Orbit, Rig};

use super::rail;
use super::subjects::{Purpose, Subjects, TARGET};
use super::takes::Take;
use crate::Problem;
use crate::read::Reader;
use crate::schema::{Kind, Literal, Property};

/// A camera has one of these.
pub(super) const BASES: &[&str] = &["position", "rail", "follow", "orbit"];

pub(super) const DAMPING: Property =
    Property::new("damping", Kind::Number, "How long it trails a subject that moves steadily.")
        .keyed()
        .unit("s")
        .range(0.0, 60.0)
        .default(Literal::Number(0.0));
pub(super) const LOOK_AHEAD: Property =
    Property::new("look_ahead", Kind::Number, "It tracks where the subject will be this much later.")
        .keyed()
        .unit("s")
        .range(0.0, 60.0)
        .default(Literal::Number(0.0));

pub(super) const FOLLOW: &[Property] = &[
    Property::new("target", TARGET, "What the camera keeps beside, and aims at unless told otherwise.")
        .keyed()
        .required(),
    Property::new("offset", Kind::Vec3, "From the target to the camera. An actor faces +Z.")
        .keyed()
        .unit("m")
        .default(Literal::Vector(&[0.0, 1.0, -4.0])),
    Property::new("turn", Kind::Bool, "The offset turns with the target's heading.").default(Literal::Bool(true)),
    DAMPING,
    LOOK_AHEAD,
];

pub(super) const ORBIT: &[Property] = &[
    Property::new("target", TARGET, "What the camera circles, and aims at unless told otherwise.").keyed().required(),
    Property::new("radius", Kind::Number, "From the target to the camera.")
        .keyed()
        .unit("m")
        .at_least(0.0)
        .default(Literal::Number(4.0)),
    Property::new("angle", Kind::Number, "About +Y, from the target's +Z side. 0 to 720 goes round twice.")
        .keyed()
        .unit("°")
        .default(Literal::Number(0.0)),
    Property::new("elevation", Kind::Number, "Above the target.").keyed().unit("°").default(Literal::Number(0.0)),
    DAMPING,
    LOOK_AHEAD,
];

pub(super) const CRANE: &[Property] = &[
    Property::new("height", Kind::Number, "From the base up to the arm's pivot.")
        .keyed()
        .unit("m")
        .default(Literal::Number(1.5)),
    Property::new("length", Kind::Number, "From the pivot to the camera.")
        .keyed()
        .unit("m")
        .at_least(0.0)
        .default(Literal::Number(4.0)),
    Property::new("swing", Kind::Number, "About +Y. At 0 the arm points down -Z.")
        .keyed()
        .unit("°")
        .default(Literal::Number(0.0)),
    Property::new("boom", Kind::Number, "The arm's angle above level.").keyed().unit("°").default(Literal::Number(0.0)),
];

pub(super) fn read(take: &Take, subjects: &Subjects, duration: f64) -> Rig {
    let (chosen, mount, crane) = (take.one_of(BASES), take.get("mount"), take.get("crane"));
    let base = chosen.and_then(|name| {
        let table = take.get(name);
        match name {
            "rail" => rail::dolly(&table, duration).map(Base::Dolly),
            "follow" => follow(&table, subjects).map(Base::Follow),
            "orbit" => orbit(&table, subjects).map(Base::Orbit),
            _ => table.curve().map(Base::Position),
        }
    });
    if let Some(name @ ("follow" | "orbit")) = chosen.filter(|_| mount.is_set()) {
        mount.report(Problem::error(format!("a camera has `{name}` or `mount`, not both")).on_key());
    }
    let mut rig = Rig::default();
    rig.base = base.unwrap_or_default();
    rig.crane = crane.is_set().then(|| arm(&crane));
    rig.mount = subjects.subject(&mount, Purpose::Mount);
    rig
}

pub(super) fn lag<'a>(get: impl Fn(&str) -> Reader<'a>) -> Lag {
    let mut lag = Lag::default();
    [lag.damping, lag.look_ahead] = ["damping", "look_ahead"].map(|name| get(name).curve().unwrap_or_default());
    lag
}

fn arm(table: &Reader) -> Crane {
    let mut crane = Crane::default();
    [crane.height, crane.length, crane.swing, crane.boom] =
        ["height", "length", "swing", "boom"].map(|name| table.get(name).curve().unwrap_or_default());
    crane
}

fn follow(table: &Reader, subjects: &Subjects) -> Option<Follow> {
    let mut follow = Follow::new(subjects.target(&table.get("target"), Purpose::Follow)?);
    follow.offset = table.get("offset").curve()?;
    follow.turns = table.get("turn").bool()?;
    follow.lag = lag(|name| table.get(name));
    Some(follow)
}

fn orbit(table: &Reader, subjects: &Subjects) -> Option<Orbit> {
    let mut orbit = Orbit::new(subjects.target(&table.get("target"), Purpose::Aim)?);
    orbit.radius = table.get("radius").curve()?;
    orbit.angle = table.get("angle").curve()?;
    orbit.elevation = table.get("elevation").curve()?;
    orbit.lag = lag(|name| table.get(name));
    Some(orbit)
}
