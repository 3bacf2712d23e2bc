//! Every light's shadow in one depth atlas, redrawn only where something has moved.

mod fit;

use std::collections::{HashMap, HashSet};

use backlot_assets::LightKind;
use fyrox::core::math::Rect;
use fyrox::graphics::gpu_texture::GpuTexture;
use fyrox::graphics::{CompareFunc, ScissorBox};
use glam::{Mat4, UVec2, Vec2, Vec3Swizzles};

pub(crate) use fit::{CASCADES, Row, ShadowBlock, ShadowKind};
use fit::{Coverage, SUN_TILE};

use crate::Lamp;
use crate::bounds::{Bounds, Frustum};
use crate::gpu::{Gpu, Result, Target, cache};
use crate::screen::{Screen, ScreenPass};
use crate::surface::{Draws, Pass, PassKind, Surfaces};
use crate::view::View;

/// With at most two suns, these rows fit in 8,192 texels, which every graphics card allows.
pub(crate) const MAX_SHADOWS: usize = 8;
const MAX_SUNS: usize = 2;

/// Texels around a point that its shadow may be read from.
const SPREAD: f32 = 8.0;

/// The corners of a part of a tile, from -1 to 1.
type Patch = [Vec2; 2];

/// A place in the atlas, and the way from the world to its clip space.
type Tile = (Rect<i32>, Mat4);

#[derive(Default)]
pub(crate) struct Shadows {
    atlas: Option<Target>,
    /// What each place in the atlas holds, and the part of it that is out of date but never read.
    drawn: Vec<(Tile, Option<Patch>)>,
    /// The casters that it was drawn from, by their pose.
    casters: HashMap<u64, Bounds>,
}

/// Moves the lamps that get a shadow to the front, and lays out a row of tiles for each.
pub(crate) fn rows(lamps: &mut [Lamp], view: &View, draws: &Draws) -> Vec<Row> {
    let scene = draws.iter().fold(Bounds::EMPTY, |all, draw| all.union(draw.bounds));
    if scene.is_empty() {
        return Vec::new();
    }
    let suns = lamps.iter_mut().filter(|lamp| lamp.shadows && lamp.light.kind == LightKind::Sun);
    suns.skip(MAX_SUNS).for_each(|lamp| lamp.shadows = false);
    lamps.sort_by_key(|lamp| !lamp.shadows);

    let frustum = Frustum::new(&view.matrix(Vec2::ZERO));
    let in_view = draws.iter().filter(|draw| frustum.meets(&draw.bounds));
    let nearest = in_view.map(|draw| draw.bounds.distance_to(view.position)).reduce(f32::min).unwrap_or(0.0);
    // Along the view's axis, which a thing in the picture's corner is nearer by.
    let coverage = Coverage { view, scene, nearest: nearest / (1.0 + view.slopes.length_squared()).sqrt() };
    let mut foot = 0;
    let row = |lamp| {
        let row = Row::new(lamp, foot, &coverage);
        foot += row.tile_size;
        row
    };
    lamps.iter().filter(|lamp| lamp.shadows).take(MAX_SHADOWS).map(row).collect()
}

impl Shadows {
    /// What is read of the result does not depend on what was drawn before: the nearest depth wins in any order, and a
    /// scissor box changes no texel inside it.
    pub fn draw(
        &mut self,
        gpu: &mut Gpu,
        screen: &Screen,
        surfaces: &Surfaces,
        draws: &Draws,
        rows: &[Row],
    ) -> Result<GpuTexture> {
        let size = UVec2::new(SUN_TILE * CASCADES as u32, rows.iter().map(|row| row.tile_size).sum());
        if size.y == 0 {
            self.drawn.clear();
            return Ok(screen.black.clone());
        }
        let (moved, mut before) = (self.moved(draws), std::mem::take(&mut self.drawn));
        let make = || {
            before.clear();
            Target::depth(gpu.server, size)
        };
        let atlas = cache::kept(&mut self.atlas, |atlas| atlas.size == size, make)?;
        for row in rows {
            let size = row.tile_size as i32;
            for (index, to_clip) in row.tiles.iter().enumerate() {
                let tile = (Rect::new(index as i32 * size, row.foot as i32, size, size), *to_clip);
                let stale = match before.iter().find(|(drawn, _)| *drawn == tile) {
                    Some((_, owed)) => owed.iter().copied().chain(covered_by(&moved, to_clip)).reduce(union),
                    None => Some([Vec2::NEG_ONE, Vec2::ONE]),
                };
                let finer = if row.kind == ShadowKind::Sun { &row.tiles[..index] } else { &[] };
                let owed = stale.filter(|&stale| finer.iter().any(|finer| hides(finer, to_clip, stale)));
                if let (Some(stale), None) = (stale, owed) {
                    redraw(gpu, screen, surfaces, draws, atlas, tile, stale)?;
                }
                self.drawn.push((tile, owed));
            }
        }
        Ok(atlas.texture.clone())
    }

