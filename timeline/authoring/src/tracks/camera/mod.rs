//! `[cameras.NAME]`, `[[shots]]`, `[cutscenes.NAME]` and the picture's shape.

mod aim;
mod import;
mod nesting;
mod notes;
mod optics;
pub(crate) mod rail;
mod rig;
mod setup;
mod shake;
mod shots;
mod subjects;
mod takes;

use std::sync::Arc;

use backlot_camera_tracks::{Fit, Framing, Odometer};
use backlot_timeline::compiled::camera::{ActionClock, Coverage, Fade};
use backlot_timeline::compiled::{Nested, Parts};
use backlot_timeline::{Cutscene, Time};

use crate::read::Reader;
use crate::schema::{Kind, Literal, Property};
use crate::tracks::acting::Casting;
use crate::{Problem, Value};
pub use import::{CameraImport, ImportError};
use subjects::Company;

pub(crate) const PROPERTIES: &[Property] = &[
    Property::new("cameras", Kind::Named(&Kind::Table(takes::CAMERA)), "With no shots, the first one is used."),
    Property::new("shots", Kind::List(&Kind::Table(shots::SHOT)), "The edit: which camera is seen from when."),
    Property::new("cutscenes", Kind::Named(&Kind::Table(nesting::CUTSCENE)), "Other cutscenes that play inside this one."),
    Property::new("aspect", Kind::OneOf(&[Kind::Number, Kind::Text]), "The picture's width over its height, as `2.39` or `\"16:9\"`. With none, it fills any screen.").range(0.1, 10.0),
    Property::new("fit", Kind::Choice(&["letterbox", "expand", "crop", "width", "height"]), "How the picture meets a screen of another shape.").default(Literal::Text("letterbox")),
    Property::new("fade", Kind::Number, "How much of `fade_color` covers the picture.").keyed().range(0.0, 1.0).default(Literal::Number(0.0)),
    Property::new("fade_color", Kind::Color, "What `fade` fades to.").keyed().default(Literal::Vector(&[0.0; 3])),
    Property::new("action_speed", Kind::Number, "Slow motion: how fast actors, lights, events and nested cutscenes play. Cameras and shots keep their own pace.").keyed().range(0.0, 16.0).default(Literal::Number(1.0)),
];

const CLOCK: Property = Property::new(
    "clock",
    Kind::Choice(&["playhead", "action"]),
    "Whether its times are the playhead's, or those of the action that `action_speed` slows.",
)
.default(Literal::Text("playhead"));

/// The compiled cameras and edit, and the cutscenes inside this one.
pub(crate) struct Filming {
    pub coverage: Coverage,
    pub nested: Vec<Nested>,
}

impl Filming {
    /// When a moment of the action is seen, after slow motion.
    pub fn playhead_of(&self, action: Time) -> Time {
        self.coverage.clock.playhead_of(action)
    }
}

pub(crate) fn compile(top: &Reader, casting: &Casting) -> Filming {
    let (framing, clock) = (framing(top), clock(top));
    let nested = nesting::compile(top, &clock);
    let (company, cameras) = (Company::new(top, casting, &nested), top.get("cameras"));
    let operators = cameras.entries().map(|(_, camera)| takes::compile(&camera, &company, framing, &clock)).collect();
    let mut names: Vec<_> = cameras.entries().map(|(name, _)| name.to_owned()).collect();
    for Nested { name, cutscene, .. } in &nested {
        names.extend((0..cutscene.camera_count()).map(|camera| format!("{name}/{}", cutscene.camera_name(camera))));
    }
    let (shots, shot_names) = shots::compile(top, &names, &nested, &clock);
    let fade = Fade {
        opacity: top.get("fade").curve().unwrap_or_default(),
        color: top.get("fade_color").curve().unwrap_or_default(),
    };
    let mut coverage = if shots.is_empty() {
        if !cameras.is_set() && !top.get("shots").is_set() && !top.get("cutscenes").is_set() {
            let problem = Problem::warning("there is no camera, so the view is from the origin, down -Z");
            top.report(problem.with_help("add `[cameras.main]` with a `position` and an `aim`"));
        }
        Coverage { framing, fade, clock, ..Coverage::default() }
    } else {
        Coverage { framing, operators, names, shots, shot_names, fade, clock }
    };
    if let Err(message) = coverage.check_effort(&nested) {
        top.get("shots").error(message);
    } else if coverage.shots.iter().any(|shot| shot.blend > Time::ZERO) {
        let parts = Parts {
            cast: casting.cast().clone(),
            coverage: coverage.clone(),
            nested: nested.clone(),
            ..Parts::default()
        };
        coverage.settle_blends(&Cutscene::from_parts(parts));
    }
    Filming { coverage, nested }
}

/// Reads `"16:9"`, `"2.39:1"` or `"4/3"`.
pub(crate) fn ratio(text: &str) -> Option<f64> {
    let (width, height) = text.split_once([':', '/']).unwrap_or((text, "1"));
    Some(width.trim().parse::<f64>().ok()? / height.trim().parse::<f64>().ok()?)
        .filter(|ratio| (0.1..=10.0).contains(ratio))
}

/// The aspect that a document's shots are composed for, without compiling it.
fn aspect_of(root: &Value) -> f32 {
    let aspect = root.get("aspect").and_then(|aspect| aspect.as_number().or_else(|| ratio(aspect.as_text()?)));
    Framing::new(aspect.map(|aspect| aspect as f32), Fit::default()).composed_aspect()
}

fn framing(top: &Reader) -> Framing {
    let (aspect, fit) = (top.get("aspect"), top.get("fit"));
    let from_text = |text: &str| {
        let ratio = ratio(text);
        if ratio.is_none() {
            let problem = Problem::error(format!("`{text}` is not an aspect ratio between 1:10 and 10:1"));
            aspect.report(problem.with_help("write `2.39` or `\"16:9\"`"));
        }
        ratio
    };
    if fit.is_set() && !aspect.is_set() {
        fit.report(Problem::warning("`fit` has no effect without an `aspect`").on_key());
    }
    Framing::new(
        aspect.number().or_else(|| from_text(aspect.text()?)).map(|ratio| ratio as f32),
        match fit.text() {
            Some("expand") => Fit::Expand,
            Some("crop") => Fit::Crop,
            Some("width") => Fit::Width,
            Some("height") => Fit::Height,
            _ => Fit::Letterbox,
        },
    )
}

fn clock(top: &Reader) -> ActionClock {
    let speed = top.get("action_speed");
    speed.memo((), || {
        let curve = speed.curve::<f32>().filter(|curve| curve.values().any(|speed| speed != 1.0));
        let odometer = curve.and_then(|curve| Odometer::new(curve).ok());
        // An ease or a tangent can overshoot the keys' own range.
        if let Some(at) = odometer.as_ref().and_then(|odometer| odometer.reversals().first().copied()) {
            let problem = Problem::error(format!("the action would run backwards at {}", Time::from_seconds(at)));
            speed.report(problem.with_help("an ease or a tangent takes the speed below 0"));
        }
        ActionClock(odometer.map(Arc::new))
    })
}
