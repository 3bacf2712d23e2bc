//! Clips placed on the timeline, and the share that each has where they overlap.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use backlot_camera_tracks::Ease;
use serde::{Deserialize, Serialize};

use crate::{Clocks, Time};

/// The most takes of one layer that may play at once.
pub const MOST_OVERLAPPING: usize = 64;
/// A looped take that ends within a millisecond of a seam ends on the clip's last pose, not its first.
const SEAM_TICKS: f64 = Time::TICKS_PER_SECOND as f64 / 1000.0;

/// One use of a clip.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Take {
    /// An index into the role's clips.
    pub clip: usize,
    pub start: Time,
    pub end: Time,
    /// The part of the clip that plays, in the clip's own time.
    pub from: Time,
    pub to: Time,
    /// How much of that part has already played at `start`.
    pub offset: Time,
    pub speed: f64,
    pub reverse: bool,
    /// Otherwise the last pose holds.
    pub looped: bool,
    /// It plays on while the playhead stands on a hold.
    pub idle: bool,
    /// Its pull against the takes that it overlaps.
    pub weight: f32,
    /// Shapes the crossfade into it.
    pub ease: Ease,
    /// How long it takes to come and go where no crossfade says so.
    pub fade: Time,
}

impl Take {
    /// Whole loops played so far, and the clip's own time in seconds.
    pub fn position(&self, clocks: Clocks) -> (f64, f32) {
        let held = if self.idle { clocks.held } else { Time::ZERO };
        let played = (clocks.playhead.min(self.end).max(self.start) - self.start + held).ticks() as f64 * self.speed;
        let played = played + self.offset.ticks() as f64;
        let span = (self.to - self.from).ticks() as f64;
        let (mut loops, mut into) = (0.0, played.min(span));
        if self.looped && span > 0.0 {
            loops = (played / span).floor();
            into = played - loops * span;
            if clocks.playhead >= self.end && loops > 0.0 && into < SEAM_TICKS {
                (loops, into) = (loops - 1.0, span);
            }
        }
        let ticks = if self.reverse { self.to.ticks() as f64 - into } else { self.from.ticks() as f64 + into };
        (loops, (ticks / Time::TICKS_PER_SECOND as f64) as f32)
    }

    /// Rises from 0 at the start and falls to 0 at the end, over `fade` or half the take.
    fn envelope(&self, time: Time, rises: bool, falls: bool) -> f32 {
        let fade = (self.fade.ticks() as f64).min((self.end - self.start).ticks() as f64 / 2.0);
        let edge = |inside: Time, fades: bool| match fades && fade > 0.0 {
            true => self.ease.apply(inside.ticks() as f64 / fade),
            false => 1.0,
        };
        edge(time - self.start, rises).min(edge(self.end - time, falls)).clamp(0.0, 1.0) as f32
    }

    /// This take's share of a mix of it and `other` alone. It depends on their spans, never on their order in a list.
    fn share(&self, other: &Self, time: Time) -> f32 {
        let crossfade = |incoming: &Self| {
            let (start, end) = (self.start.max(other.start), self.end.min(other.end));
            incoming.ease.apply((time - start).ticks() as f64 / (end - start).ticks() as f64).clamp(0.0, 1.0) as f32
        };
        match (self.start.cmp(&other.start), self.end.cmp(&other.end)) {
            (Ordering::Equal, Ordering::Equal) => 0.5,
            (Ordering::Greater, Ordering::Less) => self.envelope(time, true, true),
            (Ordering::Less, Ordering::Greater) => 1.0 - other.envelope(time, true, true),
            (Ordering::Greater, _) | (_, Ordering::Greater) => crossfade(self),
            _ => 1.0 - crossfade(other),
        }
    }

    fn is_valid(&self, clips: usize) -> bool {
        self.clip < clips
            && self.start < self.end
            && self.from <= self.to
            && self.offset >= Time::ZERO
            && (self.speed.is_finite() && self.speed >= 0.0)
            && (self.weight.is_finite() && self.weight >= 0.0)
    }
}

