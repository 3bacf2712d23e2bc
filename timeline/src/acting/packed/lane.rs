//! One number of a block over time: whole steps from key to key, predicted from its own past and its neighbours.

use super::bits::{Reader, Writer};
use super::rice::Rice;

/// A lag's factor is stored in 16ths, a link's in 64ths.
pub const LAG_UNIT: f32 = 1.0 / 16.0;
pub const LINK_UNIT: f32 = 1.0 / 64.0;
pub const MOST_LINKS: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Lane {
    /// The size of its steps, for [`step_size`](super::step_size).
    pub grade: i32,
    /// How many steps it moves to reach each key.
    pub moves: Vec<i32>,
    /// The factors by which its last three moves predict the next.
    pub lags: [i32; 3],
    /// How many lanes back, and the factor by which what that lane's own past missed predicts what this one's does.
    pub links: Vec<(usize, i32)>,
}

/// The same arithmetic runs when writing and when reading, in plain `f32`, so that the two agree on every platform.
#[derive(Clone, Default)]
pub(super) struct Predictor {
    lags: [f32; 3],
    links: [(usize, f32); MOST_LINKS],
    past: [f32; 3],
}

impl Predictor {
    pub fn new(index: usize, lags: [i32; 3], links: &[(usize, i32)]) -> Option<Self> {
        let mut predictor = Self { lags: lags.map(|lag| lag as f32 * LAG_UNIT), ..Self::default() };
        for (link, &(back, factor)) in predictor.links.iter_mut().zip(links) {
            *link = (index.checked_sub(back)?, factor as f32 * LINK_UNIT);
        }
        Some(predictor)
    }

    /// Gives `settle` the predicted move and takes the real one from it. `unit` is this key's step size relative to
    /// the lane's, with its inverse. `misses` has, for each lane, what its own past failed to predict at this key.
    #[inline]
    pub fn advance(
        &mut self,
        index: usize,
        unit: [f32; 2],
        misses: &mut [f32],
        settle: impl FnOnce(i32) -> i32,
    ) -> i32 {
        let own = self.lags[0] * self.past[0] + self.lags[1] * self.past[1] + self.lags[2] * self.past[2];
        let [a, b, c] = self.links.map(|(lane, factor)| misses[lane] * factor);
        let steps = (own + a + b + c) * unit[1];
        let moved = settle((steps + 0.5f32.copysign(steps)) as i32);
        let distance = moved as f32 * unit[0];
        self.past = [distance, self.past[0], self.past[1]];
        misses[index] = distance - own;
        moved
    }
}

impl Lane {
    /// Whether it stays where its first key put it.
    pub(super) fn is_still(&self) -> bool {
        self.moves[1..].iter().all(|&moved| moved == 0)
    }

    pub(super) fn write_predictor(&self, out: &mut Writer, residuals: &[i32]) -> Rice {
        self.lags.iter().for_each(|&lag| out.signed(lag));
        out.bits(self.links.len() as u64, 2);
        for &(back, factor) in &self.links {
            out.count(back as u32 - 1);
            out.signed(factor);
        }
        Rice::begin(out, residuals)
    }

    pub(super) fn read_predictor(input: &mut Reader, index: usize) -> Option<(Predictor, Rice)> {
        let lags = [(); 3].map(|()| input.signed());
        let links: Vec<_> = (0..input.bits(2)).map(|_| (input.count() as usize + 1, input.signed())).collect();
        Some((Predictor::new(index, lags, &links)?, Rice::open(input)))
    }
}
