//! Drawing a scene's meshes: into shadow tiles, into the depth buffer, and lit.

mod draws;
mod dress;
mod guides;
pub(crate) mod material;
mod pass;
mod shade;
pub(crate) mod shape;
mod stock;
mod variant;

use fyrox::graphics::framebuffer::{ResourceBindGroup, ResourceBinding};
use fyrox::graphics::gpu_program::GpuProgram;
use fyrox::graphics::server::GraphicsServer;
use fyrox::graphics::{CullFace, DrawParameters, ElementRange, PolygonFace, PolygonFillMode};
use fyrox::scene::debug::Line;
use fyrox::scene::graph::Graph;
use glam::{Mat4, Vec3, Vec4};

pub(crate) use draws::Draws;
pub(crate) use dress::{Dresser, Ink};
pub(crate) use pass::{Pass, PassKind};
pub(crate) use shade::Shade;
pub use stock::StockMaterial;
pub(crate) use variant::Features;

use self::draws::{BONES_SIZE, Draw, ObjectBlock, Shapes};
use self::dress::DressBlock;
use self::guides::Guides;
use self::material::MaterialBlock;
use self::variant::Variant;
use crate::Scenery;
use crate::gpu::cache::Memo;
use crate::gpu::{Gpu, Result, Uniforms, block, unit};
use crate::treatment::Running;

/// As many as Fyrox's own shaders take for one surface.
pub(crate) const MAX_BONES: usize = 255;
/// The tag of a mesh that is skinned with dual quaternions.
pub(crate) const DUAL_QUATERNION_TAG: &str = "backlot.dual_quaternion";

pub(crate) struct Surfaces {
    programs: Memo<Variant, GpuProgram>,
    shapes: Shapes,
    guides: Guides,
    view: Uniforms,
    objects: Uniforms,
    alignment: usize,
}

impl Surfaces {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self> {
        Ok(Self {
            programs: Memo::default(),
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

    pub fn draw(&self, gpu: &mut Gpu, draws: &Draws, pass: &Pass) -> Result<()> {
        self.draw_those(gpu, draws, pass, |_| true)
    }

    fn draw_those(&self, gpu: &mut Gpu, draws: &Draws, pass: &Pass, is_wanted: impl Fn(&Draw) -> bool) -> Result<()> {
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

    fn draw_one(&self, gpu: &mut Gpu, draw: &Draw, pass: &Pass) -> Result<()> {
        let Some((state, fill)) = pass.state_for(draw) else { return Ok(()) };
        let mut features = draw.features;
        features.insert(Features::CUT, pass.cut.is_some());
        let (dress, own) = (&draw.finish.dress, draw.finish.dress.shader.as_ref());
        let variant = Variant::new(features, pass.kind, own.map(Running::number));
        let program = &self.programs.get(variant, |variant| variant.program(gpu.server, own))?;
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
