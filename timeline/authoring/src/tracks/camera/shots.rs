//! `[[shots]]`: cuts, blends and fades.

use std::collections::BTreeMap;

use backlot_camera_tracks::Ease;
use backlot_timeline::compiled::Nested;
use backlot_timeline::compiled::camera::ActionClock;
use backlot_timeline::{Shot, Source, Time};

use super::CLOCK;
use crate::Problem;
use crate::read::Reader;
use crate::schema::{Kind, Literal, Property, Referent};
use crate::tracks::treatment::transitions;

pub(super) const SHOT: &[Property] = &[
    Property::new("at", Kind::Time, "When it starts. It lasts until the next one.").default(Literal::Text("0s")),
    Property::new(
        "camera",
        Kind::Reference(Referent::Entry("cameras")),
        "What it is seen through. `\"cutscene/camera\"` is one of a nested cutscene's.",
    ),
    Property::new(
        "cutscene",
        Kind::Reference(Referent::Entry("cutscenes")),
        "In place of `camera`: the edit of a nested cutscene.",
    ),
    Property::new(
        "blend",
        Kind::Duration,
        "How long the view takes to get here from the shot before, from `at`. A cut if left out.",
    )
    .default(Literal::Text("0s")),
    Property::new("ease", Kind::Choice(Ease::NAMES), "The shape of the blend.").default(Literal::Text("smooth")),
    transitions::TRANSITION,
    transitions::MASK,
    transitions::MASK_SOFTNESS,
    transitions::MASK_ANGLE,
    transitions::MASK_REVERSE,
    Property::new("fade_in", Kind::Duration, "How long it takes to appear from `fade_color`.")
        .default(Literal::Text("0s")),
    Property::new("fade_out", Kind::Duration, "How long it takes to go to `fade_color`, ending as the shot does.")
        .default(Literal::Text("0s")),
    Property::new("fade_color", Kind::Color, "What it fades from and to.").default(Literal::Vector(&[0.0; 3])),
    CLOCK,
    Property::new("name", Kind::Text, "What other times hang on, as in `\"reveal + 1s\"`."),
];

/// The shots in order of time, and their names. There are none only when there is nothing to look through.
/// `names` has the nested cameras too.
pub(super) fn compile(
    top: &Reader,
    names: &[String],
    nested: &[Nested],
    clock: &ActionClock,
) -> (Vec<Shot>, BTreeMap<usize, String>) {
    let cameras = top.get("cameras").entries().count();
    let source_of = |index: usize| {
        let first_camera = cameras + nested[..index].iter().map(|nested| nested.cutscene.camera_count()).sum::<usize>();
        Source::Cutscene { index, first_camera }
    };
    let read = |item| {
        let source = source(&item, names, nested, source_of)?;
        Some((shot(&item, source, clock)?, item))
    };
    let mut written: Vec<_> = top.get("shots").items().filter_map(read).collect();
    written.sort_by_key(|(shot, _)| shot.at);
    let all_read = written.len() == top.get("shots").items().len();

    let (mut shots, mut shot_names) = (Vec::<Shot>::new(), BTreeMap::new());
    for (index, (shot, item)) in written.iter().enumerate() {
        if written.get(index + 1).is_some_and(|(next, _)| next.at == shot.at) {
            item.get("at").warning(format!("this shot is never seen: a later one also starts at {}", shot.at));
        } else if shot.at >= top.duration() && !shots.is_empty() {
            item.get("at").warning(format!("this shot is never seen: the cutscene ends at {}", top.duration()));
        } else {
            if shots.is_empty() && shot.blend > Time::ZERO && all_read {
                item.get("blend").warning("the first shot has nothing to blend from");
            }
            let name = item.get("name").text().filter(|name| !name.is_empty());
            shot_names.extend(name.map(|name| (shots.len(), name.to_owned())));
            shots.push(*shot);
        }
    }
    if shots.is_empty() && cameras > 0 {
        shots.push(Shot::new(Time::ZERO, Source::Camera(0)));
    } else if shots.is_empty() {
        shots.extend(
            nested
                .iter()
                .enumerate()
                .map(|(index, nested)| Shot::new(clock.playhead_of(nested.placement.at), source_of(index))),
        );
        shots.sort_by_key(|shot| shot.at);
    }
    let mut end = top.duration();
    for (index, shot) in shots.iter_mut().enumerate().rev() {
        (shot.end, end) = (end.max(shot.at), end.min(shot.at));
        shot.blend = if index == 0 { Time::ZERO } else { shot.blend };
    }
    (shots, shot_names)
}

fn source(item: &Reader, cameras: &[String], nested: &[Nested], source_of: impl Fn(usize) -> Source) -> Option<Source> {
    let names = |table| item.root().get(table).entries().map(|(name, _)| name);
    let (camera, cutscene) = (item.get("camera"), item.get("cutscene"));
    match (camera.is_set(), cutscene.is_set()) {
        (true, false) => {
            // The cameras of a cutscene that failed to compile cannot be judged.
            let is_missing = |name| {
                names("cutscenes").any(|placed| placed == name) && nested.iter().all(|nested| nested.name != name)
            };
            if camera.text()?.split_once('/').is_none_or(|(holder, _)| !is_missing(holder)) {
                return camera.pick("camera", cameras).map(Source::Camera);
            }
        }
        (false, true) => {
            cutscene.pick("cutscene", names("cutscenes"))?;
            return nested.iter().position(|nested| cutscene.text() == Some(&nested.name)).map(source_of);
        }
        (true, true) => cutscene.report(Problem::error("a shot has `camera` or `cutscene`, not both").on_key()),
        (false, false) if item.value()?.as_table().is_some() => {
            item.report(
                Problem::error("this shot has no `camera`")
                    .with_help("name a `camera` or a nested `cutscene`")
                    .on_key(),
            );
        }
        (false, false) => {}
    }
    None
}

fn shot(item: &Reader, source: Source, clock: &ActionClock) -> Option<Shot> {
    let time = |name| item.get(name).time();
    let at = if item.get("clock").text()? == "action" { clock.playhead_of(time("at")?) } else { time("at")? };
    let mut shot = Shot::new(at, source);
    (shot.blend, shot.ease) = (time("blend")?, Ease::from_name(item.get("ease").text()?)?);
    (shot.fade_in, shot.fade_out, shot.fade_color) =
        (time("fade_in")?, time("fade_out")?, item.get("fade_color").vec3()?);
    shot.transition = transitions::key(item);
    Some(shot)
}
