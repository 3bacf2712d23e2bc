//! The order of the passes that make a picture.

use std::sync::Arc;

use backlot_timeline::Cutscene;
use backlot_timeline::treatment::ShaderText;
use fyrox::core::color::Color;
use fyrox::core::math::Rect;
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::{GpuFrameBuffer, ResourceBinding};
use fyrox::graphics::gpu_texture::GpuTexture;
use fyrox::graphics::server::GraphicsServer;
use fyrox::scene::Scene;
use glam::{UVec2, Vec2, Vec4};

use crate::air::{AirPasses, Sitting};
use crate::bounce::{self, Bounces};
use crate::film::{Film, Plate};
use crate::gpu::{Uniforms, block, unit};
use crate::lens::Optics;
use crate::lighting::occlusion::Occlusion;
use crate::lighting::skylight::Skylights;
use crate::lighting::{self, LightingBlock, lobe};
use crate::overlay::pass::Overlays;
use crate::reflection::{Backdrop, Probes};
use crate::screen::Screen;
use crate::shadow::{self, Shadows};
use crate::surface::{Dresser, Features, Ink, Pass, PassKind, Shade, Surfaces};
use crate::treatment::OwnShaders;
use crate::view::View;
use crate::vista::{self, Viewpoint, Vistas};
use crate::{Channel, Gpu, Setup};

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

    /// Whether there are enough for each to take only its share of a filter's taps.
    pub(crate) fn is_one_of_many(self) -> bool {
        self.count >= 8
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
    /// By viewpoint, so that each keeps its tiles from frame to frame.
    shadows: Vec<Shadows>,
    /// The same for the shot that a transition is leaving.
    outgoing_shadows: Vec<Shadows>,
    occlusion: Occlusion,
    skylights: Skylights,
    bounces: Bounces,
    probes: Probes,
    backdrop: Backdrop,
    vistas: Vistas,
    air: AirPasses,
    lighting: Uniforms,
    lobe_albedo: GpuTexture,
    plate: Plate,
    shaders: OwnShaders,
    ink: Ink,
    optics: Optics,
    film: Film,
    overlays: Overlays,
}

