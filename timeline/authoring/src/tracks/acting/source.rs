//! Finds the clip that a table names, and fits it to the puppet that plays it.

use std::sync::Arc;

use backlot_assets::Model;
use backlot_timeline::Time;
use backlot_timeline::acting::{Clip, Part};

use super::binding::bind;
use super::humanoid::Overrides;
use super::puppet::Puppet;
use super::retarget;
use crate::read::{Reader, Same};

/// Film and video frames are whole numbers of these.
const GRID: f64 = 240_000.0;

#[derive(Clone)]
pub(super) struct Footage {
    pub clip: Arc<Clip>,
    pub duration: Time,
}

/// Reads `clip`, `file`, `retarget` and `bones`.
pub(super) fn footage(table: &Reader, puppet: &Puppet) -> Option<Footage> {
    let file = table.get("file");
    let source = if file.is_set() { file.model()?.1 } else { puppet.model.clone() };
    let index = pick(&table.get("clip"), table, &source)?;
    if Arc::ptr_eq(&source, &puppet.model) {
        return Some(own(puppet, &source, index));
    }
    let (bones, choice) = (Overrides::read(&table.get("bones"), &source), table.get("retarget").bool());
    let from = table.get("from").time().unwrap_or_default();
    let fitted = puppet.cached((Same(source.clone()), index, bones.clone(), choice, from), || {
        retarget::fit(puppet, &source, index, bones, choice, from.seconds() as f32)
    });
    let clip = fitted.as_ref().clone().map_err(|problem| file.report(problem)).ok()?;
    if !source.clips[index].channels.is_empty() && clip.joints.is_empty() && clip.blocks.is_empty() {
        file.error(format!("the clip `{}` moves none of this model's nodes", clip.name));
    }
    Some(Footage { clip, duration: exactly(source.clips[index].duration) })
}

/// Reads a clip's name, its index, or a table for [`footage`].
pub(super) fn named(item: &Reader, puppet: &Puppet) -> Option<Footage> {
    match item.value()?.as_table() {
        Some(_) => footage(item, puppet),
        None => Some(own(puppet, &puppet.model, pick(item, item, &puppet.model)?)),
    }
}

/// A clip bound by name.
pub(super) fn own(puppet: &Puppet, source: &Arc<Model>, index: usize) -> Footage {
    let clip = puppet.cached((Same(source.clone()), index), || bind(puppet, source, index));
    Footage { clip, duration: exactly(source.clips[index].duration) }
}

/// The index of the clip that `name` names. When it is left out, a problem is reported at `table`.
fn pick(name: &Reader, table: &Reader, source: &Model) -> Option<usize> {
    let (count, names) = (source.clips.len(), || source.clips.iter().map(|clip| clip.name.as_str()));
    let place = if name.is_set() { name } else { table };
    let message = match (name.index(), count) {
        (None, _) if name.is_set() => return name.pick("clip", names()),
        (Some(index), _) if index < count => return Some(index),
        (None, 1) => return Some(0),
        (_, 0) => "the model has no clips".into(),
        (Some(index), _) => format!("unknown clip {index}: the model's are numbered from 0 to {}", count - 1),
        (None, _) => format!("`clip` is missing: the model has {count}, such as `{}`", source.clips[0].name),
    };
    place.error(message);
    None
}

/// The index of `clip` among a role's, where it is added if need be.
pub(super) fn enrol(part: &mut Part, clip: &Arc<Clip>) -> usize {
    part.clips.iter().position(|known| Arc::ptr_eq(known, clip)).unwrap_or_else(|| {
        part.clips.push(clip.clone());
        part.clips.len() - 1
    })
}

/// The whole frames that a file's `f32` stands for, so that loops keep to the frame however many there are.
fn exactly(seconds: f32) -> Time {
    let snapped = [1200.0, GRID / 1001.0, GRID].map(|grid| (f64::from(seconds) * grid).round() / grid);
    Time::from_seconds(snapped.into_iter().find(|&time| time as f32 == seconds).unwrap_or(seconds.into()))
}
