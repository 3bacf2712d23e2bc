//! The lights and the sky of one picture, as the shaders take them.

pub(crate) mod lamp;
pub(crate) mod lobe;
pub(crate) mod occlusion;
pub(crate) mod sky;

use backlot_assets::LightKind;
use bytemuck::{Pod, Zeroable};
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use glam::{Vec2, Vec4};

use crate::shadow::{CASCADES, MAX_SHADOWS, ShadowBlock};
use crate::{Lamp, Setup};

const MAX_LIGHTS: usize = 64;

/// GLSL that declares the block, with the functions that read it.
pub(crate) fn source() -> String {
    let limits =
        format!("#define MAX_LIGHTS {MAX_LIGHTS}\n#define MAX_SHADOWS {MAX_SHADOWS}\n#define CASCADES {CASCADES}\n");
    limits + include_str!("lighting.glsl")
}

/// The scene's lights that are on, suns first and then in the scene's order.
pub(crate) fn lamps(graph: &Graph) -> Vec<Lamp> {
    let mut lamps: Vec<_> = graph
        .traverse_iter(graph.root())
        .filter(|(_, node)| node.global_visibility() && node.is_globally_enabled())
        .filter_map(|(_, node)| Lamp::of(node))
        .collect();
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
    facts: Vec4,
    lights: [LightBlock; MAX_LIGHTS],
    shadows: [ShadowBlock; MAX_SHADOWS],
}

impl LightingBlock {
    /// `shadows` belong to the first of `lamps`. `to_occlusion` takes a pixel to the occlusion map's UV.
    pub fn new(setup: &Setup, lamps: &[Lamp], shadows: impl Iterator<Item = ShadowBlock>, to_occlusion: Vec2) -> Self {
        let (sky, gain) = (&setup.sky, setup.gain());
        let mut block = Self {
            sky: [sky.zenith, sky.horizon, sky.ground].map(|color| (color * gain).extend(0.0)),
            sky_terms: sky.light_terms().map(|term| term * gain),
            facts: Vec4::new(lamps.len() as f32, 0.0, to_occlusion.x, to_occlusion.y),
            ..Self::zeroed()
        };
        block.shadows.iter_mut().zip(shadows).for_each(|(slot, shadow)| *slot = shadow);
        for (slot, Lamp { light, position, direction, .. }) in block.lights.iter_mut().zip(lamps) {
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
                intensity: (light.color * light.intensity * gain).extend(0.0),
                cone: cone.extend(0.0).extend(0.0),
            };
        }
        block
    }
}
