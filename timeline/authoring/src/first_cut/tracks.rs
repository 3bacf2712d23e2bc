//! What the first cut writes for cameras, shots, clips and looks. Everything hangs on the lines.

use backlot_assets::Model;
use glam::Vec3;

use super::company::{Performer, directed_clip, gesture_clip, talk_clip};
use super::coverage::{Angle, Setup};
use super::editing::Exchange;
use super::lines::{Beat, LEAD_IN};
use super::rounded;
use super::screenplay::Opening;
use crate::Value;
use crate::supervisor::subtitles::letters;

/// Each item of a list, with its key in the ledger.
pub(super) type Items = Vec<(String, Value)>;

pub(super) const ESTABLISHING: &str = "establishing";
/// Seconds from the last line to the cut to the closing shot, and to the end.
const LINGER: f64 = 0.6;
pub(super) const TAIL: f64 = 2.6;
/// Letters: a shorter line is said with no gesture.
const GESTURED: f64 = 24.0;

pub(super) fn camera_name(angle: Angle, company: &[Performer]) -> String {
    let name = |index: usize| &company[index].name;
    // The order of the company depends on the script, and a name must not.
    match angle {
        Angle::Wide => "wide".into(),
        Angle::Two(..) if company.len() <= 2 => "two_shot".into(),
        Angle::Two(a, b) => format!("{}_and_{}", name(a).min(name(b)), name(a).max(name(b))),
        Angle::Over(seen, near) => format!("{}_over_{}", name(seen), name(near)),
        Angle::Close(seen, _) if company.len() <= 2 => format!("{}_close", name(seen)),
        Angle::Close(seen, to) => format!("{}_close_to_{}", name(seen), name(to)),
    }
}

pub(super) fn camera(Setup { angle, view, .. }: &Setup, company: &[Performer]) -> Value {
    let mut fields = vec![("position", view.eye.into())];
    match *angle {
        Angle::Wide | Angle::Two(..) => {
            fields.extend([("aim", view.aim.into()), ("focal_length", view.focal_length.into())])
        }
        // At the actor and not at its head, so that the camera follows a new mark but not the sway of an idle.
        Angle::Over(seen, _) | Angle::Close(seen, _) => fields.extend([
            ("aim", company[seen].name.as_str().into()),
            ("aim_offset", rounded(view.aim - company[seen].place(company[seen].middle)).into()),
            ("screen", Value::list(view.screen.to_array())),
            ("focal_length", view.focal_length.into()),
            ("f_stop", 2.8.into()),
            ("focus", company[seen].head.as_deref().unwrap_or(&company[seen].name).into()),
        ]),
    }
    Value::table(fields)
}

/// A move from `start` that comes to rest in the wide shot as the first line gets under way.
pub(super) fn establishing(start: Vec3, wide: &Setup) -> Value {
    let key = |seconds: f64, place: Vec3| Value::table([("at", format!("{seconds}s").into()), ("value", place.into())]);
    Value::table([
        ("position", Value::list([key(0.0, start), key(LEAD_IN + 1.0, wide.view.eye)])),
        ("aim", wide.view.aim.into()),
        ("focal_length", wide.view.focal_length.into()),
    ])
}

/// Keys that the items of one list could have had, given the names of the lines then.
pub(super) fn keys(list: &str, names: &[String]) -> Vec<String> {
    let names = names.iter().map(String::as_str).chain(["start", "end"]);
    names.flat_map(|name| [format!("{list} {name}"), format!("{list} {name} held")]).collect()
}

/// `cameras` has a name for each beat and for the end. The first is `opening` instead, until the first cut.
pub(super) fn shots(beats: &[Beat], cameras: &[&str], opening: &str) -> Items {
    let shot = |key: &str, at: String, camera: &str| {
        (format!("shots {key}"), Value::table([("at", at.into()), ("camera", camera.into())]))
    };
    let mut shots = vec![shot("start", "0s".into(), opening)];
    for index in (1..cameras.len()).filter(|&index| cameras[index] != cameras[index - 1]) {
        let after = format!("{}.end + {LINGER}s", beats[index - 1].name);
        shots.push(match beats.get(index) {
            None => shot("end", after, cameras[index]),
            // A pause for action is seen in the shot that follows it.
            Some(beat) if beat.opening != Opening::None => {
                shot(&beat.name, format!("{} - 1s", beat.name), cameras[index])
            }
            Some(beat) => shot(&beat.name, format!("{} - 0.15s", beat.name), cameras[index]),
        });
    }
    shots
}

