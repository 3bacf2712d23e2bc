//! What happens to each sample between the scene and the film: focus, users' effects and transitions.

mod effect;
mod focus;
mod transition;

use backlot_assets::shader::Stage;

use self::focus::Focus;
use crate::Setup;
use crate::gpu::{Gpu, Plate, Result, Target};
use crate::screen::Screen;
use crate::treatment::OwnShaders;
use crate::view::Viewing;

#[derive(Default)]
pub(crate) struct Optics {
    focus: Focus,
    /// What an effect reads while it writes the plate.
    before_effect: Option<Target>,
    /// The shot that a dissolve or a wipe is leaving.
    outgoing: Option<Target>,
}

impl Optics {
    /// Changes the plate's radiance in place.
    pub fn pass_through(&mut self, gpu: &mut Gpu, viewing: Viewing, shaders: &OwnShaders) -> Result<()> {
        let Viewing { server, screen, plate, setup, .. } = viewing;
        if setup.is_plain() {
            return Ok(());
        }
        if self.focus.blur(viewing)? {
            gpu.lap("depth of field");
        }
        for effect in &setup.styling.frame.effects {
            if let Some(shader) = shaders.running(server, effect, Stage::Screen) {
                let before = screen.copy(server, &plate.radiance, &mut self.before_effect)?;
                effect::draw(gpu, viewing, &shader, before)?;
                gpu.lap("effects");
            }
        }
        Ok(())
    }

    /// Keeps the plate as the shot that is leaving.
    pub fn hold(&mut self, Viewing { server, screen, plate, .. }: Viewing) -> Result<()> {
        screen.copy(server, &plate.radiance, &mut self.outgoing).map(drop)
    }

    /// Mixes the held shot into the plate, if a transition is under way.
    pub fn mix(&self, gpu: &mut Gpu, screen: &Screen, setup: &Setup, plate: &Plate) -> Result<()> {
        let transition = setup.styling.frame.transition.as_ref().filter(|_| setup.styling.outgoing.is_some());
        if let Some((transition, outgoing)) = transition.zip(self.outgoing.as_ref()) {
            transition::draw(gpu, screen, transition, &setup.styling.kit, outgoing, &plate.radiance)?;
            gpu.lap("transition");
        }
        Ok(())
    }
}
