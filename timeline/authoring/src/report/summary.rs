//! What a cutscene holds and needs, as `backlot inspect` says it.

use std::fmt;
use std::path::Path;

use backlot_timeline::acting::ClipError;
use backlot_timeline::{Cutscene, LightKind, Role, RoleKind, Source};
use serde::Serialize;

use crate::export::Size;

/// Serializes for scripts and displays for people. Times are in seconds.
#[derive(Clone, Debug, Serialize)]
#[doc(hidden)]
pub struct Summary {
    duration: f64,
    fps: f64,
    /// Exact, as in `30000/1001`.
    frame_rate: String,
    frames: i64,
    /// Only an export has one.
    size: Option<Size>,
    worst_error: Option<ClipError>,
    roles: Vec<RoleSummary>,
    cameras: Vec<String>,
    shots: Vec<Moment>,
    lights: Vec<LightSummary>,
    sounds: Vec<Moment>,
    /// Each with the cutscene's duration in it.
    languages: Vec<Language>,
    lines: Vec<Moment>,
    events: Vec<Moment>,
    markers: Vec<Moment>,
    triggers: Vec<String>,
    holds: Vec<Moment>,
    values: Vec<String>,
    assets: Vec<Asset>,
}

#[derive(Clone, Debug, Serialize)]
struct RoleSummary {
    name: String,
    kind: &'static str,
    model: String,
    clips: Vec<String>,
    joints: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
struct LightSummary {
    name: String,
    kind: &'static str,
}

#[derive(Clone, Debug, Serialize)]
struct Moment {
    at: f64,
    name: String,
}

#[derive(Clone, Debug, Serialize)]
struct Language {
    name: String,
    duration: f64,
}

/// A file that a player has to load.
#[derive(Clone, Debug, Serialize)]
struct Asset {
    path: String,
    /// `None` when it is missing.
    bytes: Option<u64>,
}

impl Summary {
    /// `folder` is where the cutscene's relative paths start. `export` is the `.cut` file, if it came from one.
    pub fn new(cutscene: &Cutscene, folder: &Path, export: Option<&[u8]>) -> Self {
        let (rate, duration) = (cutscene.frame_rate(), cutscene.duration());
        let moment = |at: backlot_timeline::Time, name: &str| Moment { at: at.seconds(), name: name.into() };
        let shots = cutscene.shots().iter().map(|shot| match shot.source {
            Source::Camera(camera) => moment(shot.at, cutscene.camera_name(camera)),
            Source::Cutscene { index, .. } => moment(shot.at, &cutscene.parts().nested[index].name),
            _ => moment(shot.at, ""),
        });
        let lights = cutscene.lights().iter().map(|light| {
            let kind = match light.kind {
                LightKind::Sun => "sun",
                LightKind::Spot => "spot",
                _ => "point",
            };
            LightSummary { name: light.name.clone(), kind }
        });
        let assets = cutscene.files().into_iter().map(|path| {
            let found = backlot_assets::find_file(folder, &path).ok().and_then(|path| path.metadata().ok());
            Asset { path, bytes: found.map(|file| file.len()) }
        });
        Self {
            duration: duration.seconds(),
            fps: rate.fps(),
            frame_rate: rate.to_string(),
            frames: rate.frames_in(Default::default()..duration).end,
            size: export.and_then(|bytes| Size::of(bytes).ok()),
            worst_error: cutscene.parts().cast.clip_error().cloned(),
            roles: cutscene.roles().iter().map(RoleSummary::new).collect(),
            cameras: (0..cutscene.camera_count()).map(|camera| cutscene.camera_name(camera).into()).collect(),
            shots: shots.collect(),
            lights: lights.collect(),
            sounds: cutscene.sounds().iter().map(|sound| moment(sound.at, &sound.file)).collect(),
            languages: (cutscene.versions().iter().filter(|version| !version.language().is_empty()))
                .map(|version| Language { name: version.language().into(), duration: version.duration().seconds() })
                .collect(),
            lines: cutscene.lines().iter().map(|line| moment(line.at, &line.subtitle())).collect(),
            events: cutscene.events().iter().map(|event| moment(event.at, &event.name)).collect(),
            markers: cutscene.markers().iter().map(|marker| moment(marker.at, &marker.name)).collect(),
            triggers: cutscene.triggers().iter().map(|trigger| trigger.name.clone()).collect(),
            holds: cutscene.holds().iter().map(|hold| moment(hold.at, &hold.name)).collect(),
            values: cutscene.value_names(),
            assets: assets.collect(),
        }
    }
}

impl RoleSummary {
    fn new(role: &Role) -> Self {
        let joints = role.rig().names().iter().zip(role.rig().named()).filter(|(_, named)| **named);
        Self {
            name: role.name().into(),
            kind: if role.kind() == RoleKind::Set { "set" } else { "actor" },
            model: role.model().into(),
            clips: role.clips().map(String::from).collect(),
            joints: joints.map(|(name, _)| name.clone()).collect(),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}s, {} frames at {} fps", to_milliseconds(self.duration), self.frames, self.frame_rate)?;
        if let Some(size) = &self.size {
            let sections = size.sections.iter().map(|section| format!("{:>9}  {}", section.bytes, section.name));
            block(out, &format!("{} bytes", size.bytes), sections)?;
        }
        block(out, "worst clip error", self.worst_error.iter().map(ToString::to_string))?;
        for role in &self.roles {
            let model = wrapped("model", std::slice::from_ref(&role.model));
            let lines =
                [model, wrapped("clips", &role.clips), wrapped(&format!("{} joints", role.joints.len()), &role.joints)];
            block(out, &format!("{} {}", role.kind, role.name), lines.concat())?;
        }
        block(out, "cameras", self.cameras.clone())?;
        block(out, "lights", self.lights.iter().map(|light| format!("{} ({})", light.name, light.kind)))?;
        block(out, "triggers", self.triggers.clone())?;
        let language = |language: &Language| format!("{} ({}s)", language.name, to_milliseconds(language.duration));
        block(out, "languages", self.languages.iter().map(language))?;
        let timed = |moment: &Moment| format!("{:>8.3}s  {}", moment.at, moment.name.replace(char::is_control, " "));
        block(out, "lines", self.lines.iter().map(timed))?;
        block(out, "values", self.values.clone())?;
        block(out, "holds", self.holds.iter().map(timed))?;
        block(out, "shots", self.shots.iter().map(timed))?;
        block(out, "sounds", self.sounds.iter().map(timed))?;
        block(out, "events", self.events.iter().map(timed))?;
        block(out, "markers", self.markers.iter().map(timed))?;
        let size = |asset: &Asset| asset.bytes.map_or("missing".into(), |bytes| format!("{bytes} bytes"));
        block(out, "needed assets", self.assets.iter().map(|asset| format!("{} ({})", asset.path, size(asset))))
    }
}

fn to_milliseconds(seconds: f64) -> f64 {
    (seconds * 1000.0).round() / 1000.0
}

/// A title and its indented lines, or nothing when there are none.
fn block(out: &mut fmt::Formatter<'_>, title: &str, lines: impl IntoIterator<Item = String>) -> fmt::Result {
    let mut lines = lines.into_iter().peekable();
    if lines.peek().is_some() {
        write!(out, "\n\n{title}")?;
    }
    lines.try_for_each(|line| write!(out, "\n  {line}"))
}

/// `label` and `names` in lines that fit a terminal.
fn wrapped(label: &str, names: &[String]) -> Vec<String> {
    const WIDTH: usize = 96;
    let mut lines: Vec<String> = Vec::new();
    for name in names {
        match lines.last_mut() {
            None => lines.push(format!("{label:<11} {name}")),
            Some(line) if line.len() + name.len() < WIDTH => *line += &format!(", {name}"),
            Some(line) => {
                line.push(',');
                lines.push(format!("{:<11} {name}", ""));
            }
        }
    }
    lines
}
