//! A frame's atmosphere, and what it does to the sun's light.

use std::sync::Arc;

use backlot_assets::{Atmosphere, Daylight};
use backlot_timeline::{Daytime, Frame, Sky};
use fyrox::core::parking_lot::Mutex;
use glam::Vec3;

/// One for each world that a frame may show, and the two sides of a dissolve.
const MOST_KEPT: usize = 4;

/// The last few, since one takes milliseconds to tabulate. Clones share them.
#[derive(Clone, Default)]
pub(crate) struct Atmospheres(Arc<Mutex<Vec<Arc<Atmosphere>>>>);

impl Atmospheres {
    pub fn get(&self, daytime: &Daytime, frame: &Frame) -> Arc<Atmosphere> {
        let (daylight, mut kept) = (daylight(daytime, frame), self.0.lock());
        let known = kept.iter().position(|known| *known.daylight() == daylight).map(|index| kept.remove(index));
        kept.truncate(MOST_KEPT - 1);
        kept.insert(0, known.unwrap_or_else(|| Arc::new(Atmosphere::new(daylight))));
        kept[0].clone()
    }
}

/// Dims and reddens the atmosphere's sun by the air that it shines through.
pub(crate) fn filter_sunlight(frame: &mut Frame) {
    if let Sky::Atmosphere(daytime @ Daytime { sun: Some(sun), .. }) = frame.sky {
        let transmittance = daylight(&daytime, frame).transmittance(0.0);
        frame.lights[sun].color *= transmittance;
    }
}

fn daylight(daytime: &Daytime, frame: &Frame) -> Daylight {
    let to_sun = daytime.sun.map_or(Vec3::NEG_Y, |sun| frame.lights[sun].rotation * Vec3::Z);
    let mut daylight = Daylight::new(to_sun, daytime.sunlight);
    (daylight.disc, daylight.haze, daylight.intensity) = (daytime.disc, daytime.haze, daytime.intensity);
    (daylight.ground, daylight.night) = (daytime.ground, daytime.night);
    daylight
}
