//! A model's animated cameras as editable keys.

mod fitting;

use backlot_assets::{Camera, Channel, Model, Property};
use backlot_camera_tracks::{Ease, Key, Lens, Tangent, Value as Components};
use backlot_timeline::{FrameRate, Time};
use glam::{Affine3A, Quat, Vec3, Vec4};

use self::fitting::{Sample, fit, rounded};
use super::aspect_of;
use crate::nearest::unknown;
use crate::read::is_name;
use crate::schema::Timing;
use crate::{Address, Document, EditError, Value};

/// Keys of the model's that are closer together than this are one moment.
const MOMENT: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 500);
/// An hour at 60 fps.
const MOST_FRAMES: i64 = 216_000;

/// What [`Document::import_cameras`] takes from a model. By default, every camera with all its animation.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CameraImport {
    /// Only the camera on the node of this name.
    pub node: Option<String>,
    /// Only the animation in the clip of this name. Otherwise each property comes from the first clip that keys it.
    pub clip: Option<String>,
    /// Where the model's time 0 goes.
    pub at: Time,
    /// How far the keys may stray on a frame: this many metres, 20 times as many degrees, and this share of the
    /// focal length.
    pub tolerance: f32,
}

impl Default for CameraImport {
    fn default() -> Self {
        Self { node: None, clip: None, at: Time::ZERO, tolerance: 0.001 }
    }
}

/// Why a model's cameras were not imported. The messages leave the model's name to the caller.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ImportError {
    /// It has none, or only orthographic ones.
    #[error("it has no perspective camera")]
    NoCamera,
    /// A node or clip that does not exist, with the nearest name.
    #[error("{0}")]
    Unknown(String),
    /// The camera of this name is animated for too long.
    #[error("the camera `{0}` is animated for more than {MOST_FRAMES} frames, or beyond 24 hours")]
    TooLong(String),
    /// The camera of this name is scaled to nothing, or has an impossible place or lens.
    #[error("the camera `{0}` has no size, or is out of range")]
    Degenerate(String),
    /// The document's `cameras` is not a table.
    #[error(transparent)]
    Edit(#[from] EditError),
}

impl Document {
    /// Adds a model's perspective cameras, in world space, as `[cameras.NAME]` tables, and returns their names.
    /// A name that is taken gets a number. On an error nothing changes.
    pub fn import_cameras(&mut self, model: &Model, import: &CameraImport) -> Result<Vec<String>, ImportError> {
        let is_camera = |&node: &usize| matches!(model.nodes[node].camera, Some(Camera::Perspective { .. }));
        let cameras: Vec<_> = (0..model.nodes.len()).filter(is_camera).collect();
        if cameras.is_empty() {
            return Err(ImportError::NoCamera);
        }
        let cameras = chosen("camera", import.node.as_deref(), cameras, |&node| &model.nodes[node].name)?;
        let clips = chosen("clip", import.clip.as_deref(), model.clips.iter().collect(), |clip| &clip.name)?;
        let channels: Vec<_> = clips.iter().flat_map(|clip| &clip.channels).collect();

        let (mut edited, mut names, table) = (self.clone(), Vec::new(), Address::default().key("cameras"));
        for node in cameras {
            let flight = Flight::new(model, node, &channels, aspect_of(self.root()));
            let camera = flight.table(Timing::read(self.root()).frame_rate, import)?;
            let wanted =
                Some(model.nodes[node].name.replace('/', "_")).filter(|name| is_name(name)).unwrap_or("camera".into());
            let numbered = (2..).map(|number| format!("{wanted}_{number}"));
            let is_free = |name: &String| edited.get(&table.key(name)).is_none();
            let name = [wanted.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
            edited.insert(&table.key(&name), camera)?;
            names.push(name);
        }
        *self = edited;
        Ok(names)
    }
}

/// All the candidates, or the one that is asked for.
fn chosen<'a, T>(
    what: &str,
    wanted: Option<&str>,
    mut all: Vec<T>,
    name: impl Fn(&T) -> &'a String,
) -> Result<Vec<T>, ImportError> {
    let Some(wanted) = wanted else { return Ok(all) };
    let Some(index) = all.iter().position(|item| name(item) == wanted) else {
        return Err(ImportError::Unknown(unknown(what, wanted, all.iter().map(name)).to_string()));
    };
    Ok(vec![all.swap_remove(index)])
}

