//! Ambient occlusion from the depth buffer, with a fixed pattern so that a frame is repeatable.

use fyrox::graphics::gpu_program::GpuProgram;
use fyrox::graphics::gpu_texture::{GpuTexture, PixelKind};
use fyrox::graphics::server::GraphicsServer;
use glam::{UVec2, Vec4};

use crate::gpu::{Result, Target};
use crate::screen::{Screen, ScreenPass};
use crate::view::{View, Viewing};

pub(crate) struct Occlusion {
    /// Along four directions, and along two.
    gather: [GpuProgram; 2],
    blur: GpuProgram,
    gathered: Option<Target>,
    blurred: Option<Target>,
}

impl Occlusion {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self> {
        let gather = |directions: u32| {
            let source = format!("#define DIRECTIONS {directions}\n{}", include_str!("occlusion.glsl"));
            Screen::program(server, "Backlot occlusion", source)
        };
        Ok(Self {
            gather: [gather(4)?, gather(2)?],
            blur: Screen::program(server, "Backlot occlusion blur", include_str!("occlusion_blur.glsl"))?,
            gathered: None,
            blurred: None,
        })
    }

    pub fn map_size(view: &View) -> UVec2 {
        (view.size + 1) / 2
    }

    /// Each sample of a picture looks along other directions. `reach` is in metres.
    pub fn draw(&mut self, viewing: Viewing, reach: f32) -> Result<GpuTexture> {
        let Viewing { server, screen, plate, view, sample, .. } = viewing;
        let gathered = Target::sized(&mut self.gathered, server, PixelKind::RG16F, Self::map_size(view))?;
        let blurred = Target::sized(&mut self.blurred, server, PixelKind::R8, Self::map_size(view))?;
        let within = |margin| view.window.map(|window| window.area.scissor_in_blocks(2, margin));
        screen.run(
            ScreenPass::new(&self.gather[usize::from(sample.is_one_of_many())], gathered)
                .settings(&[view.lens(), Vec4::new(sample.moment() as f32, reach, 0.0, 0.0)])
                .inputs(&[screen.source(&plate.depth.texture)])
                .scissor(within(3)),
        )?;
        screen
            .run(ScreenPass::new(&self.blur, blurred).inputs(&[screen.source(&gathered.texture)]).scissor(within(2)))?;
        Ok(blurred.texture.clone())
    }
}
