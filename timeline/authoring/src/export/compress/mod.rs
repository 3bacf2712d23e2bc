//! Compresses a cast's clips so that no joint is ever further off in the world than a tolerance.
//!
//! Each clip is first rounded as it plays alone. The whole cast is then played, and wherever a blend, a held prop or
//! IK makes more of the error, the keys that show there are rounded again more finely.

mod audit;
mod gauge;
mod hinge;
mod jointed;
mod leverage;
mod packing;
mod plain;
mod prediction;
mod usage;

use std::sync::Arc;

use backlot_timeline::acting::{Clip, ClipError, Part};
use backlot_timeline::{Cast, Role, Time};
use rayon::prelude::*;

use self::audit::{Finding, audit};
use self::packing::Budget;

/// Shares of the tolerance, for a clip alone and for the audit. The rest is left for the moments between those that
/// are measured, and for `f32` rounding in the player.
const ALONE: f64 = 0.93;
const AUDITED: f64 = 0.95;
/// From this round on a clip that is too coarse is tightened throughout, and from the last it is stored exactly.
const WHOLESALE_ROUND: usize = 3;
const LAST_ROUND: usize = 9;

/// `end` is the last moment of the action. A tolerance of zero only drops what is not played, as is also all that
/// happens to the clips that move a role for which `exact` is true.
pub(super) fn compress(cast: &Cast, end: Time, tolerance: f32, exact: &[bool]) -> (Cast, Option<ClipError>) {
    let (usages, places) = usage::survey(cast, end);
    let tolerance = f64::from(tolerance);
    let first = Budget { overall: ALONE * tolerance, tight_spots: Vec::new() };
    let mut budgets = vec![Some(first).filter(|_| tolerance > 0.0); usages.len()];
    for role in (0..cast.roles().len()).filter(|&role| exact[role]) {
        cast.troupe(role).iter().flat_map(|&role| &places[role]).for_each(|&place| budgets[place] = None);
    }
    let mut clips: Vec<Arc<Clip>> = usages.iter().map(|usage| usage.clip.clone()).collect();
    let mut stale = vec![true; usages.len()];
    let leaders = (0..cast.roles().len()).filter(|&role| cast.troupe(role)[0] == role);
    let mut troupes: Vec<(&[usize], Vec<Finding>)> = leaders.map(|role| (cast.troupe(role), Vec::new())).collect();
    let mut packed = cast.clone();

    for round in 0..=LAST_ROUND + usages.len() {
        if !stale.contains(&true) {
            break;
        }
        clips.par_iter_mut().enumerate().filter(|(index, _)| stale[*index]).for_each(|(index, clip)| {
            let rounded = budgets[index].as_ref().and_then(|budget| packing::pack(&usages[index], budget));
            *clip = Arc::new(rounded.unwrap_or_else(|| packing::trimmed(&usages[index])));
        });
        let recast = |(role, places): (&Role, &Vec<usize>)| {
            Part { clips: places.iter().map(|&place| clips[place].clone()).collect(), ..role.part().clone() }.into()
        };
        packed = Cast::new(cast.roles().iter().zip(&places).map(recast).collect());
        troupes.par_iter_mut().for_each(|(troupe, findings)| {
            if troupe.iter().flat_map(|&role| &places[role]).any(|&place| stale[place]) {
                *findings = audit(cast, &packed, troupe, end);
            }
        });

        let mut spots = vec![Vec::new(); usages.len()];
        for (troupe, findings) in &troupes {
            for finding in findings.iter().filter(|finding| finding.metres > AUDITED * tolerance) {
                let factor = (0.7 * tolerance / finding.metres).max(0.05);
                for &role in *troupe {
                    let cues = usage::cues(cast.roles()[role].part(), finding.time.into());
                    cues.into_iter().for_each(|(clip, seconds)| spots[places[role][clip]].push((seconds, factor)));
                }
            }
        }
        for (index, spots) in spots.into_iter().enumerate() {
            stale[index] = !spots.is_empty() && budgets[index].is_some();
            if stale[index] {
                let wholesale = round >= WHOLESALE_ROUND || !packing::is_all_jointed(&clips[index]);
                let budget = budgets[index].take().filter(|_| round < LAST_ROUND);
                budgets[index] = budget.map(|budget| tightened(budget, spots, wholesale));
            }
        }
    }

    let worst = troupes.iter().flat_map(|(_, findings)| findings).max_by(|a, b| a.metres.total_cmp(&b.metres));
    let report = worst.map(|finding| {
        let role = &cast.roles()[finding.role];
        let joint = finding.joint.map_or("", |joint| &role.rig().names()[joint]).into();
        ClipError { metres: finding.metres as f32, role: role.name().into(), joint, seconds: finding.time.seconds() }
    });
    (packed.with_clip_error(report.clone()), report)
}

fn tightened(mut budget: Budget, spots: Vec<(f32, f64)>, wholesale: bool) -> Budget {
    if wholesale {
        budget.overall *= spots.iter().map(|(_, factor)| *factor).fold(1.0, f64::min);
        return budget;
    }
    // A spot that failed despite being tightened is tightened from there.
    let known = |seconds: f32| {
        let near = budget.tight_spots.iter().filter(|(other, _)| (other - seconds).abs() < 0.04);
        near.map(|(_, factor)| *factor).fold(1.0, f64::min)
    };
    let mut spots: Vec<_> =
        spots.into_iter().map(|(seconds, factor)| ((seconds * 120.0).round() / 120.0, factor)).collect();
    spots.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    spots.dedup_by_key(|(seconds, _)| *seconds);
    spots.iter_mut().for_each(|(seconds, factor)| *factor *= known(*seconds));
    budget.tight_spots.extend(spots);
    budget
}
