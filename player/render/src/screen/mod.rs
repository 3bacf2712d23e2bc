//! Passes that run one fragment shader over a viewport.

mod tools;

use std::cell::RefCell;
use std::collections::HashMap;

use fyrox::core::math::{Rect, TriangleDefinition};
use fyrox::graphics::buffer::BufferUsage;
use fyrox::graphics::framebuffer::{GpuFrameBuffer, ResourceBindGroup, ResourceBinding};
use fyrox::graphics::geometry_buffer::{
    AttributeDefinition, AttributeKind, ElementsDescriptor, GpuGeometryBuffer, GpuGeometryBufferDescriptor,
    VertexBufferData, VertexBufferDescriptor,
};
use fyrox::graphics::gpu_program::GpuProgram;
use fyrox::graphics::gpu_texture::GpuTexture;
use fyrox::graphics::sampler::{GpuSampler, GpuSamplerDescriptor, MagnificationFilter, MinificationFilter};
use fyrox::graphics::server::GraphicsServer;
use fyrox::graphics::{DrawParameters, ElementRange};
use glam::{Vec2, Vec4};

pub(crate) use self::tools::Pyramid;
use crate::gpu::{self, Result, Target, Uniforms, block, unit};

pub(crate) struct Screen {
    triangle: GpuGeometryBuffer,
    settings: Uniforms,
    programs: RefCell<HashMap<&'static str, GpuProgram>>,
    pub nearest: GpuSampler,
    pub linear: GpuSampler,
}

pub(crate) struct ScreenPass<'a> {
    program: &'a GpuProgram,
    target: &'a GpuFrameBuffer,
    viewport: Rect<i32>,
    settings: &'a [Vec4],
    inputs: &'a [ResourceBinding],
    more_inputs: &'a [ResourceBinding],
    parameters: DrawParameters,
}

impl<'a> ScreenPass<'a> {
    pub fn new(program: &'a GpuProgram, target: &'a Target) -> Self {
        Self::within(program, &target.buffer, target.viewport())
    }

    pub fn within(program: &'a GpuProgram, target: &'a GpuFrameBuffer, viewport: Rect<i32>) -> Self {
        let parameters = DrawParameters { cull_face: None, depth_write: false, depth_test: None, ..Default::default() };
        Self { program, target, viewport, settings: &[], inputs: &[], more_inputs: &[], parameters }
    }

    /// The values of the shader's `Usettings` block.
    pub fn settings(self, settings: &'a [Vec4]) -> Self {
        Self { settings, ..self }
    }

    pub fn inputs(self, inputs: &'a [ResourceBinding]) -> Self {
        Self { inputs, ..self }
    }

    /// Its own inputs, beside shared ones.
    pub fn also(self, more_inputs: &'a [ResourceBinding]) -> Self {
        Self { more_inputs, ..self }
    }

    /// Changes the drawing state, which starts with no depth test and no blending.
    pub fn state(mut self, change: impl FnOnce(&mut DrawParameters)) -> Self {
        change(&mut self.parameters);
        self
    }
}

impl Screen {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self> {
        let corners = [Vec2::new(-1.0, -1.0), Vec2::new(3.0, -1.0), Vec2::new(-1.0, 3.0)];
        let usage = BufferUsage::StaticDraw;
        let attributes = [AttributeDefinition {
            location: 0,
            kind: AttributeKind::Float,
            component_count: 2,
            normalized: false,
            divisor: 0,
        }];
        let triangle = server.create_geometry_buffer(GpuGeometryBufferDescriptor {
            name: "Backlot screen triangle",
            buffers: &[VertexBufferDescriptor {
                usage,
                attributes: &attributes,
                data: VertexBufferData::new(Some(&corners)),
            }],
            usage,
            elements: ElementsDescriptor::Triangles(&[TriangleDefinition([0, 1, 2])]),
        })?;
        let linear = GpuSamplerDescriptor {
            min_filter: MinificationFilter::Linear,
            mag_filter: MagnificationFilter::Linear,
            ..GpuSamplerDescriptor::new_rt_sampler()
        };
        Ok(Self {
            triangle,
            programs: RefCell::default(),
            settings: Uniforms::new(server)?,
            nearest: server.create_sampler(GpuSamplerDescriptor::new_rt_sampler())?,
            linear: server.create_sampler(linear)?,
        })
    }

    pub fn program(server: &dyn GraphicsServer, name: &str, fragment: impl Into<String>) -> Result<GpuProgram> {
        gpu::program(server, name, include_str!("triangle.glsl").into(), fragment.into())
    }

    /// Binds a texture as the `source` that a pass reads texel by texel.
    pub fn source(&self, texture: &GpuTexture) -> ResourceBinding {
        ResourceBinding::texture(texture, &self.nearest, unit::SOURCE)
    }

    pub fn run(&self, pass: ScreenPass) -> Result<()> {
        self.settings.write(pass.settings)?;
        let settings = [self.settings.bound(block::SETTINGS)];
        let groups = [&settings[..], pass.inputs, pass.more_inputs].map(|bindings| ResourceBindGroup { bindings });
        let ScreenPass { target, viewport, program, parameters, .. } = pass;
        target.draw(&self.triangle, viewport, program, &parameters, &groups, ElementRange::Full).map(drop)
    }
}
