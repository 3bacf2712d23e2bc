//! All about a source that changes where its light falls, as a point in a space where near means alike.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Light, LightKind};

/// Each of these counts as a distance of 1: a lamp's move in metres, a turn or a cone's change in radians, the
/// logarithm of a range, and the change of the sky's light from one side as a share of its mean.
const MOVE: f32 = 0.6;
const TURN: f32 = 0.17;
const REACH: f32 = 0.3;
const TINT: f32 = 1.0;
/// How much a blend of two distant stances is avoided.
const NEARNESS: f32 = 0.05;

/// Layers are chosen by stance and not by time, so they outlast retiming, holds and other languages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stance([Vec3; 6]);

impl Stance {
    pub fn of_light(light: &Light, position: Vec3, direction: Vec3) -> Self {
        let (place, heading, none) = (position / MOVE, direction / TURN, Vec3::ZERO);
        let reach = Vec3::X * light.range.map_or(0.0, |range| range.max(0.01).ln() / REACH);
        Self(match light.kind {
            LightKind::Sun => [heading, none, none, none, none, none],
            LightKind::Point => [none, place, reach, none, none, none],
            LightKind::Spot { inner, outer } => {
                [heading, place, reach, Vec3::new(inner, outer, 0.0) / TURN, none, none]
            }
        })
    }

    /// `faces` is the light of a sky whose mean is 1.
    pub(super) fn of_sky(faces: [Vec3; 6]) -> Self {
        Self(faces.map(|face| face / TINT))
    }

    pub fn distance(&self, other: &Self) -> f32 {
        self.toward(other, other).sqrt()
    }

    pub fn is_finite(&self) -> bool {
        self.0.iter().all(|part| part.is_finite())
    }

    /// The dot product of the ways to two others.
    fn toward(&self, one: &Self, other: &Self) -> f32 {
        (0..self.0.len()).map(|part| (one.0[part] - self.0[part]).dot(other.0[part] - self.0[part])).sum()
    }

    /// The two of `known` whose blend is most like this, with their shares.
    pub(super) fn between<'a>(&self, known: impl Iterator<Item = &'a Self> + Clone) -> Option<[(usize, f32); 2]> {
        let (mut best, mut least) = (None, f32::INFINITY);
        for (first, from) in known.clone().enumerate() {
            let away = from.toward(self, self);
            for (second, to) in known.clone().enumerate().skip(first) {
                let (length, along) = (from.toward(to, to), from.toward(self, to));
                // The least of the squared miss plus NEARNESS * share * (1 - share) * length.
                let share = ((along / length.max(1e-12) - NEARNESS / 2.0) / (1.0 - NEARNESS)).clamp(0.0, 1.0);
                let cost = away - 2.0 * share * along + share * length * (share + NEARNESS * (1.0 - share));
                if cost < least {
                    (best, least) = (Some([(first, 1.0 - share), (second, share)]), cost);
                }
            }
        }
        best
    }
}
