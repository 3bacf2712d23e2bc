//! Programs, buffers and textures on Fyrox's graphics server.

mod bindings;
pub(crate) mod blend;
pub(crate) mod cache;
mod target;

use bytemuck::Pod;
use fyrox::asset::manager::ResourceManager;
use fyrox::graphics::buffer::{BufferKind, BufferUsage, GpuBuffer, GpuBufferDescriptor};
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::{BufferDataUsage, ResourceBinding};
use fyrox::graphics::geometry_buffer::{
    AttributeDefinition, AttributeKind, ElementsDescriptor, GpuGeometryBuffer, GpuGeometryBufferDescriptor,
    VertexBufferData, VertexBufferDescriptor,
};
use fyrox::graphics::gpu_program::{GpuProgram, ShaderKind, ShaderResourceDefinition, ShaderResourceKind};
use fyrox::graphics::gpu_texture::{GpuTexture, GpuTextureDescriptor, GpuTextureKind, PixelKind};
use fyrox::graphics::server::GraphicsServer;
use fyrox::renderer::cache::{geometry::GeometryCache, texture::TextureCache};
use glam::UVec2;

pub(crate) use self::bindings::{block, unit};
pub(crate) use self::target::{Pair, Plate, Target};

pub(crate) type Result<T> = std::result::Result<T, FrameworkError>;

/// The server to draw with, and its caches. A resource remembers its place in one cache only, so a process that has a
/// Fyrox renderer must pass that renderer's.
pub struct Gpu<'a> {
    pub server: &'a dyn GraphicsServer,
    pub textures: &'a mut TextureCache,
    pub geometry: &'a mut GeometryCache,
    pub resources: &'a ResourceManager,
    /// Called with each pass's name once the pass has been drawn. Waiting for that slows the frame.
    pub on_lap: Option<&'a dyn Fn(&'static str)>,
}

impl<'a> Gpu<'a> {
    pub fn new(
        server: &'a dyn GraphicsServer,
        textures: &'a mut TextureCache,
        geometry: &'a mut GeometryCache,
        resources: &'a ResourceManager,
    ) -> Self {
        Self { server, textures, geometry, resources, on_lap: None }
    }

    /// Ends a pass, for whoever is timing them.
    pub fn lap(&self, pass: &'static str) {
        if let Some(on_lap) = self.on_lap {
            self.server.finish();
            on_lap(pass);
        }
    }
}

/// Links a program whose GLSL declares its own samplers and blocks, under the names in [`bindings`].
/// Both shaders follow common.glsl.
pub(crate) fn program(server: &dyn GraphicsServer, name: &str, vertex: String, fragment: String) -> Result<GpuProgram> {
    let texture = || ShaderResourceKind::Texture { kind: Default::default(), fallback: Default::default() };
    let textures = unit::NAMES.iter().map(|&(binding, name)| (binding, name, texture()));
    let blocks = block::NAMES.iter().map(|&(binding, name)| (binding, name, Default::default()));
    let declared = |name: &str| [&vertex, &fragment].iter().any(|source| source.contains(&format!("U{name} ")));
    let resources: Vec<_> = textures
        .chain(blocks.filter(|(_, name, _)| declared(name)))
        .map(|(binding, name, kind)| ShaderResourceDefinition { name: name.into(), kind, binding })
        .collect();
    let compile = |stage: &str, kind, source: &str| {
        let source = [include_str!("common.glsl"), source].concat();
        server.create_shader(format!("{name} ({stage})"), kind, source, &[], 0)
    };
    let vertex = compile("vertex", ShaderKind::Vertex, &vertex)?;
    let fragment = compile("fragment", ShaderKind::Fragment, &fragment)?;
    server.create_program_from_shaders(name, &vertex, &fragment, &resources)
}

/// A texture of one level, from its texels.
pub(crate) fn texture<T: Pod>(
    server: &dyn GraphicsServer,
    pixel_kind: PixelKind,
    size: UVec2,
    texels: &[T],
) -> Result<GpuTexture> {
    server.create_texture(GpuTextureDescriptor {
        name: "Backlot texture",
        kind: GpuTextureKind::Rectangle { width: size.x as usize, height: size.y as usize },
        pixel_kind,
        data: Some(bytemuck::cast_slice(texels)),
        ..Default::default()
    })
}

/// Multiplies 8-bit colours by their alpha, so that what is clear adds no fringe when they are filtered.
pub(crate) fn premultiply(rgba: &mut [u8]) {
    for pixel in rgba.chunks_exact_mut(4) {
        let alpha = u16::from(pixel[3]);
        pixel[..3].iter_mut().for_each(|byte| *byte = ((u16::from(*byte) * alpha + 127) / 255) as u8);
    }
}

/// Geometry with no vertices yet. `floats` is how many each attribute has, in the order of their locations.
pub(crate) fn geometry(
    server: &dyn GraphicsServer,
    floats: &[usize],
    elements: ElementsDescriptor,
) -> Result<GpuGeometryBuffer> {
    let attribute = |(location, &component_count)| AttributeDefinition {
        location,
        kind: AttributeKind::Float,
        component_count,
        normalized: false,
        divisor: 0,
    };
    let attributes: Vec<_> = (0..).zip(floats).map(attribute).collect();
    let data = VertexBufferData { element_size: floats.iter().sum::<usize>() * size_of::<f32>(), bytes: None };
    let usage = BufferUsage::DynamicDraw;
    server.create_geometry_buffer(GpuGeometryBufferDescriptor {
        name: "Backlot geometry",
        buffers: &[VertexBufferDescriptor { usage, attributes: &attributes, data }],
        usage,
        elements,
    })
}

/// A uniform buffer. What is written to it holds only vectors and matrices of four, so that it is already std140.
pub(crate) struct Uniforms(GpuBuffer);

impl Uniforms {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self> {
        let (kind, usage) = (BufferKind::Uniform, BufferUsage::StreamDraw);
        server.create_buffer(GpuBufferDescriptor { name: "Backlot uniforms", size: 0, kind, usage }).map(Self)
    }

    pub fn write<T: Pod>(&self, values: &[T]) -> Result<()> {
        self.0.write_data(bytemuck::cast_slice(values))
    }

    pub fn bound(&self, binding: usize) -> ResourceBinding {
        ResourceBinding::buffer(&self.0, binding, BufferDataUsage::UseEverything)
    }

    pub fn part_bound(&self, binding: usize, offset: usize, size: usize) -> ResourceBinding {
        ResourceBinding::buffer(&self.0, binding, BufferDataUsage::UseSegment { offset, size })
    }
}
