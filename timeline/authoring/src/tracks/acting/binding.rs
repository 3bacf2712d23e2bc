//! Turns a file's clip into one for a puppet's rig, with no change to its motion.

use backlot_assets::Model;
use backlot_timeline::Transform;
use backlot_timeline::acting::{Block, Clip, Interpolation, Property};
use glam::Vec4;

use super::puppet::Puppet;

/// Linear channels are given each other's key times, which changes nothing and samples faster, unless that would make
/// this many times more keys than the longest has.
const MOST_SPREAD: usize = 4;

/// The keys of one column of a [`Block`].
#[derive(Clone)]
pub(crate) struct Track {
    pub property: Property,
    pub target: usize,
    pub interpolation: Interpolation,
    pub times: Vec<f32>,
    pub values: Vec<Vec4>,
}

/// Nodes are matched by name. Those that the puppet lacks are passed over.
pub(super) fn bind(puppet: &Puppet, source: &Model, index: usize) -> Clip {
    let (clip, mut tracks) = (&source.clips[index], Vec::new());
    for channel in &clip.channels {
        let joint = match std::ptr::eq(source, &*puppet.model) {
            true => puppet.joint_of(channel.node),
            false => puppet.rig.joint(&source.nodes[channel.node].name),
        };
        let Some(joint) = joint else { continue };
        let (interpolation, rows) = match channel.interpolation {
            backlot_assets::Interpolation::Step => (Interpolation::Step, 1),
            backlot_assets::Interpolation::Cubic => (Interpolation::Cubic, 3),
            _ => (Interpolation::Linear, 1),
        };
        let width = channel.values.len() / (channel.times.len() * rows);
        let mut add = |property: Property, target, first: usize| {
            let component = |row: &[f32], at: usize| if at < property.components() { row[first + at] } else { 0.0 };
            let values = channel.values.chunks(width).map(|row| std::array::from_fn(|at| component(row, at)).into());
            tracks.push(Track {
                property,
                target,
                interpolation,
                times: channel.times.clone(),
                values: values.collect(),
            });
        };
        match channel.property {
            backlot_assets::Property::Translation => add(Property::Translation, joint, 0),
            backlot_assets::Property::Rotation => add(Property::Rotation, joint, 0),
            backlot_assets::Property::Scale => add(Property::Scale, joint, 0),
            backlot_assets::Property::MorphWeights => {
                let slots = puppet.morphs.iter().enumerate().filter(|(_, slot)| slot.0 == joint && slot.1 < width);
                slots.for_each(|(target, slot)| add(Property::MorphWeight, target, slot.1));
            }
            _ => {}
        }
    }
    assemble(&clip.name, puppet.rig.rest(), tracks)
}

/// Of two tracks for one thing, the later counts.
pub(super) fn assemble(name: &str, rest: &[Transform], mut tracks: Vec<Track>) -> Clip {
    tracks.reverse();
    tracks.sort_by_key(|track| (track.property, track.target));
    tracks.dedup_by_key(|track| (track.property, track.target));
    let moved = tracks.iter().filter(|track| track.property != Property::MorphWeight);
    let mut joints: Vec<u32> = moved.map(|track| track.target as u32).collect();
    joints.sort_unstable();
    joints.dedup();

    tracks.iter_mut().for_each(Track::tidy);
    tracks.retain(|track| track.values.len() > 1 || track.rest(rest) != Some(track.values[0]));
    let is_linear = |track: &Track| track.interpolation == Interpolation::Linear;
    let times = key_times(tracks.iter().filter(|track| is_linear(track)));
    if tracks.iter().any(|track| is_linear(track) && times.len() <= track.times.len() * MOST_SPREAD) {
        let sparse = tracks.iter_mut().filter(|track| is_linear(track) && track.times.len() < times.len());
        sparse.for_each(|track| track.spread(&times));
    }
    Clip { name: name.into(), joints, blocks: blocks(&tracks), packed: None }
}

