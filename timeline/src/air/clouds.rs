//! Layers, boxes and shells of cloud.

use backlot_camera_tracks::{Curve, Odometer, euler_degrees};
use glam::{DVec3, Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::{are_valid, share};
use crate::{Clocks, Time};

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cloud {
    pub shape: CloudShape,
    /// The centre of a box or a shell, or a point of a layer's base.
    pub position: Vec3,
    pub rotation: Quat,
    /// Metres across one cloud.
    pub size: f32,
    /// Extinction a metre, where it is thickest.
    pub density: f32,
    /// These four run from 0 to 1. With no noise, the whole shape is filled evenly.
    pub coverage: f32,
    pub noise: f32,
    pub softness: f32,
    pub shadow: f32,
    /// The share of light that it scatters, in linear RGB.
    pub color: Vec3,
    /// Metres that the wind has carried it, along its own axes.
    pub drift: DVec3,
    /// Seconds for which its billows have been changing.
    pub age: f64,
    pub seed: u64,
    /// The side of the block of pixels that shares one ray, where it is not left to the renderer.
    pub block: Option<u8>,
}

/// In metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum CloudShape {
    Layer { thickness: f32 },
    Box { sides: Vec3 },
    Shell { radius: f32, thickness: f32 },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum CloudForm {
    Layer { base: Curve<f32>, thickness: Curve<f32> },
    Box { sides: Curve<Vec3> },
    Shell { radius: Curve<f32>, thickness: Curve<f32> },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CloudTrack {
    pub form: CloudForm,
    pub position: Curve<Vec3>,
    /// Pitch, yaw and roll in degrees.
    pub rotation: Curve<Vec3>,
    pub size: f32,
    pub density: Curve<f32>,
    pub coverage: Curve<f32>,
    pub noise: Curve<f32>,
    pub softness: Curve<f32>,
    pub shadow: Curve<f32>,
    pub color: Curve<Vec3>,
    pub wind: [Odometer; 3],
    pub evolve: Odometer,
    pub seed: u64,
    pub block: Option<u8>,
}

impl CloudTrack {
    pub const LARGEST_BLOCK: u8 = 8;

    pub(super) fn evaluate(&self, clocks: Clocks, duration: Time) -> Option<Cloud> {
        let seconds = clocks.playhead.seconds();
        let length = |curve: &Curve<f32>| curve.sample(seconds).max(self.size * 1e-4);
        let (shape, lift) = match &self.form {
            CloudForm::Layer { base, thickness } => {
                (CloudShape::Layer { thickness: length(thickness) }, base.sample(seconds))
            }
            CloudForm::Box { sides } => {
                (CloudShape::Box { sides: sides.sample(seconds).abs().max(Vec3::splat(self.size * 1e-4)) }, 0.0)
            }
            CloudForm::Shell { radius, thickness } => {
                (CloudShape::Shell { radius: length(radius), thickness: length(thickness) }, 0.0)
            }
        };
        // A hold goes on at the mean rate, which no later key can change, so that nothing jumps after it.
        let whole = duration.seconds().max(1e-3);
        let total = |rate: &Odometer| rate.total(seconds) + rate.total(whole) / whole * clocks.held.seconds();
        let (density, coverage, noise) =
            (self.density.sample(seconds), share(&self.coverage, seconds), share(&self.noise, seconds));
        (density > 0.0 && (coverage > 0.0 || noise < 1.0)).then(|| Cloud {
            shape,
            position: self.position.sample(seconds) + Vec3::Y * lift,
            rotation: euler_degrees(self.rotation.sample(seconds)),
            size: self.size,
            density,
            coverage,
            noise,
            softness: share(&self.softness, seconds),
            shadow: share(&self.shadow, seconds),
            color: self.color.sample(seconds).max(Vec3::ZERO),
            drift: self.wind.each_ref().map(total).into(),
            age: total(&self.evolve),
            seed: self.seed,
            block: self.block,
        })
    }

    pub(super) fn is_valid(&self) -> bool {
        let has_form = match &self.form {
            CloudForm::Layer { base: length, thickness } | CloudForm::Shell { radius: length, thickness } => {
                are_valid([length, thickness])
            }
            CloudForm::Box { sides } => are_valid([sides]),
        };
        has_form
            && self.size.is_normal()
            && self.size > 0.0
            && self.block.is_none_or(|block| (1..=Self::LARGEST_BLOCK).contains(&block))
            && are_valid([&self.position, &self.rotation, &self.color])
            && are_valid([&self.density, &self.coverage, &self.noise, &self.softness, &self.shadow])
    }
}
