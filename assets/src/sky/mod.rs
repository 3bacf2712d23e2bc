//! What is seen, and gives light, where there is no geometry.

mod atmosphere;
mod gases;
mod panorama;

use std::sync::Arc;

use glam::{Quat, Vec3};

pub use self::atmosphere::{Atmosphere, Daylight};
pub use self::panorama::Panorama;

/// Radiance by direction, in linear RGB. The default is black. It is cheap to clone.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Sky {
    Gradient {
        zenith: Vec3,
        horizon: Vec3,
        ground: Vec3,
    },
    /// `turn` is in radians about Y.
    Hdri {
        panorama: Arc<Panorama>,
        intensity: f32,
        turn: f32,
    },
    Atmosphere(Arc<Atmosphere>),
}

impl Default for Sky {
    fn default() -> Self {
        Self::uniform(Vec3::ZERO)
    }
}

impl Sky {
    pub fn uniform(radiance: Vec3) -> Self {
        Self::gradient(radiance, radiance, radiance)
    }

    pub fn gradient(zenith: Vec3, horizon: Vec3, ground: Vec3) -> Self {
        Self::Gradient { zenith, horizon, ground }
    }

    pub fn hdri(panorama: Arc<Panorama>, intensity: f32, turn: f32) -> Self {
        Self::Hdri { panorama, intensity, turn }
    }

    /// Looking along a direction of length 1.
    pub fn radiance(&self, direction: Vec3) -> Vec3 {
        match self {
            Self::Gradient { zenith, horizon, ground } => {
                let below = (-direction.y / 0.15).clamp(0.0, 1.0);
                let sky = zenith.lerp(*horizon, (1.0 - direction.y.max(0.0)).powi(4));
                sky.lerp(*ground, below * below * (3.0 - 2.0 * below))
            }
            Self::Hdri { panorama, intensity, turn } => {
                panorama.radiance(Quat::from_rotation_y(-turn) * direction) * *intensity
            }
            Self::Atmosphere(atmosphere) => atmosphere.radiance(direction),
        }
    }
}
