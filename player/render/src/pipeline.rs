//! The order of the passes that make a picture.

use fyrox::core::math::Rect;
use fyrox::graphics::CompareFunc;
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::{GpuFrameBuffer, ResourceBinding};
use fyrox::graphics::gpu_program::GpuProgram;
use fyrox::graphics::gpu_texture::GpuTexture;
use fyrox::graphics::server::GraphicsServer;
use fyrox::scene::Scene;
use glam::{UVec2, Vec2, Vec3, Vec4};

use crate::film::{Film, Plate};
use crate::gpu::{Uniforms, block, unit};
use crate::lighting::occlusion::Occlusion;
use crate::lighting::{self, LightingBlock, lobe};
use crate::overlay::pass::Overlays;
use crate::screen::{Screen, ScreenPass};
use crate::shadow::{self, Shadows};
use crate::surface::{Pass, PassKind, Shade, Surfaces};
use crate::view::View;
use crate::{Gpu, Setup};

/// One of the exposures that are averaged into a picture. Each sees the scene through another part of its pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    pub(crate) index: u32,
    pub(crate) count: u32,
}

impl Sample {
    pub const ONLY: Self = Self { index: 0, count: 1 };

    /// The samples of one picture, in the order to expose them.
    pub fn all(count: u32) -> impl Iterator<Item = Self> {
        let count = count.max(1);
        (0..count).map(move |index| Self { index, count })
    }

    /// Its place in the time that the shutter is open, from -0.5 to 0.5.
    pub fn moment(self) -> f64 {
        (f64::from(self.index) + 0.5) / f64::from(self.count) - 0.5
    }

    /// Pixels from the centre: the R2 sequence, moved so that the samples' mean is the centre.
    fn jitter(self) -> Vec2 {
        let point = |index: u32| (Vec2::new(0.754_877_7, 0.569_840_3) * index as f32).fract();
        point(self.index) - (0..self.count).map(point).sum::<Vec2>() / self.count as f32
    }
}

/// Draws scenes. A picture depends only on the scene and the setup, never on what was drawn before it.
///
/// The scene's global transforms must be up to date, as they are after its `update`.
pub struct Pipeline {
    screen: Screen,
    surfaces: Surfaces,
    shadows: Shadows,
    occlusion: Occlusion,
    sky: GpuProgram,
    lighting: Uniforms,
    lobe_albedo: GpuTexture,
    plate: Plate,
    film: Film,
    overlays: Overlays,
}

impl Pipeline {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self, FrameworkError> {
        Ok(Self {
            screen: Screen::new(server)?,
            surfaces: Surfaces::new(server)?,
            shadows: Shadows::new(server)?,
            occlusion: Occlusion::new(server)?,
            sky: Screen::program(server, "Backlot sky", lighting::source() + include_str!("lighting/sky.glsl"))?,
            lighting: Uniforms::new(server)?,
            lobe_albedo: lobe::albedo_table(server)?,
            plate: Plate::new(server, UVec2::ONE)?,
            film: Film::new(server)?,
            overlays: Overlays::default(),
        })
    }

    /// Exposes one sample and develops it into a viewport.
    pub fn draw(
        &mut self,
        gpu: &mut Gpu,
        scene: &Scene,
        setup: &Setup,
        target: &GpuFrameBuffer,
        viewport: Rect<i32>,
    ) -> Result<(), FrameworkError> {
        let size = UVec2::new(viewport.w().max(1) as u32, viewport.h().max(1) as u32);
        self.expose(gpu, scene, setup, size, Sample::ONLY)?;
        self.develop(gpu, setup, target, viewport)
    }

