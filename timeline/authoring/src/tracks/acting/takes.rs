//! Reads lists of clips, and the layers that hold them.

use std::sync::Arc;

use backlot_camera_tracks::Ease;
use backlot_timeline::Time;
use backlot_timeline::acting::{Blend, Layer, MOST_OVERLAPPING, Part, Take, Takes};

use super::movement::carry::Carry;
use super::puppet::Puppet;
use super::root;
use super::source::{self, Footage};
use crate::Problem;
use crate::read::{Reader, Same};

/// A list whose clips cannot move the role: a set's, or a layer's.
pub(super) fn takes(list: &Reader, puppet: &Puppet, part: &mut Part) -> Takes {
    for (table, key) in
        list.items().flat_map(|table| ["root_motion", "mark", "facing"].map(|key| (table.get(key), key)))
    {
        if table.is_set() {
            table.report(Problem::error(format!("`{key}` works only in an actor's own `clips`")).on_key());
        }
    }
    carrying(list, puppet, part, false).0
}

/// Also gives what each of the takes does to the actor's place.
pub(super) fn carrying(list: &Reader, puppet: &Puppet, part: &mut Part, root_motion: bool) -> (Takes, Vec<Carry>) {
    let read = |table: Reader| {
        let mut footage = source::footage(&table, puppet)?;
        let (mark, facing) = (table.get("mark").vec3(), table.get("facing").number());
        let mut carry = Carry { trail: None, mark, facing: facing.map(|degrees| degrees.to_radians() as f32) };
        let (turn, in_place) = (table.get("turn").number()?.to_radians() as f32, table.get("in_place").bool()?);
        if turn != 0.0 {
            footage.clip =
                puppet.cached((Same(footage.clip.clone()), turn), || root::turned(puppet, &footage.clip, turn));
        }
        if in_place || table.get("root_motion").bool().unwrap_or(root_motion || mark.is_some()) {
            let split = puppet.cached((Same(footage.clip.clone()), ()), || {
                let (clip, trail) = root::extract(puppet, &footage.clip);
                (Arc::new(clip), Arc::new(trail))
            });
            (footage.clip, carry.trail) = (split.0.clone(), (!in_place).then(|| split.1.clone()));
        }
        Some((take(&table, &footage, source::enrol(part, &footage.clip))?, carry))
    };
    let mut read: Vec<_> = list.items().filter_map(read).collect();
    read.sort_by_key(|(take, _)| (take.start, take.end));
    let (takes, carries): (Vec<_>, _) = read.into_iter().unzip();
    let takes = Takes::from(takes);
    if takes.depth() > MOST_OVERLAPPING {
        list.error(format!("{} clips play at once; the limit is {MOST_OVERLAPPING}", takes.depth()));
        return Default::default();
    }
    (takes, carries)
}

fn take(table: &Reader, footage: &Footage, clip: usize) -> Option<Take> {
    let (name, whole) = (&footage.clip.name, footage.duration);
    let (from, to) = (table.get("from").time()?, table.get("to").time().unwrap_or(whole));
    if from > whole.min(to) {
        let limit = if to < whole { format!("`to` is {to}") } else { format!("the clip `{name}` ends at {whole}") };
        table.get("from").error(format!("`from` is {from}, but {limit}"));
        return None;
    }
    if to > whole + Time::from_seconds(0.01) {
        table.get("to").warning(format!("`to` is {to}, but the clip `{name}` ends at {whole}"));
    }
    let (start, to, speed) = (table.get("at").time()?, to.min(whole), table.get("speed").number()?);
    if start > table.duration() && !table.root().get("action_speed").is_set() {
        table.get("at").warning(format!("the clip starts at {start}, after the cutscene's end"));
    }
    let (offset, span) = (table.get("offset").time()?, (to - from).ticks());
    let left = (span - offset.ticks() % span.max(1)) as f64;
    let once = Time::from_ticks((if speed > 0.0 { left / speed } else { left }).round() as i64);
    let length = table.get("length").time().unwrap_or(once).clamp(Time::from_ticks(1), Time::LIMIT);
    Some(Take {
        clip,
        start,
        end: start + length,
        from,
        to,
        offset,
        speed,
        reverse: table.get("reverse").bool()?,
        looped: table.get("loop").bool()?,
        idle: table.get("idle").bool()?,
        weight: table.get("weight").number()? as f32,
        ease: Ease::from_name(table.get("ease").text()?)?,
        fade: table.get("fade").time()?,
    })
}

pub(super) fn layer(table: &Reader, puppet: &Puppet, part: &mut Part) -> Option<Layer> {
    let takes = takes(&table.get("clips"), puppet, part);
    let (included, excluded) = (puppet.joints(&table.get("mask")), puppet.joints(&table.get("except")));
    let (everything, mut mask) = (!table.get("mask").is_set(), Vec::new());
    for (joint, parent) in puppet.rig.parents().iter().enumerate() {
        let inherited = parent.map_or(everything, |parent| mask[parent]);
        mask.push((inherited || included.contains(&joint)) && !excluded.contains(&joint));
    }
    let blend = match (table.get("blend").text()?, table.get("reference").text()?) {
        ("override", _) => Blend::Override,
        (_, "rest") => Blend::AddToRest,
        _ => Blend::AddToFirstPose,
    };
    Some(Layer { takes, blend, weight: table.get("weight").curve()?, mask })
}
