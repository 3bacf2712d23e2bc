//! Animations, with their keys as the file has them.

use std::collections::HashMap;

use gltf::json::animation::{Animation, Interpolation as Method, Property as Target};
use gltf::json::validation::Checked;
use serde_json::{Value, json};

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::{follow, valid};
use crate::error::Result;
use crate::{Channel, Clip, Interpolation, Model, Property};

/// Marks, in a target's extras, a channel that pointed at a camera's field of view.
const ZOOM: &str = "perspective/yfov";

/// Gives a node to a channel that has a KHR_animation_pointer instead. False if what it animates is not read.
pub(super) fn aim_at_node(channel: &mut Value, camera_nodes: &HashMap<u64, usize>, model: &mut Model) -> bool {
    if !channel["target"]["node"].is_null() {
        return true;
    }
    let Some(pointer) = channel["target"]["extensions"]["KHR_animation_pointer"]["pointer"].as_str() else {
        return false;
    };
    let mut parts = pointer.splitn(4, '/').skip(1);
    channel["target"] = match (parts.next(), parts.next().and_then(|index| index.parse::<u64>().ok()), parts.next()) {
        (Some("nodes"), Some(node), Some(path @ ("translation" | "rotation" | "scale" | "weights"))) => {
            json!({ "node": node, "path": path })
        }
        (Some("cameras"), Some(camera), Some(ZOOM)) if camera_nodes.contains_key(&camera) => {
            json!({ "node": camera_nodes[&camera], "path": "pointer", "extras": ZOOM })
        }
        _ => {
            model.warn(format!("the animation of {pointer} is ignored"));
            return false;
        }
    };
    true
}

pub(super) fn read(animation: &Animation, buffers: &Buffers, model: &mut Model) -> Result<Clip> {
    let mut channels = Vec::with_capacity(animation.channels.len());
    for channel in &animation.channels {
        let zooms = channel.target.extras.as_ref().is_some_and(|extras| extras.get().trim_matches('"') == ZOOM);
        if channel.target.path == Checked::Invalid && !zooms {
            let node = channel.target.node;
            model.warn(format!(
                "a channel of node {node} is ignored: its path is not translation, rotation, scale or weights"
            ));
            continue;
        }
        let sampler = follow(&animation.samplers, channel.sampler, "sampler")?;
        let output = Accessor::open(buffers, sampler.output.value())?;
        let (property, values) = match channel.target.path {
            Checked::Invalid => (Property::FieldOfView, output.floats::<1>(None)?.into_flattened()),
            Checked::Valid(Target::Translation) => (Property::Translation, output.floats::<3>(None)?.into_flattened()),
            Checked::Valid(Target::Rotation) => (Property::Rotation, output.floats::<4>(None)?.into_flattened()),
            Checked::Valid(Target::Scale) => (Property::Scale, output.floats::<3>(None)?.into_flattened()),
            Checked::Valid(Target::MorphTargetWeights) => {
                (Property::MorphWeights, output.floats::<1>(None)?.into_flattened())
            }
        };
        let interpolation = match valid(&sampler.interpolation, "interpolation")? {
            Method::Step => Interpolation::Step,
            Method::Linear => Interpolation::Linear,
            Method::CubicSpline => Interpolation::Cubic,
        };
        let times = Accessor::open(buffers, sampler.input.value())?.floats::<1>(None)?.into_flattened();
        channels.push(Channel { node: channel.target.node.value(), property, interpolation, times, values });
    }
    Ok(Clip { name: animation.name.clone().unwrap_or_default(), duration: 0.0, channels })
}
