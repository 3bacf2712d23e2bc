//! A frame as `backlot eval` prints it.

use std::collections::BTreeMap;
use std::ops::Range;

use backlot_timeline::{Cutscene, Datum, Event, Frame, Role, RoleFrame, RoleKind, Time, Transform};
use glam::{Quat, Vec3, Vec4};
use serde::{Serialize, Serializer};

/// Serializes as one object. Transforms are in world space, and rotations are `[x, y, z, w]`.
#[derive(Debug, Serialize)]
#[doc(hidden)]
pub struct EvalLine<'a> {
    time: f64,
    frame: i64,
    camera: CameraLine<'a>,
    actors: ByName<'a, RoleLine<'a>>,
    sets: ByName<'a, RoleLine<'a>>,
    lights: ByName<'a, LightLine>,
    exposure: f32,
    events: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lines: Vec<SpokenLine<'a>>,
    /// One for each of `events`, if any has one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    payloads: Vec<ByName<'a, DatumLine>>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    values: BTreeMap<String, DatumLine>,
}

/// Serializes as the bare value.
#[derive(Debug)]
struct DatumLine(Datum);

impl Serialize for DatumLine {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Datum::Bool(flag) => flag.serialize(serializer),
            Datum::Number(number) => number.serialize(serializer),
            Datum::Vector(vector) => vector.serialize(serializer),
            other => other.as_text().serialize(serializer),
        }
    }
}

#[derive(Debug, Serialize)]
struct SpokenLine<'a> {
    name: &'a str,
    speaker: &'a str,
    text: &'a str,
    mouth: f32,
}

#[derive(Debug, Serialize)]
struct CameraLine<'a> {
    name: &'a str,
    position: Vec3,
    rotation: Quat,
    focal_length: f32,
    sensor_width: f32,
    f_stop: Option<f32>,
    focus_distance: f32,
    shot: usize,
    fade: Vec4,
}

#[derive(Debug, Serialize)]
struct RoleLine<'a> {
    position: Vec3,
    rotation: Quat,
    scale: Vec3,
    visible: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    joints: Option<ByName<'a, JointLine>>,
}

#[derive(Debug, Serialize)]
struct JointLine {
    position: Vec3,
    rotation: Quat,
}

#[derive(Debug, Serialize)]
struct LightLine {
    position: Vec3,
    rotation: Quat,
    color: Vec3,
    intensity: f32,
}

/// An object that keeps the cutscene's order.
#[derive(Debug)]
struct ByName<'a, T>(Vec<(&'a str, T)>);

impl<T: Serialize> Serialize for ByName<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl<'a> EvalLine<'a> {
    /// `frame` was evaluated from `cutscene`. The line lists the events in `step`, and every named node if `joints`.
    pub fn new(cutscene: &'a Cutscene, frame: &Frame, step: Range<Time>, joints: bool) -> Self {
        let roles = |kind| {
            let roles = cutscene.roles().iter().zip(&frame.roles).filter(|(role, _)| role.kind() == kind);
            ByName(roles.map(|(role, frame)| (role.name(), RoleLine::new(role, frame, joints))).collect())
        };
        let lights = cutscene.lights().iter().zip(&frame.lights).map(|(light, lit)| {
            let line = LightLine {
                position: lit.position,
                rotation: lit.rotation,
                color: lit.color,
                intensity: lit.intensity,
            };
            (light.name.as_str(), line)
        });
        let (camera, lens) = (frame.camera, frame.camera.lens);
        let events = cutscene.events_in(step.clone());
        let has_payloads = events.iter().any(|event| !event.payload.is_empty());
        let payload = |event: &'a Event| {
            ByName(event.payload.iter().map(|(name, datum)| (name.as_str(), DatumLine(datum.clone()))).collect())
        };
        let value = |name: String| cutscene.value(&name, frame.time).map(|datum| (name, DatumLine(datum)));
        Self {
            payloads: events.iter().filter(|_| has_payloads).map(payload).collect(),
            values: cutscene.value_names().into_iter().filter_map(value).collect(),
            time: frame.time.seconds(),
            frame: cutscene.frame_rate().frame_at(frame.time),
            camera: CameraLine {
                name: cutscene.camera_name(camera.camera),
                position: camera.position,
                rotation: camera.rotation,
                focal_length: lens.focal_length,
                sensor_width: lens.sensor_width,
                f_stop: lens.f_stop,
                focus_distance: lens.focus_distance,
                shot: camera.shot,
                fade: camera.fade,
            },
            actors: roles(RoleKind::Actor),
            sets: roles(RoleKind::Set),
            lights: ByName(lights.collect()),
            exposure: frame.look.exposure,
            lines: Vec::from_iter(cutscene.lines_at(frame.time).map(|line| SpokenLine {
                name: &line.name,
                speaker: &line.speaker,
                text: &line.text,
                mouth: line.opening(frame.time),
            })),
            events: cutscene.events_in(step).iter().map(|event| event.name.as_str()).collect(),
        }
    }
}

impl<'a> RoleLine<'a> {
    fn new(role: &'a Role, frame: &RoleFrame, joints: bool) -> Self {
        let rig = role.rig();
        let joint = |joint: usize| {
            let Transform { translation, rotation, .. } = frame.joint_world(rig, joint);
            (rig.names()[joint].as_str(), JointLine { position: translation, rotation })
        };
        let joints = joints.then(|| ByName((0..rig.len()).filter(|&joint| rig.named()[joint]).map(joint).collect()));
        let Transform { translation, rotation, scale } = frame.transform;
        Self { position: translation, rotation, scale, visible: frame.visible, joints }
    }
}
