//! Drawing a scene's meshes: into shadow tiles, into the depth buffer, and lit.

mod draws;
mod dress;
mod guides;
pub(crate) mod material;
mod shade;
pub(crate) mod shape;
mod stock;
mod variant;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;

use fyrox::core::math::Rect;
use fyrox::graphics::framebuffer::{ResourceBindGroup, ResourceBinding};
use fyrox::graphics::gpu_program::GpuProgram;
use fyrox::graphics::server::GraphicsServer;
use fyrox::graphics::{
    BlendFactor, BlendFunc, BlendParameters, CompareFunc, CullFace, DrawParameters, ElementRange, PolygonFace,
    PolygonFillMode, ScissorBox,
};
use fyrox::scene::debug::Line;
use fyrox::scene::graph::Graph;
use glam::{Mat4, Vec3, Vec4};

pub(crate) use draws::Draws;
pub(crate) use dress::{Dresser, Ink};
pub(crate) use shade::Shade;
pub use stock::StockMaterial;
pub(crate) use variant::Features;

use self::draws::{BONES_SIZE, Draw, ObjectBlock, Shapes};
use self::dress::DressBlock;
use self::guides::Guides;
use self::material::MaterialBlock;
use self::shape::RUN;
use self::variant::Variant;
use crate::bounds::Frustum;
use crate::gpu::{self, Gpu, Result, Target, Uniforms, block, unit};
use crate::treatment::Running;
use crate::view::View;
use crate::{Channel, Scenery};

