//! Draws fyrox-ui's commands. Fyrox's own pass for this cannot be had without its whole renderer.

use std::collections::HashMap;

use backlot_session::canvas::Rect;
use fyrox::graphics::buffer::{BufferKind, BufferUsage, GpuBuffer, GpuBufferDescriptor};
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::{BufferDataUsage, ResourceBindGroup, ResourceBinding};
use fyrox::graphics::geometry_buffer::{
    AttributeDefinition, AttributeKind, ElementsDescriptor, GpuGeometryBuffer, GpuGeometryBufferDescriptor,
    VertexBufferData, VertexBufferDescriptor,
};
use fyrox::graphics::gpu_program::{GpuProgram, ShaderKind, ShaderResourceDefinition, ShaderResourceKind};
use fyrox::graphics::gpu_texture::{GpuTexture, GpuTextureDescriptor, GpuTextureKind, PixelKind};
use fyrox::graphics::sampler::{GpuSampler, GpuSamplerDescriptor, MagnificationFilter, MinificationFilter};
use fyrox::graphics::server::GraphicsServer;
use fyrox::graphics::{BlendFactor, BlendFunc, BlendParameters, DrawParameters, ElementRange, ScissorBox};
use fyrox::gui::brush::Brush;
use fyrox::gui::draw::{Command, CommandTexture, DrawingContext, Vertex};
use fyrox::gui::font::{FontHeight, FontResource};
use glam::{Vec2, vec2};

use super::Pictures;
use crate::graphics::Offscreen;

type Result<T> = std::result::Result<T, FrameworkError>;

pub struct Painter {
    geometry: GpuGeometryBuffer,
    uniforms: GpuBuffer,
    plain: GpuProgram,
    glyphs: GpuProgram,
    picture: GpuProgram,
    nearest: GpuSampler,
    linear: GpuSampler,
    /// By font, height and page.
    atlases: HashMap<(u64, FontHeight, usize), GpuTexture>,
}

impl Painter {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self> {
        let usage = BufferUsage::StreamDraw;
        let attribute = |location, kind, component_count| AttributeDefinition {
            location,
            kind,
            component_count,
            normalized: location == 2,
            divisor: 0,
        };
        let attributes = [
            attribute(0, AttributeKind::Float, 2),
            attribute(1, AttributeKind::Float, 2),
            attribute(2, AttributeKind::UnsignedByte, 4),
        ];
        let vertices =
            VertexBufferDescriptor { usage, attributes: &attributes, data: VertexBufferData::new::<Vertex>(None) };
        let (name, elements) = ("Interface", ElementsDescriptor::Triangles(&[]));
        let linear = GpuSamplerDescriptor {
            min_filter: MinificationFilter::Linear,
            mag_filter: MagnificationFilter::Linear,
            ..GpuSamplerDescriptor::new_rt_sampler()
        };
        Ok(Self {
            geometry: server.create_geometry_buffer(GpuGeometryBufferDescriptor {
                name,
                buffers: &[vertices],
                usage,
                elements,
            })?,
            uniforms: server.create_buffer(GpuBufferDescriptor { name, size: 0, kind: BufferKind::Uniform, usage })?,
            plain: program(server, "PLAIN")?,
            glyphs: program(server, "GLYPHS")?,
            picture: program(server, "PICTURE")?,
            nearest: server.create_sampler(GpuSamplerDescriptor::new_rt_sampler())?,
            linear: server.create_sampler(linear)?,
            atlases: HashMap::new(),
        })
    }

