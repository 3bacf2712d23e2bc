//! The order of the passes that draw a view.

use fyrox::core::color::Color;
use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::gpu_texture::GpuTexture;
use fyrox::graphics::server::GraphicsServer;
use fyrox::scene::Scene;

use crate::air::AirPasses;
use crate::bounce::{self, Bounces};
use crate::gpu::{Gpu, Result, Uniforms, block, unit};
use crate::lighting::occlusion::Occlusion;
use crate::lighting::skylight::{Skylight, Skylights};
use crate::lighting::{self, LightingBlock, lobe};
use crate::reflection::{Backdrop, Probe, Probes};
use crate::shadow::{self, Row, Shadows};
use crate::surface::{Draws, Dresser, Features, Ink, Pass, PassKind, Shade, Surfaces};
use crate::treatment::OwnShaders;
use crate::view::{View, Viewing};
use crate::vista::{self, Viewpoint, Vistas};
use crate::{Channel, Lamp};

pub(super) struct Views {
    surfaces: Surfaces,
    occlusion: Occlusion,
    skylights: Skylights,
    bounces: Bounces,
    probes: Probes,
    backdrop: Backdrop,
    vistas: Vistas,
    air: AirPasses,
    ink: Ink,
    lighting: Uniforms,
    lobe_albedo: GpuTexture,
}

/// What one view shows, and what lights it.
struct Gathered {
    draws: Draws,
    lamps: Vec<Lamp>,
    /// The shadows of the first lamps.
    rows: Vec<Row>,
    skylight: Skylight,
    probe: Option<Probe>,
    shade: Shade,
    /// What a lit pass reads. Passes add what they make.
    inputs: Vec<ResourceBinding>,
}

impl Views {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self> {
        Ok(Self {
            surfaces: Surfaces::new(server)?,
            occlusion: Occlusion::new(server)?,
            skylights: Skylights::new(server)?,
            bounces: Bounces::new(server)?,
            probes: Probes::new(server)?,
            backdrop: Backdrop::default(),
            vistas: Vistas::new(server)?,
            air: AirPasses::new(server)?,
            ink: Ink::default(),
            lighting: Uniforms::new(server)?,
            lobe_albedo: lobe::albedo_table(server)?,
        })
    }

    /// Draws what is seen in mirrors, water and portals, and then what the camera sees. `shadows` are by viewpoint.
    pub fn draw(
        &mut self,
        gpu: &mut Gpu,
        scene: &Scene,
        camera: Viewing,
        shaders: &OwnShaders,
        shadows: &mut Vec<Shadows>,
    ) -> Result<()> {
        let viewpoints = vista::plan(camera.setup, *camera.view);
        shadows.resize_with(shadows.len().max(viewpoints.len()), Shadows::default);
        let dresser = Dresser::new(camera.server, shaders, camera.setup);
        for (index, viewpoint) in viewpoints.iter().enumerate().rev() {
            let plate = if index == 0 { camera.plate.clone() } else { self.vistas.plate(camera, index)? };
            let viewing = Viewing { plate: &plate, setup: &viewpoint.setup, view: &viewpoint.view, ..camera };
            let draws = self.surfaces.gather(&scene.graph, &viewing.setup.scenery, &dresser, viewing.view.position)?;
            let shadowed = &viewpoints[viewpoint.shadowed_as].view;
            let mut gathered = self.gather_light(gpu, scene, viewing, draws, viewpoint, shadowed)?;
            gpu.lap("gather");

            // A second view leaves most of its plate alone, and nothing of an earlier picture may stay there.
            let color = viewing.view.window.map(|_| Color::BLACK);
            plate.radiance.buffer.clear(plate.radiance.viewport(), color, Some(1.0), None);
            if !viewing.setup.is_plain() {
                self.draw_depths(gpu, viewing, &mut gathered, &mut shadows[viewpoint.shadowed_as])?;
            }
            self.draw_lit(gpu, scene, viewing, gathered, viewpoint)?;
        }
        Ok(())
    }

