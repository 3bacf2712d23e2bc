//! The light that one source gives to every probe, in steps of equal ratio.

use glam::{Vec3, Vec4};

use super::Stance;

/// Rounding then changes a value by 1.1% at most.
const STEPS_A_STOP: f32 = 32.0;
/// The code of the brightest value. Code 0, which is 24 stops darker, is black.
pub(super) const BRIGHTEST: u16 = 768;

#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub stance: Stance,
    pub(super) peak: f32,
    pub(super) codes: Vec<[u16; 3]>,
}

impl Layer {
    /// `light` has [`FACES`](super::FACES) values a probe.
    pub fn new(stance: Stance, light: &[Vec3]) -> Self {
        let peak = light.iter().map(|value| value.max_element()).filter(|value| value.is_finite()).fold(0.0, f32::max);
        let top = f32::from(BRIGHTEST);
        let code = |value: f32| (top + (value / peak).log2() * STEPS_A_STOP).round().clamp(0.0, top) as u16;
        Self { stance, peak, codes: light.iter().map(|value| value.to_array().map(code)).collect() }
    }

    pub(super) fn add_to(&self, light: &mut [Vec4], weight: Vec3) {
        let mut values = [0.0; BRIGHTEST as usize + 1];
        for (code, value) in values.iter_mut().enumerate().skip(1) {
            *value = ((code as f32 - f32::from(BRIGHTEST)) / STEPS_A_STOP).exp2();
        }
        let (weight, value) = ((weight * self.peak).extend(0.0), |code: u16| values[usize::from(code)]);
        for (sum, &[red, green, blue]) in light.iter_mut().zip(&self.codes) {
            *sum += weight * Vec4::new(value(red), value(green), value(blue), 0.0);
        }
    }
}
