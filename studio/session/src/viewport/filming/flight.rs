//! A flown camera move, and the few keys that stand for it.

use backlot_camera_tracks::{Curve, Key};
use backlot_timeline::{FrameRate, Time};
use glam::{DVec3, Vec3};

/// Where a piloted camera was at one moment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fix {
    pub at: Time,
    pub position: Vec3,
    /// Pitch, yaw and roll in degrees, never wrapped.
    pub angles: Vec3,
    pub focal_length: f32,
}

/// Fixes in order of time, as unevenly spaced as the pictures were.
#[derive(Clone, Debug, Default)]
pub(crate) struct Flight(Vec<Fix>);

impl Flight {
    /// A fix that is no later than the last one is dropped.
    pub fn add(&mut self, fix: Fix) {
        if self.0.last().is_none_or(|last| last.at < fix.at) {
            self.0.push(fix);
        }
    }

    pub fn last(&self) -> Option<&Fix> {
        self.0.last()
    }

    pub fn span(&self) -> Option<[Time; 2]> {
        Some([self.0.first()?.at, self.0.last()?.at])
    }

    /// Keys on frames, whose curve stays within `tolerance` of one part of the flight once that has been smoothed over
    /// `smoothing` seconds.
    pub fn keys(&self, part: fn(&Fix) -> Vec3, rate: FrameRate, smoothing: f64, tolerance: f32) -> Vec<(Time, Vec3)> {
        let Some([start, end]) = self.span() else { return Vec::new() };
        let times: Vec<_> = (rate.frame_at(start)..=rate.frame_at(end)).map(|frame| rate.time_of(frame)).collect();
        let values: Vec<_> = times.iter().map(|&time| self.sample(part, time)).collect();
        let values = smooth(&values, smoothing * rate.fps() / 2.0);
        reduce(&times, &values, tolerance).into_iter().map(|index| (times[index], values[index])).collect()
    }

    fn sample(&self, part: fn(&Fix) -> Vec3, time: Time) -> Vec3 {
        let next = self.0.partition_point(|fix| fix.at <= time);
        let (from, to) = (&self.0[next.saturating_sub(1)], &self.0[next.min(self.0.len() - 1)]);
        let share = if to.at > from.at { (time - from.at).seconds() / (to.at - from.at).seconds() } else { 0.0 };
        part(from).lerp(part(to), share as f32)
    }
}

/// A Gaussian of `sigma` samples, which adds no lag. Beyond each end the values are mirrored through it, so that the
/// ends and their speeds are kept.
fn smooth(values: &[Vec3], sigma: f64) -> Vec<Vec3> {
    let last = values.len() as isize - 1;
    let reach = ((3.0 * sigma).ceil() as isize).min(last);
    let at = |index: isize| {
        let end = index.clamp(0, last);
        2.0 * values[end as usize].as_dvec3()
            - values[(if index == end { end } else { 2 * end - index }) as usize].as_dvec3()
    };
    let weight = |offset: isize| (-0.5 * (offset as f64 / sigma.max(1e-6)).powi(2)).exp();
    let total: f64 = (-reach..=reach).map(weight).sum();
    let mean = |index| (-reach..=reach).map(|offset| at(index + offset) * weight(offset)).sum::<DVec3>() / total;
    (0..=last).map(|index| mean(index).as_vec3()).collect()
}

/// The samples to keep. Each round adds the worst one of every stretch that strays, judged by the curve that will
/// really be played; then those that later ones have made needless are dropped.
fn reduce(times: &[Time], values: &[Vec3], tolerance: f32) -> Vec<usize> {
    if values.iter().all(|value| value.distance(values[0]) <= tolerance) {
        return vec![0];
    }
    let strays = |kept: &[usize], stretches: std::ops::Range<usize>| -> Vec<usize> {
        let keys = kept.iter().map(|&index| Key::new(times[index].seconds(), values[index]));
        let Ok(curve) = Curve::from_keys(keys) else { return Vec::new() };
        let miss = |index: usize| (curve.sample(times[index].seconds()).distance(values[index]), index);
        let worst =
            |stretch: usize| (kept[stretch] + 1..kept[stretch + 1]).map(miss).max_by(|a, b| a.0.total_cmp(&b.0));
        stretches.filter_map(worst).filter(|(miss, _)| *miss > tolerance).map(|(_, index)| index).collect()
    };
    let mut kept = vec![0, values.len() - 1];
    loop {
        let more = strays(&kept, 0..kept.len() - 1);
        if more.is_empty() {
            break;
        }
        kept.extend(more);
        kept.sort_unstable();
    }
    for place in (1..kept.len() - 1).rev() {
        let dropped = kept.remove(place);
        // A key's slope comes from its neighbours, so the stretches on either side change too.
        if !strays(&kept, place.saturating_sub(2)..(place + 1).min(kept.len() - 1)).is_empty() {
            kept.insert(place, dropped);
        }
    }
    kept
}
