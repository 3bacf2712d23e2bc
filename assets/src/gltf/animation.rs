//! Animations, with their keys as the file has them.

use gltf::json::animation::{Animation, Interpolation as Method, Property as Target};
use gltf::json::validation::Checked;

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::{follow, valid};
use crate::error::Result;
use crate::{Channel, Clip, Interpolation, Property};

pub(super) fn read(animation: &Animation, buffers: &Buffers) -> Result<Clip> {
    let mut channels = Vec::with_capacity(animation.channels.len());
    for channel in &animation.channels {
        // Any other path belongs to an extension, which has had its warning.
        let Checked::Valid(target) = channel.target.path else { continue };
        let sampler = follow(&animation.samplers, channel.sampler, "sampler")?;
        let output = Accessor::open(buffers, sampler.output.value())?;
        let (property, values) = match target {
            Target::Translation => (Property::Translation, output.floats::<3>(None)?.into_flattened()),
            Target::Rotation => (Property::Rotation, output.floats::<4>(None)?.into_flattened()),
            Target::Scale => (Property::Scale, output.floats::<3>(None)?.into_flattened()),
            Target::MorphTargetWeights => (Property::MorphWeights, output.floats::<1>(None)?.into_flattened()),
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
