//! A user's code with ours around it.
//!
//! It goes last, our macros are undefined, and every name that it declares or is given is renamed by a macro, so that
//! it can use any name whatever our own shaders call things.

use std::collections::BTreeSet;
use std::fmt::Write;

use backlot_assets::shader::{ParameterKind, Shader, Stage};

use super::VALUES;

/// The number that the driver gives to the user's first line, far from those of ours.
pub(super) const FIRST_LINE: usize = 100_000;
/// It ends in no underscore: GLSL reserves names with two in a row, and a user's may start with one.
const OWN: &str = "backlotOwn";
pub(super) const PREFIXES: [&str; 2] = [OWN, "given_"];
const GIVEN: [&str; 5] = ["time", "eye", "noise", "fractalNoise", "image"];
const GIVEN_TO_SCREENS: [&str; 5] = ["resolution", "scene", "sceneDistance", "ray", "project"];

/// A whole fragment shader. A surface's only tries the code out.
pub(super) fn program(shader: &Shader) -> String {
    let head = format!("#define GIVEN_VALUES {VALUES}\n");
    match shader.stage {
        Stage::Screen => following(&(head + include_str!("screen_head.glsl")), shader),
        Stage::Surface => following(&(head + include_str!("surface_trial.glsl")), shader),
    }
}

/// `ours`, which must declare `given_values`, and then the user's code as `given_run`.
pub(super) fn following(ours: &str, shader: &Shader) -> String {
    let (given, before, within, after): (&[&str], _, _, _) = match shader.stage {
        Stage::Screen => (&GIVEN_TO_SCREENS, include_str!("screen.glsl"), "", include_str!("screen_call.glsl")),
        Stage::Surface => (&["Surface"], "", include_str!("surface.glsl"), include_str!("surface_call.glsl")),
    };
    let (mut code, own) = ([ours, include_str!("given.glsl"), before].concat(), declared(&shader.code));
    let macros = ours.lines().filter_map(|line| tokens(line.strip_prefix("#define ")?).next());
    macros.for_each(|name| _ = writeln!(code, "#undef {name}"));
    for name in GIVEN.iter().chain(given).filter(|name| !own.contains(**name)) {
        _ = writeln!(code, "#define {name} given_{name}");
    }
    own.iter().for_each(|name| _ = writeln!(code, "#define {name} {OWN}{name}"));
    let mut assignments = String::new();
    for (index, parameter) in (1..).zip(&shader.parameters) {
        let value = match parameter.kind {
            ParameterKind::Int => format!("round(given_values[{index}])"),
            _ => format!("given_values[{index}]"),
        };
        _ = write!(assignments, "{} = {}({value}); ", parameter.name, parameter.kind.glsl());
    }
    format!("{code}{within}#line {FIRST_LINE}\n{}\n{}", shader.code, after.replace("GIVEN_PARAMETERS", &assignments))
}

/// The names of the variables, functions and types at the top level.
fn declared(code: &str) -> BTreeSet<&str> {
    let is_word = |token: &str| token.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_');
    // Renaming one of these would rename a vector's components too.
    let is_swizzle = |name: &str| {
        name.len() <= 4 && ["xyzw", "rgba", "stpq"].iter().any(|set| name.chars().all(|c| set.contains(c)))
    };
    let tokens: Vec<_> = code.lines().filter(|line| !line.trim_start().starts_with('#')).flat_map(tokens).collect();
    let (mut names, mut depth) = (BTreeSet::new(), 0);
    for window in tokens.windows(3) {
        let (before, name, after) = (window[0], window[1], window[2]);
        depth += i32::from(matches!(before, "(" | "{" | "[")) - i32::from(matches!(before, ")" | "}" | "]"));
        let is_declared =
            (is_word(before) || matches!(before, "," | "]")) && matches!(after, "(" | "=" | ";" | "," | "{" | "[");
        if depth == 0
            && is_declared
            && is_word(name)
            && !is_swizzle(name)
            && !matches!(before, "const" | "highp" | "mediump" | "lowp")
        {
            names.insert(name);
        }
    }
    names
}

/// Words, and every other mark on its own.
fn tokens(line: &str) -> impl Iterator<Item = &str> {
    let is_in_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let mut rest = line.trim_start();
    std::iter::from_fn(move || {
        let length = rest.find(|letter| !is_in_word(letter)).unwrap_or(rest.len()).max(rest.chars().next()?.len_utf8());
        let (token, after) = rest.split_at(length);
        rest = after.trim_start();
        Some(token)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn our_macros_are_undefined_before_a_user_has_their_names() {
        let text = "const float MASKED = 1.0, _speed = 2.0;\nvoid surface(inout Surface s) { float FOG; }";
        let code = following("#define MASKED 1\n#define FOG\n#define UP(p) p\n", &Shader::parse(text).unwrap());
        let renamed = code.find("#define MASKED backlotOwnMASKED").unwrap();
        for name in ["MASKED", "FOG", "UP"] {
            assert!(code[..renamed].contains(&format!("#undef {name}\n")), "{name}");
        }
        assert!(!code.contains("__"));
    }
}
