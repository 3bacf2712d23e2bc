//! A picture at ever smaller sizes, for wide blurs.

use fyrox::graphics::gpu_texture::PixelKind;
use fyrox::graphics::server::GraphicsServer;
use glam::UVec2;

use crate::gpu::{Result, Target};

/// Targets, each half the size of the one before.
#[derive(Default)]
pub(crate) struct Pyramid(Vec<Target>);

impl Pyramid {
    /// The first is half of `size`.
    pub fn levels(
        &mut self,
        server: &dyn GraphicsServer,
        kind: PixelKind,
        size: UVec2,
        count: usize,
    ) -> Result<&[Target]> {
        let half = |size: UVec2| (size + 1) / 2;
        if self.0.first().is_some_and(|first| first.size != half(size)) {
            self.0.clear();
        }
        while self.0.len() < count {
            let size = half(self.0.last().map_or(size, |last| last.size));
            self.0.push(Target::color(server, kind, size)?);
        }
        Ok(&self.0[..count])
    }
}
