//! A camera that belongs to no cutscene, for looking around.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use backlot_timeline::Lens;
use glam::{EulerRot, Quat, Vec2, Vec3};

/// Radians for each pixel or count of mouse motion.
const TURN: f32 = 0.005;
/// What one notch of the wheel leaves of the way to the pivot.
const NOTCH: f32 = 0.85;
/// Metres between the eye and the pivot.
const NEAREST: f32 = 0.01;
const FURTHEST: f32 = 100_000.0;

/// Orbits, pans, dollies and flies with a level horizon. Motion is in pixels, with +Y down as on a screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FreeCamera {
    pub position: Vec3,
    /// Radians about +Y. It is never wrapped, so it counts whole turns.
    pub yaw: f32,
    /// Radians above level.
    pub pitch: f32,
    /// Metres ahead to the pivot.
    pub distance: f32,
    /// Millimetres, on a sensor 36 mm wide.
    pub focal_length: f32,
}

impl Default for FreeCamera {
    /// Sees a person at the origin from the front and a little above.
    fn default() -> Self {
        let mut camera = Self { position: Vec3::ZERO, yaw: 0.5, pitch: -0.35, distance: 8.0, focal_length: 28.0 };
        camera.centre_on(Vec3::Y);
        camera
    }
}

impl FreeCamera {
    /// Stands where another camera does, without its roll.
    pub fn at(position: Vec3, rotation: Quat, distance: f32) -> Self {
        let (ahead, up) = (rotation * Vec3::NEG_Z, rotation * Vec3::Y);
        // Straight up or down, the heading is in the picture's top edge.
        let heading = if ahead.y.abs() > 0.9999 { up * -ahead.y } else { ahead };
        let (yaw, pitch) = ((-heading.x).atan2(-heading.z), ahead.y.clamp(-1.0, 1.0).asin());
        Self { position, yaw, pitch, distance: distance.clamp(NEAREST, FURTHEST), ..Self::default() }
    }

    /// The camera looks down its -Z.
    pub fn rotation(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, 0.0)
    }

    pub fn forward(&self) -> Vec3 {
        self.rotation() * Vec3::NEG_Z
    }

    pub fn pivot(&self) -> Vec3 {
        self.position + self.forward() * self.distance
    }

    /// Its clip planes follow the distance, so that a ring and a city are both drawn without fighting depths.
    pub fn lens(&self) -> Lens {
        let mut lens = Lens::default();
        (lens.focal_length, lens.focus_distance) = (self.focal_length, self.distance);
        lens.near = (self.distance / 100.0).clamp(0.001, 10.0);
        lens.far = (lens.near * 20_000.0).max(self.distance * 4.0);
        lens
    }

    /// Turns where it stands.
    pub fn look(&mut self, motion: Vec2) {
        self.turn(motion * -TURN);
    }

    /// By radians to the left and up.
    pub fn turn(&mut self, angles: Vec2) {
        self.yaw += angles.x;
        self.pitch = (self.pitch + angles.y).clamp(-FRAC_PI_2, FRAC_PI_2);
    }

    /// Circles the pivot.
    pub fn orbit(&mut self, motion: Vec2) {
        let pivot = self.pivot();
        self.look(motion);
        self.centre_on(pivot);
    }

    /// What is as far away as the pivot follows the pointer, in a picture `width` pixels wide.
    pub fn pan(&mut self, motion: Vec2, width: f32) {
        let metres = 2.0 * self.lens().half_width() * self.distance / width.max(1.0);
        self.position += self.rotation() * Vec3::new(-motion.x, motion.y, 0.0) * metres;
    }

    /// Toward the pivot, by notches of the wheel.
    pub fn dolly(&mut self, notches: f32) {
        self.dolly_toward(self.pivot(), notches);
    }

    /// Toward a point, which keeps its place in the picture.
    pub fn dolly_toward(&mut self, point: Vec3, notches: f32) {
        let distance = (self.distance * NOTCH.powf(notches)).clamp(NEAREST, FURTHEST);
        self.position = point.lerp(self.position, distance / self.distance);
        self.distance = distance;
    }

    /// By metres to its right (X), up in the world (Y) and ahead (Z).
    pub fn fly(&mut self, metres: Vec3) {
        self.position += self.rotation() * Vec3::new(metres.x, 0.0, -metres.z) + Vec3::Y * metres.y;
    }

    /// Keeps its direction and fits a box, however that is turned, in a picture of this width over height.
    pub fn frame(&mut self, min: Vec3, max: Vec3, aspect: f32) {
        let radius = (min.distance(max) / 2.0).max(NEAREST);
        let half_angle = (self.lens().half_width() / aspect.max(1.0)).atan().min(FRAC_PI_4);
        self.distance = (radius / half_angle.sin()).clamp(NEAREST, FURTHEST);
        self.centre_on(min.midpoint(max));
    }

    fn centre_on(&mut self, pivot: Vec3) {
        self.position = pivot - self.forward() * self.distance;
    }
}