/// The idle throughout, and inside it a talking clip for each of an actor's lines, or else a gesture now and then.
/// `file` is that of `model`, if it is not the actor's own.
pub(super) fn clips(actor: &str, idle: &str, model: &Model, file: Option<Value>, beats: &[Beat]) -> Items {
    let file = file.map(|file| ("file", file));
    let own = beats.iter().enumerate().filter(|(_, beat)| beat.speaker == actor && !beat.is_off_screen);
    let clip = |(index, beat): (usize, &Beat)| {
        let goes_on = index > 0 && beats[index - 1].speaker == actor;
        let is_gestured = !goes_on && (letters(&beat.text) >= GESTURED || beat.text.ends_with('!'));
        let (directed, talk) = (directed_clip(model, &beat.direction), talk_clip(model));
        let clip = &model.clips[directed.or(talk).or(gesture_clip(model).filter(|_| is_gestured))?];
        let mut fields = vec![("at", format!("{} - 0.15s", beat.name).into()), ("clip", clip.name.as_str().into())];
        if directed.is_none() && talk.is_some() {
            // Each line starts elsewhere in the loop, by its name, so that the same gesture does not open them all.
            let offset = (crc32fast::hash(beat.name.as_bytes()) % 16) as f32 / 16.0 * clip.duration;
            fields.extend([
                ("length", format!("{}.length + 0.3s", beat.name).into()),
                ("offset", format!("{offset:.1}s").into()),
            ]);
        }
        fields.push(("fade", "0.4s".into()));
        fields.extend(file.clone());
        Some((format!("clips {actor} {}", beat.name), Value::table(fields)))
    };
    let idle = Value::table(
        [("at", "0s".into()), ("clip", idle.into()), ("length", "end".into()), ("idle", true.into())]
            .into_iter()
            .chain(file.clone()),
    );
    [(format!("clips {actor} start"), idle)].into_iter().chain(own.filter_map(clip)).collect()
}

/// The keys of an actor's `look_at.target`: whoever speaks, and whoever it speaks to.
pub(super) fn looks(
    index: usize,
    company: &[Performer],
    targets: &[String],
    beats: &[Beat],
    exchanges: &[Option<Exchange>],
) -> Items {
    let key = |key: String, at: String, target: usize| {
        let value = Value::table([("at", at.into()), ("value", targets[target].as_str().into())]);
        (format!("looks {} {key}", company[index].name), value)
    };
    let (mut keys, mut watching) = (Vec::new(), None);
    for (beat, exchange) in beats.iter().zip(exchanges).filter_map(|(beat, exchange)| Some((beat, (*exchange)?))) {
        let is_speaking = exchange.speaker == index;
        let target = if is_speaking { exchange.listener } else { exchange.speaker };
        // A speaker turns before the words, and a listener on hearing them.
        let (from, to) = if is_speaking { ("- 0.35s", "+ 0.15s") } else { ("+ 0.05s", "+ 0.55s") };
        match watching.replace(target) {
            _ if target == index => watching = None,
            None if keys.is_empty() => keys.push(key("start".into(), "0s".into(), target)),
            Some(old) if old != target => keys.extend([
                key(format!("{} held", beat.name), format!("{} {from}", beat.name), old),
                key(beat.name.clone(), format!("{} {to}", beat.name), target),
            ]),
            _ => {}
        }
    }
    keys
}

/// A marker for each scene after the first, named by its heading.
pub(super) fn markers(beats: &[Beat]) -> Items {
    let scenes = beats
        .iter()
        .skip(1)
        .filter_map(|beat| if let Opening::Scene(heading) = &beat.opening { Some((beat, heading)) } else { None });
    let marker = |(number, (beat, heading)): (usize, (&Beat, &String))| {
        let fields =
            [("at", format!("{} - 1s", beat.name).into()), ("name", format!("Scene {}: {heading}", number + 2).into())];
        (format!("markers {}", beat.name), Value::table(fields))
    };
    scenes.enumerate().map(marker).collect()
}
