//! Plays a cast with its exact clips and with its compressed ones, and compares every joint in the world.

use backlot_timeline::acting::Take;
use backlot_timeline::{Cast, Time};

use super::gauge::{Skeleton, error, matrix};
use super::usage::take_lists;

/// Four times a frame at 60 fps, and on every key at 24, 30, 60 and 120.
const RATE: f64 = 240.0;
/// Past this many poses in all, the moments are spread out, which keeps an export with crowds to seconds.
const MOST_POSES: f64 = 300_000.0;

#[derive(Clone, Copy)]
pub(super) struct Finding {
    pub metres: f64,
    pub role: usize,
    /// `None` is the role's own origin, as of a prop with no nodes.
    pub joint: Option<usize>,
    pub time: Time,
}

/// The worst error at each moment, among the roles of one troupe.
pub(super) fn audit(exact: &Cast, packed: &Cast, troupe: &[usize], end: Time) -> Vec<Finding> {
    let (mut frames, mut skeletons) = ([Vec::new(), Vec::new()], [Skeleton::default(), Skeleton::default()]);
    let finding = |time: Time| {
        exact.evaluate_role(troupe[0], time.into(), &mut frames[0]);
        packed.evaluate_role(troupe[0], time.into(), &mut frames[1]);
        let mut worst = Finding { metres: 0.0, role: troupe[0], joint: None, time };
        for &role in troupe {
            let roots = frames.each_ref().map(|frames| matrix(&frames[role].transform));
            for ((skeleton, frames), root) in skeletons.iter_mut().zip(&frames).zip(roots) {
                skeleton.place(root, exact.roles()[role].rig(), &frames[role].pose);
            }
            let joints = skeletons[0].errors(&skeletons[1]).enumerate().map(|(joint, metres)| (Some(joint), metres));
            for (joint, metres) in joints.chain([(None, error(&roots[0], &roots[1]))]) {
                if metres > worst.metres {
                    worst = Finding { metres, role, joint, time };
                }
            }
        }
        worst
    };
    moments(exact, troupe, end).into_iter().map(finding).collect()
}

/// Even steps, and the keys themselves, where errors peak.
fn moments(cast: &Cast, troupe: &[usize], end: Time) -> Vec<Time> {
    let most = MOST_POSES / cast.roles().iter().filter(|role| !role.part().clips.is_empty()).count() as f64;
    let mut times = Vec::new();
    if end.seconds() * RATE <= most {
        times.extend((0..=(end.seconds() * RATE) as u32).map(|step| Time::from_seconds(f64::from(step) / RATE)));
    } else {
        // Golden-ratio steps cannot fall in time with a loop.
        times.extend(
            (0..most as u32 + 1)
                .map(|step| Time::from_seconds((f64::from(step) * 0.618_033_988_75).fract() * end.seconds())),
        );
    }
    for part in troupe.iter().map(|&role| cast.roles()[role].part()) {
        for take in take_lists(part).flat_map(|(takes, _)| takes.all()) {
            let keys = part.clips[take.clip].blocks.iter().flat_map(|block| &block.times);
            times.extend(keys.flat_map(|&key| showings(take, key, end)).take(most as usize));
            times.extend([take.start, take.end].into_iter().filter(|time| (Time::ZERO..=end).contains(time)));
        }
    }
    times.sort();
    times.dedup_by(|later, earlier| (*later - *earlier).seconds() < 1e-5);
    times
}

/// When a take first and last plays one moment of its clip: the loops in which it may be crossfading.
fn showings(take: &Take, seconds: f32, end: Time) -> impl Iterator<Item = Time> {
    let (from, to, seconds) = (take.from.seconds(), take.to.seconds(), f64::from(seconds));
    let into = if take.reverse { to - seconds } else { seconds - from } - take.offset.seconds();
    let last = take.position(end.into()).0;
    let at = move |loops: f64| take.start + Time::from_seconds((loops * (to - from) + into) / take.speed);
    let plays = (from..=to).contains(&seconds) && take.speed > 0.0;
    [0.0, (last - 1.0).max(0.0), last]
        .map(at)
        .into_iter()
        .filter(move |time| plays && (take.start.max(Time::ZERO)..=end.min(take.end)).contains(time))
}
