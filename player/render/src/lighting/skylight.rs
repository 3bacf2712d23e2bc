//! The sky as a light. Every kind is sampled into a panorama, and filtered again only when it changes.

use std::f32::consts::PI;
use std::rc::Rc;

use backlot_assets::Panorama;
use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::gpu_program::GpuProgram;
use fyrox::graphics::gpu_texture::{GpuTexture, PixelKind};
use fyrox::graphics::server::GraphicsServer;
use glam::{Quat, UVec2, Vec2, Vec3, Vec4};
use half::f16;

use super::environment;
use crate::Sky;
use crate::gpu::cache::Recent;
use crate::gpu::{self, Result, Target, unit};
use crate::screen::{Screen, ScreenPass};
use crate::view::Viewing;

/// One for each world that a frame may show, and the two sides of a dissolve.
const MOST_KEPT: usize = 4;

/// A panorama's width, the side of its sharpest level, and rays a texel.
type Effort = (u32, u32, usize);
const SMOOTH: Effort = (128, 128, 96);
/// A photograph may hold a small sun, and is filtered only once.
const PHOTOGRAPH: Effort = (512, 256, 1000);

pub(crate) struct Skylights {
    gradient: GpuProgram,
    hdri: GpuProgram,
    kept: Recent<Rc<Filtered>>,
}

/// A sky at an intensity of 1, unturned.
struct Filtered {
    sky: Sky,
    terms: [Vec3; 3],
    levels: Option<Target>,
    /// An HDRI at its full size, and what it was divided by to fit in half floats.
    picture: Option<(GpuTexture, f32)>,
}

/// The light of one picture's sky.
pub(crate) struct Skylight {
    filtered: Rc<Filtered>,
    /// What its textures are multiplied by, the exposure included.
    pub gain: f32,
    /// Its cosine and sine about Y.
    pub turn: Vec2,
}

impl Skylights {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self> {
        let hdri = concat!(include_str!("panorama.glsl"), include_str!("hdri.glsl"));
        Ok(Self {
            gradient: Screen::program(server, "Backlot sky", super::source() + include_str!("sky.glsl"))?,
            hdri: Screen::program(server, "Backlot HDRI", hdri)?,
            kept: Recent::default(),
        })
    }

    pub fn get(&mut self, Viewing { server, screen, setup, .. }: Viewing) -> Result<Skylight> {
        let (sky, intensity, turn) = match &setup.sky {
            Sky::Hdri { panorama, intensity, turn } => (Sky::hdri(panorama.clone(), 1.0, 0.0), *intensity, *turn),
            sky => (sky.clone(), 1.0, 0.0),
        };
        let is_even =
            matches!(sky, Sky::Gradient { zenith, horizon, ground } if zenith == horizon && horizon == ground);
        let needs_levels = !setup.is_plain() && !is_even;
        let fits = |known: &Rc<Filtered>| known.sky == sky && known.levels.is_some() == needs_levels;
        let filtered =
            self.kept.get(MOST_KEPT, fits, |_| Filtered::new(server, screen, &sky, needs_levels).map(Rc::new))?.clone();
        Ok(Skylight { filtered, gain: setup.gain() * intensity, turn: Vec2::from_angle(turn) })
    }

    /// Fills what no surface has covered with a gradient or an HDRI. `inputs` are those of a lit pass.
    pub fn draw(&self, viewing: Viewing, skylight: &Skylight, inputs: &[ResourceBinding]) -> Result<()> {
        let Viewing { screen, plate, view, .. } = viewing;
        let run = |program: &GpuProgram, settings: &[Vec4], inputs: &[ResourceBinding]| {
            let pass = ScreenPass::new(program, &plate.radiance).settings(settings).inputs(inputs);
            screen.run(pass.behind_all().scissor(view.scissor()))
        };
        let Some((picture, scale)) = &skylight.filtered.picture else {
            let [ahead, across, up] = [Vec3::NEG_Z, Vec3::X, Vec3::Y].map(|axis| (view.rotation * axis).y);
            return run(&self.gradient, &[Vec4::new(ahead, across, up, 0.0), view.lens()], inputs);
        };
        let unturned = Quat::from_rotation_y(-skylight.turn.to_angle());
        let rays = view.rays().map(|ray| (unturned * ray).extend(scale * skylight.gain));
        run(&self.hdri, &rays, &[ResourceBinding::texture(picture, &screen.panoramic, unit::SOURCE)])
    }
}

impl Filtered {
    fn new(server: &dyn GraphicsServer, screen: &Screen, sky: &Sky, needs_levels: bool) -> Result<Self> {
        let ((width, side, rays), pixels, picture) = match sky {
            Sky::Hdri { panorama, .. } => (PHOTOGRAPH, panorama.averaged(PHOTOGRAPH.0), Some(panorama)),
            _ => (SMOOTH, Panorama::directions(SMOOTH.0).map(|direction| sky.radiance(direction)).collect(), None),
        };
        let terms = terms(&pixels, width as usize);
        let picture = picture.map(|panorama| picture_of(server, panorama, terms[0] + terms[2] / 3.0)).transpose()?;
        let filter = || -> Result<Target> {
            let (size, levels) = (UVec2::new(width, width / 2), environment::levels(server, PixelKind::RGBA32F, side)?);
            let texels: Vec<Vec4> = pixels.iter().map(|pixel| pixel.extend(1.0)).collect();
            let panorama = gpu::texture(server, PixelKind::RGBA32F, size, &texels)?;
            environment::filter(server, screen, &panorama, width, &levels, rays)?;
            Ok(levels)
        };
        Ok(Self { levels: needs_levels.then(filter).transpose()?, sky: sky.clone(), terms, picture })
    }
}

impl Skylight {
    /// Irradiance over pi, exposed, as a quadratic in the y of a surface's normal. It is exact for an even sky.
    pub fn terms(&self) -> [Vec4; 3] {
        self.filtered.terms.map(|term| (term * self.gain).extend(0.0))
    }

    /// `None` for an even sky.
    pub fn levels(&self) -> Option<&GpuTexture> {
        self.filtered.levels.as_ref().map(|levels| &levels.texture)
    }
}

/// The first three Legendre terms of a panorama's rows, each scaled by that term of the clamped cosine (1, 2/3, 1/4).
fn terms(pixels: &[Vec3], width: usize) -> [Vec3; 3] {
    let rows: Vec<_> = pixels.chunks(width).map(|row| row.iter().sum::<Vec3>() / width as f32).collect();
    let edge = |row: usize| (row as f32 * PI / rows.len() as f32).cos();
    // Given a term's integral over y.
    let mean = |integral: fn(f32) -> f32| {
        let shares = rows.iter().enumerate().map(|(row, mean)| *mean * (integral(edge(row)) - integral(edge(row + 1))));
        shares.sum::<Vec3>() / 2.0
    };
    let second = mean(|y| 0.5 * (y * y * y - y)) * (5.0 / 4.0);
    [mean(|y| y) - 0.5 * second, mean(|y| 0.5 * y * y) * 2.0, 1.5 * second]
}

fn picture_of(server: &dyn GraphicsServer, panorama: &Panorama, mean: Vec3) -> Result<(GpuTexture, f32)> {
    let scale = mean.max_element().max(1e-20) * 8.0;
    let half = |pixel: &Vec3| (*pixel / scale).min(Vec3::splat(65_000.0)).extend(1.0).to_array().map(f16::from_f32);
    let texels: Vec<_> = panorama.pixels().iter().map(half).collect();
    Ok((gpu::texture(server, PixelKind::RGBA16F, panorama.size(), &texels)?, scale))
}
