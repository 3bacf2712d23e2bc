//! Which parts of each clip a cutscene plays.

use std::collections::HashMap;
use std::sync::Arc;

use backlot_timeline::acting::{Clip, Interpolation, Part, Property, Take, Takes};
use backlot_timeline::{Cast, Clocks, Time};

use crate::tracks::acting::binding::{Track, tracks};

/// One clip, and what all the roles that play it need of it.
pub(super) struct Usage<'a> {
    pub clip: &'a Arc<Clip>,
    /// One of those roles; they all have the same rig.
    pub part: &'a Part,
    /// The largest that any of them gets.
    pub scale: f64,
    /// In the clip's seconds.
    spans: Vec<[f32; 2]>,
    joints: Vec<bool>,
}

/// Each list of a role's takes, with the mask of its layer.
pub(super) fn take_lists(part: &Part) -> impl Iterator<Item = (&Takes, Option<&[bool]>)> {
    let layers = part.performance.layers.iter().map(|layer| (&layer.takes, Some(layer.mask.as_slice())));
    [(&part.performance.takes, None)].into_iter().chain(layers)
}

/// Also gives, for each role, the index of each of its clips' usage.
pub(super) fn survey(cast: &Cast, end: Time) -> (Vec<Usage<'_>>, Vec<Vec<usize>>) {
    let (mut usages, mut known, mut places) = (Vec::new(), HashMap::new(), Vec::new());
    for part in cast.roles().iter().map(|role| role.part()) {
        let performance = &part.performance;
        let placements = performance.within.iter().chain([&performance.placement]);
        let largest = placements.map(|placement| placement.scale.values().map(|scale| scale.abs().max_element()));
        let scale: f64 = largest.map(|scales| f64::from(scales.fold(1e-6, f32::max))).product();
        let own = part.clips.iter().map(|clip| {
            let place = *known.entry(Arc::as_ptr(clip)).or_insert_with(|| {
                usages.push(Usage { clip, part, scale, spans: Vec::new(), joints: vec![false; part.rig.len()] });
                usages.len() - 1
            });
            usages[place].scale = scale.max(usages[place].scale);
            place
        });
        let own: Vec<usize> = own.collect();
        for stride in performance.gait.iter().flat_map(|gait| &gait.strides) {
            usages[own[stride.clip]].add([0.0, stride.period], None);
        }
        for (takes, mask) in take_lists(part) {
            takes.all().iter().for_each(|take| usages[own[take.clip]].add(played(take, end), mask));
        }
        places.push(own);
    }
    (usages, places)
}

fn played(take: &Take, end: Time) -> [f32; 2] {
    let ((skipped, first), (loops, last)) = (take.position(take.start.into()), take.position(end.into()));
    match loops > skipped || take.idle {
        true => [take.from, take.to].map(|time| time.seconds() as f32),
        false => [first.min(last), first.max(last)],
    }
}

/// The clips that show in a role at one moment, each with its own time.
pub(super) fn cues(part: &Part, clocks: Clocks) -> Vec<(usize, f32)> {
    let mut cues: Vec<_> = part.performance.gait.iter().flat_map(|gait| gait.mix(clocks).0).collect();
    for (takes, mask) in take_lists(part) {
        let mix = if mask.is_some() { takes.mix(clocks.playhead) } else { takes.held_mix(clocks.playhead) };
        for take in mix.iter().map(|(index, _)| &takes.all()[index]) {
            cues.push((take.clip, take.position(clocks).1));
            // An additive layer is measured from here.
            cues.extend(mask.map(|_| (take.clip, take.position(take.start.into()).1)));
        }
    }
    cues
}

impl Usage<'_> {
    fn add(&mut self, span: [f32; 2], mask: Option<&[bool]>) {
        if !self.spans.contains(&span) {
            self.spans.push(span);
        }
        self.joints.iter_mut().enumerate().for_each(|(joint, used)| *used |= mask.is_none_or(|mask| mask[joint]));
    }

    /// The channels that no mask hides, with the keys on either side of every moment that plays.
    pub fn tracks(&self) -> Vec<Track> {
        let mut tracks = tracks(self.clip);
        tracks.retain(|track| match track.property {
            Property::MorphWeight => self.joints[self.part.morphs[track.target].0],
            _ => self.joints[track.target],
        });
        for track in &mut tracks {
            let (times, rows) = (&track.times, if track.interpolation == Interpolation::Cubic { 3 } else { 1 });
            let mut kept = vec![false; times.len()];
            for &[from, to] in &self.spans {
                let first = times.partition_point(|&time| time <= from).saturating_sub(1);
                kept[first..=times.partition_point(|&time| time < to).clamp(first, times.len() - 1)].fill(true);
            }
            let keys = (0..times.len()).filter(|&key| kept[key]);
            track.values = keys.clone().flat_map(|key| &track.values[key * rows..][..rows]).copied().collect();
            track.times = keys.map(|key| times[key]).collect();
        }
        tracks.retain(|track| !track.times.is_empty());
        tracks
    }
}
