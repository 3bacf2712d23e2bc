//! Decals, painted from the depth buffer into two targets that the surface shader then reads.

use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::gpu_texture::PixelKind;
use fyrox::graphics::server::GraphicsServer;
use fyrox::graphics::{BlendFactor, BlendFunc, BlendParameters};
use glam::{Mat4, Vec4};

use super::block::rows;
use super::images::Images;
use super::pair::Pair;
use super::programs::{Programs, Recipe};
use super::{Hooks, Sitting};
use crate::gpu::{Result, unit};
use crate::screen::ScreenPass;

#[derive(Default)]
pub(super) struct Decals {
    /// Colour times opacity, and exposed radiance.
    coats: Option<Pair>,
}

impl Decals {
    pub fn paint(
        &mut self,
        server: &dyn GraphicsServer,
        programs: &mut Programs,
        images: &mut Images,
        sitting: &Sitting,
        inputs: &mut Vec<ResourceBinding>,
    ) -> Result<()> {
        let Sitting { screen, setup, view, .. } = *sitting;
        if !sitting.hooks.decals {
            return Ok(());
        }
        let coats = Pair::cleared(&mut self.coats, server, PixelKind::RGBA16F, view.size)?;
        for decal in &sitting.air.decals {
            let at = decal.transform;
            let to_world = Mat4::from_scale_rotation_translation(at.scale / 2.0, at.rotation, at.translation);
            let Some(area) = sitting.area_of(to_world) else { continue };
            let [x, y, z] = rows((Mat4::from_translation(-view.position) * to_world).inverse());
            let image = images.bound(server, setup, decal.image.as_deref())?;
            let recipe = Recipe::new("Backlot decal", Hooks::default()).define("IMAGE", image.is_some());
            let program = programs.screen(server, recipe, &[include_str!("paint.glsl")])?;
            let func = BlendFunc::new(BlendFactor::One, BlendFactor::OneMinusSrcAlpha);
            screen.run(
                ScreenPass::within(&program, &coats.buffer, coats.viewport())
                    .settings(&[x, y, z, decal.color, Vec4::splat(decal.glow * setup.gain())])
                    .inputs(inputs)
                    .also(&Vec::from_iter(image.into_iter().chain([sitting.depth()])))
                    .state(|state| {
                        state.blend = Some(BlendParameters { func, ..Default::default() });
                        state.scissor_box = area.scissor(1, 0);
                    }),
            )?;
        }
        inputs.extend(coats.bound(&screen.nearest, [unit::DECAL_PAINT, unit::DECAL_GLOW]));
        Ok(())
    }
}
