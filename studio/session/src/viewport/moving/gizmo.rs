//! The arrows, rings and boxes around the selection, and what dragging each of them asks for.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3};

use crate::viewport::looking::eye::{Eye, nearest_on_line};

/// Pixels from the middle to an arrow's tip.
const LENGTH: f32 = 84.0;
/// Pixels within which a line is caught.
const CATCH: f32 = 7.0;
/// Pixels: the radius of the handle in the middle.
pub(crate) const HUB: f32 = 8.0;
/// The cosine between the view and a ring's axis, below which the ring is dragged as a line.
const EDGE_ON: f32 = 0.25;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tool {
    #[default]
    Move,
    Rotate,
    Scale,
}

/// Axes are counted from 0 for X.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handle {
    Axis(usize),
    /// The plane across this axis.
    Plane(usize),
    /// Moves across the picture, turns about the line of sight, or scales evenly.
    View,
}

/// Since the drag began, in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Change {
    Shift(Vec3),
    /// Radians, which may be more than one whole turn.
    Turn {
        axis: Vec3,
        angle: f32,
    },
    /// Factors along the thing's own axes.
    Stretch(Vec3),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Gizmo {
    pub tool: Tool,
    pub origin: Vec3,
    pub axes: Quat,
    pub eye: Eye,
}

/// A drag in progress.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pull {
    pub gizmo: Gizmo,
    pub handle: Handle,
    pub from: Vec2,
    /// Radians so far, before snapping.
    turned: f32,
}

/// Metres, degrees and a share of the size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Steps {
    pub metres: f32,
    pub degrees: f32,
    pub scale: f32,
}

impl Gizmo {
    pub fn axis(&self, axis: usize) -> Vec3 {
        self.axes * Vec3::AXES[axis]
    }

    fn length(&self) -> f32 {
        self.eye.pixel_at(self.origin) * LENGTH
    }

    fn toward_eye(&self) -> Vec3 {
        (self.eye.position - self.origin).normalize_or(Vec3::Z)
    }

    /// Every handle that can be used from here, as lines on the screen. A plane has its four corners.
    pub fn outlines(&self) -> Vec<(Handle, Vec<Vec2>)> {
        let Some(middle) = self.eye.project(self.origin) else { return Vec::new() };
        let seen = |offset: Vec3| self.eye.project(self.origin + offset * self.length());
        let facing = |axis: usize| self.axis(axis).dot(self.toward_eye());
        let arrow = |axis: usize| {
            let tip = seen(self.axis(axis)).filter(|_| facing(axis).abs() < 0.98)?;
            Some((Handle::Axis(axis), vec![middle + (tip - middle).clamp_length_max(HUB + 3.0), tip]))
        };
        let plane = |axis: usize| {
            let [u, v] = [1, 2].map(|step| self.axis((axis + step) % 3));
            let corners = [(0.26, 0.26), (0.46, 0.26), (0.46, 0.46), (0.26, 0.46)].map(|(a, b)| seen(u * a + v * b));
            let corners = corners.into_iter().collect::<Option<_>>().filter(|_| facing(axis).abs() > 0.15)?;
            Some((Handle::Plane(axis), corners))
        };
        // Only the near half of a ring is shown, or three rings would be a tangle.
        let ring = |axis: usize| {
            let near = self.toward_eye().reject_from_normalized(self.axis(axis));
            let near = near.normalize_or(self.axis((axis + 1) % 3));
            let half = if facing(axis).abs() > 0.9 { PI } else { PI * 0.55 };
            let point =
                |step: i32| seen(Quat::from_axis_angle(self.axis(axis), half * step as f32 / 20.0) * near * 0.85);
            Some((Handle::Axis(axis), (-20..=20).map(point).collect::<Option<_>>()?))
        };
        let hub = (Handle::View, vec![middle, middle]);
        match self.tool {
            Tool::Move => (0..3).filter_map(plane).chain((0..3).filter_map(arrow)).chain([hub]).collect(),
            Tool::Scale => (0..3).filter_map(arrow).chain([hub]).collect(),
            Tool::Rotate => {
                let rim = (0..=48).map(|step| middle + Vec2::from_angle(TAU * step as f32 / 48.0) * LENGTH * 1.02);
                [(Handle::View, rim.collect())].into_iter().chain((0..3).filter_map(ring)).collect()
            }
        }
    }