    /// `shadowed` is the view that the shadows are fitted to.
    fn gather_light(
        &mut self,
        gpu: &mut Gpu,
        scene: &Scene,
        viewing: Viewing,
        draws: Draws,
        viewpoint: &Viewpoint,
        shadowed: &View,
    ) -> Result<Gathered> {
        let Viewing { screen, setup, view, sample, .. } = viewing;
        let mut lamps = lighting::lamps(&scene.graph, &setup.scenery);
        let rows = if setup.is_plain() { Vec::new() } else { shadow::rows(&mut lamps, shadowed, &draws) };
        let skylight = self.skylights.get(viewing)?;
        let probe = match reflects(viewing, &draws, Features::GLOSSY) {
            true => self.probes.place(gpu, &self.surfaces, &draws, view, viewpoint.stations)?,
            false => None,
        };
        let lighting = LightingBlock::new(viewing, &skylight, probe.as_ref());
        self.lighting.write(&[lighting.with_lamps(&lamps, &rows, setup.gain())])?;

        let sky_map = skylight.levels().map(|levels| ResourceBinding::texture(levels, &screen.linear, unit::SKY_MAP));
        let bounced = self.bounces.inputs(viewing)?;
        let shade = Shade {
            many_samples: sample.is_one_of_many(),
            sky_map: sky_map.is_some(),
            bounce: bounced.is_some(),
            ..Shade::new(setup, &lamps, &rows)
        };
        let mut inputs = vec![self.lighting.bound(block::LIGHTING)];
        inputs.extend(sky_map.into_iter().chain(bounced.into_iter().flatten()));
        Ok(Gathered { draws, lamps, rows, skylight, probe, shade, inputs })
    }

    /// The view's own depth, the occlusion that comes from it, and the lights' depths.
    fn draw_depths(
        &mut self,
        gpu: &mut Gpu,
        viewing: Viewing,
        Gathered { draws, rows, shade, inputs, .. }: &mut Gathered,
        shadows: &mut Shadows,
    ) -> Result<()> {
        let Viewing { screen, plate, setup, view, .. } = viewing;
        self.surfaces.draw(gpu, draws, &Pass::through(PassKind::Depth, &plate.depth, view, setup.gain()))?;
        gpu.lap("depth");
        let occlusion = self.occlusion.draw(viewing, if shade.bounce { bounce::OCCLUSION_REACH } else { f32::MAX })?;
        gpu.lap("occlusion");
        let shadows = shadows.draw(gpu, screen, &self.surfaces, draws, rows)?;
        gpu.lap("shadows");
        inputs.extend([
            ResourceBinding::texture(&occlusion, &screen.linear, unit::OCCLUSION),
            ResourceBinding::texture(&shadows, &screen.nearest, unit::SHADOWS),
            ResourceBinding::texture(&self.lobe_albedo, &screen.linear, unit::LOBE_ALBEDO),
        ]);
        Ok(())
    }

    fn draw_lit(
        &mut self,
        gpu: &mut Gpu,
        scene: &Scene,
        viewing: Viewing,
        Gathered { draws, lamps, rows, skylight, probe, mut shade, mut inputs }: Gathered,
        viewpoint: &Viewpoint,
    ) -> Result<()> {
        let (Viewing { screen, plate, setup, view, .. }, surfaces) = (viewing, &self.surfaces);
        let sitting = self.air.sitting(viewing, &lamps, rows.len());
        self.air.prepare(gpu, &sitting, &mut inputs)?;
        shade.air = sitting.hooks;
        if let Some(probe) = &probe {
            let levels = self.probes.light(viewing, probe, shade, &inputs)?;
            inputs.push(ResourceBinding::texture(&levels, &screen.linear, unit::PROBE_MAP));
            shade.probe = true;
            gpu.lap("probe");
        }

        let lit = |kind| Pass::through(kind, &plate.radiance, view, setup.gain());
        surfaces.draw(gpu, &draws, &Pass { inputs: &inputs, ..lit(PassKind::Opaque(shade)) })?;
        gpu.lap("opaque");
        if sitting.atmosphere().is_none() {
            self.skylights.draw(viewing, &skylight, &inputs)?;
        }
        self.air.draw_sky(&sitting, &inputs)?;
        gpu.lap("sky");
        if reflects(viewing, &draws, Features::POLISHED) {
            inputs.push(self.backdrop.copy(viewing, true)?);
            surfaces.draw(gpu, &draws, &Pass { inputs: &inputs, ..lit(PassKind::Traced(shade)) })?;
            gpu.lap("reflections");
        }
        self.ink.draw(gpu, viewing, surfaces, &draws)?;
        self.vistas.draw(viewing, &viewpoint.panes, &mut self.backdrop, shade, &inputs)?;
        gpu.lap("mirrors");
        self.air.draw_veils(gpu, &sitting, &mut inputs)?;

        let blended = Pass { inputs: &inputs, ..lit(PassKind::Blended(shade)) };
        if view.window.is_none() {
            surfaces.draw_guides(&scene.drawing_context.lines, &blended)?;
        }
        surfaces.draw(gpu, &draws, &blended)?;
        gpu.lap("blended");
        self.air.draw_particles(gpu, &sitting, &inputs)
    }
}

/// Whether the view has reflections on a surface with this finish.
fn reflects(Viewing { setup, view, .. }: Viewing, draws: &Draws, finish: Features) -> bool {
    !setup.is_plain() && setup.channel != Channel::Direct && draws.show(finish, &view.frustum())
}
