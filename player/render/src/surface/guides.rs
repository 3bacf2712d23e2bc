//! The lines of a scene's drawing context, such as a floor grid, hidden by what stands before them.

use fyrox::graphics::framebuffer::{ResourceBindGroup, ResourceBinding};
use fyrox::graphics::geometry_buffer::{ElementsDescriptor, GpuGeometryBuffer};
use fyrox::graphics::gpu_program::GpuProgram;
use fyrox::graphics::server::GraphicsServer;
use fyrox::graphics::{DrawParameters, ElementRange};
use fyrox::scene::debug::Line;

use super::{Pass, variant};
use crate::gpu::{self, Result, blend};

/// A position and a colour.
type Vertex = [f32; 7];

pub(super) struct Guides {
    program: GpuProgram,
    geometry: GpuGeometryBuffer,
}

impl Guides {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self> {
        let vertex = variant::blocks() + include_str!("guide_vertex.glsl");
        Ok(Self {
            program: gpu::program(server, "Backlot guides", vertex, include_str!("guide.glsl").into())?,
            geometry: gpu::geometry(server, &[3, 4], ElementsDescriptor::Lines(&[]))?,
        })
    }

    pub fn draw(&self, lines: &[Line], pass: &Pass, view: ResourceBinding) -> Result<()> {
        let ends = lines.iter().flat_map(|line| [line.begin, line.end].map(|end| (end, line.color.as_frgba())));
        let vertices: Vec<Vertex> =
            ends.map(|(at, color)| [at.x, at.y, at.z, color.x, color.y, color.z, color.w]).collect();
        self.geometry.set_buffer_data_of_type(0, &vertices);
        self.geometry.set_lines(&(0..lines.len() as u32).map(|line| [2 * line, 2 * line + 1]).collect::<Vec<_>>());
        let state =
            DrawParameters { cull_face: None, depth_write: false, blend: Some(blend::over()), ..Default::default() };
        let groups = [ResourceBindGroup { bindings: &[view] }];
        pass.target
            .buffer
            .draw(&self.geometry, pass.viewport, &self.program, &state, &groups, ElementRange::Full)
            .map(drop)
    }
}