/// One camera's motion, through its parents'.
struct Flight<'a> {
    model: &'a Model,
    /// The camera's node, then its ancestors.
    chain: Vec<usize>,
    /// At most one for each property of each of those.
    channels: Vec<&'a Channel>,
    /// The cutscene's, for a camera with no aspect of its own.
    aspect: f32,
}

#[derive(Clone, Copy)]
struct Moment {
    position: Vec3,
    rotation: Quat,
    focal_length: f32,
}

impl<'a> Flight<'a> {
    fn new(model: &'a Model, node: usize, all: &[&'a Channel], aspect: f32) -> Self {
        let chain: Vec<_> = std::iter::successors(Some(node), |&node| model.nodes[node].parent).collect();
        let first =
            |node, property| all.iter().copied().find(|channel| (channel.node, channel.property) == (node, property));
        let moves = chain.iter().flat_map(|&node| {
            [Property::Translation, Property::Rotation, Property::Scale].map(|property| first(node, property))
        });
        let channels = moves.chain([first(node, Property::FieldOfView)]).flatten().collect();
        Self { model, chain, channels, aspect }
    }

    fn at(&self, seconds: f64) -> Moment {
        let keyed = |node, property| {
            let channel = self.channels.iter().find(|channel| (channel.node, channel.property) == (node, property))?;
            Some(channel.sample(seconds as f32))
        };
        let world = self.chain.iter().fold(Affine3A::IDENTITY, |below, &node| {
            let (rest, vector) = (self.model.nodes[node].rest, |row: Vec<f32>| Vec3::from_slice(&row));
            let rotation = keyed(node, Property::Rotation).and_then(|row| Vec4::from_slice(&row).try_normalize());
            Affine3A::from_scale_rotation_translation(
                keyed(node, Property::Scale).map_or(rest.scale, vector),
                rotation.map_or(rest.rotation, Quat::from_vec4),
                keyed(node, Property::Translation).map_or(rest.translation, vector),
            ) * below
        });
        // Scale, even a mirroring one, only decides which ways are forward and up.
        let (forward, up) = (world.transform_vector3(Vec3::NEG_Z), world.transform_vector3(Vec3::Y));
        let mut focal_length = Lens::default().focal_length;
        if let Some(Camera::Perspective { vertical_fov, aspect, .. }) = self.model.nodes[self.chain[0]].camera {
            let fov = keyed(self.chain[0], Property::FieldOfView).map_or(vertical_fov, |row| row[0]);
            focal_length = Lens::default().sensor_width / (2.0 * (fov / 2.0).tan() * aspect.unwrap_or(self.aspect));
        }
        let rotation = Quat::look_to_rh(forward.normalize(), up.normalize()).inverse();
        Moment { position: world.translation.into(), rotation, focal_length }
    }

    /// The cutscene's frames from the first key to the last, and the keys between frames. Each has the model's time too.
    fn times(&self, rate: FrameRate, start: Time) -> Option<Vec<(Time, f64)>> {
        let keys = self.channels.iter().flat_map(|channel| &channel.times).map(|&at| {
            let time = start + Time::from_seconds(at.into());
            let frame = rate.time_of(rate.frame_at(time + MOMENT));
            (if time - frame <= MOMENT { frame } else { time }, f64::from(at))
        });
        let mut times: Vec<_> = keys.collect();
        let first = times.iter().map(|key| key.0).min().unwrap_or(start);
        let last = times.iter().map(|key| key.0).max().unwrap_or(start);
        let frames = rate.frames_in(first..last);
        if frames.end - frames.start > MOST_FRAMES || !first.is_within_limit() || !last.is_within_limit() {
            return None;
        }
        times
            .extend(frames.map(|frame| rate.time_of(frame)).chain([last]).map(|time| (time, (time - start).seconds())));
        // Of several at one moment the latest is kept, by when any jump has happened.
        times.sort_by(|a, b| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
        times.dedup_by(|earlier, kept| kept.0 - earlier.0 < MOMENT.min(rate.time_of(1)));
        times.reverse();
        Some(times)
    }

    fn table(&self, rate: FrameRate, import: &CameraImport) -> Result<Value, ImportError> {
        let node = &self.model.nodes[self.chain[0]];
        let times = self.times(rate, import.at).ok_or_else(|| ImportError::TooLong(node.name.clone()))?;
        let tolerance = import.tolerance.max(0.0);
        let (mut positions, mut rotations, mut zooms, mut angles) = (Vec::new(), Vec::new(), Vec::new(), None);
        for (time, seconds) in times {
            let [now, just, earlier] = [0.0, 1.0, 2.0].map(|back| self.at(seconds - back * MOMENT.seconds()));
            if !(now.rotation.is_finite()
                && now.position.abs().cmplt(Vec3::splat(1e9)).all()
                && (0.1..1e5).contains(&now.focal_length))
            {
                return Err(ImportError::Degenerate(node.name.clone()));
            }
            let jumps = |least: f32, gap: fn(Moment, Moment) -> f32| gap(now, just) > least + 10.0 * gap(just, earlier);
            let (at, turned) = (time.seconds(), *angles.insert(unwound(now.rotation, angles)));
            positions.push(sample(at, now.position, jumps(0.05, |a, b| a.position.distance(b.position))));
            rotations.push(sample(at, turned, jumps(0.03, |a, b| a.rotation.angle_between(b.rotation))));
            zooms.push(sample(at, now.focal_length, jumps(0.5, |a, b| (a.focal_length - b.focal_length).abs())));
        }
        let shortest = zooms.iter().map(|zoom| zoom.value).fold(f32::MAX, f32::min);
        let mut entries = vec![
            ("position", written(&fit(&positions, tolerance), rate)),
            ("rotation", written(&fit(&rotations, 20.0 * tolerance), rate)),
            ("focal_length", written(&fit(&zooms, shortest * tolerance), rate)),
        ];
        if let Some(Camera::Perspective { near, far, .. }) = node.camera {
            let near = rounded(near.into()).clamp(1e-4, 1e8);
            let far = far.filter(|&far| far > near).unwrap_or(Lens::default().far.max(2.0 * near));
            entries.extend([("near", near.into()), ("far", far.min(1e9).into())]);
        }
        Ok(Value::table(entries))
    }
}

