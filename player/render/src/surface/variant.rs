//! The versions of the surface shaders, each compiled for just what a surface and a pass need.

use std::fmt::Write;

use fyrox::graphics::gpu_program::GpuProgram;
use fyrox::graphics::server::GraphicsServer;

use super::draws::MAX_MORPHS;
use super::material::{MAP_COUNT, SLOTS};
use super::{MAX_BONES, PassKind, Shade, dress};
use crate::Channel;
use crate::gpu::{self, Result};
use crate::reflection::{ROUGHEST_GLOSS, ROUGHEST_POLISH};
use crate::treatment::Running;

/// What a surface has. The lowest bits say which maps, in the order of [`SLOTS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Features(u32);

macro_rules! features {
    ($($name:ident = $bit:expr),* $(,)?) => {
        impl Features {
            $(pub const $name: Self = Self(1 << (MAP_COUNT + $bit));)*
            const NAMED: &[(Self, &str)] = &[$((Self::$name, stringify!($name))),*];
        }
    };
}

features! {
    PACKED_MAPS = 0, MASKED = 1, BLENDED = 2, DOUBLE_SIDED = 3, UNLIT = 4, MATTE = 5,
    TINTED = 6, SKINNED = 7, DUAL_QUATERNION = 8, MORPHED = 9, LINES = 10, POINTS = 11,
    // Cel shading; a flipbook; a user's shader.
    CEL = 12, FLIPBOOK = 13, DRESSED = 14,
    // It reflects the probe; it reflects the picture too; the view has a window.
    GLOSSY = 20, POLISHED = 21, CUT = 22,
}

impl Features {
    pub const BASE_COLOR_MAP: Self = Self::map(0);
    /// Either may hold roughness.
    pub const ROUGHNESS_MAPS: Self = Self(Self::map(1).0 | Self::map(2).0);
    const SPECULAR_MAPS: Self = Self(Self::map(6).0 | Self::map(7).0);

    pub const fn map(slot: usize) -> Self {
        Self(1 << slot)
    }

    pub fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    pub fn bits(self) -> u32 {
        self.0
    }

    /// Whether it has any of `other`.
    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn insert(&mut self, other: Self, wanted: bool) {
        self.0 |= if wanted { other.0 } else { 0 };
    }

    pub fn remove(&mut self, other: Self) {
        self.0 &= !other.0;
    }
}

impl std::ops::BitOr for Features {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    features: Features,
    body: Body,
    /// The number of its user's shader.
    own: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Body {
    Depth,
    Survey,
    Lit(Shade),
    Traced(Shade),
}

impl Variant {
    pub fn new(features: Features, pass: PassKind, own_shader: Option<usize>) -> Self {
        let own = |shade: Shade| Shade { probe: shade.probe && features.has(Features::GLOSSY), ..shade };
        let all = Features(!(Features::DOUBLE_SIDED | Features::GLOSSY | Features::POLISHED).0);
        let (body, kept) = match pass {
            PassKind::Opaque(shade) | PassKind::Blended(shade) => (Body::Lit(own(shade)), all),
            PassKind::Traced(shade) => (Body::Traced(Shade { shadows: Default::default(), ..shade }), all),
            PassKind::Survey => (Body::Survey, all),
            PassKind::Shadow | PassKind::Depth => {
                let mut kept = Features::SKINNED | Features::DUAL_QUATERNION | Features::MORPHED | Features::CUT;
                let see_through = Features::MASKED | Features::BLENDED;
                let paint = Features::TINTED | Features::FLIPBOOK | Features::DRESSED | Features::BASE_COLOR_MAP;
                kept.insert(see_through | paint, features.has(see_through));
                (Body::Depth, kept)
            }
        };
        let features = Features(features.0 & kept.0);
        Self { features, body, own: own_shader.filter(|_| features.has(Features::DRESSED)) }
    }

    /// The shade, if it is draft's and the surface can be lit at its vertices.
    fn lean_shade(&self) -> Option<Shade> {
        let Body::Lit(shade) = self.body else { return None };
        (shade.plain && shade.channel == Channel::Lit && !self.features.has(Features::CEL | Features::DRESSED))
            .then_some(shade)
    }

