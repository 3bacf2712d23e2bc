//! The ways from one key to the next.

use std::f64::consts::{FRAC_PI_2, LN_2};

use serde::{Deserialize, Serialize};

/// Shapes the way from a key to the next. An "in" ease starts slowly and an "out" ease ends slowly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ease {
    /// A cubic that follows the keys' tangents. Automatic tangents never overshoot.
    #[default]
    Smooth,
    Linear,
    /// Holds the value until the next key.
    Step,
    /// Quadratic, as are `Out` and `InOut`.
    In,
    Out,
    InOut,
    SineIn,
    SineOut,
    SineInOut,
    CubicIn,
    CubicOut,
    CubicInOut,
    ExpoIn,
    ExpoOut,
    ExpoInOut,
    /// Draws back by a tenth of the way before it leaves.
    BackIn,
    /// Overshoots by a tenth of the way, then settles.
    BackOut,
    BackInOut,
}

impl Ease {
    /// Every ease, in the order of [`Ease::NAMES`].
    pub const ALL: &[Ease] = &[
        Self::Smooth,
        Self::Linear,
        Self::Step,
        Self::In,
        Self::Out,
        Self::InOut,
        Self::SineIn,
        Self::SineOut,
        Self::SineInOut,
        Self::CubicIn,
        Self::CubicOut,
        Self::CubicInOut,
        Self::ExpoIn,
        Self::ExpoOut,
        Self::ExpoInOut,
        Self::BackIn,
        Self::BackOut,
        Self::BackInOut,
    ];

    /// The names that source files use.
    pub const NAMES: &[&str] = &[
        "smooth",
        "linear",
        "step",
        "ease_in",
        "ease_out",
        "ease_in_out",
        "sine_in",
        "sine_out",
        "sine_in_out",
        "cubic_in",
        "cubic_out",
        "cubic_in_out",
        "expo_in",
        "expo_out",
        "expo_in_out",
        "back_in",
        "back_out",
        "back_in_out",
    ];

    /// Its name in source files.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The inverse of [`Ease::name`].
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|ease| ease.name() == name)
    }

    /// The share of the way covered after a share of the time, which is clamped to 0..=1. `Smooth` is a smoothstep.
    pub fn apply(self, share: f64) -> f64 {
        if share >= 1.0 { 1.0 } else { self.at(share.max(0.0)).value }
    }

    pub(crate) fn at(self, x: f64) -> Eased {
        match self {
            Self::Smooth => {
                Eased { value: x * x * (3.0 - 2.0 * x), slope: 6.0 * x * (1.0 - x), area: x * x * x * (1.0 - x / 2.0) }
            }
            Self::Linear => Eased { value: x, slope: 1.0, area: x * x / 2.0 },
            Self::Step => Eased { value: 0.0, slope: 0.0, area: 0.0 },
            Self::In => quadratic(x),
            Self::Out => reversed(quadratic, x),
            Self::InOut => there_and_reversed(quadratic, x),
            Self::SineIn => sine(x),
            Self::SineOut => reversed(sine, x),
            Self::SineInOut => there_and_reversed(sine, x),
            Self::CubicIn => cubic(x),
            Self::CubicOut => reversed(cubic, x),
            Self::CubicInOut => there_and_reversed(cubic, x),
            Self::ExpoIn => exponential(x),
            Self::ExpoOut => reversed(exponential, x),
            Self::ExpoInOut => there_and_reversed(exponential, x),
            Self::BackIn => back(x),
            Self::BackOut => reversed(back, x),
            Self::BackInOut => there_and_reversed(back, x),
        }
    }
}

/// An ease at one moment, with its derivative and its integral from 0. A speed curve needs the integral exactly.
#[derive(Clone, Copy)]
pub(crate) struct Eased {
    pub value: f64,
    pub slope: f64,
    pub area: f64,
}

fn quadratic(x: f64) -> Eased {
    Eased { value: x * x, slope: 2.0 * x, area: x * x * x / 3.0 }
}

fn cubic(x: f64) -> Eased {
    Eased { value: x * x * x, slope: 3.0 * x * x, area: x * x * x * x / 4.0 }
}

fn sine(x: f64) -> Eased {
    let (sin, cos) = (x * FRAC_PI_2).sin_cos();
    Eased { value: 1.0 - cos, slope: FRAC_PI_2 * sin, area: x - sin / FRAC_PI_2 }
}

/// Doubles ten times, lowered so that it starts at exactly 0.
fn exponential(x: f64) -> Eased {
    let (rate, power) = (10.0 * LN_2, (10.0 * x).exp2());
    Eased { value: (power - 1.0) / 1023.0, slope: rate * power / 1023.0, area: ((power - 1.0) / rate - x) / 1023.0 }
}

fn back(x: f64) -> Eased {
    /// Puts the lowest point at -0.1.
    const PULL: f64 = 1.70154;
    let (square, cube) = (quadratic(x), cubic(x));
    let mix = |square: f64, cube: f64| cube + PULL * (cube - square);
    Eased {
        value: mix(square.value, cube.value),
        slope: mix(square.slope, cube.slope),
        area: mix(square.area, cube.area),
    }
}

fn reversed(shape: fn(f64) -> Eased, x: f64) -> Eased {
    let mirror = shape(1.0 - x);
    Eased { value: 1.0 - mirror.value, slope: mirror.slope, area: x - shape(1.0).area + mirror.area }
}

fn there_and_reversed(shape: fn(f64) -> Eased, x: f64) -> Eased {
    if x < 0.5 {
        let half = shape(2.0 * x);
        Eased { value: half.value / 2.0, slope: half.slope, area: half.area / 4.0 }
    } else {
        let mirror = shape(2.0 - 2.0 * x);
        Eased { value: 1.0 - mirror.value / 2.0, slope: mirror.slope, area: x - 0.5 + mirror.area / 4.0 }
    }
}