fn sample<T: Components>(at: f64, value: T, jumps: bool) -> Sample<T> {
    Sample { at, value: T::from_components(|axis| rounded(value.component(axis).into())), jumps }
}

/// Pitch, yaw and roll in degrees: of all that give this rotation, those nearest the ones before. A camera that turns
/// through 180° therefore carries on to 181°, and one that looks straight down keeps its roll.
fn unwound(rotation: Quat, before: Option<Vec3>) -> Vec3 {
    let near = |angle: f32, before: f32, period: f32| angle + ((before - angle) / period).round() * period;
    let (right, up, start) = (rotation * Vec3::X, rotation * Vec3::Y, before.unwrap_or_default());
    let roll = match right.y.hypot(up.y) < 1e-4 {
        true => start.z,
        false => near(right.y.atan2(up.y).to_degrees(), start.z, if before.is_some() { 180.0 } else { 360.0 }),
    };
    let level = rotation * Quat::from_rotation_z(-roll.to_radians());
    let (right, up, forward) = (level * Vec3::X, level * Vec3::Y, level * Vec3::NEG_Z);
    let (pitch, yaw) = (forward.y.atan2(up.y).to_degrees(), (-right.z).atan2(right.x).to_degrees());
    Vec3::new(near(pitch, start.x, 360.0), near(yaw, start.y, 360.0), roll)
}

fn written<T: Components + Into<Value>>(keys: &[Key<T>], rate: FrameRate) -> Value {
    if let [only] = keys {
        return only.value.into();
    }
    let key = |(index, key): (usize, &Key<T>)| {
        let time = Time::from_seconds(key.at);
        let frame = rate.frame_at(time);
        let at = if rate.time_of(frame) == time {
            format!("{frame}f").into()
        } else {
            ((key.at * 1e6).floor() / 1e6).into()
        };
        let mut entries = vec![("at", at), ("value", key.value.into())];
        entries.extend((key.ease != Ease::Smooth && index + 1 < keys.len()).then(|| ("ease", key.ease.name().into())));
        let slope = |name, tangent: Tangent<T>| tangent.slope.map(|slope| (name, slope.into()));
        match key.in_tangent.slope.zip(key.out_tangent.slope) {
            Some((arrive, leave)) if arrive != leave => {
                entries.extend([("in_tangent", arrive.into()), ("out_tangent", leave.into())]);
            }
            _ => entries.extend(slope("tangent", key.in_tangent).or(slope("tangent", key.out_tangent))),
        }
        Value::table(entries)
    };
    Value::list(keys.iter().enumerate().map(key))
}
