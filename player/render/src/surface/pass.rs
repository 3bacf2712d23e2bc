//! One pass over the surfaces: which of them it draws, and how.

use std::ops::Range;

use fyrox::core::math::Rect;
use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::{CompareFunc, CullFace, DrawParameters, PolygonFillMode, ScissorBox};
use glam::{Mat4, Vec4};

use super::draws::Draw;
use super::shape::RUN;
use super::{Features, Shade};
use crate::Channel;
use crate::bounds::Frustum;
use crate::gpu::{Target, blend};
use crate::view::View;

#[derive(Clone, Copy)]
pub(crate) enum PassKind {
    Shadow,
    Depth,
    /// After a depth pass, unless the shade is plain.
    Opaque(Shade),
    /// Adds to polished surfaces what they reflect of the picture.
    Traced(Shade),
    Blended(Shade),
    /// What is still, unlit, for a reflection probe.
    Survey,
}

pub(crate) struct Pass<'a> {
    pub kind: PassKind,
    pub target: &'a Target,
    pub viewport: Rect<i32>,
    pub scissor: Option<ScissorBox>,
    pub to_clip: Mat4,
    pub frustum: Frustum,
    /// The camera's position, and the exposure.
    pub eye: Vec4,
    /// Nothing on its negative side is drawn.
    pub cut: Option<Vec4>,
    pub inputs: &'a [ResourceBinding],
}

impl<'a> Pass<'a> {
    pub fn new(kind: PassKind, target: &'a Target, to_clip: Mat4) -> Self {
        let (viewport, frustum) = (target.viewport(), Frustum::new(&to_clip));
        Self { kind, target, viewport, scissor: None, to_clip, frustum, eye: Vec4::ZERO, cut: None, inputs: &[] }
    }

    /// Kept to the view's window. `gain` is the exposure.
    pub fn through(kind: PassKind, target: &'a Target, view: &View, gain: f32) -> Self {
        Self {
            scissor: view.scissor(),
            frustum: view.frustum(),
            eye: view.position.extend(gain),
            cut: view.window.map(|window| window.plane),
            ..Self::new(kind, target, view.matrix(view.jitter))
        }
    }

    /// `None` if the surface has no part in this pass.
    pub(super) fn state_for(&self, draw: &Draw) -> Option<(DrawParameters, PolygonFillMode)> {
        let has = |features| draw.features.has(features);
        let (blended, solid) = (has(Features::BLENDED), !has(Features::LINES | Features::POINTS));
        let back = if draw.mirrored { CullFace::Front } else { CullFace::Back };
        let cull_face = (solid && !has(Features::DOUBLE_SIDED)).then_some(back);
        let mut state = DrawParameters { cull_face, scissor_box: self.scissor, ..Default::default() };
        match self.kind {
            // A wall seen from behind still stops the sun.
            PassKind::Shadow if draw.casts_shadow => state.cull_face = None,
            PassKind::Depth if solid && !blended => {}
            PassKind::Opaque(shade) if !blended && (shade.plain || !solid) => {}
            PassKind::Opaque(_) if !blended => {
                (state.depth_test, state.depth_write) = (Some(CompareFunc::Equal), false)
            }
            PassKind::Traced(_) if has(Features::POLISHED) => {
                (state.depth_test, state.depth_write) = (Some(CompareFunc::Equal), false);
                (state.blend, state.color_write.alpha) = (Some(blend::added()), false);
            }
            PassKind::Survey if solid && !blended && draw.is_surveyed() => {}
            PassKind::Blended(_) if blended => (state.blend, state.depth_write) = (Some(blend::over()), false),
            _ => return None,
        }
        let fill = match self.kind {
            _ if has(Features::POINTS) => PolygonFillMode::Point,
            _ if has(Features::LINES) => PolygonFillMode::Line,
            PassKind::Opaque(shade) | PassKind::Blended(shade) if shade.channel == Channel::Wireframe => {
                PolygonFillMode::Line
            }
            _ => PolygonFillMode::Fill,
        };
        Some((state, fill))
    }

    /// The ranges of triangles that the pass may see.
    pub(super) fn visible_parts(&self, draw: &Draw) -> Vec<Range<usize>> {
        let shape = &draw.shape;
        let mut runs: Vec<(usize, f32)> = (0..shape.runs.len()).map(|index| (index, 0.0)).collect();
        if let Some(world) = draw.world {
            runs.retain_mut(|(index, distance)| {
                let bounds = shape.runs[*index].transformed(&world);
                *distance = bounds.distance_to(self.eye.truncate());
                self.frustum.meets(&bounds)
            });
        }
        // With no depth pass before it, only this order spares hidden surfaces their shading.
        if matches!(self.kind, PassKind::Opaque(shade) if shade.plain) {
            runs.sort_by(|a, b| a.1.total_cmp(&b.1));
        }
        let mut parts: Vec<Range<usize>> = Vec::new();
        for (index, _) in runs {
            let part = index * RUN..((index + 1) * RUN).min(shape.triangles);
            match parts.last_mut() {
                Some(last) if last.end == part.start => last.end = part.end,
                _ => parts.push(part),
            }
        }
        parts
    }
}
