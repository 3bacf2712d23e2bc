//! Mirrors, water and portals: flat surfaces that show a second view, which is drawn first and at the same size.

mod outline;
mod plan;
mod window;

use std::sync::Arc;

use backlot_timeline::compiled::{Shows, VistaFrame};
use fyrox::graphics::CompareFunc;
use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::gpu_program::GpuProgram;
use fyrox::graphics::server::GraphicsServer;
use glam::{Vec3, Vec4};

pub use self::outline::Outline;
use self::plan::Pane;
pub(crate) use self::plan::{Viewpoint, plan};
pub(crate) use self::window::Window;
use crate::area::Area;
use crate::gpu::cache::Uploads;
use crate::gpu::{Plate, Result, unit};
use crate::lighting::{self, LitPrograms};
use crate::reflection::Backdrop;
use crate::screen::{Screen, ScreenPass};
use crate::surface::Shade;
use crate::view::{View, Viewing};

/// What water looks like where nothing is reflected in it.
const FLAT_WATER: Vec3 = Vec3::new(0.25, 0.5, 0.65);

#[derive(Clone, Debug, PartialEq)]
pub struct Vista {
    pub frame: VistaFrame,
    pub outline: Option<Arc<Outline>>,
}

impl Vista {
    fn is_water(&self) -> bool {
        matches!(self.frame.shows, Shows::Water { .. })
    }
}

pub(crate) struct Vistas {
    glass: GpuProgram,
    water: LitPrograms,
    outlines: Uploads<Outline>,
    /// One for each viewpoint after the camera's.
    plates: Vec<Plate>,
}

impl Vistas {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self> {
        let glass = lighting::source() + include_str!("plane.glsl") + include_str!("glass.glsl");
        Ok(Self {
            glass: Screen::program(server, "Backlot glass", glass)?,
            water: LitPrograms::new("Backlot water", concat!(include_str!("plane.glsl"), include_str!("water.glsl"))),
            outlines: Uploads::default(),
            plates: Vec::new(),
        })
    }

    /// What a viewpoint after the camera's is drawn to.
    pub fn plate(&mut self, Viewing { server, view, .. }: Viewing, viewpoint: usize) -> Result<Plate> {
        self.plates.retain(|plate| plate.radiance.size == view.size);
        while self.plates.len() < viewpoint {
            self.plates.push(Plate::new(server, view.size)?);
        }
        Ok(self.plates[viewpoint - 1].clone())
    }

    /// Draws a view's panes among its opaque surfaces. `inputs` are those of a lit pass.
    pub fn draw(
        &self,
        viewing: Viewing,
        panes: &[Pane],
        backdrop: &mut Backdrop,
        shade: Shade,
        inputs: &[ResourceBinding],
    ) -> Result<()> {
        let Viewing { server, screen, plate, view, .. } = viewing;
        // Water comes last, since it shows what is below it.
        let (water, glass): (Vec<_>, _) = panes.iter().partition(|pane| pane.vista.is_water() && !shade.plain);
        for (pane, is_water) in glass.iter().map(|pane| (pane, false)).chain(water.iter().map(|pane| (pane, true))) {
            let mut own = self.inputs(viewing, pane)?;
            own.extend(is_water.then(|| backdrop.copy(viewing, false)).transpose()?);
            let program = if is_water { self.water.get(server, shade)? } else { self.glass.clone() };
            let settings = pane.settings(view, is_water);
            let pass = ScreenPass::new(&program, &plate.radiance).settings(&settings).inputs(inputs).also(&own);
            screen.run(pass.writing_depth(CompareFunc::LessOrEqual).scissor(pane.extent.scissor()))?;
        }
        Ok(())
    }

    /// A pane's outline and its second view.
    fn inputs(&self, Viewing { server, screen, .. }: Viewing, pane: &Pane) -> Result<Vec<ResourceBinding>> {
        let outline = pane.vista.outline.as_ref().map(|it| self.outlines.get(it, || it.upload(server))).transpose()?;
        let beyond = pane.beyond.map(|(viewpoint, _)| &self.plates[viewpoint - 1]);
        let inputs = [
            (outline.as_ref(), &screen.linear, unit::OUTLINE),
            (beyond.map(|plate| &plate.radiance.texture), &screen.linear, unit::SOURCE),
            (beyond.map(|plate| &plate.depth.texture), &screen.nearest, unit::VIEW_DEPTH),
        ];
        Ok(inputs
            .map(|(map, sampler, unit)| ResourceBinding::texture(map.unwrap_or(&screen.black), sampler, unit))
            .into())
    }
}

impl Pane {
    /// `Usettings` in plane.glsl.
    fn settings(&self, view: &View, as_water: bool) -> [Vec4; 12] {
        let (VistaFrame { place, size, is_round, color, shows, .. }, lens) = (self.vista.frame, view.lens());
        let (color, own) = match shows {
            Shows::Mirror => (color, Vec4::NEG_W),
            Shows::Water { clarity, ripples, wavelength, seconds } if as_water => {
                (color, Vec4::new(clarity, ripples, wavelength, seconds))
            }
            Shows::Water { .. } => (FLAT_WATER, Vec4::NEG_W),
            Shows::Portal { rim, rim_color, .. } => (color, rim_color.extend(rim)),
        };
        let [ahead, across, up] = view.rays();
        [
            view.size.as_vec2().extend(lens.z).extend(lens.w),
            view.position.extend(f32::from(self.beyond.is_some())),
            ahead.extend(0.0),
            across.extend(view.jitter.x),
            up.extend(view.jitter.y),
            place.position.extend(f32::from(is_round)),
            (place.rotation * Vec3::X).extend(size.x / 2.0),
            (place.rotation * Vec3::Y).extend(size.y / 2.0),
            color.extend(f32::from(self.vista.outline.is_some())),
            view.window.map_or(Vec4::W, |window| window.plane),
            self.beyond.map_or(Vec4::ZERO, |(_, Area { min, max })| Vec4::new(min.x, min.y, max.x, max.y)),
            own,
        ]
    }
}
