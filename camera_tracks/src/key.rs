//! Keys and their tangents.

use std::fmt::Debug;

use glam::{Vec2, Vec3, Vec4};
use serde::{Deserialize, Serialize};

use crate::Ease;

/// What a curve can hold: a few numbers, each interpolated on its own.
pub trait Value: Copy + Debug + PartialEq {
    const COMPONENTS: usize;

    fn component(self, index: usize) -> f32;

    fn from_components(component: impl FnMut(usize) -> f32) -> Self;
}

impl Value for f32 {
    const COMPONENTS: usize = 1;

    fn component(self, _: usize) -> f32 {
        self
    }

    fn from_components(mut component: impl FnMut(usize) -> f32) -> Self {
        component(0)
    }
}

macro_rules! vector_value {
    ($vector:ty, $components:literal) => {
        impl Value for $vector {
            const COMPONENTS: usize = $components;

            fn component(self, index: usize) -> f32 {
                self[index]
            }

            fn from_components(component: impl FnMut(usize) -> f32) -> Self {
                Self::from_array(std::array::from_fn(component))
            }
        }
    };
}

vector_value!(Vec2, 2);
vector_value!(Vec3, 3);
vector_value!(Vec4, 4);

pub(crate) fn is_finite<T: Value>(value: T) -> bool {
    (0..T::COMPONENTS).all(|index| value.component(index).is_finite())
}

/// A value at a time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Key<T> {
    /// Seconds.
    pub at: f64,
    pub value: T,
    /// The way to the next key.
    pub ease: Ease,
    /// Used when the key before has [`Ease::Smooth`].
    pub in_tangent: Tangent<T>,
    /// Used when this key has [`Ease::Smooth`].
    pub out_tangent: Tangent<T>,
}

impl<T: Value> Key<T> {
    /// A smooth key with automatic tangents.
    pub fn new(at: f64, value: T) -> Self {
        Self { at, value, ease: Ease::Smooth, in_tangent: Tangent::AUTO, out_tangent: Tangent::AUTO }
    }

    /// Sets the way to the next key.
    pub fn with_ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }

    /// Two different slopes make a broken tangent.
    pub fn with_tangents(self, in_tangent: Tangent<T>, out_tangent: Tangent<T>) -> Self {
        Self { in_tangent, out_tangent, ..self }
    }
}

/// One side of a key's handle in a curve editor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tangent<T> {
    /// Units a second. `None` is automatic.
    pub slope: Option<T>,
    /// The handle's reach, as a share (0 to 1) of the time to the neighbouring key. `None` is a third: a plain cubic.
    pub weight: Option<f32>,
}

impl<T: Value> Tangent<T> {
    /// An automatic slope, and a plain cubic.
    pub const AUTO: Self = Self { slope: None, weight: None };

    /// A slope of zero.
    pub fn flat() -> Self {
        Self::sloped(T::from_components(|_| 0.0))
    }

    /// A slope in units a second.
    pub fn sloped(slope: T) -> Self {
        Self { slope: Some(slope), weight: None }
    }

    /// Sets the handle's reach.
    pub fn weighted(self, weight: f32) -> Self {
        Self { weight: Some(weight), ..self }
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.slope.is_none_or(is_finite) && self.weight.is_none_or(|weight| (0.0..=1.0).contains(&weight))
    }
}
