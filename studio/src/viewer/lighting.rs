//! The viewer's lighting presets.

use backlot_assets::{Light, LightKind};
use backlot_render::Sky;
use glam::Vec3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Lighting {
    /// A key, a fill and a rim light in a grey room
    #[default]
    Studio,
    Daylight,
    Sunset,
    /// An even white sky, under which a surface shows its albedo
    Overcast,
    /// Only the lights in the file
    Own,
}

/// A sun, where it shines from, and whether it casts shadows.
pub type Sun = (Light, Vec3, bool);

impl Lighting {
    pub fn sky(self) -> Sky {
        let gradient = |colors: [[f32; 3]; 3]| Sky::gradient(colors[0].into(), colors[1].into(), colors[2].into());
        match self {
            Self::Studio => gradient([[0.85, 0.87, 0.92], [0.34, 0.35, 0.38], [0.2, 0.205, 0.22]]),
            Self::Daylight => gradient([[0.22, 0.4, 0.85], [0.7, 0.8, 0.92], [0.22, 0.2, 0.17]]),
            Self::Sunset => gradient([[0.12, 0.15, 0.36], [0.95, 0.5, 0.28], [0.1, 0.08, 0.08]]),
            Self::Overcast => Sky::uniform(Vec3::ONE),
            Self::Own => Sky::uniform(Vec3::splat(0.03)),
        }
    }

    pub fn suns(self) -> Vec<Sun> {
        let sun = |lux, color: [f32; 3], from: [f32; 3], shadows| {
            (Light::new(LightKind::Sun, color.into(), lux), from.into(), shadows)
        };
        match self {
            Self::Studio => vec![
                sun(2.0, [1.0, 0.97, 0.92], [-0.45, 0.8, 0.75], true),
                sun(0.6, [0.9, 0.95, 1.0], [1.0, 0.15, 0.5], false),
                sun(0.9, [1.0, 1.0, 1.0], [0.1, 0.45, -1.0], false),
            ],
            Self::Daylight => vec![sun(3.2, [1.0, 0.95, 0.86], [-0.4, 1.0, 0.55], true)],
            Self::Sunset => vec![sun(3.0, [1.0, 0.58, 0.3], [-0.8, 0.22, 0.6], true)],
            Self::Overcast | Self::Own => Vec::new(),
        }
    }
}
