//! Dissolves and wipes, in `[[shots]]`.

use std::collections::BTreeMap;

use backlot_timeline::Time;
use backlot_timeline::treatment::{Mask, Wipe};

use super::IMAGE_FILE;
use crate::Problem;
use crate::read::Reader;
use crate::schema::{Kind, Literal, Property};

pub(crate) const TRANSITION: Property = Property::new(
    "transition",
    Kind::Choice(&["move", "dissolve", "wipe"]),
    "What happens during `blend`: the camera moves, or both shots show at once.",
)
.default(Literal::Text("move"));
pub(crate) const MASK: Property = Property::new(
    "mask",
    Kind::OneOf(&[Kind::Choice(&["line", "iris", "clock", "doors"]), IMAGE_FILE]),
    "A wipe's shape, or a grey image in which the darkest parts go first.",
)
.default(Literal::Text("line"));
pub(crate) const MASK_SOFTNESS: Property = Property::new("mask_softness", Kind::Number, "The width of a wipe's edge.")
    .range(0.0, 1.0)
    .default(Literal::Number(0.05));
pub(crate) const MASK_ANGLE: Property =
    Property::new("mask_angle", Kind::Number, "Turns the mask anticlockwise.").unit("°").default(Literal::Number(0.0));
pub(crate) const MASK_REVERSE: Property =
    Property::new("mask_reverse", Kind::Bool, "The lightest parts go first.").default(Literal::Bool(false));

/// The shot's place in the file, if it shows over the one before where another would move the camera.
pub(crate) fn key(shot: &Reader) -> Option<usize> {
    shot.position().filter(|_| matches!(shot.get("transition").text(), Some("dissolve" | "wipe")))
}

/// By their shots' places in the file.
pub(super) fn wipes(top: &Reader) -> BTreeMap<usize, Wipe> {
    let shots = top.get("shots");
    shots.memo((), || shots.items().enumerate().filter_map(|(index, shot)| Some((index, wipe(&shot)?))).collect())
}

fn wipe(shot: &Reader) -> Option<Wipe> {
    let transition = shot.get("transition");
    let kind = transition.text()?;
    if key(shot).is_some() && shot.get("blend").time() == Some(Time::ZERO) {
        let problem = Problem::warning(format!("this {kind} is a cut, since it takes no time"));
        transition.report(problem.with_help("give the shot a `blend`, such as \"1s\""));
    }
    if kind != "wipe" {
        let keys = [MASK, MASK_SOFTNESS, MASK_ANGLE, MASK_REVERSE].map(|property| property.name);
        for name in keys.into_iter().filter(|name| shot.get(name).is_set()) {
            shot.get(name).report(Problem::warning(format!("`{name}` needs `transition = \"wipe\"`")).on_key());
        }
        return None;
    }
    let mask = match shot.get("mask").text()? {
        "line" => Mask::Line,
        "iris" => Mask::Iris,
        "clock" => Mask::Clock,
        "doors" => Mask::Doors,
        name if !name.contains('.') => {
            shot.get("mask").unknown("mask", name, ["line", "iris", "clock", "doors"]);
            return None;
        }
        _ => Mask::Image(shot.get("mask").image()?.into()),
    };
    Some(Wipe {
        mask,
        softness: shot.get("mask_softness").number()? as f32,
        angle: shot.get("mask_angle").number()?.to_radians() as f32,
        reverse: shot.get("mask_reverse").bool()?,
    })
}
