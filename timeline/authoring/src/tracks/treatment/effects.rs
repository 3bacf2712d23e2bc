//! `[effects.NAME]`, and the shaders that they and materials name.

use std::sync::Arc;

use backlot_assets::shader::{BUILT_IN, Parameter, ParameterKind, Shader, Stage};
use backlot_camera_tracks::{Curve, Ease, Key, Value as Components};
use backlot_timeline::treatment::{Curves, EffectTrack, ShaderText};
use glam::{Vec2, Vec3};

use super::{IMAGE_FILE, dial};
use crate::read::{AssetFile, Reader};
use crate::schema::{FileKind, Kind, Property, choice};
use crate::{Address, Document, Problem, Step, Value};

pub(super) const SHADER_FILE: Kind = Kind::File(FileKind::Shader);
pub(super) const PARAMETERS: Property = Property::new(
    "parameters",
    Kind::Named(&Kind::OneOf(&[Kind::Number, Kind::Bool, Kind::Vec3, Kind::Vec2, Kind::Color])),
    "Values for what the shader declares.",
)
.keyed();
pub(super) const IMAGE: Property = Property::new("image", IMAGE_FILE, "What the shader's `image(uv)` reads.");
pub(super) const WEIGHT: Property = dial("weight", [0.0, 1.0, 1.0], "How much of the shader shows. 0 costs nothing.");

const EFFECT: &[Property] = &[
    Property::new(
        "shader",
        Kind::OneOf(&[Kind::Choice(&["black_hole", "color_fringe"]), SHADER_FILE]),
        "A `.glsl` file, or a name: `shaders/NAME.glsl`, or else the built-in one.",
    )
    .required(),
    WEIGHT,
    IMAGE,
    PARAMETERS,
];

pub(super) const EFFECTS: Property =
    Property::new("effects", Kind::Named(&Kind::Table(EFFECT)), "Shaders over the whole picture, in the file's order.");

pub(super) fn compile(top: &Reader) -> Vec<EffectTrack> {
    top.get("effects").entries().filter_map(|(_, effect)| effect.memo((), || read(&effect, Stage::Screen))).collect()
}

/// From a table with `shader`, `weight`, `image` and `parameters`.
pub(super) fn read(table: &Reader, stage: Stage) -> Option<EffectTrack> {
    let (place, written) = (table.get("shader"), table.get("parameters"));
    let image = table.get("image").image().map(Into::into);
    let (text, shader) = place.memo((), || shader(&place))?;
    if shader.stage != stage {
        let (kind, home) = match shader.stage {
            Stage::Screen => ("full-screen", "`[effects.NAME]`"),
            Stage::Surface => ("surface", "a set's or an actor's `materials`"),
        };
        let problem = Problem::error(format!("`{}` is a {kind} shader", text.name));
        place.report(problem.with_help(format!("it belongs in {home}")));
        return None;
    }
    let names = || shader.parameters.iter().map(|parameter| &parameter.name);
    for (name, entry) in written.entries().filter(|(name, _)| names().all(|known| known != name)) {
        // Only a warning, so that taking a parameter out of a shader does not stop the picture.
        let problem = crate::nearest::unknown("parameter", name, names());
        entry.report(Problem { severity: crate::Severity::Warning, ..problem }.on_key());
    }
    let values = shader.parameters.iter().map(|parameter| value(&written.get(&parameter.name), parameter)).collect();
    Some(EffectTrack { shader: text, image, values, weight: table.named("weight") })
}

/// Where a project's own shader of this name is looked for, in order. `None` if `written` is a path.
fn homes(written: &str) -> Option<[String; 2]> {
    (!written.contains(['.', '/', '\\'])).then(|| ["shaders/", ""].map(|folder| format!("{folder}{written}.glsl")))
}

/// As [`homes`], if `kind` is that of a `shader`.
pub(crate) fn shader_homes(kind: &Kind, written: &str) -> Option<[String; 2]> {
    match kind {
        Kind::File(FileKind::Shader) => homes(written),
        Kind::Choice(names) if BUILT_IN.iter().any(|(name, _)| names.contains(name)) => homes(choice(names, written)?),
        _ => None,
    }
}

