//! Having the graphics driver judge a cutscene's shaders.

use backlot_assets::shader::BUILT_IN;
use backlot_authoring::{Document, Problem};
use backlot_timeline::Cutscene;

use crate::failure::Failure;
use crate::graphics::{Display, Graphics};
use crate::messages;

/// Fails with each one's file, line and cause.
pub fn require_compiled(graphics: &Graphics, cutscene: &Cutscene) -> Result<(), Failure> {
    let faults = graphics.pipeline.shader_faults(&*graphics.server, cutscene);
    let faults: Vec<_> = faults.into_iter().map(|(_, fault)| fault).collect();
    if faults.is_empty() { Ok(()) } else { Err(Failure::input(faults.join("\n"))) }
}

/// It starts graphics only for shaders of the user's own.
pub fn problems(document: &Document, cutscene: &Cutscene) -> Vec<Problem> {
    if cutscene.shaders().iter().all(|shader| BUILT_IN.iter().any(|(_, text)| *text == shader.text)) {
        return Vec::new();
    }
    let judge = |graphics: &mut Graphics| Ok(graphics.pipeline.shader_faults(&*graphics.server, cutscene));
    match Display::any().and_then(|display| Graphics::hidden(&display, judge)) {
        Ok(faults) => faults.iter().map(|(shader, fault)| document.shader_problem(&shader.name, fault)).collect(),
        Err(_) => {
            messages::warning("the shaders were not compiled, since no graphics driver could be started");
            Vec::new()
        }
    }
}
