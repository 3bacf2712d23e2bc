//! A number or vector that changes over time.

use serde::{Deserialize, Serialize};

use crate::error::in_range;
use crate::key::is_finite;
use crate::segment::{Segment, Side, smooth_slope};
use crate::{Ease, Error, Key, Tangent, Value};

/// A constant, or keys. Before the first key and after the last, the value holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curve<T>(Form<T>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Form<T> {
    Constant(T),
    Keys(Vec<Key<T>>),
}

impl<T: Value> Curve<T> {
    /// The same value at every time.
    pub const fn constant(value: T) -> Self {
        Self(Form::Constant(value))
    }

    /// Sorts the keys by time. Two at one time make a jump, to the later one in the list.
    pub fn from_keys(keys: impl IntoIterator<Item = Key<T>>) -> Result<Self, Error> {
        let mut keys: Vec<_> = keys.into_iter().collect();
        keys.sort_by(|a, b| a.at.total_cmp(&b.at));
        let curve = Self(Form::Keys(keys));
        curve.validate().map(|()| curve)
    }

    /// Empty for a constant.
    pub fn keys(&self) -> &[Key<T>] {
        match &self.0 {
            Form::Constant(_) => &[],
            Form::Keys(keys) => keys,
        }
    }

    /// The value, if the curve has no keys.
    pub fn as_constant(&self) -> Option<T> {
        match self.0 {
            Form::Constant(value) => Some(value),
            Form::Keys(_) => None,
        }
    }

    /// The constant, or each key's value.
    pub fn values(&self) -> impl Iterator<Item = T> {
        self.as_constant().into_iter().chain(self.keys().iter().map(|key| key.value))
    }

    /// The same curve over other components. `pick` may only choose among them or give 0, since slopes go through it.
    #[doc(hidden)]
    pub fn swizzled<U: Value>(&self, pick: impl Fn(T) -> U) -> Curve<U> {
        let tangent = |tangent: Tangent<T>| Tangent { slope: tangent.slope.map(&pick), weight: tangent.weight };
        let key = |key: &Key<T>| Key {
            at: key.at,
            value: pick(key.value),
            ease: key.ease,
            in_tangent: tangent(key.in_tangent),
            out_tangent: tangent(key.out_tangent),
        };
        Curve(match &self.0 {
            Form::Constant(value) => Form::Constant(pick(*value)),
            Form::Keys(keys) => Form::Keys(keys.iter().map(key).collect()),
        })
    }

    /// Checks a curve that was deserialized.
    pub fn validate(&self) -> Result<(), Error> {
        in_range(self.values().all(is_finite), "a curve's value")?;
        let Form::Keys(keys) = &self.0 else { return Ok(()) };
        if keys.is_empty() {
            return Err(Error::Empty("a curve's list of keys"));
        }
        in_range(keys.iter().all(|key| key.at.is_finite()), "a key's time")?;
        in_range(keys.iter().all(|key| key.in_tangent.is_valid() && key.out_tangent.is_valid()), "a key's tangent")?;
        if keys.is_sorted_by(|a, b| a.at <= b.at) { Ok(()) } else { Err(Error::OutOfOrder("a curve's keys")) }
    }

    /// The value at a time.
    pub fn sample(&self, seconds: f64) -> T {
        match self.locate(seconds) {
            Ok(segment) => T::from_components(|component| segment.value(component) as f32),
            Err(held) => held,
        }
    }

    /// The rate of change, in units a second.
    pub fn slope(&self, seconds: f64) -> T {
        let segment = self.locate(seconds);
        T::from_components(|component| segment.as_ref().map_or(0.0, |segment| segment.slope(component) as f32))
    }

    /// The in and out tangents in effect at a key, with automatic slopes and weights filled in, for drawing handles.
    pub fn tangents(&self, index: usize) -> Option<[Tangent<T>; 2]> {
        let keys = self.keys();
        let key = keys.get(index)?;
        Some([(Side::In, key.in_tangent), (Side::Out, key.out_tangent)].map(|(side, tangent)| {
            let slope = T::from_components(|component| smooth_slope(keys, index, side, component) as f32);
            Tangent::sloped(slope).weighted(tangent.weight.unwrap_or(1.0 / 3.0))
        }))
    }

    /// The times at which the value jumps: after a step, or where two keys share a time.
    pub fn jumps(&self) -> impl Iterator<Item = f64> {
        let jumps =
            |from: &Key<T>, to: &Key<T>| (from.ease == Ease::Step || from.at == to.at) && from.value != to.value;
        self.keys().windows(2).filter(move |pair| jumps(&pair[0], &pair[1])).map(|pair| pair[1].at)
    }

    /// The segment at a time, or else the value that holds there.
    pub(crate) fn locate(&self, seconds: f64) -> Result<Segment<'_, T>, T> {
        let keys = match &self.0 {
            Form::Constant(value) => return Err(*value),
            Form::Keys(keys) => keys,
        };
        let next = keys.partition_point(|key| key.at <= seconds);
        if next > 0 && next < keys.len() {
            return Ok(Segment::new(keys, next - 1, seconds));
        }
        Err(keys.get(next.saturating_sub(1)).map_or_else(|| T::from_components(|_| 0.0), |key| key.value))
    }
}

impl<T: Value> From<T> for Curve<T> {
    fn from(value: T) -> Self {
        Self::constant(value)
    }
}

impl<T: Value> Default for Curve<T> {
    /// Zero.
    fn default() -> Self {
        Self::constant(T::from_components(|_| 0.0))
    }
}
