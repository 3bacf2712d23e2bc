//! Checks keys against the nodes that they move.

use std::collections::HashSet;

use glam::Quat;

use super::finite;
use crate::error::{Result, item, require};
use crate::model::pose::unit_rotation;
use crate::{Camera, Channel, Clip, Interpolation, Node, Property};

pub(super) fn clip(clip: &mut Clip, nodes: &[Node]) -> Result<()> {
    finite(&[clip.duration], "its duration")?;
    let mut seen = HashSet::new();
    let mut kept = Vec::with_capacity(clip.channels.len());
    // Backwards, so that the last channel for a property wins.
    for mut channel in clip.channels.drain(..).rev() {
        let node = item(nodes, channel.node, "node")?;
        let width = match channel.property {
            Property::Translation | Property::Scale => 3,
            Property::Rotation => 4,
            Property::MorphWeights => node.morph_weights.len(),
            Property::FieldOfView => usize::from(matches!(node.camera, Some(Camera::Perspective { .. }))),
        };
        if width > 0 && !channel.times.is_empty() && seen.insert((channel.node, channel.property)) {
            keys(&mut channel, width).map_err(|e| e.at(format!("{:?} of node {:?}", channel.property, node.name)))?;
            clip.duration = clip.duration.max(channel.times[channel.times.len() - 1]);
            kept.push(channel);
        }
    }
    kept.reverse();
    clip.channels = kept;
    clip.duration = clip.duration.max(0.0);
    Ok(())
}

fn keys(channel: &mut Channel, width: usize) -> Result<()> {
    let (count, found) = (channel.times.len(), channel.values.len());
    let expected = count * channel.rows_per_key() * width;
    require!(found == expected, "{count} keys need {expected} numbers, but there are {found}");
    finite(&channel.values, "a key's value")?;
    finite(&channel.times, "a key's time")?;
    for (key, pair) in channel.times.windows(2).enumerate() {
        require!(pair[1] >= pair[0], "key {} goes back in time, from {} s to {} s", key + 1, pair[0], pair[1]);
    }
    // Two keys at one time are how some exporters write a jump, which has happened by that time.
    for key in (1..count).rev() {
        channel.times[key - 1] = channel.times[key - 1].min(channel.times[key].next_down());
    }
    finite(&channel.times[..1], "a key's time")?;
    if channel.property == Property::Rotation && channel.interpolation != Interpolation::Cubic {
        channel.values.chunks_exact_mut(4).for_each(|key| unit_rotation(Quat::from_slice(key)).write_to_slice(key));
    }
    Ok(())
}