    /// Where casters have come or gone since the last call.
    fn moved(&mut self, draws: &Draws) -> Vec<Bounds> {
        let casters = draws.iter().filter(|draw| draw.casts_shadow).map(|draw| (draw.pose, draw.bounds)).collect();
        let before = std::mem::replace(&mut self.casters, casters);
        let poses = |casters: &HashMap<u64, Bounds>| casters.keys().copied().collect::<HashSet<_>>();
        let changed = &poses(&before) ^ &poses(&self.casters);
        changed.iter().filter_map(|pose| before.get(pose).or(self.casters.get(pose)).copied()).collect()
    }
}

fn redraw(
    gpu: &mut Gpu,
    screen: &Screen,
    surfaces: &Surfaces,
    draws: &Draws,
    atlas: &Target,
    (viewport, to_clip): Tile,
    stale: Patch,
) -> Result<()> {
    let size = viewport.w() as f32;
    let [min, max] = stale.map(|corner| (corner + 1.0) / 2.0 * size);
    let (min, max) = ((min.floor() - 1.0).max(Vec2::ZERO), (max.ceil() + 1.0).min(Vec2::splat(size)));
    let scissor = Some(ScissorBox {
        x: viewport.x() + min.x as i32,
        y: viewport.y() + min.y as i32,
        width: (max.x - min.x) as i32,
        height: (max.y - min.y) as i32,
    });
    let wipe = screen.on_demand(gpu.server, "Backlot shadow wipe", &[include_str!("wipe.glsl")])?;
    screen
        .run(ScreenPass::within(&wipe, &atlas.buffer, viewport).writing_depth(CompareFunc::Always).scissor(scissor))?;
    let frustum = Frustum::part(&to_clip, (min - 1.0) / size * 2.0 - 1.0, (max + 1.0) / size * 2.0 - 1.0);
    let pass = Pass { frustum, scissor, viewport, ..Pass::new(PassKind::Shadow, atlas, to_clip) };
    surfaces.draw(gpu, draws, &pass)
}

fn union(a: Patch, b: Patch) -> Patch {
    [a[0].min(b[0]), a[1].max(b[1])]
}

/// Whether a finer cascade is read in place of this patch of a coarser one, and of the texels around it.
fn hides(finer: &Mat4, coarser: &Mat4, [min, max]: Patch) -> bool {
    let (to_finer, margin) = (finer.as_dmat4() * coarser.as_dmat4().inverse(), 2.0 * SPREAD / SUN_TILE as f32);
    let corners = [min - margin, max + margin].map(|corner| to_finer.transform_point3(corner.extend(0.0).into()));
    corners.iter().all(|corner| corner.xy().abs().max_element() < f64::from(1.0 - margin))
}

/// The part of a tile that the boxes cover.
fn covered_by(boxes: &[Bounds], to_clip: &Mat4) -> Option<Patch> {
    let frustum = Frustum::new(to_clip);
    let met = boxes.iter().filter(|bounds| frustum.meets(bounds));
    let covered = met.map(|bounds| bounds.projected(to_clip)).reduce(Bounds::union)?;
    Some([covered.min, covered.max].map(|corner| corner.xy().clamp(Vec2::NEG_ONE, Vec2::ONE)))
}
