//! From a sample on every frame to the few keys that a person would have set.

use backlot_camera_tracks::{Curve, Ease, Key, Tangent, Value};

/// One moment of a move.
#[derive(Clone, Copy)]
pub(super) struct Sample<T> {
    pub at: f64,
    pub value: T,
    /// The value jumps to this one, instead of moving from the sample before.
    pub jumps: bool,
}

/// Keys whose curve is within `tolerance` of every sample, in each component. One key means a constant.
/// The samples are in order of time, and there is at least one.
pub(super) fn fit<T: Value>(samples: &[Sample<T>], tolerance: f32) -> Vec<Key<T>> {
    let mut keys: Vec<Key<T>> = Vec::new();
    for run in samples.chunk_by(|_, next| !next.jumps) {
        let is_still = run.iter().all(|sample| gap(sample.value, run[0].value) <= tolerance);
        if is_still
            && keys.last().is_some_and(|held| run.iter().all(|sample| gap(sample.value, held.value) <= tolerance))
        {
            continue;
        }
        keys.push(Key::new(run[0].at, run[0].value));
        let mut from = 0;
        while !is_still && from + 1 < run.len() {
            let (to, [leave, arrive]) = longest_segment(run, from, tolerance);
            let last = keys.len() - 1;
            (keys[last].ease, keys[last].out_tangent) = (leave.ease, leave.out_tangent);
            keys.push(arrive);
            from = to;
        }
        let last = keys.len() - 1;
        keys[last].ease = Ease::Step;
    }
    keys
}

fn gap<T: Value>(a: T, b: T) -> f32 {
    (0..T::COMPONENTS).map(|axis| (a.component(axis) - b.component(axis)).abs()).fold(0.0, f32::max)
}

/// Doubles a segment's length until it no longer fits, then narrows in on the limit.
fn longest_segment<T: Value>(run: &[Sample<T>], from: usize, tolerance: f32) -> (usize, [Key<T>; 2]) {
    let fitting = |to: usize| {
        let fits = |keys: &[Key<T>; 2]| {
            let near = |curve: Curve<T>| {
                run[from..to].iter().all(|sample| gap(curve.sample(sample.at), sample.value) <= tolerance)
            };
            Curve::from_keys(*keys).is_ok_and(near)
        };
        [line(run, from, to), cubic(run, from, to, false), cubic(run, from, to, true)].into_iter().find(fits)
    };
    let (mut best, mut too_far) = ((from + 1, line(run, from, from + 1)), run.len());
    while best.0 + 1 < too_far {
        let to = if too_far == run.len() { (2 * best.0 - from).min(run.len() - 1) } else { best.0.midpoint(too_far) };
        match fitting(to) {
            Some(keys) => best = (to, keys),
            None => too_far = to,
        }
    }
    best
}

fn line<T: Value>(run: &[Sample<T>], from: usize, to: usize) -> [Key<T>; 2] {
    [Key::new(run[from].at, run[from].value).with_ease(Ease::Linear), Key::new(run[to].at, run[to].value)]
}

/// With `broken`, a slope is taken from inside the segment alone where that makes a real difference, as at a corner.
fn cubic<T: Value>(run: &[Sample<T>], from: usize, to: usize, broken: bool) -> [Key<T>; 2] {
    let within = |index: usize, low: usize, high: usize| {
        let first = index.saturating_sub(1).min(high.saturating_sub(2)).max(low);
        run.get(first..first + 3).map(|three| slope(three, run[index].at))
    };
    let tangent = |index: usize| {
        let through = within(index, 0, run.len() - 1);
        let differs = |inside: &T| {
            through
                .is_some_and(|through| gap(*inside, through) > 0.01 + 0.05 * gap(through, T::from_components(|_| 0.0)))
        };
        within(index, from, to)
            .filter(|inside| broken && differs(inside))
            .or(through)
            .map_or(Tangent::AUTO, Tangent::sloped)
    };
    [
        Key::new(run[from].at, run[from].value).with_tangents(Tangent::AUTO, tangent(from)),
        Key::new(run[to].at, run[to].value).with_tangents(tangent(to), Tangent::AUTO),
    ]
}

/// Of the parabola through three samples, rounded as it will be written.
fn slope<T: Value>(three: &[Sample<T>], at: f64) -> T {
    T::from_components(|axis| {
        let chord =
            |a: &Sample<T>, b: &Sample<T>| f64::from(b.value.component(axis) - a.value.component(axis)) / (b.at - a.at);
        let (first, second) = (chord(&three[0], &three[1]), chord(&three[1], &three[2]));
        rounded(first + (second - first) * (2.0 * at - three[0].at - three[1].at) / (three[2].at - three[0].at))
    })
}

/// To four decimals, which keeps a file readable. Adding 0 turns -0 into 0.
pub(super) fn rounded(number: f64) -> f32 {
    ((number * 1e4).round() / 1e4) as f32 + 0.0
}