/// As many as Fyrox's own shaders take for one surface.
pub(crate) const MAX_BONES: usize = 255;
/// The tag of a mesh that is skinned with dual quaternions.
pub(crate) const DUAL_QUATERNION_TAG: &str = "backlot.dual_quaternion";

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
    fn state_for(&self, draw: &Draw) -> Option<(DrawParameters, PolygonFillMode)> {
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
                (state.blend, state.color_write.alpha) = (Some(added()), false);
            }
            PassKind::Survey if solid && !blended && draw.is_surveyed() => {}
            PassKind::Blended(_) if blended => (state.blend, state.depth_write) = (Some(over()), false),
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
    fn visible_parts(&self, draw: &Draw) -> Vec<Range<usize>> {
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

pub(crate) fn added() -> BlendParameters {
    BlendParameters { func: BlendFunc::new(BlendFactor::One, BlendFactor::One), ..Default::default() }
}

fn over() -> BlendParameters {
    let rest = BlendFactor::OneMinusSrcAlpha;
    BlendParameters {
        func: BlendFunc::new_separate(BlendFactor::SrcAlpha, rest, BlendFactor::One, rest),
        ..Default::default()
    }
}

pub(crate) struct Surfaces {
    programs: HashMap<Variant, GpuProgram>,
    shapes: Shapes,
    guides: Guides,
    view: Uniforms,
    objects: Uniforms,
    alignment: usize,
}

impl Surfaces {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self> {
        Ok(Self {
            programs: HashMap::new(),
            shapes: Shapes::default(),
            guides: Guides::new(server)?,
            view: Uniforms::new(server)?,
            objects: Uniforms::new(server)?,
            alignment: server.capabilities().uniform_buffer_offset_alignment.max(size_of::<Vec4>()),
        })
    }

    /// Lists what the scene shows and uploads its blocks, which serve every pass until the next call.
    pub fn gather(&mut self, graph: &Graph, scenery: &Scenery, dresser: &Dresser, eye: Vec3) -> Result<Draws> {
        let draws = Draws::gather(graph, (scenery, dresser), eye, &mut self.shapes, self.alignment);
        self.objects.write(&draws.uniforms)?;
        Ok(draws)
    }

    pub fn draw(&mut self, gpu: &mut Gpu, draws: &Draws, pass: &Pass) -> Result<()> {
        self.draw_those(gpu, draws, pass, |_| true)
    }

    fn draw_those(
        &mut self,
        gpu: &mut Gpu,
        draws: &Draws,
        pass: &Pass,
        is_wanted: impl Fn(&Draw) -> bool,
    ) -> Result<()> {
        self.look_through(pass)?;
        let mut seen = draws.iter().filter(|draw| is_wanted(draw) && pass.frustum.meets(&draw.bounds));
        let outcome = match pass.kind {
            PassKind::Blended(_) => seen.rev().try_for_each(|draw| self.draw_one(gpu, draw, pass)),
            _ => seen.try_for_each(|draw| self.draw_one(gpu, draw, pass)),
        };
        gpu.server.set_polygon_fill_mode(PolygonFace::FrontAndBack, PolygonFillMode::Fill);
        outcome
    }

    pub fn draw_guides(&self, lines: &[Line], pass: &Pass) -> Result<()> {
        if lines.is_empty() {
            return Ok(());
        }
        self.look_through(pass)?;
        self.guides.draw(lines, pass, self.view.bound(block::VIEW))
    }

    fn look_through(&self, pass: &Pass) -> Result<()> {
        let Mat4 { x_axis, y_axis, z_axis, w_axis } = pass.to_clip;
        self.view.write(&[x_axis, y_axis, z_axis, w_axis, pass.eye, pass.cut.unwrap_or(Vec4::W)])
    }

    fn draw_one(&mut self, gpu: &mut Gpu, draw: &Draw, pass: &Pass) -> Result<()> {
        let Some((state, fill)) = pass.state_for(draw) else { return Ok(()) };
        let mut features = draw.features;
        features.insert(Features::CUT, pass.cut.is_some());
        let (dress, own) = (&draw.finish.dress, draw.finish.dress.shader.as_ref());
        let program = match self.programs.entry(Variant::new(features, pass.kind, own.map(Running::number))) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let (vertex, fragment) = new.key().sources(own);
                new.insert(gpu::program(gpu.server, "Backlot surface", vertex, fragment)?)
            }
        };
        let mut bindings = vec![
            self.view.bound(block::VIEW),
            self.objects.part_bound(block::OBJECT, draw.object_at, size_of::<ObjectBlock>()),
            self.objects.part_bound(block::MATERIAL, draw.material_at, size_of::<MaterialBlock>()),
        ];
        if draw.features.has(Features::SKINNED) {
            bindings.push(self.objects.part_bound(block::BONES, draw.bones_at, BONES_SIZE));
        }
        bindings.extend(dress.at.map(|at| self.objects.part_bound(block::DRESSING, at, size_of::<DressBlock>())));
        let more = [(unit::MORPHS, &draw.morph_offsets), (unit::OWN_IMAGE, &dress.image)];
        for (unit, texture) in draw.finish.maps.iter().enumerate().chain(more) {
            if let Some(uploaded) =
                texture.as_ref().and_then(|texture| gpu.textures.get(gpu.server, gpu.resources, texture))
            {
                bindings.push(ResourceBinding::texture(&uploaded.gpu_texture, &uploaded.gpu_sampler, unit));
            }
        }
        let groups = [ResourceBindGroup { bindings: pass.inputs }, ResourceBindGroup { bindings: &bindings }];
        let geometry = gpu.geometry.get(gpu.server, &draw.data, Default::default())?;
        gpu.server.set_polygon_fill_mode(PolygonFace::FrontAndBack, fill);

        // A see-through shell shows its far side first.
        let shell =
            matches!(pass.kind, PassKind::Blended(_)) && state.cull_face.is_none() && fill == PolygonFillMode::Fill;
        let far_side =
            if draw.mirrored { [CullFace::Back, CullFace::Front] } else { [CullFace::Front, CullFace::Back] };
        let states = match pass.kind {
            PassKind::Blended(_) if dress.is_ghost => dress::ghostly(state).to_vec(),
            _ if shell => far_side.map(|side| DrawParameters { cull_face: Some(side), ..state.clone() }).to_vec(),
            _ => vec![state],
        };
        for state in states {
            for part in pass.visible_parts(draw) {
                let range = ElementRange::Specific { offset: part.start, count: part.len() };
                let _ = pass.target.buffer.draw(geometry, pass.viewport, program, &state, &groups, range)?;
            }
        }
        Ok(())
    }
}