    /// Adds a sample to the picture for a screen of `size` pixels. The first sample starts a new picture.
    pub fn expose(
        &mut self,
        gpu: &mut Gpu,
        scene: &Scene,
        setup: &Setup,
        size: UVec2,
        sample: Sample,
    ) -> Result<(), FrameworkError> {
        let view = View::new(setup, size);
        if self.plate.radiance.size != view.size {
            self.plate = Plate::new(gpu.server, view.size)?;
        }
        let Self { screen, surfaces, plate, .. } = self;
        let to_clip = view.matrix(sample.jitter());
        let draws = surfaces.gather(&scene.graph, view.position)?;
        let mut lamps = lighting::lamps(&scene.graph);
        let rows = if setup.is_plain() { Vec::new() } else { shadow::rows(&mut lamps, &view, &draws) };
        let to_occlusion = 0.5 / Occlusion::map_size(&view).as_vec2();
        self.lighting.write(&[LightingBlock::new(setup, &lamps, rows.iter().map(|row| row.block), to_occlusion)])?;
        let mut inputs = vec![self.lighting.bound(block::LIGHTING)];

        gpu.lap("gather");
        plate.depth.buffer.clear(plate.depth.viewport(), None, Some(1.0), None);
        if !setup.is_plain() {
            surfaces.draw(gpu, &draws, &Pass::new(PassKind::Depth, &plate.depth, to_clip))?;
            gpu.lap("depth");
            let turn = sample.moment() as f32;
            let occlusion = self.occlusion.draw(gpu.server, screen, &view, &plate.depth.texture, turn)?;
            gpu.lap("occlusion");
            let shadows = self.shadows.draw(gpu, screen, surfaces, &draws, &rows)?;
            gpu.lap("shadows");
            inputs.extend([
                ResourceBinding::texture(&occlusion, &screen.linear, unit::OCCLUSION),
                ResourceBinding::texture(&shadows, &screen.nearest, unit::SHADOWS),
                ResourceBinding::texture(&self.lobe_albedo, &screen.linear, unit::LOBE_ALBEDO),
            ]);
        }

        let shade = Shade {
            plain: setup.is_plain(),
            channel: setup.channel,
            shadows: std::array::from_fn(|index| rows.get(index).map(|row| row.kind)),
            has_unshadowed_lights: lamps.len() > rows.len(),
        };
        let eye = view.position.extend(setup.gain());
        let lit = |kind| Pass { eye, inputs: &inputs, ..Pass::new(kind, &plate.radiance, to_clip) };
        surfaces.draw(gpu, &draws, &lit(PassKind::Opaque(shade)))?;
        gpu.lap("opaque");
        let [ahead, across, up] = [Vec3::NEG_Z, Vec3::X, Vec3::Y].map(|axis| (view.rotation * axis).y);
        screen.run(
            ScreenPass::new(&self.sky, &plate.radiance)
                .settings(&[Vec4::new(ahead, across, up, 0.0), view.slopes.extend(0.0).extend(0.0)])
                .inputs(&inputs[..1])
                .state(|state| state.depth_test = Some(CompareFunc::LessOrEqual)),
        )?;
        gpu.lap("sky");
        surfaces.draw_guides(&scene.drawing_context.lines, &lit(PassKind::Blended(shade)))?;
        surfaces.draw(gpu, &draws, &lit(PassKind::Blended(shade)))?;
        gpu.lap("blended");
        self.film.add(gpu.server, screen, plate, sample)
    }

    /// Writes the exposed picture, as sRGB, to a viewport of the size that it was exposed for.
    pub fn develop(
        &mut self,
        gpu: &Gpu,
        setup: &Setup,
        target: &GpuFrameBuffer,
        viewport: Rect<i32>,
    ) -> Result<(), FrameworkError> {
        self.film.develop(gpu.server, &self.screen, &self.plate, setup, (target, viewport))?;
        self.overlays.draw(gpu.server, &self.screen, &setup.overlays, self.plate.radiance.size, (target, viewport))
    }

    /// Draws only overlays, over whatever a viewport holds.
    pub fn overlay(
        &mut self,
        gpu: &Gpu,
        overlays: &[crate::Overlay],
        target: &GpuFrameBuffer,
        viewport: Rect<i32>,
    ) -> Result<(), FrameworkError> {
        let size = UVec2::new(viewport.w().max(1) as u32, viewport.h().max(1) as u32);
        self.overlays.draw(gpu.server, &self.screen, overlays, size, (target, viewport))
    }

    /// Metres along the view's axis to the last sample's opaque surfaces, top row first: infinite where there is none.
    pub fn distances(&self, setup: &Setup, size: UVec2) -> Result<Vec<f32>, FrameworkError> {
        self.plate.distances(&View::new(setup, size), size)
    }

    /// The exposed picture as scene-linear RGBA, before exposure and the tone curve, top row first. `size` is the
    /// screen's, as it was exposed for.
    pub fn radiance(&self, setup: &Setup, size: UVec2) -> Result<Vec<f32>, FrameworkError> {
        let picture = self.plate.radiance.size;
        let pixels = self.film.read(&self.plate).filter(|_| picture.cmple(size).all());
        let pixels = pixels.ok_or_else(|| FrameworkError::Custom("no picture of that size has been exposed".into()))?;
        let (corner, width) = ((size - picture) / 2, size.x as usize);
        let mut screen = vec![Vec4::W; width * size.y as usize];
        let rows = screen.chunks_mut(width).skip(corner.y as usize);
        for (row, exposed) in rows.zip(pixels.chunks(picture.x as usize).rev()) {
            for (pixel, exposed) in row[corner.x as usize..].iter_mut().zip(exposed) {
                *pixel = (exposed.truncate().lerp(setup.fade.truncate(), setup.fade.w) / setup.gain()).extend(1.0);
            }
        }
        Ok(bytemuck::cast_slice(&screen).to_vec())
    }
}
