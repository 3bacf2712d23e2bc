//! The noise that clouds and smoke are shaped by, made when it is first needed.

use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::{ReadTarget, ResourceBinding};
use fyrox::graphics::gpu_texture::{GpuTexture, GpuTextureDescriptor, GpuTextureKind, PixelKind};
use fyrox::graphics::server::GraphicsServer;
use glam::{UVec2, Vec4};

use super::Sitting;
use crate::gpu::cache::Memo;
use crate::gpu::{Result, Target, unit};
use crate::screen::{Screen, ScreenPass};

/// Texels to a side.
const CUBE: usize = 64;
const SQUARE: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Pattern {
    Billows,
    /// Where the clouds of a layer or a box are.
    Weather,
    /// The same in three dimensions.
    Shell,
}

pub(super) type Noise = Memo<Pattern, GpuTexture>;

impl Sitting<'_> {
    /// Binds a pattern as `billowNoise` or `weatherNoise`.
    pub(super) fn noise(&self, pattern: Pattern) -> Result<ResourceBinding> {
        let texture = self.supplies.noise.get(pattern, |_| make(self.server, self.screen, pattern))?;
        let unit = if pattern == Pattern::Billows { unit::BILLOWS } else { unit::WEATHER };
        Ok(ResourceBinding::texture(&texture, &self.screen.repeating, unit))
    }
}

fn make(server: &dyn GraphicsServer, screen: &Screen, pattern: Pattern) -> Result<GpuTexture> {
    let (side, slices) = if pattern == Pattern::Weather { (SQUARE, 1) } else { (CUBE, CUBE) };
    let source = format!("#define {}\n", format!("{pattern:?}").to_uppercase()) + include_str!("noise.glsl");
    let program = Screen::program(server, "Backlot noise", source)?;
    let sheet = Target::color(server, PixelKind::R32F, UVec2::new(side as u32, (side * slices) as u32))?;
    screen.run(ScreenPass::new(&program, &sheet).settings(&[Vec4::splat(side as f32)]))?;
    if slices == 1 {
        return Ok(sheet.texture);
    }
    let texels = sheet.buffer.read_pixels(ReadTarget::Color(0));
    server.create_texture(GpuTextureDescriptor {
        name: "Backlot noise",
        kind: GpuTextureKind::Volume { width: side, height: side, depth: slices },
        pixel_kind: PixelKind::R32F,
        data: Some(&texels.ok_or_else(|| FrameworkError::Custom("the clouds' noise cannot be read back".into()))?),
        ..Default::default()
    })
}
