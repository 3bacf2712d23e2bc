//! Quads whose four corners share their attributes. quads.glsl tells the corners apart.

use fyrox::core::math::TriangleDefinition;
use fyrox::graphics::geometry_buffer::{ElementsDescriptor, GpuGeometryBuffer};
use fyrox::graphics::server::GraphicsServer;
use fyrox::graphics::{CompareFunc, DrawParameters};
use glam::Vec4;

use crate::gpu::{self, Result, blend};
use crate::view::View;

/// Each has `N` vectors.
pub(super) struct Quads<const N: usize>(pub GpuGeometryBuffer);

impl<const N: usize> Quads<N> {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self> {
        gpu::geometry(server, &[4; N], ElementsDescriptor::Triangles(&[])).map(Self)
    }

    pub fn set(&self, quads: impl Iterator<Item = [Vec4; N]>) {
        let corners: Vec<_> = quads.map(|quad| [quad; 4]).collect();
        let halves = |first: u32| [[first, first + 1, first + 2], [first + 2, first + 1, first + 3]];
        let triangles: Vec<_> =
            (0..corners.len() as u32).flat_map(|quad| halves(4 * quad)).map(TriangleDefinition).collect();
        self.0.set_buffer_data(0, bytemuck::cast_slice(corners.as_flattened().as_flattened()));
        self.0.set_triangles(&triangles);
    }
}

/// They veil the picture, within the view's window.
pub(super) fn state(view: &View, depth_test: Option<CompareFunc>) -> DrawParameters {
    let (blend, scissor_box) = (Some(blend::veiling()), view.scissor());
    DrawParameters { cull_face: None, depth_write: false, depth_test, blend, scissor_box, ..Default::default() }
}
