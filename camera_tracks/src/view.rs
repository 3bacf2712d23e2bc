//! A camera at one moment, and blends between two.

use glam::{EulerRot, Quat, Vec3};

use crate::{Ease, Lens};

/// Where a camera is, which way it looks and through what lens.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct View {
    pub position: Vec3,
    /// The camera looks down its -Z.
    pub rotation: Quat,
    pub lens: Lens,
}

/// The rotation for pitch, yaw and roll in degrees: Ry·Rx·Rz.
pub fn euler_degrees(angles: Vec3) -> Quat {
    let radians = |degrees: f32| (degrees % 720.0).to_radians();
    Quat::from_euler(EulerRot::YXZ, radians(angles.y), radians(angles.x), radians(angles.z))
}

impl View {
    /// A view that no [`Camera`](crate::Camera) gave, such as a game's own, to blend to or from.
    pub fn new(position: Vec3, rotation: Quat, lens: Lens) -> Self {
        Self { position, rotation, lens }
    }

    /// The shortest turn to another view, in this one's space.
    pub fn turn_to(&self, other: &Self) -> Quat {
        let turn = self.rotation.inverse() * other.rotation;
        if turn.w < 0.0 { -turn } else { turn }
    }

    /// A `share` of the way to another view. A horizon that is level in both stays level.
    ///
    /// The turn goes the same way round as `way`. For two moving cameras, pass their [`View::turn_to`] at one moment
    /// of the blend, or the short way could change sides part way. `Quat::IDENTITY` is always the short way.
    pub fn blend(&self, other: &Self, share: f32, way: Quat) -> Self {
        let turn = self.turn_to(other);
        let turn = if turn.dot(way) < 0.0 { -turn } else { turn };
        let rotation = (self.rotation * Quat::from_scaled_axis(turn.to_scaled_axis() * share)).normalize();
        let mix = |from: f32, to: f32| from + (to - from) * share;

        // Roll means nothing to a camera that looks straight down, so it is only corrected while all are upright.
        let roll = |rotation: Quat| (rotation * Vec3::X).y.atan2((rotation * Vec3::Y).y);
        let upright = [self.rotation, other.rotation, rotation].map(|rotation| (rotation * Vec3::Y).y);
        let trust = Ease::Smooth.apply(f64::from(upright.into_iter().fold(1.0, f32::min) - 0.1) / 0.3) as f32;
        let correction = trust * (mix(roll(self.rotation), roll(other.rotation)) - roll(rotation));

        // An ease may overshoot, which a lens cannot.
        let within = |from: f32, to: f32| from + (to - from) * share.clamp(0.0, 1.0);
        let (from, to) = (self.lens, other.lens);
        let aperture = within(from.f_stop.map_or(0.0, f32::recip), to.f_stop.map_or(0.0, f32::recip));
        let lens = Lens {
            focal_length: within(from.focal_length, to.focal_length),
            sensor_width: within(from.sensor_width, to.sensor_width),
            near: within(from.near, to.near),
            far: within(from.far, to.far),
            f_stop: (aperture > 1e-6).then(|| aperture.recip()),
            focus_distance: within(from.focus_distance.recip(), to.focus_distance.recip()).recip(),
        };
        Self {
            position: self.position.lerp(other.position, share),
            rotation: rotation * Quat::from_rotation_z(correction),
            lens,
        }
    }
}
