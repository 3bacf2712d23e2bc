//! What an export's compression cost, which the file keeps so that it can be inspected.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Time;

/// The furthest that compression moves any point 3 cm from a joint.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClipError {
    pub metres: f32,
    pub role: String,
    pub joint: String,
    pub seconds: f64,
}

impl fmt::Display for ClipError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { metres, role, joint, seconds } = self;
        write!(out, "{:.3} mm, in `{role}/{joint}` at {}", metres * 1000.0, Time::from_seconds(*seconds))
    }
}
