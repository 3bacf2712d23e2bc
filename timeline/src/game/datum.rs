//! What a designer tells the game: an event's payload, and values that change over time.

use std::fmt;
use std::sync::Arc;

use backlot_camera_tracks::Curve;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Clocks, Cutscene, Time};

/// One entry of an event's payload, or a keyed value at one moment. Cloning it allocates nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Datum {
    Bool(bool),
    Number(f64),
    /// Three numbers, or a colour as linear RGB.
    Vector(Vec3),
    Text(Arc<str>),
}

impl Datum {
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(flag) = self { Some(*flag) } else { None }
    }

    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn as_vector(&self) -> Option<Vec3> {
        if let Self::Vector(vector) = self { Some(*vector) } else { None }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

/// As a source writes it.
impl fmt::Display for Datum {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(flag) => write!(out, "{flag}"),
            Self::Number(number) => write!(out, "{number}"),
            Self::Vector(vector) => write!(out, "{vector}"),
            Self::Text(text) => write!(out, "{text:?}"),
        }
    }
}

/// A value of the designer's naming, on the action's clock.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ValueTrack {
    Number(Curve<f32>),
    Vector(Curve<Vec3>),
    /// In order of time, and never empty. The first also covers the time before it.
    Steps(Vec<(Time, Datum)>),
}

impl ValueTrack {
    fn at(&self, time: Time) -> Datum {
        match self {
            Self::Number(curve) => Datum::Number(curve.sample(time.seconds()).into()),
            Self::Vector(curve) => Datum::Vector(curve.sample(time.seconds())),
            Self::Steps(steps) => steps[steps.partition_point(|(at, _)| *at <= time).saturating_sub(1)].1.clone(),
        }
    }

    pub(crate) fn validate(&self, name: &str) -> Result<(), String> {
        let is_valid = match self {
            Self::Number(curve) => curve.validate().is_ok(),
            Self::Vector(curve) => curve.validate().is_ok(),
            Self::Steps(steps) => !steps.is_empty() && steps.is_sorted_by_key(|(at, _)| *at),
        };
        is_valid.then_some(()).ok_or_else(|| format!("the value `{}` has impossible keys", name.escape_debug()))
    }
}

impl Cutscene {
    /// One of the source's `[values]` at a moment. Those of a nested cutscene are named `cutscene/value`.
    pub fn value(&self, name: &str, clocks: impl Into<Clocks>) -> Option<Datum> {
        let parts = self.parts();
        let action = parts.coverage.action(clocks.into());
        let Some((outer, name)) = name.split_once('/') else {
            return parts.values.iter().find(|(own, _)| own == name).map(|(_, track)| track.at(action.playhead));
        };
        let nested = parts.nested.iter().find(|nested| nested.name == outer)?;
        nested.cutscene.value(name, nested.placement.clocks(action))
    }

    /// Every name that [`value`](Self::value) knows.
    pub fn value_names(&self) -> Vec<String> {
        let mut names: Vec<_> = self.parts().values.iter().map(|(name, _)| name.clone()).collect();
        for nested in &self.parts().nested {
            names.extend(nested.cutscene.value_names().iter().map(|name| format!("{}/{name}", nested.name)));
        }
        names
    }
}
