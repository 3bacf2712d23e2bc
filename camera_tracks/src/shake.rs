//! Seeded shake: the same seed and time always give the same jolt.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::error::in_range;
use crate::{Curve, Ease, Error, View, euler_degrees};

/// Of pitch, yaw and roll. People and tripods roll less than they nod.
const TURNS: Vec3 = Vec3::new(1.0, 1.0, 0.5);
/// The share of an impact's length that it takes to reach full strength.
const ATTACK: f64 = 0.04;

/// Movement added to the finished view. The default has none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shake {
    pub handheld: Option<Handheld>,
    pub impacts: Vec<Impact>,
}

/// The drift and tremor of a camera that is carried.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Handheld {
    /// The most that the camera turns about an axis, in degrees.
    pub angle: Curve<f32>,
    /// The most that it moves along an axis, in metres.
    pub distance: Curve<f32>,
    /// Sways a second.
    pub frequency: f32,
    pub seed: u32,
}

impl Default for Handheld {
    /// Steady hands: half a degree and 1 cm, swaying once in two seconds.
    fn default() -> Self {
        Self { angle: 0.5.into(), distance: 0.01.into(), frequency: 0.5, seed: 0 }
    }
}

/// A jolt that dies away.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Impact {
    /// Seconds.
    pub at: f64,
    /// Seconds until the camera is still again.
    pub length: f64,
    /// The most that the camera turns about an axis, in degrees.
    pub angle: f32,
    /// The most that it moves along an axis, in metres.
    pub distance: f32,
    /// Swings a second.
    pub frequency: f32,
    pub seed: u32,
}

impl Impact {
    /// A thump at this many seconds: 2 degrees and 3 cm at 7 Hz, over in 0.6 s.
    pub fn new(at: f64) -> Self {
        Self { at, length: 0.6, angle: 2.0, distance: 0.03, frequency: 7.0, seed: 0 }
    }
}

impl Shake {
    /// Handheld shake runs on through `held` seconds, as a person's hands would.
    pub(crate) fn apply(&self, view: &mut View, seconds: f64, held: f64) {
        let mut jolt = |turn: Vec3, shift: Vec3| {
            view.position += view.rotation * shift;
            view.rotation *= euler_degrees(turn * TURNS);
        };
        if let Some(handheld) = &self.handheld {
            let phase = (seconds + held) * f64::from(handheld.frequency);
            let sway = |first: u32| {
                let octave = |(octave, rate, weight): (u32, f64, f32)| {
                    weight * noise(handheld.seed, first + 6 * octave, phase * rate)
                };
                [(0, 2.0, 0.68), (1, 4.7, 0.24), (2, 11.3, 0.08)].into_iter().map(octave).sum::<Vec3>()
            };
            jolt(sway(0) * handheld.angle.sample(seconds), sway(3) * handheld.distance.sample(seconds));
        }
        for impact in self.impacts.iter().filter(|impact| seconds > impact.at && seconds < impact.at + impact.length) {
            let (phase, share) =
                ((seconds - impact.at) * f64::from(impact.frequency), (seconds - impact.at) / impact.length);
            let strength = (Ease::Smooth.apply(share / ATTACK) * (1.0 - share).powi(2)) as f32;
            let swing = |first: u32| strength * ringing(impact.seed, first, phase);
            jolt(swing(0) * impact.angle, swing(3) * impact.distance);
        }
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        if let Some(handheld) = &self.handheld {
            handheld.angle.validate().and(handheld.distance.validate())?;
            in_range(handheld.frequency.is_finite(), "a shake's frequency")?;
        }
        let finite = |impact: &Impact| {
            (impact.at + impact.length).is_finite()
                && Vec3::new(impact.angle, impact.distance, impact.frequency).is_finite()
        };
        in_range(self.impacts.iter().all(finite), "an impact")
    }
}

/// Three channels of smooth noise within -1..1.
fn noise(seed: u32, first: u32, phase: f64) -> Vec3 {
    channels(seed, first, phase, |_, random| random)
}

/// Noise that changes sign twice a cycle, so that every seed gives a real jolt.
fn ringing(seed: u32, first: u32, phase: f64) -> Vec3 {
    channels(seed, first, 2.0 * phase, |knot, random| (0.7 + 0.3 * random) * if knot % 2 == 0 { 1.0 } else { -1.0 })
}

/// Eases between random heights. Each channel's knots are shifted, or all would come to rest together.
fn channels(seed: u32, first: u32, phase: f64, height: impl Fn(i64, f64) -> f64) -> Vec3 {
    Vec3::from_array([first, first + 1, first + 2].map(|channel| {
        let stream = scramble(u64::from(seed) << 32 | u64::from(channel));
        let random = |knot: i64| (scramble(stream.wrapping_add_signed(knot)) >> 11) as f64 / (1_u64 << 52) as f64 - 1.0;
        let place = phase + random(i64::MIN);
        let (knot, x) = (place.floor() as i64, place - place.floor());
        let [from, to] = [knot, knot.wrapping_add(1)].map(|knot| height(knot, random(knot)));
        (from + (to - from) * x * x * x * (10.0 + x * (6.0 * x - 15.0))) as f32
    }))
}

/// The SplitMix64 hash.
fn scramble(value: u64) -> u64 {
    let mix = |value: u64, shift: u32, factor: u64| (value ^ (value >> shift)).wrapping_mul(factor);
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    mix(mix(mix(value, 30, 0xbf58_476d_1ce4_e5b9), 27, 0x94d0_49bb_1331_11eb), 31, 1)
}
