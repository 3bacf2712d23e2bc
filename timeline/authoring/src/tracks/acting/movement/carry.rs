//! Root motion: the travel of an actor's clips, summed over loops and crossfades, and brought to its marks.

use std::sync::Arc;

use backlot_timeline::Time;
use backlot_timeline::acting::{Placement, Take, Takes};
use glam::{Quat, Vec3, Vec4};

use super::route::unwrapped;
use super::steps::Steps;
use crate::tracks::acting::root::{Step, Trail};

/// What a take does to the actor's place.
#[derive(Clone, Default)]
pub struct Carry {
    /// `None` for a take that stays where it is.
    pub trail: Option<Arc<Trail>>,
    /// Where the actor is when the take ends.
    pub mark: Option<Vec3>,
    /// Its heading then, in radians.
    pub facing: Option<f32>,
}

/// `carries` has one for each of `takes.all()`. With `starts_anywhere`, the first mark moves the start instead of
/// stretching the way there.
pub fn route(
    takes: &Takes,
    carries: &[Carry],
    placement: &Placement,
    steps: Steps,
    starts_anywhere: bool,
) -> Vec<Vec4> {
    let mut moves: Vec<Step> =
        (1..steps.count).map(|index| travel(takes, carries, steps.time(index - 1), steps.time(index))).collect();
    let mut marks: Vec<(usize, &Carry)> = (takes.all().iter().zip(carries))
        .map(|(take, carry)| {
            (((take.end.seconds() / steps.step.seconds()).round() as usize).min(steps.count - 1), carry)
        })
        .collect();
    marks.sort_by_key(|(index, _)| *index);

    let mut since = 0;
    for (index, facing) in marks.iter().filter_map(|(index, carry)| Some((*index, carry.facing?))) {
        let forward = placement.at(steps.time(index)).rotation * Vec3::Z;
        let heading = forward.x.atan2(forward.z) + moves[..index].iter().map(|step| step.turn).sum::<f32>();
        let (missed, shares) = (unwrapped(facing, heading) - heading, shares(&moves[since..index]));
        moves[since..index].iter_mut().zip(shares).for_each(|(step, share)| step.turn += missed * share);
        since = index;
    }

    let (mut route, mut place, mut heading) = (vec![Vec4::ZERO], glam::DVec3::ZERO, 0.0f64);
    for (time, step) in steps.times().zip(&moves) {
        let own = placement.at(time);
        place += (Quat::from_rotation_y(heading as f32) * own.rotation * (own.scale * step.shift)).as_dvec3();
        heading += f64::from(step.turn * (own.scale.x * own.scale.z).signum());
        route.push(place.extend(heading).as_vec4());
    }

    let mut since = (!starts_anywhere).then_some(0);
    for (index, mark) in marks.iter().filter_map(|(index, carry)| Some((*index, carry.mark?))) {
        let missed = (mark - placement.at(steps.time(index)).translation - route[index].truncate()).extend(0.0);
        let mut done = 0.0;
        for (sample, share) in since.iter().flat_map(|&since| (since + 1..index).zip(shares(&moves[since..index]))) {
            done += share;
            route[sample] += missed * done;
        }
        route[if since.is_some() { index } else { 0 }..].iter_mut().for_each(|sample| *sample += missed);
        since = Some(index);
    }
    route
}

/// Each move's share of the ground covered, so that a correction hides in the travel. Even shares if none is.
fn shares(moves: &[Step]) -> Vec<f32> {
    let total: f32 = moves.iter().map(|step| step.shift.length()).sum();
    moves.iter().map(|step| if total > 1e-6 { step.shift.length() / total } else { 1.0 / moves.len() as f32 }).collect()
}

/// The mixed travel of the takes that play between two times, in the actor's space.
fn travel(takes: &Takes, carries: &[Carry], from: Time, to: Time) -> Step {
    let edges = takes.all().iter().flat_map(|take| [take.start, take.end]);
    let mut edges: Vec<Time> = edges.filter(|&edge| from < edge && edge < to).chain([from, to]).collect();
    edges.sort();
    edges.windows(2).fold(Step::default(), |so_far, span| {
        let mut mixed = Step::default();
        for (index, share) in takes.mix(Time::from_ticks(span[0].ticks().midpoint(span[1].ticks()))).iter() {
            let Some(trail) = &carries[index].trail else { continue };
            let step = played(&takes.all()[index], trail, span[0], span[1]);
            mixed = Step { shift: mixed.shift + step.shift * share, turn: mixed.turn + step.turn * share };
        }
        so_far * mixed
    })
}

fn played(take: &Take, trail: &Trail, from: Time, to: Time) -> Step {
    let ((loops_before, before), (loops_after, after)) = (take.position(from.into()), take.position(to.into()));
    if loops_after <= loops_before {
        return trail.between(before, after);
    }
    let ends = [take.from, take.to].map(|time| time.seconds() as f32);
    let [first, last] = if take.reverse { [ends[1], ends[0]] } else { ends };
    // A clip that loops this often within one step is a blur anyway.
    let whole = (1..(loops_after - loops_before).min(64.0) as u32).map(|_| trail.between(first, last));
    whole.fold(trail.between(before, last), |so_far, lap| so_far * lap) * trail.between(first, after)
}
