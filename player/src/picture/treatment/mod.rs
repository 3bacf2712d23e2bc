//! From a frame's treatment to a picture's setup.

mod shelf;
mod titles;

use backlot_render::Setup;
use backlot_timeline::Frame;
use backlot_timeline::treatment::Treatment;

pub(crate) use shelf::{Shelf, Trappings};

impl Trappings {
    /// Call it once the setup has the frame's fade. `weight` is how far the game has blended into the cutscene.
    pub fn describe(&self, frame: &Frame, weight: f32, setup: &mut Setup) {
        let first_overlay = setup.overlays.len();
        titles::show(self, &frame.treatment.titles, setup);
        setup.overlays[first_overlay..].iter_mut().for_each(|title| title.opacity *= weight);
        setup.styling.kit.clone_from(&self.kit);
        setup.styling.frame.clone_from(&frame.treatment);

        let Treatment { film, effects, cel, cels, .. } = &mut setup.styling.frame;
        let cels = cel.iter_mut().chain(cels.iter_mut().map(|(_, cel)| cel)).map(|cel| &mut cel.weight);
        let amounts = [&mut film.bloom, &mut film.vignette, &mut film.grain, &mut film.lut_strength];
        cels.chain(amounts).chain(effects.iter_mut().map(|effect| &mut effect.weight)).for_each(|it| *it *= weight);
    }
}
