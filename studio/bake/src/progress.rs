//! How far a bake has come, and the way to stop it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

/// Counts in a unit of cost.
const STEPS: f32 = 1e9;
/// Items that are worked through between two looks at the progress.
const BATCH: usize = 64;

/// Shared between a bake and whoever watches it.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    all: AtomicU64,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// From 0 to 1, or `None` before the bake has begun.
    pub fn share(&self) -> Option<f32> {
        let all = self.all.load(Relaxed);
        (all > 0).then(|| (self.done.load(Relaxed) as f32 / all as f32).min(1.0))
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub(crate) fn expect(&self, cost: f32) {
        self.all.store((cost * STEPS) as u64, Relaxed);
    }

    /// `None` once cancelled.
    pub(crate) fn advance(&self, cost: f32) -> Option<()> {
        self.done.fetch_add((cost * STEPS) as u64, Relaxed);
        (!self.is_cancelled.load(Relaxed)).then_some(())
    }

    /// Does a job for each of `count` items on all cores, at `cost` for them all.
    pub(crate) fn map<T: Send>(&self, cost: f32, count: usize, job: impl Fn(usize) -> T + Sync) -> Option<Vec<T>> {
        let batch = |batch: usize| {
            let items = batch * BATCH..count.min((batch + 1) * BATCH);
            self.advance(cost * items.len() as f32 / count as f32).map(|()| items.map(&job).collect::<Vec<_>>())
        };
        let batches: Vec<_> = (0..count.div_ceil(BATCH)).into_par_iter().map(batch).collect::<Option<_>>()?;
        Some(batches.into_iter().flatten().collect())
    }
}
