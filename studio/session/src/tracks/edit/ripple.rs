//! Inserts and removes time across all tracks.

use std::collections::BTreeSet;
use std::ops::Range;

use backlot_authoring::{Address, Document, EditError, Value};
use backlot_timeline::Time;

use super::{Edit, set_time, trim_end, trim_start};
use crate::places::items_at;
use crate::tracks::sheet::{Item, Sheet, Style, Track};

/// Opens a gap of `by` at `at`, or for a negative `by` takes out the time just before `at`. Either way, all that is at
/// or after `at` moves by `by`, and so does the end.
///
/// A clip that lies across the place changes its length, so that it still meets the next one.
pub(crate) fn ripple(document: &mut Document, sheet: &Sheet, at: Time, by: Time, locked: &[Address]) -> Edit {
    let duration = sheet.duration + by;
    if at + by < Time::ZERO || at > sheet.duration || duration < sheet.frame() {
        let what = if by < Time::ZERO { format!("remove {} before", -by) } else { format!("insert {by} at") };
        return Err(EditError::BadTime(format!("cannot {what} {at} in a cutscene of {}", sheet.duration)));
    }
    if by == Time::ZERO {
        return Ok(());
    }
    let mut doomed = Vec::<(&Track, BTreeSet<usize>)>::new();
    document.together(|document| -> Edit {
        document.set_time(&Address::default().key("duration"), duration)?;
        for track in sheet.tracks().filter(|track| !locked.contains(&track.id)) {
            let (from, to) = (track.unshown(at), track.unshown(at + by));
            let lost = ripple_track(document, track, from, to - from)?;
            match doomed.iter_mut().find(|(other, _)| other.address == track.address) {
                Some((_, indices)) => indices.extend(lost),
                None => doomed.extend((!lost.is_empty()).then_some((&**track, lost))),
            }
        }
        Ok(())
    })?;
    // The deepest first, so that no removal changes the address of another.
    doomed.sort_by_key(|(track, _)| std::cmp::Reverse(track.address.steps().len()));
    doomed.into_iter().try_for_each(|(track, indices)| discard(document, track, &indices))
}

/// Gives the indices of the items that were in the time taken out.
fn ripple_track(document: &mut Document, track: &Track, at: Time, by: Time) -> Edit<BTreeSet<usize>> {
    let gap: Range<Time> = (at + by).min(at)..at;
    let mut lost = BTreeSet::new();
    for (place, item) in track.items.iter().enumerate() {
        let address = track.address_of(item);
        // Of what is heard, only a loop with a length has time to give or take.
        let is_bed =
            item.footage.is_some_and(|footage| footage.loops) && document.get(&address.key("length")).is_some();
        let can_trim = track.can_trim() && (is_bed || !track.is_heard());
        let outlasts = item.end > at && (can_trim || track.style == Style::Shots);
        // The picture cannot start later than the cutscene does.
        let is_opening_shot = track.style == Style::Shots && place == 0 && item.at <= Time::ZERO && by > Time::ZERO;
        if is_opening_shot {
            continue;
        } else if item.at >= at {
            set_time(document, &address, "at", item.at + by)?;
        } else if !gap.contains(&item.at) {
            if can_trim && item.end > gap.start && (by < Time::ZERO || fills_time(item)) {
                trim_end(document, track, item, (item.end + by).max(gap.start))?;
            }
        } else if outlasts || item.index.is_none() {
            if outlasts && can_trim {
                trim_start(document, track, item, at)?;
            }
            set_time(document, &address, "at", gap.start)?;
        } else {
            lost.extend(item.index);
        }
    }
    Ok(lost)
}

/// Whether a longer span would go on playing. A single gesture, or a nested cutscene, is left at its length.
fn fills_time(item: &Item) -> bool {
    item.footage.is_none_or(|footage| {
        footage.loops && (item.end - item.at).seconds() * footage.speed > footage.lap.seconds() + 0.001
    })
}

fn discard(document: &mut Document, track: &Track, indices: &BTreeSet<usize>) -> Edit {
    let list = items_at(document, &track.address);
    let kept: Vec<_> = list.iter().enumerate().filter(|(index, _)| !indices.contains(index)).collect();
    let last_value = list.last().and_then(|key| key.get("value")).filter(|_| track.style == Style::Keys);
    match (kept.is_empty(), last_value) {
        (false, _) => document.set(&track.address, Value::list(kept.into_iter().map(|(_, item)| item.clone()))),
        (true, Some(constant)) => document.set(&track.address, constant.clone()),
        (true, None) => document.remove(&track.address).map(drop),
    }
}
