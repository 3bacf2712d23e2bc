//! A reflection probe that travels with the camera, and so is always in its room.
//!
//! The still surfaces are surveyed at stations along the camera's path, and kept. Each frame the two nearest surveys
//! are lit again and blended, so that reflections follow keyed lights at once and never jump.

use std::rc::Rc;

use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::gpu_program::GpuProgram;
use fyrox::graphics::gpu_texture::{GpuTexture, PixelKind};
use fyrox::graphics::server::GraphicsServer;
use glam::{UVec2, Vec2, Vec3, Vec4};

use super::room::Room;
use super::survey::{Subject, Survey};
use crate::gpu::cache::{self, Recent};
use crate::gpu::{Gpu, Result, Target, blend, unit};
use crate::lighting::{self, LitPrograms, environment};
use crate::screen::{Screen, ScreenPass};
use crate::surface::{Draws, Shade, Surfaces};
use crate::view::{View, Viewing};

/// Two for each view of a frame.
const MOST_KEPT: usize = 8;
const RAYS: usize = 48;

/// Two places on the camera's path, and how far it is from the first to the second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stations {
    /// The position that they are for. A picture from anywhere else is its own station.
    pub camera: Vec3,
    pub places: [Vec3; 2],
    pub share: f32,
}

pub(crate) struct Probes {
    surveys: Recent<Rc<Survey>>,
    relight: LitPrograms,
    merge: GpuProgram,
    sheets: Option<Sheets>,
}

struct Sheets {
    lit: Target,
    panorama: Target,
    levels: Target,
}

/// The probe of one picture, before it is lit.
pub(crate) struct Probe {
    place: Vec3,
    room: Room,
    surveys: Vec<(Rc<Survey>, f32)>,
}

impl Stations {
    pub(crate) fn at(camera: Vec3, place: Vec3) -> Self {
        Self { camera, places: [place; 2], share: 0.0 }
    }

    pub(crate) fn or_at(self, camera: Vec3) -> Self {
        if self.camera == camera { self } else { Self::at(camera, camera) }
    }
}

impl Probe {
    /// Its part of `Ulighting` in lighting.glsl.
    pub fn block(&self) -> [Vec4; 3] {
        let turn = Vec2::from_angle(self.room.yaw);
        [self.place.extend(0.0), self.room.min.extend(turn.x), self.room.max.extend(turn.y)]
    }
}

impl Probes {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self> {
        let merge = concat!(include_str!("../lighting/panorama.glsl"), include_str!("merge.glsl"));
        Ok(Self {
            surveys: Recent::default(),
            relight: LitPrograms::new("Backlot probe", include_str!("relight.glsl")),
            merge: Screen::program(server, "Backlot probe merge", lighting::source() + lighting::AMBIENT + merge)?,
            sheets: None,
        })
    }

    /// `None` if nothing is still.
    pub fn place(
        &mut self,
        gpu: &mut Gpu,
        surfaces: &Surfaces,
        draws: &Draws,
        view: &View,
        Stations { places, share, .. }: Stations,
    ) -> Result<Option<Probe>> {
        let still = draws.surveyed();
        let Some(scenery) = still.map(|draw| draw.pose).reduce(u64::wrapping_add) else { return Ok(None) };
        let side = (view.size.y / 8).next_power_of_two().clamp(64, 256);
        let share = if places[0] == places[1] { 0.0 } else { share };
        let mut surveys = Vec::new();
        for (station, share) in places.into_iter().zip([1.0 - share, share]).filter(|(_, share)| *share > 0.0) {
            let subject = Subject { station, side, scenery };
            let take = |_: &[_]| Survey::take(gpu, surfaces, draws, subject).map(Rc::new);
            surveys.push((self.surveys.get(MOST_KEPT, |survey| survey.subject == subject, take)?.clone(), share));
        }
        let ends = surveys.first().zip(surveys.last());
        let room = ends.map(|(first, last)| first.0.room.lerp(last.0.room, share));
        Ok(room.map(|room| Probe { place: places[0].lerp(places[1], share), room, surveys }))
    }

    /// Returns its levels. `inputs` are those of a lit pass.
    pub fn light(
        &mut self,
        Viewing { server, screen, setup, .. }: Viewing,
        probe: &Probe,
        shade: Shade,
        inputs: &[ResourceBinding],
    ) -> Result<GpuTexture> {
        let side = probe.surveys[0].0.subject.side;
        let sheets = cache::kept(&mut self.sheets, |sheets| sheets.lit.size.y == side, || Sheets::new(server, side))?;
        let (relight, gain) = (&self.relight.get(server, shade)?, setup.gain());
        for (index, (survey, share)) in probe.surveys.iter().enumerate() {
            let station = survey.subject.station;
            let layers = [
                (&survey.albedo, unit::SOURCE),
                (&survey.shape, unit::SURVEY_SHAPE),
                (&survey.glow, unit::SURVEY_GLOW),
            ];
            let layers = layers.map(|(layer, unit)| ResourceBinding::texture(layer, &screen.nearest, unit));
            screen.run(
                ScreenPass::new(relight, &sheets.lit).settings(&[station.extend(gain)]).inputs(inputs).also(&layers),
            )?;
            screen.run(
                ScreenPass::new(&self.merge, &sheets.panorama)
                    .settings(&[(station - probe.place).extend(*share)])
                    .inputs(inputs)
                    .also(&[ResourceBinding::texture(&sheets.lit.texture, &screen.linear, unit::SOURCE)])
                    .blend((index > 0).then(blend::added)),
            )?;
        }
        environment::filter(server, screen, &sheets.panorama.texture, sheets.panorama.size.x, &sheets.levels, RAYS)?;
        Ok(sheets.levels.texture.clone())
    }
}

impl Sheets {
    fn new(server: &dyn GraphicsServer, side: u32) -> Result<Self> {
        Ok(Self {
            lit: Target::color(server, PixelKind::RGBA16F, UVec2::new(6 * side, side))?,
            panorama: Target::color(server, PixelKind::RGBA16F, UVec2::new(4 * side, 2 * side))?,
            levels: environment::levels(server, PixelKind::RGBA16F, 2 * side)?,
        })
    }
}
