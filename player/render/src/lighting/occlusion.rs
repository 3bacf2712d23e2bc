//! Ambient occlusion from the depth buffer, with a fixed pattern so that a frame is repeatable.

use fyrox::graphics::gpu_program::GpuProgram;
use fyrox::graphics::gpu_texture::{GpuTexture, PixelKind};
use fyrox::graphics::server::GraphicsServer;
use glam::{UVec2, Vec4};

use crate::gpu::{Result, Target};
use crate::screen::{Screen, ScreenPass};
use crate::view::View;

pub(crate) struct Occlusion {
    gather: GpuProgram,
    blur: GpuProgram,
    gathered: Option<Target>,
    blurred: Option<Target>,
}

impl Occlusion {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self> {
        Ok(Self {
            gather: Screen::program(server, "Backlot occlusion", include_str!("occlusion.glsl"))?,
            blur: Screen::program(server, "Backlot occlusion blur", include_str!("occlusion_blur.glsl"))?,
            gathered: None,
            blurred: None,
        })
    }

    pub fn map_size(view: &View) -> UVec2 {
        (view.size + 1) / 2
    }

    /// `turn`, in whole turns, varies the pattern between the samples of one picture.
    pub fn draw(
        &mut self,
        server: &dyn GraphicsServer,
        screen: &Screen,
        view: &View,
        depth: &GpuTexture,
        turn: f32,
    ) -> Result<GpuTexture> {
        let gathered = Target::sized(&mut self.gathered, server, PixelKind::RG16F, Self::map_size(view))?;
        let blurred = Target::sized(&mut self.blurred, server, PixelKind::R8, Self::map_size(view))?;
        let lens = view.slopes.extend(1.0 / view.far).extend(1.0 / view.near - 1.0 / view.far);
        screen.run(
            ScreenPass::new(&self.gather, gathered)
                .settings(&[lens, Vec4::splat(turn)])
                .inputs(&[screen.source(depth)]),
        )?;
        screen.run(ScreenPass::new(&self.blur, blurred).inputs(&[screen.source(&gathered.texture)]))?;
        Ok(blurred.texture.clone())
    }
}
