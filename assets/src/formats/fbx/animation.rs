//! Takes, with their layers, pivots and curves baked to linear keys.

use std::collections::HashMap;

use ufbx::{ApertureMode, BakeOpts, BakedAnim, BakedElement, BakedVec3};

use super::mesh::morph_channels;
use super::scene::is_viewport;
use super::{allocator, explain, node_index, quat, vec3};
use crate::error::Result;
use crate::limits::Budget;
use crate::{Channel, Clip, Model, Property};

/// Curves are sampled at the lowest multiple of the file's frame rate that reaches this.
const SAMPLES_A_SECOND: f64 = 60.0;

pub(super) fn read_takes(scene: &ufbx::Scene, budget: &Budget, model: &mut Model) -> Result<()> {
    let fps = Some(scene.settings.frames_per_second).filter(|fps| (1.0..=1000.0).contains(fps)).unwrap_or(30.0);
    for take in &scene.anim_stacks {
        let options = BakeOpts {
            temp_allocator: allocator(budget),
            result_allocator: allocator(budget),
            resample_rate: fps * (SAMPLES_A_SECOND / fps.round()).ceil(),
            max_keyframe_segments: 1024,
            ..BakeOpts::default()
        };
        let name = take.element.name.to_string();
        let at_take = |error: crate::Error| error.at(format!("take {name:?}"));
        let baked = ufbx::bake_anim(scene, &take.anim, options).map_err(|error| at_take(explain(error)))?;
        let mut channels = node_channels(scene, &baked);
        channels.extend(scene.nodes.iter().filter_map(|node| zoom_channel(node, &baked)));
        budget.spend(channels.iter().map(|channel| channel.times.len()).sum(), 20).map_err(at_take)?;
        morph_weight_channels(scene, &baked, budget, model, &mut channels).map_err(at_take)?;
        // Maya and 3ds Max write a take even when nothing moves.
        if !channels.is_empty() {
            model.clips.push(Clip { name, duration: 0.0, channels });
        }
    }
    Ok(())
}

fn linear<const N: usize>(node: usize, property: Property, keys: impl Iterator<Item = (f64, [f32; N])>) -> Channel {
    let (times, values): (Vec<_>, Vec<_>) = keys.map(|(time, value)| (time as f32, value)).unzip();
    Channel::linear(node, property, times, values.into_flattened())
}

fn node_channels(scene: &ufbx::Scene, baked: &BakedAnim) -> Vec<Channel> {
    let mut channels = Vec::new();
    for keys in &baked.nodes {
        let source = &scene.nodes[keys.typed_id as usize];
        let Some(node) = node_index(source).filter(|_| !is_viewport(source)) else { continue };
        let vector = |key: &BakedVec3| (key.time, vec3(key.value).to_array());
        channels.extend([
            linear(node, Property::Translation, keys.translation_keys.iter().map(vector)),
            linear(
                node,
                Property::Rotation,
                keys.rotation_keys.iter().map(|key| (key.time, quat(key.value).to_array())),
            ),
            linear(node, Property::Scale, keys.scale_keys.iter().map(vector)),
        ]);
    }
    channels
}

fn curve<'a>(element: &'a BakedElement, property: &str) -> Option<&'a [BakedVec3]> {
    Some(element.props.iter().find(|prop| prop.name == property)?.keys.as_ref()).filter(|keys| !keys.is_empty())
}

/// Keys on the focal length or on an angle, as the camera's aperture mode says, each relative to the lens at rest.
fn zoom_channel(node: &ufbx::Node, baked: &BakedAnim) -> Option<Channel> {
    let camera = node.camera.as_deref()?;
    let element = baked.elements.iter().find(|element| element.element_id == camera.element.element_id)?;
    let tangent: fn(f64) -> f64 = |degrees| (degrees.to_radians() / 2.0).tan();
    let (property, spread) = match camera.aperture_mode {
        ApertureMode::FocalLength => ("FocalLength", f64::recip as fn(f64) -> f64),
        ApertureMode::HorizontalAndVertical => ("FieldOfViewY", tangent),
        ApertureMode::Horizontal | ApertureMode::Vertical => ("FieldOfView", tangent),
    };
    let scale = camera.field_of_view_tan.y / spread(camera.element.props.find_prop(property)?.value_vec4.x);
    let keys =
        curve(element, property)?.iter().map(|key| (key.time, [2.0 * (spread(key.value.x) * scale).atan() as f32]));
    Some(linear(node_index(node)?, Property::FieldOfView, keys)).filter(|_| scale.is_normal())
}

/// FBX keys each blend shape alone, and a channel holds all of a mesh's, so it gets the times of them all.
fn morph_weight_channels(
    scene: &ufbx::Scene,
    baked: &BakedAnim,
    budget: &Budget,
    model: &Model,
    channels: &mut Vec<Channel>,
) -> Result<()> {
    let curves: HashMap<u32, &[BakedVec3]> = baked
        .elements
        .iter()
        .filter_map(|element| Some((element.element_id, curve(element, "DeformPercent")?)))
        .collect();
    for source in &scene.nodes {
        let node = node_index(source).filter(|&node| model.nodes[node].mesh.is_some());
        let (Some(node), Some(mesh)) = (node, source.mesh.as_deref()) else { continue };
        let shapes: Vec<_> =
            morph_channels(mesh).map(|shape| (curves.get(&shape.element.element_id), shape.weight)).collect();
        let mut times: Vec<_> =
            shapes.iter().filter_map(|(keys, _)| *keys).copied().flatten().map(|key| key.time).collect();
        times.sort_by(f64::total_cmp);
        times.dedup();
        budget.spend(times.len(), shapes.len() * 4)?;
        let weights =
            |time: f64| shapes.iter().map(move |(keys, rest)| keys.map_or(*rest, |keys| percent(keys, time) / 100.0));
        let values = times.iter().flat_map(|&time| weights(time)).map(|weight| weight as f32).collect();
        if !times.is_empty() {
            let times = times.iter().map(|&time| time as f32).collect();
            channels.push(Channel::linear(node, Property::MorphWeights, times, values));
        }
    }
    Ok(())
}

fn percent(keys: &[BakedVec3], time: f64) -> f64 {
    let next = keys.partition_point(|key| key.time <= time);
    match (next.checked_sub(1).map(|last| &keys[last]), keys.get(next)) {
        (Some(a), Some(b)) => a.value.x + (b.value.x - a.value.x) * (time - a.time) / (b.time - a.time),
        (a, b) => a.or(b).map_or(0.0, |key| key.value.x),
    }
}
