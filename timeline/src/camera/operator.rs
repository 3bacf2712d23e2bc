//! One camera of a cutscene, and the two clocks that it can run on.

use std::sync::Arc;

use backlot_camera_tracks::{Camera, Odometer, View};
use serde::{Deserialize, Serialize};

use super::Anchor;
use super::anchor::Live;
use crate::nested::Nested;
use crate::{Cast, Clocks, RoleFrame, Time};

/// Slow motion: the clock that the action runs on, as the integral of a keyed speed. By default, the playhead.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ActionClock(pub Option<Arc<Odometer>>);

impl ActionClock {
    pub fn action(&self, clocks: Clocks) -> Clocks {
        let Some(speed) = &self.0 else { return clocks };
        let playhead = Time::from_seconds(speed.total(clocks.playhead.seconds()));
        Clocks { playhead: playhead.clamp(-Time::LIMIT, Time::LIMIT), ..clocks }
    }

    /// When the action first reaches a time, or [`Time::LIMIT`] if it never does.
    pub fn playhead_of(&self, action: Time) -> Time {
        if self.0.is_none() || action <= Time::ZERO {
            return action;
        }
        let (mut before, mut after) = (0, Time::LIMIT.ticks());
        while after - before > 1 {
            let middle = before.midpoint(after);
            let reached = self.action(Time::from_ticks(middle).into()).playhead >= action;
            *(if reached { &mut after } else { &mut before }) = middle;
        }
        // Rounding to ticks makes slow action arrive a few ticks early, which could be on the frame before.
        const GRID: i64 = Time::TICKS_PER_SECOND / 600_000;
        let round = Time::from_ticks((after + GRID / 2) / GRID * GRID);
        if self.action(round.into()).playhead == action { round } else { Time::from_ticks(after) }
    }
}

/// A camera with the roles that it films.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Operator {
    pub camera: Camera,
    /// One for each subject that the camera names.
    pub anchors: Vec<Anchor>,
    /// Its keys are on the action's clock, so it slows down with the action.
    pub with_action: bool,
}

impl Operator {
    pub(super) fn seconds(&self, clocks: Clocks, clock: &ActionClock) -> f64 {
        if self.with_action { clock.action(clocks) } else { clocks }.playhead.seconds()
    }

    pub(super) fn view(
        &self,
        clocks: Clocks,
        clock: &ActionClock,
        cast: &Cast,
        roles: &[RoleFrame],
        nested: &[Nested],
    ) -> View {
        let stage = Live { anchors: &self.anchors, cast, nested, roles };
        self.camera.view(self.seconds(clocks, clock), clocks.held.seconds(), &stage)
    }

    pub(super) fn validate(&self, cast: &Cast, nested: &[Nested]) -> Result<(), String> {
        self.camera.validate().map_err(|error| error.to_string())?;
        self.anchors.iter().try_for_each(|anchor| anchor.validate(cast, nested))
    }
}