fn shader(place: &Reader) -> Option<(Arc<ShaderText>, Arc<Shader>)> {
    let name = place.text()?;
    let own = match homes(name) {
        Some(homes) => homes.iter().find_map(|home| place.file_if_there(home)),
        None => Some(place.file()?),
    };
    let (file, text) = match (own, BUILT_IN.iter().find(|(known, _)| *known == name)) {
        (Some(AssetFile { path, relative }), _) => {
            let bytes = backlot_assets::read_file(&path).map_err(|error| place.error(error.to_string())).ok()?;
            (relative, backlot_assets::decode_text(&bytes).into_owned())
        }
        (None, Some(&(_, text))) => (format!("the built-in {name}"), text.into()),
        (None, None) => {
            let problem = crate::nearest::unknown("shader", name, BUILT_IN.map(|(name, _)| name));
            let help = problem.help.clone().filter(|help| help.starts_with("did you mean"));
            place.report(problem.with_help(help.unwrap_or_else(|| format!("there is no `shaders/{name}.glsl`"))));
            return None;
        }
    };
    let shader = Shader::parse(&text).map_err(|error| place.error(format!("{file}: {error}"))).ok()?;
    Some((Arc::new(ShaderText { name: name.into(), file, text }), Arc::new(shader)))
}

fn value(entry: &Reader, parameter: &Parameter) -> Curve<Vec3> {
    let default = Curve::constant(parameter.default);
    if !entry.is_set() {
        return default;
    }
    let (curve, wanted) = match parameter.kind {
        ParameterKind::Float | ParameterKind::Int => (entry.curve::<f32>().map(widened), Kind::Number),
        ParameterKind::Bool => (switch(entry), Kind::Bool),
        ParameterKind::Vec2 => (entry.curve::<Vec2>().map(widened), Kind::Vec2),
        ParameterKind::Vec3 => (entry.curve(), Kind::Vec3),
        ParameterKind::Color => (entry.curve(), Kind::Color),
    };
    let Some(curve) = curve else {
        entry.error(format!("the shader's `{}` takes {}", parameter.name, wanted.describe()));
        return default;
    };
    if let Some([least, most]) = parameter.range {
        let mut numbers =
            curve.values().flat_map(|value| value.to_array().into_iter().take(parameter.kind.components()));
        if let Some(number) = numbers.find(|number| !(least..=most).contains(number)) {
            entry.warning(format!("the shader takes `{}` from {least} to {most}, not {number}", parameter.name));
        }
    }
    curve
}

/// The same curve, with zeros for the numbers that it lacks.
fn widened<T: Components>(curve: Curve<T>) -> Curve<Vec3> {
    let wide = |value: T| Vec3::from_components(|axis| if axis < T::COMPONENTS { value.component(axis) } else { 0.0 });
    curve.swizzled(wide)
}

fn switch(entry: &Reader) -> Option<Curve<Vec3>> {
    let number = |value: &Reader| value.bool().map(|is_on| Vec3::X * f32::from(is_on));
    if !entry.is_keyed() {
        return number(entry).map(Curve::constant);
    }
    let keys = entry.keys();
    let keys = keys.iter().map(|key| Some(Key::new(key.at.seconds(), number(&key.value)?).with_ease(Ease::Step)));
    Curve::from_keys(keys.collect::<Option<Vec<_>>>()?).ok()
}

impl Document {
    /// An error that only a graphics driver can find, placed where the shader called `name` is first used.
    #[doc(hidden)]
    pub fn shader_problem(&self, name: &str, message: &str) -> Problem {
        fn find(value: &Value, address: &Address, name: &str) -> Option<Address> {
            value.children().find_map(|(step, child)| match (&step, child) {
                (Step::Key(key), Value::Text(text)) if &**key == "shader" && text.eq_ignore_ascii_case(name) => {
                    Some(address.then(step))
                }
                (_, Value::Table(_) | Value::List(_)) => find(child, &address.then(step), name),
                _ => None,
            })
        }
        let address = find(self.root(), &Address::default(), name).unwrap_or_default();
        let mut problem = Problem { address, ..Problem::error(message) };
        self.locate(&mut problem);
        problem
    }
}
