//! Outlines, found in the depth of the surfaces that share one. So they follow skins, morphs and cut-outs, and do not
//! crack at hard edges as a swollen copy of a mesh would.

use fyrox::graphics::CompareFunc;
use glam::Vec4;

use crate::area::Area;
use crate::bounds::Bounds;
use crate::film::NOMINAL_HEIGHT;
use crate::gpu::{Gpu, Result, Target, blend, cache};
use crate::screen::ScreenPass;
use crate::surface::{Draws, Pass, PassKind, Surfaces};
use crate::view::Viewing;

#[derive(Default)]
pub(crate) struct Ink {
    depth: Option<Target>,
}

impl Ink {
    /// After the opaque surfaces. The lines are given depth, so that fog and focus treat them as part of the model.
    pub fn draw(&mut self, gpu: &mut Gpu, viewing: Viewing, surfaces: &Surfaces, draws: &Draws) -> Result<()> {
        let Viewing { server, screen, plate, view, .. } = viewing;
        let (frustum, mut inks) = (view.frustum(), Vec::<(Vec4, Bounds)>::new());
        for draw in draws.iter().filter(|draw| frustum.meets(&draw.bounds)) {
            let Some(ink) = draw.finish.dress.ink else { continue };
            match inks.iter_mut().find(|(known, _)| *known == ink) {
                Some((_, bounds)) => *bounds = bounds.union(draw.bounds),
                None => inks.push((ink, draw.bounds)),
            }
        }
        for (ink, bounds) in inks {
            let width = ink.w * view.size.y as f32 / NOMINAL_HEIGHT;
            let depth = cache::kept(&mut self.depth, |it| it.size == view.size, || Target::depth(server, view.size))?;
            depth.buffer.clear(depth.viewport(), None, Some(1.0), None);
            let pass = Pass::through(PassKind::Depth, depth, view, 1.0);
            surfaces.draw_those(gpu, draws, &pass, |draw| draw.finish.dress.ink == Some(ink))?;
            let program = screen.on_demand(server, "Backlot ink", &[include_str!("ink.glsl")])?;
            let (settings, inputs) = ([view.lens(), ink.with_w(width)], [screen.source(&depth.texture)]);
            let covered = Area::covered(bounds.projected(&view.matrix(view.jitter)), view.size);
            screen.run(
                ScreenPass::new(&program, &plate.radiance)
                    .settings(&settings)
                    .inputs(&inputs)
                    .blend(blend::veiling())
                    .writing_depth(CompareFunc::LessOrEqual)
                    .scissor(covered.padded(width + 2.0).within(view.area()).scissor()),
            )?;
            gpu.lap("outlines");
        }
        Ok(())
    }
}
