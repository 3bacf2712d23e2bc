//! Where a dragged time lands: on something near, or else on a frame.

use backlot_timeline::Time;

use super::sheet::Sheet;

/// Pixels within which a magnet pulls.
pub(crate) const PULL: f32 = 7.0;

/// The moments that attract a drag, in order.
#[derive(Clone, Default)]
pub(crate) struct Magnets(Vec<Time>);

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Landing {
    pub by: Time,
    /// What it was pulled to.
    pub magnet: Option<Time>,
}

impl FromIterator<Time> for Magnets {
    fn from_iter<I: IntoIterator<Item = Time>>(times: I) -> Self {
        let mut times: Vec<_> = times.into_iter().collect();
        times.sort_unstable();
        times.dedup();
        Self(times)
    }
}

impl Magnets {
    /// Adjusts a move of `by` so that one of `edges` meets a magnet within `reach`, or else the first is on a frame.
    pub fn land(&self, sheet: &Sheet, edges: &[Time], by: Time, reach: Option<Time>) -> Landing {
        let pulls = edges.iter().flat_map(|&edge| {
            let next = self.0.partition_point(|&magnet| magnet < edge + by);
            self.0[next.saturating_sub(1)..].iter().take(2).map(move |&magnet| (magnet - edge, magnet))
        });
        let miss = |(pulled, _): &(Time, Time)| (*pulled - by).ticks().abs();
        let nearest = pulls.min_by_key(miss).filter(|pull| reach.is_some_and(|reach| miss(pull) <= reach.ticks()));
        match (nearest, edges.first()) {
            // What is between frames stays there until it is really moved.
            _ if by.ticks().abs() < sheet.frame().ticks() / 2 => Landing::default(),
            (Some((by, magnet)), _) => Landing { by, magnet: Some(magnet) },
            (None, Some(&edge)) => Landing { by: sheet.nearest_frame(edge + by) - edge, magnet: None },
            (None, None) => Landing { by, magnet: None },
        }
    }
}

impl Landing {
    /// `least` wins where the two cross.
    pub fn within(self, least: Time, most: Time) -> Self {
        let by = self.by.min(most).max(least);
        if by == self.by { self } else { Self { by, magnet: None } }
    }
}
