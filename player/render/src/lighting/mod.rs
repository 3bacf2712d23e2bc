//! The lights and the sky of one picture, as the shaders take them.

pub(crate) mod environment;
pub(crate) mod lamp;
pub(crate) mod lobe;
pub(crate) mod occlusion;
mod programs;
pub(crate) mod skylight;

use backlot_assets::LightKind;
use bytemuck::{Pod, Zeroable};
use fyrox::scene::graph::Graph;
use glam::{Vec2, Vec3, Vec4};

use self::occlusion::Occlusion;
pub(crate) use self::programs::LitPrograms;
use self::skylight::Skylight;
use crate::reflection::Probe;
use crate::shadow::{CASCADES, MAX_SHADOWS, Row, ShadowBlock};
use crate::view::Viewing;
use crate::{Lamp, Scenery, Sky};

const MAX_LIGHTS: usize = 64;

/// GLSL for the light that does not come straight from a lamp. It follows [`source`].
pub(crate) const AMBIENT: &str = concat!(include_str!("environment.glsl"), include_str!("ambient.glsl"));

/// GLSL that declares the block, with the functions that read it.
pub(crate) fn source() -> String {
    let limits =
        format!("#define MAX_LIGHTS {MAX_LIGHTS}\n#define MAX_SHADOWS {MAX_SHADOWS}\n#define CASCADES {CASCADES}\n");
    limits + include_str!("lighting.glsl")
}

/// The scene's lights that are on, suns first and then in the scene's order.
pub(crate) fn lamps(graph: &Graph, scenery: &Scenery) -> Vec<Lamp> {
    let is_on = |lamp: &Lamp| (lamp.light.color * lamp.light.intensity).max_element() > 0.0;
    let mut lamps: Vec<_> = scenery.nodes(graph).filter_map(|shown| scenery.lamp(&shown)).filter(is_on).collect();
    lamps.sort_by_key(|lamp| lamp.light.kind != LightKind::Sun);
    lamps.truncate(MAX_LIGHTS);
    lamps
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct LightBlock {
    position: Vec4,
    backward: Vec4,
    intensity: Vec4,
    cone: Vec4,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct LightingBlock {
    sky: [Vec4; 3],
    sky_terms: [Vec4; 3],
    sky_map: Vec4,
    probe: [Vec4; 3],
    facts: Vec4,
    lights: [LightBlock; MAX_LIGHTS],
    shadows: [ShadowBlock; MAX_SHADOWS],
}

impl LightingBlock {
    pub fn new(Viewing { setup, view, sample, .. }: Viewing, skylight: &Skylight, probe: Option<&Probe>) -> Self {
        let to_occlusion = 0.5 / Occlusion::map_size(view).as_vec2();
        let gradient = match setup.sky {
            Sky::Gradient { zenith, horizon, ground } => [zenith, horizon, ground],
            _ => [Vec3::ZERO; 3],
        };
        Self {
            sky: gradient.map(|color| (color * setup.gain()).extend(0.0)),
            sky_terms: skylight.terms(),
            sky_map: Vec4::new(skylight.gain, skylight.turn.x, skylight.turn.y, 0.0),
            probe: probe.map(Probe::block).unwrap_or_default(),
            facts: Vec4::new(0.0, sample.moment() as f32, to_occlusion.x, to_occlusion.y),
            ..Self::zeroed()
        }
    }

    /// `rows` belong to the first of `lamps`.
    pub fn with_lamps(mut self, lamps: &[Lamp], rows: &[Row], gain: f32) -> Self {
        self.facts.x = lamps.len() as f32;
        self.shadows.iter_mut().zip(rows).for_each(|(slot, row)| *slot = row.block);
        for (slot, Lamp { light, position, direction, radius, .. }) in self.lights.iter_mut().zip(lamps) {
            let is_sun = light.kind == LightKind::Sun;
            let cone = match light.kind {
                LightKind::Spot { inner, outer } => {
                    Vec2::new(1.0, -outer.cos()) / (inner.cos() - outer.cos()).max(1e-5)
                }
                _ => Vec2::Y,
            };
            *slot = LightBlock {
                position: position
                    .extend(light.range.filter(|_| !is_sun).map_or(0.0, |range| range.max(1e-6).powi(-2))),
                backward: (-*direction).extend(f32::from(is_sun)),
                intensity: (light.color * light.intensity * gain).extend(*radius),
                cone: cone.extend(0.0).extend(0.0),
            };
        }
        self
    }
}