/// The takes of one layer, in order of their starts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Take>", into = "Vec<Take>")]
pub struct Takes {
    takes: Vec<Take>,
    /// For each take, the latest end of it and those before it.
    horizons: Vec<Time>,
    depth: usize,
}

impl From<Vec<Take>> for Takes {
    fn from(mut takes: Vec<Take>) -> Self {
        takes.sort_by_key(|take| (take.start, take.end));
        let (mut horizons, mut ends, mut depth) = (Vec::<Time>::new(), BinaryHeap::new(), 0);
        for take in &takes {
            horizons.push(horizons.last().map_or(take.end, |&last| last.max(take.end)));
            while ends.peek().is_some_and(|&Reverse(end)| end <= take.start) {
                ends.pop();
            }
            ends.push(Reverse(take.end));
            depth = ends.len().max(depth);
        }
        Self { takes, horizons, depth }
    }
}

impl From<Takes> for Vec<Take> {
    fn from(takes: Takes) -> Self {
        takes.takes
    }
}

/// The takes that play at one moment, with shares that sum to 1.
pub struct Mix {
    count: usize,
    takes: [u32; MOST_OVERLAPPING],
    shares: [f32; MOST_OVERLAPPING],
}

impl Mix {
    pub fn shares(&self) -> &[f32] {
        &self.shares[..self.count]
    }

    /// Indices into [`Takes::all`], each with its share.
    pub fn iter(&self) -> impl Iterator<Item = (usize, f32)> + '_ {
        self.takes.iter().map(|&take| take as usize).zip(self.shares().iter().copied())
    }
}

impl Takes {
    pub fn all(&self) -> &[Take] {
        &self.takes
    }

    /// The most that play at once.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Empty where no take plays.
    pub fn mix(&self, time: Time) -> Mix {
        let mut mix = Mix { count: 0, takes: [0; MOST_OVERLAPPING], shares: [1.0; MOST_OVERLAPPING] };
        let first = self.horizons.partition_point(|&horizon| horizon <= time);
        let started = self.takes.iter().enumerate().skip(first).take_while(|(_, take)| take.start <= time);
        for (slot, (index, _)) in mix.takes.iter_mut().zip(started.filter(|(_, take)| time < take.end)) {
            *slot = index as u32;
            mix.count += 1;
        }
        if mix.count > 1 {
            let (playing, shares) = (&mix.takes[..mix.count], &mut mix.shares[..mix.count]);
            for (&index, share) in playing.iter().zip(&mut *shares) {
                let take = &self.takes[index as usize];
                let others = playing.iter().filter(|&&other| other != index);
                *share =
                    take.weight * others.map(|&other| take.share(&self.takes[other as usize], time)).product::<f32>();
            }
            let total: f32 = shares.iter().sum();
            let even = 1.0 / playing.len() as f32;
            shares.iter_mut().for_each(|share| *share = if total.is_normal() { *share / total } else { even });
        }
        mix
    }

    /// Like [`Takes::mix`], but the first pose holds before the first take, and the last one after each.
    pub fn held_mix(&self, time: Time) -> Mix {
        match (self.takes.partition_point(|take| take.start <= time).checked_sub(1), self.takes.first()) {
            (Some(last), _) => self.mix(time.min(self.horizons[last] - Time::from_ticks(1))),
            (None, first) => self.mix(first.map_or(time, |first| first.start)),
        }
    }

    /// How far a mix covers what lies below its layer. Takes fade where they have no neighbour, except at time zero.
    pub fn coverage(&self, mix: &Mix, time: Time) -> f32 {
        let envelope = |index: usize| {
            let take = &self.takes[index];
            let follows = index.checked_sub(1).is_some_and(|before| self.horizons[before] >= take.start);
            let started = self.takes.partition_point(|other| other.start <= take.end);
            take.envelope(time, take.start > Time::ZERO && !follows, self.horizons[started - 1] <= take.end)
        };
        mix.iter().map(|(index, share)| share * envelope(index)).sum()
    }

    pub(super) fn is_valid(&self, clips: usize) -> bool {
        self.depth <= MOST_OVERLAPPING && self.takes.iter().all(|take| take.is_valid(clips))
    }
}
