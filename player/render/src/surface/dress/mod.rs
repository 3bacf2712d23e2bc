//! A cutscene's changes to materials: keyed values, flipbooks, users' shaders and cel shading. They are made to each
//! frame's own copy, so a game's materials are never touched.

mod ink;

use std::collections::HashMap;

use backlot_assets::shader::Stage;
use backlot_timeline::treatment::{AlphaMode, Cel, Coat, Flipbook};
use bytemuck::{Pod, Zeroable};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::graphics::server::GraphicsServer;
use fyrox::graphics::{ColorMask, CompareFunc, DrawParameters};
use fyrox::resource::texture::TextureResource;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::{UVec2, Vec4};

pub(crate) use self::ink::Ink;
use super::Features;
use super::material::{Finish, name_code};
use crate::treatment::{OwnShaders, Running, VALUES};
use crate::{Setup, Styling};

/// Where an opaque material that is given holes is cut.
const CUTOFF: f32 = 0.5;

/// `Udressing` in block.glsl.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct DressBlock {
    cel: [Vec4; 4],
    flipbook: [Vec4; 2],
    values: [Vec4; VALUES],
}

/// What a material has beyond its own block.
#[derive(Default)]
pub(super) struct Dress {
    pub block: DressBlock,
    /// Where that is among the frame's uniforms.
    pub at: Option<usize>,
    pub shader: Option<Running>,
    pub image: Option<TextureResource>,
    /// A solid that has been made see-through.
    pub is_ghost: bool,
    /// The outline's colour and width.
    ink: Option<Vec4>,
}

pub(crate) struct Dresser<'a> {
    styling: &'a Styling,
    is_plain: bool,
    /// Empty when no role is dressed.
    roles: HashMap<Handle<Node>, usize>,
    /// One for each coat.
    shaders: Vec<Option<Running>>,
}

/// Whether a surface with these features reads the block.
pub(super) fn has_block(features: Features) -> bool {
    features.has(Features::CEL | Features::FLIPBOOK | Features::DRESSED)
}

/// What such a surface's fragment shader starts with.
pub(super) fn head(features: Features) -> String {
    let glsl = concat!(include_str!("block.glsl"), include_str!("flipbook.glsl"));
    if has_block(features) { format!("#define GIVEN_VALUES {VALUES}\n{glsl}") } else { String::new() }
}

/// What follows its `material()`.
pub(super) fn functions(features: Features) -> String {
    let parts = [(Features::DRESSED, include_str!("own.glsl")), (Features::CEL, include_str!("cel.glsl"))];
    parts.into_iter().filter(|(feature, _)| features.has(*feature)).map(|(_, glsl)| glsl).collect()
}

/// Depth and then colour, so that only the nearest of a ghost's faces shows, and none of its insides.
pub(super) fn ghostly(blended: DrawParameters) -> [DrawParameters; 2] {
    let depth = DrawParameters { color_write: ColorMask::all(false), depth_write: true, ..blended.clone() };
    [depth, DrawParameters { depth_test: Some(CompareFunc::LessOrEqual), ..blended }]
}

impl<'a> Dresser<'a> {
    pub fn new(server: &dyn GraphicsServer, shaders: &OwnShaders, setup: &'a Setup) -> Self {
        let (styling, frame) = (&setup.styling, &setup.styling.frame);
        let is_needed = !frame.coats.is_empty() || !frame.cels.is_empty();
        let running = |coat: &Coat| shaders.running(server, coat.shader.as_ref()?, Stage::Surface);
        Self {
            styling,
            is_plain: setup.is_plain(),
            roles: styling.roles.iter().copied().zip(0..).filter(|_| is_needed).collect(),
            shaders: frame.coats.iter().map(running).collect(),
        }
    }

    /// The nearest role above a node.
    pub(super) fn role_of(&self, graph: &Graph, node: Handle<Node>) -> Option<usize> {
        let first = Some(node).filter(|_| !self.roles.is_empty());
        let parent = |&node: &Handle<Node>| Some(graph.try_get_node(node).ok()?.parent()).filter(|it| it.is_some());
        std::iter::successors(first, parent).find_map(|node| self.roles.get(&node).copied())
    }

