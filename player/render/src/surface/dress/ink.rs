//! Outlines, found in the depth of the surfaces that share one. So they follow skins, morphs and cut-outs, and do not
//! crack at hard edges as a swollen copy of a mesh would.

use fyrox::graphics::server::GraphicsServer;
use fyrox::graphics::{CompareFunc, ScissorBox};
use glam::{BVec3, Vec2, Vec3, Vec4};

use crate::bounds::Bounds;
use crate::film::{NOMINAL_HEIGHT, Plate};
use crate::gpu::{Gpu, Result, Target};
use crate::screen::{Screen, ScreenPass};
use crate::surface::{Draws, Pass, PassKind, Surfaces};
use crate::view::View;

#[derive(Default)]
pub(crate) struct Ink {
    depth: Option<Target>,
}

impl Ink {
    /// After the opaque surfaces. The lines are given depth, so that fog and focus treat them as part of the model.
    pub fn draw(
        &mut self,
        gpu: &mut Gpu,
        screen: &Screen,
        (surfaces, draws): (&mut Surfaces, &Draws),
        (plate, view): (&Plate, &View),
    ) -> Result<()> {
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
            let depth = self.cleared(gpu.server, view)?;
            let pass = Pass::through(PassKind::Depth, depth, view, 1.0);
            surfaces.draw_those(gpu, draws, &pass, |draw| draw.finish.dress.ink == Some(ink))?;
            let program = screen.on_demand(gpu.server, "Backlot ink", &[include_str!("ink.glsl")])?;
            let (settings, inputs) = ([view.lens(), ink.with_w(width)], [screen.source(&depth.texture)]);
            screen.run(
                ScreenPass::new(&program, &plate.radiance)
                    .settings(&settings)
                    .inputs(&inputs)
                    .keeping_by_alpha()
                    .state(|state| {
                        (state.depth_test, state.depth_write) = (Some(CompareFunc::LessOrEqual), true);
                        state.scissor_box = Some(around(&bounds, view, width + 2.0));
                    }),
            )?;
            gpu.lap("outlines");
        }
        Ok(())
    }

    fn cleared(&mut self, server: &dyn GraphicsServer, view: &View) -> Result<&Target> {
        let kept = self.depth.take().filter(|depth| depth.size == view.size);
        let depth = self.depth.insert(kept.map_or_else(|| Target::depth(server, view.size), Ok)?);
        depth.buffer.clear(depth.viewport(), None, Some(1.0), None);
        Ok(depth)
    }
}

/// The pixels within `margin` of a box.
fn around(bounds: &Bounds, view: &View, margin: f32) -> ScissorBox {
    let (to_clip, size) = (view.matrix(view.jitter), view.size.as_vec2());
    let (mut min, mut max) = (size, Vec2::ZERO);
    for corner in 0..8 {
        let which = BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
        let clip = to_clip * Vec3::select(which, bounds.max, bounds.min).extend(1.0);
        let pixel = (Vec2::new(clip.x, clip.y) / clip.w + 1.0) / 2.0 * size;
        (min, max) = if clip.w > 0.0 { (min.min(pixel - margin), max.max(pixel + margin)) } else { (Vec2::ZERO, size) };
    }
    let (least, most) = view.window.map_or((Vec2::ZERO, size), |window| (window.min, window.max));
    let (min, max) = (min.max(least).min(most).as_ivec2(), max.max(least).min(most).as_ivec2());
    ScissorBox { x: min.x, y: min.y, width: (max.x - min.x).max(0), height: (max.y - min.y).max(0) }
}
