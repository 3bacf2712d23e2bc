//! Users' shaders, each compiled once. One that does not compile gives way to the last version of its file that did.

mod assembly;
mod fault;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use backlot_assets::shader::{Parameter, Shader, Stage};
use backlot_timeline::treatment::{Effect, MOST_PARAMETERS, ShaderText};
use fyrox::graphics::gpu_program::GpuProgram;
use fyrox::graphics::server::GraphicsServer;
use glam::Vec4;

use super::{Kit, KitItem};
use crate::screen::Screen;

/// The length of `given_values`.
pub(crate) const VALUES: usize = 1 + MOST_PARAMETERS;

#[derive(Default)]
pub(crate) struct OwnShaders {
    versions: RefCell<HashMap<Arc<ShaderText>, Rc<Version>>>,
    /// By file.
    last_good: RefCell<HashMap<String, Rc<Compiled>>>,
}

struct Version {
    parameters: Vec<Parameter>,
    compiled: Result<Rc<Compiled>, String>,
}

struct Compiled {
    /// No other has the same.
    number: usize,
    shader: Shader,
    program: GpuProgram,
}

/// A shader with one moment's values.
#[derive(Clone)]
pub(crate) struct Running {
    compiled: Rc<Compiled>,
    image: Option<Arc<str>>,
    pub values: [Vec4; VALUES],
}

impl OwnShaders {
    /// Why the driver refuses a shader, if it does, as `file: line N: cause`.
    pub fn fault(&self, server: &dyn GraphicsServer, text: &Arc<ShaderText>) -> Option<String> {
        self.version(server, text).compiled.as_ref().err().map(|cause| format!("{}: {cause}", text.file))
    }

    /// `None` if no version has ever compiled as this stage.
    pub fn running(&self, server: &dyn GraphicsServer, effect: &Effect, stage: Stage) -> Option<Running> {
        let version = self.version(server, &effect.shader);
        let compiled = self.last_good.borrow().get(&effect.shader.file).filter(|it| it.shader.stage == stage)?.clone();
        let mut values = [Vec4::new(effect.time, effect.weight, f32::from(effect.image.is_some()), 0.0); VALUES];
        for (value, parameter) in values[1..].iter_mut().zip(&compiled.shader.parameters) {
            let given = version.parameters.iter().zip(effect.values).find(|(known, _)| known.name == parameter.name);
            let [least, most] = parameter.range.unwrap_or([f32::MIN, f32::MAX]);
            *value = given.map_or(parameter.default, |(_, value)| value).map(|it| it.clamp(least, most)).extend(0.0);
        }
        Some(Running { compiled, image: effect.image.clone(), values })
    }

    fn version(&self, server: &dyn GraphicsServer, text: &Arc<ShaderText>) -> Rc<Version> {
        let mut versions = self.versions.borrow_mut();
        let number = versions.len();
        let version = versions.entry(text.clone()).or_insert_with(|| Rc::new(Version::new(server, text, number)));
        if let Ok(compiled) = &version.compiled {
            self.last_good.borrow_mut().insert(text.file.clone(), compiled.clone());
        }
        version.clone()
    }
}

impl Version {
    fn new(server: &dyn GraphicsServer, text: &ShaderText, number: usize) -> Self {
        let shader = match Shader::parse(&text.text) {
            Ok(shader) => shader,
            Err(error) => return Self { parameters: Vec::new(), compiled: Err(error.to_string()) },
        };
        let program = Screen::program(server, &text.file, assembly::program(&shader));
        let program = program.map_err(|error| fault::explain(server, &error, shader.code.lines().count()));
        Self {
            parameters: shader.parameters.clone(),
            compiled: program.map(|program| Rc::new(Compiled { number, shader, program })),
        }
    }
}

impl Running {
    /// Of a full-screen shader.
    pub fn program(&self) -> &GpuProgram {
        &self.compiled.program
    }

    /// A surface's fragment shader, with this code at its end.
    pub fn following(&self, ours: &str) -> String {
        assembly::following(ours, &self.compiled.shader)
    }

    /// The same for as long as the code is.
    pub fn number(&self) -> usize {
        self.compiled.number
    }

    pub fn image<'a>(&self, kit: &'a Kit) -> Option<&'a KitItem> {
        kit.get(self.image.as_ref()?)
    }
}