    pub fn handle_at(&self, pixel: Vec2) -> Option<Handle> {
        let distance = |(handle, line): (Handle, Vec<Vec2>)| {
            let nearest =
                line.windows(2).map(|ends| nearest_on_line(pixel, [ends[0], ends[1]]).0).fold(f32::MAX, f32::min);
            match handle {
                Handle::Plane(_) => (handle, if encloses(&line, pixel) { CATCH / 2.0 } else { f32::MAX }),
                Handle::View if self.tool != Tool::Rotate => (handle, nearest - HUB / 2.0),
                _ => (handle, nearest),
            }
        };
        let caught = self.outlines().into_iter().map(distance).filter(|(_, distance)| *distance <= CATCH);
        caught.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(handle, _)| handle)
    }
}

impl Pull {
    pub fn new(gizmo: Gizmo, handle: Handle, from: Vec2) -> Self {
        Self { gizmo, handle, from, turned: 0.0 }
    }

    /// `None` where the pointer means nothing, as above the horizon for a move along the floor.
    pub fn to(&mut self, pixel: Vec2, snap: Option<Steps>) -> Option<Change> {
        let stepped = |value: f32, step: Option<f32>| step.map_or(value, |step| (value / step).round() * step);
        Some(match self.gizmo.tool {
            Tool::Move => Change::Shift(self.shift(pixel, snap.map(|steps| steps.metres))?),
            Tool::Rotate => {
                let axis = self.turn(pixel)?;
                Change::Turn { axis, angle: stepped(self.turned, snap.map(|steps| steps.degrees.to_radians())) }
            }
            Tool::Scale => {
                let least = snap.map_or(0.01, |steps| steps.scale);
                let factor = stepped(self.factor(pixel)?, snap.map(|steps| steps.scale)).max(least);
                Change::Stretch(match self.handle {
                    Handle::Axis(axis) => Vec3::ONE + Vec3::AXES[axis] * (factor - 1.0),
                    _ => Vec3::splat(factor),
                })
            }
        })
    }

    /// Along the world's axes it lands on the grid; along any others it moves by whole steps.
    fn shift(&self, pixel: Vec2, step: Option<f32>) -> Option<Vec3> {
        let Gizmo { origin, axes, eye, .. } = self.gizmo;
        let (normal, free) = match self.handle {
            Handle::Axis(axis) => (
                self.gizmo.toward_eye().reject_from_normalized(self.gizmo.axis(axis)).try_normalize()?,
                Vec3::AXES[axis],
            ),
            Handle::Plane(axis) => (self.gizmo.axis(axis), Vec3::ONE - Vec3::AXES[axis]),
            Handle::View => (eye.forward(), Vec3::ONE),
        };
        let [from, to] = [self.from, pixel].map(|pixel| eye.ray(pixel).meet_plane(origin, normal));
        let mut shift = axes.inverse() * (to? - from?);
        if let Some(step) = step {
            let start = if axes == Quat::IDENTITY { origin } else { Vec3::ZERO };
            shift = ((start + shift) / step).round() * step - start;
        }
        Some(axes * (shift * free))
    }

    /// Brings `turned` up to date and gives the axis.
    fn turn(&mut self, pixel: Vec2) -> Option<Vec3> {
        let Gizmo { origin, eye, .. } = self.gizmo;
        let toward_eye = self.gizmo.toward_eye();
        let axis = if let Handle::Axis(axis) = self.handle { self.gizmo.axis(axis) } else { toward_eye };
        if axis.dot(toward_eye).abs() < EDGE_ON {
            let way = eye.project(origin + axis.cross(toward_eye) * self.gizmo.length())? - eye.project(origin)?;
            self.turned = (pixel - self.from).dot(way.try_normalize()?) / (LENGTH * 0.85);
            return Some(axis);
        }
        let [from, to] = [self.from, pixel].map(|pixel| Some(eye.ray(pixel).meet_plane(origin, axis)? - origin));
        let angle = from?.cross(to?).dot(axis).atan2(from?.dot(to?));
        self.turned = angle + ((self.turned - angle) / TAU).round() * TAU;
        Some(axis)
    }

    fn factor(&self, pixel: Vec2) -> Option<f32> {
        let Gizmo { origin, eye, .. } = self.gizmo;
        let Handle::Axis(axis) = self.handle else {
            return Some(((pixel - self.from).dot(Vec2::new(1.0, -1.0)) / LENGTH).exp2());
        };
        let middle = eye.project(origin)?;
        let way = (eye.project(origin + self.gizmo.axis(axis) * self.gizmo.length())? - middle).try_normalize()?;
        Some((pixel - middle).dot(way) / (self.from - middle).dot(way).max(HUB))
    }
}

fn encloses(corners: &[Vec2], pixel: Vec2) -> bool {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| (*b - *a).perp_dot(pixel - *a));
    sides.clone().all(|side| side >= 0.0) || sides.clone().all(|side| side <= 0.0)
}
