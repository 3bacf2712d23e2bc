//! What the graphics driver says of users' shaders.

use std::sync::Arc;

use backlot_authoring::Problem;
use backlot_timeline::treatment::ShaderText;

use crate::Session;

impl Session {
    /// Lists each as a problem for as long as that version of the shader is in use.
    pub fn set_shader_faults(&mut self, faults: Vec<(Arc<ShaderText>, String)>) {
        if faults != self.shader_faults {
            self.shader_faults = faults;
            self.recompile();
            self.report(self.shader_faults.first().map_or(Ok(()), |(_, fault)| Err(fault.clone().into())));
        }
    }

    pub(crate) fn shader_problems(&self) -> Vec<Problem> {
        let in_use = self.cutscene().map(|cutscene| cutscene.shaders()).unwrap_or_default();
        let faults = self.shader_faults.iter().filter(|(shader, _)| in_use.contains(shader));
        faults.map(|(shader, fault)| self.document().shader_problem(&shader.name, fault)).collect()
    }
}
