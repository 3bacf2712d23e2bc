//! Shaders' parameters as part of the schema, so that the studio edits and keys them like any other property.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use backlot_assets::shader::{Parameter, ParameterKind, Shader};
use backlot_timeline::treatment::ShaderText;

use super::effects::PARAMETERS;
use crate::Value;
use crate::schema::{Kind, Literal, Property};

/// What the compiler last found each of a document's shaders to declare, by name. All its snapshots share one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Declarations(Arc<Mutex<HashMap<String, Declared>>>);

#[derive(Debug)]
struct Declared {
    shader: Arc<ShaderText>,
    table: &'static Property,
}

impl Declarations {
    pub(super) fn learn(&self, shader: &Arc<ShaderText>) {
        let (mut known, name) = (locked(&self.0), shader.name.to_lowercase());
        if known.get(&name).is_none_or(|known| known.shader != *shader)
            && let Ok(parsed) = Shader::parse(&shader.text)
        {
            known.insert(name, Declared { shader: shader.clone(), table: table(&parsed.parameters) });
        }
    }

    /// What stands in for `property`, if that is the `parameters` of a `holder` whose shader is known.
    pub fn table_for(&self, property: &Property, holder: Option<&Value>) -> Option<&'static Property> {
        let shader = holder.filter(|_| property.name == PARAMETERS.name)?.get("shader")?.as_text()?;
        locked(&self.0).get(&shader.to_lowercase()).map(|declared| declared.table)
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The schema is made of static references, so each distinct list of parameters is kept for good.
fn table(parameters: &[Parameter]) -> &'static Property {
    static KEPT: LazyLock<Mutex<HashMap<String, &'static Property>>> = LazyLock::new(Mutex::default);
    locked(&KEPT).entry(format!("{parameters:?}")).or_insert_with(|| {
        let properties = parameters.iter().map(property).collect::<Vec<_>>().leak();
        Box::leak(Box::new(Property::new(PARAMETERS.name, Kind::Table(properties), PARAMETERS.help)))
    })
}

fn property(parameter: &Parameter) -> Property {
    // Through its shortest decimal, so that 0.3 is not written to a file as 0.30000001.
    let number = |number: f32| number.to_string().parse().unwrap_or_default();
    let numbers: Vec<f64> =
        parameter.default.to_array().into_iter().take(parameter.kind.components()).map(number).collect();
    let (kind, default) = match parameter.kind {
        ParameterKind::Float => (Kind::Number, Literal::Number(numbers[0])),
        ParameterKind::Int => (Kind::Integer, Literal::Number(numbers[0])),
        ParameterKind::Bool => (Kind::Bool, Literal::Bool(numbers[0] != 0.0)),
        ParameterKind::Vec2 => (Kind::Vec2, Literal::Vector(numbers.leak())),
        ParameterKind::Vec3 => (Kind::Vec3, Literal::Vector(numbers.leak())),
        ParameterKind::Color => (Kind::Color, Literal::Vector(numbers.leak())),
    };
    let property =
        Property::new(parameter.name.clone().leak(), kind, parameter.help.clone().leak()).keyed().default(default);
    match parameter.range {
        Some([least, most]) => property.range(number(least), number(most)),
        None if kind == Kind::Integer => property.at_least(-crate::schema::Limits::LARGEST),
        None => property,
    }
}