impl Pipeline {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self, FrameworkError> {
        Ok(Self {
            screen: Screen::new(server)?,
            surfaces: Surfaces::new(server)?,
            shadows: Vec::new(),
            outgoing_shadows: Vec::new(),
            occlusion: Occlusion::new(server)?,
            skylights: Skylights::new(server)?,
            bounces: Bounces::new(server)?,
            probes: Probes::new(server)?,
            backdrop: Backdrop::new(server)?,
            vistas: Vistas::new(server)?,
            air: AirPasses::new(server)?,
            lighting: Uniforms::new(server)?,
            lobe_albedo: lobe::albedo_table(server)?,
            plate: Plate::new(server, UVec2::ONE)?,
            shaders: OwnShaders::default(),
            ink: Ink::default(),
            optics: Optics::default(),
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
        if let Some(outgoing) = setup.outgoing() {
            std::mem::swap(&mut self.shadows, &mut self.outgoing_shadows);
            self.shoot(gpu, scene, &outgoing, size, sample)?;
            std::mem::swap(&mut self.shadows, &mut self.outgoing_shadows);
            self.optics.hold(gpu, &self.screen, &self.plate)?;
        } else {
            self.outgoing_shadows.clear();
        }
        self.shoot(gpu, scene, setup, size, sample)?;
        self.optics.mix(gpu, &self.screen, setup, &self.plate)?;
        self.film.add(gpu.server, &self.screen, &self.plate, sample)
    }

    /// Leaves one camera's picture on the plate.
    fn shoot(
        &mut self,
        gpu: &mut Gpu,
        scene: &Scene,
        setup: &Setup,
        size: UVec2,
        sample: Sample,
    ) -> Result<(), FrameworkError> {
        let view = View { jitter: sample.jitter(), ..View::new(setup, size) };
        if self.plate.radiance.size != view.size {
            self.plate = Plate::new(gpu.server, view.size)?;
        }
        let viewpoints = vista::plan(setup, view);
        while self.shadows.len() < viewpoints.len() {
            self.shadows.push(Shadows::new(gpu.server)?);
        }
        for index in (0..viewpoints.len()).rev() {
            let plate = if index == 0 { self.plate.clone() } else { self.vistas.plate(gpu.server, index, &view)? };
            self.draw_view(gpu, scene, (&viewpoints, index), &plate, sample)?;
        }
        self.optics.pass_through(gpu, &self.screen, &self.shaders, setup, (&self.plate, &view))
    }

    /// Draws what the camera sees, or what is seen in a mirror, water or a portal.
    fn draw_view(
        &mut self,
        gpu: &mut Gpu,
        scene: &Scene,
        (viewpoints, index): (&[Viewpoint], usize),
        plate: &Plate,
        sample: Sample,
    ) -> Result<(), FrameworkError> {
        let (server, screen, surfaces) = (gpu.server, &self.screen, &mut self.surfaces);
        let viewpoint = &viewpoints[index];
        let (setup, view) = (&*viewpoint.setup, &viewpoint.view);
        let (gain, moment, frustum) = (setup.gain(), sample.moment() as f32, view.frustum());
        let dresser = Dresser::new(server, &self.shaders, &viewpoints[0].setup);
        let draws = surfaces.gather(&scene.graph, &setup.scenery, &dresser, view.position)?;
        let mut lamps = lighting::lamps(&scene.graph, &setup.scenery);
        let shadowed = &viewpoints[viewpoint.shadowed_as].view;
        let rows = if setup.is_plain() { Vec::new() } else { shadow::rows(&mut lamps, shadowed, &draws) };
        let skylight = self.skylights.get(server, screen, setup)?;
        let reflects = |finish| !setup.is_plain() && setup.channel != Channel::Direct && draws.show(finish, &frustum);
        let probe = match reflects(Features::GLOSSY) {
            true => self.probes.place(gpu, surfaces, &draws, view, viewpoint.stations)?,
            false => None,
        };
        let to_occlusion = 0.5 / Occlusion::map_size(view).as_vec2();
        let lighting = LightingBlock::new(setup, &skylight, probe.as_ref(), moment, to_occlusion);
        self.lighting.write(&[lighting.with_lamps(&lamps, &rows, gain)])?;

        let mut shade = Shade::new(setup, &lamps, &rows);
        let mut inputs = vec![self.lighting.bound(block::LIGHTING)];
        shade.many_samples = sample.is_one_of_many();
        shade.sky_map = skylight.levels().is_some();
        inputs.extend(skylight.levels().map(|levels| ResourceBinding::texture(levels, &screen.linear, unit::SKY_MAP)));
        let bounced = self.bounces.inputs(server, screen, setup, view.position)?;
        shade.bounce = bounced.is_some();
        inputs.extend(bounced.into_iter().flatten());
        gpu.lap("gather");

        // A second view leaves most of its plate alone, and nothing of an earlier picture may stay there.
        plate.radiance.buffer.clear(plate.radiance.viewport(), view.window.map(|_| Color::BLACK), Some(1.0), None);
        if !setup.is_plain() {
            surfaces.draw(gpu, &draws, &Pass::through(PassKind::Depth, &plate.depth, view, gain))?;
            gpu.lap("depth");
            let reach = if shade.bounce { bounce::OCCLUSION_REACH } else { f32::MAX };
            let occlusion = self.occlusion.draw(server, screen, view, &plate.depth.texture, (sample, reach))?;
            gpu.lap("occlusion");
            let shadows = self.shadows[viewpoint.shadowed_as].draw(gpu, screen, surfaces, &draws, &rows)?;
            gpu.lap("shadows");
            inputs.extend([
                ResourceBinding::texture(&occlusion, &screen.linear, unit::OCCLUSION),
                ResourceBinding::texture(&shadows, &screen.nearest, unit::SHADOWS),
                ResourceBinding::texture(&self.lobe_albedo, &screen.linear, unit::LOBE_ALBEDO),
            ]);
        }
        let sitting = Sitting::new((screen, plate), setup, view, (&lamps, rows.len()), sample);
        self.air.prepare(gpu, &sitting, &mut inputs)?;
        shade.air = sitting.hooks;
        if let Some(probe) = &probe {
            let levels =
                self.probes.light((server, screen, &self.skylights.prefilter), probe, (shade, gain), &inputs)?;
            inputs.push(ResourceBinding::texture(&levels, &screen.linear, unit::PROBE_MAP));
            shade.probe = true;
            gpu.lap("probe");
        }

        let lit = |kind| Pass::through(kind, &plate.radiance, view, gain);
        surfaces.draw(gpu, &draws, &Pass { inputs: &inputs, ..lit(PassKind::Opaque(shade)) })?;
        gpu.lap("opaque");
        if sitting.atmosphere().is_none() {
            self.skylights.draw(screen, &skylight, view, &plate.radiance, &inputs)?;
        }
        self.air.draw_sky(gpu, &sitting, &inputs)?;
        gpu.lap("sky");
        if reflects(Features::POLISHED) {
            inputs.push(self.backdrop.copy(server, screen, view, plate, true)?);
            surfaces.draw(gpu, &draws, &Pass { inputs: &inputs, ..lit(PassKind::Traced(shade)) })?;
            gpu.lap("reflections");
        }
        self.ink.draw(gpu, screen, (surfaces, &draws), (plate, view))?;
        self.vistas.draw((server, screen, &mut self.backdrop), viewpoint, plate, shade, &inputs)?;
        gpu.lap("mirrors");
        self.air.draw_veils(gpu, &sitting, &mut inputs)?;

        let blended = Pass { inputs: &inputs, ..lit(PassKind::Blended(shade)) };
        if index == 0 {
            surfaces.draw_guides(&scene.drawing_context.lines, &blended)?;
        }
        surfaces.draw(gpu, &draws, &blended)?;
        gpu.lap("blended");
        self.air.draw_particles(gpu, &sitting, &inputs)
    }

    /// Writes the exposed picture, as sRGB, to a viewport of the size that it was exposed for.
    pub fn develop(
        &mut self,
        gpu: &mut Gpu,
        setup: &Setup,
        target: &GpuFrameBuffer,
        viewport: Rect<i32>,
    ) -> Result<(), FrameworkError> {
        self.film.develop(gpu, &self.screen, &self.plate, setup, (target, viewport))?;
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

    /// Compiles a cutscene's shaders, and says why the driver refuses any, as `file: line N: cause`. In a picture,
    /// such a shader gives way to the last version of its file that compiled, or is left out.
    #[doc(hidden)]
    pub fn shader_faults(&self, server: &dyn GraphicsServer, cutscene: &Cutscene) -> Vec<(Arc<ShaderText>, String)> {
        let mut seen = std::collections::HashSet::new();
        let shaders = cutscene.shaders().into_iter().filter(|shader| seen.insert(shader.clone()));
        shaders.filter_map(|shader| self.shaders.fault(server, &shader).map(|fault| (shader, fault))).collect()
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
