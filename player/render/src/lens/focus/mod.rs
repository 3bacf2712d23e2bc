//! Depth of field from a thin lens.
//!
//! What is behind the focus and what is in front are blurred apart, so that nothing sharp bleeds into a background and
//! a foreground's edge is seen through. Each side is sorted into levels by the size of its circles, and a level is as
//! small as its circles allow, so that a wide blur costs no more than a narrow one.

use backlot_camera_tracks::Lens;
use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::gpu_program::GpuProgram;
use fyrox::graphics::gpu_texture::{GpuTexture, PixelKind};
use fyrox::graphics::server::GraphicsServer;
use glam::Vec4;

use crate::gpu::{Plate, Result, Target, blend, unit};
use crate::screen::{Pyramid, Screen, ScreenPass};
use crate::view::{View, Viewing};

/// Radii, as a share of the picture's height and in pixels.
const LARGEST: f32 = 0.2;
const UNSEEN: f32 = 0.5;
/// As in circle.glsl.
const TILE: u32 = 8;

#[derive(Default)]
pub(super) struct Focus {
    far: Side,
    near: Side,
    /// The picture without its foreground, with the holes filled.
    behind: Pyramid,
}

#[derive(Default)]
struct Side {
    layers: Pyramid,
    reaches: Pyramid,
    spread: Pyramid,
}

/// What one picture's passes share.
struct Job<'a> {
    server: &'a dyn GraphicsServer,
    screen: &'a Screen,
    plate: &'a Plate,
    /// `lens` in circle.glsl.
    circles: Vec4,
}

/// `None` when nothing is blurred.
fn circles(lens: &Lens, view: &View) -> Option<Vec4> {
    let focal_length = lens.focal_length / 1000.0;
    let focus = lens.focus_distance.max(1.05 * focal_length);
    let pixels_per_slope = view.size.y as f32 / (2.0 * view.slopes.y);
    let at_infinity = 0.5 * focal_length / lens.f_stop? / (focus - focal_length) * pixels_per_slope;
    let (at_far, slope) = (1.0 - focus / view.far, -focus * (1.0 / view.near - 1.0 / view.far));
    let circles = Vec4::new(at_infinity * at_far, at_infinity * slope, LARGEST * view.size.y as f32, 0.0);
    (circles.is_finite() && circles.x.max(-circles.x - circles.y) > UNSEEN).then_some(circles)
}

/// The radius of a level's widest circle, in its own texels. The first level has the most texels to pay for.
fn band(level: usize) -> f32 {
    if level == 0 { 6.0 } else { 8.0 }
}

impl Focus {
    /// Says whether there was anything to blur.
    pub fn blur(&mut self, Viewing { server, screen, plate, setup, view, .. }: Viewing) -> Result<bool> {
        let Some(circles) = circles(&setup.lens, view) else { return Ok(false) };
        let job = Job { server, screen, plate, circles };
        let far = self.far.blur(&job, 1.0, circles.x)?;
        let near = self.near.blur(&job, -1.0, -circles.x - circles.y)?;
        let behind = job.fill_behind(&mut self.behind, far)?;
        let program = job.program("Backlot focus", include_str!("compose.glsl"))?;
        let (settings, inputs) = ([circles, Vec4::ZERO], screen.reading(&[&plate.depth.texture, far, near, behind]));
        screen.run(
            ScreenPass::new(&program, &plate.canvas).settings(&settings).inputs(&inputs).blend(blend::veiling()),
        )?;
        Ok(true)
    }
}

impl Side {
    /// `widest` is in pixels. The result is half the picture's size, and multiplied by its cover.
    fn blur(&mut self, job: &Job, sign: f32, widest: f32) -> Result<&GpuTexture> {
        let (Plate { radiance, depth, .. }, widest) = (job.plate, widest.min(job.circles.z));
        let count = 1 + (0..).take_while(|&level| widest / (2 << level) as f32 > 0.78 * band(level)).count();
        let layers = self.layers.levels(job.server, PixelKind::RGBA32F, radiance.size, count)?;
        let spread = self.spread.levels(job.server, PixelKind::RGBA32F, radiance.size, count)?;
        let tiles = (radiance.size + TILE - 1) / TILE;
        let reaches = self.reaches.levels(job.server, PixelKind::R16F, tiles, count)?;
        let settings = |level: usize| Vec4::new(sign, band(level), f32::from(level + 1 < count), 0.0);

        let split = job.program("Backlot focus split", include_str!("split.glsl"))?;
        job.run(&split, &layers[0], settings(0), &[&radiance.texture, &depth.texture])?;
        for (level, pair) in layers.windows(2).enumerate() {
            let shrink = job.program("Backlot focus shrink", include_str!("shrink.glsl"))?;
            job.run(&shrink, &pair[1], settings(level), &[&pair[0].texture])?;
        }
        let measure = job.program("Backlot focus reach", include_str!("reach.glsl"))?;
        let blur = job.program("Backlot focus spread", include_str!("spread.glsl"))?;
        for level in (0..count).rev() {
            let (layer, reach) = (&layers[level].texture, &reaches[level]);
            job.run(&measure, reach, settings(level), &[layer])?;
            let wider = spread.get(level + 1).map_or(layer, |wider| &wider.texture);
            job.run(&blur, &spread[level], settings(level), &[layer, &reach.texture, wider])?;
        }
        Ok(&spread[0].texture)
    }
}

impl Job<'_> {
    fn program(&self, name: &'static str, code: &str) -> Result<GpuProgram> {
        self.screen.on_demand(self.server, name, &[include_str!("circle.glsl"), code])
    }

    fn run(&self, program: &GpuProgram, target: &Target, band: Vec4, textures: &[&GpuTexture]) -> Result<()> {
        // The first two are read texel by texel.
        let mut inputs = self.screen.reading(textures);
        for (input, (texture, unit)) in inputs.iter_mut().zip(textures.iter().zip([unit::SOURCE, unit::SECOND])) {
            *input = ResourceBinding::texture(texture, &self.screen.nearest, unit);
        }
        self.screen.run(ScreenPass::new(program, target).settings(&[self.circles, band]).inputs(&inputs))
    }

    /// Shrinks the picture until its holes close, and then fills each level's holes from the next.
    fn fill_behind<'a>(&self, pyramid: &'a mut Pyramid, far: &GpuTexture) -> Result<&'a GpuTexture> {
        let (server, screen, Plate { radiance, depth, .. }) = (self.server, self.screen, self.plate);
        let count = self.circles.z.max(2.0).log2().ceil() as usize;
        let levels = pyramid.levels(server, PixelKind::RGBA16F, radiance.size, count)?;
        let behind = self.program("Backlot focus behind", include_str!("behind.glsl"))?;
        self.run(&behind, &levels[0], Vec4::ZERO, &[&radiance.texture, &depth.texture, far])?;

        let program = screen.resampling(server)?;
        let resample = |from: &Target, to: &Target, scale: f32, is_under: bool| {
            let (settings, inputs) = ([Vec4::new(scale, 0.5, 0.0, 0.0)], screen.reading(&[&from.texture]));
            screen.run(
                ScreenPass::new(&program, to)
                    .settings(&settings)
                    .inputs(&inputs)
                    .blend(is_under.then(blend::premultiplied_under)),
            )
        };
        levels.windows(2).try_for_each(|pair| resample(&pair[0], &pair[1], 2.0, false))?;
        levels.windows(2).rev().try_for_each(|pair| resample(&pair[1], &pair[0], 0.5, true))?;
        Ok(&levels[0].texture)
    }
}
