//! Trims, slips and splits spans. Times are as written, and the letters are the footage.

use backlot_authoring::{Address, Document, EditError};
use backlot_timeline::Time;

use super::{Edit, set_optional_time, set_time, unset};
use crate::tracks::sheet::{Footage, Item, Style, Track};

/// What says how a shot starts, and how anything ends. A split leaves each with the part that has that edge.
const SHOT_OPENING: [&str; 8] =
    ["name", "blend", "ease", "transition", "mask", "mask_softness", "mask_angle", "mask_reverse"];
const ENDING: [&str; 3] = ["fade_out", "mark", "facing"];

/// `[abcdef]` becomes `[abcd]`.
pub(crate) fn trim_end(document: &mut Document, track: &Track, item: &Item, end: Time) -> Edit {
    if end == item.end { Ok(()) } else { set_time(document, &track.address_of(item), "length", end - item.at) }
}

/// `[abcdef]` becomes `__[cdef]`: what is left plays at the same moments as before.
pub(crate) fn trim_start(document: &mut Document, track: &Track, item: &Item, at: Time) -> Edit {
    behead(document, track, item, &track.address_of(item), at)
}

/// `[abcd]` becomes `[cdef]`, for a `by` of two letters earlier.
pub(crate) fn slip(document: &mut Document, track: &Track, item: &Item, by: Time) -> Edit {
    if by == Time::ZERO {
        return Ok(());
    }
    let address = track.address_of(item);
    set_time(document, &address, "length", item.end - item.at)?;
    skip(document, track, item, &address, -by)
}

/// `[abcdef]` becomes `[abc][def]`. The second part follows the first in the list.
pub(crate) fn split(document: &mut Document, track: &Track, item: &Item, at: Time) -> Edit {
    let first = track.address_of(item);
    let (Some(index), Some(copy)) = (item.index, document.get(&first).cloned()) else {
        return Err(EditError::Missing(first));
    };
    let second = track.address.index(index + 1);
    document.insert(&second, copy)?;
    if track.style == Style::Shots {
        set_time(document, &second, "at", at)?;
        SHOT_OPENING.iter().try_for_each(|field| unset(document, &second.key(field)))?;
    } else {
        trim_end(document, track, item, at)?;
        behead(document, track, item, &second, at)?;
    }
    ENDING.iter().try_for_each(|field| unset(document, &first.key(field)))?;
    unset(document, &second.key("fade_in"))
}

pub(crate) fn set_blend(document: &mut Document, track: &Track, shot: &Item, length: Time) -> Edit {
    set_optional_time(document, &track.address_of(shot), "blend", length.min(shot.end - shot.at))
}

fn behead(document: &mut Document, track: &Track, item: &Item, address: &Address, at: Time) -> Edit {
    if at == item.at {
        return Ok(());
    }
    set_time(document, address, "at", at)?;
    set_time(document, address, "length", item.end - at)?;
    skip(document, track, item, address, at - item.at)
}

/// Starts `by` further into the footage.
fn skip(document: &mut Document, track: &Track, item: &Item, address: &Address, by: Time) -> Edit {
    let Some(Footage { lap, offset, speed, loops }) = item.footage.filter(|_| track.has("offset")) else {
        return Ok(());
    };
    let offset = offset + Time::from_seconds(by.seconds() * speed);
    let offset = match loops && lap > Time::ZERO {
        true => Time::from_ticks(offset.ticks().rem_euclid(lap.ticks())),
        false => offset.min(lap - Time::from_seconds(0.001)),
    };
    set_optional_time(document, address, "offset", offset)
}

impl Item {
    /// How far back its start can be trimmed before the footage runs out.
    pub(crate) fn earliest_start(&self) -> Time {
        match self.footage {
            Some(footage) if !footage.loops && footage.speed > 0.0 => {
                self.at - Time::from_seconds(footage.offset.seconds() / footage.speed)
            }
            _ => -Time::LIMIT,
        }
    }
}
