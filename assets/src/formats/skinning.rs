//! Fits any number of joints on a vertex into the four that the GPU blends.

use glam::Vec4;

use crate::Model;

/// Remembers the most that any vertex lost.
#[derive(Default)]
pub(crate) struct Influences {
    worst_loss: f32,
}

impl Influences {
    pub fn strongest(&mut self, all: impl Iterator<Item = (u16, f32)>) -> ([u16; 4], Vec4) {
        let (mut kept, mut total) = ([(0, 0.0f32); 5], 0.0);
        for influence in all {
            total += influence.1;
            kept[4] = influence;
            kept.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        }
        let weights = Vec4::from([0, 1, 2, 3].map(|slot| kept[slot].1));
        if total > 0.0 {
            self.worst_loss = self.worst_loss.max(1.0 - weights.element_sum() / total);
        }
        ([0, 1, 2, 3].map(|slot| kept[slot].0), weights)
    }

    pub fn report(&self, model: &mut Model) {
        if self.worst_loss >= 0.01 {
            let percent = self.worst_loss * 100.0;
            model.warn(format!(
                "some vertices follow more than four joints; the weakest are dropped, at most {percent:.0}% of a vertex's weight"
            ));
        }
    }
}
