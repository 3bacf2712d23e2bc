//! The floating-point picture: exposed one sample at a time, then developed for the screen.

mod glow;
mod print;
mod tone;

use fyrox::core::color::Color;
use fyrox::core::math::Rect;
use fyrox::graphics::framebuffer::{GpuFrameBuffer, ReadTarget, ResourceBinding};
use fyrox::graphics::gpu_program::GpuProgram;
use fyrox::graphics::gpu_texture::PixelKind;
use fyrox::graphics::server::GraphicsServer;
use glam::{Vec2, Vec4};
use half::f16;

use self::glow::Glow;
pub(crate) use self::print::NOMINAL_HEIGHT;
use crate::gpu::cache::Memo;
use crate::gpu::{Gpu, Plate, Result, Target, blend, unit};
use crate::screen::{Screen, ScreenPass};
use crate::{Sample, Setup};

pub(crate) struct Film {
    accumulate: GpuProgram,
    /// By tone curve.
    develop: Memo<&'static str, GpuProgram>,
    smooth_edges: GpuProgram,
    /// The mean of the samples, when the picture has more than one.
    sum: Option<Target>,
    glow: Glow,
    developed: Option<Target>,
    unprinted: Option<Target>,
}

impl Film {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self> {
        Ok(Self {
            accumulate: Screen::program(server, "Backlot accumulate", include_str!("accumulate.glsl"))?,
            develop: Memo::default(),
            smooth_edges: Screen::program(server, "Backlot smooth edges", include_str!("smooth_edges.glsl"))?,
            sum: None,
            glow: Glow::default(),
            developed: None,
            unprinted: None,
        })
    }

    pub fn add(&mut self, server: &dyn GraphicsServer, screen: &Screen, plate: &Plate, sample: Sample) -> Result<()> {
        if sample.count == 1 {
            self.sum = None;
            return Ok(());
        }
        let sum = Target::sized(&mut self.sum, server, PixelKind::RGBA32F, plate.radiance.size)?;
        screen.run(
            ScreenPass::new(&self.accumulate, sum)
                .settings(&[Vec4::splat(1.0 / sample.count as f32)])
                .inputs(&[screen.source(&plate.radiance.texture)])
                .blend((sample.index > 0).then(blend::added)),
        )
    }

    /// Puts the picture in the middle of the viewport, on black.
    pub fn develop(
        &mut self,
        gpu: &mut Gpu,
        screen: &Screen,
        plate: &Plate,
        setup: &Setup,
        (target, viewport): (&GpuFrameBuffer, Rect<i32>),
    ) -> Result<()> {
        let size = plate.radiance.size.as_ivec2();
        let picture = Rect::new(
            viewport.x() + (viewport.w() - size.x) / 2,
            viewport.y() + (viewport.h() - size.y) / 2,
            size.x,
            size.y,
        );
        if picture != viewport {
            target.clear(viewport, Some(Color::BLACK), None, None);
        }
        let mut exposed = self.sum.as_ref().unwrap_or(&plate.radiance).clone();
        if !setup.is_plain() {
            exposed = self.glow.added(gpu, screen, &setup.styling.frame.film, &exposed)?.clone();
        }
        if !print::is_needed(setup) {
            return self.tone(gpu.server, screen, (setup, setup.fade), &exposed, (target, picture));
        }
        let unprinted = Target::sized(&mut self.unprinted, gpu.server, PixelKind::RGBA8, exposed.size)?.clone();
        self.tone(gpu.server, screen, (setup, Vec4::ZERO), &exposed, (&unprinted.buffer, unprinted.viewport()))?;
        print::draw(gpu, screen, setup, &unprinted, (target, picture))
    }

    /// The tone curve, the fade and the smoothing of edges.
    fn tone(
        &mut self,
        server: &dyn GraphicsServer,
        screen: &Screen,
        (setup, fade): (&Setup, Vec4),
        exposed: &Target,
        (target, picture): (&GpuFrameBuffer, Rect<i32>),
    ) -> Result<()> {
        let program = &self.develop.get(tone::source(setup), |curve| {
            Screen::program(server, "Backlot develop", [*curve, include_str!("develop.glsl")].concat())
        })?;
        let develop = |target: &GpuFrameBuffer, picture: Rect<i32>| {
            let corner = Vec2::new(picture.x() as f32, picture.y() as f32);
            screen.run(
                ScreenPass::within(program, target, picture)
                    .settings(&[fade, corner.extend(0.0).extend(0.0)])
                    .inputs(&[screen.source(&exposed.texture)]),
            )
        };
        if self.sum.is_some() || setup.is_plain() {
            return develop(target, picture);
        }
        let developed = Target::sized(&mut self.developed, server, PixelKind::RGBA8, exposed.size)?;
        develop(&developed.buffer, developed.viewport())?;
        let inputs = [(&screen.linear, unit::SOURCE), (&screen.nearest, unit::SECOND)]
            .map(|(sampler, unit)| ResourceBinding::texture(&developed.texture, sampler, unit));
        screen.run(ScreenPass::within(&self.smooth_edges, target, picture).inputs(&inputs))
    }

    /// The picture's exposed radiance, bottom row first.
    pub fn read(&self, plate: &Plate) -> Option<Vec<Vec4>> {
        Some(match &self.sum {
            Some(sum) => bytemuck::pod_collect_to_vec(&sum.buffer.read_pixels(ReadTarget::Color(0))?),
            None => (plate.radiance.buffer.read_pixels(ReadTarget::Color(0))?.chunks_exact(8))
                .map(|pixel| Vec4::from(bytemuck::pod_read_unaligned::<[f16; 4]>(pixel).map(f16::to_f32)))
                .collect(),
        })
    }
}
