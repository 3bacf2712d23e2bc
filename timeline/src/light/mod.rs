//! Suns, points and spots.

mod temperature;

use std::sync::Arc;

use backlot_camera_tracks::{Curve, euler_degrees};
use glam::{EulerRot, Quat, Vec3};
use serde::{Deserialize, Serialize};

use self::temperature::black_body;
use crate::acting::Switch;
use crate::camera::Coverage;
use crate::vista::Locus;
use crate::{Cast, LightFrame, RoleFrame, Subject, Time};

/// How a light spreads: in parallel, all round, or in a cone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum LightKind {
    Sun,
    Point,
    Spot,
}

/// What stays the same about a light. The rest is in its [`LightFrame`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Light {
    pub name: String,
    pub kind: LightKind,
    /// Whether it ever casts shadows.
    pub shadows: bool,
    /// A role's index, and the name of the node whose light this one takes the place of.
    pub(crate) replaces: Option<(usize, String)>,
    track: Arc<LightTrack>,
}

/// What can change about a light.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LightTrack {
    /// What `position` and a rotation are from.
    pub mount: Option<Subject>,
    pub position: Curve<Vec3>,
    pub direction: Direction,
    pub color: Curve<Vec3>,
    pub intensity: Curve<f32>,
    pub range: Option<Curve<f32>>,
    /// Degrees from the axis. Without it, a share of the outer angle.
    pub inner_angle: Option<Curve<f32>>,
    pub outer_angle: Curve<f32>,
    /// Kelvin.
    pub temperature: Option<Curve<f32>>,
    /// Metres of a lamp's radius, or degrees across a sun.
    pub size: Curve<f32>,
    pub shadows: Switch,
    /// Whether it is on in each of the cutscene's shots. In all, without this.
    pub shots: Option<Vec<bool>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Direction {
    /// Pitch, yaw and roll in degrees.
    Rotation(Curve<Vec3>),
    Point(Curve<Vec3>),
    Subject(Subject),
}

/// The share of a spot's cone that is fully lit when it has no inner angle.
const HOT_SPOT: f32 = 0.75;
/// Degrees. A cone needs some width, whatever its curve overshoots to.
const NARROWEST: f32 = 0.01;

impl Light {
    #[doc(hidden)]
    pub fn new(name: String, kind: LightKind, replaces: Option<(usize, String)>, track: LightTrack) -> Self {
        let shadows = !track.shadows.starts_off || !track.shadows.flips.is_empty();
        Self { name, kind, shadows, replaces, track: Arc::new(track) }
    }

    /// The model's own light that this one takes the place of: an index into
    /// [`Cutscene::roles`](crate::Cutscene::roles), and the name of its node.
    pub fn replaces(&self) -> Option<(usize, &str)> {
        self.replaces.as_ref().map(|(role, node)| (*role, node.as_str()))
    }

    /// The share of it that the shot at the playhead has.
    pub(crate) fn presence(&self, coverage: &Coverage, playhead: Time) -> f32 {
        let is_in = |shots: &[bool], shot: usize| shots.get(shot) == Some(&true);
        self.track.shots.as_ref().map_or(1.0, |shots| coverage.share_of(playhead, |shot| is_in(shots, shot)))
    }

    /// A model's light goes out when its node is hidden.
    fn is_hidden(&self, cast: &Cast, roles: &[RoleFrame]) -> bool {
        self.track.mount.filter(|_| self.replaces.is_some()).is_some_and(|Subject { role, joint }| {
            let mut line = std::iter::successors(joint, |&joint| cast.roles()[role].rig().parents()[joint]);
            !roles[role].visible || line.any(|joint| roles[role].hidden[joint])
        })
    }

    pub(crate) fn evaluate(&self, time: Time, cast: &Cast, roles: &[RoleFrame]) -> LightFrame {
        let (track, seconds) = (&*self.track, time.seconds());
        let mount = Locus::of(track.mount, cast, roles);
        let position = mount.point(track.position.sample(seconds));
        let rotation = match &track.direction {
            Direction::Rotation(angles) => mount.rotation * euler_degrees(angles.sample(seconds)),
            Direction::Point(point) => shining_along(point.sample(seconds) - position),
            Direction::Subject(subject) => shining_along(cast.locate(*subject, roles) - position),
        };
        let glow = track.temperature.as_ref().map_or(Vec3::ONE, |kelvin| black_body(kelvin.sample(seconds)));
        let size = track.size.sample(seconds).max(0.0);
        let outer = track.outer_angle.sample(seconds).clamp(NARROWEST, 90.0);
        let inner = track.inner_angle.as_ref().map_or(outer * HOT_SPOT, |angle| angle.sample(seconds));
        LightFrame {
            position,
            rotation,
            color: track.color.sample(seconds).max(Vec3::ZERO) * glow,
            intensity: if self.is_hidden(cast, roles) { 0.0 } else { track.intensity.sample(seconds).max(0.0) },
            radius: if self.kind == LightKind::Sun { (size.min(90.0) / 2.0).to_radians() } else { size },
            shadows: track.shadows.at(time),
            range: track.range.as_ref().map(|range| range.sample(seconds).max(0.0)),
            inner_angle: inner.max(0.0).min(outer).to_radians(),
            outer_angle: outer.to_radians(),
        }
    }

    pub(crate) fn validate(&self, cast: &Cast) -> Result<(), String> {
        let track = &*self.track;
        let direction = match &track.direction {
            Direction::Rotation(curve) | Direction::Point(curve) => Some(curve),
            Direction::Subject(subject) if cast.contains(*subject) => None,
            Direction::Subject(_) => return Err("a light aims at a role or joint that does not exist".into()),
        };
        let is_carried = track.mount.is_none_or(|mount| cast.contains(mount));
        if !is_carried || self.replaces().is_some_and(|(role, _)| role >= cast.roles().len()) {
            return Err("a light is on a role or joint that does not exist".into());
        }
        let vectors = [&track.position, &track.color].into_iter().chain(direction);
        let optional = [&track.range, &track.inner_angle, &track.temperature].into_iter().flatten();
        let numbers = [&track.intensity, &track.outer_angle, &track.size].into_iter().chain(optional);
        let mut checks = vectors.map(Curve::validate).chain(numbers.map(Curve::validate));
        checks.try_for_each(|check| check.map_err(|error| format!("light `{}`: {error}", self.name)))
    }
}

/// The turn with no roll that points -Z along `direction`; no turn when that has no length.
fn shining_along(direction: Vec3) -> Quat {
    let Some(forward) = direction.try_normalize() else { return Quat::IDENTITY };
    let level = forward.x.hypot(forward.z);
    let yaw = if level > 0.0 { (-forward.x).atan2(-forward.z) } else { 0.0 };
    Quat::from_euler(EulerRot::YXZ, yaw, forward.y.atan2(level), 0.0)
}
