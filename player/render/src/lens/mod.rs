//! What happens to each sample between the scene and the film: focus, users' effects and transitions.

mod effect;
mod focus;
mod transition;

use backlot_assets::shader::Stage;
use fyrox::graphics::framebuffer::Attachment;
use fyrox::graphics::server::GraphicsServer;

use self::focus::Focus;
use crate::Setup;
use crate::film::Plate;
use crate::gpu::{Gpu, Result, Target};
use crate::screen::Screen;
use crate::treatment::OwnShaders;
use crate::view::View;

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
    pub fn pass_through(
        &mut self,
        gpu: &mut Gpu,
        screen: &Screen,
        shaders: &OwnShaders,
        setup: &Setup,
        (plate, view): (&Plate, &View),
    ) -> Result<()> {
        if setup.is_plain() {
            return Ok(());
        }
        if self.focus.blur(gpu.server, screen, plate, &setup.lens, view)? {
            gpu.lap("depth of field");
        }
        for effect in &setup.styling.frame.effects {
            if let Some(shader) = shaders.running(gpu.server, effect, Stage::Screen) {
                let before = screen.copy(gpu.server, &plate.radiance, &mut self.before_effect)?;
                effect::draw(gpu, screen, &shader, setup, (plate, view), before)?;
                gpu.lap("effects");
            }
        }
        Ok(())
    }

    /// Keeps the plate as the shot that is leaving.
    pub fn hold(&mut self, gpu: &Gpu, screen: &Screen, plate: &Plate) -> Result<()> {
        screen.copy(gpu.server, &plate.radiance, &mut self.outgoing).map(drop)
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

/// The plate's radiance, for a pass that reads the plate's depth.
fn without_depth(server: &dyn GraphicsServer, plate: &Plate) -> Result<Target> {
    let (texture, size) = (plate.radiance.texture.clone(), plate.radiance.size);
    Ok(Target { buffer: server.create_frame_buffer(None, vec![Attachment::color(texture.clone())])?, texture, size })
}
