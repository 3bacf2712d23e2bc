//! Suns, points and spots.

use std::sync::Arc;

use backlot_camera_tracks::Curve;
use glam::{EulerRot, Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Cast, LightFrame, RoleFrame, Subject};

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
    pub shadows: bool,
    track: Arc<LightTrack>,
}

/// What can change about a light.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LightTrack {
    pub position: Curve<Vec3>,
    pub direction: Direction,
    pub color: Curve<Vec3>,
    pub intensity: Curve<f32>,
    pub range: Option<Curve<f32>>,
    /// Degrees from the axis. Without it, a share of the outer angle.
    pub inner_angle: Option<Curve<f32>>,
    pub outer_angle: Curve<f32>,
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
    pub fn new(name: String, kind: LightKind, shadows: bool, track: LightTrack) -> Self {
        Self { name, kind, shadows, track: Arc::new(track) }
    }

    pub(crate) fn evaluate(&self, seconds: f64, cast: &Cast, roles: &[RoleFrame]) -> LightFrame {
        let track = &*self.track;
        let position = track.position.sample(seconds);
        let rotation = match &track.direction {
            Direction::Rotation(angles) => {
                let angles = angles.sample(seconds).map(f32::to_radians);
                Quat::from_euler(EulerRot::YXZ, angles.y, angles.x, angles.z)
            }
            Direction::Point(point) => shining_along(point.sample(seconds) - position),
            Direction::Subject(subject) => shining_along(cast.locate(*subject, roles) - position),
        };
        let outer = track.outer_angle.sample(seconds).clamp(NARROWEST, 90.0);
        let inner = track.inner_angle.as_ref().map_or(outer * HOT_SPOT, |angle| angle.sample(seconds));
        LightFrame {
            position,
            rotation,
            color: track.color.sample(seconds).max(Vec3::ZERO),
            intensity: track.intensity.sample(seconds).max(0.0),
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
        let vectors = [&track.position, &track.color].into_iter().chain(direction);
        let numbers = [&track.intensity, &track.outer_angle].into_iter().chain(&track.range).chain(&track.inner_angle);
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
