//! Idle, walk and run cycles, played by the ground covered instead of by the clock.

use serde::{Deserialize, Serialize};

use super::blend::{Fader, Pose};
use super::{Part, RoleFrame, Table};
use crate::Clocks;

/// One cycle of a gait.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stride {
    /// An index into the role's clips.
    pub clip: usize,
    /// The clip's length in seconds.
    pub period: f32,
    /// The share of the clip that has played at phase 0, which lines up the footfalls of all strides.
    pub offset: f32,
    /// It covers no ground, and plays by the clock.
    pub idle: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gait {
    /// Slowest first.
    pub strides: Vec<Stride>,
    /// `x` counts cycles. `y` is an index into `strides`; a fraction mixes it with the next.
    pub pace: Table,
}

impl Gait {
    /// The two strides that play, each as a clip and its own time, and the second's share.
    pub fn mix(&self, clocks: Clocks) -> ([(usize, f32); 2], f32) {
        let (pace, last) = (self.pace.sample(clocks.playhead), self.strides.len() - 1);
        let slower = (pace.y as usize).min(last);
        let cue = |index: usize| {
            let stride = &self.strides[index.min(last)];
            let period = f64::from(stride.period);
            let cycles = if stride.idle && period > 0.0 { clocks.ambient().seconds() / period } else { pace.x.into() };
            (stride.clip, ((cycles + f64::from(stride.offset)).rem_euclid(1.0) * period) as f32)
        };
        ([cue(slower), cue(slower + 1)], (pace.y - slower as f32).clamp(0.0, 1.0))
    }

    /// Plays over a frame that is at rest.
    pub(super) fn play(&self, part: &Part, clocks: Clocks, frame: &mut RoleFrame, spare: &mut Pose) {
        let ([(slower, slower_at), (faster, faster_at)], share) = self.mix(clocks);
        part.clips[slower].sample(slower_at, &mut frame.pose, &mut frame.morph_weights);
        if share > 0.0 {
            spare.set(part.rig.rest(), &part.rest_weights);
            part.clips[faster].sample(faster_at, &mut spare.joints, &mut spare.weights);
            Fader::new(share).pose(&mut frame.pose, &mut frame.morph_weights, spare);
        }
    }

    pub(super) fn is_valid(&self, clips: usize) -> bool {
        let valid = |stride: &Stride| stride.clip < clips && stride.period.is_finite() && stride.offset.is_finite();
        !self.strides.is_empty() && self.strides.iter().all(valid)
    }
}
