//! Passes that run one fragment shader over a viewport.

mod pyramid;

use fyrox::core::math::{Rect, TriangleDefinition};
use fyrox::graphics::framebuffer::{GpuFrameBuffer, ResourceBindGroup, ResourceBinding};
use fyrox::graphics::geometry_buffer::{ElementsDescriptor, GpuGeometryBuffer};
use fyrox::graphics::gpu_program::GpuProgram;
use fyrox::graphics::gpu_texture::{GpuTexture, PixelKind};
use fyrox::graphics::sampler::{GpuSampler, GpuSamplerDescriptor, MagnificationFilter, MinificationFilter, WrapMode};
use fyrox::graphics::server::GraphicsServer;
use fyrox::graphics::{BlendParameters, CompareFunc, DrawParameters, ElementRange, ScissorBox};
use glam::{UVec2, Vec2, Vec4};

pub(crate) use self::pyramid::Pyramid;
use crate::gpu::cache::Memo;
use crate::gpu::{self, Result, Target, Uniforms, block, unit};

pub(crate) struct Screen {
    triangle: GpuGeometryBuffer,
    settings: Uniforms,
    programs: Memo<&'static str, GpuProgram>,
    pub nearest: GpuSampler,
    pub linear: GpuSampler,
    pub mipmapped: GpuSampler,
    /// Mipmapped, and wrapping from right to left.
    pub panoramic: GpuSampler,
    /// Linear, and wrapping on every axis.
    pub repeating: GpuSampler,
    /// For a sampler that a pass will not read. Left alone, its unit might hold the pass's own target.
    pub black: GpuTexture,
}

/// It starts with no depth test, blending or scissor box.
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

    pub fn blend(mut self, blend: impl Into<Option<BlendParameters>>) -> Self {
        self.parameters.blend = blend.into();
        self
    }

    pub fn scissor(mut self, scissor: impl Into<Option<ScissorBox>>) -> Self {
        self.parameters.scissor_box = scissor.into();
        self
    }

    /// Only where no surface has been drawn.
    pub fn behind_all(mut self) -> Self {
        self.parameters.depth_test = Some(CompareFunc::LessOrEqual);
        self
    }

    pub fn writing_depth(mut self, test: CompareFunc) -> Self {
        (self.parameters.depth_test, self.parameters.depth_write) = (Some(test), true);
        self
    }
}

impl Screen {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self> {
        let triangle = gpu::geometry(server, &[2], ElementsDescriptor::Triangles(&[TriangleDefinition([0, 1, 2])]))?;
        let corners = [Vec2::new(-1.0, -1.0), Vec2::new(3.0, -1.0), Vec2::new(-1.0, 3.0)];
        triangle.set_buffer_data(0, bytemuck::cast_slice(&corners));
        let filtering = |min_filter, s_wrap_mode| {
            let (mag_filter, clamped) = (MagnificationFilter::Linear, GpuSamplerDescriptor::new_rt_sampler());
            server.create_sampler(GpuSamplerDescriptor { min_filter, mag_filter, s_wrap_mode, ..clamped })
        };
        Ok(Self {
            triangle,
            programs: Memo::default(),
            settings: Uniforms::new(server)?,
            nearest: server.create_sampler(GpuSamplerDescriptor::new_rt_sampler())?,
            linear: filtering(MinificationFilter::Linear, WrapMode::ClampToEdge)?,
            mipmapped: filtering(MinificationFilter::LinearMipMapLinear, WrapMode::ClampToEdge)?,
            panoramic: filtering(MinificationFilter::LinearMipMapLinear, WrapMode::Repeat)?,
            repeating: server.create_sampler(GpuSamplerDescriptor::default())?,
            black: gpu::texture(server, PixelKind::RGBA8, UVec2::ONE, &[0u32])?,
        })
    }

    pub fn program(server: &dyn GraphicsServer, name: &str, fragment: impl Into<String>) -> Result<GpuProgram> {
        gpu::program(server, name, include_str!("triangle.glsl").into(), fragment.into())
    }

    /// The program called `name`, which is compiled from `parts` when it is first needed.
    pub fn on_demand(&self, server: &dyn GraphicsServer, name: &'static str, parts: &[&str]) -> Result<GpuProgram> {
        self.programs.get(name, |_| Self::program(server, name, parts.concat()))
    }

    /// Binds a texture as the `source` that a pass reads texel by texel.
    pub fn source(&self, texture: &GpuTexture) -> ResourceBinding {
        ResourceBinding::texture(texture, &self.nearest, unit::SOURCE)
    }

    /// Binds textures, filtered, as `source`, `second`, `third` and `fourth`.
    pub fn reading(&self, textures: &[&GpuTexture]) -> Vec<ResourceBinding> {
        let units = textures.iter().zip([unit::SOURCE, unit::SECOND, unit::THIRD, unit::FOURTH]);
        units.map(|(texture, unit)| ResourceBinding::texture(texture, &self.linear, unit)).collect()
    }

    pub fn run(&self, pass: ScreenPass) -> Result<()> {
        self.settings.write(pass.settings)?;
        let settings = [self.settings.bound(block::SETTINGS)];
        let groups = [&settings[..], pass.inputs, pass.more_inputs].map(|bindings| ResourceBindGroup { bindings });
        let ScreenPass { target, viewport, program, parameters, .. } = pass;
        target.draw(&self.triangle, viewport, program, &parameters, &groups, ElementRange::Full).map(drop)
    }

    pub fn resampling(&self, server: &dyn GraphicsServer) -> Result<GpuProgram> {
        self.on_demand(server, "Backlot resample", &[include_str!("resample.glsl")])
    }

    /// Copies a picture into `slot`.
    pub fn copy<'a>(
        &self,
        server: &dyn GraphicsServer,
        from: &Target,
        slot: &'a mut Option<Target>,
    ) -> Result<&'a Target> {
        let copy = Target::sized(slot, server, PixelKind::RGBA16F, from.size)?;
        let (program, inputs) = (self.resampling(server)?, [self.source(&from.texture)]);
        self.run(ScreenPass::new(&program, copy).settings(&[Vec4::ONE]).inputs(&inputs))?;
        Ok(copy)
    }
}
