//! `[clouds.NAME]`.

use backlot_camera_tracks::{Curve, Odometer};
use backlot_timeline::compiled::air::{CloudForm, CloudTrack};
use glam::Vec3;

use super::{SEED, number, seed};
use crate::Problem;
use crate::read::Reader;
use crate::schema::{Kind, Literal, Property};

/// The optical depth across one cloud, when no density is given.
const DEPTH_ACROSS: f32 = 40.0;
/// Metres, when neither a layer's size nor its thickness is given, and the first over the second.
const LAYER_SIZE: f32 = 900.0;
const LAYER_ASPECT: f32 = 1.25;

const fn share(name: &'static str, default: f64, help: &'static str) -> Property {
    Property::new(name, Kind::Number, help).keyed().range(0.0, 1.0).default(Literal::Number(default))
}

pub(super) const CLOUD: &[Property] = &[
    Property::new("shape", Kind::Choice(&["layer", "box", "shell"]), "A layer is endless. A shell wraps a planet.")
        .default(Literal::Text("layer")),
    Property::new("base", Kind::Number, "The height of a layer's underside.")
        .keyed()
        .unit("m")
        .default(Literal::Number(900.0)),
    Property::new("thickness", Kind::Number, "Of a layer or a shell. In proportion to `size` if left out.")
        .keyed()
        .unit("m")
        .at_least(0.001),
    Property::new("position", Kind::Vec3, "The centre of a box or a shell. It slides a layer.")
        .keyed()
        .unit("m")
        .default(Literal::Vector(&[0.0; 3])),
    Property::new("rotation", Kind::Vec3, "Pitch, yaw and roll.").keyed().unit("°").default(Literal::Vector(&[0.0; 3])),
    Property::new("scale", Kind::Scale, "A box's sides.")
        .keyed()
        .unit("m")
        .default(Literal::Vector(&[10.0, 5.0, 10.0])),
    Property::new("radius", Kind::Number, "Of a shell's underside.")
        .keyed()
        .unit("m")
        .at_least(0.001)
        .default(Literal::Number(10.0)),
    Property::new("size", Kind::Number, "About the width of one cloud. It suits the shape if left out.")
        .unit("m")
        .at_least(0.001),
    share("coverage", 0.42, "From a clear sky to an overcast one."),
    Property::new("density", Kind::Number, "The share of light that a metre of it stops. 40 over `size` if left out.")
        .keyed()
        .unit("1/m")
        .at_least(0.0),
    share("noise", 1.0, "At 0 the whole shape is filled evenly."),
    share("softness", 0.1, "From crisp heaps to mist."),
    Property::new("color", Kind::Color, "The share of light that it scatters.")
        .keyed()
        .default(Literal::Vector(&[1.0; 3])),
    share("shadow", 0.75, "How much of the sun its shadow can take from the level."),
    Property::new("wind", Kind::Vec3, "Carries the pattern along the cloud's own axes. It turns a shell.")
        .keyed()
        .unit("m/s")
        .default(Literal::Vector(&[0.0; 3])),
    Property::new("evolve", Kind::Number, "How fast the billows change. At 0 they keep their shape.")
        .keyed()
        .default(Literal::Number(1.0)),
    SEED,
    Property::new("block", Kind::Integer, "The side of the square of pixels that shares one ray. 1 is the sharpest.")
        .unit("px")
        .range(1.0, CloudTrack::LARGEST_BLOCK as f64),
];

pub(super) fn read(cloud: &Reader) -> Option<CloudTrack> {
    let shape = cloud.get("shape").text()?;
    let idle: &[&str] = match shape {
        "layer" => &["scale", "radius"],
        "box" => &["base", "thickness", "radius"],
        _ => &["base", "scale"],
    };
    for name in idle.iter().filter(|name| cloud.get(name).is_set()) {
        let problem = Problem::warning(format!("`{name}` has no effect while the cloud's `shape` is \"{shape}\""));
        cloud.get(name).report(problem.on_key());
    }
    let (form, size) = form(cloud, shape)?;
    let wind: Curve<Vec3> = cloud.get("wind").curve()?;
    Some(CloudTrack {
        form,
        position: cloud.get("position").curve()?,
        rotation: cloud.get("rotation").curve()?,
        size,
        density: cloud.get("density").curve().unwrap_or((DEPTH_ACROSS / size).into()),
        coverage: cloud.get("coverage").curve()?,
        noise: cloud.get("noise").curve()?,
        softness: cloud.get("softness").curve()?,
        shadow: cloud.get("shadow").curve()?,
        color: cloud.get("color").curve()?,
        wind: [along(&wind, 0)?, along(&wind, 1)?, along(&wind, 2)?],
        evolve: Odometer::new(cloud.get("evolve").curve()?).ok()?,
        seed: seed(cloud)?,
        block: cloud.get("block").index().map(|block| block as u8),
    })
}

/// With the size, which is the written one or else one that suits the form at its largest.
fn form(cloud: &Reader, shape: &str) -> Option<(CloudForm, f32)> {
    let (size, thickness) = (number(cloud, "size"), cloud.get("thickness").curve::<f32>());
    let largest = |curve: &Curve<f32>| curve.values().fold(0.0, f32::max);
    Some(match shape {
        "layer" => {
            let size = size.or(thickness.as_ref().map(|it| largest(it) * LAYER_ASPECT)).unwrap_or(LAYER_SIZE);
            let thickness = thickness.unwrap_or((size / LAYER_ASPECT).into());
            (CloudForm::Layer { base: cloud.get("base").curve()?, thickness }, size)
        }
        "box" => {
            let sides: Curve<Vec3> = cloud.get("scale").curve()?;
            let Vec3 { x, y, z } = sides.values().map(Vec3::abs).fold(Vec3::splat(0.001), Vec3::max);
            (CloudForm::Box { sides }, size.unwrap_or((0.6 * x.max(z)).min(1.25 * y)))
        }
        _ => {
            let radius = cloud.get("radius").curve()?;
            let size = size.unwrap_or(largest(&radius) / 5.0);
            (CloudForm::Shell { radius, thickness: thickness.unwrap_or((0.3 * size).into()) }, size)
        }
    })
}

/// The integral of one of a velocity's components.
fn along(wind: &Curve<Vec3>, axis: usize) -> Option<Odometer> {
    Odometer::new(wind.swizzled(|wind| wind[axis])).ok()
}
