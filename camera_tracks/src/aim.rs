//! Which way the camera looks.

use glam::{Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::horizon::{heading, pitch, unwound};
use crate::rig::Head;
use crate::{Curve, Error, Lag, Rig, Stage, Target};

/// Radians of pitch beyond which an off-centre subject and a level horizon cannot both be had. The subject wins.
const STEEPEST_LEVEL: f32 = 1.15;

/// Which way a camera looks: by keyed angles, or at something.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Aim {
    /// Pitch, yaw and roll in degrees. Each is keyed as a number, so 0 to 720 turns twice.
    Rotation(Curve<Vec3>),
    Tracking(Box<Tracking>),
}

impl Default for Aim {
    fn default() -> Self {
        Self::Rotation(Curve::default())
    }
}

impl Aim {
    /// Holds a target in the centre of the picture.
    pub fn at(target: Target) -> Self {
        Tracking::new(Sight::Target(target)).into()
    }

    /// `None` for a keyed rotation.
    pub fn tracking(&self) -> Option<&Tracking> {
        match self {
            Self::Rotation(_) => None,
            Self::Tracking(tracking) => Some(tracking),
        }
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        match self {
            Self::Rotation(curve) => curve.validate(),
            Self::Tracking(tracking) => {
                tracking.sight.target().map_or(Ok(()), Target::validate)?;
                tracking.offset.validate().and(tracking.screen.validate()).and(tracking.lag.validate())
            }
        }
    }
}

impl From<Tracking> for Aim {
    fn from(tracking: Tracking) -> Self {
        Self::Tracking(Box::new(tracking))
    }
}

/// Keeps something at a place in the picture, with a level horizon.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tracking {
    pub sight: Sight,
    /// Metres added to a target, in world space.
    pub offset: Curve<Vec3>,
    /// From (0, 0) at the picture's top left to (1, 1) at its bottom right.
    pub screen: Curve<Vec2>,
    pub lag: Lag,
}

/// What a camera keeps in view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Sight {
    Target(Target),
    /// At the place this many metres further along the camera's own rail. 0 is the rail's direction.
    AlongRail(f32),
}

impl Sight {
    /// `None` when looking along the rail.
    pub fn target(&self) -> Option<&Target> {
        match self {
            Self::Target(target) => Some(target),
            Self::AlongRail(_) => None,
        }
    }
}

impl Tracking {
    /// Centred, with no lag.
    pub fn new(sight: Sight) -> Self {
        Self { sight, offset: Curve::default(), screen: Vec2::splat(0.5).into(), lag: Lag::default() }
    }

    /// What the lag acts on: the target's position, or the direction along the rail.
    ///
    /// A change of target is a pan at an even rate, however far away each target is. `pans` settles which way round
    /// each one goes, which could otherwise change part way.
    pub(crate) fn live(&self, seconds: f64, head: Head, rig: &Rig, pans: &[f32], stage: &dyn Stage) -> Vec3 {
        let target = match &self.sight {
            Sight::Target(target) => target,
            Sight::AlongRail(lead) => {
                return head.rotation
                    * rig.dolly().and_then(|dolly| dolly.ahead(seconds, *lead)).unwrap_or(Vec3::NEG_Z);
            }
        };
        let (found, offset) = (target.find(seconds, stage), self.offset.sample(seconds));
        let Some(change) = found.change else { return found.from.position + offset };
        let [from, to] = [found.from, change.to].map(|subject| subject.position + offset - head.position);
        let pan = unwound(heading(to) - heading(from), pans.get(change.cue).copied().unwrap_or_default());
        let mix = |from: f32, to: f32| from + (to - from) * change.share;
        let turn = Quat::from_rotation_y(heading(from) + pan * change.share)
            * Quat::from_rotation_x(mix(pitch(from), pitch(to)));
        head.position + turn * Vec3::NEG_Z * mix(from.length(), to.length())
    }

    /// The turn in radians from each cue's mark to the next, the short way as seen half way through.
    pub(crate) fn pans(&self, eye: impl Fn(f64) -> Vec3, stage: &dyn Stage) -> Vec<f32> {
        let Some(target @ Target::Cues(cues)) = self.sight.target() else { return Vec::new() };
        let pan = |seconds: f64| {
            let (found, origin) = (target.find(seconds, stage), eye(seconds) - self.offset.sample(seconds));
            let turn = |to: Vec3| unwound(heading(to - origin) - heading(found.from.position - origin), 0.0);
            found.change.as_ref().map_or(0.0, |change| turn(change.to.position))
        };
        cues.windows(2).map(|pair| pan((pair[0].at + pair[1].at) / 2.0)).collect()
    }

    /// The subject's offset from the picture's centre, in half picture widths, with +Y up.
    pub(crate) fn off_centre(&self, seconds: f64, aspect: f32) -> Vec2 {
        (self.screen.sample(seconds) * 2.0 - 1.0) * Vec2::new(1.0, -1.0 / aspect)
    }
}

/// The rotation that shows the world's `direction` at `on_film`, a place on the plane a metre in front of the camera.
/// Angles are in radians. Neither `twist` nor `roll` moves the subject in the picture.
pub(crate) fn compose(direction: Vec3, twist: f32, on_film: Vec2, roll: f32) -> Quat {
    let subject = Vec2::from_angle(roll).rotate(on_film).extend(-1.0);
    let (aside, above) = (subject.x.atan2(subject.y.hypot(1.0)), subject.y.atan());
    let pitch = pitch(direction);
    // Turning aside while pitched tilts the horizon. This turn about the line of sight puts it back.
    let level = -(aside.tan() * pitch.clamp(-STEEPEST_LEVEL, STEEPEST_LEVEL).tan()).clamp(-0.9, 0.9).asin();
    Quat::from_rotation_y(heading(direction))
        * Quat::from_rotation_x(pitch)
        * Quat::from_rotation_z(twist + level)
        * Quat::from_rotation_y(aside)
        * Quat::from_rotation_x(-above)
        * Quat::from_rotation_z(roll)
}
