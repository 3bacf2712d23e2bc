//! Quads whose four corners share their attributes. quads.glsl tells the corners apart.

use fyrox::core::math::TriangleDefinition;
use fyrox::graphics::buffer::BufferUsage;
use fyrox::graphics::geometry_buffer::{
    AttributeDefinition, AttributeKind, ElementsDescriptor, GpuGeometryBuffer, GpuGeometryBufferDescriptor,
    VertexBufferData, VertexBufferDescriptor,
};
use fyrox::graphics::server::GraphicsServer;
use glam::Vec4;

use crate::gpu::Result;

/// Each has `N` vectors.
pub(super) struct Quads<const N: usize>(pub GpuGeometryBuffer);

impl<const N: usize> Quads<N> {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self> {
        let attributes: [_; N] = std::array::from_fn(|location| AttributeDefinition {
            location: location as u32,
            kind: AttributeKind::Float,
            component_count: 4,
            normalized: false,
            divisor: 0,
        });
        let usage = BufferUsage::DynamicDraw;
        let data = VertexBufferData { element_size: size_of::<[Vec4; N]>(), bytes: None };
        let descriptor = GpuGeometryBufferDescriptor {
            name: "Backlot quads",
            buffers: &[VertexBufferDescriptor { usage, attributes: &attributes, data }],
            usage,
            elements: ElementsDescriptor::Triangles(&[]),
        };
        server.create_geometry_buffer(descriptor).map(Self)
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
