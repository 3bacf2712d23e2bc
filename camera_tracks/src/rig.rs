//! What carries the camera.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::trail::Trail;
use crate::{Curve, Error, Lag, Rail, Stage, Target, Travel, euler_degrees};

/// A base, with a crane on it or not, standing in the world or riding on a subject.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rig {
    pub base: Base,
    pub crane: Option<Crane>,
    /// The subject in whose space the base, the crane and a keyed rotation are.
    pub mount: Option<usize>,
}

/// What moves the camera, or the crane under it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Base {
    Position(Curve<Vec3>),
    Dolly(Dolly),
    Follow(Follow),
    Orbit(Orbit),
}

impl Default for Base {
    fn default() -> Self {
        Self::Position(Curve::default())
    }
}

/// A rail and the timing of a move along it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Dolly {
    pub rail: Rail,
    pub travel: Travel,
}

impl Dolly {
    /// `travel` is one that was made for this `rail`.
    pub fn new(rail: Rail, travel: Travel) -> Self {
        Self { rail, travel }
    }

    /// The place on the rail at a time.
    pub fn position(&self, seconds: f64) -> Vec3 {
        self.rail.position(self.travel.distance(seconds))
    }

    /// The way to the place `lead` metres further on, as if the rail carried straight on past its end.
    pub(crate) fn ahead(&self, seconds: f64, lead: f32) -> Option<Vec3> {
        let here = self.travel.distance(seconds);
        let there = here + f64::from(lead);
        let chord = (lead > 0.0).then(|| {
            let chord = (self.rail.exact_position(there) - self.rail.exact_position(here)).as_vec3();
            let beyond = if self.rail.is_closed() { 0.0 } else { (there - self.rail.length()).max(0.0) };
            chord + self.rail.direction(there).unwrap_or_default() * beyond as f32
        });
        chord.and_then(Vec3::try_normalize).or_else(|| self.rail.direction(here))
    }
}

/// Keeps its place beside a moving target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Follow {
    pub target: Target,
    /// Metres from the target to the camera.
    pub offset: Curve<Vec3>,
    /// The offset turns with the target's heading, but never tilts.
    pub turns: bool,
    pub lag: Lag,
}

/// Circles a target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Orbit {
    pub target: Target,
    /// Metres from the target.
    pub radius: Curve<f32>,
    /// Degrees about +Y, from the target's +Z side.
    pub angle: Curve<f32>,
    /// Degrees above the target.
    pub elevation: Curve<f32>,
    /// Of the centre; the circling itself is exact.
    pub lag: Lag,
}

/// An arm that pivots above the base, with the camera at its tip.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Crane {
    /// Metres from the base up to the pivot.
    pub height: Curve<f32>,
    /// Metres from the pivot to the camera.
    pub length: Curve<f32>,
    /// Degrees about +Y. At 0 the arm points down -Z.
    pub swing: Curve<f32>,
    /// Degrees above level.
    pub boom: Curve<f32>,
}

/// Where a rig holds the camera.
#[derive(Clone, Copy)]
pub(crate) struct Head {
    pub position: Vec3,
    /// The mount's.
    pub rotation: Quat,
    /// The rail's, in degrees.
    pub roll: f32,
}

impl Rig {
    /// `None` unless the base rides a rail.
    pub fn dolly(&self) -> Option<&Dolly> {
        match &self.base {
            Base::Dolly(dolly) => Some(dolly),
            _ => None,
        }
    }

    pub(crate) fn trail(&self, duration: f64, stage: &dyn Stage) -> Trail<Vec3> {
        match &self.base {
            Base::Follow(follow) => follow.lag.trail(duration, |at| follow.position(at, stage)),
            Base::Orbit(orbit) => orbit.lag.trail(duration, |at| orbit.centre(at, stage)),
            Base::Position(_) | Base::Dolly(_) => Trail::default(),
        }
    }

    pub(crate) fn head(&self, seconds: f64, trail: &Trail<Vec3>, stage: &dyn Stage) -> Head {
        let (base, roll) = match &self.base {
            Base::Position(curve) => (curve.sample(seconds), 0.0),
            Base::Dolly(Dolly { rail, travel }) => {
                let distance = travel.distance(seconds);
                (rail.position(distance), rail.roll(distance))
            }
            Base::Follow(follow) => (trail.sample(seconds).unwrap_or_else(|| follow.position(seconds, stage)), 0.0),
            Base::Orbit(orbit) => {
                let turn = euler_degrees(Vec3::new(-orbit.elevation.sample(seconds), orbit.angle.sample(seconds), 0.0));
                let centre = trail.sample(seconds).unwrap_or_else(|| orbit.centre(seconds, stage));
                (centre + turn * Vec3::Z * orbit.radius.sample(seconds), 0.0)
            }
        };
        let position = self.crane.as_ref().map_or(base, |crane| base + crane.reach(seconds));
        match self.mount.map(|mount| stage.subject(mount, seconds)) {
            Some(mount) => {
                Head { position: mount.position + mount.rotation * position, rotation: mount.rotation, roll }
            }
            None => Head { position, rotation: Quat::IDENTITY, roll },
        }
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        if let Some(Crane { height, length, swing, boom }) = &self.crane {
            [height, length, swing, boom].into_iter().try_for_each(Curve::validate)?;
        }
        match &self.base {
            Base::Position(curve) => curve.validate(),
            Base::Dolly(_) => Ok(()),
            Base::Follow(follow) => follow.target.validate().and(follow.offset.validate()).and(follow.lag.validate()),
            Base::Orbit(Orbit { target, radius, angle, elevation, lag }) => [radius, angle, elevation]
                .into_iter()
                .try_for_each(Curve::validate)
                .and(target.validate())
                .and(lag.validate()),
        }
    }
}

impl Follow {
    /// 4 m behind the target and 1 m above, turning with it, with no lag.
    pub fn new(target: Target) -> Self {
        Self { target, offset: Vec3::new(0.0, 1.0, -4.0).into(), turns: true, lag: Lag::default() }
    }

    fn position(&self, seconds: f64, stage: &dyn Stage) -> Vec3 {
        let subject = self.target.find(seconds, stage).subject();
        // The part of a rotation that is about +Y, which stays steady while the subject bows or looks up.
        let about_up = glam::Vec4::new(0.0, subject.rotation.y, 0.0, subject.rotation.w).try_normalize();
        let turn = about_up.filter(|_| self.turns).map_or(Quat::IDENTITY, Quat::from_vec4);
        subject.position + turn * self.offset.sample(seconds)
    }
}

impl Orbit {
    /// Stands 4 m away on the target's +Z side, until `angle` is keyed.
    pub fn new(target: Target) -> Self {
        Self { target, radius: 4.0.into(), angle: Curve::default(), elevation: Curve::default(), lag: Lag::default() }
    }

    fn centre(&self, seconds: f64, stage: &dyn Stage) -> Vec3 {
        self.target.find(seconds, stage).subject().position
    }
}

impl Default for Crane {
    /// A level arm of 4 m, on a pivot 1.5 m up.
    fn default() -> Self {
        Self { height: 1.5.into(), length: 4.0.into(), swing: Curve::default(), boom: Curve::default() }
    }
}

impl Crane {
    fn reach(&self, seconds: f64) -> Vec3 {
        let turn = euler_degrees(Vec3::new(self.boom.sample(seconds), self.swing.sample(seconds), 0.0));
        Vec3::Y * self.height.sample(seconds) + turn * Vec3::NEG_Z * self.length.sample(seconds)
    }
}
