//! A lens over time: zooms, focus pulls, and keeping subjects at a size.

use glam::{Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::error::in_range;
use crate::{Curve, Error, Lens, Subject, Target};

/// Millimetres. An eased key can overshoot, and a subject can come too close to fit, so values are held within these.
pub(crate) const FOCAL_LENGTHS: [f32; 2] = [0.1, 100_000.0];

/// A lens over time. The default is [`Lens::default`], focused on what is aimed at.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Optics {
    /// Millimetres.
    pub focal_length: Curve<f32>,
    /// Millimetres.
    pub sensor_width: f32,
    /// Metres to the near clip plane.
    pub near: Curve<f32>,
    /// Metres to the far clip plane.
    pub far: Curve<f32>,
    /// `None` keeps everything sharp.
    pub f_stop: Option<Curve<f32>>,
    pub focus: Focus,
    pub sizing: Sizing,
}

impl Default for Optics {
    fn default() -> Self {
        let lens = Lens::default();
        Self {
            focal_length: lens.focal_length.into(),
            sensor_width: lens.sensor_width,
            near: lens.near.into(),
            far: lens.far.into(),
            f_stop: None,
            focus: Focus::Aim,
            sizing: Sizing::Free,
        }
    }
}

/// Where the plane of focus is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Focus {
    /// On the target that is aimed at, or with none, at the default lens's distance.
    Aim,
    /// Metres.
    Distance(Curve<f32>),
    /// A change of target is a pull at an even rate in dioptres, as on a lens barrel.
    Target(Target),
}

/// Sets the size in the picture of the target that is aimed at.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Sizing {
    /// The focal length is as keyed.
    Free,
    /// A dolly zoom that keeps the size which the keyed focal length gives at this time, in seconds.
    AsAt(f64),
    /// A dolly zoom that keeps the picture this many metres wide at the target.
    Width(Curve<f32>),
    /// Zooms until a group fills this share of the picture.
    ZoomToFill(Curve<f32>),
    /// Moves along the line of sight until a group fills this share of the picture.
    MoveToFill(Curve<f32>),
}

impl Optics {
    /// The keyed lens, focused at the default distance.
    pub(crate) fn lens(&self, seconds: f64) -> Lens {
        let near = self.near.sample(seconds).max(1e-4);
        Lens {
            focal_length: self.focal_length.sample(seconds).clamp(FOCAL_LENGTHS[0], FOCAL_LENGTHS[1]),
            sensor_width: self.sensor_width,
            near,
            far: self.far.sample(seconds).max(near * 1.001),
            f_stop: self.f_stop.as_ref().map(|f_stop| f_stop.sample(seconds).max(0.1)),
            ..Lens::default()
        }
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        in_range((0.01..=10_000.0).contains(&self.sensor_width), "a sensor's width")?;
        [&self.focal_length, &self.near, &self.far].into_iter().chain(&self.f_stop).try_for_each(Curve::validate)?;
        match &self.focus {
            Focus::Aim => {}
            Focus::Distance(curve) => curve.validate()?,
            Focus::Target(target) => target.validate()?,
        }
        match &self.sizing {
            Sizing::Free => Ok(()),
            Sizing::AsAt(seconds) => in_range(seconds.is_finite(), "a dolly zoom's time"),
            Sizing::Width(curve) | Sizing::ZoomToFill(curve) | Sizing::MoveToFill(curve) => curve.validate(),
        }
    }
}

/// The picture's width in metres at a subject `distance` away and `off_centre` half widths from the middle.
pub(crate) fn width_at(half_width: f32, distance: f32, off_centre: Vec2) -> f32 {
    2.0 * half_width * distance / (off_centre * half_width).extend(1.0).length()
}

/// The inverse of [`width_at`].
pub(crate) fn half_width_for(width: f32, distance: f32, off_centre: Vec2) -> f32 {
    width / 2.0 / (distance * distance - (off_centre * width / 2.0).length_squared()).max(1e-12).sqrt()
}

/// A group as seen by a camera that looks straight at it.
pub(crate) struct Lineup<Members> {
    pub members: Members,
    pub eye: Vec3,
    pub facing: Quat,
    /// The room on either side of the group's middle, across and up, in half picture widths.
    pub room: Vec2,
}

impl<Members: Iterator<Item = Subject>> Lineup<Members> {
    /// The [`Lens::half_width`] at which the group just fits.
    pub fn half_width(self) -> f32 {
        self.most(|aside, depth, radius, room| {
            let edge = aside.atan2(depth) + (radius / aside.hypot(depth)).min(1.0).asin();
            edge.min(1.5).tan() / room
        })
    }

    /// The metres to move back for the group to just fit a lens.
    pub fn retreat(self, half_width: f32) -> f32 {
        self.most(|aside, depth, radius, room| {
            let slope = half_width * room;
            (aside + radius * slope.hypot(1.0)) / slope - depth
        })
    }

    /// The most that any member needs, across or up.
    fn most(self, need: impl Fn(f32, f32, f32, f32) -> f32) -> f32 {
        let needs = self.members.flat_map(|member| {
            let seen = self.facing.inverse() * (member.position - self.eye);
            [0, 1].map(|axis| need(seen[axis].abs(), -seen.z, member.radius, self.room[axis]))
        });
        needs.reduce(f32::max).unwrap_or_default()
    }
}
