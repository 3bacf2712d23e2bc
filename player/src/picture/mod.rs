//! From a frame to what the renderer needs beyond the graph.

mod atmosphere;
pub(crate) mod bounce;
pub(crate) mod images;
pub(crate) mod lookout;
pub(crate) mod subtitles;
pub(crate) mod treatment;

use backlot_assets::linear_to_srgb;
use backlot_render::{Setup, Sky, Vista};
use backlot_timeline::{Clocks, Cutscene, Frame, Sky as SkyFrame, Transform, evaluate_in};
use glam::Vec3;

use crate::Reel;

/// As the graph shows it: moved to `origin`, and with the sun's light filtered by the air. Without a `world`, it is of
/// the one that the cutscene has reached.
pub(crate) fn evaluate(
    cutscene: &Cutscene,
    clocks: Clocks,
    world: Option<usize>,
    origin: &Transform,
    frame: &mut Frame,
) {
    evaluate_in(cutscene, clocks, world, frame);
    frame.move_to(origin);
    atmosphere::filter_sunlight(frame);
}

/// It is called for the camera's own world, and for each that a portal shows.
pub(crate) fn describe(reel: &Reel, frame: &Frame, setup: &mut Setup) {
    let camera = &frame.camera;
    (setup.position, setup.rotation, setup.lens) = (camera.position, camera.rotation, camera.lens);
    (setup.framing, setup.fade) = (reel.cutscene.framing(), camera.fade);
    (setup.exposure, setup.tone) = (frame.look.exposure, frame.look.tone);
    (setup.world, setup.sky) = (frame.world, reel.sky(frame));
    setup.air.clone_from(&frame.air);
    setup.air_images.clear();
    setup.air_images.extend(reel.pictures.air.all());
    setup.bounce = reel.bounce.as_ref().and_then(|mixer| mixer.bounce(&reel.cutscene, frame, &setup.sky));

    let vistas = reel.cutscene.parts().vistas.iter().zip(&frame.vistas);
    setup.vistas.clear();
    setup.vistas.extend(vistas.map(|(vista, &frame)| Vista {
        frame,
        outline: vista.mask.as_ref().and_then(|mask| reel.pictures.masks.get(mask)),
    }));
}

impl Reel {
    /// The sky of one of its cutscene's frames.
    #[doc(hidden)]
    pub fn sky(&self, frame: &Frame) -> Sky {
        match frame.sky {
            SkyFrame::Uniform { color } => Sky::uniform(color),
            SkyFrame::Gradient { zenith, horizon, ground } => Sky::gradient(zenith, horizon, ground),
            SkyFrame::Hdri { intensity, turn } => {
                let panorama = self.cutscene.hdri(frame.world).and_then(|file| self.pictures.hdris.get(file));
                panorama.map(|panorama| Sky::hdri(panorama, intensity, turn)).unwrap_or_default()
            }
            SkyFrame::Atmosphere(daytime) => Sky::Atmosphere(self.pictures.atmospheres.get(&daytime, frame)),
            _ => Sky::default(),
        }
    }
}

/// A linear colour as the typesetter takes it.
fn srgb(color: Vec3, opacity: f32) -> [u8; 4] {
    color.map(linear_to_srgb).extend(opacity).to_array().map(|channel| (channel * 255.0).round() as u8)
}
