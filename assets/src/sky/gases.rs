//! The Earth's air, haze and ozone, and the light that they scatter. Lengths are kilometres.

use std::f32::consts::PI;

use glam::Vec3;

const EARTH: f32 = 6360.0;
const TOP: f32 = 60.0;

/// Scattering by air at sea level, in red, green and blue, and the height over which it thins by e.
const AIR: Vec3 = Vec3::new(6.2e-3, 12.9e-3, 30e-3);
const AIR_HEIGHT: f32 = 8.0;
/// Extinction by haze on a clear day.
const HAZE: f32 = 0.008;
const HAZE_HEIGHT: f32 = 1.2;
const HAZE_ALBEDO: f32 = 0.9;
/// Absorption within an even layer. It is what keeps the zenith blue at dusk.
const OZONE: Vec3 = Vec3::new(1.7e-3, 2.9e-3, 0.1e-3);
const OZONE_LAYER: [f32; 2] = [17.5, 32.5];

/// The sine of the angle over which the sun sinks out of sight.
const SETTING: f32 = 0.012;
const STEPS: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Gases {
    /// 1 on a clear day.
    pub haze: f32,
}

/// What gathers along a line of sight, for one lux of sun.
#[derive(Clone, Copy, Default)]
pub(super) struct Scattered {
    /// Sunlight that air and haze scatter once, before their phase functions.
    pub by_air: Vec3,
    pub by_haze: Vec3,
    /// The share of an even glow all around that is scattered to the eye.
    pub of_glow: Vec3,
}

impl Gases {
    /// The share of light that comes in from space to a height, from a direction whose y is `rise`.
    pub fn transmittance(self, height: f32, rise: f32) -> Vec3 {
        let horizon = horizon_rise(height);
        let seen = ((rise - horizon) / SETTING + 1.0).clamp(0.0, 1.0);
        let rise = rise.max(horizon);
        let [below, above] = OZONE_LAYER.map(|top| length_within(top, height, rise));
        let depth = AIR * column(AIR_HEIGHT, height, rise)
            + HAZE * self.haze * column(HAZE_HEIGHT, height, rise)
            + OZONE * (above - below);
        (-depth).exp() * (seen * seen * (3.0 - 2.0 * seen))
    }

    /// From a height out to space, or to the ground.
    pub fn scattered(self, height: f32, direction: Vec3, to_sun: Vec3) -> Scattered {
        let start = Vec3::Y * (EARTH + height);
        let length = match direction.y < horizon_rise(height) {
            true => -start.y * direction.y - half_chord(0.0, height, direction.y),
            false => length_within(TOP, height, direction.y),
        };
        let (mut sum, mut clear) = (Scattered::default(), Vec3::ONE);
        // Steps grow, because the air is thickest near the eye.
        let along = |step: f32| length * (step / STEPS as f32).powi(3);
        for step in (0..STEPS).map(|step| step as f32) {
            let point = start + direction * along(step + 0.5);
            let (radius, stride) = (point.length(), along(step + 1.0) - along(step));
            let height = (radius - EARTH).max(0.0);
            let (air, haze) = (AIR * (-height / AIR_HEIGHT).exp(), HAZE * self.haze * (-height / HAZE_HEIGHT).exp());
            let ozone = if (OZONE_LAYER[0]..OZONE_LAYER[1]).contains(&height) { OZONE } else { Vec3::ZERO };
            let extinction = air + haze + ozone;
            let passed = (-extinction * stride).exp();
            let weight = clear * (1.0 - passed) / extinction;
            let sunlight = self.transmittance(height, point.dot(to_sun) / radius);
            sum.by_air += weight * air * sunlight;
            sum.by_haze += weight * haze * HAZE_ALBEDO * sunlight;
            sum.of_glow += weight * (air + haze * HAZE_ALBEDO);
            clear *= passed;
        }
        sum
    }
}

fn horizon_rise(height: f32) -> f32 {
    -(height * (2.0 * EARTH + height)).sqrt() / (EARTH + height)
}

/// Half of the line's chord through the sphere that reaches up to `top`.
fn half_chord(top: f32, height: f32, rise: f32) -> f32 {
    (((EARTH + height) * rise).powi(2) + (top - height) * (2.0 * EARTH + top + height)).max(0.0).sqrt()
}

/// How much of a ray lies below `top`.
fn length_within(top: f32, height: f32, rise: f32) -> f32 {
    let (middle, half) = (-(EARTH + height) * rise, half_chord(top, height, rise));
    (middle + half).max(0.0) - (middle - half).max(0.0)
}

/// The gas along a ray to space, as kilometres of it at sea level: Chapman's function.
fn column(scale: f32, height: f32, rise: f32) -> f32 {
    let level = |height: f32| (PI / 2.0 * (EARTH + height) * scale).sqrt() * (-height / scale).exp();
    let upward = level(height) * scaled_erfc(rise.abs() * ((EARTH + height) / (2.0 * scale)).sqrt());
    if rise >= 0.0 {
        return upward;
    }
    let lowest = (EARTH + height) * (1.0 - rise * rise).max(0.0).sqrt() - EARTH;
    (2.0 * level(lowest.max(0.0)) - upward).max(0.0)
}

/// exp(x²) erfc(x) for x ≥ 0, within 0.4%.
fn scaled_erfc(x: f32) -> f32 {
    const FIT: f32 = 2.911;
    FIT / ((FIT - 1.0) * PI.sqrt() * x + (PI * x * x + FIT * FIT).sqrt())
}