    /// With all maps and effects a surface reads 18 textures. Where a driver allows only the 16 that OpenGL promises,
    /// it does without its two specular maps.
    pub fn program(&self, server: &dyn GraphicsServer, own: Option<&Running>) -> Result<GpuProgram> {
        let link = |variant: &Self| {
            let (vertex, fragment) = variant.sources(own);
            gpu::program(server, "Backlot surface", vertex, fragment)
        };
        let mut lesser = *self;
        lesser.features.remove(Features::SPECULAR_MAPS);
        link(self).or_else(|error| if lesser == *self { Err(error) } else { link(&lesser) })
    }

    /// The vertex and the fragment shader.
    fn sources(&self, own: Option<&Running>) -> (String, String) {
        let mut head = blocks();
        let mut define = |name: &str, value: &dyn std::fmt::Display| {
            let _ = writeln!(head, "#define {name} {value}");
        };
        let maps = SLOTS.iter().enumerate().filter(|(index, _)| self.features.has(Features::map(*index)));
        maps.for_each(|(index, slot)| define(slot.define, &index));
        Features::NAMED
            .iter()
            .filter(|(feature, _)| self.features.has(*feature))
            .for_each(|(_, name)| define(name, &1));

        let dressing = dress::functions(self.features);
        let mut lit = |shade: Shade, tracing: &str| {
            define("ROUGHEST_GLOSS", &ROUGHEST_GLOSS);
            define("ROUGHEST_POLISH", &ROUGHEST_POLISH);
            if let Some(color) = channel_color(shade.channel) {
                define("CHANNEL", &color);
            }
            let model =
                if self.lean_shade().is_some() { include_str!("draft.glsl") } else { include_str!("physical.glsl") };
            shade.source() + include_str!("material.glsl") + &dressing + model + tracing + include_str!("shade.glsl")
        };
        let body = match self.body {
            Body::Depth if self.own.is_some() => {
                [include_str!("properties.glsl"), include_str!("material.glsl"), &dressing, include_str!("depth.glsl")]
                    .concat()
            }
            Body::Depth => include_str!("depth.glsl").into(),
            Body::Survey => include_str!("../reflection/survey.glsl").into(),
            Body::Lit(shade) => lit(shade, ""),
            Body::Traced(shade) => lit(shade, concat!("#define TRACED\n", include_str!("../reflection/trace.glsl"))),
        };
        let mut fragment = [&head, &dress::head(self.features), include_str!("maps.glsl"), &body].concat();
        if let Some(own) = own.filter(|_| self.own.is_some()) {
            fragment = own.following(&fragment);
        }
        let lighting = self.lean_shade().map(|shade| shade.vertex_source()).unwrap_or_default();
        // Not under an #ifdef: Fyrox would warn of a block that the text names and the program lacks.
        let bones = if self.features.has(Features::SKINNED) { include_str!("bones.glsl") } else { "" };
        (head + bones + &lighting + include_str!("vertex.glsl"), fragment)
    }
}

/// GLSL that declares the view, object and material blocks.
pub(super) fn blocks() -> String {
    let limits =
        format!("#define MAP_COUNT {MAP_COUNT}\n#define MAX_BONES {MAX_BONES}\n#define MAX_MORPHS {MAX_MORPHS}\n");
    limits + include_str!("blocks.glsl")
}

/// What shade.glsl writes in place of light. Plain numbers are decoded, so that the screen's encoding undoes it.
fn channel_color(channel: Channel) -> Option<&'static str> {
    Some(match channel {
        Channel::Lit | Channel::Direct | Channel::Bounce | Channel::FalseColor => return None,
        Channel::Wireframe => "vec3(0.75)",
        Channel::BaseColor => "m.base.rgb",
        Channel::Normals => "decoded(m.normal * 0.5 + 0.5)",
        Channel::Metallic => "decoded(vec3(m.metallic))",
        Channel::Roughness => "decoded(vec3(m.roughness))",
        Channel::Occlusion => "decoded(vec3(m.occlusion))",
        Channel::Emissive => "m.emissive",
    })
}
