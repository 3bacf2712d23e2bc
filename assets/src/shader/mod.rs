//! Users' shaders: which kind one is, and the parameters that it declares. The graphics driver judges the rest.

use glam::Vec3;

use crate::Error;
use crate::error::{Result, damaged, require, unsupported};
use crate::text::quoted;

/// The shaders that need no file, by name.
pub const BUILT_IN: [(&str, &str); 4] = [
    ("black_hole", include_str!("black_hole.glsl")),
    ("color_fringe", include_str!("color_fringe.glsl")),
    ("burn", include_str!("burn.glsl")),
    ("hologram", include_str!("hologram.glsl")),
];

pub const MOST_PARAMETERS: usize = 24;
const MOST_BYTES: usize = 1 << 18;

#[derive(Clone, Debug, PartialEq)]
pub struct Shader {
    pub stage: Stage,
    pub parameters: Vec<Parameter>,
    /// The text, line for line, with no comments and with each parameter as a plain variable.
    pub code: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// It defines `vec3 effect(vec2 uv)`.
    Screen,
    /// It defines `void surface(inout Surface s)`.
    Surface,
}

/// From a line such as `uniform float size = 0.5; // [0, 1] What it does.`
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub kind: ParameterKind,
    /// Numbers that the kind lacks are zero.
    pub default: Vec3,
    pub range: Option<[f32; 2]>,
    pub help: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParameterKind {
    Float,
    Int,
    Bool,
    Vec2,
    Vec3,
    Color,
}

impl ParameterKind {
    pub fn glsl(self) -> &'static str {
        match self {
            Self::Float => "float",
            Self::Int => "int",
            Self::Bool => "bool",
            Self::Vec2 => "vec2",
            Self::Vec3 | Self::Color => "vec3",
        }
    }

    pub fn components(self) -> usize {
        match self {
            Self::Float | Self::Int | Self::Bool => 1,
            Self::Vec2 => 2,
            Self::Vec3 | Self::Color => 3,
        }
    }
}

impl Shader {
    /// An error names the line, and leaves the file to the caller.
    pub fn parse(text: &str) -> std::result::Result<Self, Error> {
        require!(text.len() <= MOST_BYTES, "a shader may have {} KiB, and this has more", MOST_BYTES >> 10);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let (mut parameters, mut code) = (Vec::<Parameter>::new(), String::new());
        for (place, (line, written)) in (1..).zip(without_comments(&text).lines().zip(text.lines())) {
            let at_line = |error: Error| error.at(format_args!("line {place}"));
            if let Some(stray) = line.chars().find(|c| !c.is_ascii_graphic() && !c.is_ascii_whitespace()) {
                return Err(at_line(damaged!("GLSL has no {stray:?}")));
            }
            if words(line).any(|word| word == "uniform") {
                let remark = written.split_once("//").map_or("", |(_, remark)| remark.trim());
                let parameter = Parameter::parse(line, remark).map_err(at_line)?;
                if parameters.iter().any(|known| known.name == parameter.name) {
                    return Err(at_line(damaged!("`{}` is declared twice", parameter.name)));
                }
                code += &format!("{} {};", parameter.kind.glsl(), parameter.name);
                parameters.push(parameter);
            } else if !line.trim_start().starts_with("#version") {
                code += line;
            }
            code.push('\n');
        }
        let count = parameters.len();
        require!(count <= MOST_PARAMETERS, "it declares {count} parameters; the limit is {MOST_PARAMETERS}");
        let all: Vec<_> = words(&code).collect();
        let defines = |head: [&str; 2]| all.windows(2).any(|pair| pair == head);
        let stage = match (defines(["vec3", "effect"]), defines(["void", "surface"])) {
            (_, true) => Stage::Surface,
            (true, false) => Stage::Screen,
            _ => return Err(damaged!("it defines neither `vec3 effect(vec2 uv)` nor `void surface(inout Surface s)`")),
        };
        Ok(Self { stage, parameters, code })
    }
}

impl Parameter {
    fn parse(line: &str, remark: &str) -> Result<Self> {
        let malformed = || damaged!("a parameter takes one line, such as `uniform float size = 1.0;`");
        let declaration = line.trim().strip_suffix(';').filter(|rest| !rest.contains(';')).ok_or_else(malformed)?;
        let (head, default) = declaration.split_once('=').unwrap_or((declaration, "0"));
        let ["uniform", kind, name] = head.split_whitespace().collect::<Vec<_>>()[..] else { return Err(malformed()) };
        if words(name).next() != Some(name) || name.starts_with(|first: char| first.is_ascii_digit()) {
            return Err(malformed());
        }
        let hinted = remark.strip_prefix('[').and_then(|rest| rest.split_once(']'));
        let (hint, help) = hinted.map_or(("", remark), |(hint, help)| (hint.trim(), help.trim()));
        let is_color = matches!(hint, "color" | "colour");
        let kind = match kind {
            "float" => ParameterKind::Float,
            "int" => ParameterKind::Int,
            "bool" => ParameterKind::Bool,
            "vec2" => ParameterKind::Vec2,
            "vec3" if is_color => ParameterKind::Color,
            "vec3" => ParameterKind::Vec3,
            "sampler2D" => return Err(unsupported!("a shader declares no textures: `image(uv)` reads its `image`")),
            _ => return Err(unsupported!("a parameter is a float, int, bool, vec2 or vec3, not {}", quoted(kind))),
        };
        let range = match literals(hint).as_deref() {
            _ if hint.is_empty() || kind == ParameterKind::Color => None,
            Some(&[least, most]) if least <= most => Some([least, most]),
            _ => return Err(damaged!("[{hint}] is neither a range such as [0, 1] nor a vec3's [color]")),
        };
        let inside = default.trim().strip_prefix(kind.glsl()).and_then(|rest| rest.trim().strip_prefix('('));
        let numbers = literals(inside.and_then(|rest| rest.strip_suffix(')')).unwrap_or(default));
        let numbers = numbers.filter(|numbers| [1, kind.components()].contains(&numbers.len()));
        let numbers = numbers.ok_or_else(|| damaged!("`{name}` must start as a {} of plain numbers", kind.glsl()))?;
        let component = |axis| if axis < kind.components() { numbers[axis % numbers.len()] } else { 0.0 };
        Ok(Self { name: name.into(), kind, default: std::array::from_fn(component).into(), range, help: help.into() })
    }
}

fn literals(list: &str) -> Option<Vec<f32>> {
    let literal = |word: &str| match word.trim() {
        "true" => Some(1.0),
        "false" => Some(0.0),
        number => number.trim_end_matches(['f', 'F']).parse().ok().filter(|number: &f32| number.is_finite()),
    };
    list.split(',').map(literal).collect()
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// Every line stays where it was.
fn without_comments(text: &str) -> String {
    let (mut kept, mut rest) = (String::new(), text);
    while let Some(start) = rest.as_bytes().windows(2).position(|pair| pair == b"//" || pair == b"/*") {
        let (code, comment) = rest.split_at(start);
        let end = if comment.starts_with("//") { comment.find('\n') } else { comment[2..].find("*/").map(|at| at + 4) };
        let (comment, after) = comment.split_at(end.unwrap_or(comment.len()));
        kept.extend([code, " "].into_iter().chain(comment.matches('\n')));
        rest = after;
    }
    kept + rest
}
