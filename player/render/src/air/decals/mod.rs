//! Decals, painted from the depth buffer into two targets that the surface shader then reads.

use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::gpu_texture::PixelKind;
use glam::{Mat4, Vec4};

use super::block::rows;
use super::programs::Recipe;
use super::{Hooks, Sitting};
use crate::gpu::{Pair, Result, blend, unit};
use crate::screen::ScreenPass;
use crate::view::Viewing;

#[derive(Default)]
pub(super) struct Decals {
    /// Colour times opacity, and exposed radiance.
    coats: Option<Pair>,
}

impl Decals {
    pub fn paint(&mut self, sitting: &Sitting, inputs: &mut Vec<ResourceBinding>) -> Result<()> {
        let Viewing { server, screen, setup, view, .. } = **sitting;
        if !sitting.hooks.decals {
            return Ok(());
        }
        let coats = Pair::cleared(&mut self.coats, server, PixelKind::RGBA16F, view.size)?;
        for decal in &sitting.air.decals {
            let at = decal.transform;
            let to_world = Mat4::from_scale_rotation_translation(at.scale / 2.0, at.rotation, at.translation);
            let Some(area) = sitting.area_of(to_world) else { continue };
            let [x, y, z] = rows((Mat4::from_translation(-view.position) * to_world).inverse());
            let image = sitting.image(decal.image.as_deref())?;
            let recipe = Recipe::new("Backlot decal", Hooks::default()).define("IMAGE", image.is_some());
            let program = sitting.program(recipe, &[include_str!("paint.glsl")])?;
            screen.run(
                ScreenPass::new(&program, &coats.target)
                    .settings(&[x, y, z, decal.color, Vec4::splat(decal.glow * setup.gain())])
                    .inputs(inputs)
                    .also(&Vec::from_iter(image.into_iter().chain([sitting.depth()])))
                    .blend(blend::premultiplied_over())
                    .scissor(area.scissor()),
            )?;
        }
        inputs.extend(coats.bound(&screen.nearest, [unit::DECAL_PAINT, unit::DECAL_GLOW]));
        Ok(())
    }
}