/// `tracks` is in order of property and target.
pub(crate) fn blocks(tracks: &[Track]) -> Vec<Block> {
    let mut groups: Vec<Vec<&Track>> = Vec::new();
    for track in tracks {
        let alike = |other: &Track| other.interpolation == track.interpolation && other.times == track.times;
        match groups.iter_mut().find(|group| alike(group[0])) {
            Some(group) => group.push(track),
            None => groups.push(vec![track]),
        }
    }
    let block = |group: Vec<&Track>| Block {
        interpolation: group[0].interpolation,
        times: group[0].times.clone(),
        targets: Property::ALL.map(|property| {
            group.iter().filter(|track| track.property == property).map(|track| track.target as u32).collect()
        }),
        values: (0..group[0].values.len()).flat_map(|row| group.iter().map(move |track| track.values[row])).collect(),
    };
    groups.into_iter().map(block).collect()
}

/// In order of property and target.
pub(crate) fn tracks(clip: &Clip) -> Vec<Track> {
    let mut tracks = Vec::new();
    for block in &clip.blocks {
        tracks.extend(block.columns().enumerate().map(|(column, (property, target))| Track {
            property,
            target,
            interpolation: block.interpolation,
            times: block.times.clone(),
            values: block.values.iter().skip(column).step_by(block.width()).copied().collect(),
        }));
    }
    tracks.sort_by_key(|track| (track.property, track.target));
    tracks
}

/// Every time at which one of `tracks` has a key, in order.
pub(super) fn key_times<'a>(tracks: impl Iterator<Item = &'a Track>) -> Vec<f32> {
    let mut times: Vec<f32> = Vec::new();
    for track in tracks {
        if track.times != times {
            times.extend(&track.times);
            times.sort_by(f32::total_cmp);
            times.dedup();
        }
    }
    times
}

impl Track {
    /// A morph weight's rest is not part of a rig.
    pub fn rest(&self, rest: &[Transform]) -> Option<Vec4> {
        (self.property != Property::MorphWeight).then(|| part_of(&rest[self.target], self.property))
    }

    /// Meets [`Block`]'s promises about rotations, and leaves a constant one key.
    fn tidy(&mut self) {
        if self.interpolation == Interpolation::Cubic {
            if !self.values.chunks(3).all(|key| key == [Vec4::ZERO, self.values[1], Vec4::ZERO]) {
                return;
            }
            (self.values, self.interpolation) = (vec![self.values[1]], Interpolation::Step);
        }
        if self.property == Property::Rotation {
            let mut before = Vec4::ZERO;
            for value in &mut self.values {
                *value = value.normalize_or(Vec4::W) * if value.dot(before) < 0.0 { -1.0 } else { 1.0 };
                before = *value;
            }
        }
        if self.values.iter().all(|value| *value == self.values[0]) {
            self.hold(self.values[0]);
        }
    }

    pub fn hold(&mut self, value: Vec4) {
        (self.interpolation, self.times, self.values) = (Interpolation::Step, vec![0.0], vec![value]);
    }

    fn spread(&mut self, times: &[f32]) {
        let alone = Self { target: 0, ..self.clone() };
        let clip = Clip { blocks: blocks(&[alone]), ..Clip::default() };
        let sample = |&time: &f32| {
            let (mut pose, mut weight) = ([Transform::IDENTITY], [0.0]);
            clip.sample(time, &mut pose, &mut weight);
            if self.property == Property::MorphWeight { Vec4::X * weight[0] } else { part_of(&pose[0], self.property) }
        };
        (self.values, self.times) = (times.iter().map(sample).collect(), times.to_vec());
    }
}

pub(super) fn part_of(transform: &Transform, property: Property) -> Vec4 {
    match property {
        Property::Rotation => transform.rotation.into(),
        Property::Translation => transform.translation.extend(0.0),
        Property::Scale => transform.scale.extend(0.0),
        Property::MorphWeight => Vec4::ZERO,
    }
}