    /// Draws only within `damage`, whose rectangles must not overlap.
    pub fn paint(
        &mut self,
        server: &dyn GraphicsServer,
        context: &DrawingContext,
        pictures: &Pictures,
        target: &Offscreen,
        damage: &[Rect],
    ) -> Result<()> {
        self.geometry.set_buffer_data_of_type(0, context.get_vertices());
        self.geometry.set_triangles(context.get_triangles());
        for command in context.get_commands() {
            let bounds = command.clip_bounds;
            let clip = Rect::new(bounds.x(), bounds.y(), bounds.w(), bounds.h());
            let mut parts =
                damage.iter().map(|part| part.intersection(clip)).filter(|part| !part.is_empty()).peekable();
            if parts.peek().is_none() {
                continue;
            }
            let atlas = match &command.texture {
                CommandTexture::Font { font, height, page_index } => self.atlas(server, font, *height, *page_index)?,
                _ => None,
            };
            let (program, source) = match &command.texture {
                CommandTexture::None => (&self.plain, None),
                CommandTexture::Font { .. } => (&self.glyphs, atlas.as_ref().zip(Some(&self.nearest))),
                CommandTexture::Texture(name) => (&self.picture, pictures.texture_of(name).zip(Some(&self.linear))),
            };
            self.uniforms.write_data_of_type(&uniforms(command, target.size.as_vec2()))?;
            let mut bindings = vec![ResourceBinding::buffer(&self.uniforms, 0, BufferDataUsage::UseEverything)];
            bindings.extend(source.map(|(texture, sampler)| ResourceBinding::texture(texture, sampler, 0)));
            let groups = [ResourceBindGroup { bindings: &bindings }];
            let range = ElementRange::Specific { offset: command.triangles.start, count: command.triangles.len() };
            for part in parts {
                let state = state(part, target, matches!(command.texture, CommandTexture::Texture(_)));
                _ = target.buffer.draw(&self.geometry, target.viewport(), program, &state, &groups, range)?;
            }
        }
        Ok(())
    }

    fn atlas(
        &mut self,
        server: &dyn GraphicsServer,
        resource: &FontResource,
        height: FontHeight,
        index: usize,
    ) -> Result<Option<GpuTexture>> {
        let (key, mut font) = ((resource.key(), height, index), resource.data_ref());
        let kind = GpuTextureKind::Rectangle { width: font.page_size(), height: font.page_size() };
        let Some(page) = font.atlases.get_mut(&height).and_then(|atlas| atlas.pages.get_mut(index)) else {
            return Ok(None);
        };
        if std::mem::take(&mut page.modified) || !self.atlases.contains_key(&key) {
            let (name, pixel_kind, data) = ("Glyphs", PixelKind::R8, Some(&page.pixels[..]));
            let texture =
                server.create_texture(GpuTextureDescriptor { name, kind, pixel_kind, data, ..Default::default() })?;
            self.atlases.insert(key, texture);
        }
        Ok(self.atlases.get(&key).cloned())
    }
}

fn program(server: &dyn GraphicsServer, variant: &str) -> Result<GpuProgram> {
    let texture = ShaderResourceKind::Texture { kind: Default::default(), fallback: Default::default() };
    let resources = [("source", texture), ("command", Default::default())]
        .map(|(name, kind)| ShaderResourceDefinition { name: name.into(), kind, binding: 0 });
    let shader = |kind, source: String| server.create_shader(format!("Interface ({variant})"), kind, source, &[], 0);
    let vertex = shader(ShaderKind::Vertex, include_str!("painter_vertex.glsl").into())?;
    let fragment = shader(ShaderKind::Fragment, format!("#define {variant}\n{}", include_str!("painter.glsl")))?;
    server.create_program_from_shaders("Interface", &vertex, &fragment, &resources)
}

/// The shader's `Ucommand`. Widgets here are only ever moved, and brushed in one colour.
fn uniforms(command: &Command, size: Vec2) -> [f32; 8] {
    let scale = vec2(2.0, -2.0) / size;
    let offset = vec2(command.transform.m13, command.transform.m23) * scale + vec2(-1.0, 1.0);
    let brush = if let Brush::Solid(color) = command.brush { color.as_frgba() } else { [1.0; 4].into() };
    [scale.x, scale.y, offset.x, offset.y, brush.x, brush.y, brush.z, brush.w * command.opacity]
}

fn state(clip: Rect, target: &Offscreen, is_opaque: bool) -> DrawParameters {
    let (min, max) = (clip.min.round().as_ivec2(), clip.max.round().as_ivec2());
    let scissor = ScissorBox { x: min.x, y: target.size.y as i32 - max.y, width: max.x - min.x, height: max.y - min.y };
    let (over, under) = (BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
    let func = BlendFunc::new_separate(over, under, BlendFactor::One, under);
    DrawParameters {
        cull_face: None,
        depth_write: false,
        depth_test: None,
        blend: (!is_opaque).then(|| BlendParameters { func, ..Default::default() }),
        scissor_box: Some(scissor),
        ..Default::default()
    }
}
