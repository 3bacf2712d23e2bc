//! From a scene to a picture: the views, then the lens, the film and the overlays.

mod read_back;
mod sample;
mod views;

use std::sync::Arc;

use backlot_timeline::Cutscene;
use backlot_timeline::treatment::ShaderText;
use fyrox::core::math::Rect;
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::GpuFrameBuffer;
use fyrox::graphics::server::GraphicsServer;
use fyrox::scene::Scene;
use glam::UVec2;

pub use self::sample::Sample;
use self::views::Views;
use crate::film::Film;
use crate::gpu::Plate;
use crate::lens::Optics;
use crate::overlay::pass::Overlays;
use crate::screen::Screen;
use crate::shadow::Shadows;
use crate::treatment::OwnShaders;
use crate::view::{View, Viewing};
use crate::{Gpu, Overlay, Setup};

/// Draws scenes. A picture depends only on the scene and the setup, never on what was drawn before it.
///
/// The scene's global transforms must be up to date, as they are after its `update`.
pub struct Pipeline {
    screen: Screen,
    views: Views,
    /// By shot, the one that a transition is leaving last, and then by viewpoint: each keeps its own tiles.
    shadows: Vec<Vec<Shadows>>,
    plate: Plate,
    shaders: OwnShaders,
    optics: Optics,
    film: Film,
    overlays: Overlays,
}

impl Pipeline {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self, FrameworkError> {
        Ok(Self {
            screen: Screen::new(server)?,
            views: Views::new(server)?,
            shadows: Vec::new(),
            plate: Plate::new(server, UVec2::ONE)?,
            shaders: OwnShaders::default(),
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
        self.expose(gpu, scene, setup, size_of_viewport(viewport), Sample::ONLY)?;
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
        let (server, screen, outgoing) = (gpu.server, &self.screen, setup.outgoing());
        let shots = Vec::from_iter(std::iter::once(setup).chain(&outgoing));
        self.shadows.resize_with(shots.len(), Vec::new);
        for (index, shot) in shots.into_iter().enumerate().rev() {
            let view = View { jitter: sample.jitter(), ..View::new(shot, size) };
            if self.plate.radiance.size != view.size {
                self.plate = Plate::new(server, view.size)?;
            }
            let viewing = Viewing { server, screen, plate: &self.plate, setup: shot, view: &view, sample };
            self.views.draw(gpu, scene, viewing, &self.shaders, &mut self.shadows[index])?;
            self.optics.pass_through(gpu, viewing, &self.shaders)?;
            if index > 0 {
                self.optics.hold(viewing)?;
            }
        }
        self.optics.mix(gpu, screen, setup, &self.plate)?;
        self.film.add(server, screen, &self.plate, sample)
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
    pub(crate) fn overlay(
        &mut self,
        server: &dyn GraphicsServer,
        overlays: &[Overlay],
        target: &GpuFrameBuffer,
        viewport: Rect<i32>,
    ) -> Result<(), FrameworkError> {
        self.overlays.draw(server, &self.screen, overlays, size_of_viewport(viewport), (target, viewport))
    }

    /// Compiles a cutscene's shaders, and says why the driver refuses any, as `file: line N: cause`. In a picture,
    /// such a shader gives way to the last version of its file that compiled, or is left out.
    pub fn shader_faults(&self, server: &dyn GraphicsServer, cutscene: &Cutscene) -> Vec<(Arc<ShaderText>, String)> {
        let mut seen = std::collections::HashSet::new();
        let shaders = cutscene.shaders().into_iter().filter(|shader| seen.insert(shader.clone()));
        shaders.filter_map(|shader| self.shaders.fault(server, &shader).map(|fault| (shader, fault))).collect()
    }
}

fn size_of_viewport(viewport: Rect<i32>) -> UVec2 {
    UVec2::new(viewport.w().max(1) as u32, viewport.h().max(1) as u32)
}