    /// `None` if nothing of it shows.
    pub(super) fn dressed(&self, mut finish: Finish, role: Option<usize>) -> Option<Finish> {
        let (frame, name) = (&self.styling.frame, finish.name);
        let is_its = |roles: &std::ops::Range<usize>| role.is_some_and(|role| roles.contains(&role));
        let is_named =
            |coat: &Coat| coat.names.as_ref().is_none_or(|names| names.iter().any(|it| Some(name_code(it)) == name));
        let (mut alpha, mut opacity, mut has_clear_frames) = (AlphaMode::Auto, None, false);
        for (coat, shader) in
            frame.coats.iter().zip(&self.shaders).filter(|(coat, _)| is_its(&coat.roles) && is_named(coat))
        {
            if let Some((flipbook, sheet)) =
                coat.flipbook.as_ref().and_then(|it| Some((it, self.styling.kit.get(&it.image)?)))
            {
                finish.show_flipbook(flipbook, sheet.texture.clone());
                has_clear_frames = sheet.has_alpha;
            }
            if let Some(shader) = shader {
                finish.dress.image = shader.image(&self.styling.kit).map(|image| image.texture.clone());
                (finish.dress.block.values, finish.dress.shader) = (shader.values, Some(shader.clone()));
                finish.features.insert(Features::DRESSED, true);
            }
            finish.take_values(coat);
            alpha = if coat.alpha == AlphaMode::Auto { alpha } else { coat.alpha };
            opacity = coat.opacity.or(opacity);
        }
        finish.set_alpha(match alpha {
            AlphaMode::Auto if has_clear_frames || opacity.is_some_and(|opacity| opacity < 1.0) => AlphaMode::Blend,
            AlphaMode::Auto if finish.dress.shader.is_some() && !finish.features.has(Features::BLENDED) => {
                AlphaMode::Mask
            }
            other => other,
        });
        let own = frame.cels.iter().rfind(|(roles, _)| is_its(roles)).map(|(_, cel)| cel);
        own.or(frame.cel.as_ref())
            .into_iter()
            .filter(|cel| cel.weight > 0.0 && !self.is_plain)
            .for_each(|cel| finish.ink(cel));
        (opacity != Some(0.0)).then_some(finish)
    }
}

impl Finish {
    fn take_values(&mut self, coat: &Coat) {
        let block = &mut self.block;
        let color = coat.color.unwrap_or(block.base_color.truncate());
        block.base_color = color.extend(coat.opacity.unwrap_or(block.base_color.w));
        block.surface.x = coat.metallic.unwrap_or(block.surface.x);
        block.surface.y = coat.roughness.unwrap_or(block.surface.y);
        let emissive = coat.emissive.unwrap_or(block.emissive.truncate()) * coat.trim.emissive_strength;
        block.emissive = emissive.extend(block.emissive.w);
        for (axis, row) in block.uv_rows.iter_mut().flat_map(|rows| rows.iter_mut().enumerate()) {
            let mut moved = row.truncate() * coat.trim.uv_scale[axis];
            moved.z += coat.trim.uv_offset[axis];
            *row = moved.extend(row.w);
        }
        if block.surface.x > 0.0 || self.dress.shader.is_some() {
            self.features.remove(Features::MATTE);
        }
        if let Some(is_unlit) = coat.unlit {
            self.features.remove(Features::UNLIT);
            self.features.insert(Features::UNLIT, is_unlit);
        }
    }

    fn show_flipbook(&mut self, Flipbook { grid, frames, share, .. }: &Flipbook, sheet: TextureResource) {
        let [now, next] = frames.map(|frame| UVec2::new(frame % grid.x, frame / grid.x).as_vec2());
        self.dress.block.flipbook = [now.extend(next.x).extend(next.y), grid.as_vec2().extend(*share).extend(0.0)];
        (self.maps[0], self.block.uv_rows[0]) = (Some(sheet), [Vec4::X, Vec4::Y]);
        self.features.insert(Features::FLIPBOOK, true);
    }

    fn set_alpha(&mut self, alpha: AlphaMode) {
        if alpha == AlphaMode::Mask && !self.features.has(Features::MASKED) {
            self.block.emissive.w = CUTOFF;
        }
        let has_holes = self.features.has(Features::MASKED | Features::BLENDED | Features::FLIPBOOK);
        self.dress.is_ghost = alpha == AlphaMode::Blend && !has_holes;
        if alpha != AlphaMode::Auto {
            self.features.remove(Features::MASKED | Features::BLENDED);
            self.features.insert(Features::MASKED, alpha == AlphaMode::Mask);
            self.features.insert(Features::BLENDED, alpha == AlphaMode::Blend);
        }
    }

    fn ink(&mut self, cel: &Cel) {
        self.dress.block.cel = [
            Vec4::new(cel.weight, cel.bands, cel.softness, 0.0),
            Vec4::new(cel.specular, cel.specular_size, 0.0, 0.0),
            (cel.rim_color * cel.rim).extend(cel.rim_width),
            (cel.fill_color * cel.fill).extend(0.0),
        ];
        self.dress.ink = (cel.outline > 0.0).then(|| cel.outline_color.extend(cel.outline * cel.weight));
        self.features.insert(Features::CEL, true);
        // Nothing is left of the physical highlight, so its reflections need not be drawn.
        self.features.insert(Features::MATTE, cel.weight >= 1.0);
    }
}
