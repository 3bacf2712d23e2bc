//! Bloom and vignette, on the exposed picture.

use backlot_timeline::treatment::Film;
use fyrox::graphics::gpu_texture::PixelKind;
use fyrox::graphics::server::GraphicsServer;
use glam::Vec4;

use crate::gpu::{Gpu, Result, Target, blend};
use crate::screen::{Pyramid, Screen, ScreenPass};

/// The glow is an even mix of blurs, each twice as wide as the last, which falls off as a lens's glare does.
const OCTAVES: f32 = 4.0;
const THRESHOLD: &str = include_str!("threshold.glsl");

#[derive(Default)]
pub(super) struct Glow {
    blurs: Pyramid,
    picture: Option<Target>,
}

impl Glow {
    /// Gives `exposed` back when both are off.
    pub fn added<'a>(&'a mut self, gpu: &Gpu, screen: &Screen, film: &Film, exposed: &'a Target) -> Result<&'a Target> {
        if film.bloom <= 0.0 && film.vignette <= 0.0 {
            return Ok(exposed);
        }
        let server = gpu.server;
        let (name, defines, glow) = match film.bloom > 0.0 {
            true => ("Backlot bloom", "#define BLOOM\n", scatter(&mut self.blurs, server, screen, film, exposed)?),
            false => ("Backlot vignette", "", exposed),
        };
        let program = screen.on_demand(server, name, &[defines, THRESHOLD, include_str!("glow.glsl")])?;
        let picture = Target::sized(&mut self.picture, server, PixelKind::RGBA16F, exposed.size)?;
        let settings = [Vec4::new(film.bloom, film.bloom_threshold, film.vignette, film.vignette_start)];
        let inputs = screen.reading(&[&exposed.texture, &glow.texture]);
        screen.run(ScreenPass::new(&program, picture).settings(&settings).inputs(&inputs))?;
        gpu.lap("bloom and vignette");
        Ok(picture)
    }
}

/// All the light above the threshold, spread out, at half size.
fn scatter<'a>(
    blurs: &'a mut Pyramid,
    server: &dyn GraphicsServer,
    screen: &Screen,
    film: &Film,
    exposed: &Target,
) -> Result<&'a Target> {
    let shares = shares(film.bloom_size * exposed.size.y as f32);
    let levels = blurs.levels(server, PixelKind::RGBA16F, exposed.size, shares.len())?;
    let program = screen.on_demand(server, "Backlot bloom blur", &[THRESHOLD, include_str!("glow_blur.glsl")])?;
    for (index, (from, to)) in [exposed].into_iter().chain(levels).zip(levels).enumerate() {
        let threshold = if index == 0 { film.bloom_threshold } else { 0.0 };
        let (settings, inputs) = ([Vec4::new(2.0, threshold, 1.0, 0.0)], screen.reading(&[&from.texture]));
        screen.run(ScreenPass::new(&program, to).settings(&settings).inputs(&inputs))?;
    }
    // Each level becomes the weighted mean of itself and all the wider ones.
    for (index, pair) in levels.windows(2).enumerate().rev() {
        let own = shares[index] / shares[index..].iter().sum::<f32>();
        let (settings, inputs) = ([Vec4::new(0.5, 0.0, 1.0 - own, own)], screen.reading(&[&pair[1].texture]));
        screen.run(ScreenPass::new(&program, &pair[0]).settings(&settings).inputs(&inputs).blend(blend::veiling()))?;
    }
    Ok(&levels[0])
}

/// The weight of each level in a glow that reaches this many pixels. They change smoothly with it, and the last is
/// above zero.
fn shares(reach: f32) -> Vec<f32> {
    let widest = (reach.log2() - 2.0).max(0.0);
    let share = |level: f32| (1.0 + widest - level).min(level - widest + OCTAVES).clamp(0.0, 1.0);
    (0..=widest.ceil() as u32).map(|level| share(level as f32).max(1e-6)).collect()
}
